-- Movement on the lattice, against bump.lua if BUMP_DIR names a checkout of it, and in hard cases.
local boxwood = require "boxwood"
local Random = require "spec.support.random"
local lattice = require "bench.support.lattice"
local measure = require "bench.support.measure"
local workers = require "bench.support.workers"

local ROUNDS = 6

---@param frame fun(scene: lattice.Scene)
---@param scene lattice.Scene
---@param frames integer
---@return fun(): number run gives the seconds for each actor and frame
local function timing(frame, scene, frames)
  return function()
    return lattice.time(frame, scene, frames)
  end
end

---@param ours (fun(): number)[] move, query and step
---@param count integer
local function compare_with_bump(ours, count)
  local aims = count == 10000
      and { move = 30, jit = 8, step = 100, query = 12, stand_in = 4, stand_in_jit = 4 }
    or {}
  local jobs = {
    { contender = "bump", frames = { "bump_move", "bump_query" } },
    { lua = "luajit", contender = "bump", frames = { "bump_move" } },
    { contender = "stand_in", frames = { "bump_move" } },
    { lua = workers.LUAJIT, contender = "stand_in", frames = { "bump_move" } },
  }
  local rounds = count == 10000 and 3 * ROUNDS or ROUNDS -- a shared host is slow for seconds on end
  local move, query, step, bump, bump_query, bump_jit, stand_in, stand_in_jit =
    workers.best(rounds, count, jobs, table.unpack(ours))
  measure.speedup("move against bump.lua", move, bump, aims.move)
  measure.speedup("move against bump.lua on LuaJIT", move, bump_jit, aims.jit)
  measure.speedup("step against bump.lua", step, bump, aims.step)
  measure.speedup("query against queryRect", query, bump_query, aims.query)
  measure.speedup("boxwood.bump against bump.lua", stand_in, bump, aims.stand_in)
  measure.speedup("the same, both on LuaJIT", stand_in_jit, bump_jit, aims.stand_in_jit)
end

---@param name string
---@param seconds number
local function report_time(name, seconds)
  measure.report(name, seconds * 1e9, "", "ns")
end

---@param count integer
local function run_lattice(count)
  measure.heading(("The lattice with %d movers, for each mover and frame"):format(count))
  local frames = workers.frames_for(count)
  local moved = lattice.fill(boxwood.World(), count, lattice.bouncing)
  local stepped = lattice.fill(boxwood.World(), count, lattice.bouncing)
  lattice.time(lattice.move, moved, lattice.WARM_UP_FRAMES)
  lattice.time(lattice.step, stepped, lattice.WARM_UP_FRAMES)
  local ours = {
    timing(lattice.move, moved, frames),
    timing(lattice.query, moved, frames),
    timing(lattice.step, stepped, frames),
  }

  local garbage = lattice.garbage(lattice.move, moved)
  measure.report("garbage of a move", garbage, "", "bytes", { at_most = 0 })

  if os.getenv("BUMP_DIR") then
    compare_with_bump(ours, count)
    return
  end
  local move, query, step = measure.best(ROUNDS, table.unpack(ours))
  report_time("move", move)
  report_time("step", step)
  report_time("query", query)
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
---@param usual fun(): number times a move on the lattice
---@param method "move"|"check" with check, the actors stay where they are
---@param scene lattice.Scene
---@param goal_of fun(actor: lattice.Actor): number, number
local function run_hard_case(name, usual, method, scene, goal_of)
  local world = scene.world
  local hard = timing(function()
    for _, actor in ipairs(scene.actors) do
      local x, y = world[method](world, actor, goal_of(actor))
      if method == "move" then
        actor.x, actor.y = x, y
      end
    end
  end, scene, 5)
  local seconds, usual_seconds = measure.best(ROUNDS, hard, usual)
  measure.report(name, seconds / usual_seconds, "x", ("(%s)"):format(measure.duration(seconds)))
end

run_lattice(1000)
run_lattice(MOVERS)
run_lattice(100000)

local usual = timing(lattice.move, lattice.fill(boxwood.World(), MOVERS, lattice.bouncing), 5)

measure.heading("Hard cases with 10,000 movers: time over that of a move on the lattice")
run_hard_case("a crowd in constant contact", usual, "move", crowd())
run_hard_case("walking on one huge floor", usual, "move", huge_floor())
run_hard_case("diagonals 1,000 long", usual, "check", long_diagonals(1e3))
run_hard_case("diagonals 1,000,000,000 long", usual, "check", long_diagonals(1e9))
