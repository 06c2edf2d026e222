-- 120 chasers share one field, queue at a doorway and spread round their prey.
--   boxwood view scripts/geometry/crowd.lua        (drag the prey)

scene:setup { width = 720, height = 320, background = "white", title = "A crowd" }

local SPEED, RADIUS = 90, 6
local world = scene.world

for _, wall in ipairs { Box(300, 0, 20, 140), Box(300, 175, 20, 145), Circle(420, 150, 30) } do
  scene:add(wall, { body = true, fill = "#334155" })
end

local prey =
  scene:add(Circle(600, 170, 10), { body = { kind = "actor" }, fill = "#dc2626", draggable = true })

local chasers = {}
for i = 1, 120 do
  chasers[i] = scene:add(Circle(math.random(20, 260), math.random(20, 300), RADIUS), {
    body = { kind = "actor", response = "soft" },
    tags = "chaser",
    fill = "#2563eb",
  })
end
local field = world:field(chasers[1], 0, 0)

scene:on("update", function()
  field:aim(prey.shape.center - Point(RADIUS, RADIUS))
  for _, chaser in ipairs(chasers) do
    local x, y = world:rect(chaser)
    local to_x, to_y = field:next(x, y)
    local way = to_x and Point(to_x - x, to_y - y) or Point(0, 0)
    world:set_velocity(chaser, way:normalized() * SPEED)
  end
end)
