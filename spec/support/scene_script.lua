-- Shorthands for specs that run a scene script.
local host = require("spec.support.host")

local script = {}

-- What the script prints, with tabs as spaces and without the last line break.
function script.printed(text, arguments, files)
  local stdout = host.succeeded(host.run(text, arguments, files)).stdout
  return (stdout:gsub("\t", " "):gsub("\n$", ""))
end

-- Asserts that the script ends with status 1 and a message holding `expected`; returns the message.
function script.fails(text, expected, arguments, files)
  local result = host.run(text, arguments, files)
  assert(result.status == 1, ("exit status %d for %s"):format(result.status, text))
  assert(result.stderr:find(expected, 1, true), ("no %q in %s"):format(expected, result.stderr))
  return result.stderr
end

return script
