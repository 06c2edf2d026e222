local games = require("spec.support.games")
local host = require("spec.support.host")
local open = require("boxwood.scene").open

local LAUNCH = "10 key space down\n11 key space up\n"

-- Runs `watcher` in the scene, and then plays a recording.
local function play(input, frames, watcher, seed)
  local game = open("scripts/games/pinball.lua", { seed = seed or 1 })
  game:eval('local ball = scene:find("ball") ' .. (watcher or ""))
  return games.play(game, input .. frames .. " end")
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

-- Puts the ball at rest at x, y. Gives the least y that it reaches, and the game.
local function dropped_at(x, y, input, frames)
  local watcher = [[ball.shape, top = Circle(%d, %d, 9), math.huge
    scene:on("late_update", function() top = math.min(top, ball.shape.y) end)]]
  local game = play(input, frames, watcher:format(x, y))
  return game:eval("return top"), game
end

describe("scripts/games/pinball.lua", function()
  it("waits for the launch", function()
    assert.matches("Space launches", games.text(play("", 120)))
  end)

  it("sends the ball out of its lane and round the dome", function()
    local watcher = [[scene:on("late_update", function()
      is_over = is_over or ball.shape.x < 220 and ball.shape.y < 100
    end)]]
    assert.is_true(play(LAUNCH, 120, watcher):eval("return is_over"))
  end)

  it("scores a bumper, which throws the ball higher than it fell from", function()
    local top, game = dropped_at(206, 270, "", 30)
    assert.is_true(top < 230)
    assert.matches("|100 ×1|", games.text(game))
  end)

  it("throws the ball up the table with a flipper that swings, and not with one at rest", function()
    for key, x in pairs({ left = 165, right = 247 }) do
      assert.is_true(dropped_at(x, 615, ("8 key %s down\n"):format(key), 40) < 500)
      assert.is_true(dropped_at(x, 615, "", 40) >= 615)
    end
  end)

  it("raises the multiplier once all five stars are lit", function()
    local watcher = [[local next_star = scene:each("star")
      scene:on("update", function() ball.shape = Circle(next_star().shape.center, 9) end)]]
    assert.matches("|250 ×2|", games.text(play("", 5, watcher)))
  end)

  it("ends after three balls, and then starts again", function()
    local watcher = [[scene:on("update", function()
      if scene.frame <= 6 and scene.frame % 2 == 0 then ball.shape = Circle(206, 740, 9) end
    end)]]
    assert.matches("Space launches", games.text(play("", 5, watcher)))
    assert.matches("Game over", games.text(play("", 9, watcher)))
    assert.matches("Space launches", games.text(play(LAUNCH, 12, watcher)))
  end)

  -- The watcher must outlast restarts, and only the command shows warnings.
  it("keeps the ball on the table and out of every solid through whole games", function()
    local files = { ["pinball.lua"] = host.read("scripts/games/pinball.lua") }
    files["a.txt"] = "boxwood input 1\n" .. tapping({ "space", "left", "right" }, 40, 3000)
    local watcher = [[require "pinball"
      local ball = scene:find("ball")
      scene:on("hit", function() print("hit") end)
      scene:on("late_update", function()
        local at = ball.shape
        assert(scene.world:fits(ball, at), "inside a solid")
        assert(at.x > 20 and at.x < 420 and at.y > 70 and at.y < 780, "off the table")
      end)]]
    for seed in ("123"):gmatch(".") do
      local flags = { "--input", "a.txt", "--frames", "3000", "--seed", seed, "-o", "a.svg" }
      local result = host.succeeded(host.run(watcher, flags, files))
      assert.equal("", result.stderr)
      assert.is_true(select(2, result.stdout:gsub("hit", "")) > 100)
    end
  end)
end)
