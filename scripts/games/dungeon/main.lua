-- A dungeon to escape from. Arrows or WASD walk, H shows the way out, and R restarts.
-- --seed picks another map.
--   boxwood view scripts/games/dungeon/main.lua
--   boxwood view scripts/games/dungeon/main.lua --input scripts/games/dungeon/flight.txt

local add_guard = require "guard"
local add_player = require "player"
local floorplan = require "floorplan"
local show_status = require "status"

local SCREEN, LAMP = Box(0, 0, 640, 420), 170
local WALLS = { mask = floorplan.WALL }

scene:setup { width = SCREEN.width, height = SCREEN.height, background = "#08070d" }

-- A restart replays the same random numbers, so each level mixes its own number in.
storage.level = storage.level or 1
if storage.level > 1 then
  math.randomseed(math.random(0), storage.level)
end

local stops = floorplan.build()
local exit = scene:add(Box { center = stops[#stops], size = { 24, 24 } }, {
  name = "exit",
  body = { kind = "trigger", layer = floorplan.EXIT },
  fill = "#22c55e",
  visible = false,
  z = 1,
})
local light = scene:add(Circle(stops[1], 1), { name = "light", fill = "#c9b68a", z = -1 })

local player = add_player(stops[1])
local guard = add_guard(stops, player)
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
  light.shape = assert(scene.world:visible(eye, LAMP, WALLS))
  for _, entity in ipairs(scene.world:query(light.shape)) do
    entity.visible = true -- and what never moves is remembered
  end
  guard.visible = light.shape:overlaps(guard.shape)
end

scene:on("start", look)

scene:on("late_update", function()
  look()
  if not scene.paused and guard.shape:overlaps(player.shape) then -- an escape wins a tie
    finish("Caught! Press R to try again.")
  end
end)

scene:on("draw", function(pen)
  local way = scene:key_down("h") and scene.world:path(player, exit.shape.min)
  if way then
    local stroke = Stroke { color = "#22c55e", dash = { 6, 4 }, arrow = "end" }
    pen:draw(way:offset(player.shape.size / 2), { stroke = stroke, stroke_width = 2 })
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
