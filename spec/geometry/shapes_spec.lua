local boxwood = require "boxwood"
local checks = require "spec.geometry.checks"

local Point, Box, Segment = boxwood.Point, boxwood.Box, boxwood.Segment
local Circle, Polygon, Path = boxwood.Circle, boxwood.Polygon, boxwood.Path
local same, near, results, raises = checks.same, checks.near, checks.results, checks.raises

local TRIANGLE = Polygon { 0, 0, 6, 0, 0, 3 }

-- Points of a parabola, which make a polygon as well as a path.
local function bowl(count)
  local numbers = {}
  for i = 1, count do
    numbers[2 * i - 1], numbers[2 * i] = i, i * i
  end
  return numbers
end

describe("A circle", function()
  local circle = Circle(1, 2, 3)

  it("is made from numbers or a centre, and gives them back", function()
    results({ circle, circle }, Circle({ 1, 2 }, 3), Circle.new(Point(1, 2), 3))
    results({ 1, 2, 3, Point(1, 2) }, circle.x, circle.y, circle.radius, circle.center)
    results({ Box(-2, -1, 6, 6), 9 * math.pi }, circle.bounds, circle:area())
  end)

  it("refuses what is no circle", function()
    raises("number of at least 0 expected, got -1", Circle, 0, 0, -1)
    raises("finite number expected, got nan", Circle, 0 / 0, 0, 1)
    raises("cannot mix 2D and 3D", Circle, Point(1, 2, 3), 1)
    raises("got 4 arguments", Circle, 1, 2, 3, 4)
    raises("too large", Circle, 1e308, 0, 1e308)
    raises("a circle has one scale", circle.scale, circle, 1, 2)
  end)

  it("gives changed copies", function()
    same(Circle(5, 2, 0), circle:with { x = 5, radius = 0 })
    same(Circle(7, 8, 3), circle:with { center = { 7, 8 } })
    raises("x and center conflict", circle.with, circle, { x = 1, center = { 7, 8 } })
    raises("known: x, y, center, radius", circle.with, circle, { r = 1 })
  end)

  it("is never stood for by a table", function()
    same(false, circle:intersects { x = 5, y = 2, radius = 9 })
  end)
end)

describe("A polygon", function()
  it("is made from points or numbers, and drops repeats", function()
    same(TRIANGLE, Polygon.new { Point(0, 0), { 6, 0 }, { x = 0, y = 3 } })
    same(TRIANGLE, Polygon { 0, 0, 6, 0, 6, 0, 0, 3, 0, 0 })
    same(TRIANGLE, Polygon.hull { 1, 1, 0, 3, 3, 0, 6, 0, 0, 0 })
  end)

  it("has the same measures in either winding", function()
    for _, shape in ipairs { TRIANGLE, Polygon { 0, 3, 6, 0, 0, 0 } } do
      results({ 9, Point(2, 1), Box(0, 0, 6, 3) }, shape:area(), shape.center, shape.bounds)
    end
  end)

  it("refuses to meet itself or to be flat, and says where", function()
    raises("crosses itself at Point(2, 2)", Polygon, { 0, 0, 4, 4, 4, 0, 0, 4 })
    raises("touches or crosses itself at Point(2, 0)", Polygon, { 0, 0, 4, 0, 4, 4, 2, 0, 0, 4 })
    raises("3 points that are not in one line", Polygon, { 0, 0, 4, 4, 8, 8 })
    raises("3 points that are not in one line", Polygon.hull, { 0, 0, 4, 4 })
  end)

  it("gives changed copies, which are checked", function()
    same(TRIANGLE:offset(-2, -1), TRIANGLE:with { center = { 0, 0 } })
    same(
      Polygon { 0, 0, 3, 0, 0, 3 },
      TRIANGLE:with { points = { 5, 5, 8, 5, 5, 8 }, center = { 1, 1 } }
    )
    raises("crosses itself", TRIANGLE.with, TRIANGLE, { points = { 0, 0, 4, 4, 4, 0, 0, 4 } })
    local huge = TRIANGLE:scale(1e307)
    raises("too large", huge.with, huge, { center = { 1.7e308, 0 } })
  end)
end)

