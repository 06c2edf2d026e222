-- The player walks with the arrows or WASD.

local floorplan = require "floorplan"

local SPEED = 120

---@param arrow string
---@param letter string
---@return integer held 1 or 0
local function held(arrow, letter)
  return (scene:key_down(arrow) or scene:key_down(letter)) and 1 or 0
end

---@param start boxwood.Point
---@return boxwood.Entity player
return function(start)
  local player = scene:add(Box { center = start, size = { 16, 16 } }, {
    name = "player",
    -- A trigger fires only for a mover that has its layer in its mask.
    body = { kind = "actor", mask = floorplan.WALL + floorplan.EXIT, nudge = 6 },
    fill = "#0ea5e9",
    radius = 8,
    z = 3,
  })

  scene:on("update", function()
    local way = Point(held("right", "d") - held("left", "a"), held("down", "s") - held("up", "w"))
    scene.world:set_velocity(player, way:normalized() * SPEED)
  end)

  return player
end
