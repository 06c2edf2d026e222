-- Compares a changing world with a plain list of boxes that is searched one by one.
local boxwood = require "boxwood"
local Random = require "spec.support.random"
local Box, Point, World = boxwood.Box, boxwood.Point, boxwood.World

local function small(random, x, y)
  return Box(x, y, random:number(0, 30), random:number(0, 30))
end

local populations = {
  uniform = function(random)
    return small(random, random:number(0, 900), random:number(0, 900))
  end,
  tiles = function(random)
    return Box(random:integer(0, 30) * 0.1, random:integer(0, 30) * 0.1, 0.1, 0.1)
  end,
  clustered = function(random)
    local hub = random:integer(0, 3) * 1e5
    return small(random, hub + random:number(0, 200), random:number(0, 200) - hub)
  end,
  ["wildly sized"] = function(random)
    local width, height = 10 ^ random:number(-2, 4), 10 ^ random:number(-2, 4)
    return Box(random:number(0, 5000), random:number(0, 5000), width, height)
  end,
  ["far-off"] = function(random)
    return Box(1e9 + random:integer(0, 99) / 8, -1e9 + random:integer(0, 99) / 8, 0.25, 0.125)
  end,
  ["piled-up"] = function(random)
    return random:chance(0.9) and Box(5, 5, 1, 1) or small(random, random:number(0, 9), 0)
  end,
  ["exponentially spread"] = function(random)
    local function far()
      return random:pick { -1, 1 } * 10 ^ random:number(-150, 150)
    end
    return Box(far(), far(), math.abs(far()), 0)
  end,
  drifting = function(random, time)
    return small(random, time * 7 + random:number(0, 50), time * 3)
  end,
}

local function sorted_by_key(items, key_of)
  local keyed = {}
  for position, item in ipairs(items) do
    local key = key_of(item)
    keyed[#keyed + 1] = key and { key = key, position = position, item = item } or nil
  end
  table.sort(keyed, function(a, b)
    return a.key < b.key or (a.key == b.key and a.position < b.position)
  end)
  local sorted = {}
  for i, entry in ipairs(keyed) do
    sorted[i] = entry.item
  end
  return sorted
end

local function names(items, most)
  local list = {}
  for i = 1, math.min(#items, most or #items) do
    list[i] = items[i].name
  end
  return table.concat(list, " ")
end

local function check_searches(world, items, random, make)
  local window = random:chance(0.5) and make() or make():union(make())
  local met = sorted_by_key(items, function(item)
    return item.box:intersects(window) and 0
  end)
  assert.equal(names(met), names(world:query(window)))

  local from, to = make().min, make().max
  if from ~= to then
    local line = random:chance(0.5) and boxwood.Segment(from, to) or boxwood.Ray(from, to - from)
    met = sorted_by_key(items, function(item)
      local crossing = item.box:crossing(line)
      return crossing.kind ~= "none" and (crossing.enter and crossing.enter.t or 0)
    end)
    assert.equal(names(met), names(world:query(line)))
    assert.equal(met[1], (world:raycast(line)))
  end

  local point, count = Point(from.x, to.y), random:pick { 1, 3, 40 }
  local by_distance = sorted_by_key(items, function(item)
    return item.box:clamp(point):distance(point)
  end)
  assert.equal(names(by_distance, count), names((world:nearest(point, count))))
end

local function check_pairs(world, items)
  local expected_firsts, expected_seconds = {}, {}
  for i, first in ipairs(items) do
    for j = i + 1, #items do
      if first.box:overlaps(items[j].box) then
        table.insert(expected_firsts, first)
        table.insert(expected_seconds, items[j])
      end
    end
  end
  local firsts, seconds = world:overlapping_pairs()
  assert.equal(names(expected_firsts), names(firsts))
  assert.equal(names(expected_seconds), names(seconds))
end

describe("a world agrees with a search one by one", function()
  for name, population in pairs(populations) do
    it(("as %s boxes come, move and go"):format(name), function()
      local random, world, items, time = Random.new(#name), World(), {}, 0
      local function make()
        return population(random, time)
      end
      for step = 1, 4000 do
        time = step
        local growing = step < 1000 or (step < 3000 and random:chance(0.5))
        if #items > 0 and random:chance(0.4) then
          local item = random:pick(items)
          item.box = make()
          world:set(item, item.box)
        elseif growing then
          local item = { name = step, box = make() }
          items[#items + 1] = world:add(item, item.box)
        elseif #items > 0 then
          world:remove(table.remove(items, random:integer(1, #items)))
        end
        world:query(0, 0, 0, 0) -- a search now makes each change go in on its own
        if step % 50 == 0 then
          check_searches(world, items, random, make)
        end
        if step == 2000 then
          check_pairs(world, items)
        end
      end
      assert.equal(names(items), names(world:items()))
    end)
  end
end)
