-- The lives, wave and scores above the room, and a hint below it.

local assets, room = require "assets", require "room"
local game = scene.shared.game

local HINT = "Move: WASD, left stick     Fire: arrows, pointer, right stick     Pause: Esc, Start"

---@param pen boxwood.Pen
---@param x number
---@param words string
---@param align boxwood.Align
local function heading(pen, x, words, align)
  local text = Text(words, { bold = true, size = 20, color = "#f4faff" })
  pen:text(Point(x, 22), text, { align = align })
end

scene:on("draw", function(pen)
  local floor = room.floor
  for life = 1, game.lives do
    pen:draw(Box(floor.left + 36 * (life - 1), 18, 32, 32), { fill = assets.heart })
  end
  heading(pen, floor.center.x, "Wave " .. game.wave, "center")
  heading(pen, floor.right, ("Score %d   Best %d"):format(game.score, storage.best), "right")
  pen:text(Point(floor.center.x, floor.bottom + 8), HINT, { align = "center", fill = "#9aa5ce" })
end)
