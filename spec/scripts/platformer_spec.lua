local games = require("spec.support.games")
local open = require("boxwood.scene").open

local PLAYTHROUGH = "scripts/games/platformer/playthrough.txt"

-- Runs `change` before the game starts, plays the keys, and then gives the values of `report`.
local function play(change, keys, frames, report)
  local game = games.platformer([[
    local shared = scene.shared
    shared.highest, shared.landings = math.huge, 0
    scene:on("land", function() shared.landings = shared.landings + 1 end)
    scene:on("late_update", function()
      shared.highest = math.min(shared.highest, scene:find("player").shape.bottom)
    end) ]] .. change)
  local names = "local shared, game, player = scene.shared, scene.shared.game, scene:find('player')"
  return games
    .play(game, keys .. "\n" .. frames .. " end")
    :eval(names .. ".shape return " .. report)
end

-- Plays for two seconds in a level of a floor, a player and `objects`.
local function try(objects, change, keys, report)
  local level = [[shared.level = { width = 1000, height = 600, objects = {
    { class = "ground", box = Box(0, 400, 800, 200) },
    { class = "player", box = Box(100, 370, 24, 30) }, %s } } ]]
  return play(level:format(objects) .. change, keys, 120, report)
end

describe("scripts/games/platformer", function()
  it("can be won unhurt with every coin, and stores the time", function()
    local game = open("scripts/games/platformer")
    game:eval([[wins = {} scene:on("win", function(win)
      table.insert(wins, { win.coins, scene.shared.game.hurts, win.time })
    end)]])
    game:replay(PLAYTHROUGH)
    assert.same({ { 12, 0, game:eval("return storage.best_time") } }, game:eval("return wins"))
    assert.matches("You made it in", games.text(game))
    assert.matches("Coins 12 / 12", games.text(game))
  end)

  it("replaces only a worse best time", function()
    local function best_after(time)
      local game = open("scripts/games/platformer", { storage = { best_time = time } })
      game:replay(PLAYTHROUGH)
      return game:eval("return storage.best_time")
    end
    assert.are.equal(5, best_after(5))
    assert.is_true(best_after(99) < 30)
  end)

  it("jumps as high as the key, the tunables and the handlers say", function()
    local function height(change, keys)
      return 400 - try("", change, keys or "5 key space down", "shared.highest")
    end
    local usual = height("")
    assert.near(102, usual, 2)
    assert.is_true(height("", "5 key space down\n7 key space up") < usual / 2)
    assert.near(usual * 2, height("shared.gravity = 900"), 8)
    assert.near(usual / 4, height("scene:on('jump', function(j) j.speed = j.speed / 2 end)"), 3)
    assert.are.equal(0, height("scene:on('jump', function() return false end)"))
  end)

  it("lets a handler turn a landing into a bounce", function()
    local change = "scene:on('land', function(land) land.bounce = land.speed * 1.5 end)"
    assert.is_true(try("", change, "5 key space down", "shared.highest") < 250)
  end)

  it("stays on the ground over a hill", function()
    local hill = [[{ class = "slope", box = Box(200, 336, 128, 64) },
      { class = "slope", box = Box(328, 336, 128, 64), properties = { left = 1, right = 0 } }]]
    local report = "shared.landings, shared.highest, player.bottom"
    assert.are.same({ 0, 336, 400 }, { try(hill, "", "1 key d down", report) })
  end)

  it("jumps up through a ledge, and drops off it", function()
    local ledge, jump = '{ class = "ledge", box = Box(80, 330, 80, 12) }', "5 key up down"
    assert.are.equal(330, try(ledge, "", jump, "player.bottom"))
    assert.are.equal(400, try(ledge, "", jump .. "\n60 key down down", "player.bottom"))
  end)

  it("counts a coin as its handlers say", function()
    local function coins(handler)
      local change = ("scene:on('coin', function(coin) %s end)"):format(handler)
      local coin = '{ class = "coin", box = Box(200, 380, 16, 16) }'
      return try(coin, change, "1 key right down", "game.coins")
    end
    assert.are.same({ 1, 5, 0 }, { coins(""), coins("coin.worth = 5"), coins("return false") })
  end)

  it("sends a hurt player back to the checkpoint and adds time, unless cancelled", function()
    local objects = [[{ class = "checkpoint", box = Box(200, 336, 24, 64) },
      { class = "spikes", box = Box(300, 384, 32, 16) }]]
    local keys = "1 key right down\n54 key right up"
    local report = "game.hurts, math.floor(game.time + 0.5), player.x // 100"
    local cancel = "scene:on('hurt', function() return false end)"
    assert.are.same({ 1, 4, 2 }, { try(objects, "", keys, report) })
    assert.are.same({ 0, 2, 3 }, { try(objects, cancel, keys, report) })
  end)

  it("hurts a player who falls out of the level", function()
    local change = [[shared.run_speed, shared.causes = 600, {}
      scene:on("hurt", function(hurt) table.insert(shared.causes, hurt.cause) end)]]
    local keys = "1 key right down\n85 key right up"
    assert.are.same({ { "fall" }, 400 }, { try("", change, keys, "shared.causes, player.bottom") })
  end)
end)

describe("the platformer's map", function()
  -- Starts the player with its feet at a place, and plays for a second.
  local function from(x, bottom, keys, report)
    local move =
      "scene:on('start', function() scene:find('player').shape = Box(%d, %d, 24, 30) end)"
    return play(move:format(x, bottom - 30), keys, 60, report)
  end

  it("has slopes that keep the player on the ground, up and down", function()
    assert.are.same(
      { 0, 384 },
      { from(340, 448, "1 key right down", "shared.landings, player.bottom") }
    )
    assert.are.same(
      { 0, 448 },
      { from(650, 384, "1 key right down", "shared.landings, player.bottom") }
    )
  end)

  it("has planks that the player drops off, even from where two meet", function()
    assert.are.equal(304, from(564, 304, "", "player.bottom"))
    assert.are.equal(384, from(564, 304, "5 key down down", "player.bottom"))
  end)

  it("has spikes that hurt once for a fall onto two, and forgive a graze", function()
    assert.are.equal(1, from(948, 400, "", "game.hurts"))
    assert.are.equal(0, from(907, 400, "", "game.hurts"))
  end)
end)
