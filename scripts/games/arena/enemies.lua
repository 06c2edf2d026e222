-- Waves of enemies, which chase the player round the pillars.

local assets, room, player = require "assets", require "room", require "player"
local game, world = scene.shared.game, scene.world

local RADIUS, WARNING_SECONDS = 16, 0.7
local BUG = { frames = assets.bug, speed = 95, health = 1, worth = 10 }
local BRUTE = { frames = assets.brute, speed = 60, health = 4, worth = 50 }
local remaining = 0

-- Enemies are the player's size and shape, so one field made for the player serves them all.
local field = world:field(player, player.shape.bounds.top_left, { mask = room.WALL })

---Fades an enemy in at the edge. It has no body until then, so it cannot ambush the player.
---@param breed table BUG or BRUTE
local function spawn(breed)
  local far_away = room.floor.center + Point(1000, 0):rotate(math.random() * 2 * math.pi)
  local center = room.floor:inflate(-RADIUS - 4):clamp(far_away)
  local enemy = scene:add(Circle(center, RADIUS), { fill = breed.frames[1], opacity = 0, z = -2 })
  enemy.breed, enemy.health = breed, breed.health
  scene:tween(enemy, WARNING_SECONDS, { opacity = 1 }, {
    done = function()
      local mask = room.WALL + room.ENEMY + room.SHOT
      enemy.tags = { "enemy" }
      enemy.body = { kind = "actor", response = "soft", layer = room.ENEMY, mask = mask }
    end,
  })
end

local function start_wave()
  game.wave = game.wave + 1
  remaining = 2 + 4 * game.wave
  assets.sounds.wave:play { volume = 0.5 }
  for number = 1, remaining do
    scene:after(number * 0.12, function()
      spawn(number % 7 == 0 and BRUTE or BUG)
    end)
  end
end

scene:on("start", start_wave)

scene:on("update", function()
  field:aim(world:rect(player))
  for enemy in scene:each("enemy") do
    local x, y = world:rect(enemy)
    local next_x, next_y = field:next(x, y)
    local way = next_x and Point(next_x - x, next_y - y):normalized() or Point(0, 0)
    world:set_velocity(enemy, way * (enemy.breed.speed + 4 * game.wave))
    enemy.fill = enemy.breed.frames[math.floor(scene.time * 6) % 2 + 1]
  end
end)

scene:on("shot_lands", function(enemy)
  enemy.health = enemy.health - 1
  local burst = scene:add(enemy.shape:scale(0.5), { tags = "burst", fill = assets.burst })
  local goals = { shape = enemy.shape:scale(enemy.health > 0 and 0.8 or 1.8), opacity = 0 }
  scene:tween(burst, 0.3, goals, {
    done = function()
      scene:remove(burst)
    end,
  })
  if enemy.health > 0 then
    return
  end

  scene:remove(enemy)
  assets.sounds.burst:play { pan = enemy.shape.x / room.box.width * 2 - 1 }
  game.score = game.score + enemy.breed.worth
  storage.best = math.max(storage.best, game.score)
  remaining = remaining - 1
  if remaining == 0 then
    scene:after(1, start_wave)
  end
end)
