local host = require("spec.support.host")

local LAUNCH = "10 key space down\n11 key space up\n"

-- Plays a recording, with more Lua after the script. Returns what that printed, and the SVG.
local function play(input, frames, watcher, seed)
  local file = assert(io.open(host.root .. "/scripts/pinball.lua"))
  local files = {
    ["pinball.lua"] = file:read("a"),
    ["main.lua"] = 'require "pinball"\nlocal ball = scene:find("ball")\n' .. (watcher or ""),
    ["a.txt"] = ("boxwood input 1\nseed %d\n%s%d end\n"):format(seed or 1, input, frames),
  }
  file:close()
  return table.unpack(host.in_folder(files, function(folder)
    local result =
      host.succeeded(folder:boxwood({ "run", "main.lua", "--input", "a.txt", "-o", "a.svg" }))
    assert.equal("", result.stderr)
    return { result.stdout, folder:read("a.svg") }
  end))
end

-- Presses these keys every `period` frames.
local function tapping(keys, period, frames)
  local lines = {}
  for frame = period, frames - period, period do
    for delay, action in ipairs({ "down", "up" }) do
      for _, key in ipairs(keys) do
        lines[#lines + 1] = ("%d key %s %s\n"):format(frame + (delay - 1) * 12, key, action)
      end
    end
  end
  return table.concat(lines)
end

-- Puts the ball at rest at x, y, and prints the least y that it reaches.
local function dropped_at(x, y)
  return ([[
    ball.shape = Circle(%d, %d, 9)
    local top = math.huge
    scene:on("late_update", function() top = math.min(top, ball.shape.y) end)
    scene:on("draw", function() print(top) end)
  ]]):format(x, y)
end

describe("scripts/pinball.lua", function()
  it("waits for the launch", function()
    local _, svg = play("", 120)
    assert.matches("Space launches", svg)
  end)

  it("sends the ball out of its lane and round the dome", function()
    local printed = play(
      LAUNCH,
      120,
      [[scene:on("late_update", function()
        if ball.shape.x < 220 and ball.shape.y < 100 then print("over the top") end
      end)]]
    )
    assert.matches("over the top", printed)
  end)

  it("scores a bumper, which throws the ball higher than it fell from", function()
    local top, svg = play("", 30, dropped_at(206, 270))
    assert.is_true(tonumber(top) < 230)
    assert.matches(">100<[^\n]*×1", svg)
  end)

  it("throws the ball up the table with a flipper that swings, and not with one at rest", function()
    for key, x in pairs({ left = 165, right = 247 }) do
      local flip = ("8 key %s down\n"):format(key)
      assert.is_true(tonumber((play(flip, 40, dropped_at(x, 615)))) < 500)
      assert.is_true(tonumber((play("", 40, dropped_at(x, 615)))) >= 615)
    end
  end)

  it("raises the multiplier once all five stars are lit", function()
    local _, svg = play(
      "",
      5,
      [[local next_star = scene:each("star")
      scene:on("update", function() ball.shape = Circle(next_star().shape.center, 9) end)]]
    )
    assert.matches(">250<[^\n]*×2", svg)
  end)

  it("ends after three balls, and then starts again", function()
    local watcher = [[scene:on("update", function()
      if scene.frame <= 6 and scene.frame % 2 == 0 then ball.shape = Circle(206, 740, 9) end
    end)]]
    assert.matches("Space launches", (select(2, play("", 5, watcher))))
    assert.matches("Game over", (select(2, play("", 9, watcher))))
    assert.matches("Space launches", (select(2, play(LAUNCH, 12, watcher))))
  end)

  it("keeps the ball on the table and out of every solid through whole games", function()
    local watcher = [[
      scene:on("hit", function() print("hit") end)
      scene:on("late_update", function()
        local at = ball.shape
        assert(scene.world:fits(ball, at), "inside a solid")
        assert(at.x > 20 and at.x < 420 and at.y > 70 and at.y < 780, "off the table")
      end)]]
    for seed = 1, 3 do
      local printed = play(tapping({ "space", "left", "right" }, 40, 3000), 3000, watcher, seed)
      assert.is_true(select(2, printed:gsub("hit", "")) > 100)
    end
  end)
end)
