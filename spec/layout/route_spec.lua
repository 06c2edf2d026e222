local Random = require "spec.support.random"
local boxwood = require "boxwood"
local cases = require "spec.support.cases"
local diagrams = require "spec.layout.diagrams"

local Box, Path, route = boxwood.Box, boxwood.Path, boxwood.layout.route

-- Each route meets its two outlines square on.
local function checked_route(boxes, links, options)
  local paths = route(boxes, links, options)
  assert.equal(#links, #paths)
  for i, link in ipairs(links) do
    local points = paths[i].points
    local last_leg = { points[#points], points[#points - 1] }
    for which, ends in ipairs { points, last_leg } do
      local box, at = boxes[link[which]], ends[1]
      -- Boxes that overlap may meet in a point.
      local is_level = not ends[2] or at.y == ends[2].y
      assert.is_true(box:contains(at))
      assert.is_true(
        is_level and (at.x == box.left or at.x == box.right)
          or at.y == box.top
          or at.y == box.bottom
      )
    end
  end
  return paths
end

-- It also keeps its gap and its spacing, and has room for arrowheads.
local function clean_route(boxes, links)
  local paths = checked_route(boxes, links)
  local figures = diagrams.judge_routes(boxes, links, paths, 4, 8)
  assert.same({ 0, 0 }, { figures.shared, figures.through })
  assert.equal(0, diagrams.judge_routes(boxes, links, paths).through)
  for _, path in ipairs(paths) do
    local points = path.points
    assert.is_true(points[#points]:distance(points[#points - 1]) >= 8 - 1e-6)
  end
  return paths, figures
end

describe("layout.route", function()
  local left, right = Box(0, 0, 60, 40), Box(160, 0, 60, 40)

  it("goes straight between boxes that face each other, in the middle of where they do", function()
    assert.same({ Path { 60, 30, 160, 30 } }, route({ left, right:offset(0, 20) }, { { 1, 2 } }))
    assert.same({ Path { 160, 20, 60, 20 } }, route({ left, right }, { { from = 2, to = 1 } }))
    assert.same({}, route({}, {}))
  end)

  it("takes the sides that it is given, and steps in the middle of the channel", function()
    local link = { 1, 2, from_side = "right", to_side = "left", label = "mine" }
    assert.equal(
      Path { 60, 20, 110, 20, 110, 120, 160, 120 },
      route({ left, right:offset(0, 100) }, { link })[1]
    )
    link = { 1, 2, from_side = "top", to_side = "top" }
    assert.equal(Path { 30, 0, 30, -12, 190, -12, 190, 0 }, route({ left, right }, { link })[1])
  end)

  it("spreads repeated links evenly along their sides", function()
    local heights = {}
    for i, path in
      ipairs((clean_route({ left, right }, { { 1, 2 }, { 2, 1 }, { 1, 2 }, { 1, 2 } })))
    do
      assert.equal(0, path.bounds.height)
      heights[i] = path.bounds.y
    end
    table.sort(heights)
    for i, height in ipairs(heights) do
      assert.near(8 * i, height, 1e-6)
    end
  end)

  it("takes a gap that just fits, and the middle of one that is too narrow", function()
    for _, width in ipairs { 16, 6 } do
      local boxes = { left, right, Box(100, -5e4, 20, 5e4 + 100), Box(100, 100 + width, 20, 5e4) }
      boxes[5], boxes[6] = Box(-200, -300, 300, 10), Box(-200, 300, 300, 10)
      boxes[7] = Box(-210, -300, 10, 610)
      local path = checked_route(boxes, { { 1, 2 } })[1]
      assert.near(0, path:distance(boxwood.Point(110, 100 + width / 2)), 1e-6)
    end
  end)

  it("finds the way out of a spiral", function()
    local boxes, at, way =
      { Box(-5, -5, 10, 10), Box(900, 0, 10, 10) }, boxwood.Point(-30, -30), boxwood.Point(1, 0)
    for wall = 1, 24 do
      local to = at + way * (30 + 30 * math.ceil(wall / 2) + 20 * wall)
      boxes[wall + 2], at, way = Box.of(at, to):inflate(1), to, boxwood.Point(-way.y, way.x)
    end
    assert.is_true(#clean_route(boxes, { { 1, 2 } })[1].points > 20)
  end)

  it("loops from a box to itself, on any sides", function()
    local sides = { "left", "right", "top", "bottom" }
    for from = 0, 4 do
      for to = 0, 4 do
        local link = { 1, 1, from_side = sides[from], to_side = sides[to] }
        for _, path in ipairs((clean_route({ left }, { link, link }))) do
          assert.is_true(#path.points >= 4 and path.points[1] ~= path.points[#path.points])
        end
      end
    end
  end)

  it("joins boxes that touch by their free sides", function()
    local boxes = { left, left:offset(60, 0), left:offset(0, 40), left:offset(60, 40) }
    for _, path in ipairs((clean_route(boxes, { { 1, 2 }, { 1, 4 }, { 3, 1 } }))) do
      assert.is_true(#path.points >= 4)
    end
  end)

  it("passes the outlines of its own groups, and goes round any other", function()
    local far = Box(400, 0, 60, 40)
    local boxes = { left, left:inflate(20), left:inflate(40), far, right, right:inflate(30) }
    local paths = clean_route(boxes, { { 1, 4 }, { 3, 1 }, { 1, 5 } })
    assert.is_true(paths[1]:distance(boxes[6]) >= 8)
    assert.same({ 40, 100 }, { paths[2]:length(), paths[3]:length() })
  end)

  it(
    "keeps its gap and spacing in generated diagrams, and gives the same routes each time",
    function()
      Random.for_seeds(10, function(random)
        local boxes, links = diagrams.generate(random, random:integer(2, 40), random:pick { 0, 25 })
        assert.same(clean_route(boxes, links), route(boxes, links))
      end)
    end
  )

  it("joins boxes without a size", function()
    local points = { Box(0, 0, 0, 0), Box(50, 0, 0, 0), Box(90, 40, 0, 0) }
    local paths = route(points, { { 1, 2 }, { 1, 3 }, { 1, 1 } })
    assert.same({ Path { 0, 0, 50, 0 }, Path { 0, 0, 0, 40, 90, 40 } }, { paths[1], paths[2] })
    assert.equal(points[1].min, paths[3].points[1])
  end)

  it("gives every link a route, whatever the boxes and their scale", function()
    Random.for_seeds(60, function(random)
      local unit, boxes, links = random:pick { 1e-9, 1, 10, 10, 1e12 }, {}, {}
      for i = 1, 8 do
        local function size(most)
          return random:integer(1, most) * unit
        end
        boxes[i] = Box(size(8), size(8), size(4), size(4))
        links[i] =
          { random:integer(1, 8), random:integer(1, 8), to_side = random:pick { "top", "left" } }
        links[i].to_side = random:chance(0.3) and links[i].to_side or nil
      end
      local options = { gap = random:pick { 0, 1, 8 }, spacing = random:pick { 0, 4, 20 } }
      diagrams.judge_routes(boxes, links, checked_route(boxes, links, options))
    end)
  end)

  cases.it("routes", "costs at most 0.9 of libavoid's, with nothing shared", function(file)
    local product = 1
    for _, scene in ipairs(file.scenes) do
      local boxes = {}
      for i, box in ipairs(scene.boxes) do
        boxes[i] = Box(box[1], box[2], box[3], box[4])
      end
      local _, figures = clean_route(boxes, scene.links)
      product = product * figures.cost / diagrams.cost_of(scene.libavoid)
    end
    assert.is_true(product ^ (1 / #file.scenes) <= 0.9)
  end)

  it("names what is wrong by its position", function()
    for message, call in pairs {
      ["link 2: to must be the position of a box, from 1 to 2, got 3"] = { { { 1, 2 }, { 1, 3 } } },
      ["link 1: from must be the position of a box, from 1 to 2, got nil"] = { { {} } },
      ["link 1: a table such as {1, 2} expected, got 1"] = { { 1, 2 } },
      ["link 1: to_side must be one of left"] = { { { 1, 2, to_side = "up" } } },
      ["box 2: "] = { {}, { left, "right" } },
      ["gap, spacing"] = { {}, {}, { margin = 1 } },
      ["too large"] = { { { 1, 1 } }, { Box(1e200, 0, 1, 1) } },
    } do
      assert.error_matches(function()
        route(call[2] or { left, right }, call[1], call[3])
      end, message, 1, true)
    end
  end)
end)
