local Random = require "spec.support.random"
local crowds = require "spec.support.crowds"
local at, build, drain = crowds.at, crowds.build, crowds.drain

local function vice()
  return build({
    { "actor", 20, 0, 10, 10, "actor" },
    { "wall", 30, 0, 10, 10 },
    { "press", 5, 0, 10, 10 },
  })
end

describe("a driven body", function()
  it("goes through solids, and pushes a row of actors flush ahead of it", function()
    for _, way in ipairs({ { 1, 0 }, { -1, 0 }, { 0, 1 }, { 0, -1 } }) do
      local dx, dy = way[1], way[2]
      local world = build({
        { "ram", 0, 0, 10, 10 },
        { "post", 11 * dx, 11 * dy, 9, 9 },
        { "far", 45 * dx, 45 * dy, 10, 10, "actor" },
        { "near", 30 * dx, 30 * dy, 10, 10, "actor" },
      })
      assert.same({ 1e6 * dx, 1e6 * dy }, { world:drive("ram", 1e6 * dx, 1e6 * dy) })
      assert.same({ 1000010 * dx, 1000010 * dy }, at(world, "near"))
      assert.same({ 1000020 * dx, 1000020 * dy }, at(world, "far"))
      assert.same({}, drain(world))
    end
  end)

  it("pushes a row of 64, and crushes the first of a longer one", function()
    for count, events in pairs({ [64] = {}, [65] = { "crush 1 ram" } }) do
      local world = build({ { "ram", 0, 0, 10, 10 } })
      for i = 1, count do
        world:add(i, 10 * i, 0, 10, 10, { kind = "actor" })
      end
      world:drive("ram", 5, 0)
      assert.same(events, drain(world))
      assert.equal(count == 64 and 645 or 650, at(world, count)[1])
    end
  end)

  it("lets go of an actor that it slides past", function()
    local world = build({ { "ram", 0, 0, 10, 10 }, { "actor", 10, 0, 10, 10, "actor" } })
    world:drive("ram", 100, 100)
    assert.same({ 20, 0 }, at(world, "actor"))
  end)

  it("leaves alone actors on other layers, and those whose filter passes it", function()
    local world = build({
      { "ram", 0, 0, 10, 30, layer = 2 },
      { "masked", 10, 0, 10, 10, "actor", mask = 1 },
      { "filtered", 10, 20, 10, 10, "actor", filter = function() end },
    })
    world:drive("ram", 8, 0)
    assert.same({ { 10, 0 }, { 10, 20 } }, { at(world, "masked"), at(world, "filtered") })
  end)

  it("must be a solid or a one-way", function()
    local world = build({ { "actor", 0, 0, 1, 1, "actor" }, { "zone", 5, 0, 1, 1, "trigger" } })
    for _, item in ipairs(world:items()) do
      assert.error_matches(function()
        world:drive(item, 9, 9)
      end, "only a solid or one_way")
    end
  end)

  it("is undone, with all that it moved, when a filter raises", function()
    local world = build({
      { "ram", 0, 0, 10, 10 },
      { "rider", 0, -5, 5, 5, "actor" },
      { "actor", 12, 0, 5, 5, "actor", filter = error },
      { "zone", 6, -5, 2, 2, "trigger" },
    })
    local before = crowds.state(world)
    assert.is_false(pcall(world.drive, world, "ram", 20, 0))
    assert.equal(before, crowds.state(world))
  end)
end)

