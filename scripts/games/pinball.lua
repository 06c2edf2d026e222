-- Pinball. Space launches the ball, and the left and right arrows flip. Light all the stars to
-- raise the multiplier.
--
--   boxwood view scripts/games/pinball.lua

local INK, PINK, CYAN, GOLD, DIM = "#0d0a24", "#f472b6", "#22d3ee", "#fde047", "#3f3787"
local MIDDLE, PLUNGER = 206, Circle(406, 660, 9)
local REST, RAISED, SWING = 0.5, -0.45, 11 -- a flipper's angles, and its radians a second

scene:setup { width = 440, height = 720, background = INK, title = "Pinball", gravity = { 0, 700 } }

local score, multiplier, balls = 0, 1, 3

---@param shape boxwood.Path|boxwood.Segment
---@param body? boxwood.Body
local function add_rail(shape, body)
  local stroke = Stroke { color = body and DIM or CYAN, cap = "round" }
  scene:add(shape, { body = body or true, stroke = stroke, stroke_width = 3, z = 1 })
end

---A solid that throws the ball back, and scores.
---@param shape boxwood.Circle|boxwood.Polygon
---@param color string
---@param worth integer
---@return boxwood.Entity
local function add_bumper(shape, color, worth)
  local label = shape.radius and Text(tostring(worth), { bold = true, color = color })
  return scene:add(shape, {
    tags = "bumper",
    body = true,
    stroke = color,
    stroke_width = 3,
    fill = Color(color):lerp(INK, 0.75),
    label = label,
    worth = worth,
  })
end

-- The table: a dome on two walls, with the plunger's lane on the right.
local outline = Path.arc(Point(220, 270), 200, math.pi, 2 * math.pi).points
table.insert(outline, 1, Point(20, 720))
table.insert(outline, Point(420, 720))
scene:add(Polygon(outline), { fill = "#1b1646", z = -1 })
add_rail(Path(outline))
add_rail(Path { 392, 280, 392, 670, 420, 670 })
add_rail(Segment({ 392, 280 }, { 420, 256 }), { kind = "one_way" }) -- lets the ball out, not back

for _, center in ipairs({ { MIDDLE - 62, 240 }, { MIDDLE + 62, 240 }, { MIDDLE, 318 } }) do
  add_bumper(Circle(center, 26), PINK, 100)
end
local shuttle = add_bumper(Box(MIDDLE - 14, 400, 28, 28):rotate(math.pi / 4), GOLD, 250)
shuttle.name = "shuttle"

local stars = {}
for i = 1, 5 do
  local center, points = Point(MIDDLE, 290) + Point(0, -150):rotate((i - 3) * 0.5), {}
  for corner = 1, 10 do
    points[corner] = center + Point(0, corner % 2 == 0 and -14 or -6):rotate(corner * math.pi / 5)
  end
  stars[i] = scene:add(Polygon(points), { tags = "star", body = { kind = "trigger" }, fill = DIM })
end

for key, side in pairs({ left = -1, right = 1 }) do
  local function at(x, y)
    return Point(MIDDLE + side * x, y)
  end
  add_rail(Path { at(186, 540), at(82, 611) })
  add_bumper(Polygon { at(146, 462), at(146, 528), at(100, 560) }, "#a78bfa", 10)
  local pivot = at(82, 620)
  local points = Path.arc(pivot, 9, 0, 2 * math.pi).points
  for _, point in ipairs(Path.arc(at(14, 620), 5, 0, 2 * math.pi).points) do
    points[#points + 1] = point
  end
  local level = Polygon.hull(points)
  local flipper = scene:add(level, { name = key, body = true, fill = GOLD, pivot = pivot, z = 2 })

  -- Turning is not swept, so a flipper takes steps that are too short to jump over the ball.
  local angle = REST
  flipper.shape = level:rotate(-side * angle, pivot)
  scene:on("update", function(dt)
    local turn = (scene:key_down(key) and -SWING or SWING) * dt
    turn = math.min(math.max(angle + turn, RAISED), REST) - angle
    angle, flipper.spin = angle + turn, -side * turn / dt
    if turn ~= 0 then
      flipper.shape = level:rotate(-side * angle, pivot)
    end
  end)
end

local drain = scene:add(Box(0, 730, 440, 50), { body = { kind = "trigger" }, visible = false })
local ball = scene:add(PLUNGER, {
  name = "ball",
  -- With a max_slope of 0 it stands on nothing slanted, and so rolls.
  body = { kind = "actor", response = "bounce", bounciness = 0.45, max_slope = 0, reports = true },
  fill = "white",
  z = 3,
})

---Makes the ball leave along a normal at no less than this speed.
---@param normal boxwood.Point
---@param speed number
local function kick(normal, speed)
  local velocity = Point(scene.world:velocity(ball))
  scene.world:set_velocity(ball, velocity + normal * math.max(speed - velocity:dot(normal), 0))
end

scene:on("update", function()
  scene.world:set_velocity(shuttle, 110 * math.cos(scene.time), 0)
end)

scene:on("hit", function(_, other, normal_x, normal_y)
  local normal = Point(normal_x, normal_y)
  if other.spin then
    kick(normal, 1.4 * other.spin * (ball.shape.center - other.pivot):cross(normal))
  elseif other:is("bumper") then
    kick(normal, 380)
    score = score + other.worth * multiplier
    other.stroke_width = 8
    scene:after(0.1, function()
      other.stroke_width = 3
    end)
  end
end)

local lit = 0
scene:on("enter", function(_, trigger)
  if trigger == drain then
    balls = balls - 1
    ball.shape, ball.body.velocity = PLUNGER, Point(0, 0)
    scene.paused = balls == 0
  elseif not trigger.is_lit then
    trigger.is_lit, trigger.fill, lit, score = true, GOLD, lit + 1, score + 50 * multiplier
    if lit == #stars then
      lit, multiplier = 0, multiplier + 1
      for _, star in ipairs(stars) do
        star.is_lit, star.fill = false, DIM
      end
    end
  end
end)

local function is_waiting()
  return ball.shape:distance(PLUNGER) == 0
end

scene:on("key", function(key, down)
  if key == "space" and down and balls == 0 then
    scene:restart()
  elseif key == "space" and down and is_waiting() then
    kick(Point(0, -1), math.random(900, 1100))
  end
end)

local trail = {}
scene:on("late_update", function()
  table.insert(trail, 1, ball.shape)
  trail[12] = nil
end)

scene:on("draw", function(pen)
  for age, ghost in ipairs(trail) do
    pen:draw(ghost:scale(1 - age / 14), { fill = "white", opacity = 0.4 - age / 32 })
  end
  local times = Text(" ×" .. multiplier, { size = 18, color = GOLD })
  pen:text(Point(20, 16), Text({ tostring(score), times }, { size = 32, bold = true }))
  for i = 1, balls do
    pen:draw(Circle(434 - 22 * i, 38, 7), { fill = PINK })
  end
  if is_waiting() then
    local hint = balls == 0 and "Game over\nSpace plays again" or "Space launches\n← and → flip"
    pen:text(Point(MIDDLE, 480), Text(hint, { size = 17, bold = true }), { align = "center" })
  end
end)
