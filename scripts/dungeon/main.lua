-- A dungeon to escape from. Arrows or WASD walk, and R restarts. --seed picks another map.
--   boxwood view scripts/dungeon/main.lua
--   boxwood view scripts/dungeon/main.lua --input scripts/dungeon/flight.txt

local add_guard = require "guard"
local add_player = require "player"
local floorplan = require "floorplan"
local show_status = require "status"
local sight = require "sight"

local SCREEN = Box(0, 0, 640, 420)

scene:setup { width = SCREEN.width, height = SCREEN.height, background = "#08070d" }

-- A restart replays the same random numbers, so each level mixes its own number in.
storage.level = storage.level or 1
if storage.level > 1 then
  math.randomseed(math.random(0), storage.level)
end

local map = floorplan.build()
local exit = scene:add(Box { center = map.stops[#map.stops], size = { 24, 24 } }, {
  name = "exit",
  body = { kind = "trigger", layer = floorplan.EXIT },
  fill = "#22c55e",
  z = 1,
})
for entity in scene:each() do -- so far, only what never moves
  sight.cover(entity)
end

local player = add_player(map.stops[1])
local guard = add_guard(map, player)
show_status(SCREEN, guard)

---@param message string
local function finish(message)
  scene.paused = true
  scene:emit("over", message)
end

---Brings the camera and the light to the player.
local function look()
  local eye = player.shape.center
  scene.camera = SCREEN:with { center = eye }
  sight.light(eye)
  guard.visible = sight.sees(eye, guard)
end

scene:on("start", look)

scene:on("late_update", function()
  look()
  if not scene.paused and guard.shape:overlaps(player.shape) then -- an escape wins a tie
    finish("Caught! Press R to try again.")
  end
end)

scene:on("enter", function(item, trigger)
  if item == player and trigger == exit then
    storage.level = storage.level + 1
    finish("You escaped! Press R to go deeper.")
  end
end)

scene:on("key", function(key, down)
  if key == "r" and down then
    scene:restart()
  end
end)
