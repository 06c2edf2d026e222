-- Files of test cases that are kept beside the repository, and may be missing.
local cases = {}

-- The decoded file, or nil.
function cases.read(name)
  local file = io.open("../shared/cases/" .. name .. ".json")
  if file then
    local text = file:read "*a"
    file:close()
    return (require("dkjson").decode(text))
  end
end

-- A spec that is given the decoded file, and is pending without it.
function cases.it(name, sentence, check)
  local busted, decoded = require "busted", cases.read(name) -- benchmarks run without busted
  local declare = decoded and busted.it or busted.pending
  declare(sentence, function()
    check(decoded)
  end)
end

return cases
