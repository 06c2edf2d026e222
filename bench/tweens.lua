-- scene:tween against the same work in an `update` handler.
local measure = require("bench.support.measure")

local PROGRAM = measure.BUILD .. "/boxwood"

-- Both sides run in each frame, on targets of their own, so noise hits the two alike. Tweens are
-- all that happens between a frame's timers and its update. The handler keeps a list of what is
-- moving, each with its own length and ease, as a game would.
local RACE = [[
local function out_quad(t) return t * (2 - t) end
local function make(i) return %s end
local function goals(target) return %s end
local function plan(target) return %s end
local ours, theirs, moving = {}, {}, {}
for i = 1, 10000 do ours[i] = make(i) end
for i = 1, 10000 do theirs[i] = make(i) end
for i, target in ipairs(ours) do
  scene:tween(target, 6 + i %% 5, goals(target), { ease = "out_quad" })
end
for i, target in ipairs(theirs) do
  local m = plan(target)
  m.target, m.start, m.length, m.ease = target, scene.time, 6 + i %% 5, out_quad
  moving[i] = m
end

local function update()
  local now = scene.time
  for i = #moving, 1, -1 do
    local m = moving[i]
    local time = (now - m.start) / m.length
    if time >= 1 then
      time, moving[i] = 1, moving[#moving]
      moving[#moving] = nil
    end
    local share = m.ease(time)
    %s
  end
end

local tweens, handlers, began = {}, {}, nil
scene:every(0, function() began = os.clock() end)
scene:on("update", function()
  local between = os.clock()
  update()
  tweens[scene.frame], handlers[scene.frame] = between - began, os.clock() - between
  if scene.frame == 300 then
    local function read(target) return %s end
    assert(math.abs(read(ours[7]) - read(theirs[7])) < 0.01 and read(ours[7]) ~= read(make(7)))
    table.sort(tweens)
    table.sort(handlers)
    print(tweens[150], handlers[150])
    scene:quit()
  end
end)
]]

local ENTITY = "scene:add(Box(i % 100 * 20, i // 100 * 20, 8, 8), { fill = 'red' })"

local WORKLOADS = {
  {
    name = "a number of a table",
    make = "{ x = i }",
    goals = "{ x = target.x + 100 }",
    plan = "{ from = target.x, by = 100 }",
    assign = "m.target.x = m.from + m.by * share",
    read = "target.x",
  },
  {
    name = "two numbers of a table",
    make = "{ x = i, y = i }",
    goals = "{ x = target.x + 100, y = target.y + 50 }",
    plan = "{ x = target.x, y = target.y, dx = 100, dy = 50 }",
    assign = "local target = m.target target.x, target.y = m.x + m.dx * share, m.y + m.dy * share",
    read = "target.y",
  },
  {
    name = "an entity's opacity",
    make = ENTITY,
    goals = "{ opacity = 0 }",
    plan = "{ from = 1, by = -1 }",
    assign = "m.target.opacity = m.from + m.by * share",
    read = "target.opacity",
  },
  {
    name = "an entity's own number",
    make = "scene:add(Point(i, 0), { health = i })",
    goals = "{ health = target.health + 100 }",
    plan = "{ from = target.health, by = 100 }",
    assign = "m.target.health = m.from + m.by * share",
    read = "target.health",
  },
  {
    name = "a solid's shape, driven",
    make = "scene:add(Box(i % 100 * 20, i // 100 * 20, 8, 8), { body = true })",
    goals = "{ shape = target.shape:offset(100, 50) }",
    plan = "{ world = scene.world, x = target.shape.x, y = target.shape.y, dx = 100, dy = 50 }",
    assign = "m.world:drive(m.target, m.x + m.dx * share, m.y + m.dy * share)",
    read = "target.shape.x",
  },
  {
    name = "an entity's shape",
    make = ENTITY,
    goals = "{ shape = target.shape:offset(100, 50) }",
    plan = "{ from = target.shape, dx = 100, dy = 50 }",
    assign = "m.target.shape = m.from:offset(m.dx * share, m.dy * share)",
    read = "target.shape.x",
  },
  {
    name = "an entity's fill",
    make = ENTITY,
    goals = "{ fill = 'blue' }",
    plan = "{ from = Color(target.fill), to = Color('blue') }",
    assign = "m.target.fill = m.from:lerp(m.to, share)",
    read = "Color(target.fill).b",
  },
}

measure.heading("A frame of 10,000 tweens, against the same work in an update handler")
for _, work in ipairs(WORKLOADS) do
  local path =
    measure.temporary_file(RACE:format(work.make, work.goals, work.plan, work.assign, work.read))
  local tweens, handler = measure.numbers_from(("'%s' run '%s' --frames 300"):format(PROGRAM, path))
  os.remove(path)
  measure.slowdown(work.name, tweens, handler, 0.5)
end
