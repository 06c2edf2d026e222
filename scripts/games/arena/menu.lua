-- The menu for a pause and for the end of a game, worked by keys, a pad or the pointer.

local room = require "room"
local game = scene.shared.game

local STEPS = { up = -1, w = -1, pad_up = -1, down = 1, s = 1, pad_down = 1 }
local CONFIRMS = { ["return"] = true, space = true, pad_a = true }
local TOGGLES = { escape = true, p = true, pad_start = true }

local RESUME = {
  label = "Resume",
  height = 44,
  act = function()
    scene.paused = false
  end,
}
local RESTART = {
  label = "New game",
  height = 44,
  act = function()
    scene:restart()
  end,
}
local QUIT = {
  label = "Quit",
  height = 44,
  act = function()
    scene:quit()
  end,
}

local title, buttons, boxes, selected

---@param heading string
---@param choices table[] flex nodes, each with a label and an act
local function open(heading, choices)
  scene.paused, title, buttons, selected = true, heading, choices, 1
  local panel = {
    name = "panel",
    direction = "column",
    width = 280,
    padding = 24,
    gap = 10,
    { name = "title", height = 50 },
    table.unpack(buttons),
  }
  local screen = { justify_content = "center", align_items = "center", panel }
  boxes = layout.flex(screen, room.box)
  scene:save()
end

scene:on("game_over", function()
  open("Game over", { RESTART, QUIT })
end)

scene:on("key", function(key, down)
  if not down then
    return
  end
  if not scene.paused then
    if TOGGLES[key] then
      open("Paused", { RESUME, RESTART, QUIT })
    end
  elseif TOGGLES[key] and game.lives > 0 then
    RESUME.act()
  elseif STEPS[key] then
    selected = (selected - 1 + STEPS[key]) % #buttons + 1
  elseif CONFIRMS[key] then
    buttons[selected].act()
  end
end)

scene:on("pointer", function(action, point, mouse_button)
  if not scene.paused then
    return
  end
  for index, button in ipairs(buttons) do
    if boxes[button]:contains(point) then
      selected = index
      if action == "down" and mouse_button == 1 then
        button.act()
      end
    end
  end
end)

scene:on("draw", function(pen)
  if not scene.paused then
    return
  end
  pen:draw(room.box, { fill = "#0b0e1aaa" })
  pen:draw(boxes.panel, { fill = "#1c2139", stroke = "#6b76a8", radius = 12 })
  local heading = Text(title, { bold = true, size = 28, color = "#f4faff" })
  pen:draw(boxes.title, { label = heading, fill = "none", stroke = "none" })
  for index, button in ipairs(buttons) do
    local fill = index == selected and "#4cc9f0" or "#343a63"
    pen:draw(boxes[button], { label = button.label, font_size = 18, fill = fill, radius = 8 })
  end
end)
