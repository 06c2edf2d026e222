-- bump.responses: each gives a new goal, and the collisions on the way to it.
local responses = {}

---@alias bump.Response fun(world: table, collision: table, x: number, y: number, w: number, h: number, goal_x: number, goal_y: number, filter?: function): number, number, table[], integer

---@type bump.Response
function responses.touch(_, collision)
  return collision.touch.x, collision.touch.y, {}, 0
end

---@type bump.Response
function responses.cross(world, collision, x, y, w, h, goal_x, goal_y, filter)
  return goal_x, goal_y, world:project(collision.item, x, y, w, h, goal_x, goal_y, filter)
end

---A response that turns at the touch, and notes the new goal in the collision under its name.
---@param name string
---@param turn fun(collision: table, moves: boolean, goal_x: number, goal_y: number): number, number
local function define_turn(name, turn)
  responses[name] = function(world, collision, x, y, w, h, goal_x, goal_y, filter)
    local touch, move = collision.touch, collision.move
    goal_x, goal_y = turn(collision, move.x ~= 0 or move.y ~= 0, goal_x or x, goal_y or y)
    collision[name] = { x = goal_x, y = goal_y }
    return goal_x,
      goal_y,
      world:project(collision.item, touch.x, touch.y, w, h, goal_x, goal_y, filter)
  end
end

define_turn("slide", function(collision, moves, goal_x, goal_y)
  if not moves then
    return goal_x, goal_y
  elseif collision.normal.x ~= 0 then
    return collision.touch.x, goal_y
  end
  return goal_x, collision.touch.y
end)

define_turn("bounce", function(collision, moves, goal_x, goal_y)
  local x, y = collision.touch.x, collision.touch.y
  if not moves then
    return x, y
  elseif collision.normal.x ~= 0 then
    return x - (goal_x - x), y + (goal_y - y)
  end
  return x + (goal_x - x), y - (goal_y - y)
end)

return responses
