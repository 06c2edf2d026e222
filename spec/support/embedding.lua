-- Runs the C programs of spec/embedding.
local host = require("spec.support.host")

local embedding = { build = host.program:match("^(.*)/") }

-- What the program printed in a folder of `files`. It must succeed and leave standard error empty.
function embedding.run(program, arguments, files)
  local path = host.quote(embedding.build .. "/spec/embedding/" .. program)
  return host.in_folder(files, function(folder)
    local result = host.succeeded(folder:shell(("%s %s"):format(path, arguments)))
    assert(result.stderr == "", result.stderr)
    return result.stdout
  end)
end

return embedding
