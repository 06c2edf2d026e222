-- Paths, fields and sight on maps of tiles, each blocked cell a body, for a mover of 1 by 1.
-- MAPS_DIR names a folder of the Moving AI Lab's maps, and JUMPER_DIR a checkout of Yonaba/Jumper.
local boxwood = require "boxwood"
local grids = require "bench.support.grids"
local measure = require "bench.support.measure"

local JUMPER_DIR = os.getenv "JUMPER_DIR"
local TARGETS = { den520d = 200, ["32room_000"] = 500, ["random512-10-0"] = 20, caves = 100 }

---@param map bench.Grid
---@return boxwood.World
local function world_of(map)
  local world = boxwood.World()
  for y, row in ipairs(map.rows) do
    for x, is_blocked in ipairs(row) do
      if is_blocked == 1 then
        world:add(y * 4096 + x, x - 1, y - 1, 1, 1)
      end
    end
  end
  local width, height = #map.rows[1], #map.rows
  world:add("top", -1, -1, width + 2, 1)
  world:add("bottom", -1, height, width + 2, 1)
  world:add("left", -1, 0, 1, height)
  world:add("right", width, 0, 1, height)
  world:add("mover", 0, 0, 1, 1, { kind = "actor" })
  world:query(0, 0, 1, 1) -- which builds the index
  return world
end

---@param world boxwood.World
---@param query number[]
---@return number seconds
local function ask(world, query)
  world:set("mover", query[1], query[2], 1, 1)
  local start = os.clock()
  local path = assert(world:path("mover", query[3], query[4]))
  local seconds = os.clock() - start
  assert(path:length() <= query[5] * (1 + 1e-5), "a path is longer than the grid's")
  return seconds
end

---@param map bench.Grid
---@return function? pass over all the queries
local function jumper_on(map)
  if not JUMPER_DIR then
    return nil
  end
  package.path = JUMPER_DIR .. "/?.lua;" .. package.path
  local finder = require "jumper.pathfinder"(require "jumper.grid"(map.rows), "JPS", 0)
  return function()
    for _, query in ipairs(map.queries) do
      assert(finder:getPath(query[1] + 1, query[2] + 1, query[3] + 1, query[4] + 1))
    end
  end
end

---@param map bench.Grid
local function report_paths(map)
  local world, count = world_of(map), #map.queries
  local function pass()
    for _, query in ipairs(map.queries) do
      world:set("mover", query[1], query[2], 1, 1)
      world:path("mover", query[3], query[4])
    end
  end
  local again, jumper = measure.best(3, function()
    return measure.best(2, pass)
  end, jumper_on(map))
  again, jumper = again / count, jumper and jumper / count
  local first, changed, with_lift = 0, 0, 0
  for i = 1, count, 4 do
    first = first + ask(world_of(map), map.queries[i]) / math.ceil(count / 4)
  end
  for _, query in ipairs(map.queries) do -- a wall comes in the middle of the way, and goes
    world:set("mover", query[1], query[2], 1, 1)
    local path = assert(world:path("mover", query[3], query[4]))
    local middle = path:at(path:length() / 2)
    world:add("wall", math.floor(middle.x), math.floor(middle.y), 1, 1)
    world:path("mover", query[3], query[4])
    world:remove("wall")
    changed = changed + ask(world, query) / count
  end
  world:add("lift", -20, 0, 4, 1)
  for i = 1 - count, count do
    world:drive("lift", -20, i % 50)
    with_lift = with_lift + ask(world, map.queries[i % count + 1]) / count * (i > 0 and 1 or 0)
  end
  local is_den = map.name == "den520d"
  if jumper then
    measure.speedup("second pass, against Jumper", again, jumper, TARGETS[map.name])
    measure.slowdown("first query / Jumper", first, jumper, is_den and 1 or nil)
    measure.slowdown("after a wall changes / Jumper", changed, jumper, is_den and 0.25 or nil)
  else
    measure.slowdown("first query / second pass", first, again)
    measure.slowdown("after a wall changes / second pass", changed, again)
  end
  measure.slowdown("with a lift moving far away / without", with_lift, again)
end

---Both go through the queries' ends, and the mover takes a short, free step at each.
---@param map bench.Grid
local function report_field(map)
  local world, places, goal = world_of(map), {}, map.queries[#map.queries]
  local field = world:field("mover", goal[3], goal[4])
  for i, query in ipairs(map.queries) do
    local x, y = field:next(query[1], query[2])
    local way = (boxwood.Point(x, y) - boxwood.Point(query[1], query[2])):normalized() * 0.1
    places[i] = { query[1], query[2], way.x, way.y }
    world:add(places[i], query[1], query[2], 1, 1, { kind = "actor", layer = 2, mask = 1 })
  end
  local function timing(call)
    return function()
      for round = 1, 500 do
        for _, place in ipairs(places) do
          call(place, place[1] + place[3] * (round % 2), place[2] + place[4] * (round % 2))
        end
      end
    end
  end
  local next, move = measure.best(
    5,
    timing(function(_, x, y)
      field:next(x, y)
    end),
    timing(function(place, x, y)
      world:move(place, x, y)
    end)
  )
  measure.slowdown("field:next / move", next / 500 / #places, move / 500 / #places, 3)
end

local function report_sight()
  local function timing(side)
    local world = boxwood.World()
    for i = 0, side * side - 1 do
      world:add(i, (i % side - side / 2) * 10, (math.floor(i / side) - side / 2) * 10, 3, 3)
    end
    return function()
      for i = 1, 200 do
        assert(world:visible({ 5 + i / 100, 6 }, 50))
      end
    end
  end
  local large, small = measure.best(5, timing(500), timing(20))
  measure.slowdown("visible: 250,000 solids / 400", large / 200, small / 200)
end

local function report_ring()
  local small, large =
    measure.numbers_from(measure.BUILD .. "/bench/world_memory bench/support/ring_memory.lua")
  local detail = ("(%.0f bytes against %.0f)"):format(large, small)
  measure.report("kept for a pillar: ring of 4,000 / 500", large / small, "x", detail)
end

for _, map in ipairs(grids.all(os.getenv "MAPS_DIR" or "../shared/paths")) do
  measure.heading("Paths on " .. map.name)
  report_paths(map)
  report_field(map)
end
measure.heading "Sight, and memory"
report_sight()
report_ring()
