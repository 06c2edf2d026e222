local host = require("spec.support.host")

local GAME = host.root .. "/scripts/platformer"

-- A mod that watches the game, and prints what it saw as JSON on the last frame.
local WATCHER = [[
  local top, jumps, hurts = math.huge, 0, 0
  scene:on("jump", function() jumps = jumps + 1 end)
  scene:on("hurt", function() hurts = hurts + 1 end)
  local function count(tag)
    local n = 0
    for _ in scene:each(tag) do n = n + 1 end
    return n
  end
  scene:on("late_update", function() top = math.min(top, scene:find("player").shape.top) end)
  scene:on("draw", function()
    print(('{"top":%s,"jumps":%d,"hurts":%d,"slimes":%d,"puddles":%d}'):format(
      top, jumps, hurts, count("slime"), count("puddle")))
  end)
]]

-- `mods` names those to copy from the game's, and `tuning` is added to the watcher.
local function play(mods, input, frames, tuning)
  local files = {
    ["mods/watcher/init.lua"] = WATCHER .. (tuning or ""),
    ["input.txt"] = "boxwood input 1\n" .. input,
  }
  return host.in_folder(files, function(folder)
    for _, mod in ipairs(mods) do
      host.succeeded(folder:shell(("cp -R %s/mods/%s mods"):format(host.quote(GAME), mod)))
    end
    local command = '"$BOXWOOD" run %s/main.lua --mods mods --strict --input input.txt -o a.svg'
    local result = folder:shell(command:format(host.quote(GAME)) .. " --frames " .. frames)
    return host.decode(host.succeeded(result).stdout)
  end)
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
    for code in host.read("docs/modding.md"):gmatch("```lua fragment\n(.-)```") do
      steps[#steps + 1] = code
    end
    local files = {
      ["mods/moon/init.lua"] = table.concat(steps, "", 1, 5),
      ["mods/armour/init.lua"] = steps[6] .. 'scene:emit("checkpoint", {})',
      ["mods/armour/mod.conf"] = "depends = moon",
    }
    host.in_folder(files, function(folder)
      local main = GAME .. "/main.lua"
      host.succeeded(folder:boxwood({ "run", main, "--mods", "mods", "--strict", "-o", "a.svg" }))
      assert.matches("Shields 2, visit 1", folder:read("a.svg"))
    end)
  end)
end)