describe("carrying", function()
  it("takes stacks and rows along in every direction, however far, at any origin", function()
    Random.for_seeds(150, function(random)
      local origin, reach = random:pick({ 0, 1e9, -1e9 }), random:pick({ 0.3, 7, 1e6 })
      local kind = random:pick({ "solid", "one_way" })
      local rows, x = { { "lift", origin, origin, 200, 4, kind } }, origin
      for _ = 1, 5 do
        local width, y = random:number(3, 30), origin
        for _ = 1, random:integer(1, 4) do
          local height = random:number(3, 30)
          y = y - height
          rows[#rows + 1] = { #rows, x, y, width, height, "actor" }
        end
        x = x + width
      end
      local world, dx, dy = build(random:shuffle(rows)), 0, 0
      for _ = 1, 6 do
        dx = dx + random:integer(-1, 1) * random:number(0, reach)
        dy = dy + random:integer(-1, 1) * random:number(0, reach)
        world:drive("lift", origin + dx, origin + dy)
        for _, row in ipairs(rows) do
          local now = at(world, row[1])
          assert(
            math.abs(now[1] - row[2] - dx) + math.abs(now[2] - row[3] - dy) < 1e-4,
            "left behind"
          )
        end
      end
      assert.same({}, drain(world))
    end)
  end)

  it("follows a diagonal drive, not the sides of its bounding box", function()
    local world = build({
      { "lift", 0, 0, 20, 4, mask = 1 },
      { "rider", 5, -10, 10, 10, "actor" },
      { "ceiling", -20, -60, 40, 10 },
      { "coin", 55, -60, 4, 4, "trigger", layer = 2 },
    })
    world:drive("lift", 100, -100)
    assert.same({ 105, -110 }, at(world, "rider"))
    assert.same({ "enter rider coin", "exit rider coin" }, drain(world))
  end)

  it("does not drift in 10,000 drives, on the flat or on a slope", function()
    for _, origin in ipairs({ 0, 1e9 }) do
      for _, slope in ipairs({ { 1, 1 }, { 0.2, 0.9 } }) do
        local world = build({
          { "lift", origin, origin, 40.1, 9.7, slope = slope },
          { "low", origin + 10.3, origin - 20, 7.7, 3.3, "actor" },
          { "high", origin + 10.3, origin - 40, 7.7, 3.3, "actor" },
        })
        world:move("low", origin + 10.3, origin + 20)
        world:move("high", origin + 10.3, origin + 20)
        local start = at(world, "high")
        for i = 9999, 0, -1 do
          world:drive("lift", origin + 90 * math.sin(i / 7), origin + 70 * math.sin(i / 11))
        end
        local slack = origin == 0 and 1e-9 or 1e-5
        assert.near(start[1], at(world, "high")[1], slack)
        assert.near(start[2], at(world, "high")[2], slack)
        assert.equal("lift", world:touching("low", "bottom"))
        assert.equal("low", world:touching("high", "bottom"))
      end
    end
  end)

  it("leaves a rider at a wall, and the one on top of it too", function()
    local world = build({
      { "lift", 0, 0, 100, 4 },
      { "low", 50, -10, 10, 10, "actor" },
      { "high", 50, -20, 10, 10, "actor" },
      { "wall", 70, -8, 10, 6 },
    })
    world:drive("lift", 30, 0)
    assert.same({ { 60, -10 }, { 60, -20 } }, { at(world, "low"), at(world, "high") })
    assert.same({}, drain(world))
  end)

  it("leaves a stack whole under a ceiling, where only a solid crushes it", function()
    for kind, events in pairs({ solid = { "crush low lift" }, one_way = {} }) do
      local world = build({
        { "lift", 0, 0, 100, 4, kind },
        { "low", 0, -10, 20, 10, "actor" },
        { "high", 0, -20, 10, 10, "actor" },
        { "ceiling", 15, -20, 10, 8 },
      })
      world:drive("lift", 0, -6)
      assert.same({ { 0, -12 }, { 0, -22 } }, { at(world, "low"), at(world, "high") })
      assert.same(events, drain(world))
    end
  end)

  it("keeps on a sinking slope a rider that a wall holds back", function()
    local world = build({
      { "ramp", 0, 0, 100, 100, slope = { 1, 0 } },
      { "rider", 50, 40, 10, 10, "actor" },
      { "wall", 60, -100, 10, 300 },
    })
    world:drive("ramp", 10, 20)
    assert.same({ 50, 50 }, at(world, "rider"))
    assert.same({}, drain(world))
  end)

  it("by a one-way picks up from above only", function()
    local world = build({ { "lift", 0, 20, 20, 2, "one_way" }, { "a", 30, 15, 10, 10, "actor" } })
    world:drive("lift", 25, 20)
    world:drive("lift", 25, 0)
    world:drive("lift", 25, 40)
    assert.same({ 30, 15 }, at(world, "a"))
    world:drive("lift", 25, 10)
    assert.same({ 30, 0 }, at(world, "a"))
  end)
end)

describe("crushing", function()
  it("is reported once, keeps the actor put, and ends when the press leaves", function()
    local world = vice()
    world:drive("press", 14, 0)
    assert.same({ "crush", "actor", "press", 1, 0 }, { world:events()() })
    world:drive("press", 16, 0)
    world:step(1)
    world:move("actor", 0, 0)
    assert.same({ 20, 0 }, at(world, "actor"))
    assert.same({}, drain(world))
    world:drive("press", 0, 0)
    world:move("actor", 0, 0)
    assert.same({ 10, 0 }, at(world, "actor"))
  end)

  it("is reported anew for each stroke, even if the actor never moves", function()
    local world = vice()
    for _ = 1, 3 do
      world:drive("press", 14, 0)
      assert.same({ "crush actor press" }, drain(world))
      world:drive("press", 5, 0)
    end
  end)

  it("is reported once between two presses", function()
    local world = vice()
    for i = 1, 4 do
      world:drive("press", 10 + i, 0)
      world:drive("wall", 30 - i, 0)
    end
    assert.same({ "crush actor press" }, drain(world))
  end)

  it("ends with resolve", function()
    local world = vice()
    world:drive("press", 14, 0)
    local x, y = world:resolve("actor")
    assert.is_true(world:fits("actor", x, y, 10, 10))
  end)

  it("is the only way for a drive to leave a clear actor inside something", function()
    Random.for_seeds(400, function(random)
      local origin, grid = random:pick({ 0, 0, 1e9 }), random:chance(0.5)
      local function number(low, high)
        return grid and 5 * random:integer(low / 5, high / 5) or random:number(low, high)
      end
      local world, slopes, solids, actors = build({}), {}, {}, {}
      for item = 1, 24 do
        local x, y = origin + number(0, 100), origin + number(0, 100)
        if item <= 6 then
          slopes[item] = random:pick({ false, false, false, { 0, 1 }, { 1, 0.25 } })
          world:add(item, x, y, number(5, 50), number(5, 30), { slope = slopes[item] })
          solids[item] = item
        else
          world:add(item, x, y, number(5, 20), number(5, 20), { kind = "actor" })
          world:move(item, x, y + 50)
          actors[#actors + 1] = item
        end
      end
      local function assert_clear(actor, excused)
        for other = 1, 24 do
          local depth = crowds.depth(world, actor, other, slopes[other])
          if other ~= actor and other ~= excused and depth > 1e-4 then
            error(("%d is in %d"):format(actor, other))
          end
        end
      end
      for _ = 1, 8 do
        for _, actor in ipairs(actors) do
          world:resolve(actor)
        end
        local driven, crushed = random:pick(solids), {}
        local x, y = world:rect(driven)
        local dx, dy = random:integer(-1, 1) * number(0, 40), random:integer(-1, 1) * number(0, 40)
        world:drive(driven, x + dx, y + dy)
        for _, actor in world:events() do
          assert(not crushed[actor], "crushed twice")
          crushed[actor] = true
        end
        for _, actor in ipairs(actors) do
          assert_clear(actor, crushed[actor] and driven)
        end
      end
    end)
  end)
end)

describe("a mover that pushes", function()
  local function yard(filter)
    return build({
      { "hero", 0, 0, 10, 10, "actor", pushes = true },
      { "near", 15, 0, 10, 10, "actor" },
      { "far", 30, 0, 10, 10, "actor", filter = filter },
      { "wall", 60, 0, 10, 10 },
    })
  end

  it("shoves a row of actors until it meets a wall, and crushes none", function()
    local world = yard()
    assert.same({ 20, 0, 1 }, { world:move("hero", 20, 0) })
    assert.same({ { 30, 0 }, { 40, 0 } }, { at(world, "near"), at(world, "far") })
    assert.same({ 30, 0, 1 }, { world:move("hero", 500, 0) })
    assert.same({ { 40, 0 }, { 50, 0 } }, { at(world, "near"), at(world, "far") })
    assert.same({ "near", -1, 0 }, { world:contact("hero", 1) })
    assert.same({}, drain(world))
  end)

  it("moves nothing when a filter down the row raises", function()
    local world = yard(error)
    local before = crowds.state(world)
    assert.is_false(pcall(world.move, world, "hero", 500, 0))
    assert.equal(before, crowds.state(world))
  end)

  it("gets from check the answer of move, with nothing changed", function()
    Random.for_seeds(30, function(random)
      local world = crowds.mixed(random, 80)
      crowds.play(world, random, 80, 5)
      for _ = 1, 10 do
        local item, before = random:pick(world:items()), crowds.state(world)
        world:configure(item, { pushes = true })
        local x, y = random:number(0, 300), random:number(0, 400)
        local answer = { world:check(item, x, y) }
        assert.equal(before, crowds.state(world))
        assert.same(answer, { world:move(item, x, y) })
        drain(world)
      end
    end)
  end)
end)
