-- The scene for game.c, which provides `award`.
---@diagnostic disable: undefined-global
local hero = scene:add(Box(0, 0, 10, 10), { name = "hero", health = 3, body = { kind = "actor" } })
scene:add(Box(30, 0, 10, 10), { name = "coin", body = { kind = "trigger" } })

scene:on("update", function()
  if scene:key_down("right") then
    scene.world:move(hero, hero.shape.x + 1, 0)
  end
end)

scene:on("enter", function(_, coin)
  award(10)
  scene:remove(coin)
end)
