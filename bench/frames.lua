-- What the frame loop adds to a step of the world, and whether long runs keep their memory flat.
local measure = require("bench.support.measure")

local PROGRAM = measure.BUILD .. "/boxwood"

-- A bare twin of the scene's world is stepped inside each frame, so noise hits the two alike.
-- All the time between two of its steps is the scene's frame.
local RACE = [[
local bare = World()
local function add(box, body)
  bare:add(scene:add(box, { body = body }), box, body)
end
for _, at in ipairs{ -9, 2000 } do
  add(Box(-9, at, 2018, 9), { kind = "solid" })
  add(Box(at, 0, 9, 2000), { kind = "solid" })
end
for i = 0, 9999 do
  local angle = math.random() * 2 * math.pi
  local velocity = { 60 * math.cos(angle), 60 * math.sin(angle) }
  local box = Box(i % 100 * 20 + 8, i // 100 * 20 + 8, 4, 4)
  add(box, { kind = "actor", response = "bounce", velocity = velocity })
end
local frames, steps, count, left_at = 0, 0, 0, nil
scene:on("update", function(dt)
  local start = os.clock()
  bare:step(dt)
  local stop = os.clock()
  if left_at then
    frames, steps, count = frames + start - left_at, steps + stop - start, count + 1
  end
  left_at = stop
  if count == 300 then
    print(frames / count, steps / count)
    scene:quit()
  end
end)
]]

-- Each frame makes and ends a body, a timer and a handler.
local CHURN = [[
local function print_resident()
  local status <close> = assert(io.open("/proc/self/status"))
  print(status:read("a"):match("VmRSS:%s*(%d+)"))
end
scene:setup{ gravity = { 0, 500 } }
scene:add(Box(0, 50, 1000, 10), { body = true })
scene:add(Box(0, 20, 1000, 10), { body = { kind = "trigger" } })
scene:on("update", function()
  local body = { kind = "actor", reports = true }
  local drop = scene:add(Box(scene.frame % 100 * 10, 0, 4, 4), { body = body })
  local handler = scene:on("enter", function() end)
  scene:after(0.5, function() scene:remove(drop) scene:off(handler) end)
end)
]]

local LONG_RUN = CHURN
  .. [[
scene:on("update", function()
  if scene.frame == 10000 or scene.frame == 100000 then print_resident() end
end)
]]

local RESTARTS = CHURN
  .. [[
storage.restarts = (storage.restarts or -1) + 1
if storage.restarts == 100 or storage.restarts == 1000 then print_resident() end
scene:after(0.75, function() scene[storage.restarts < 1000 and "restart" or "quit"](scene) end)
]]

---@param script string prints two numbers within 100,000 frames
---@return number
---@return number
local function figures_of(script)
  local path = measure.temporary_file(script)
  local first, second =
    measure.numbers_from(("'%s' run '%s' --trust --frames 100000"):format(PROGRAM, path))
  os.remove(path)
  return first, second
end

---@param name string
---@param script string
local function report_memory(name, script)
  local early, late = figures_of(script)
  local detail = ("(%d kB against %d kB)"):format(late, early)
  measure.report(name, late / early, "x", detail, { at_most = 1.05 })
end

measure.heading("A scene's frame, without drawing, against the bare world:step")
local frame, step = figures_of(RACE)
measure.slowdown("10,000 moving bodies", frame, step, 1.5)

measure.heading("Resident memory of a scene that keeps adding and removing")
report_memory("after 100,000 frames against 10,000", LONG_RUN)
report_memory("after 1,000 restarts against 100", RESTARTS)
