-- Fall on a slime to squash it and bounce off. With double_jump, that earns the air jump back.

scene.shared.stomp_bounce = 480

-- Early, so that other handlers never hear of a hurt that turns out to be a stomp.
scene:on("hurt", function(event)
  local vx, vy = scene.world:velocity(event.player)
  if event.cause ~= "slime" or vy <= 0 then
    return
  end
  mods.slimes.squash(event.slime)
  scene.world:set_velocity(event.player, vx, -scene.shared.stomp_bounce)
  if mods.double_jump then
    mods.double_jump.refill()
  end
  return false
end, { priority = 10 })
