-- Random worlds to find ways in, and a slow search for the shortest that knows only `sweep`.
local boxwood = require "boxwood"

local Box, Circle, Path, Polygon = boxwood.Box, boxwood.Circle, boxwood.Path, boxwood.Polygon
local ways = {}

local function on_lattice(random, unit)
  local function whole(low, high)
    return random:integer(low, high) * unit
  end
  return Box(whole(0, 11), whole(0, 11), whole(1, 3), whole(1, 2))
end

local function star(random)
  local x, y, count, points = random:number(0, 12), random:number(0, 12), random:integer(4, 7), {}
  for i = 1, count do
    local angle, reach = (i + random:number(0, 0.8)) / count * 2 * math.pi, random:number(0.5, 3)
    points[i] = { x + math.cos(angle) * reach, y + math.sin(angle) * reach }
  end
  return points
end

-- Each gives a shape, and perhaps a body. All lie about a square of 12 units.
ways.solids = {
  tile = function(random)
    return on_lattice(random, 1)
  end,
  box = function(random)
    return Box(random:number(0, 12), random:number(0, 12), random:number(0, 4), random:number(0, 2))
  end,
  polygon = function(random)
    return Polygon(star(random))
  end,
  wedge = function(random)
    local box = on_lattice(random, 1)
    return Polygon { box.left, box.top, box.right, box.bottom, box.left, box.bottom }
  end,
  fence = function(random)
    local points = star(random)
    return Path { points[1], points[3], points[2] }
  end,
  slope = function(random)
    return on_lattice(random, 1), { slope = random:pick { { 0, 1 }, { 1, 0 }, { 0.5, 1 } } }
  end,
  circle = function(random)
    return Circle(random:number(0, 12), random:number(0, 12), random:number(0.2, 2))
  end,
}

local function points_of(shape, body)
  if tostring(shape):find "^Circle" then
    return { shape.center }, shape.radius
  elseif not tostring(shape):find "^Box" then
    return shape.points, 0
  end
  local slope = body and body.slope or { 1, 1 }
  return {
    boxwood.Point(shape.left, shape.bottom - slope[1] * shape.height),
    boxwood.Point(shape.right, shape.bottom - slope[2] * shape.height),
    boxwood.Point(shape.left, shape.bottom),
    boxwood.Point(shape.right, shape.bottom),
  },
    0
end

local Scene = {}
Scene.__index = Scene

-- A world with a "walker" of that shape. `place` makes each solid into the one that is added.
function ways.scene(walker, place)
  local self = setmetatable({ world = boxwood.World(), solids = {}, place = place }, Scene)
  self.walker, self.is_round = walker, tostring(walker):find "^Circle" ~= nil
  self.bounds = self.is_round and walker.bounds or walker
  self.world:add("walker", walker, { kind = "actor" })
  return self
end

function Scene:put(name, shape, body)
  shape = self.place and self.place(shape) or shape
  if self.world:has(name) then
    self.world:remove(name)
  end
  self.solids[name] = { shape, body }
  self.world:add(name, shape, body)
end

function Scene:scatter(random, kinds, count)
  for name = 1, count do
    self:put(name, ways.solids[random:pick(kinds)](random))
  end
  return self
end

function Scene:shape_at(x, y)
  local radius = self.bounds.width / 2
  return self.is_round and Circle(x + radius, y + radius, radius)
    or self.bounds:with { x = x, y = y }
end

function Scene:fits(x, y)
  return self.world:fits("walker", self.bounds:with { x = x, y = y })
end

-- A Box would round the size.
function Scene:put_walker(x, y)
  if self.is_round then
    self.world:set("walker", self:shape_at(x, y))
  else
    self.world:set("walker", x, y, self.bounds.width, self.bounds.height)
  end
end

function Scene:path(from, goal, options)
  self:put_walker(from[1], from[2])
  return self.world:path("walker", goal[1], goal[2], options)
end

-- A free position: often a whole one, or one that is against a solid.
function Scene:free_place(random)
  while true do
    local x, y = random:number(-2, 14), random:number(-2, 14)
    if random:chance(0.4) then
      x, y = math.floor(x), math.floor(y)
    end
    if self.place then
      x, y = self.place(boxwood.Point(x, y)):unpack()
    end
    if self:fits(x, y) then
      self:put_walker(x, y)
      local far = random:chance(0.3) and 5 * self.bounds.width or 0
      x, y = self.world:move("walker", x + random:number(-far, far), y + random:number(-far, far))
      return { x, y }
    end
  end
end

local ROUND_STEPS = 48

-- Every place at which a corner of the walker meets a corner of a solid, or goes round one.
function Scene:corners()
  local corners, width, height = {}, self.bounds.width, self.bounds.height
  for _, solid in pairs(self.solids) do
    local points, radius = points_of(solid[1], solid[2])
    radius = radius + (self.is_round and width / 2 or 0)
    local steps = radius > 0 and ROUND_STEPS or 4
    local reach = radius / math.cos(math.pi / steps)
    for _, point in ipairs(points) do
      for step = 0.5, steps do
        local x, y = math.cos(step / steps * 2 * math.pi), math.sin(step / steps * 2 * math.pi)
        x = point.x + x * reach - (self.is_round and width / 2 or x < 0 and width or 0)
        y = point.y + y * reach - (self.is_round and width / 2 or y < 0 and height or 0)
        corners[#corners + 1] = self:fits(x, y) and { x, y } or nil
      end
    end
  end
  return corners
end

local function distance(a, b)
  return math.sqrt((a[1] - b[1]) ^ 2 + (a[2] - b[2]) ^ 2)
end

-- A slightly smaller walker is swept, so that rounding closes no gap that just fits.
function Scene:is_clear(from, to)
  local shape, less = self:shape_at(from[1], from[2]), 1e-9 + math.abs(from[1]) * 1e-14
  shape = self.is_round and shape:with { radius = shape.radius - less } or shape:inflate(-less)
  return not self.world:sweep(shape, to[1] - from[1], to[2] - from[2], { ignore = "walker" })
end

-- The length of the shortest way over all corners to any of the goals, or nil.
function Scene:shortest(from, goals)
  local open, lengths, is_goal = self:corners(), { [from] = 0 }, {}
  for _, goal in ipairs(goals) do
    open[#open + 1], is_goal[goal] = goal, true
  end
  local here = from
  while here and not is_goal[here] do
    local nearest
    for i, place in ipairs(open) do
      local length = lengths[here] + distance(here, place)
      if length < (lengths[place] or math.huge) and self:is_clear(here, place) then
        lengths[place] = length
      end
      if lengths[place] and (not nearest or lengths[place] < lengths[open[nearest]]) then
        nearest = i
      end
    end
    here = nearest and table.remove(open, nearest)
  end
  return lengths[here]
end

-- Moves the walker along the path, and raises unless it gets to each point to the last bit.
function Scene:walk(path)
  for i, point in ipairs(path.points) do
    local x, y = self.world:move("walker", point.x, point.y)
    if x ~= point.x or y ~= point.y then
      local report = "leg %d of %s: sent to %.17g, %.17g and got to %.17g, %.17g"
      error(report:format(i - 1, tostring(path), point.x, point.y, x, y), 2)
    end
  end
end

return ways
