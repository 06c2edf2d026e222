-- Round and slanted bodies: against boxes, against slick if SLICK_DIR names a checkout of it, and
-- on large polygons. With EARLIER_BUILD, also what a world of boxes alone pays for them.
local boxwood = require "boxwood"
local lattice = require "bench.support.lattice"
local measure = require "bench.support.measure"
local workers = require "bench.support.workers"

local ROUNDS = 12
-- More room for traces than LuaJIT's default, so that slick is measured at its best.
local LUAJIT_FOR_SLICK = workers.LUAJIT .. " -Omaxtrace=20000,maxmcode=65536"

---@param frame fun(scene: lattice.Scene)
---@param scene lattice.Scene
---@param frames integer
---@return fun(): number run gives the seconds for each actor and frame
local function warmed_up(frame, scene, frames)
  lattice.time(frame, scene, lattice.WARM_UP_FRAMES)
  return function()
    return lattice.time(frame, scene, frames)
  end
end

---@param count integer
local function run_lattice(count)
  measure.heading(("The lattice with %d circles among hexagons"):format(count))
  local frames = workers.frames_for(count)
  local moved = lattice.fill_with_shapes(boxwood, count)
  local move, box_move, step, box_step = measure.best(
    ROUNDS,
    warmed_up(lattice.shaped_move, moved, frames),
    warmed_up(lattice.move, lattice.fill(boxwood.World(), count, lattice.bouncing), frames),
    warmed_up(lattice.step, lattice.fill_with_shapes(boxwood, count), frames),
    warmed_up(lattice.step, lattice.fill(boxwood.World(), count, lattice.bouncing), frames)
  )
  measure.slowdown("move, over that of boxes", move, box_move, 3)
  measure.slowdown("step, over that of boxes", step, box_step)
  local garbage = lattice.garbage(lattice.shaped_move, moved)
  measure.report("garbage of a move", garbage, "", "bytes", { at_most = 0 })

  if os.getenv("SLICK_DIR") then
    local ours, theirs = workers.best(ROUNDS, count, {
      { lua = workers.LUAJIT, contender = "shapes", frames = { "shaped_move" } },
      { lua = LUAJIT_FOR_SLICK, contender = "slick", frames = { "slick_move" } },
    })
    measure.speedup("move against slick, both on LuaJIT", ours, theirs, 30)
  end
end

local WALKERS, STRIDE = 10, 2

---Rolling hills as one polygon, with walkers that stand on it and pass through each other.
---@param points integer
---@param width number
---@param walker boxwood.Box|boxwood.Circle
---@return lattice.Scene
local function terrain(points, width, walker)
  local world, outline = boxwood.World { gravity = { 0, 900 } }, { { width, 200 }, { 0, 200 } }
  for i = 0, points - 3 do
    local x = width * i / (points - 3)
    outline[#outline + 1] = { x, 24 * math.sin(x / 97) + 8 * math.sin(x / 31) }
  end
  world:add({}, boxwood.Polygon(outline))
  local actors = {}
  for i = 1, WALKERS do
    local x = width * i / (WALKERS + 1)
    local actor = { vx = STRIDE, vy = STRIDE, left = 20, right = width - 40 }
    actors[i] = world:add(actor, walker:offset(x, -100), { kind = "actor", layer = 2, mask = 1 })
    actor.x, actor.y = world:move(actor, x, 100)
  end
  return { world = world, actors = actors }
end

---Each walker presses on the ground as it goes, and turns round at the ends.
---@param scene { world: boxwood.World, actors: table[] }
local function walk(scene)
  local world, actors = scene.world, scene.actors
  for i = 1, #actors do
    local actor = actors[i]
    local x, y, contacts = world:move(actor, actor.x + actor.vx, actor.y + actor.vy)
    assert(contacts > 0 and x ~= actor.x, "a walker left the ground, or got stuck")
    actor.x, actor.y = x, y
    actor.vx = x < actor.left and STRIDE or x > actor.right and -STRIDE or actor.vx
  end
end

---@param name string
---@param walker boxwood.Box|boxwood.Circle
local function run_terrain(name, walker)
  local long, short, fine, coarse = measure.best(
    ROUNDS,
    warmed_up(walk, terrain(10000, 160000, walker), 1000),
    warmed_up(walk, terrain(100, 1600, walker), 1000),
    warmed_up(walk, terrain(10000, 40000, walker), 1000),
    warmed_up(walk, terrain(100, 40000, walker), 1000)
  )
  measure.slowdown(name .. ", on ground 100 times as long", long, short, 3)
  measure.slowdown(name .. ", on edges 100 times as short", fine, coarse, 3)
end

---@param earlier string a build folder
local function compare_boxes_with(earlier)
  measure.heading("A world of boxes alone, over the same in the earlier build")
  local now, before = workers.lua_with(measure.BUILD), workers.lua_with(earlier)
  for _, frame in ipairs({ "move", "step", "query" }) do
    local seconds, earlier_seconds = workers.best(5 * ROUNDS, 10000, {
      { lua = now, contender = "boxes", frames = { frame } },
      { lua = before, contender = "boxes", frames = { frame } },
    })
    measure.slowdown(frame .. " on the lattice of 10000", seconds, earlier_seconds, 1)
  end

  local bytes, earlier_bytes = measure.world_memory(measure.BUILD), measure.world_memory(earlier)
  for _, case in ipairs({ { "tables", "static bodies" }, { "lattice", "the stepped lattice" } }) do
    local ours, theirs = bytes[case[1]], earlier_bytes[case[1]]
    local detail = ("(%.1f bytes a body against %.1f)"):format(ours, theirs)
    -- The world's own fixed size comes to less than a tenth of a byte a body.
    local ratio = math.floor(ours * 10 + 0.5) / math.floor(theirs * 10 + 0.5)
    measure.report("memory of " .. case[2], ratio, "x", detail, { at_most = 1 })
  end
end

run_lattice(1000)
run_lattice(10000)

measure.heading("A move on a polygon of 10,000 points, over one on a polygon of 100")
run_terrain("a circle", boxwood.Circle(8, 8, 8))
run_terrain("a box", boxwood.Box(0, 0, 12, 16))

if measure.EARLIER_BUILD then
  compare_boxes_with(measure.EARLIER_BUILD)
end