describe("A path", function()
  local path = Path { 0, 0, 3, 0, 3, 4 }

  it("gives the place and direction at a distance, and stops at its ends", function()
    results({ 7, 0 }, path:length(), path:area())
    results({ Point(0, 0), Point(1, 0) }, path:at(-1))
    results({ Point(3, 0), Point(0, 1) }, path:at(3))
    results({ Point(3, 2), Point(0, 1) }, path:at(5))
    results({ Point(3, 4), Point(0, 1) }, path:at(99))
    results({ Point(1, 1), Point(0, 0) }, Path({ 1, 1, 1, 1 }):at(5))
  end)

  it("has no inside, even when it ends where it began", function()
    local loop = path:with { points = { 0, 0, 9, 0, 0, 9, 0, 0 } }
    results({ false, true }, loop:contains { 1, 1 }, loop:contains { 0, 1 })
  end)

  it("follows an arc either way round", function()
    for _, way in ipairs { 1, -1 } do
      local arc = Path.arc({ 5, 5 }, 10, 0, way * math.pi)
      near(10 * math.pi, arc:length(), 1e-3)
      near(0, arc:at(arc:length() / 2):distance { 5, 5 + 10 * way }, 1e-9)
    end
    raises("needs more than 100000 points", Path.arc, { 0, 0 }, 1, 0, 1e9)
  end)

  it("follows a Bézier curve", function()
    local curve = Path.bezier({ 0, 0 }, { 1, 0 }, { 2, 0 }, { 3, 1 }) -- y = (x / 3)³
    results({ Point(0, 0), Point(3, 1) }, curve.points[1], curve.points[#curve.points])
    for step = 0, 100 do
      near(0, curve:distance { 3 * step / 100, (step / 100) ^ 3 }, 4e-4)
    end
  end)

  it("is smoothed through its points, without a sharp bend", function()
    local curve = path:smooth()
    for _, point in ipairs(path.points) do
      same(true, curve:contains(point))
    end
    for step = 1, 100 do
      local _, before = curve:at((step - 1) * 0.07)
      near(0, before:distance((select(2, curve:at(step * 0.07)))), 0.15)
    end
  end)
end)

describe("A list of points", function()
  for name, make in pairs { Polygon = Polygon, Path = Path, ["Polygon.hull"] = Polygon.hull } do
    it("is checked by " .. name, function()
      raises("list of points expected, got no value", make)
      raises("got an empty one", make, {})
      raises("one list of points expected, got 3 arguments", make, { 0, 0 }, { 1, 0 }, { 1, 1 })
      raises("an x and a y for each point expected, got 3 numbers", make, { 0, 0, 1 })
      raises('item 4: finite number expected, got "a"', make, { 0, 0, 1, "a" })
      raises("item 2: cannot mix 2D and 3D", make, { { 0, 0 }, { 1, 1, 1 } })
    end)

    it("may hold 100,000 and no more for " .. name, function()
      same(100000, #make(bowl(100000)).points)
      raises("at most 100000 points expected, got 100001", make, bowl(100001))
    end)

    it("is not shared with the result of " .. name, function()
      local numbers = bowl(3)
      local shape = make(numbers)
      numbers[1], shape.points[1] = 9, Point(9, 9)
      same(Point(1, 1), shape.points[1])
    end)
  end

  it("stays within that limit when smoothed", function()
    local zigzag = {}
    for i = 1, 5000 do
      zigzag[i] = { i, i % 2 }
    end
    near(95000, #Path(zigzag):smooth().points, 5000)
  end)

  it("is cut short in text when it is long", function()
    same("Path({{1, 1}, {2, 4}, {3, 9}, ... 97 more})", tostring(Path(bowl(100))))
  end)
end)

describe("A shape of any kind", function()
  it("is scaled about its centre, and a point about zero", function()
    same(Polygon { -2, -1, 10, -1, -2, 5 }, TRIANGLE:scale(2))
    same(Path { -2, 0, 6, 0, 6, 2 }, Path({ 0, 0, 4, 0, 4, 2 }):scale(2, 1))
    same(Segment({ -1, -1 }, { 3, 3 }), Segment({ 0, 0 }, { 2, 2 }):scale(2))
    results({ Circle(1, 2, 6), Point(2, 4) }, Circle(1, 2, 3):scale(2), Point(1, 2):scale(2))
    raises("number of at least 0 expected, got -1", TRIANGLE.scale, TRIANGLE, -1)
  end)

  it("is rotated clockwise, and a box becomes a polygon", function()
    same(
      "Polygon({{3, -1}, {3, 3}, {1, 3}, {1, -1}})",
      tostring(Box(0, 0, 4, 2):rotate(math.pi / 2))
    )
    near(0, Circle(5, 0, 1):rotate(math.pi / 2, { 0, 0 }).center:distance { 0, 5 }, 1e-15)
    near(0, TRIANGLE:rotate(1).center:distance(TRIANGLE.center), 1e-15)
    raises("only a 2D box can be rotated", Box.unit(3).rotate, Box.unit(3), 1)
  end)

  it("is resolved with a normal, except for boxes and points", function()
    results(
      { Box(-2, 0, 4, 4), "right", 2, Point(-1, 0) },
      Box(0, 0, 4, 4):resolve(Circle(5, 2, 3))
    )
    results({ Point(3, 2), "right", 2, Point(1, 0) }, Point(1, 2):resolve(Circle(0, 2, 3)))
    results({ Box(-1, 0, 4, 4), "right", 1 }, Box(0, 0, 4, 4):resolve(Box(3, 0, 4, 4)))
    results({ TRIANGLE, nil, 0 }, TRIANGLE:resolve(Circle(9, 9, 1)))
  end)

  it("ends in contact when resolved from a path that wraps round it", function()
    local circle = Circle(2, 1, 3)
    near(0, Path({ 4, -1, 3, -1, 1, -1, 4, -2, 3, 1 }):resolve(circle):distance(circle), 1e-9)
  end)

  it("is swept to the first of a list, and boxes in 3D too", function()
    local box = Box(0, 0, 2, 2)
    results({ 0.25, Point(-1, 0), 2 }, box:sweep({ 8, 0 }, { Box(8, 0, 1, 1), Circle(5, 1, 1) }))
    results({}, box:sweep({ 8, 0 }, {}))
    results({ 0.5, Point(0, 0, -1) }, Box.unit(3):sweep({ 0, 0, 10 }, Box(0, 0, 6, 1, 1, 1)))
    raises("item 2: point, box, segment, circle", box.sweep, box, { 1, 0 }, { box, true })
  end)

  it("leaves the tip of a path's bend that it touches from outside", function()
    results({}, Box(1, 1, 2, 1):sweep({ -6, -7 }, Path { 5, 5, 1, 2, 3, 5 }))
  end)

  it("leaves a hollow corner that it lies in", function()
    local dart = Polygon { 8, 7, 2, 11, 11, 10, 8, 5 }
    results({}, Segment({ 8, 7 }, { 8, -1 }):sweep({ -7, -6 }, dart))
  end)

  it("overlaps a path only by crossing it, if both are paths", function()
    local vee = Path { 0, 0, 2, 2, 4, 0 }
    results({ true, false }, vee:intersects(vee), vee:overlaps(vee))
    same(false, vee:overlaps(Path { 0, 4, 2, 2, 4, 4 }))
    same(true, vee:overlaps(Path { 2, 0, 2, 2, 2, 4 }))
  end)
end)
