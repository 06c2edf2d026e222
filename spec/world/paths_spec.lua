local boxwood = require "boxwood"

local Box, Circle, Path, Point = boxwood.Box, boxwood.Circle, boxwood.Path, boxwood.Point

-- A hero at 0, 0, and solids by name.
local function world_with(solids, hero)
  local world = boxwood.World()
  world:add("hero", hero or Box(0, 0, 10, 10), { kind = "actor" })
  for name, shape in pairs(solids) do
    world:add(name, shape)
  end
  return world
end

local function walk(world, path)
  for _, point in ipairs(path.points) do
    local x, y = world:move("hero", point)
    assert.equal(point, Point(x, y))
  end
end

-- A closed room on the right, with a doorway of that height from y = 20.
local function room(doorway)
  return {
    above = Box(40, -50, 10, 70),
    below = Box(40, 20 + doorway, 10, 70),
    top = Box(40, -60, 100, 10),
    bottom = Box(40, 80, 100, 10),
    back = Box(130, -60, 10, 150),
  }
end

describe("world:path", function()
  it("goes straight where it can, and flush round corners where it cannot", function()
    local world = world_with { wall = Box(40, -20, 10, 100) }
    assert.equal(Path { 0, 0, 20, 7 }, world:path("hero", 20, 7))
    assert.equal(Path { 0, 0, 30, -30, 50, -30, 90, 0 }, world:path("hero", Point(90, 0)))
    assert.equal(Path { 0, 0 }, world:path("hero", 0, 0))
    assert.same({ 0, 0, 10, 10 }, { world:rect("hero") })
  end)

  for name, hero in pairs { box = Box(0, 0, 10, 10), ball = Circle(5, 5, 5) } do
    it("takes a " .. name .. " through a gap that just fits, and none that is narrower", function()
      local world = world_with(room(10), hero)
      walk(world, assert(world:path("hero", 90, 0)))
      local tight = world_with(room(10 - 1e-7), hero)
      assert.same({ nil, "there is no way to the goal" }, { tight:path("hero", 90, 0) })
    end)
  end

  it("takes a ball between two pillars that leave it just room, at any angle", function()
    for angle = 0.1, 1.5, 0.1 do
      local way = Point(math.cos(angle), math.sin(angle))
      local aside, middle = Point(way.y, -way.x) * 505, way * 200 + Point(5, 5)
      local pillars = { Circle(middle + aside, 500), Circle(middle - aside, 500) }
      local path = world_with(pillars, Circle(5, 5, 5)):path("hero", way * 400 + aside * 0.02)
      assert.near(400.5, path:length(), 0.3)
    end
  end)

  it("keeps to an arc from one place on it to another that is near", function()
    local world = world_with({ Circle(0, 0, 995) }, Circle(0, -1000, 5))
    for _, angle in ipairs { 0.01, 0.1, 0.3, 2 } do
      for _, start in ipairs { 0.02, 0.1, 0.19 } do
        local from = Point(0, -1000.000001):rotate(start)
        world:set("hero", Circle(from, 5))
        local length = world:path("hero", from:rotate(angle) - Point(5, 5)):length()
        assert.near(1.005, length / (1000 * angle), 0.005)
      end
    end
  end)

  it("never passes where two tiles meet, even for a mover without size", function()
    for _, size in ipairs { 0, 1e-12, 1 } do
      local world = world_with({}, Box(12, 12, size, size))
      for i, cell in ipairs { { 1, 0 }, { 0, 1 }, { 2, 1 }, { 1, 2 } } do
        world:add(i, cell[1] * 10, cell[2] * 10, 10, 10)
      end
      assert.is_nil((world:path("hero", 2, 2)))
      world:remove(3)
      walk(world, world:path("hero", 22, -5))
    end
  end)

  it("goes round a wall that is a million times as long as the mover", function()
    for _, wall in ipairs { Box(-5e6, 20, 1e7, 10), boxwood.Segment({ -5e6, 0 }, { 5e6, 90 }) } do
      local world = world_with { wall }
      local path = world:path("hero", 30, 200)
      assert.near(1e7, path:length(), 100)
      walk(world, path)
    end
  end)

  it("heeds solids in its mask, and no other body", function()
    local world = world_with {}
    for _, kind in ipairs { "actor", "trigger", "one_way" } do
      world:add(kind, 40, -20, 10, 100, { kind = kind })
    end
    world:add("glass", 60, -20, 10, 100, { layer = 2 })
    assert.equal(4, #world:path("hero", 90, 0).points)
    assert.equal(2, #world:path("hero", 90, 0, { mask = 1 }).points)
    world:configure("hero", { mask = 1 })
    assert.equal(2, #world:path("hero", 90, 0).points)
    assert.equal(4, #world:path("hero", 90, 0, { mask = 3 }).points)
  end)

  it("finds ways for solids, each of which is in the other's way", function()
    local world = boxwood.World()
    world:add("a", 0, 0, 10, 10)
    world:add("b", 40, 2, 10, 10)
    for _ = 1, 2 do
      assert.equal(Path { 0, 0, 30, -8, 50, -8, 90, 0 }, world:path("a", 90, 0))
      assert.equal(Path { 40, 2, 10, 10, -10, 10, -50, 2 }, world:path("b", -50, 2))
    end
  end)

  it("with `within` ends as soon as it is that near, also of a goal inside a solid", function()
    local world = world_with { wall = Box(40, -50, 40, 100) }
    assert.near(15, world:path("hero", 20, 0, { within = 5 }):length(), 1e-7)
    assert.equal(Path { 0, 0 }, world:path("hero", 20, 0, { within = 20 }))
    assert.equal(Path { 0, 0, 30, 0 }, world:path("hero", 45, 0, { within = 15 }))
    assert.is_nil((world:path("hero", 45, 0, { within = 14.9 })))
  end)

  it("says why there is no path", function()
    local world = world_with { boxwood.Polygon { 100, 0, 400, 0, 250, 300 }, Box(40, 0, 10, 10) }
    for _, goal in ipairs { Point(35, 0), Point(250, 100) } do
      local message = "the item would be inside a solid at the goal"
      assert.same({ nil, message }, { world:path("hero", goal) })
    end
    for _, start in ipairs { Point(35, 0), Point(250, 100) } do
      world:set("hero", start.x, start.y, 10, 10)
      assert.same({ nil, "the item is inside a solid" }, { world:path("hero", 240, 90) })
    end
  end)

  it("raises for misuse", function()
    local world = world_with {}
    for message, call in pairs {
      ["not in this world"] = { "nobody", 0, 0 },
      ["finite number expected"] = { "hero", 0 / 0, 0 },
      ["mask, within"] = { "hero", 0, 0, { near = 1 } },
      ["within"] = { "hero", 0, 0, { within = -1 } },
      ["within 1e100"] = { "hero", 1e200, 0 },
    } do
      for _, method in ipairs { "path", "field" } do
        assert.error_matches(function()
          world[method](world, call[1], call[2], call[3], call[4]):next(0, 0)
        end, message, 1, true)
      end
    end
  end)
end)

describe("paths and fields follow", function()
  local changes = {
    ["removing"] = function(world)
      world:remove("door")
    end,
    ["setting"] = function(world)
      world:set("door", 40, -40, 10, 30)
    end,
    ["a new shape in the same bounds"] = function(world)
      world:set("door", Path { 40, 20, 50, 20, 50, 21 })
    end,
    ["moving"] = function(world)
      world:configure("door", { mask = 0 })
      world:move("door", 1e4, 1e4)
    end,
    ["driving"] = function(world)
      world:drive("door", 40, -40)
    end,
    ["a step"] = function(world)
      world:set_velocity("door", 0, -60)
      world:step(1)
    end,
    ["a new kind"] = function(world)
      world:configure("door", { kind = "trigger" })
    end,
    ["a new layer"] = function(world)
      world:configure("door", { layer = 0 })
    end,
    ["a new slope"] = function(world)
      world:configure("door", { slope = { 0.1, 0.2 } })
    end,
    ["thousands of changes at once"] = function(world)
      for i = 1, 2000 do
        world:add(i, -100 - i, 0, 1, 1)
      end
      world:remove("door")
    end,
  }
  for name, open in pairs(changes) do
    it(name .. ", and a restore that undoes it", function()
      local world = world_with(room(30))
      world:add("door", 40, 20, 10, 30)
      local field, shut = world:field("hero", 90, 0), world:snapshot()
      for _ = 1, 2 do
        for _ = 1, 20 do
          assert.is_nil(field:next(0, 0))
        end
        assert.is_nil((world:path("hero", 90, 0)))
        open(world)
        for _ = 1, 20 do
          assert.near(world:path("hero", 90, 0):length(), select(3, field:next(0, 0)), 1e-6)
        end
        world:restore(shut)
      end
    end)
  end
end)

describe("a field", function()
  it("gives the place to head for and the distance left, or nil", function()
    local field = world_with({ wall = Box(40, -20, 10, 100) }):field("hero", 80, 10)
    collectgarbage()
    assert.same({ 30, -30, 50 + 20 + 50 }, { field:next(0, 10) })
    assert.same({ 50, -30, 20 + 50 }, { field:next(Point(30, -30)) })
    assert.same({ 80, 10, 0 }, { field:next(80, 10) })
    assert.same({ n = 1 }, { n = select("#", field:next(40, 0)), field:next(40, 0) })
    field:aim(0, 50)
    assert.same({ 0, 50, 40 }, { field:next(0, 10) })
    field:aim(Point(40, 0))
    assert.is_nil(field:next(0, 10))
  end)

  it("outlasts its item, and a solid's leaves the next owner of its id in the way", function()
    local world = boxwood.World()
    world:add("crate", 0, 0, 10, 10)
    local field = world:field("crate", 40, 0)
    assert.same({ 40, 0, 80 }, { field:next(-40, 0) })
    world:remove("crate")
    world:add("wall", 0, -20, 10, 50)
    assert.is_true(select(3, field:next(-40, 0)) > 100)
  end)

  it("makes no garbage", function()
    local field = world_with(room(30)):field("hero", 90, 0)
    local function use(count)
      for i = 1, count do
        field:aim(90, i % 2)
        for x = 1, 30 do
          field:next(-x, 0)
        end
      end
    end
    use(200)
    collectgarbage "stop"
    local before = collectgarbage "count"
    use(200)
    local grown = collectgarbage "count" - before
    collectgarbage "restart"
    assert.is_true(grown < 8, grown) -- LuaJIT may compile meanwhile
  end)
end)
