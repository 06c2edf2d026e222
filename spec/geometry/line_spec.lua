local boxwood = require "boxwood"
local checks = require "spec.geometry.checks"

local Point, Box, Line = boxwood.Point, boxwood.Box, boxwood.Line
local Ray, Segment = boxwood.Ray, boxwood.Segment
local same, results, raises = checks.same, checks.results, checks.raises

describe("A line, ray or segment", function()
  local box = Box(2, 3, 9, 4)

  it("keeps its points exactly", function()
    local segment, ray = Segment({ 1e9, 0 }, { 0.1, 2 }), Ray.new({ 1, 2 }, { 3, 4 })
    results({ Point(1e9, 0), Point(0.1, 2) }, segment.a, segment.b)
    results({ Point(1, 2), Point(3, 4) }, ray.origin, ray.direction, ray.bounds)
    same(Box.of(segment.a, segment.b), segment.bounds)
    same(Ray({ 1, 2 }, { 0, 1 }), ray:with { direction = { 0, 1 } })
  end)

  it("needs a direction unless it is a segment", function()
    raises("two different points", Line, { 1, 1 }, { 1, 1 })
    raises("must not be zero", Ray, { 1, 1 }, { 0, 0 })
    same(7, Segment({ 1, 1, 1 }, { 3, 4, 7 }):length())
    raises("too far apart", Segment, { -1e308, 0 }, { 1e308, 0 })
    same("contained", box:crossing(Segment({ 4, 4 }, { 4, 4 })).kind)
  end)

  it("crosses a box with both normals pointing out", function()
    local crossing = box:crossing(Line({ 0, 8 }, { 1, 7 }))
    local enter, exit = crossing.enter, crossing.exit
    results({ 2, Point(2, 6), Point(-1, 0) }, enter.t, enter.point, enter.normal)
    results({ 5, Point(5, 3), Point(0, -1) }, exit.t, exit.point, exit.normal)
    same(Point(0, 0, 1), Box.unit(3):crossing(Ray({ 0.5, 0.5, 5 }, { 0, 0, -1 })).enter.normal)
  end)

  it("names the kind of crossing", function()
    for kind, line in pairs {
      none = Ray({ 0, 5 }, { -1, 0 }),
      contained = Segment({ 3, 4 }, { 5, 6 }),
      enter = Segment({ 0, 5 }, { 2, 5 }),
      exit = Ray({ 5, 4 }, { 1, 0 }),
      enter_exit = Line({ 1, 3 }, { 13, 3 }),
    } do
      local crossing = box:crossing(line)
      results({ kind, kind ~= "none" }, crossing.kind, box:intersects(line))
      same(kind:find "enter" ~= nil, crossing.enter ~= nil)
      same(kind:find "exit" ~= nil, crossing.exit ~= nil)
    end
  end)

  it("hits exactly on the face, and misses when it stops just short", function()
    same(0, Box(0, 0, 30, 20):crossing(Line({ -5, 10 }, { 40, 10 })).enter.point.x)
    assert.is_false(box:intersects(Segment({ -1e9, 5 }, { 2 - 1e-12, 5 })))
  end)
end)
