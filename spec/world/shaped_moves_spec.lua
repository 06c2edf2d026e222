-- One mover among still shapes. These promises hold for `move` and for `step` alike.
local boxwood = require "boxwood"
local shaped = require "spec.support.shaped"
local twin = require "spec.support.slow_impact"

local World, Box, Circle, Polygon = boxwood.World, boxwood.Box, boxwood.Circle, boxwood.Polygon
local expect, trials, GRAVITY = shaped.expect, shaped.trials, shaped.GRAVITY

local function near(expected, ...)
  for i, number in ipairs(expected) do
    assert.near(number, (select(i, ...)), 1e-8)
  end
end

describe("a move among shapes", function()
  local function on_ramp(gravity, body)
    local world = World({ gravity = { 0, gravity } })
    world:add("ramp", Polygon { 0, 60, 80, 0, 80, 60 })
    body.kind = "actor"
    world:add("ball", Circle(40, 0, 4), body)
    return world
  end

  it("stops a circle on a slanted face, and gives the face's normal", function()
    local world = on_ramp(0, { response = "stop" })
    near({ 36, 21, 1 }, world:move("ball", 36, 46))
    assert.equal("ramp", (world:contact("ball", 1)))
    near({ -0.6, -0.8 }, select(2, world:contact("ball", 1)))
  end)

  it("slides along the face without gravity", function()
    near({ 24, 30 }, on_ramp(0, {}):move("ball", 36, 46))
  end)

  it("stands on the face under gravity", function()
    local world = on_ramp(10, {})
    near({ 36, 21 }, world:move("ball", 36, 46))
    assert.equal("ramp", world:touching("ball", "bottom"))
  end)

  it("rolls down the face with a max_slope of 0", function()
    near({ 24, 30 }, on_ramp(10, { max_slope = 0 }):move("ball", 36, 46))
  end)

  it("stands on a face that is exactly as steep as max_slope", function()
    near({ 36, 21 }, on_ramp(10, { max_slope = math.atan(3, 4) }):move("ball", 36, 46))
  end)

  it("passes through the empty corner of a shape's bounds", function()
    local world = World()
    world:add("post", Circle(0, 0, 10))
    world:add("crate", Box(-20, -20, 2, 2), { kind = "actor" })
    assert.same({ -10, -10, 0 }, { world:move("crate", -10, -10) })
  end)

  it("takes up its own direction again once it is past the face", function()
    local world = World()
    world:add("roof", boxwood.Segment({ 0, 0 }, { 10, 10 }))
    world:add("crate", Box(4, -10, 2, 2), { kind = "actor" })
    -- Half of the 12 that it spends on the roof goes sideways, and half is left for falling.
    near({ 10, 34 }, world:move("crate", 4, 40))
  end)

  it("fits a circle through a gap of exactly its width", function()
    local world = World()
    world:add("left", Circle(-10, 0, 6))
    world:add("right", Polygon { 4, -5, 20, 0, 4, 5 })
    world:add("ball", Circle(0, -20, 4), { kind = "actor" })
    assert.same({ -4, 30, 0 }, { world:move("ball", -4, 30) })
  end)
end)

