local Random = require "spec.support.random"
local boxwood = require "boxwood"
local checks = require "spec.geometry.checks"
local slow = require "spec.geometry.slow_shapes"

local Point, Box, Circle, Polygon = boxwood.Point, boxwood.Box, boxwood.Circle, boxwood.Polygon
local same, near = checks.same, checks.near

local function tolerance_at(origin)
  return 1e-12 + 1e-14 * math.abs(origin)
end

-- Calls `check` with two models, their shapes and the origin, which may be a billion units off.
local function for_pairs(count, check)
  Random.for_seeds(count, function(random)
    local size, origin = random:pick { 3, 6, 12 }, random:pick { 0, 0, 1e9, -1e9 }
    local a = slow.moved(slow.model(random, size), random:integer(-3, 3), random:integer(-3, 3))
    local b = slow.model(random, size)
    local first, second = slow.shape(a, origin), slow.shape(b, origin)
    local ok, problem = pcall(check, a, b, first, second, origin, random)
    if not ok then
      error(("%s and %s: %s"):format(tostring(first), tostring(second), problem), 0)
    end
  end)
end

-- To a box's `overlaps` and `resolve`, a segment stands for its bounds.
local function follows_outline(a, b)
  return a.kind ~= "Box" or b.kind ~= "Segment"
end

describe("Any two shapes", function()
  it("intersect, overlap and lie apart as the slow twin says", function()
    for_pairs(3000, function(a, b, first, second)
      local gap, overlaps = slow.gap(a, b), slow.overlaps(a, b)
      same(gap <= 0, first:intersects(second))
      same(gap <= 0, first:distance(second) == 0)
      near(math.max(gap, 0), first:distance(second), 1e-12)
      if overlaps ~= nil and follows_outline(a, b) then
        same(overlaps, first:overlaps(second))
      end
    end)
  end)

  it("contain and clamp a point as the slow twin says", function()
    for_pairs(1000, function(a, b, first, _, origin)
      local dot = { points = { b.points[1] }, radius = 0, kind = "Point" }
      local point, gap = slow.shape(dot, origin), slow.gap(a, dot)
      local nearest = first:clamp(point)
      same(gap <= 0, first:contains(point))
      near(math.max(gap, 0), nearest:distance(point), tolerance_at(origin))
      near(0, first:distance(nearest), first:area() > 0 and 0 or tolerance_at(origin))
    end)
  end)

  it("are resolved to a free place, by the least move if they are convex", function()
    for_pairs(2000, function(a, b, first, second, origin)
      if not follows_outline(a, b) then
        return
      end
      local moved, side, distance, normal = first:resolve(second)
      same(false, moved:overlaps(second))
      same(slow.gap(a, b) <= 0, side ~= nil)
      near(distance, moved.bounds.min:distance(first.bounds.min), 1e3 * tolerance_at(origin))
      if side then
        near(0, moved:distance(second), 1e3 * tolerance_at(origin))
      end
      if normal then
        near(1, normal:length(), 1e-12)
        near(0, first:offset(normal * distance).bounds.min:distance(moved.bounds.min), 1e-3)
      end
      if slow.is_convex(a) and slow.is_convex(b) then
        near(slow.depth(a, b), distance, 1e-12)
      end
    end)
  end)

  it("keep a margin when resolved", function()
    for_pairs(500, function(a, b, first, second, origin)
      if a.kind ~= "Box" and b.kind ~= "Box" then
        local moved, side = first:resolve(second, 0.5)
        near(side and 0.5 or slow.gap(a, b), moved:distance(second), 1e3 * tolerance_at(origin))
      end
    end)
  end)

  it("are swept to the last moment before they overlap", function()
    local STEPS, SOON = 32, 2 ^ -14
    for_pairs(3000, function(a, b, first, second, origin, random)
      local dx, dy = random:integer(-8, 8), random:integer(-8, 8)
      local function overlaps_at(t)
        return slow.overlaps(slow.moved(a, dx * t, dy * t), b)
      end
      if not (a.solid or b.solid or a.radius + b.radius > 0) then
        return -- lines and points can pass through each other in an instant
      end
      local t, normal = first:sweep({ dx, dy }, second)
      if overlaps_at(0) then
        return same(0, t)
      end
      for step = 1, STEPS do
        assert(step / STEPS > (t or 1) or not overlaps_at(step / STEPS), "it passed a contact")
      end
      if t then
        local moved = first:offset(dx * t, dy * t)
        assert(
          overlaps_at(math.floor(t / SOON + 1.5) * SOON),
          ("nothing is in the way of %d, %d at %g"):format(dx, dy, t)
        )
        assert(normal:dot { dx, dy } < 0, "the normal does not face the mover")
        near(0, moved:distance(second), tolerance_at(origin))
        near(1, normal:length(), 1e-12)
      end
    end)
  end)

  it("meet just the same when pressed into slivers", function()
    for_pairs(1000, function(a, b, first, second, origin, random)
      -- Whole numbers and a power of two, so that nothing is rounded.
      local slant, squeeze = random:pick { 0, 1, 1000 }, 2 ^ -random:pick { 10, 20 }
      local function pressed(model)
        local copy = slow.moved(model, 0, 0)
        for _, point in ipairs(copy.points) do
          point[2] = point[2] * squeeze + point[1] * slant
        end
        copy.kind = model.kind == "Box" and (model.solid and "Polygon" or "Segment") or model.kind
        return slow.shape(copy, origin)
      end
      if a.radius + b.radius == 0 and follows_outline(a, b) then
        local thin, other = pressed(a), pressed(b)
        same(first:intersects(second), thin:intersects(other))
        same(first:overlaps(second), thin:overlaps(other))
        same(false, (thin:resolve(other)):overlaps(other))
      end
    end)
  end)

  it("are resolved at any angle to a place that is flush and free", function()
    for_pairs(1000, function(_, _, first, second, origin, random)
      first = first:rotate(random:number(0, 7), second.bounds.center)
      local moved, side = first:resolve(second)
      same(first:intersects(second), side ~= nil)
      same(false, moved:overlaps(second))
      near(side and 0 or first:distance(second), moved:distance(second), 1e3 * tolerance_at(origin))
    end)
  end)

  it("end a sweep at any angle flush, and not overlapping", function()
    for_pairs(2000, function(a, b, first, second, origin, random)
      first = first:rotate(random:number(0, 7), first.bounds.center):offset(-20, 0)
      local travel = Point(random:number(20, 60), random:number(-5, 5))
      local t = first:sweep(travel, second)
      for step = 1, 32 do
        local moved = first:offset(travel * (step / 32 * (t or 1)))
        same(false, follows_outline(a, b) and moved:overlaps(second))
      end
      if t then
        near(0, first:offset(travel * t):distance(second), tolerance_at(origin))
      end
    end)
  end)
end)

