-- A world seen through a change of scale, origin and direction, so that a scene written once is
-- tried everywhere. Boxes go in and positions come out in the scene's own units.
local Random = require "spec.support.random"
local World = require("boxwood").World

local Stage = {}
Stage.__index = Stage

local TILES = { 0.1, 1, 12.3, 16, 1000 }
local ORIGINS = { { 0, 0 }, { 1e9, -1e9 }, { -1e9 + 0.3, 1e9 + 0.7 } }

-- `view` has `scale`, `origin`, `signs` by the scene's axes, and `turned` to swap those axes.
function Stage.new(view)
  local self = setmetatable({ world = World(), sizes = {} }, Stage)
  self.scale, self.origin = view.scale, view.origin
  self.signs, self.turned = view.signs, view.turned
  self.slack = 1e-8 + 1e-14 * math.abs(view.origin[1]) / view.scale
  return self
end

-- Every view of a scene whose tiles are `tile` wide. An upright scene is only mirrored.
function Stage.views(tile, upright)
  local views = {}
  for _, size in ipairs(TILES) do
    for _, origin in ipairs(ORIGINS) do
      for way = 0, upright and 1 or 7 do
        views[#views + 1] = {
          scale = size / tile,
          origin = origin,
          signs = { way % 2 == 0 and 1 or -1, way % 4 < 2 and 1 or -1 },
          turned = way >= 4,
          name = ("tiles of %g at %g, direction %d"):format(size, origin[1], way),
        }
      end
    end
  end
  return views
end

local function play_in(view, play, ...)
  local ok, problem = pcall(play, Stage.new(view), ...)
  if not ok then
    error(("%s: %s"):format(view.name, tostring(problem)), 0)
  end
end

function Stage.each(views, play)
  for _, view in ipairs(views) do
    play_in(view, play)
  end
end

-- Plays each seed in a view that it picks.
function Stage.for_seeds(count, views, play)
  Random.for_seeds(count, function(random)
    play_in(random:pick(views), play, random)
  end)
end

function Stage:turn(x, y)
  if self.turned then
    return y, x
  end
  return x, y
end

function Stage:vector(x, y)
  return self:turn(x * self.scale * self.signs[1], y * self.scale * self.signs[2])
end

-- The world's x, y, width and height of a box of the scene.
function Stage:place(x, y, width, height)
  x, y = self:vector(self.signs[1] < 0 and x + width or x, self.signs[2] < 0 and y + height or y)
  return x + self.origin[1], y + self.origin[2], self:turn(width * self.scale, height * self.scale)
end

function Stage:add(item, x, y, width, height, body)
  local settings = {}
  for key, value in pairs(body or {}) do
    settings[key] = value
  end
  if settings.slope and self.signs[1] < 0 then
    settings.slope = { body.slope[2], body.slope[1] }
  end
  settings.nudge = settings.nudge and settings.nudge * self.scale
  self.sizes[item] = { width, height }
  x, y, width, height = self:place(x, y, width, height)
  return self.world:add(item, x, y, width, height, settings)
end

function Stage:position(item)
  local x, y = self.world:rect(item)
  x, y = self:turn((x - self.origin[1]) / self.scale, (y - self.origin[2]) / self.scale)
  local size = self.sizes[item]
  return self.signs[1] < 0 and -x - size[1] or x, self.signs[2] < 0 and -y - size[2] or y
end

function Stage:goal(item, x, y)
  x, y = self:place(x, y, self.sizes[item][1], self.sizes[item][2])
  return x, y
end

function Stage:move(item, x, y, filter)
  x, y = self:goal(item, x, y)
  return self.world:move(item, x, y, filter)
end

function Stage:move_by(item, dx, dy)
  local x, y = self.world:rect(item)
  dx, dy = self:vector(dx, dy)
  return self.world:move(item, x + dx, y + dy)
end

function Stage:drive(item, x, y)
  return self.world:drive(item, self:goal(item, x, y))
end

function Stage:set_gravity(y)
  local gx, gy = self:vector(0, y)
  self.world.gravity = { x = gx, y = gy }
end

-- Sets the sideways speed of an upright scene's item, and leaves its fall alone.
function Stage:walk(item, speed)
  local _, fall = self.world:velocity(item)
  self.world:set_velocity(item, (self:vector(speed, 0)), fall)
end

-- `roundings` is the number of moves whose rounding may have added up.
function Stage:expect(item, x, y, roundings)
  local at_x, at_y = self:position(item)
  local slack = self.slack * (roundings or 1)
  if not (math.abs(at_x - x) <= slack and math.abs(at_y - y) <= slack) then
    error(("%s is at %.12g, %.12g, not %.12g, %.12g"):format(item, at_x, at_y, x, y), 2)
  end
end

-- The drained events, as "enter mover gate, exit mover gate".
function Stage:events()
  local lines = {}
  for event, item, other in self.world:events() do
    lines[#lines + 1] = ("%s %s %s"):format(event, item, other)
  end
  return table.concat(lines, ", ")
end

return Stage
