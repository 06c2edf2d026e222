-- Diagrams and scatters to lay out, and the figures by which the results are judged.
local boxwood = require "boxwood"

local Box, Point = boxwood.Box, boxwood.Point
local diagrams = {}

-- One box in each cell, as rows or scattered, with links that mostly join near ones.
function diagrams.generate(random, count, jitter)
  local boxes, links, columns = {}, {}, math.ceil(math.sqrt(count))
  for i = 0, count - 1 do
    local x, y = i % columns * 170, math.floor(i / columns) * 110
    x, y = x + random:integer(0, jitter), y + random:integer(0, jitter)
    boxes[i + 1] = Box(x, y, random:integer(60, 120), random:integer(30, 60))
  end
  for i = 1, math.floor(count * 1.25) do
    local from = random:integer(1, count)
    local near = from + random:integer(-2, 2) + columns * random:integer(-2, 2)
    links[i] = { from, random:chance(0.1) and random:integer(1, count) or (near - 1) % count + 1 }
  end
  return boxes, links
end

local function legs_of(paths)
  local legs = boxwood.World()
  for link, path in ipairs(paths) do
    local points = path.points
    for i = 2, #points do
      local bounds = Box.of(points[i - 1], points[i])
      assert(bounds.width == 0 or bounds.height == 0, "a leg is slanted")
      legs:add({ link = link, bounds = bounds, level = bounds.height == 0 }, bounds)
    end
  end
  return legs
end

local function shared_length(a, b)
  local low, high = a.level and "left" or "top", a.level and "right" or "bottom"
  return math.max(
    math.min(a.bounds[high], b.bounds[high]) - math.max(a.bounds[low], b.bounds[low]),
    0
  )
end

-- `shared` is the length on which two routes are less than `near` apart, and `through` counts the
-- legs that come within `margin` of a box that is neither a group nor, with a margin, an end.
function diagrams.judge_routes(boxes, links, paths, near, margin)
  local figures = { length = 0, bends = 0, crossings = 0, shared = 0, through = 0 }
  local legs = legs_of(paths)
  for _, path in ipairs(paths) do
    figures.length, figures.bends = figures.length + path:length(), figures.bends + #path.points - 2
  end
  for _, leg in ipairs(legs:items()) do
    for _, other in ipairs(legs:query(leg.bounds:inflate((near or 1) - 1e-6))) do
      if other.link > leg.link and other.level == leg.level then
        figures.shared = figures.shared + shared_length(leg, other)
      elseif other.link > leg.link and other.bounds:intersects(leg.bounds) then
        figures.crossings = figures.crossings + 1
      end
    end
  end
  for i, box in ipairs(boxes) do
    for _, leg in ipairs(legs:query(box:inflate((margin or 0) - 1e-6))) do
      local from, to = links[leg.link][1], links[leg.link][2]
      local function holds(position)
        return box:union(boxes[position]) == box and (margin or position ~= i)
      end
      figures.through = figures.through + ((holds(from) or holds(to)) and 0 or 1)
    end
  end
  figures.cost = diagrams.cost_of(figures)
  return figures
end

function diagrams.cost_of(figures)
  return figures.length + 30 * figures.bends + 60 * figures.crossings
end

-- Gaussian anchors. `scale` times the size holds that squared times 150 at the same density.
function diagrams.scatter(random, scale)
  local bounds, anchors, sizes = Box(0, 0, 900 * scale, 600 * scale), {}, {}
  while #anchors < math.floor(150 * scale ^ 2 + 0.5) do
    local radius = scale * math.sqrt(-2 * math.log(1 - random:number(0, 1)))
    local way = Point(radius, 0):rotate(random:number(0, 2 * math.pi))
    local anchor = bounds.center + Point(way.x * 160, way.y * 110)
    if bounds:contains(anchor) then
      anchors[#anchors + 1], sizes[#sizes + 1] = anchor, Point(random:integer(36, 64), 14)
    end
  end
  return anchors, sizes, bounds
end

-- `through` counts a leader once for each label that it enters. `leader` is the mean over all.
function diagrams.judge_labels(anchors, gap, boxes, leaders)
  local figures = { placed = 0, overlaps = 0, through = 0, leader = 0 }
  local world = boxwood.World()
  for i, box in ipairs(boxes) do
    if box then
      figures.placed = figures.placed + 1
      world:add(i, box)
    end
  end
  local function count_overlaps(shape, own)
    for _, other in ipairs(world:query(shape.bounds:inflate(gap))) do
      local overlaps = other ~= own and boxes[other]:inflate(gap):overlaps(shape)
      figures.overlaps = figures.overlaps + (overlaps and 1 or 0)
    end
  end
  for i, anchor in ipairs(anchors) do
    count_overlaps(anchor)
    if boxes[i] then
      count_overlaps(boxes[i], i)
    end
    if leaders[i] then
      figures.leader = figures.leader + leaders[i].a:distance(leaders[i].b) / #anchors
      for _, other in ipairs(world:query(leaders[i])) do
        figures.through = figures.through + (other == i and 0 or 1)
      end
    end
  end
  return figures
end

return diagrams