describe("A polygon", function()
  it("is refused just when the slow twin finds that it meets itself", function()
    Random.for_seeds(4000, function(random)
      local points = slow.points(random, random:integer(3, 8), random:pick { 2, 4, 20 })
      local model = { kind = "Polygon", points = points, radius = 0, solid = true }
      local ok, polygon = pcall(slow.shape, model, random:pick { 0, 1e9 })
      same(slow.is_simple(points), ok)
      if ok then
        same(slow.is_convex(model), polygon:is_convex())
      end
    end)
  end)

  it("of many points is refused just when one moved point makes it meet itself", function()
    Random.for_seeds(150, function(random)
      local points = {}
      for i = 1, 60 do
        local arm = Point(random:integer(300, 1000), 0):rotate(i * math.pi / 30)
        points[i] = { math.floor(arm.x), math.floor(arm.y) }
      end
      local moved = random:pick(points)
      moved[1], moved[2] =
        moved[1] + random:integer(-150, 150), moved[2] + random:integer(-150, 150)
      same(slow.is_simple(points), (pcall(Polygon, points)))
    end)
  end)

  it("made as a hull is convex, holds every point and has only those for corners", function()
    Random.for_seeds(300, function(random)
      local points, given = slow.points(random, 30, random:pick { 4, 100 }), {}
      local hull = Polygon.hull(points)
      same(true, hull:is_convex())
      for _, point in ipairs(points) do
        given[tostring(Point(point))] = true
        same(true, hull:contains(point))
      end
      for _, corner in ipairs(hull.points) do
        same(true, given[tostring(corner)])
      end
    end)
  end)

  it("of many points and another part by the least move, in either winding", function()
    Random.for_seeds(40, function(random)
      local models = {}
      for i = 1, 2 do
        local points, corners = {}, Polygon.hull(slow.points(random, 40, 1000)).points
        for k, corner in ipairs(corners) do
          points[k] = { corner.x + i * 100, corner.y }
        end
        if random:chance(0.5) then
          for k = 1, #points / 2 do
            points[k], points[#points + 1 - k] = points[#points + 1 - k], points[k]
          end
        end
        models[i] = { kind = "Polygon", points = points, radius = 0, solid = true }
      end
      local _, _, distance = slow.shape(models[1], 0):resolve(slow.shape(models[2], 0))
      near(slow.depth(models[1], models[2]), distance, 1e-9)
    end)
  end)
end)

describe("A slide along a slope", function()
  it("catches on no seam and no inner corner, at any angle, size and place", function()
    Random.for_seeds(600, function(random)
      local angle, size = random:number(0, 7), random:pick { 0.1, 1, 1000 }
      local origin = Point(1, -1) * random:pick { 0, 1e9 }
      local function at(x, y)
        return origin + Point(x * size, y * size):rotate(angle)
      end
      local tiles, top = {}, { at(24, 3), at(12, 1), at(0, 3) }
      for i = 0, 7 do
        tiles[i + 1] = Polygon { at(3 * i, 0), at(3 * i + 3, 0), at(3 * i + 3, 2), at(3 * i, 2) }
      end
      for i = 0, 8 do
        top[#top + 1] = at(3 * i, 0)
      end
      local floor = random:chance(0.5) and tiles or { Polygon(top) }
      local mover = random:pick {
        Circle(at(2, -3), size),
        Box { center = at(2, -3), size = { size, size } },
        Polygon { at(1, -3), at(2, -3), at(2, -2), at(1, -2) },
      }
      local fall = Point(0, 5 * size):rotate(angle)
      local t, normal = mover:sweep(fall, floor)
      near(-1, normal:dot(fall:normalized()), 1e-9)
      mover = mover:offset(fall * t)
      same(nil, mover:sweep(at(20, 0) - at(0, 0), floor))
      same(nil, mover:sweep(-fall, floor))
      for _ = 1, 12 do
        local step = Point(1.5 * size, 0):rotate(angle)
        same(nil, mover:sweep(step, floor))
        mover = mover:offset(step)
        for _, obstacle in ipairs(floor) do
          mover = mover:resolve(obstacle)
        end
      end
    end)
  end)
end)
