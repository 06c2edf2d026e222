-- How far is a point from each side of a box, and what is the least move that frees it?
-- After Mike Bostock's notebook "Point-Box Collision".
--
--   boxwood view scripts/geometry/point_and_box.lua        (drag the point or the box)
--   boxwood run scripts/geometry/point_and_box.lua -o box.png -- 200 190

scene:setup { width = 640, height = 360, background = "white", title = "A point and a box" }

local RED, BLUE = "#dc2626", "#2563eb"
local x, y = tonumber(scene.args[1]) or 380, tonumber(scene.args[2]) or 130

local box = scene:add(
  Box(140, 80, 360, 160),
  { name = "box", stroke = "#0f172a", stroke_width = 2, z = 1, draggable = true }
)
local point =
  scene:add(Point(x, y), { name = "point", fill = RED, radius = 7, z = 1, draggable = true })

scene:on("draw", function(pen)
  local b, p = box.shape, point.shape
  local resolved, side, distance = b:resolve(p)
  local caption = "The point is outside, so the box stays."

  if side then
    caption = ("The %s side is closest, so the box moves by %g."):format(side, distance)
    pen:draw(resolved, { stroke = BLUE, fill = BLUE .. "1a" })

    local feet =
      { Point(p.x, b.top), Point(b.right, p.y), Point(p.x, b.bottom), Point(b.left, p.y) }
    for i, length in ipairs({ b:distances(p) }) do
      local middle = p:lerp(feet[i], 0.5)
      local label = Box { center = middle, size = Point(44, 20) }
      pen:draw(Segment(p, feet[i]), { stroke = RED, stroke_width = 1 })
      pen:draw(
        label,
        { label = ("%g"):format(length), fill = RED, text_color = "white", radius = 10 }
      )
    end
  end

  pen:text(Point(320, 24), caption, { align = "center", font_size = 16, text_color = "#0f172a" })
end)
