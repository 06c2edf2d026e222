-- A small platformer. Arrows or A and D run, space jumps, down drops off a ledge, R restarts.
-- On a gamepad, the stick or cross runs, A jumps and Start restarts.
--
--   boxwood view scripts/games/platformer --state best.json
--
-- Other scripts can tune `scene.shared` at any time, and handle these events. Each passes one table
-- that a handler may alter, and returning false cancels it.
--
--   jump        { player, speed }
--   land        { player, ground, speed, bounce }   `bounce` is the speed to leave at: 0
--   coin        { player, coin, worth }
--   hurt        { player, cause, penalty }          by "spikes", "crush" or "fall"; in seconds
--   checkpoint  { player, checkpoint }
--   win         { player, time, coins }

local art = require("art")

scene:setup { width = 896, height = 504, background = "#bfe6ff", title = "Platformer" }

local world, shared = scene.world, scene.shared

shared.gravity = 1800
shared.max_fall = 800
shared.run_speed = 240
shared.acceleration = 2400
shared.jump_speed = 620
shared.short_hop_speed = 240 -- the most that is left of a jump once its key is let go
shared.late_jump = 0.1 -- seconds after leaving the ground in which a jump still works
shared.early_jump = 0.1 -- seconds before landing in which a press is remembered
shared.hurt_penalty = 2
shared.camera_pace = 8
-- These two are read at the start, so they can be swapped or added to until then.
shared.level = require("level")
shared.classes = require("classes")

local game = { time = 0, coins = 0, all_coins = 0, hurts = 0, begun = false, won = false }
shared.game = game

local JUMP_KEYS = { space = true, up = true, w = true, pad_a = true }
local DROP_KEYS = { down = true, s = true, pad_down = true }
local sounds = { jump = Sound("jump.wav"), coin = Sound("coin.wav"), hurt = Sound("hurt.wav") }

local player ---@type boxwood.Entity
local focus ---@type boxwood.Point
local pressed_at, grounded_at, fall_speed = -math.huge, -math.huge, 0

---@param share number of the way to the player
local function move_camera(share)
  focus = focus:lerp(player.shape.center + Point(player.facing * 48, 24), share)
  local view = Box { center = focus, size = Point(896, 504) }
  view =
    view:keep_inside(Box(0, -view.height, shared.level.width, shared.level.height + view.height))
  -- Whole pixels keep edges sharp.
  scene.camera = Box(math.floor(view.left), math.floor(view.top), 896, 504)
end

---@param path string
local function load_terrain(path)
  for _, entity in ipairs(scene:load(path, { art = true, exact = true })) do
    if entity.id then -- an object, which its class builds instead
      scene:remove(entity)
    elseif entity.layer == "spikes" then
      -- The box that hurts is smaller than the picture, so that a graze is forgiven.
      entity.tags, entity.shape = { "spikes" }, entity.shape:inflate(-4)
    end
  end
end

scene:on("start", function()
  local level = shared.level
  if level.map then
    load_terrain(level.map)
  end
  for _, object in ipairs(level.objects) do
    local build = shared.classes[object.class] or error("unknown class " .. tostring(object.class))
    build(object.box, object.properties or {})
  end
  for _, x in ipairs({ -32, level.width }) do
    scene:add(Box(x, -level.height, 32, level.height * 3), { body = true, visible = false })
  end
  for coin in scene:each("coin") do
    game.all_coins = game.all_coins + coin.worth
  end
  player = scene:find("player") or error("the level has no player")
  player.grounded = world:touching(player, "bottom") ~= nil
  focus = player.shape.center
  move_camera(1)
end)

---@param entity boxwood.Entity
local function send_home(entity)
  entity.shape = entity.home
  world:set_velocity(entity, 0, 0)
end

---@param cause string
local function hurt(cause)
  local event = { player = player, cause = cause, penalty = shared.hurt_penalty }
  if not game.won and scene:emit("hurt", event) then
    game.time, game.hurts = game.time + event.penalty, game.hurts + 1
    sounds.hurt:play()
    send_home(player)
  end
end

---@param entity? boxwood.Entity
---@return boolean
local function is_one_way(entity)
  local body = entity and entity.body
  return type(body) == "table" and body.kind == "one_way"
end

-- The player may stand on two planks at once.
local function drop_through()
  if is_one_way(world:touching(player, "bottom")) then
    local x, y = world:rect(player)
    world:move(player, x, y + 2, function(_, other)
      return not is_one_way(other)
    end)
  end
end

