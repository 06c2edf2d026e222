-- scene.time_scale, and the timers and tweens that keep real time.
local games = require("spec.support.games")

local CLOCKS = [[
  t, fired, dts = { scaled = 0, real = 0 }, { scaled = 0, real = 0 }, {}
  for _, name in ipairs { "scaled", "real" } do
    local options = { real = name == "real" }
    scene:tween(t, 10, { [name] = 10 }, options)
    scene:every(0.1, function() fired[name] = fired[name] + 1 end, options)
  end
  body = scene:add(Box(0, 0, 1, 1), { body = { kind = "actor" } })
  scene.world:set_velocity(body, 1, 0)
  scene:on("update", function(dt) dts[#dts + 1] = dt end)
]]

describe("scene.time_scale", function()
  for _, scale in ipairs({ 0, 0.3, 1, 8 }) do
    it(("of %g scales time, timers, tweens and bodies, but not real ones"):format(scale), function()
      local game = games.open(CLOCKS .. "scene.time_scale = " .. scale)
      game:step(60)
      for _, seconds in ipairs({
        game:eval("return scene.time, t.scaled, body.shape.x, dts[60] * 60"),
      }) do
        assert.near(scale, seconds, 1e-9)
      end
      assert.near(1, game:eval("return t.real"), 1e-9)
      assert.same({ scaled = scale * 10, real = 10 }, game:eval("return fired"))
    end)
  end

  it("refuses what is not from 0 to 100", function()
    for _, value in ipairs({ "-1", "101", "0 / 0", "'1'", "nil" }) do
      assert.error_matches(function()
        games.open("scene.time_scale = " .. value)
      end, "time_scale.*a number from 0 to 100")
    end
  end)

  it("is 1 again after a restart", function()
    local game = require("boxwood.scene").open("scripts/games/pinball.lua")
    game:eval("scene.time_scale = 0.5 scene:restart()")
    game:step(2)
    assert.equal(1, game:eval("return scene.time_scale"))
  end)
end)

describe("a pause", function()
  it("stops all but real timers and tweens, so a real timer can end it", function()
    local game = games.open(CLOCKS .. [[
      scene.paused = true
      scene:after(1.01, function() scene.paused = false end, { real = true })]])
    game:step(60)
    assert.same(
      { { scaled = 0, real = 1 }, { scaled = 0, real = 10 }, {} },
      { game:eval("return t, fired, dts") }
    )
    game:step(11)
    assert.equal(10, game:eval("return #dts"))
  end)
end)
