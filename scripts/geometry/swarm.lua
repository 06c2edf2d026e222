-- Ten thousand bodies that bounce off each other, the walls and a block that you can drag.
-- No Lua runs for them: the world moves them all in one step.
--
--   boxwood view scripts/geometry/swarm.lua -- 10000

local WIDTH, HEIGHT = 1200, 720
local COLORS = { "#f43f5e", "#fb923c", "#facc15", "#4ade80", "#22d3ee", "#818cf8", "#e879f9" }
local count = math.tointeger(tonumber(scene.args[1] or 10000))
assert(count and count > 0, "the number of bodies must be a whole number above 0")

scene:setup { width = WIDTH, height = HEIGHT, background = "#0b1020", title = "A swarm" }

local room = Box(0, 0, WIDTH, HEIGHT)
for _, way in ipairs({ Point(-WIDTH, 0), Point(WIDTH, 0), Point(0, -HEIGHT), Point(0, HEIGHT) }) do
  scene:add(room:offset(way), { tags = { "wall" }, body = true, visible = false })
end

scene:add(Box { center = room.center, size = Point(96, 48) }, {
  name = "block",
  body = true,
  draggable = true,
  label = "Drag me",
  fill = "white",
  radius = 4,
  z = 1,
})

-- Driving the block, instead of placing it, shoves the swarm aside.
scene:on("drag", function(block, proposed, phase)
  if phase ~= "start" then
    local goal = proposed:keep_inside(room:inflate(-48))
    scene.world:drive(block, goal.x, goal.y)
    return false
  end
end)

-- They start as a sunflower's seeds do, evenly apart, and set off round the centre.
local GOLDEN_ANGLE = math.pi * (3 - math.sqrt(5))
local INNER, OUTER = 64, 350
local area = OUTER ^ 2 - INNER ^ 2
local size = math.min(8, 0.5 * math.sqrt(math.pi * area / count))
for i = 1, count do
  local outward = Point(1, 0):rotate(i * GOLDEN_ANGLE)
  local reach = math.sqrt(INNER ^ 2 + area * i / count)
  local center = room.center + Point(outward.x * reach * WIDTH / HEIGHT, outward.y * reach)
  scene:add(Box { center = center, size = Point(size, size) }, {
    tags = { "mote" },
    body = { kind = "actor", response = "bounce", velocity = outward:rotate(math.pi / 2) * 60 },
    fill = COLORS[math.ceil((reach - INNER) / (OUTER + 1 - INNER) * #COLORS)],
  })
end
