-- Shapes that move: solids that carry, push and crush, turning triggers, and crowds.
local boxwood = require "boxwood"
local shaped = require "spec.support.shaped"
local twin = require "spec.support.slow_impact"

local World, Circle = boxwood.World, boxwood.Circle
local expect, trials, GRAVITY = shaped.expect, shaped.trials, shaped.GRAVITY
local KINDS = { "box", "circle" }

shaped.for_movers({ "drive", "step" }, function(method, kind)
  it("is carried by a slanted or round platform", function()
    trials(30, GRAVITY, function(trial, random)
      local lift = random:chance(0.7) and shaped.ramp(random, random:number(-0.8, 0.8))
        or twin.circle(random:number(-2, 2), 0, 5)
      trial:add("lift", lift, { kind = random:pick({ "solid", "solid", "one_way" }) })
      local start = twin.against(shaped.mover(random, kind, 0, -20), 0, 40, { lift })
      trial:add("hero", start, { kind = "actor" })
      trial:step()
      for _ = 1, 10 do
        local x, y = trial:position("hero")
        local dx, dy = trial:send(method, "lift", random:number(-2, 2), random:number(-2, 2))
        trial:expect_near("the rider", 4, x + dx, y + dy, trial:position("hero"))
        expect(trial.world:touching("hero", "bottom") == "lift", "it is not on the lift")
      end
      trial:expect_clear()
    end)
  end)

  it("is pushed ahead of a slanted face, however thin and fast that is", function()
    trials(40, 0, function(trial, random)
      local angle = shaped.angle(random)
      local nx, ny = math.sin(angle), -math.cos(angle)
      trial:add("plough", shaped.ramp(random, angle))
      trial:add("hero", shaped.mover(random, kind, 2 * nx, 2 * ny), { kind = "actor" })
      local gap, x, y = twin.gap(trial:model("hero"), trial:model("plough")), trial:position("hero")
      local frames, way = random:pick({ 1, 8 }), random:number(3, 40)
      for _ = 1, frames do
        trial:send(method, "plough", nx * way / frames, ny * way / frames)
        trial:expect_clear()
      end
      local new_x, new_y = trial:position("hero")
      trial:expect_near("the push", 4, way - gap, 0, (new_x - x) * nx + (new_y - y) * ny, 0)
      trial:expect_flush("hero", "plough")
      assert.equal("", trial:events())
    end)
  end)

  it("is moved by a convex solid only if that meets it, and is never left inside", function()
    local seen = {}
    trials(60, 0, function(trial, random)
      local angle = shaped.angle(random)
      local dx, dy = 16 * math.cos(angle), 16 * math.sin(angle)
      trial:add("rock", shaped.obstacle(random, -dx / 2, -dy / 2, 2.5, true))
      local start = shaped.mover(random, kind, random:number(-3, 3), random:number(-3, 3))
      trial:add("hero", start, { kind = "actor" })
      local meets = twin.impact(trial:model("rock"), dx, dy, { start }) ~= nil
      local x, y = trial:position("hero")
      trial:expect_near("the solid's travel", 1, dx, dy, trial:send(method, "rock", dx, dy))
      local new_x, new_y = trial:position("hero")
      expect(meets == (x ~= new_x or y ~= new_y), meets and "it was passed by" or "it was moved")
      trial:expect_clear()
      assert.equal("", trial:events())
      seen[meets] = true
    end)
    assert.same({ [true] = true, [false] = true }, seen)
  end)

  it("is crushed once between two slanted faces, and stops at the still one", function()
    trials(40, 0, function(trial, random)
      local angle = shaped.angle(random)
      local nx, ny = math.sin(angle), -math.cos(angle)
      trial:add("anvil", shaped.ramp(random, angle))
      trial:add("press", twin.moved(shaped.ramp(random, angle + math.pi), 4.6 * nx, 4.6 * ny))
      trial:add("hero", shaped.mover(random, kind, 2 * nx, 2 * ny), { kind = "actor" })
      local frames = random:pick({ 1, 5, 30 })
      for _ = 1, frames do
        trial:send(method, "press", -4 * nx / frames, -4 * ny / frames)
      end
      assert.equal("crush hero press", trial:events())
      trial:expect_flush("hero", "anvil")
      trial:expect_clear({ press = true })
    end)
  end)
end)

