-- Prints the bytes that a body takes in four worlds: of static boxes with tables, strings and
-- integers as items, and the lattice after some steps. It runs in bench/world_memory.cpp.
local World = require("boxwood").World
local lattice = require "bench.support.lattice"

local COUNT = 100000
local bytes_held = ... ---@type fun(): integer

local function new_table(_)
  return {}
end

for _, make_item in ipairs({ new_table, tostring, math.tointeger }) do
  local items = {}
  for i = 1, COUNT do
    items[i] = make_item(i)
  end
  math.randomseed(1)
  local before, world = bytes_held(), World()
  for _, item in ipairs(items) do
    world:add(item, math.random(15811), math.random(15811), math.random(4, 32), math.random(4, 32))
  end
  world:query(0, 0, 128, 128)
  print((bytes_held() - before) / #world)
end

local before = bytes_held()
local scene = lattice.fill(World(), COUNT, lattice.bouncing)
lattice.time(lattice.step, scene, lattice.WARM_UP_FRAMES)
print((bytes_held() - before) / #scene.world)
