local games = require("spec.support.games")
local host = require("spec.support.host")
local open = require("boxwood.scene").open

local WATCHER = [[
  seen = { top = math.huge, jumps = 0, hurts = 0 }
  scene:on("jump", function() seen.jumps = seen.jumps + 1 end)
  scene:on("hurt", function() seen.hurts = seen.hurts + 1 end)
  local function count(tag)
    local n = 0
    for _ in scene:each(tag) do n = n + 1 end
    return n
  end
  scene:on("late_update", function()
    seen.top = math.min(seen.top, scene:find("player").shape.top)
    seen.slimes, seen.puddles = count("slime"), count("puddle")
  end)]]

-- Gives what the watcher saw. `tuning` runs after the mods.
local function play(mods, input, frames, tuning)
  local game = games.platformer(tuning or "", mods)
  game:eval(WATCHER)
  return games.play(game, input .. frames .. " end"):eval("return seen")
end

local function presses(...)
  local lines = ""
  for i, frame in ipairs({ ... }) do
    lines = lines
      .. (i > 1 and frame - 1 .. " key space up\n" or "")
      .. frame
      .. " key space down\n"
  end
  return lines
end

describe("the platformer's double_jump mod", function()
  it("gives one more jump in the air, which goes higher", function()
    local plain, modded =
      play({}, presses(2, 22, 32), 60), play({ "double_jump" }, presses(2, 22, 32), 60)
    assert.are.same({ 1, 2 }, { plain.jumps, modded.jumps })
    assert.is_true(modded.top < plain.top - 60)
  end)

  it("gives it back on landing", function()
    assert.equal(4, play({ "double_jump" }, presses(2, 22, 100, 120), 130).jumps)
  end)

  it("is tuned through scene.shared", function()
    assert.equal(
      3,
      play({ "double_jump" }, presses(2, 22, 32), 60, "scene.shared.air_jumps = 2").jumps
    )
  end)
end)

describe("the platformer's slimes mod", function()
  it("hurts a player who walks into a slime, with or without stomp", function()
    assert.equal(0, play({}, "1 key right down\n", 90).hurts)
    for _, mods in ipairs({ { "slimes" }, { "slimes", "stomp" } }) do
      local seen = play(mods, "1 key right down\n", 90)
      assert.are.same({ 1, 3 }, { seen.hurts, seen.slimes })
    end
  end)
end)

describe("the platformer's stomp mod", function()
  local DROP =
    [[scene:on("start", function() scene:find("player").shape = Box(315, 330, 24, 30) end)]]

  it("turns a fall onto a slime from a hurt into a squash", function()
    local plain, modded =
      play({ "slimes" }, "", 30, DROP), play({ "slimes", "stomp" }, "", 30, DROP)
    assert.are.same({ 1, 3, 0 }, { plain.hurts, plain.slimes, plain.puddles })
    assert.are.same({ 0, 2, 1 }, { modded.hurts, modded.slimes, modded.puddles })
  end)

  it("gives the air jump back when double_jump is there", function()
    local low = DROP .. "scene.shared.air_jump_speed = 0"
    local seen = play({ "double_jump", "slimes", "stomp" }, presses(3, 30), 35, low)
    assert.are.same({ 2, 1 }, { seen.jumps, seen.puddles })
  end)
end)

describe("the modding guide", function()
  it("builds two mods that run with the platformer", function()
    local steps = {}
    for code in host.read("docs/guides/modding.md"):gmatch("```lua fragment\n(.-)```") do
      steps[#steps + 1] = code
    end
    local files = {
      ["mods/moon/init.lua"] = table.concat(steps, "", 1, 5),
      ["mods/armour/init.lua"] = steps[6] .. 'scene:emit("checkpoint", {})',
      ["mods/armour/mod.conf"] = "depends = moon",
    }
    host.in_folder(files, function(folder)
      local game = open("scripts/games/platformer", { mods = folder.path .. "/mods" })
      assert.matches("Shields 2, visit 1", games.text(game))
    end)
  end)
end)
