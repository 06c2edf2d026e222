-- The floor, walls and pillars, and the collision layers of all that is in them.

local assets = require "assets"

-- Each layer is one bit, so a sum of layers is a mask.
local room = { box = Box(0, 0, 768, 512), WALL = 1, PLAYER = 2, ENEMY = 4, SHOT = 8 }
room.floor = Box(32, 64, 704, 416)

-- No entity has a z above 0, or it would show through the menu, which the pen draws at 0.
scene:add(room.floor, { fill = assets.floor, z = -3 })

local corners = room.floor:corners()
for index, corner in ipairs(corners) do
  local wall = Segment(corner, corners[index % #corners + 1])
  scene:add(wall, { body = { layer = room.WALL }, stroke = "#6b76a8", stroke_width = 3 })
end

for _, quarter in ipairs(room.floor:subdivide()) do
  local pillar = Circle(quarter.center, 32)
  scene:add(pillar, { tags = "pillar", body = { layer = room.WALL }, fill = assets.pillar })
end

return room
