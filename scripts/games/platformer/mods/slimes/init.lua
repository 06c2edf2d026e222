-- Slimes patrol the ground and hurt on touch. The `hurt` event has the cause "slime", and `slime`.

local world, shared = scene.world, scene.shared
shared.slime_speed = 50

local SKIN, INK = "#b06ee8", "#26304a"

local slimes = {}

-- A new class for levels. It walks `range` to the right of where it starts, and back.
---@param box boxwood.Box
---@param properties table<string, any>
---@return boxwood.Entity
function shared.classes.slime(box, properties)
  return scene:add(box, {
    tags = { "slime" },
    body = { kind = "trigger" },
    visible = false,
    home = box,
    range = properties.range or 64,
    facing = 1,
  })
end

for _, box in ipairs({ Box(300, 426, 30, 22), Box(540, 362, 30, 22), Box(2720, 170, 30, 22) }) do
  table.insert(shared.level.objects, { class = "slime", box = box, properties = { range = 50 } })
end

-- Leaves a puddle in the slime's place.
---@param slime boxwood.Entity
function slimes.squash(slime)
  local puddle = slime.shape:inflate(6, 0):with { height = 5, bottom = slime.shape.bottom }
  scene:remove(slime)
  scene:add(puddle, { tags = { "puddle" }, fill = SKIN, radius = 2 })
end

scene:on("update", function()
  for slime in scene:each("slime") do
    local walked = slime.shape.left - slime.home.left
    slime.facing = walked <= 0 and 1 or walked >= slime.range and -1 or slime.facing
    world:set_velocity(slime, slime.facing * shared.slime_speed, 0)
  end
end)

scene:on("enter", function(player, slime)
  if not (player:is("player") and slime:is("slime")) or shared.game.won then
    return
  end
  local event = { player = player, cause = "slime", slime = slime, penalty = shared.hurt_penalty }
  if scene:emit("hurt", event) then
    shared.game.time, shared.game.hurts = shared.game.time + event.penalty, shared.game.hurts + 1
    player.shape = player.home
    world:set_velocity(player, 0, 0)
  end
end)

scene:on("draw", function(pen)
  for slime in scene:each("slime") do
    local box = slime.shape
    local figure =
      box:with { height = box.height + math.sin(scene.time * 8) * 2, bottom = box.bottom }
    pen:draw(figure, { fill = SKIN, stroke = INK, stroke_width = 2, radius = 10, z = 1 })
    for side = -1, 1, 2 do
      local eye = Point(box.center.x + side * 5 + slime.facing * 3, figure.top + 9)
      pen:draw(eye, { fill = "white", radius = 3.5, z = 1 })
      pen:draw(eye + Point(slime.facing, 0), { fill = INK, radius = 1.5, z = 1 })
    end
  end
end)

return slimes
