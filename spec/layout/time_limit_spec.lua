-- Calls that take long lists, under the time limit of a scene, which only the host has.
if jit then
  return
end
local host = require "spec.support.host"

-- A box that is slow to read, though no Lua code runs.
local PRELUDE = [[
  local slow = { x = 0, y = 0, w = 1, h = 1 }
  for _ = 1, 100 do slow = setmetatable({}, { __index = slow }) end
  local function copies(count, first, second)
    local list = {}
    for i = 1, count, 2 do list[i], list[i + 1] = first, second or first end
    return list
  end
]]

-- Each call is repeated, so that it need not be slow. A long one that the limit cannot stop gives
-- the message for a stuck call.
describe("The time limit", function()
  for name, script in pairs {
    ["Box.of with many short lists"] = [[
      local lists = copies(2000, copies(2000, slow))
      while true do Box.of(table.unpack(lists)) end]],
    ["resolve while it reads its list"] = [[
      local list = copies(500000, slow)
      while true do Box.unit():resolve(list) end]],
    ["flex in a wide tree"] = "local tree = copies(1e5, {}) while true do layout.flex(tree) end",
    ["route with thousands of links"] = [[
      layout.route({ Box(0, 0, 9, 9), Box(90, 90, 9, 9) }, copies(20000, { 1, 2 }))]],
    ["labels with a pile of anchors"] = [[
      layout.labels(copies(1e5, { 0, 0 }), copies(1e5, { 9, 9 }))]],
    ["separate with a pile of obstacles"] = [[
      layout.separate({ Box.unit() }, { obstacles = copies(1e5, Box.unit()) })]],
    ["columns while it compares long sort fields"] = [[
      local function block(last)
        return { top = 0, bottom = 1, sort_field = ("x"):rep(1e6) .. last }
      end
      local blocks = copies(200000, block "a", block "b")
      while true do layout.columns(blocks) end]],
  } do
    it("stops " .. name, function()
      local result = host.run(PRELUDE .. script, { "--time-limit", "0.2" })
      assert.equal(3, result.status)
      assert.matches("ran for more than the time limit", result.stderr, 1, true)
    end)
  end
end)
