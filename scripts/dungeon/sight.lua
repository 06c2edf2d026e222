-- Line of sight: what is in view is lit, and what once was stays dim.

local floorplan = require "floorplan"

local RANGE, REMEMBERED = 170, 0.2
local WALLS = { mask = floorplan.WALL }

local sight = {}
local scenery = World() -- floors have no body, so they need an index of their own
local lit = {}

---@param eye boxwood.Point
---@param target boxwood.Entity
---@param range? number
---@return boolean
function sight.sees(eye, target, range)
  -- A wall's middle hides behind its neighbours, so aim at its nearest point.
  local aim = target:is("wall") and target.shape:clamp(eye) or target.shape.center
  if eye:distance(aim) > (range or RANGE) then
    return false
  end
  local wall, t = scene.world:raycast(Segment(eye, aim), WALLS)
  return not wall or t > 0.999
end

---Puts an entity that never moves under the fog.
---@param entity boxwood.Entity
function sight.cover(entity)
  entity.visible = false
  scenery:add(entity, entity.shape)
end

---@param eye boxwood.Point
function sight.light(eye)
  for _, entity in ipairs(lit) do
    entity.opacity = REMEMBERED
  end
  lit = {}
  for _, entity in ipairs(scenery:query(eye.bounds:inflate(RANGE))) do
    if sight.sees(eye, entity) then
      entity.visible = true
      entity.opacity = 1 - 0.5 * math.min(1, eye:distance(entity.shape.center) / RANGE)
      lit[#lit + 1] = entity
    end
  end
end

return sight
