-- Movement on the lattice, against bump.lua if BUMP_DIR names a checkout of it, and in hard cases.
local boxwood = require "boxwood"
local Random = require "spec.support.random"
local lattice = require "bench.support.lattice"
local measure = require "bench.measure"

local ROUNDS = 4
local LUAJIT_WITH_MODULE = ("LUA_CPATH='%s/lua-jit/?.so' luajit"):format(
  os.getenv("BOXWOOD_BUILD") or "build"
)

---@param actor lattice.Actor
---@return boxwood.Body
local function bouncing(actor)
  return { kind = "actor", response = "bounce", velocity = { actor.vx, actor.vy } }
end

---@param frame fun(scene: lattice.Scene)
---@param scene lattice.Scene
---@param frames integer
---@return number seconds for each actor and frame
local function best_of(frame, scene, frames)
  return (measure.best(ROUNDS, function()
    return lattice.time(frame, scene, frames)
  end))
end

---@param interpreter string
---@param module string
---@param count integer
---@param frames integer
---@return number? move
---@return number? query
local function time_bump(interpreter, module, count, frames)
  local command = "%s bench/support/bump_worker.lua %s %d %d %d"
  local worker = assert(io.popen(command:format(interpreter, module, count, frames, ROUNDS)))
  local move, query = worker:read("n", "n")
  assert(worker:close(), module .. " did not run on " .. interpreter)
  return move, query
end

---@param name string
---@param seconds number
local function report_time(name, seconds)
  measure.report(name, seconds * 1e9, "", "ns")
end

---@param count integer
---@return number move seconds
local function run_lattice(count)
  measure.heading(("The lattice with %d movers, for each mover and frame"):format(count))
  local frames = math.max(math.floor(50000 / count), 1)
  local moved = lattice.fill(boxwood.World(), count, bouncing)
  local stepped = lattice.fill(boxwood.World(), count, bouncing)
  lattice.time(lattice.move, moved, lattice.WARM_UP_FRAMES)
  lattice.time(lattice.step, stepped, lattice.WARM_UP_FRAMES)
  local move, query = best_of(lattice.move, moved, frames), best_of(lattice.query, moved, frames)
  local step = best_of(lattice.step, stepped, frames)

  collectgarbage("stop")
  local before = collectgarbage("count")
  lattice.move(moved)
  local garbage = (collectgarbage("count") - before) * 1024 / count
  collectgarbage("restart")
  measure.report("garbage of a move", garbage, "", "bytes", { at_most = 0 })

  if not os.getenv("BUMP_DIR") then
    report_time("move", move)
    report_time("step", step)
    report_time("query", query)
    return move
  end
  local aims = count == 10000 and { move = 20, jit = 8, step = 50, query = 12 } or {}
  local bump_move, bump_query = time_bump(arg[-1], "bump", count, frames)
  local jit_move = time_bump("luajit", "bump", count, frames)
  measure.speedup("move against bump.lua", move, assert(bump_move), aims.move)
  measure.speedup("move against bump.lua on LuaJIT", move, assert(jit_move), aims.jit)
  measure.speedup("step against bump.lua", step, assert(bump_move), aims.step)
  measure.speedup("query against queryRect", query, assert(bump_query), aims.query)
  if count == 10000 then
    local stand_in = time_bump(arg[-1], "boxwood.bump", count, frames)
    measure.speedup("boxwood.bump against bump.lua", assert(stand_in), assert(bump_move), 7)
    stand_in = time_bump(LUAJIT_WITH_MODULE, "boxwood.bump", count, frames)
    measure.speedup("the same, both on LuaJIT", assert(stand_in), assert(jit_move), 4)
  end
  return move
end

local MOVERS = 10000

---@param world boxwood.World
---@param place fun(i: integer): number, number
---@return lattice.Scene
local function scene_of(world, place)
  local actors = {}
  for i = 1, MOVERS do
    local x, y = place(i - 1)
    actors[i] = world:add({ x = x, y = y, vx = 0, vy = 0 }, x, y, 12, 16, { kind = "actor" })
  end
  return { world = world, actors = actors }
end

---Every actor presses on its neighbours, diagonally into the corner of a pen.
local function crowd()
  local world = boxwood.World()
  world:add({}, -10, 0, 10, 1600)
  world:add({}, 0, -10, 1200, 10)
  local scene = scene_of(world, function(i)
    return i % 100 * 12, math.floor(i / 100) * 16
  end)
  return scene, function(actor)
    return actor.x - 1, actor.y - 1
  end
end

local function huge_floor()
  local world = boxwood.World()
  world:add({}, -1e6, 16, 2e6, 2e6)
  local scene = scene_of(world, function(i)
    return i * 64, 0
  end)
  return scene, function(actor)
    return actor.x + 2, actor.y + 1
  end
end

---@param length number
local function long_diagonals(length)
  local scene, random = lattice.fill(boxwood.World(), MOVERS), Random.new(1)
  for _, actor in ipairs(scene.actors) do
    scene.world:configure(actor, { response = "stop" })
    local angle = random:number(0, 2 * math.pi)
    actor.vx, actor.vy = length * math.cos(angle), length * math.sin(angle)
  end
  return scene, function(actor)
    return actor.x + actor.vx, actor.y + actor.vy
  end
end

---@param name string
---@param usual number the seconds of a move on the lattice
---@param method "move"|"check" with check, the actors stay where they are
---@param scene lattice.Scene
---@param goal_of fun(actor: lattice.Actor): number, number
local function run_hard_case(name, usual, method, scene, goal_of)
  local world = scene.world
  local seconds = best_of(function()
    for _, actor in ipairs(scene.actors) do
      local x, y = world[method](world, actor, goal_of(actor))
      if method == "move" then
        actor.x, actor.y = x, y
      end
    end
  end, scene, 5)
  measure.report(name, seconds / usual, "x", ("(%s)"):format(measure.duration(seconds)))
end

run_lattice(1000)
local usual = run_lattice(MOVERS)
run_lattice(100000)

measure.heading("Hard cases with 10,000 movers: time over that of a move on the lattice")
run_hard_case("a crowd in constant contact", usual, "move", crowd())
run_hard_case("walking on one huge floor", usual, "move", huge_floor())
run_hard_case("diagonals 1,000 long", usual, "check", long_diagonals(1e3))
run_hard_case("diagonals 1,000,000,000 long", usual, "check", long_diagonals(1e9))
