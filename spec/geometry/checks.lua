-- Assertions that the specs of the module share.
local assert = require "luassert"

local checks = {}

-- Values compare exactly, and a failure shows them as text.
function checks.same(expected, actual)
  assert(expected == actual, ("expected %s, got %s"):format(tostring(expected), tostring(actual)))
end

function checks.near(expected, actual, tolerance)
  local is_near = math.abs(expected - actual) <= tolerance -- false for NaN
  if not is_near then
    error(("expected %.17g within %g, got %.17g"):format(expected, tolerance, actual), 2)
  end
end

-- Compares all the results of a call with a list.
function checks.results(expected, ...)
  for i = 1, math.max(#expected, select("#", ...)) do
    checks.same(expected[i], (select(i, ...)))
  end
end

function checks.raises(text, action, ...)
  local ok, message = pcall(action, ...)
  assert(not ok, "expected an error with: " .. text)
  assert.matches(text, message, 1, true)
end

return checks
