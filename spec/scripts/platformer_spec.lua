local host = require("spec.support.host")

local PLAYTHROUGH = host.read(host.root .. "/scripts/platformer/playthrough.txt")

-- Plays a recording with `change` run after the game's script, and gives what was printed.
local function play(change, input, state)
  local files = { ["input.txt"] = input, ["state.json"] = state }
  files["changed.lua"] = 'require("main") local shared = scene.shared\n' .. change
  return table.unpack(host.in_folder(files, function(folder)
    folder:shell("cp " .. host.quote(host.root) .. "/scripts/platformer/*.* .")
    local result = folder:boxwood({
      "run",
      "changed.lua",
      "--input",
      "input.txt",
      "--state",
      "state.json",
      "-o",
      "a.svg",
    })
    local printed = host.succeeded(result).stdout:gsub("\t", " ")
    return { printed, host.decode(folder:read("state.json")).storage, folder:read("a.svg") }
  end))
end

-- Plays for two seconds in a level of a floor, a player and `objects`, then prints `report`.
local function try(objects, change, keys, report)
  local script = ([[
    shared.level = { width = 1000, height = 600, objects = {
      { class = "ground", box = Box(0, 400, 800, 200) },
      { class = "player", box = Box(100, 370, 24, 30) }, %s } }
    %s
    local highest = math.huge
    scene:on("late_update", function()
      local player, game = scene:find("player").shape, shared.game
      highest = math.min(highest, player.bottom)
      if scene.frame == 120 then io.write(table.concat({ %s }, " ")) end
    end)]]):format(objects, change, report)
  return (play(script, "boxwood input 1\n" .. keys .. "\n120 end"))
end

describe("scripts/platformer", function()
  it("can be won unhurt with every coin, and stores the time", function()
    local printed, storage, svg = play(
      [[scene:on("win", function(win) print(win.coins, shared.game.hurts, win.time) end)]],
      PLAYTHROUGH
    )
    assert.near(storage.best_time, tonumber(printed:match("^12 0 (%S+)\n$")), 1e-9)
    assert.matches("You made it in", svg)
    assert.matches("Coins 12 / 12", svg)
  end)

  it("replaces only a worse best time", function()
    local state = '{"format": 1, "storage": {"best_time": %d}}'
    assert.are.equal(5, select(2, play("", PLAYTHROUGH, state:format(5))).best_time)
    assert.is_true(select(2, play("", PLAYTHROUGH, state:format(99))).best_time < 30)
  end)

  it("jumps as high as the key, the tunables and the handlers say", function()
    local function height(change, keys)
      return 400 - tonumber(try("", change, keys or "5 key space down", "highest"))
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
    assert.is_true(tonumber(try("", change, "5 key space down", "highest")) < 250)
  end)

  it("stays on the ground over a hill", function()
    local hill = [[{ class = "slope", box = Box(200, 336, 128, 64) },
      { class = "slope", box = Box(328, 336, 128, 64), properties = { left = 1, right = 0 } }]]
    local change = "scene:on('land', function() print('landed') end)"
    assert.are.equal("336.0 400.0", try(hill, change, "1 key d down", "highest, player.bottom"))
  end)

  it("jumps up through a ledge, and drops off it", function()
    local ledge, jump = '{ class = "ledge", box = Box(80, 330, 80, 12) }', "5 key up down"
    assert.are.equal("330.0", try(ledge, "", jump, "player.bottom"))
    assert.are.equal("400.0", try(ledge, "", jump .. "\n60 key down down", "player.bottom"))
  end)

  it("counts a coin as its handlers say", function()
    local function coins(handler)
      local change = ("scene:on('coin', function(coin) %s end)"):format(handler)
      return try(
        '{ class = "coin", box = Box(200, 380, 16, 16) }',
        change,
        "1 key right down",
        "game.coins"
      )
    end
    assert.are.same(
      { "1", "5", "0" },
      { coins(""), coins("coin.worth = 5"), coins("return false") }
    )
  end)

  it("sends a hurt player back to the checkpoint and adds time, unless cancelled", function()
    local objects = [[{ class = "checkpoint", box = Box(200, 336, 24, 64) },
      { class = "spikes", box = Box(300, 384, 32, 16) }]]
    local keys, report =
      "1 key right down\n54 key right up", "game.hurts, ('%.0f'):format(game.time), player.x // 100"
    assert.are.equal("1 4 2.0", try(objects, "", keys, report))
    assert.are.equal(
      "0 2 3.0",
      try(objects, "scene:on('hurt', function() return false end)", keys, report)
    )
  end)

  it("hurts a player who falls out of the level", function()
    local change = "shared.run_speed = 600 scene:on('hurt', function(hurt) print(hurt.cause) end)"
    assert.are.equal(
      "fall\n400.0",
      try("", change, "1 key right down\n85 key right up", "player.bottom")
    )
  end)
end)

describe("the platformer's map", function()
  -- Starts the player with its feet at a place, and prints `report` after a second.
  local function from(x, bottom, keys, report)
    local script = ([[
      scene:on("start", function() scene:find("player").shape = Box(%d, %d - 30, 24, 30) end)
      local landings = 0
      scene:on("land", function() landings = landings + 1 end)
      scene:on("late_update", function()
        local player, game = scene:find("player").shape, shared.game
        if scene.frame == 60 then io.write(table.concat({ %s }, " ")) end
      end)]]):format(x, bottom, report)
    return (play(script, "boxwood input 1\n" .. keys .. "\n60 end"))
  end

  it("has slopes that keep the player on the ground, up and down", function()
    assert.are.equal("0 384.0", from(340, 448, "1 key right down", "landings, player.bottom"))
    assert.are.equal("0 448.0", from(650, 384, "1 key right down", "landings, player.bottom"))
  end)

  it("has planks that the player drops off, even from where two meet", function()
    assert.are.equal("304.0", from(564, 304, "", "player.bottom"))
    assert.are.equal("384.0", from(564, 304, "5 key down down", "player.bottom"))
  end)

  it("has spikes that hurt once for a fall onto two, and forgive a graze", function()
    assert.are.equal("1", from(948, 400, "", "game.hurts"))
    assert.are.equal("0", from(907, 400, "", "game.hurts"))
  end)
end)
