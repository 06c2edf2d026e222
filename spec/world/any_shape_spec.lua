-- Bodies that are no boxes: keeping them, and asking where they are.
local Random = require "spec.support.random"
local boxwood = require "boxwood"
local raises = require("spec.geometry.checks").raises
local Box, Circle, Point, World = boxwood.Box, boxwood.Circle, boxwood.Point, boxwood.World
local Line, Ray, Segment = boxwood.Line, boxwood.Ray, boxwood.Segment
local Path, Polygon = boxwood.Path, boxwood.Polygon

local RAMP = Polygon { 0, 60, 80, 0, 80, 60 }

local function world_of(shape, body)
  local world = World()
  world:add("it", shape, body)
  return world
end

describe("a body of any shape", function()
  it("is given back where it is now, also after a restore", function()
    local shapes = {
      RAMP,
      Circle(1, 2, 3),
      Path { 0, 0, 4, 4, 8, 0 },
      Segment({ 9, 1 }, { 2, 5 }),
      Box(1, 2, 3, 4),
    }
    for i, shape in ipairs(shapes) do
      local world, other = world_of(shape), shapes[i % #shapes + 1]
      local saved = world:snapshot()
      assert.equal(shape.bounds, world:box "it")
      world:drive("it", shape.bounds.left + 16, shape.bounds.top - 8)
      assert.equal(shape:offset(16, -8), world:shape "it")
      world:set("it", other)
      assert.equal(other, world:shape "it")
      world:restore(saved)
      assert.equal(shape, world:shape "it")
    end
  end)

  it("cannot be a point, a ray or 3D", function()
    raises("Segment expected, got Point", world_of, Point(1, 2))
    raises("Segment expected, got Ray", world_of, Ray({ 0, 0 }, { 1, 0 }))
    raises("a world is 2D", world_of, Segment({ 0, 0, 0 }, { 1, 1, 1 }))
  end)

  it("is refused, and nothing changes, for an actor or a slope that cannot have it", function()
    for message, body in pairs {
      ["an actor must be a box or a Circle, not a Polygon"] = { kind = "actor" },
      ["a body with a slope must be a box, not a Polygon"] = { slope = { 0, 1 } },
    } do
      local world = world_of(Box(0, 0, 1, 1), body)
      raises(message, world.add, world, "ramp", RAMP, body)
      raises(message, world.set, world, "it", RAMP)
      assert.same({ 1, Box(0, 0, 1, 1) }, { #world, world:shape "it" })
      world:add("ramp", RAMP)
      raises(message, world.configure, world, "ramp", body)
      assert.has_no_error(function()
        world:set("ramp", RAMP)
      end)
    end
  end)

  it("takes max_slope in radians", function()
    for _, wrong in ipairs { 45, -0.1, true, 0 / 0 } do
      raises("in radians from 0 to pi/2", world_of, RAMP, { max_slope = wrong })
    end
    for _, right in ipairs { 0, math.pi / 2, false } do
      assert.equal(1, #world_of(RAMP, { max_slope = right }))
    end
  end)

  it("is tried by fits at its own size alone", function()
    local ball = Circle(0.1, 0.2, 0.3)
    local world = world_of(ball, { kind = "actor" })
    world:add("wall", 1e9, 0, 9, 9)
    assert.is_false(world:fits("it", ball:offset(1e9, 1)))
    assert.is_true(world:fits("it", 50, 50, 0.6, 0.6))
    raises("keeps its size, 0.6 by 0.6", world.fits, world, "it", Circle(0, 0, 1))
    raises("box expected", world.fits, world, "wall", ball)
  end)
end)

describe("a ray", function()
  local function cast(shape, x, y, dx, dy)
    return { select(2, world_of(shape):raycast(Ray({ x, y }, { dx, dy }))) }
  end

  it("meets edges and insides as it does a box's", function()
    local box, square = Box(0, 0, 4, 4), Polygon { 0, 0, 0, 4, 4, 4, 4, 0 }
    for x = -2, 6, 2 do
      for y = -2, 6, 2 do
        for _, way in ipairs { { 1, 0 }, { -2, 0 }, { 0, 1 }, { 0, -4 } } do
          assert.same(cast(box, x, y, way[1], way[2]), cast(square, x, y, way[1], way[2]))
        end
      end
    end
  end)

  it("gets the true normal, from either side of a segment", function()
    assert.same({ 3, -0.6, -0.8 }, cast(Circle(0, 0, 5), -3, -10, 0, 2))
    assert.same({ 0, 0, 0 }, cast(Circle(0, 0, 5), 1, 1, 0, 2))
    assert.same({ 0, -1, 0 }, cast(Circle(0, 0, 5), -5, 0, 1, 0))
    assert.same({ 30, 0.6, 0.8 }, cast(Segment({ 0, 60 }, { 80, 0 }), 40, 60, 0, -1))
    assert.same({ 5, -1, 0 }, cast(Segment({ 9, 0 }, { 5, 0 }), 0, 0, 1, 0))
  end)
end)

describe("a slope", function()
  it("is its box to a box or a plain ray, and itself to exact rays, sweeps and circles", function()
    local world, ray = world_of(Box(0, 0, 80, 60), { slope = { 0, 1 } }), Ray({ 40, -10 }, { 0, 1 })
    assert.same({ "it", 10, 0, -1 }, { world:raycast(ray) })
    assert.same({ "it", 40, -0.6, -0.8 }, { world:raycast(ray, { exact = true }) })
    assert.same({ "it", 0.5, -0.6, -0.8 }, { world:sweep(Circle(40, 0, 4), 0, 50) })
    assert.same({ { "it" }, {} }, { world:query(Box(5, 5, 2, 2)), world:query(Circle(6, 6, 1)) })
  end)
end)

describe("a world's sweep", function()
  it("passes triggers, other layers and what it is told to ignore", function()
    local world = World()
    world:add("zone", 10, 0, 5, 5, { kind = "trigger" })
    world:add("glass", 20, 0, 5, 5, { layer = 2 })
    world:add("wall", 40, 0, 5, 5)
    assert.same({ "glass", 0.25, -1, 0 }, { world:sweep(0, 0, 4, 4, 64, 0) })
    assert.equal("wall", (world:sweep(Point(0, 1), 64, 0, { mask = 1 })))
    assert.is_nil(world:sweep(Box(0, 0, 4, 4), 64, 0, { ignore = { "glass", "wall" } }))
  end)

  it("meets a one-way from above alone", function()
    for _, plank in ipairs { Box(0, 10, 20, 2), Segment({ 0, 10 }, { 20, 10 }) } do
      local world = world_of(plank, { kind = "one_way" })
      assert.same({ "it", 0.25, 0, -1 }, { world:sweep(Circle(9, 0, 2), 0, 32) })
      assert.is_nil(world:sweep(Circle(9, 20, 2), 0, -32))
      assert.is_nil(world:sweep(Box(5, 7, 4, 4), 0, 32))
      assert.is_nil(world:sweep(Box(-9, 9, 4, 4), 32, 0))
    end
  end)

  it("slides over the seams of shapes in line, and lands on them by their faces", function()
    Random.for_seeds(200, function(random)
      local world, angle, zero = World(), random:number(0, 7), Point(0, 0)
      for _, i in ipairs(random:shuffle { 0, 1, 2, 3 }) do
        world:add(i, Box(10 * i, 0, 10, 10):rotate(angle, zero))
      end
      local along, down = Point(30, 0):rotate(angle), Point(0, 8):rotate(angle)
      for _, mover in ipairs { Circle(2, -2, 2), Box(0, -4, 4, 4) } do
        assert.is_nil(world:sweep(mover:rotate(angle, zero), along.x, along.y))
        local _, t, nx, ny = world:sweep(mover:offset(8, -4):rotate(angle, zero), down.x, down.y)
        assert.near(0.5, t, 1e-9)
        assert.near(-8, nx * down.x + ny * down.y, 1e-6)
      end
    end)
  end)

  it("gives a tie to the body added first", function()
    Random.for_seeds(20, function(random)
      local world, order = World(), random:shuffle { 0, 1, 2, 3, 4, 5 }
      for _, i in ipairs(order) do
        world:add(i, 10 * i, 20, 10, 10)
      end
      assert.equal(order[1], (world:sweep(0, 0, 60, 5, 0, 50)))
    end)
  end)

  it("refuses what has no end", function()
    local world = World()
    raises("a Ray has no end", world.sweep, world, Ray({ 0, 0 }, { 1, 0 }), 1, 1)
    raises("finite number expected", world.sweep, world, RAMP, 1, math.huge)
    raises("known: mask, ignore", world.sweep, world, RAMP, 1, 1, { triggers = true })
  end)
end)

describe("queries among all shapes", function()
  local function point_in(random, place)
    return Point(
      place.x + random:number(0, 100) * place.unit,
      place.y + random:number(0, 100) * place.unit
    )
  end

  local function shape_in(random, place)
    local at, size, points = point_in(random, place), random:number(2, 20) * place.unit, {}
    for i = 1, random:integer(5, 24) do
      points[i] = Point(size * random:number(0.3, 1), 0)
    end
    for i, point in ipairs(points) do
      points[i] = at + point:rotate(2 * math.pi * i / #points)
    end
    return random:pick {
      Box(at.x, at.y, size, size / 2),
      Circle(at, size),
      Polygon(points),
      Path(points),
      Segment(points[1], points[3]),
    }
  end

  -- To a box's `overlaps` a segment is its bounds, so the twin uses a path.
  local function exact(shape)
    return tostring(shape):find "^Segment" and Path { shape.a, shape.b } or shape
  end

  local function for_worlds(check)
    Random.for_seeds(60, function(random)
      local far = random:pick { 0, 1e9 }
      local place = { x = far, y = -far, unit = random:pick { 0.1, 1, 1000 } }
      place.slack = 1e-9 * place.unit + 1e-13 * far
      local world, shapes = World(), {}
      for i = 1, 30 do
        local shape = shape_in(random, place)
        world:add(i, shape)
        if random:chance(0.5) then
          world:drive(i, point_in(random, place))
        end
        shapes[i] = exact(world:shape(i))
      end
      for _ = 1, 10 do
        check(random, place, world, shapes)
      end
    end)
  end

  local function meeting(shapes, probe)
    local found = {}
    for i, shape in ipairs(shapes) do
      found[#found + 1] = shape:intersects(probe) and i or nil
    end
    return found
  end

  it("find what a test of each body finds", function()
    for_worlds(function(random, place, world, shapes)
      for _, probe in ipairs { shape_in(random, place), point_in(random, place) } do
        local found = world:query(probe)
        if probe ~= exact(probe) then
          table.sort(found)
        end
        assert.same(meeting(shapes, probe), found)
      end
    end)
  end)

  it("pair the bodies that overlap", function()
    for_worlds(function(_, _, world, shapes)
      local firsts, seconds = {}, {}
      for i, shape in ipairs(shapes) do
        for j = i + 1, #shapes do
          if shape:overlaps(shapes[j]) then
            firsts[#firsts + 1], seconds[#seconds + 1] = i, j
          end
        end
      end
      assert.same({ firsts, seconds }, { world:overlapping_pairs() })
    end)
  end)

  it("rank the nearest by true distance", function()
    for_worlds(function(random, place, world, shapes)
      local point, all = point_in(random, place), {}
      for i, shape in ipairs(shapes) do
        all[i] = shape:distance(point)
      end
      local items, distances = world:nearest(point, 5)
      for i = 1, 5 do
        assert.near(all[items[i]], distances[i], place.slack)
      end
      table.sort(all)
      for i = 1, 5 do
        assert.near(all[i], distances[i], place.slack)
      end
    end)
  end)

  it("stop a ray where a growing segment first meets a body", function()
    for_worlds(function(random, place, world, shapes)
      local from, to = point_in(random, place), point_in(random, place)
      local way = to - from
      local item, t, nx, ny = world:raycast(Segment(from, to))
      assert.equal(#meeting(shapes, Segment(from, to)) > 0, item ~= nil)
      local long = Segment(from - way * 1000, from + way * 1000)
      assert.equal(#meeting(shapes, long), #world:query(Line(from, to)))
      if not item then
        return
      end
      assert.same(
        { item, item },
        { (world:raycast(Ray(from, way))), world:query(Segment(from, to))[1] }
      )
      local at, step = from + way * t, 0.001 * place.unit + place.slack
      assert.near(0, shapes[item]:distance(at), place.slack)
      if t > 0 then
        assert.same({}, meeting(shapes, Segment(from, from + way * (t * 0.99))))
        assert.near(step, shapes[item]:distance(at + Point(nx, ny) * step), step / 2)
        assert.is_true(nx * way.x + ny * way.y <= 0)
      end
    end)
  end)

  it("sweep as far as against a list of every body", function()
    for_worlds(function(random, place, world, shapes)
      local mover = shape_in(random, place):scale(0.2)
      local way = point_in(random, place) - point_in(random, place)
      local t, normal, position = mover:sweep(way, shapes)
      normal = normal or {}
      assert.same({ position, t, normal.x, normal.y }, { world:sweep(mover, way.x, way.y) })
    end)
  end)
end)
