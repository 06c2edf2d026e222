local Random = require "spec.support.random"
local boxwood = require "boxwood"
local copies = require("spec.layout.boxes").copies
local diagrams = require "spec.layout.diagrams"

local Box, Circle, Point, labels = boxwood.Box, boxwood.Circle, boxwood.Point, boxwood.layout.labels

describe("layout.labels", function()
  it("puts a lone label to the right of its anchor, with no leader", function()
    local boxes, leaders = labels({ Point(0, 0), Circle(0, 90, 5) }, copies(2, { 40, 14 }))
    assert.near(0, boxes[1].min:distance(Point(2, -7)) + boxes[2].min:distance(Point(7, 83)), 1e-9)
    assert.same({ false, false }, leaders)
    assert.same({ {}, {} }, { labels({}, {}) })
  end)

  it(
    "places all of a dense scatter, with short leaders of which few pass through a label",
    function()
      Random.for_seeds(3, function(random)
        local anchors, sizes, bounds = diagrams.scatter(random, 1)
        local figures =
          diagrams.judge_labels(anchors, 0, labels(anchors, sizes, { gap = 0, bounds = bounds }))
        assert.same({ 150, 0 }, { figures.placed, figures.overlaps })
        assert.is_true(figures.through <= 10 and figures.leader <= 18)
      end)
    end
  )

  it(
    "keeps the gap from everything and stays in bounds, and a leader joins anchor and box",
    function()
      Random.for_seeds(15, function(random)
        local unit, anchors, sizes = random:pick { 1e-3, 1, 1e6 }, {}, {}
        local function point(most)
          return Point(random:number(0, most), random:number(0, most)) * unit
        end
        for i = 1, random:integer(1, 25) do
          anchors[i], sizes[i] =
            random:chance(0.5) and point(100) or Circle(point(100), 3 * unit), point(30)
        end
        local gap, bounds =
          random:pick { 0, 0.1, 3 } * unit, Box.of(point(0), point(60) + Point(60, 60) * unit)
        local obstacles =
          { Box.of(point(40), point(40)), boxwood.Path { point(99), point(99), point(99) } }
        local options = { gap = gap, bounds = bounds, obstacles = obstacles }
        local boxes, leaders = labels(anchors, sizes, options)
        assert.same({ boxes, leaders }, { labels(anchors, sizes, options) })
        assert.equal(0, diagrams.judge_labels(anchors, gap * (1 - 1e-9), boxes, leaders).overlaps)
        for i, box in ipairs(boxes) do
          if box then
            assert.equal(bounds, bounds:union(box))
            assert.near(0, box.size:distance(sizes[i]), 1e-9 * unit)
            assert.is_true(
              math.min(box:distance(obstacles[1]), box:distance(obstacles[2])) >= gap * (1 - 1e-9)
            )
            local from, to = leaders[i] and leaders[i].a, leaders[i] and leaders[i].b
            local apart = from and anchors[i]:distance(from) + box:distance(to)
              or box:distance(anchors[i].bounds) - 1.5 * gap
            assert.is_true(apart <= 1e-9 * unit)
          end
        end
      end)
    end
  )

  it("finds room for all the labels of one spot", function()
    local anchors = copies(200, Point(5, 5))
    local figures = diagrams.judge_labels(anchors, 1.99, labels(anchors, copies(200, { 30, 10 })))
    assert.same({ 200, 0 }, { figures.placed, figures.overlaps })
    assert.is_true(figures.leader < 160, figures.leader)
  end)

  it("finds the one place that is left, and gives false where there is none", function()
    local options = { gap = 0, bounds = Box(0, 0, 900, 15), obstacles = { Box(0, 0, 850, 15) } }
    local sizes = { { 40, 14 }, { 40, 14 }, { 10, 16 } }
    local boxes, leaders = labels(copies(3, Point(5, 5)), sizes, options)
    local placed = boxes[1] and 1 or 2
    assert.near(850, boxes[placed].left, 1e-6)
    assert.same(
      { false, false, false, false },
      { boxes[3 - placed], leaders[3 - placed], boxes[3], leaders[3] }
    )
  end)

  it("names what is wrong by its position", function()
    local one = { Point(1, 1) }
    for message, call in pairs {
      ["anchor 1: a 2D shape with bounds expected, got a 3D Point"] = { { Point(1, 2, 3) }, one },
      ["size 1: a size must not be negative"] = { one, { { -1, 1 } } },
      ["one size for each of the 1 anchors expected, got 0"] = { one, {} },
      ["obstacle 2: "] = { one, one, { obstacles = { Box.unit(), "lake" } } },
      ["gap, bounds, obstacles"] = { one, one, { margin = 1 } },
      ["too large"] = { { Point(1e200, 0) }, one, { bounds = Box(0, 0, 9, 9) } },
    } do
      assert.error_matches(function()
        labels(call[1], call[2], call[3])
      end, message, 1, true)
    end
  end)
end)
