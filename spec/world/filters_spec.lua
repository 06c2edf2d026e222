-- Filters, well behaved and not.
local Random = require "spec.support.random"
local World = require("boxwood").World

describe("a filter", function()
  local world
  before_each(function()
    world = World()
    world:add("mover", 0, 0, 10, 10, { kind = "actor" })
    world:add("far", 60, 0, 10, 10)
    world:add("near", 30, 0, 10, 10)
  end)

  local function move(filter)
    return { world:move("mover", 100, 0, filter) }
  end

  it("is asked once about each blocker in the order met, and never about a trigger", function()
    world:add("gate", 15, 0, 5, 10, { kind = "trigger" })
    local asked = {}
    local ends = move(function(item, other)
      asked[#asked + 1] = item .. " " .. other
    end)
    assert.same({ 100, 0, 0 }, ends)
    assert.same({ "mover near", "mover far" }, asked)
  end)

  it("that is passed to move wins over the body's", function()
    world:configure("mover", {
      filter = function(_, other)
        return other == "far"
      end,
    })
    assert.same({ 50, 0, 1 }, { world:check("mover", 100, 0) })
    local ends = move(function()
      return true
    end)
    assert.same({ 20, 0, 1 }, ends)
    assert.is_nil(world:touching("mover", "right"))
  end)

  it("blocks with what it has just removed", function()
    local ends = move(function(_, other)
      world:remove(other)
      return true
    end)
    assert.same({ 20, 0, 1 }, ends)
  end)

  it("may put a new wall in the way", function()
    local ends = move(function(_, other)
      if other == "near" then
        world:add("new", 45, 0, 5, 10)
      end
      return other ~= "near"
    end)
    assert.same({ 35, 0, 1 }, ends)
  end)

  it("ends the move by teleporting or removing the mover", function()
    local ends = move(function()
      world:set("mover", 0, 500, 10, 10)
      return true
    end)
    assert.same({ 0, 500, 0 }, ends)
    assert.same({ 0, 500, 10, 10 }, { world:rect "mover" })
    world:set("mover", 0, 0, 10, 10)
    move(function()
      world:remove "mover"
    end)
    assert.same({ "far", "near" }, world:items())
  end)

  it("that raises, yields or talks nonsense undoes the move", function()
    local faults = {
      ["out of ideas"] = function()
        error "out of ideas"
      end,
      ["yield"] = coroutine.yield,
      ['must return true, false, "slide"'] = function()
        return "cross"
      end,
    }
    for message, filter in pairs(faults) do
      assert.error_matches(function()
        coroutine.wrap(move)(filter)
      end, message)
      assert.same({ 0, 0, 10, 10 }, { world:rect "mover" })
    end
    assert.same({ 20, 0, 1 }, move())
  end)

  it("that calls itself without end raises", function()
    local function again()
      move(again)
    end
    assert.error_matches(again, "overflow")
    assert.same({ 20, 0, 1 }, move())
  end)

  it("is not asked again in a move in which it has changed the world 4,096 times", function()
    local asked = 0
    local ends = move(function()
      asked = asked + 1
      assert(asked < 1e4, "no end in sight")
      world:add({}, 40, 0, 5, 10)
      world:add({}, 40, 0, 5, 10)
      return false
    end)
    assert.equal(4096, asked)
    assert.same({ 30, 0, 64 }, ends)
  end)

  it("cannot keep a walker busy by replacing the slope that it stands on", function()
    world:add("slope", 5, 5, 10, 10, { slope = { 0, 1 } })
    local asked = 0
    world:move("mover", 1, 0, function(_, other)
      asked = asked + 1
      assert(asked < 1e4, "no end in sight")
      world:remove(other)
      world:add({}, 5, 5, 10, 10, { slope = { 0, 1 } })
    end)
    assert.same({ 1, -1, 10, 10 }, { world:rect "mover" })
  end)
end)

describe("a world whose filters do anything at all", function()
  local KINDS = { "solid", "solid", "actor", "actor", "one_way", "trigger" }
  local ANSWERS = { true, true, true, false, false, "slide", "stop", "bounce" }
  local ITEMS = 24

  -- Returns the world, the items that it should hold, and a function that does one random thing.
  local function unruly_world(random)
    local world, present, depth, act = World { gravity = { x = 0, y = 50 } }, {}, 0, nil
    local function filter(item, other)
      assert(item ~= nil and other ~= nil, "unsound: a filter was given nil")
      for _ = 1, depth < 3 and random:integer(0, 2) or 0 do
        act(random:pick { item, other, random:integer(1, ITEMS) })
      end
      if random:chance(0.02) then
        return random:pick { error, coroutine.yield, tostring } "planned"
      end
      return random:pick(ANSWERS)
    end
    local function place()
      return random:integer(0, 12),
        random:integer(0, 12),
        random:integer(0, 4),
        random:integer(0, 4)
    end
    local function body()
      return {
        kind = random:pick(KINDS),
        filter = random:chance(0.7) and filter,
        slope = random:chance(0.3) and { random:integer(0, 2) / 2, random:integer(0, 2) / 2 },
        pushes = random:chance(0.3),
        nudge = random:integer(0, 1),
        reports = random:chance(0.5),
        velocity = { x = random:integer(-9, 9), y = 0 },
      }
    end
    local function sweep(method)
      return function(item)
        local x, y = place()
        world[method](world, item, x * random:pick { 1, 1, 50 }, y, filter)
      end
    end
    local deeds = {
      sweep "move",
      sweep "move",
      sweep "check",
      sweep "drive",
      function(item)
        world:remove(item)
        present[item] = nil
      end,
      function(item)
        world:set(item, place())
      end,
      function(item)
        world:configure(item, body())
      end,
      function(item)
        world:resolve(item)
      end,
      function(item)
        world:touching(item, random:pick { "left", "right", "top", "bottom" })
      end,
      function(item)
        world:contact(item, 1)
        world:query(place())
        world:fits(item, place())
      end,
      function()
        for _, item, other in world:events() do
          assert(item and other, "unsound: an event names nil")
        end
        world:step(0.1)
      end,
    }
    function act(item)
      if not present[item] then
        local x, y, width, height = place()
        present[world:add(item, x, y, width, height, body())] = true
        return
      end
      depth = depth + 1
      local _, problem = pcall(random:pick(deeds), item)
      depth = depth - 1
      assert(not tostring(problem):find "unsound", problem)
    end
    return world, present, act
  end

  it("stays sound", function()
    Random.for_seeds(100, function(random)
      local world, present, act = unruly_world(random)
      for _ = 1, 100 do
        act(random:integer(1, ITEMS))
      end
      assert.same(world:items(), world:query(-1e6, -1e6, 2e6, 2e6))
      for item = 1, ITEMS do
        assert(world:has(item) == (present[item] or false), "an item came or went")
      end
      world:add("mover", 1e7, 0, 1, 1)
      world:add("wall", 1e7 + 5, 0, 1, 1)
      assert.same({ 1e7 + 4, 0, 1 }, { world:move("mover", 2e7, 0) })
    end)
  end)
end)
