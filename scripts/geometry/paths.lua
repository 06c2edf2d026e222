-- The shortest way for a small box and for a large ball, and what can be seen from their goal.
--   boxwood view scripts/geometry/paths.lua        (drag the goal, or any wall)

scene:setup { width = 720, height = 380, background = "#e2e8f0", title = "Paths" }

for _, shape in ipairs {
  Box(150, 0, 24, 150),
  Box(150, 176, 24, 120),
  Circle(300, 215, 62),
  Polygon { 400, 60, 500, 40, 520, 130, 470, 110, 430, 180 },
  Box(450, 260, 130, 22):rotate(-0.5),
  Circle(620, 250, 16),
} do
  scene:add(shape, { body = true, fill = "#334155", draggable = true })
end

local goal = scene:add(Point(620, 120), { fill = "#0f172a", radius = 6, z = 2, draggable = true })
local movers = {
  scene:add(Box(50, 60, 20, 20), { body = { kind = "actor", layer = 2 }, fill = "#dc2626" }),
  scene:add(Circle(60, 210, 22), { body = { kind = "actor", layer = 2 }, fill = "#2563eb" }),
}

scene:on("draw", function(pen)
  local seen = scene.world:visible(goal.shape, 900, { mask = 1 })
  if seen then
    pen:draw(seen, { fill = "#fef9c3", z = -1 })
  end
  for _, mover in ipairs(movers) do
    -- A path leads the top left corner of the mover's bounds.
    local half = mover.shape.bounds.size / 2
    local path = scene.world:path(mover, goal.shape - half, { within = 12 })
    if path then
      local stroke = Stroke { color = mover.fill, arrow = "end" }
      local band = { stroke = mover.fill, stroke_width = 2 * half.x, opacity = 0.12 }
      pen:draw(path:offset(half), band)
      pen:draw(path:offset(half), { stroke = stroke, stroke_width = 2 })
    end
  end
end)
