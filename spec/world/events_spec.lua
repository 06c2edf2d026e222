local Random = require "spec.support.random"
local crowds = require "spec.support.crowds"
local at, build, drain = crowds.at, crowds.build, crowds.drain

local function inside_a_zone()
  local world = build({ { "hero", 0, 0, 10, 10, "actor" }, { "zone", 5, 5, 20, 20, "trigger" } })
  assert.same({}, drain(world))
  world:step(0)
  assert.same({ "enter hero zone" }, drain(world))
  return world
end

-- Drains the events into `inside`, a set of "item trigger", and checks that they come in turn.
local function follow(world, inside)
  for event, item, other in world:events() do
    if event == "enter" or event == "exit" then
      local pair = item .. " " .. other
      assert((event == "exit") == (inside[pair] or false), "out of turn")
      inside[pair] = event == "enter" or nil
    end
  end
end

local function assert_true_to_geometry(world, kinds, inside)
  for visitor = 1, 16 do
    for zone = 1, 16 do
      local pair = kinds[zone] == "trigger" and (kinds[visitor] or "trigger") ~= "trigger"
      local depth = pair and crowds.depth(world, visitor, zone) or -1
      local reported = inside[visitor .. " " .. zone] or false
      assert(math.abs(depth) < 1e-4 or (depth > 0) == reported, "at odds with the geometry")
    end
  end
end

describe("a trigger", function()
  it("is met along the whole path, in order, but not by its edge", function()
    local world = build({
      { "ball", 0, 0, 10, 10, "actor", response = "bounce" },
      { "far", 50, 0, 5, 5, "trigger" },
      { "near", 20, 0, 5, 5, "trigger" },
      { "edge", 20, 10, 5, 5, "trigger" },
      { "wall", 80, 0, 10, 10 },
    })
    world:move("ball", 92, 0)
    local passes = { "enter ball near", "exit ball near", "enter ball far", "exit ball far" }
    passes[5] = "enter ball far"
    assert.same(passes, drain(world))
  end)

  it("that moves is never blocked, and meets the bodies in its mask", function()
    local world = build({
      { "shot", 0, 0, 2, 2, "trigger", mask = 1 },
      { "wall", 20, 0, 5, 5 },
      { "ghost", 30, 0, 5, 5, "actor", layer = 2 },
      { "zone", 40, 0, 5, 5, "trigger" },
    })
    assert.same({ 1000, 0, 0 }, { world:move("shot", 1000, 0) })
    assert.same({ "enter wall shot", "exit wall shot" }, drain(world))
  end)

  for how, call in pairs({
    ["the item is set elsewhere"] = { "set", "hero", { x = 99, y = 0, width = 1, height = 1 } },
    ["it is set elsewhere"] = { "set", "zone", { x = 99, y = 0, width = 1, height = 1 } },
    ["the item is removed"] = { "remove", "hero" },
    ["it is removed"] = { "remove", "zone" },
    ["the item becomes a trigger"] = { "configure", "hero", { kind = "trigger" } },
    ["it becomes a solid"] = { "configure", "zone", { kind = "solid" } },
  }) do
    it("is exited when " .. how, function()
      local world = inside_a_zone()
      world[call[1]](world, call[2], call[3])
      assert.same({ "exit hero zone" }, drain(world))
    end)
  end

  it("never changes a path", function()
    Random.for_seeds(10, function(random)
      local world, twin = crowds.mixed(random, 60), nil
      local start = world:snapshot()
      for _ = 1, 2 do
        local places = {}
        for _ = 1, 40 do
          world:step(1 / 20)
        end
        for item = 1, 60 do
          places[item] = at(world, item)
        end
        assert.same(twin or places, places)
        twin = places
        world:restore(start)
        for item = 61, 100 do
          local x, y = random:number(0, 300), random:number(0, 340)
          world:add(item, x, y, 25, 25, { kind = "trigger", velocity = { item % 3 * 9, 0 } })
        end
      end
    end)
  end)

  it("gives enters and exits in turn, which match the geometry", function()
    Random.for_seeds(25, function(random)
      local origin, world, kinds, inside = random:pick({ 0, 1e9 }), build({}, { 0, 20 }), {}, {}
      local function place()
        return origin + random:number(0, 90), origin + random:number(0, 90)
      end
      for _ = 1, 150 do
        local item, action, x, y = random:integer(1, 16), random:integer(1, 8), place()
        local kind = random:pick({ "actor", "actor", "trigger", "trigger", "solid" })
        if not kinds[item] or action == 1 then
          local body = { kind = kind, pushes = true, velocity = { random:number(-9, 9), 0 } }
          if kinds[item] then
            world:configure(item, body)
          else
            world:add(item, 0, 0, 1, 1, body)
          end
          kinds[item] = kind
          world:set(item, x, y, random:number(2, 30), random:number(2, 30))
        elseif action == 2 then
          world:remove(item)
          kinds[item] = nil
        elseif action == 3 then
          world:step(0.3)
        elseif kinds[item] == "solid" then
          world:drive(item, x, y)
        else
          world:move(item, x, y)
        end
        follow(world, inside)
        assert_true_to_geometry(world, kinds, inside)
      end
    end)
  end)
end)