-- A line of points from x = -30 to past 30, whose facets fall by `steepness()` for each unit.
local function hills(random, steepness)
  local line = { -30, 0 }
  while line[#line - 1] < 30 do
    local width = random:number(0.3, 5)
    line[#line + 1], line[#line + 2] = line[#line - 1] + width, line[#line] + width * steepness()
  end
  return line
end

local function add_standing(trial, random, kind, x, ground, body)
  body = body or {}
  body.kind = "actor"
  trial:add("hero", twin.against(shaped.mover(random, kind, x, -150), 0, 300, ground), body)
end

-- There and back, at the height at which the twin would land in each frame.
local function expect_walk(trial, random, method, kind, ground)
  trial:add_all("ground", ground)
  local speed = random:pick({ 0.05, 0.3, 1.2 }) * random:number(0.5, 1) * random:pick({ -1, 1 })
  add_standing(trial, random, kind, -10 * speed, ground)
  trial:walk(method, "hero", 0)
  for frame = 1, 30 do
    local wish = frame <= 20 and speed or -speed
    local above = twin.moved(trial:model("hero"), wish, -20)
    local fall = 40 * twin.impact(above, 0, 40, ground) - 20
    trial:expect_near("the stride", 4, wish, fall, trial:walk(method, "hero", wish))
    expect(trial.world:touching("hero", "bottom"), "it has left the ground")
  end
end

shaped.for_movers({ "move", "step" }, function(method, kind)
  it("stops flush where the twin first touches, at any speed", function()
    local hits = 0
    trials(100, 0, function(trial, random)
      local rocks = {}
      for i = 1, 3 do
        local size = 10 ^ random:number(-1, 0.8)
        trial:add(
          i .. "",
          shaped.obstacle(random, random:number(-3, 3), random:number(-3, 3), size)
        )
        rocks[i] = trial:model(i .. "")
      end
      local angle, length = shaped.angle(random), random:pick({ 14, 30, 400 })
      local cos, sin = math.cos(angle), math.sin(angle)
      local start = shaped.mover(random, kind, -14 * cos, -14 * sin)
      trial:add("hero", start, { kind = "actor", response = "stop" })
      local t, nx, ny = twin.impact(trial:model("hero"), length * cos, length * sin, rocks)
      local dx, dy = trial:send(method, "hero", length * cos, length * sin)
      -- The flatter the approach, the further along the path one rounding reaches.
      local roundings, way = t and 2 / math.abs(nx * cos + ny * sin) or 1, (t or 1) * length
      trial:expect_near("the travel", roundings, way * cos, way * sin, dx, dy)
      trial:expect_clear()
      local other, normal_x, normal_y = trial.world:contact("hero", 1)
      expect((other ~= nil) == (t ~= nil), "its contact is %s", other)
      if t then
        hits = hits + 1
        trial:expect_flush("hero", other)
        trial:expect_near("the normal", 50 * roundings, nx, ny, normal_x, normal_y)
      end
    end)
    assert.is_true(hits > 30)
  end)

  for _, gravity in ipairs({ 0, GRAVITY }) do
    local how = gravity > 0 and "under gravity" or "without gravity"
    it("never ends inside anything, nor gets through a thin wall, " .. how, function()
      trials(15, gravity, function(trial, random)
        local plan = trial:add_room(random, 6)
        local response = random:pick({ "slide", "slide", "stop", "bounce" })
        trial:add_in_room(random, plan, "hero", kind, { kind = "actor", response = response })
        for _ = 1, 25 do
          local angle, length = shaped.angle(random), 10 ^ random:number(-2, 2.5)
          trial:send(method, "hero", length * math.cos(angle), length * math.sin(angle))
          trial:expect_clear()
          trial:expect_in_room(plan, "hero")
        end
      end)
    end)
  end

  for _, way in ipairs(shaped.GROUNDS) do
    it("slides over the seams of a straight face made of " .. way, function()
      trials(20, 0, function(trial, random)
        -- Boxes and slopes cannot be turned.
        local angle = way:find("boxes") and 0 or shaped.angle(random)
        local face = shaped.ground(
          random,
          way,
          hills(random, function()
            return 0
          end)
        )
        for i, piece in ipairs(face) do
          face[i] = angle == 0 and piece or twin.turned(piece, angle)
        end
        trial:add_all("face", face)
        local cos, sin = math.cos(angle), math.sin(angle)
        local start = shaped.mover(random, kind, 5 * sin, -5 * cos)
        trial:add("hero", twin.against(start, -9 * sin, 9 * cos, face), { kind = "actor" })
        local along = random:number(0.2, 2.5) * random:pick({ -1, 1 })
        for _ = 1, 10 do
          local into = random:pick({ 0, 0.01, 1, 3 })
          local dx, dy =
            trial:send(method, "hero", along * cos - into * sin, along * sin + into * cos)
          trial:expect_near("the slide", 10, along * cos, along * sin, dx, dy)
        end
        trial:expect_clear()
      end)
    end)

    it("walks at full speed, and never leaves the ground, over hills made of " .. way, function()
      trials(12, GRAVITY, function(trial, random)
        local straight = random:chance(0.25) and random:number(-1.15, 1.15)
        local line = hills(random, function()
          return straight or random:pick({ 0, 1, -1, random:number(-1.15, 1.15) })
        end)
        expect_walk(trial, random, method, kind, shaped.ground(random, way, line))
      end)
    end)
  end

  it("walks at full speed, and never leaves the ground, over a round hill", function()
    trials(20, GRAVITY, function(trial, random)
      local radius = random:number(1, 12)
      local hill = twin.circle(0, radius * math.cos(math.rad(random:number(10, 45))), radius)
      expect_walk(trial, random, method, kind, { twin.box(-30, 0, 30, 2), hill })
    end)
  end)

  it("comes to rest in a wedge, against both faces", function()
    trials(40, 0, function(trial, random)
      local angle, half = shaped.angle(random), math.rad(random:number(4, 80))
      local x, y = -40 * math.cos(half), 40 * math.sin(half)
      local faces = random:pick({
        { twin.path({ x, y, 0, 0, x, -y }) },
        { twin.polygon({ x, y, 0, 0, x, -y, 5, -y, 5, y }) },
        { twin.polygon({ x, y, 0, 0, 5, y }), twin.polygon({ x, -y, 0, 0, 5, -y }) },
      })
      for i, face in ipairs(faces) do
        trial:add("face" .. i, twin.turned(face, angle))
      end
      local back = -1 / math.sin(half)
      local start = shaped.mover(random, kind, back * math.cos(angle), back * math.sin(angle))
      trial:add("hero", start, { kind = "actor" })
      local function press(length)
        local aim = angle + random:number(-0.7, 0.7) * (math.pi / 2 - half)
        trial:send(method, "hero", length * math.cos(aim), length * math.sin(aim))
      end
      press(200)
      local rest_x, rest_y = trial:position("hero")
      for _ = 1, 20 do
        press(10 ^ random:number(-2, 1))
        trial:expect_near("its place", 1 / math.sin(half), rest_x, rest_y, trial:position("hero"))
      end
      trial:expect_clear()
      for _, side in ipairs({ y, -y }) do
        local gap = twin.gap(trial:model("hero"), twin.turned(twin.path({ x, side, 0, 0 }), angle))
        expect(gap <= 2 * trial.rounding, "it is %.3g units short of a face", gap)
      end
    end)
  end)

  it("stands still on a face up to max_slope, which is 50 degrees unless it is given", function()
    trials(30, GRAVITY, function(trial, random)
      local limit = random:chance(0.5) and math.rad(random:number(5, 80)) or nil
      local share = random:pick({ 0.999, -0.999, random:number(-1, 1) })
      local ramp = shaped.ramp(random, share * (limit or math.rad(50)))
      trial:add("ramp", ramp)
      add_standing(trial, random, kind, 0, { ramp }, { max_slope = limit })
      trial:walk(method, "hero", 0)
      local x, y = trial:position("hero")
      for _ = 1, 30 do
        trial:walk(method, "hero", 0)
        trial:expect_near("its place", 1, x, y, trial:position("hero"))
        expect(trial.world:touching("hero", "bottom") == "ramp", "it is not on the ramp")
      end
    end)
  end)

  it("slides down a face that is steeper than max_slope", function()
    trials(30, GRAVITY, function(trial, random)
      local limit = random:pick({ false, 0, math.rad(random:number(5, 70)) }) or nil
      local angle = (limit or math.rad(50)) + random:pick({ 0.002, random:number(0.01, 0.25) })
      angle = angle * random:pick({ -1, 1 })
      local ramp = shaped.ramp(random, angle)
      trial:add("ramp", ramp)
      add_standing(trial, random, kind, 0, { ramp }, { max_slope = limit })
      local cos, sin = math.cos(angle), math.sin(angle)
      for frame = 1, 10 do
        local along = GRAVITY * sin * (method == "step" and frame or 1)
        local dx, dy = trial:send(
          method,
          "hero",
          table.unpack(method == "step" and { trial:velocity("hero") } or { 0, GRAVITY })
        )
        trial:expect_near("the slide", 10, along * cos, along * sin, dx, dy)
      end
    end)
  end)

  it("cannot walk up a face that is steeper than max_slope", function()
    trials(30, GRAVITY, function(trial, random)
      local side, floor = random:pick({ -1, 1 }), shaped.ramp(random, 0)
      trial:add("floor", floor)
      trial:add("cliff", shaped.ramp(random, -side * math.rad(random:number(51, 89))))
      add_standing(trial, random, kind, -2 * side, { floor })
      local speed, _, level = side * random:number(0.2, 3), trial:position("hero")
      for _ = 1, 20 do
        trial:walk(method, "hero", speed)
        trial:expect_near("its height", 2, 0, level, 0, select(2, trial:position("hero")))
      end
      trial:expect_flush("hero", "cliff")
      trial:expect_clear()
    end)
  end)

  it("is turned aside by a slanted ceiling", function()
    trials(30, GRAVITY, function(trial, random)
      local angle = math.rad(random:number(5, 70)) * random:pick({ -1, 1 })
      local ceiling = shaped.ramp(random, math.pi + angle)
      trial:add("ceiling", ceiling)
      local start = twin.against(shaped.mover(random, kind, 0, 20), 0, -40, { ceiling })
      trial:add("hero", twin.moved(start, 0, 1), { kind = "actor", gravity_scale = 0 })
      local along = -2 * math.sin(angle)
      local x, y = along * math.cos(angle), along * math.sin(angle) - 1
      trial:expect_near("the jump", 10, x, y, trial:send(method, "hero", 0, -3))
    end)
  end)

  it("bounces by the true normal, whatever its max_slope", function()
    local hits = 0
    trials(60, GRAVITY, function(trial, random)
      trial:add(
        "rock",
        shaped.obstacle(random, random:number(-1, 1), random:number(-1, 1), 3, true)
      )
      local angle, share = shaped.angle(random), random:pick({ 1, random:number(0.2, 1) })
      local dx, dy = 8 * math.cos(angle), 8 * math.sin(angle)
      local body = { kind = "actor", response = "bounce", bounciness = share, gravity_scale = 0 }
      trial:add("hero", shaped.mover(random, kind, -dx, -dy), body)
      local t, nx, ny = twin.impact(trial:model("hero"), dx, dy, { trial:model("rock") })
      local kick = -(1 + share) * (dx * nx + dy * ny)
      if t and kick > 2 then
        hits = hits + 1
        local x, y = dx + (1 - t) * kick * nx, dy + (1 - t) * kick * ny
        trial:expect_near("the travel", 100, x, y, trial:send(method, "hero", dx, dy))
        if method == "step" then
          trial:expect_near(
            "the speed",
            100,
            dx + kick * nx,
            dy + kick * ny,
            trial:velocity("hero")
          )
        end
      end
    end)
    assert.is_true(hits > 20)
  end)

  it("jumps up through a shaped one-way, and lands on top of it", function()
    trials(40, GRAVITY, function(trial, random)
      local ledge = random:pick({
        shaped.ramp(random, random:number(-0.75, 0.75)),
        twin.circle(random:number(-1, 1), 0, 3),
        twin.path({ -4, 2, -1, 0, 2, 0.5, 5, 3 }),
        twin.polygon({ -4, 2, -1, 0, 2, 0.5, 5, 3, 0, 1 }),
      })
      trial:add("ledge", ledge, { kind = "one_way" })
      local body = { kind = "actor", response = "stop", gravity_scale = 0 }
      trial:add("hero", shaped.mover(random, kind, 0, 8), body)
      local jumps = random:pick({ 1, 7, 40 })
      for _ = 1, jumps do
        trial:expect_near("the jump", 1, 0, -16 / jumps, trial:send(method, "hero", 0, -16 / jumps))
      end
      local t = twin.impact(trial:model("hero"), 0, 30, { trial:model("ledge") })
      trial:expect_near("the fall", 4, 0, 30 * t, trial:send(method, "hero", 0, 30))
      expect(trial.world:touching("hero", "bottom") == "ledge", "it is not on the ledge")
    end)
  end)

  it("enters and leaves a shaped trigger only if its path meets the shape itself", function()
    local seen = {}
    trials(80, 0, function(trial, random)
      local zone = shaped.obstacle(random, random:number(-3, 3), random:number(-3, 3), 2.5, true)
      trial:add("zone", zone, { kind = "trigger" })
      local angle = shaped.angle(random)
      local dx, dy = 20 * math.cos(angle), 20 * math.sin(angle)
      trial:add("hero", shaped.mover(random, kind, -dx / 2, -dy / 2), { kind = "actor" })
      local meets = twin.impact(trial:model("hero"), dx, dy, { zone }) ~= nil
      trial:expect_near("the travel", 1, dx, dy, trial:send(method, "hero", dx, dy))
      assert.equal(meets and "enter hero zone, exit hero zone" or "", trial:events())
      seen[meets] = true
    end)
    assert.same({ [true] = true, [false] = true }, seen)
  end)

  it("is pushed the least way out of a convex shape that it starts in", function()
    local pushed = 0
    trials(60, 0, function(trial, random)
      trial:add("rock", shaped.obstacle(random, 0, 0, 2, true))
      local start = shaped.mover(random, kind, random:number(-1, 1), random:number(-1, 1))
      trial:add("hero", start, { kind = "actor" })
      if twin.sinks(start, trial:model("rock"), 0.01) then
        pushed = pushed + 1
        local depth = twin.depth(trial:model("hero"), trial:model("rock"))
        local dx, dy = trial:send(method, "hero", 0, 0)
        trial:expect_near("the way out", 4, depth, 0, math.sqrt(dx * dx + dy * dy), 0)
        trial:expect_clear()
      end
    end)
    assert.is_true(pushed > 20)
  end)

  it("is pushed out of a concave polygon, and not into another part of it", function()
    trials(40, 0, function(trial, random)
      trial:add("rock", twin.polygon(shaped.ring(random, random:integer(6, 16), 1.5, 5)))
      local start = shaped.mover(random, kind, random:number(-2, 2), random:number(-2, 2))
      trial:add("hero", start, { kind = "actor" })
      trial:send(method, "hero", 0, 0)
      trial:expect_clear()
    end)
  end)
end)
