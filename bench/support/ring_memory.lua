-- Prints the bytes a pillar that paths and a field keep in two rings of pillars, where sight lines
-- grow as the square. It runs in bench/world_memory.cpp.
local boxwood = require "boxwood"

local bytes_held = ... ---@type fun(): integer

for _, count in ipairs { 500, 4000 } do
  local world, places = boxwood.World(), {}
  for i = 1, count do
    local pillar = boxwood.Point(count, 0):rotate(2 * math.pi * i / count)
    world:add(i, pillar.x, pillar.y, 1, 1)
    places[i] = pillar * (1 + 3 / count)
  end
  world:add("mover", 0, 0, 1, 1, { kind = "actor" })
  world:query(0, 0, 1, 1)
  local before, field = bytes_held(), world:field("mover", places[1])
  for i, place in ipairs(places) do
    world:set("mover", place.x, place.y, 1, 1)
    assert(world:path("mover", places[(i + math.floor(count / 3)) % count + 1]))
    assert(field:next(place))
  end
  print((bytes_held() - before) / count)
end
