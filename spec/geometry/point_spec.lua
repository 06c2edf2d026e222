local boxwood = require "boxwood"
local checks = require "spec.geometry.checks"

local Point, Box = boxwood.Point, boxwood.Box
local same, results, raises = checks.same, checks.results, checks.raises

describe("A point", function()
  local p = Point(3, 4)

  it("is made from numbers, keys, a list or another point", function()
    results({ 3, 4 }, p:unpack())
    results({ 1, 2, 3 }, Point.new(1, 2, 3):unpack())
    results({ p, p, p }, Point { x = 3, y = 4, hp = 1 }, Point { 3, 4 }, Point(p))
    results({ 3, 4, nil, Box(3, 4, 0, 0) }, p.x, p.y, p.z, p.bounds)
    same(5, Point({ x = 3, y = 4, z = 5 }).z)
  end)

  it("refuses what is not two or three finite numbers", function()
    raises("finite number expected, got nan", Point, 0 / 0, 1)
    raises("got no value", Point, 1)
    raises('got "2"', Point, 1, "2")
    raises("2 or 3 numbers", Point, 1, 2, 3, 4)
    raises("2 or 3 numbers", Point, { 1, 2, 3, 4 })
    raises("y must be a finite number, got nil", Point, { x = 1 })
    raises("ambiguous", Point, { 1, 2, x = 3, y = 4 })
  end)

  it("does arithmetic with points, tables and numbers", function()
    results({ Point(4, 6), Point(-2, -2), Point(-3, -4) }, p + { 1, 2 }, { 1, 2 } - p, -p)
    results({ Point(6, 8), Point(6, 8), Point(9, 16) }, p * 2, 2 * p, p * p)
    results({ Point(1.5, 2), Point(4, 3) }, p / 2, 12 / p)
    raises("by zero", function()
      return p / 0
    end)
    raises("too large", function()
      return p * 1e308
    end)
  end)

  it("measures lengths at any scale", function()
    for _, scale in ipairs { 1, 2 ^ 900, 2 ^ -1000 } do
      results({ 5 * scale, Point(0.6, 0.8) }, (p * scale):length(), (p * scale):normalized())
    end
    same(3, Point(1, 1, 1):distance { 2, 3, 3 })
    same(Point(0, 0), Point(0, 0):normalized())
  end)

  it("has dot and cross products", function()
    results({ 11, 2 }, p:dot { 1, 2 }, p:cross { 1, 2 })
    same(Point(-3, 6, -3), Point(1, 2, 3):cross { 4, 5, 6 })
  end)

  it("interpolates, and ends exactly on its goal", function()
    same(Point(4, 5), p:lerp({ 7, 8 }, 0.25))
    same(Point(0.1, 0.3), Point(1e9, -7):lerp({ 0.1, 0.3 }, 1))
  end)

  it("rotates from x towards y about an origin", function()
    assert.near(0, p:rotate(math.pi / 2):distance { -4, 3 }, 1e-12)
    assert.near(0, p:rotate(math.pi, { 1, 1 }):distance { -1, -2 }, 1e-12)
  end)

  it("gives changed copies through with", function()
    same(Point(3, 0), p:with { y = 0 })
    raises('unknown option "z"; known: x, y', p.with, p, { z = 1 })
  end)
end)