describe("a shaped trigger that is turned with set", function()
  it("is not swept between one angle and the next", function()
    local world, blade = World(), boxwood.Segment({ 0, 0 }, { 20, 0 })
    world:add("blade", blade, { kind = "trigger" })
    world:add("ball", Circle(10, 10, 2), { kind = "actor" })
    world:set("blade", blade:rotate(math.pi / 2, { 0, 0 }))
    world:step(1)
    assert.is_nil(world:events()())
    world:set("blade", blade:rotate(math.pi / 4, { 0, 0 }))
    assert.same({ "enter", "ball", "blade", 0, 0 }, { world:events()() })
  end)

  it("has an enter and an exit whenever it begins and ends overlapping an actor", function()
    local entries = 0
    trials(20, 0, function(trial, random)
      local blade = random:pick({
        twin.path({ -5, 0, 5, 0 }),
        twin.polygon({ 0, -1, 5, 0, 0, 1 }),
        twin.polygon(shaped.ring(random, 9, 1, 5)),
      })
      trial:add("blade", blade, { kind = "trigger" })
      trial:add("hero", shaped.mover(random, random:pick(KINDS), 2, 2), { kind = "actor" })
      local inside = false
      for frame = 1, 30 do
        local turned = twin.turned(blade, frame * 0.23)
        trial:call("set", "blade", trial:shape_of(turned))
        trial:step()
        local now = twin.sinks(trial:model("hero"), turned, 0)
        local event = (now and "enter" or "exit") .. " hero blade"
        assert.equal(now ~= inside and event or "", trial:events())
        inside, entries = now, entries + (now and not inside and 1 or 0)
      end
    end)
    assert.is_true(entries > 20)
  end)
end)

