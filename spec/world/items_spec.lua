local boxwood = require "boxwood"
local raises = require("spec.geometry.checks").raises
local Box, Point, World = boxwood.Box, boxwood.Point, boxwood.World

describe("a world's items", function()
  local world
  before_each(function()
    world = World()
  end)

  it("are any values but nil and NaN", function()
    local items = { {}, "wall", ("long"):rep(30), 7, 0.5, true, false, print, Point(1, 2) }
    for i, item in ipairs(items) do
      assert.equal(item, world:add(item, i, 0, 1, 1))
    end
    assert.equal(#items, #world)
    assert.same(items, world:items())
    assert.equal(3, (world:rect(("long"):rep(30))))
    assert.equal(4, (world:rect(7.0)))
    assert.is_false(world:has(nil))
    assert.is_false(world:has(0 / 0))
    assert.is_false(world:has({}))
    raises("an item cannot be nil", world.add, world, nil, 0, 0, 1, 1)
    raises("an item cannot be nan", world.add, world, 0 / 0, 0, 0, 1, 1)
  end)

  it("take a box, a table or four numbers", function()
    world:add("a", Box(1, 2, 3, 4))
    world:add("b", { x = 1, y = 2, w = 3, h = 4 })
    world:add("c", 1, 2, 3, 4)
    for _, item in ipairs(world:items()) do
      assert.equal(Box(1, 2, 3, 4), world:box(item))
      assert.same({ 1, 2, 3, 4 }, { world:rect(item) })
    end
  end)

  it("keep the size that they were given", function()
    world:add("a", 1e9, 0.7, 0.1, 0.1)
    assert.same({ 1e9, 0.7, 0.1, 0.1 }, { world:rect("a") })
    world:set("a", 5, 6, 0.3, 0)
    assert.same({ 5, 6, 0.3, 0 }, { world:rect("a") })
  end)

  it("stay in the order added when others are removed and added again", function()
    for _, item in ipairs { "a", "b", "c" } do
      world:add(item, 0, 0, 1, 1)
    end
    world:remove("a")
    world:add("d", 0, 0, 1, 1)
    world:add("a", 0, 0, 1, 1)
    assert.same({ "b", "c", "d", "a" }, world:items())
    assert.same({ "b", "c", "d", "a" }, world:query(Point(0, 0)))
    assert.equal("World(4 bodies)", tostring(world))
  end)

  it("are kept alive by the world until they are removed", function()
    local watched = setmetatable({ world:add({}, 0, 0, 1, 1) }, { __mode = "v" })
    collectgarbage()
    world:remove(watched[1])
    collectgarbage()
    assert.is_nil(watched[1])
  end)

  local mistakes = {
    { 'already in this world: "a"', "add", "a", 0, 0, 1, 1 },
    { 'not in this world: "b"', "remove", "b" },
    { 'not in this world: "b"', "set", "b", 0, 0, 1, 1 },
    { 'not in this world: "b"', "rect", "b" },
    { "must not be negative", "add", "b", 0, 0, -1, 1 },
    { "finite number expected, got inf", "set", "a", 0, math.huge, 1, 1 },
    { "finite number expected, got no value", "add", "b", 0, 0, 1 },
    { "too large", "add", "b", 1e308, 0, 1e308, 1 },
    { "a world is 2D", "add", "b", Box.unit(3) },
    { 'unknown option "knid"; known: kind', "add", "b", Box.unit(), { knid = "actor" } },
    { "kind must be one of solid, actor", "add", "b", Box.unit(), { kind = "ghost" } },
    { "layer must be a whole number of 32 bits", "add", "b", Box.unit(), { layer = 2 ^ 32 } },
  }
  for _, mistake in ipairs(mistakes) do
    it(("are unchanged when %s raises: %s"):format(mistake[2], mistake[1]), function()
      world:add("a", 1, 2, 3, 4)
      raises(mistake[1], world[mistake[2]], world, (table.unpack or unpack)(mistake, 3))
      assert.same({ "a" }, world:items())
      assert.equal(Box(1, 2, 3, 4), world:box("a"))
    end)
  end

  it("cannot be reached by calling a method with a dot", function()
    assert.error_matches(function()
      world.add("a", 0, 0, 1, 1)
    end, "World expected.*colon")
  end)
end)

if jit then
  describe("a world on LuaJIT", function()
    it("tells cdata items apart by identity, as a table's keys are", function()
      local ffi, world = require "ffi", World()
      local first, second = ffi.new("int64_t", 7), ffi.new("int64_t", 7)
      world:add(first, 0, 0, 1, 1)
      assert.is_false(world:has(second))
      world:add(second, 5, 0, 1, 1)
      assert.is_true(rawequal(second, world:query(5, 0, 1, 1)[1]))
      world:remove(first)
      assert.equal(1, #world)
    end)
  end)
end
