-- scene:tween
local boxwood = require("boxwood")
local games = require("spec.support.games")

local Box, Circle, Point = boxwood.Box, boxwood.Circle, boxwood.Point

local function after(frames, script, question)
  local game = games.open(script)
  game:step(frames)
  return game:eval("return " .. question)
end

describe("a tween", function()
  it("moves numbers from the next frame on, and ends exactly on its goals", function()
    local game = games.open("t = { a = 0.1, b = 8, c = 5 } scene:tween(t, 1, { a = 0.7, b = 0 })")
    assert.same({ a = 0.1, b = 8, c = 5 }, game:eval("return t"))
    game:step(15)
    assert.equal(6, game:eval("return t.b"))
    game:step(45)
    assert.same({ a = 0.7, b = 0, c = 5 }, game:eval("return t"))
    assert.equal("integer", game:eval("return math.type(t.b)"))
  end)

  for _, case in ipairs({
    { "Point(0, 0)", "Point(10, 20)", Point(5, 10) },
    { "Point(0, 0)", "{ 10, 20 }", Point(5, 10) },
    { "Box(0, 0, 10, 10)", "Box(10, 20, 30, 0)", Box(5, 10, 20, 5) },
    { "Circle(0, 0, 2)", "Circle(4, 6, 8)", Circle(2, 3, 5) },
  }) do
    it(("takes %s half way to %s, in a table and as a shape"):format(case[1], case[2]), function()
      local script = [[t, e = { at = %s }, scene:add(%s)
        scene:tween(t, 1, { at = %s }) scene:tween(e, 1, { shape = %s })]]
      script = script:format(case[1], case[1], case[2], case[2])
      assert.same({ case[3], case[3] }, { after(30, script, "t.at, e.shape") })
    end)
  end

  it("shifts a polygon", function()
    local script = [[e = scene:add(Polygon { 0, 0, 10, 0, 0, 10 })
      scene:tween(e, 1, { shape = e.shape:offset(20, 0) })]]
    assert.is_true(after(30, script, "e.shape == Polygon { 10, 0, 20, 0, 10, 10 }"))
  end)

  it("blends colours and styles, as the picture shows", function()
    local game = games.open([[
      local e = scene:add(Box(0, 0, 9, 9), { fill = "#000000", radius = 0 })
      scene:tween(e, 1, { fill = "#2040c8", radius = 4 })]])
    game:step(30)
    local mark = game:draw()[1]
    assert.same({ "#102064", 2 }, { mark.fill, mark.radius })
  end)

  it("moves the camera and the time scale", function()
    local script = [[scene:setup { width = 100, height = 100 }
      scene.camera = Box(0, 0, 100, 100)
      scene:tween(scene, 1, { camera = Box(50, 0, 100, 100), time_scale = 0 }, { real = true })]]
    assert.same(
      { Box(25, 0, 100, 100), 0.5 },
      { after(30, script, "scene.camera, scene.time_scale") }
    )
  end)

  it("assigns through a table's metamethods", function()
    local script = [[seen = {}
      local proxy = setmetatable({}, {
        __index = function() return 0 end,
        __newindex = function(_, _, value) seen[#seen + 1] = value end })
      scene:tween(proxy, 4 / 60, { x = 8 })]]
    assert.same({ 2, 4, 6, 8 }, after(9, script, "seen"))
  end)

  it("calls done once with its target, when a timer of that length fires", function()
    local script = [[log, t = {}, { x = 0 }
      scene:after(0.31, function() log[1] = scene.frame end)
      scene:tween(t, 0.31, { x = 1 }, { done = function(target)
        log[#log + 1] = target == t and scene.frame
        scene:tween(t, 0, { x = 5 })
      end })]]
    assert.same({ { 19, 19 }, 5 }, { after(40, script, "log, t.x") })
  end)

  it("leaves its fields where they are when it is stopped", function()
    local script = [[t = { x = 0, y = 0 }
      local tween = scene:tween(t, 1, { x = 60, y = 120 }, { done = error })
      scene:after(11 / 60, function() scene:off(tween) scene:off(tween) end)]]
    assert.same({ x = 10, y = 20 }, after(90, script, "t"))
  end)

  it("stops when its entity is removed", function()
    local script = [[e = scene:add(Point(0, 0), { heat = 0 })
      scene:tween(e, 1, { heat = 60 }, { done = error })
      scene:after(11 / 60, function() scene:remove(e) end)]]
    assert.equal(10, after(90, script, "e.heat"))
  end)

  it("gives a field up to a later tween, and goes on with the others", function()
    local script = [[t = { x = 0, y = 0 }
      scene:tween(t, 1, { x = 60, y = 60 }, { done = function() ended = true end })
      scene:after(0.25, function() scene:tween(t, 0, { x = -1 }) end)]]
    assert.same({ x = -1, y = 30 }, after(30, script, "t"))
    assert.same({ { x = -1, y = 60 }, true }, { after(60, script, "t, ended") })
  end)

  it("carries the riders of a solid and of a one-way", function()
    for _, kind in ipairs({ "solid", "one_way" }) do
      local script = ([[scene.world.gravity = Point(0, 900)
        local lift = scene:add(Box(0, 100, 50, 10), { body = { kind = %q } })
        rider = scene:add(Box(10, 90, 10, 10), { body = { kind = "actor" } })
        scene:tween(lift, 1, { shape = lift.shape:offset(120, -60) })]]):format(kind)
      local shape = after(70, script, "rider.shape")
      assert.near(130, shape.x, 1e-9)
      assert.near(30, shape.y, 1e-9)
    end
  end)

  it("agrees with sums by hand, however many start, stop and take over", function()
    local script = [[
      local targets, plans, handles = {}, {}, {}
      for i = 1, 40 do
        targets[i] = i % 2 == 0 and { x = 0, y = 0 } or scene:add(Point(0, 0), { x1 = 0, y1 = 0 })
        plans[i] = {}
      end
      checks = 0
      scene:on("update", function()
        for i, fields in ipairs(plans) do
          for key, plan in pairs(fields) do
            local share = math.min(((plan.stop or scene.frame) - plan.start) / plan.frames, 1)
            assert(math.abs(plan.from + (plan.to - plan.from) * share - targets[i][key]) < 1e-6)
            checks = checks + 1
          end
        end
        for _ = 1, 3 do
          local i, frames, goals, made = math.random(40), math.random(50), {}, {}
          for _ = 1, 2 do
            local key = (math.random(2) == 1 and "x" or "y") .. (i % 2 == 0 and "" or "1")
            goals[key] = math.random(100)
            plans[i][key] =
              { start = scene.frame, frames = frames, from = targets[i][key], to = goals[key] }
            made[key] = plans[i][key]
          end
          local ease = math.random(4) == 1 and function(t) return t end or nil
          made[scene:tween(targets[i], frames / 60, goals, { ease = ease })] = true
          handles[#handles + 1] = made
        end
        for key, plan in pairs(table.remove(handles, math.random(#handles))) do
          if plan == true then scene:off(key) else plan.stop = scene.frame end
        end
      end)]]
    assert.is_true(after(500, script, "checks") > 30000)
  end)

  it("lets go of its target when it ends", function()
    local script = [[kept = setmetatable({ { x = 0 } }, { __mode = "v" })
      handle = scene:tween(kept[1], 0.1, { x = 1 })]]
    assert.same({ 0, 1 }, { after(2, script, "collectgarbage(), #kept") })
    assert.same({ 0, 0 }, { after(9, script, "collectgarbage(), #kept") })
  end)

  it("stops with the mod that started it", function()
    local game = games.open(
      "scene.shared.x = 0",
      [[
      scene:tween(scene.shared, 1, { x = 60 })
      scene:after(11 / 60, function() error("broken") end)]]
    )
    assert.error_matches(function()
      game:step(30)
    end, "broken")
    game:step(60)
    assert.equal(10, game:eval("return scene.shared.x"))
  end)

  for call, message in pairs({
    ["5, 1, {}"] = "an entity, a table or the scene expected",
    ["{}, -1, {}"] = "bad argument #2 to 'tween'",
    ["{}, 1, { x = 1 }"] = "cannot tween x: it has no value to start from",
    ["e, 1, { x = 1 }"] = "to move or resize an entity, tween its shape",
    ["e, 1, { name = 'b' }"] = "an entity's name cannot be tweened",
    ["e, 1, { shape = Point(1, 1) }"] = "cannot tween shape from Box",
    ["e, 1, { opacity = 2 }"] = "opacity",
    ["{ x = 0 }, 1, { x = 0 / 0 }"] = "both must be finite numbers",
    ["{ x = 0 }, 1, { x = 1 }, { ease = 'quad' }"] = "one of linear, in_quad",
    ["{ x = 0 }, 1, { x = 1 }, { easing = 1 }"] = "easing",
    ["scene, 1, { time = 1 }"] = "scene.time cannot be tweened",
  }) do
    it("refuses " .. call, function()
      local script = "local e = scene:add(Box(0, 0, 1, 1), { name = 'a' }) scene:tween(%s)"
      assert.error_matches(function()
        games.open(script:format(call))
      end, message, 1, true)
    end)
  end
end)

describe("an ease", function()
  -- The values of 40 frames, from 0 to 1.
  local function curve(ease)
    local script = [[values, t = {}, { x = 0 }
      scene:tween(t, 40 / 60, { x = 1 }, { ease = %s })
      scene:on("update", function() values[scene.frame] = t.x end)]]
    return after(40, script:format(ease), "values")
  end

  local HALF_WAY = {
    quad = 0.25,
    cubic = 0.125,
    quart = 0.0625,
    quint = 0.03125,
    sine = 1 - math.sqrt(0.5),
    expo = 31 / 1023,
    circ = 1 - math.sqrt(0.75),
    back = -0.0876975,
    elastic = -31 / 2046,
    bounce = 0.234375,
  }
  for family, half_way in pairs(HALF_WAY) do
    it(("%s has its usual curve, which out_ and in_out_ mirror"):format(family), function()
      local inward, outward = curve("'in_" .. family .. "'"), curve("'out_" .. family .. "'")
      local both = curve("'in_out_" .. family .. "'")
      assert.near(half_way, inward[20], 1e-9)
      for frame = 1, 19 do
        assert.near(1 - inward[40 - frame], outward[frame], 1e-9)
        assert.near(inward[2 * frame] / 2, both[frame], 1e-9)
        assert.near(0.5 + outward[2 * frame] / 2, both[20 + frame], 1e-9)
      end
    end)
  end

  it("may be a function, which must give a finite number", function()
    assert.equal(0.5, curve("math.sqrt")[10])
    assert.error_matches(function()
      curve("function() end")
    end, "main.lua:2: an ease must return a finite number, got nil")
  end)

  it("that overshoots keeps sizes and opacity in their ranges", function()
    local script = [[e = scene:add(Box(0, 0, 10, 10), { opacity = 1 })
      scene:tween(e, 1, { shape = Box(10, 0, 0, 0), opacity = 0 }, { ease = "out_back" })]]
    local shape, opacity = after(40, script, "e.shape, e.opacity")
    assert.same({ true, 0, 0 }, { shape.x > 10, shape.width, opacity })
  end)
end)