scene:on("key", function(key, down)
  if down and (key == "r" or key == "pad_start") then
    scene:restart()
  elseif down and not game.won then
    game.begun = true
    if JUMP_KEYS[key] then
      pressed_at = scene.time
    elseif DROP_KEYS[key] then
      drop_through()
    end
  end
end)

---@param ... string
---@return boolean
local function held(...)
  for i = 1, select("#", ...) do
    if scene:key_down((select(i, ...))) then
      return not game.won
    end
  end
  return false
end

---@param vx number
---@param dt number
---@return number vx
local function run(vx, dt)
  local direction = (held("right", "d", "pad_right") and 1 or 0)
    - (held("left", "a", "pad_left") and 1 or 0) --[[@as number]]
  if direction == 0 and not game.won then
    direction = scene:axis("left_x")
  end
  if direction ~= 0 then
    player.facing, game.begun = direction > 0 and 1 or -1, true
  end
  local most = shared.acceleration * dt
  return vx + math.max(-most, math.min(most, direction * shared.run_speed - vx))
end

---@param vy number
---@return number vy
local function jump(vy)
  local now = scene.time
  if now - pressed_at <= shared.early_jump and now - grounded_at <= shared.late_jump then
    pressed_at = -math.huge
    local event = { player = player, speed = shared.jump_speed }
    if scene:emit("jump", event) then
      vy, grounded_at, player.jumping = -event.speed, -math.huge, true
      sounds.jump:play()
    end
  elseif player.jumping and not held("space", "up", "w", "pad_a") then
    vy, player.jumping = math.max(vy, -shared.short_hop_speed), false
  end
  return vy
end

-- A velocity, not a new shape, so that riders are carried.
---@param platform boxwood.Entity
---@param dt number
local function steer(platform, dt)
  local share = (1 - math.cos(math.pi * scene.time / platform.seconds)) / 2
  local way = platform.home.location + platform.travel * share - platform.shape.location
  world:set_velocity(platform, way.x / dt, way.y / dt)
end

scene:on("update", function(dt)
  if game.begun and not game.won then
    game.time = game.time + dt
  end
  world.gravity = Point(0, shared.gravity)
  for platform in scene:each("platform") do
    steer(platform, dt)
  end
  local vx, vy = world:velocity(player)
  fall_speed = math.min(jump(vy), shared.max_fall)
  world:set_velocity(player, run(vx, dt), fall_speed)
end)

---@param coin boxwood.Entity
local function collect(coin)
  local event = { player = player, coin = coin, worth = coin.worth }
  if scene:emit("coin", event) then
    game.coins = game.coins + event.worth
    scene:remove(coin)
    sounds.coin:play()
  end
end

---@param checkpoint boxwood.Entity
local function reach(checkpoint)
  if scene:emit("checkpoint", { player = player, checkpoint = checkpoint }) then
    checkpoint.reached = true
    player.home = player.home:with { bottom_left = checkpoint.shape.bottom_left }
  end
end

local function win()
  local event = { player = player, time = game.time, coins = game.coins }
  if scene:emit("win", event) then
    game.won, game.time, game.coins = true, event.time, event.coins
    storage.best_time = math.min(storage.best_time or math.huge, game.time)
  end
end

scene:on("enter", function(item, trigger)
  if item ~= player then
    return
  elseif trigger:is("coin") then
    collect(trigger)
  elseif trigger:is("spikes") then
    hurt("spikes")
  elseif trigger:is("checkpoint") and not trigger.reached then
    reach(trigger)
  elseif trigger:is("goal") and not game.won then
    win()
  end
end)

scene:on("crush", function(item)
  if item == player then
    hurt("crush")
  end
end)

local function feel_ground()
  local vx, vy = world:velocity(player)
  local ground = vy >= 0 and world:touching(player, "bottom") or nil
  if ground and not player.grounded then
    player.jumping = false
    local event = { player = player, ground = ground, speed = fall_speed, bounce = 0 }
    if scene:emit("land", event) and event.bounce > 0 then
      world:set_velocity(player, vx, -event.bounce)
      ground = nil
    end
  end
  player.grounded = ground ~= nil
  if ground then
    grounded_at = scene.time
  end
end

scene:on("late_update", function(dt)
  feel_ground()
  -- Whatever falls out of the level comes back, even if the hurt was cancelled.
  if player.shape.top > shared.level.height then
    hurt("fall")
    send_home(player)
  end
  for crate in scene:each("crate") do
    if crate.shape.top > shared.level.height then
      send_home(crate)
    end
  end
  move_camera(math.min(shared.camera_pace * dt, 1))
end)

scene:on("draw", function(pen)
  art.draw(pen, player, game)
end)
