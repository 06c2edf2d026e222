-- Makes the same calls on the stand-in and on bump.lua, if BUMP_DIR names a checkout of it.
local Random = require "spec.support.random"

local CALLS, ITEMS, FIELD = 100000, 50, 400
local RESPONSES = { "slide", "bounce", "touch", "cross", "climb", false }
local unpack = table.unpack or unpack
local subtype = math.type or type

local function show(value)
  if type(value) == "number" then
    return ("%.17g %s"):format(value + 0.0, subtype(value)) -- adding makes -0 equal to 0
  elseif type(value) ~= "table" then
    return tostring(value)
  end
  local members = {}
  for key, member in pairs(value) do
    members[#members + 1] = tostring(key) .. "=" .. show(member)
  end
  table.sort(members)
  return "{" .. table.concat(members, ",") .. "}"
end

local function filter(item, other)
  return RESPONSES[((item or 0) + other) % #RESPONSES + 1]
end

local function is_even(item)
  return item % 2 == 0
end

local function climb(world, collision, _, _, w, h, goal_x, _, own_filter)
  local x, y = collision.touch.x, collision.otherRect.y - h
  return goal_x, y, world:project(collision.item, x, y, w, h, goal_x, y, own_filter)
end

-- For lists whose order bump.lua leaves open, or leaves to chance where there are ties.
local function as_set(list, count)
  for i, entry in ipairs(list) do
    list[i] = show(entry)
  end
  table.sort(list)
  return list, count
end

-- Each gives the name and arguments of a call. Numbers are whole in a third of them.
local function call_makers(random, reference)
  local function number(low, high)
    return random:chance(0.33) and random:integer(low, high) or random:number(low, high)
  end
  local function at()
    return number(-FIELD / 2, FIELD / 2)
  end
  local function size()
    return number(2, 50)
  end
  local function sweep(name)
    return function(item)
      local x, y = reference:getRect(item)
      local reach = random:pick { 0, 3, 40 }
      return name,
        item,
        x + number(-reach, reach),
        y + number(-reach, reach),
        random:chance(0.7) and filter or nil
    end
  end
  return {
    sweep "move",
    sweep "move",
    sweep "check",
    function(item)
      return "update", item, at(), at(), size(), size()
    end,
    function(item)
      return random:pick { "remove", "getRect", "hasItem", "countItems", "getItems" }, item
    end,
    function()
      return "project", nil, at(), at(), size(), size(), at(), at(), filter
    end,
    function()
      return "queryRect", at(), at(), size(), size(), random:chance(0.5) and is_even or nil
    end,
    function()
      return random:pick { "queryPoint", "toCell", "toWorld" }, at(), at()
    end,
    function()
      return random:pick { "querySegment", "querySegmentWithCoords" }, at(), at(), at(), at()
    end,
  }, function(item)
    return "add", item, at(), at(), size(), size()
  end
end

local UNORDERED = { queryRect = true, queryPoint = true, getItems = true }
local ORDERED_BUT_FOR_TIES = { project = true, querySegment = true, querySegmentWithCoords = true }

describe("boxwood.bump beside bump.lua", function()
  local folder = os.getenv "BUMP_DIR"
  local with_bump = folder and it or pending
  with_bump("gives the same answers to 100,000 mixed calls", function()
    local worlds =
      { dofile(folder .. "/bump.lua").newWorld(32), require("boxwood.bump").newWorld(32) }
    local random, reordered = Random.new(1), 0
    local makers, make_add = call_makers(random, worlds[1])
    for _, world in ipairs(worlds) do
      world:addResponse("climb", climb)
    end
    for _ = 1, CALLS do
      local item = random:integer(1, ITEMS)
      local call = { (worlds[1]:hasItem(item) and random:pick(makers) or make_add)(item) }
      local results = {}
      for i, world in ipairs(worlds) do
        results[i] = { world[call[1]](world, unpack(call, 2, 9)) }
      end
      if show(results[1]) ~= show(results[2]) then
        assert(UNORDERED[call[1]] or ORDERED_BUT_FOR_TIES[call[1]], show(call) .. show(results))
        assert.same({ as_set(unpack(results[1])) }, { as_set(unpack(results[2])) })
        reordered = reordered + (UNORDERED[call[1]] and 0 or 1)
      end
    end
    assert.is_true(reordered < CALLS / 2000, reordered .. " lists differed in order")
    assert.equal(show(worlds[1].rects), show(worlds[2].rects))
  end)
end)