describe("a step with shapes", function()
  it("lets two balls meet where their outlines do, and not their bounds", function()
    local world = World()
    world:add("a", Circle(-20, 0, 5), { kind = "actor", response = "stop", velocity = { 20, 0 } })
    world:add("b", Circle(20, 6, 5), { kind = "actor", response = "stop", velocity = { -20, 0 } })
    world:step(1)
    assert.near(-4, world:shape("a").x, 1e-8)
    assert.near(4, world:shape("b").x, 1e-8)
    local other, normal_x, normal_y = world:contact("a", 1)
    assert.equal("b", other)
    assert.near(-0.8, normal_x, 1e-8)
    assert.near(-0.6, normal_y, 1e-8)
  end)

  it("misses no hit between two actors in flight, and makes none up", function()
    local seen = {}
    trials(150, 0, function(trial, random)
      local travel = {}
      for i, name in ipairs({ "a", "b" }) do
        local x, y, speed = 20 * i - 30, random:number(-10, 10), random:number(1.8, 2.2)
        local body = { kind = "actor", response = "stop" }
        trial:add(name, shaped.mover(random, random:pick(KINDS), x, y), body)
        travel[name] = { -x * speed, -y * speed + random:number(-3, 3) }
        trial:set_velocity(name, table.unpack(travel[name]))
      end
      local a, b, x, y = travel.a, travel.b, trial:position("a")
      local t, nx, ny =
        twin.impact(trial:model("a"), a[1] - b[1], a[2] - b[2], { trial:model("b") })
      trial:step()
      assert.equal(t and "b", (trial.world:contact("a", 1)))
      assert.equal(t and "a", (trial.world:contact("b", 1)))
      -- Only one that is itself going into the other has to stop.
      if not t or a[1] * nx + a[2] * ny < -5 and b[1] * nx + b[2] * ny > 5 then
        trial:expect_near("a", 20, x + a[1] * (t or 1), y + a[2] * (t or 1), trial:position("a"))
      end
      trial:expect_clear()
      local meets = t ~= nil
      seen[meets] = true
    end)
    assert.same({ [true] = true, [false] = true }, seen)
  end)

  it("brings whatever falls into a steep wedge to rest", function()
    trials(30, GRAVITY, function(trial, random)
      trial:add("wedge", twin.path({ -random:number(3, 15), -20, 0, 0, random:number(3, 15), -20 }))
      local start = shaped.mover(random, random:pick(KINDS), random:number(-0.5, 0.5), -12)
      trial:add("hero", start, { kind = "actor" })
      for _ = 1, 80 do
        trial:step()
      end
      local x, y = trial:position("hero")
      for _ = 1, 20 do
        trial:step()
        trial:expect_near("its place", 1, x, y, trial:position("hero"))
        trial:expect_near("its speed", 1, 0, 0, trial:velocity("hero"))
      end
      trial:expect_flush("hero", "wedge")
      trial:expect_clear()
    end)
  end)

  for _, response in ipairs({ "slide", "bounce" }) do
    local function add_ball(world, name, x, y)
      local body = { kind = "actor", response = response, bounciness = 0.45, max_slope = 0 }
      world:add(name, Circle(x, y, 8), body)
    end

    it("brings a rolling ball to rest in a wide wedge, when it would " .. response, function()
      for degrees = 15, 75, 10 do
        local world, height = World({ gravity = { 0, 700 } }), 200 * math.tan(math.rad(degrees))
        world:add("wedge", boxwood.Path { -200, -height, 0, 0, 200, -height })
        add_ball(world, "ball", 20, -height / 10 - 60)
        for _ = 1, 1200 do
          world:step(1 / 60)
        end
        assert.near(0, world:shape("ball").x, 1e-8)
        assert.same({ 0, 0 }, { world:velocity("ball") })
      end
    end)

    it("keeps a heap of rolling balls apart and calms it, when they would " .. response, function()
      local world = World({ gravity = { 0, 900 } })
      world:add("bowl", boxwood.Path { 0, -500, 0, 100, 60, 150, 140, 140, 200, 100, 200, -500 })
      for i = 0, 69 do
        add_ball(world, i, 15 + i % 7 * 25 + i % 3, 80 - math.floor(i / 7) * 25)
      end
      for _ = 1, 300 do
        world:step(1 / 60)
        for i = 0, 69 do
          expect(world:fits(i, world:box(i)), "ball %d is inside something", i)
        end
      end
      for i = 0, 69 do
        assert.is_true(boxwood.Point(world:velocity(i)):length() < 30)
      end
    end)
  end

  it("keeps the speed of a ball that bounces round a room", function()
    trials(15, 0, function(trial, random)
      local plan = trial:add_room(random, 5)
      trial:add_in_room(random, plan, "ball", "circle", { kind = "actor", response = "bounce" })
      trial:set_velocity("ball", 0.6, 0.8)
      for _ = 1, 100 do
        trial:step()
        local vx, vy = trial:velocity("ball")
        assert.near(1, math.sqrt(vx * vx + vy * vy), 1e-9)
      end
      trial:expect_in_room(plan, "ball")
    end)
  end)

  it("takes a heap of boxes and circles apart", function()
    trials(15, 0, function(trial, random)
      trial:add("rock", shaped.obstacle(random, 0, 0, 2))
      for i = 1, 10 do
        local x, y = random:number(-1, 1), random:number(-1, 1)
        trial:add("actor" .. i, shaped.mover(random, random:pick(KINDS), x, y), { kind = "actor" })
      end
      for _ = 1, 20 do
        trial:step()
      end
      local crushed = {}
      for name in trial:events():gmatch("crush (%S+)") do
        crushed[name] = true
      end
      trial:expect_clear(crushed)
    end)
  end)
end)

