local Random = require "spec.support.random"
local boxwood = require "boxwood"
local ways = require "spec.support.ways"

local Box, Point, Polygon = boxwood.Box, boxwood.Point, boxwood.Polygon

local function closed_room(unit)
  local world = boxwood.World()
  for i = 1, 8 do -- without corner tiles, so that the walls meet at points
    for side, cell in ipairs { { i, 0 }, { i, 9 }, { 0, i }, { 9, i } } do
      world:add(side * 10 + i, cell[1] * unit, cell[2] * unit, unit, unit)
    end
  end
  return world
end

describe("world:visible", function()
  it("is the room, with no light through the seams of its tiles", function()
    local room = closed_room(10)
    for _, eye in ipairs { { 50, 50 }, { 20, 30 }, { 33.3, 71.7 }, { 10, 40 } } do
      local seen = room:visible(eye, 500)
      assert.same({ 4, Box(10, 10, 80, 80) }, { #seen.points, seen.bounds })
    end
    local tenths = closed_room(0.1)
    for cell = 2, 8 do
      local seen = tenths:visible({ cell * 0.1, 0.3 }, 5)
      assert.near(0.64, seen:area(), 1e-9)
      assert.near(0.8, seen.bounds.height, 1e-9)
    end
  end)

  it("is nearly the whole circle in the open, and ends at the radius", function()
    local seen = boxwood.World():visible(3, 4, 100)
    assert.near(0.9998, seen:area() / (math.pi * 100 ^ 2), 0.0003)
    assert.equal(Box(-97, -96, 200, 200), seen.bounds)
  end)

  it("is blocked by what stops a ray, but for an actor that holds the eye", function()
    local world = boxwood.World()
    world:add("me", -5, -5, 10, 10, { kind = "actor" })
    world:add("guard", 20, -5, 10, 10, { kind = "actor" })
    world:add("glass", -30, -5, 10, 10, { layer = 2 })
    world:add("smoke", -5, 20, 10, 10, { kind = "trigger" })
    local function sees(options)
      local seen = world:visible({ 0, 0 }, 100, options)
      return { seen:contains { 50, 0 }, seen:contains { -50, 0 }, seen:contains { 0, 50 } }
    end
    assert.same({ false, false, true }, sees())
    assert.same({ false, true, true }, sees { mask = 1 })
    assert.same({ true, false, true }, sees { ignore = "guard" })
    assert.same({ true, true, true }, sees { ignore = { "guard", "glass" } })
    assert.same({ nil, "the point is inside a solid" }, { world:visible({ -25, 0 }, 100) })
    assert.error_matches(function()
      world:visible({ 0, 0 }, 0)
    end, "a radius above 0 expected, got 0")
  end)

  for name, kinds in pairs {
    tiles = { "tile" },
    ["all that is straight"] = { "tile", "box", "polygon", "wedge", "fence", "slope" },
    circles = { "circle", "tile" },
  } do
    it("agrees with rays among " .. name, function()
      local slack = name == "circles" and 0.01 or 1e-6
      Random.for_seeds(40, function(random)
        local scene = ways.scene(Box(0, 0, 0.01, 0.01)):scatter(random, kinds, 14)
        local eye, radius = Point(scene:free_place(random)), random:number(2, 15)
        scene.world:remove("walker")
        if #scene.world:query(eye) > 1 then -- from between two corners, only one side is seen
          eye = eye + Point(0.005, 0.005)
        end
        local seen = assert(scene.world:visible(eye, radius))
        assert.equal(seen, Polygon(seen.points))
        for _ = 1, 60 do
          local way = Point(1, 0):rotate(random:number(0, 2 * math.pi))
          local _, reach = scene.world:raycast(boxwood.Ray(eye + way * 1e-4, way), { exact = true })
          reach = math.min((reach or radius) + 1e-4, radius)
          assert.is_true(seen:distance(eye + way * math.min(reach, radius * 0.999)) < 2e-4)
          local beyond = eye + way * (reach + 2e-4)
          if seen:contains(beyond) then -- just inside a circle, between two of its corners
            local outline = seen.points
            outline[#outline + 1] = outline[1]
            assert.is_true(boxwood.Path(outline):distance(beyond) < slack)
          end
        end
      end)
    end)
  end
end)
