-- A small platformer for LÖVE: Boxwood moves the bodies, and LÖVE draws them. `make love` plays it.
---@diagnostic disable: undefined-global
local boxwood = require("boxwood")

local RUN_SPEED, JUMP_SPEED, LONGEST_STEP = 180, 400, 1 / 30
local STONE, GOLD = { 0.36, 0.42, 0.5 }, { 1, 0.8, 0.2 }

local world = boxwood.World({ gravity = { 0, 900 } })
local coins = 0

-- Any Lua value can be an item. These carry what it takes to draw them.
local hero = world:add({ color = { 0.3, 0.7, 1 } }, 40, 200, 20, 30, { kind = "actor" })
world:add({ color = STONE }, 0, 320, 640, 40)
world:add({ color = STONE }, 0, 0, 10, 320)
world:add({ color = STONE }, 630, 0, 10, 320)
world:add({ color = STONE, ramp = true }, 200, 240, 160, 80, { slope = { 0, 1 } })
world:add({ color = STONE }, 360, 240, 270, 80)
world:add({ color = { 0.6, 0.45, 0.3 } }, 440, 170, 110, 8, { kind = "one_way" })
for _, place in ipairs({ { 140, 298 }, { 400, 218 }, { 470, 145 }, { 510, 145 } }) do
  world:add({ color = GOLD }, place[1], place[2], 12, 12, { kind = "trigger" })
end

---@param key string
---@return number
local function held(key)
  return love.keyboard.isDown(key) and 1 or 0
end

---@param seconds number
function love.update(seconds)
  local _, fall = world:velocity(hero)
  if love.keyboard.isDown("space") and world:touching(hero, "bottom") then
    fall = -JUMP_SPEED
  end
  world:set_velocity(hero, (held("right") - held("left")) * RUN_SPEED, fall)
  world:step(math.min(seconds, LONGEST_STEP))
  for event, _, coin in world:events() do
    if event == "enter" then
      world:remove(coin)
      coins = coins + 1
    end
  end
end

function love.draw()
  love.graphics.clear(0.1, 0.12, 0.16)
  for _, item in ipairs(world:items()) do
    local x, y, width, height = world:rect(item)
    love.graphics.setColor(item.color)
    if item.ramp then
      love.graphics.polygon("fill", x, y + height, x + width, y, x + width, y + height)
    else
      love.graphics.rectangle("fill", x, y, width, height)
    end
  end
  love.graphics.setColor(1, 1, 1)
  love.graphics.print("Arrows run, space jumps. Coins: " .. coins, 20, 12)
end