describe("events", function()
  it("stay in turn while filters add, remove, move and raise in the middle of steps", function()
    Random.for_seeds(15, function(random)
      local world, inside, depth = crowds.mixed(random, 70), {}, 0
      local function meddle()
        local item = random:integer(1, 70)
        local x, y = random:number(0, 300), random:number(0, 300)
        if not world:has(item) then
          return world:add(item, x, y, 20, 20, { kind = "actor" })
        end
        local call = random:pick({
          { "remove" },
          { "move", x, y },
          { "drive", x, y },
          { "set", { x = x, y = y, width = 20, height = 20 } },
          { "configure", { kind = random:pick({ "solid", "actor", "trigger" }) } },
        })
        world[call[1]](world, item, call[2], call[3])
      end
      local function filter()
        depth = depth + 1
        local fine = depth > 3 or random:chance(0.9) or pcall(meddle)
        depth = depth - 1
        return fine or error("refused")
      end
      for _ = 1, 40 do
        for _, item in ipairs(world:items()) do
          world:configure(item, { filter = filter })
        end
        local ok, problem = pcall(world.step, world, 0.1)
        assert(ok or problem:find("refused"), problem)
        follow(world, inside)
      end
      for _, item in ipairs(world:items()) do
        world:remove(item)
      end
      follow(world, inside)
      assert.same({}, inside)
    end)
  end)

  it("include the contacts of a body that reports, and of no other", function()
    local world = build({
      { "loud", 0, 0, 5, 5, "actor", reports = true },
      { "quiet", 10, 0, 5, 5, "actor" },
      { "floor", 0, 10, 50, 5 },
    })
    world:check("loud", 0, 50)
    world:move("quiet", 10, 50)
    world:move("loud", 0, 50)
    assert.same({ "hit", "loud", "floor", 0, -1 }, { world:events()() })
    assert.same({}, drain(world))
  end)

  it("that nobody drains give way to newer ones", function()
    local world = build({ { "a", 0, 0, 5, 5, reports = true }, { "floor", 0, 5, 9, 5 } })
    for _ = 1, 100000 do
      world:move("a", 0, 1)
    end
    world:add("wall", 5, 0, 5, 5)
    world:move("a", 1, 0)
    local events = drain(world)
    assert.is_true(#events >= 65536 and #events <= 65536 + 4 * #world)
    assert.equal("hit a wall", events[#events])
  end)

  it("and contacts give a removed item, which is then let go", function()
    local world, alive = build({ { "hero", 0, 0, 5, 5 } }), setmetatable({}, { __mode = "v" })
    local function meet_and_remove()
      local coin = world:add({ name = "coin" }, 6, 0, 5, 5, { kind = "trigger" })
      local wall = world:add({ name = "wall" }, 12, 0, 5, 5)
      alive.coin, alive.wall = coin, wall
      world:move("hero", 50, 0)
      world:remove(coin)
      world:remove(wall)
      world:add("newcomer", 99, 99, 1, 1)
      collectgarbage()
      assert(world:contact("hero", 1) == wall and select(3, world:events()()) == coin)
    end
    meet_and_remove()
    world:move("hero", 0, 0)
    drain(world)
    collectgarbage()
    assert.same({}, alive)
  end)
end)
