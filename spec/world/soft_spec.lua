local boxwood = require "boxwood"

local Box, Circle, Point = boxwood.Box, boxwood.Circle, boxwood.Point
local SOFT, DT = { kind = "actor", response = "soft" }, 1 / 60

local function run(world, frames)
  for _ = 1, frames do
    world:step(DT)
  end
end

local function middle_of(world, item)
  return world:shape(item).center
end

describe("a soft actor", function()
  it("slides on solids, and neither blocks an actor nor is blocked by one", function()
    local world = boxwood.World()
    world:add("soft", 0, 0, 10, 10, SOFT)
    world:add("hard", 20, 0, 10, 10, { kind = "actor", pushes = true })
    world:add("wall", 50, -50, 10, 100)
    assert.same({ 40, 5, 1 }, { world:move("soft", 90, 5) })
    assert.same({ 38, 0, 0 }, { world:move("hard", 38, 0) })
    assert.is_true(world:fits("hard", Box(40, 5, 10, 10)))
    assert.same({ 40, 5, 10, 10 }, { world:rect("soft") })
  end)

  it("is eased out of another over some frames, and gains no speed", function()
    local world = boxwood.World()
    world:add("a", 0, 0, 10, 10, SOFT)
    world:add("b", 2, 0, 10, 10, SOFT)
    world:step(DT)
    assert.near(2 + 4 / 3, world:rect("b") - world:rect("a"), 1e-9)
    run(world, 30)
    assert.near(-4, world:rect("a"), 1e-6)
    assert.near(6, world:rect("b"), 1e-6)
    assert.same({ 0, 0 }, { world:velocity("a") })
  end)

  it("alone gives way to an actor that is not soft, if that is in its mask", function()
    local world = boxwood.World()
    world:add("soft", Circle(3, 4, 5), SOFT)
    world:add("aloof", Circle(-3, 0, 5), { kind = "actor", response = "soft", mask = 2, layer = 0 })
    world:add("hard", Circle(0, 0, 5), { kind = "actor" })
    run(world, 40)
    assert.near(0, middle_of(world, "soft"):distance(Point(6, 8)), 1e-6)
    assert.same(
      { Point(0, 0), Point(-3, 0) },
      { middle_of(world, "hard"), middle_of(world, "aloof") }
    )
  end)

  it("under gravity is eased along the ground, and stands on no other", function()
    local world = boxwood.World { gravity = { 0, 900 } }
    world:add("floor", -100, 10, 200, 10)
    world:add("a", 0, 0, 10, 10, SOFT)
    world:add("b", 1, -12, 10, 10, SOFT)
    run(world, 90)
    assert.same(
      { "floor", "floor" },
      { world:touching("a", "bottom"), world:touching("b", "bottom") }
    )
    assert.is_true(world:rect("b") - world:rect("a") > 9.99)
  end)

  it('is what a filter\'s "soft" makes of one meeting', function()
    local world = boxwood.World()
    world:add("hero", 0, 0, 10, 10, { kind = "actor", response = "stop" })
    world:add("other", 20, 0, 10, 10, { kind = "actor" })
    world:add("wall", 50, -50, 10, 100)
    local function soft()
      return "soft"
    end
    assert.same({ 40, 5, 1 }, { world:move("hero", 90, 5, soft) })
  end)

  for name, shape in pairs { boxes = Box(0, 0, 12, 12), balls = Circle(6, 6, 6) } do
    local function crowd(place)
      local world = boxwood.World()
      for i = 1, 120 do
        world:add(i, shape:offset(place(i)), SOFT)
      end
      return world
    end

    local function least_distance(world)
      local least = math.huge
      for i = 1, 120 do
        for other = 1, i - 1 do
          least = math.min(least, middle_of(world, i):distance(middle_of(world, other)))
        end
      end
      return least
    end

    it("in a pile of " .. name .. " at one place finds room", function()
      local world = crowd(function()
        return 0, 0
      end)
      run(world, 300)
      assert.is_true(least_distance(world) > 11, least_distance(world))
    end)

    it(
      "in a crowd of " .. name .. " gets through a doorway, and spreads round the player",
      function()
        local world = crowd(function(i)
          return 10 + i % 10 * 15, 10 + math.floor(i / 10) * 15
        end)
        local walls = { Box(200, -500, 20, 640), Box(200, 170, 20, 500) }
        for _, wall in ipairs(walls) do
          world:add(wall, wall)
        end
        world:add("player", shape:offset(400, 150), { kind = "actor" })
        local field = world:field(1, 400, 150)
        for _ = 1, 900 do
          for i = 1, 120 do
            local x, y = world:rect(i)
            local to_x, to_y = field:next(x, y)
            world:set_velocity(i, Point(to_x - x, to_y - y):normalized() * 90)
          end
          world:step(DT)
          for _, wall in ipairs(walls) do
            assert.equal(1, #world:query(wall:inflate(-1e-6)))
          end
        end
        local player, quarters = middle_of(world, "player"), { 0, 0, 0, 0 }
        assert.equal(Point(406, 156), player)
        for i = 1, 120 do
          local way = middle_of(world, i) - player
          local quarter = 1 + (way.x > 0 and 1 or 0) + (way.y > 0 and 2 or 0)
          quarters[quarter] = quarters[quarter] + 1
          assert.is_true(way:length() < 95, way:length())
        end
        assert.is_true(math.min(quarters[1], quarters[2], quarters[3], quarters[4]) >= 15)
        assert.is_true(least_distance(world) > 6, least_distance(world))
      end
    )
  end
end)
