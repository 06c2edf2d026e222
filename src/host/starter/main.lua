-- Run `boxwood view main.lua`, then change anything here and save: the window follows.

scene:setup { width = 640, height = 400, background = "#f8fafc", gravity = Point(0, 900) }

local COLORS = { "#f43f5e", "#f59e0b", "#10b981", "#8b5cf6" }

-- An entity with a body blocks others.
scene:add(Box(40, 360, 560, 16), { name = "floor", body = true, fill = "#334155", radius = 8 })

-- What is in `storage` outlives a reload, so the paddle stays where you left it.
local paddle = scene:add(storage.paddle or Box(240, 240, 160, 32), {
  name = "paddle",
  body = true,
  draggable = true,
  label = "Drag me",
  fill = "#2563eb",
  radius = 8,
})

scene:on("drag", function(entity, proposed)
  if entity == paddle then
    storage.paddle = proposed
  end
end)

local function drop_ball()
  scene:add(Box(math.random(260, 360), 70, 20, 20), {
    tags = { "ball" },
    body = { kind = "actor", response = "bounce", velocity = Point(math.random(-60, 60), 0) },
    fill = COLORS[math.random(#COLORS)],
    radius = 10,
  })
end

scene:on("start", drop_ball)

scene:on("key", function(key, down)
  if key == "space" and down then
    drop_ball()
  end
end)

scene:on("update", function()
  for ball in scene:each("ball") do
    if ball.shape.top > 400 then
      scene:remove(ball)
    end
  end
end)

scene:on("draw", function(pen)
  pen:text(Point(320, 24), "Press space to drop a ball", { align = "center", font_size = 18 })
end)