describe("a crowd of boxes and circles", function()
  local ACTORS = 10

  local function add_crowd(trial, random, with)
    local plan = trial:add_room(random, 3)
    for i = 1, ACTORS do
      trial:add_in_room(random, plan, "actor" .. i, random:pick(KINDS), {
        kind = "actor",
        response = random:pick({ "slide", "slide", "stop", "bounce" }),
        pushes = with.pushers and random:chance(0.4),
        reports = true,
      })
    end
    for i = 1, with.solids and 2 or 0 do
      trial:add("solid" .. i, shaped.obstacle(random, 15 * (-1) ^ i, random:number(-4, 4), 2))
    end
    return plan
  end

  -- Actors head for the middle, so that they keep meeting.
  local function play_frame(trial, random, method, with)
    for i = 1, ACTORS do
      local name = "actor" .. i
      local x, y = trial:position(name)
      local speed = random:pick({ 0.03, 0.1, 1 })
      local dx, dy = speed * (random:number(-4, 4) - x), speed * (random:number(-4, 4) - y)
      if method == "move" then
        trial:send("move", name, dx, dy)
      elseif random:chance(0.3) then
        trial:set_velocity(name, dx, dy)
      end
    end
    for i = 1, with.solids and 2 or 0 do
      local dx, dy = (-1) ^ i * -random:number(0.5, 1.5), random:number(-0.3, 0.3)
      if method == "move" then
        trial:send("drive", "solid" .. i, dx, dy)
      else
        trial:set_velocity("solid" .. i, dx, dy)
      end
    end
    if method == "step" then
      trial:step()
    end
  end

  for _, method in ipairs({ "move", "step" }) do
    for _, with in ipairs({
      { words = "by themselves" },
      { words = "with pushers", pushers = true },
      { words = "with pushers and moving solids", pushers = true, solids = true },
    }) do
      for _, gravity in ipairs({ 0, GRAVITY }) do
        local how = gravity > 0 and "under gravity" or "without gravity"
        it(
          ("stays apart and in its room, by %s, %s, %s"):format(method, with.words, how),
          function()
            trials(5, gravity, function(trial, random)
              local plan, crushed = add_crowd(trial, random, with), {}
              for _ = 1, 20 do
                play_frame(trial, random, method, with)
                for name in trial:events():gmatch("crush (%S+)") do
                  expect(with.solids, "%s is crushed, though no solid moves", name)
                  crushed[name] = true
                end
                trial:expect_clear(crushed)
                for i = 1, ACTORS do
                  trial:expect_in_room(plan, "actor" .. i)
                end
              end
            end)
          end
        )
      end
    end

    it("gives the same bits in a second world, and after a restore, by " .. method, function()
      local with, first = { pushers = true, solids = true }, {}
      local function record(trial, random)
        local lines = {}
        for _ = 1, 12 do
          play_frame(trial, random, method, with)
          lines[#lines + 1] = trial:events()
          for _, name in ipairs(trial.names) do
            local x, y = trial.world:rect(name)
            lines[#lines + 1] = ("%s %a %a %a %a"):format(name, x, y, trial.world:velocity(name))
          end
        end
        return lines
      end
      for _ = 1, 2 do
        trials(4, GRAVITY, function(trial, random)
          add_crowd(trial, random, with)
          record(trial, random)
          local saved, state = trial.world:snapshot(), random.state
          local lines = record(trial, random)
          first[state] = first[state] or lines
          assert.same(first[state], lines)
          trial.world:set("rock1", trial:shape_of(twin.circle(0, 0, 3)))
          trial.world:remove("rock2")
          collectgarbage()
          trial.world:restore(saved)
          random.state = state
          assert.same(lines, record(trial, random))
        end)
      end
    end)
  end
end)
