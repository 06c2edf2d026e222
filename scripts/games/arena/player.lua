-- The ship: its controls, its shots and its lives.

local assets, room = require "assets", require "room"
local game = scene.shared.game

local SPEED, SHOT_SPEED, RELOAD_SECONDS, SHIELD_SECONDS = 190, 520, 0.16, 2
local loaded_at, shielded_until, pointer_fires = 0, 0, false

local player = scene:add(Circle(room.floor.center, 16), {
  name = "player",
  body = { kind = "actor", layer = room.PLAYER, mask = room.WALL },
  fill = assets.ship,
  z = -1,
})

---The way that four keys and a stick point together, at most 1 long.
---@param stick "left"|"right"
---@param keys string[] left, right, up and down
---@return boxwood.Point
local function steering(stick, keys)
  local way = Point(scene:axis(stick .. "_x"), scene:axis(stick .. "_y"))
  for index, step in ipairs { Point(-1, 0), Point(1, 0), Point(0, -1), Point(0, 1) } do
    if scene:key_down(keys[index]) then
      way = way + step
    end
  end
  return way / math.max(way:length(), 1)
end

---@param aim boxwood.Point of length 1
local function fire(aim)
  loaded_at = scene.time + RELOAD_SECONDS
  local volley = { directions = { aim } }
  if not scene:emit("fire", volley) then
    return
  end
  assets.sounds.shot:play { volume = 0.3 }
  for _, way in ipairs(volley.directions) do
    local mask = room.WALL + room.ENEMY
    scene:add(Box { center = player.shape.center, size = { 14, 14 } }, {
      tags = "shot",
      body = { kind = "trigger", layer = room.SHOT, mask = mask, velocity = way * SHOT_SPEED },
      fill = assets.shot:with { angle = math.atan(way.y, way.x) },
    })
  end
end

local function hurt()
  game.lives, shielded_until = game.lives - 1, scene.time + SHIELD_SECONDS
  assets.sounds.hurt:play()
  if game.lives == 0 then
    scene:emit("game_over")
  end
end

-- `scene.pointer.down` would also count the click that closes the menu.
scene:on("pointer", function(action, _, button)
  if button == 1 then
    pointer_fires = action == "down" and not scene.paused
  end
end)

scene:on("update", function()
  scene.world:set_velocity(player, steering("left", { "a", "d", "w", "s" }) * SPEED)
  local aim = steering("right", { "left", "right", "up", "down" })
  if pointer_fires then
    aim = scene.pointer.point - player.shape.center
  end
  if aim:length() > 0 then
    player.fill = assets.ship:with { angle = math.atan(aim.y, aim.x) }
    if scene.time >= loaded_at then
      fire(aim:normalized())
    end
  end

  -- Soft actors block nobody and so make no hits: ask who overlaps the ship's core.
  local shielded = scene.time < shielded_until
  local core = player.shape:scale(0.5)
  if not shielded and scene.world:query(core, { mask = room.ENEMY })[1] then
    hurt()
  end
  player.opacity = shielded and scene.frame % 10 < 5 and 0.3 or 1
end)

scene:on("enter", function(target, shot)
  if not shot:is("shot") then
    return
  end
  scene:remove(shot)
  if target:is("enemy") then
    scene:emit("shot_lands", target)
  end
end)

return player
