local Random = require "spec.support.random"
local boxwood = require "boxwood"
local checks = require "spec.geometry.checks"

local Point, Box = boxwood.Point, boxwood.Box
local same, results, raises = checks.same, checks.results, checks.raises

describe("A box", function()
  local b = Box(1, 2, 4, 6)

  it("is made from any named form, or from a game object", function()
    for _, form in ipairs {
      { x = 1, y = 2, width = 4, height = 6 },
      { left = 1, top = 2, right = 5, bottom = 8 },
      { min = { 1, 2 }, max = Point(5, 8) },
      { minimum = { 1, 2 }, maximum = { 5, 8 } },
      { location = { 1, 2 }, size = { 4, 6 } },
      { center = { 3, 5 }, size = { 4, 6 } },
      { x = 1, y = 2, z = 9, w = 4, h = 6, hp = 3, left = true, max = 100, size = 2 },
      { x = 1, y = 2, w = 4, h = 6, left = 1, top = 2, right = 5, bottom = 8 },
      setmetatable({ x = 1, y = 2 }, { __index = { w = 4, h = 6 } }),
    } do
      results({ b, b }, Box(form), Box.of(form))
    end
    same(Box(1, 2, 3, 4, 5, 6), Box(Box(1, 2, 3, 4, 5, 6):rectangle()))
  end)

  it("says what is wrong with a table", function()
    raises("incomplete box: h must be", Box, { x = 1, y = 2, w = 3 })
    raises("incomplete box: h must be", b.contains, b, { x = 1, y = 2, w = 3 })
    raises("ambiguous box", Box, { x = 1, y = 2, w = 3, h = 4, width = 5, height = 4 })
    raises("left must not exceed right", Box, { left = 2, top = 0, right = 1, bottom = 1 })
    raises("size must not be negative", Box, { center = { 0, 0 }, size = { 1, -1 } })
    raises("max: [2] must be a finite number", Box, { min = { 0, 0 }, max = { 1, 1 / 0 } })
    raises("box expected", Box, {})
  end)

  it("is never invalid, not even by overflow", function()
    raises("at least 0", Box, 1e9, 0, -1e-9, 1)
    raises("got 5 arguments", Box, 1, 2, 3, 4, 5)
    raises("too large", Box, 1e308, 0, 1e308, 1)
    raises("too large", Box.union, Box(-1e308, 0, 1, 1), Box(1e308, 0, 1, 1))
    raises("too large", b.inflate, b, 1e308)
    raises("too large", b.area, Box(0, 0, 1e200, 1e200))
    results({ true, false }, Box.is_valid({ 0, 0 }, { 0, 1 }), Box.is_valid({ 0, 1 }, { 0, 0 }))
    same(false, Box.is_valid({ 0 / 0, 0 }, { 1, 1 }))
  end)

  it("has edges, sizes, corners and a centre", function()
    results({ 1, 2, 4, 6, 4, 6 }, b.x, b.y, b.w, b.h, b.width, b.height)
    results({ 1, 2, 5, 8 }, b.left, b.top, b.right, b.bottom, b.z, b.depth)
    results({ Point(3, 5), Point(4, 6), b, 24 }, b.center, b.size, b.bounds, b:area())
    results(b:corners(), b.top_left, b.top_right, b.bottom_right, b.bottom_left)
    results({ Point(5, 2), Point(1, 8) }, b.top_right, b.bottom_left)
    local deep = Box(1, 2, 3, 4, 5, 6)
    results({ 3, 6, 9, 120, 8 }, deep.z, deep.d, deep.back, deep:area(), #deep:corners())
    results({ 1, 2, 3, 4, 5, 6 }, deep:unpack())
  end)

  it("counts edges when it contains or intersects, but not when it overlaps", function()
    local beside = Box(5, 2, 1, 1)
    results({ true, true, false }, b:contains { 5, 8 }, b:intersects(beside), b:overlaps(beside))
    results({ false, true }, b:contains(beside), b:overlaps(beside:offset(-0.5)))
    results({ Box(5, 2, 0, 1) }, b:intersection(beside), b:intersection(beside:offset(0, 9)))
    same(false, Box.unit(3):overlaps(Box.unit(3):offset(0, 0, 1)))
  end)

  it("grows around points, boxes and lists", function()
    same(Box(-1, -2, 6, 10), b:union(Box(-1, -2, 1, 1)))
    results({ Box(0, 0, 5, 8), Box(0, 0, 5, 8) }, Box.of(b, { 0, 0 }), b:expand { { 0, 0 } })
    results({ b, Box.zero(), Box.zero() }, b:expand {}, Box.of {}, Box.of())
    raises("item 2: point or box expected, got 7", Box.of, { b, 7 })
  end)

  it("clamps points and measures their distance", function()
    results({ Point(1, 8), 5 }, b:clamp { 0, 20 }, b:signed_distance { 8, 12 })
    same(-2, b:signed_distance(b.center))
  end)

  it("subdivides into parts that fill it", function()
    results({ Box(3, 2, 2, 3), Box(1, 5, 2, 3) }, b:subdivide()[2], b:subdivide()[3])
    local parts = Box.unit(3):subdivide()
    results({ 8, Box.unit(3), 1 / 8 }, #parts, Box.of(parts), parts[8]:area())
  end)

  it("moves by numbers, a point or named parts", function()
    local moved = Box(1, 5, 4, 6)
    results({ moved, moved, moved }, b:offset(0, 3), b:offset(Point(0, 3)), b:offset { dy = 3 })
    raises('unknown option "dz"', b.offset, b, { dz = 1 })
    raises("got nil", b.offset, b, nil)
  end)

  it("resizes first and then moves in with, and refuses keys that conflict", function()
    same(Box(8, 2, 2, 6), b:with { right = 10, width = 2 })
    same(Box(-1, -1, 2, 2), b:with { center = { 0, 0 }, size = { 2, 2 } })
    same(Box(0, -6, 4, 6), b:with { bottom_left = { 0, 0 } })
    raises("left and right conflict", b.with, b, { left = 0, right = 10 })
    raises("width and size conflict", b.with, b, { size = { 1, 1 }, width = 2 })
    raises("w must not be negative", b.with, b, { w = -1 })
    raises('unknown option "depth"', b.with, b, { depth = 1 })
  end)

  it("inflates, scales and interpolates, stopping at zero size", function()
    results({ Box(0, 0, 6, 10), Box(3, 4.5, 0, 1) }, b:inflate(1, 2), b:inflate(-2.5))
    results({ Box(-1, 3.5, 8, 3), Box(3, 5, 0, 0) }, b:scale(2, 0.5), b:scale(-1))
    results({ Box(0.5, 1, 2, 3), 0 }, b:lerp(Box.zero(), 0.5), b:lerp(Box.zero(), 2):area())
  end)

  it("keeps inside and fits bounds", function()
    same(Box(10, -6, 4, 6), b:keep_inside(Box(10, -20, 20, 20)))
    same(Box(-1, 2, 4, 6), b:keep_inside(Box(0, 0, 2, 20)))
    same(Box(11, 0, 8, 12), b:fit(Box(0, 0, 30, 12)))
    same(b.center.bounds, Box.zero():fit(b))
  end)

  it("ends exactly within bounds whatever the rounding", function()
    local random = Random.new(1)
    for i = 1, 500 do
      local far, w, h = i % 2 * 1e9, random:number(0, 9), random:number(0, 9)
      local box, bounds = Box(random:number(-50, 50), far, w, h), Box(far, random:number(), w, h)
      assert.is_true(bounds:contains(box:keep_inside(bounds)) and b:contains(box:fit(b)))
    end
  end)
end)
