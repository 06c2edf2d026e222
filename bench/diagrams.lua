-- layout.flex, route and labels. The figures of libavoid come with the scenes in routes.json.
local Random = require "spec.support.random"
local boxwood = require "boxwood"
local cases = require "spec.support.cases"
local diagrams = require "spec.layout.diagrams"
local measure = require "bench.support.measure"

local layout = boxwood.layout

---@param rows integer of ten cells, each of which holds a measured leaf
---@return function
local function flexing_table(rows)
  local root = { direction = "column", gap = 2 }
  local function text(max_width)
    return math.min(max_width, 90), max_width < 90 and 20 or 10
  end
  for row = 1, rows do
    root[row] = { wrap = "wrap", gap = 2 }
    for cell = 1, 10 do
      root[row][cell] = { { measure = text }, grow = cell % 3, padding = 2, basis = 20 * cell }
    end
  end
  return function()
    layout.flex(root, { width = 800 })
  end
end

---@param depth integer
---@return function
local function flexing_nest(depth)
  local node = { width = 10, height = 10 }
  for level = 2, depth do
    local direction = level % 2 == 0 and "row" or "column"
    node = {
      node,
      { width = 5, height = 5 },
      direction = direction,
      wrap = "wrap",
      padding = 1,
      grow = 1,
    }
  end
  return function()
    for _ = 1, 100 do
      layout.flex(node, { width = 800, height = 600 })
    end
  end
end

local function report_flex()
  local large, small, deep, shallow =
    measure.best(5, flexing_table(1000), flexing_table(100), flexing_nest(50), flexing_nest(5))
  measure.slowdown("21,000 nodes / 2,100", large, small, 15)
  measure.slowdown("nested 50 deep / 5", deep / 100, shallow / 100)
end

---@param scenes table[]
local function report_against_libavoid(scenes)
  local product, shared, through = 1, 0, 0
  for _, scene in ipairs(scenes) do
    local boxes, paths = {}, nil
    for i, box in ipairs(scene.boxes) do
      boxes[i] = boxwood.Box(table.unpack(box))
    end
    local seconds = measure.best(3, function()
      paths = layout.route(boxes, scene.links)
    end)
    local figures = diagrams.judge_routes(boxes, scene.links, paths)
    product = product * figures.cost / diagrams.cost_of(scene.libavoid)
    shared, through = shared + figures.shared, through + figures.through
    if #boxes == 400 then
      measure.slowdown(
        scene.kind .. ", 400 boxes / libavoid's recorded time",
        seconds,
        scene.libavoid.ms / 1000,
        0.1
      )
    end
  end
  measure.report(
    "cost / libavoid's, geometric mean",
    product ^ (1 / #scenes),
    "x",
    "",
    { at_most = 0.9 }
  )
  measure.report("shared length, and legs through a box", shared + through, "", "", { at_most = 0 })
end

local function report_route()
  local function routing(count)
    local boxes, links = diagrams.generate(Random.new(1), count, 25)
    return function()
      layout.route(boxes, links)
    end
  end
  measure.slowdown("4,000 generated boxes / 400", measure.best(3, routing(4000), routing(400)))
  local file = cases.read "routes"
  if file then
    report_against_libavoid(file.scenes)
  end
end

local function report_labels()
  local function labelling(seed, scale)
    local anchors, sizes, bounds = diagrams.scatter(Random.new(seed), scale)
    return function()
      local start = os.clock()
      local boxes, leaders = layout.labels(anchors, sizes, { gap = 0, bounds = bounds })
      return os.clock() - start, diagrams.judge_labels(anchors, 0, boxes, leaders)
    end
  end
  local faults, through, leader = 0, 0, 0
  for seed = 1, 50 do
    local _, figures = labelling(seed, 1)()
    faults = faults + 150 - figures.placed + figures.overlaps
    through, leader = math.max(through, figures.through), math.max(leader, figures.leader)
  end
  measure.report("left out or overlapping, in 50 scatters", faults, "", "", { at_most = 0 })
  measure.report("leaders through a label, in the worst", through, "", "", { at_most = 10 })
  measure.report("mean leader, in the worst", leader, "", "", { at_most = 18 })
  local large, small = measure.best(3, labelling(1, math.sqrt(10)), labelling(1, 1))
  measure.report("150 labels", small, "s", "", { at_most = 0.2 })
  measure.slowdown("1,500 labels / 150", large, small, 20)
end

measure.heading "Flex"
report_flex()
measure.heading "Route"
report_route()
measure.heading "Labels"
report_labels()
