-- Jump again in mid-air. It fires the game's own `jump` event, with `in_air` set.

local shared = scene.shared
shared.air_jumps = 1
shared.air_jump_speed = 540

local JUMP_KEYS = { space = true, up = true, w = true }

local double_jump = {}
local used, grounded_at = 0, -math.huge

-- Gives the air jumps back, as landing does.
function double_jump.refill()
  used = 0
end

-- Last of all, when the game has felt for the ground.
scene:on("late_update", function()
  local player = scene:find("player")
  if player and player.grounded then
    grounded_at = scene.time
    double_jump.refill()
  end
end, { priority = -10 })

-- Last of all, when no one has cancelled it.
scene:on("jump", function()
  grounded_at = -math.huge
end, { priority = -10 })

-- Before the game, which would otherwise remember the press and jump again on landing.
scene:on("key", function(key, down)
  local player = scene:find("player")
  local in_air = scene.time - grounded_at > shared.late_jump
  if not (down and JUMP_KEYS[key] and player and in_air and not player.grounded) then
    return
  end
  local event = { player = player, speed = shared.air_jump_speed, in_air = true }
  if used < shared.air_jumps and not shared.game.won and scene:emit("jump", event) then
    used, player.jumping = used + 1, true
    scene.world:set_velocity(player, (scene.world:velocity(player)), -event.speed)
    return false
  end
end, { priority = 10 })

return double_jump
