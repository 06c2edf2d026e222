-- Sound, and the voices that the C API lists.
local embedding = require("spec.support.embedding")
local host = require("spec.support.host")
local sounds = require("spec.support.sounds")

local TENTH = sounds.wav(1000, 4410)

local function run(script, files, arguments)
  files["main.lua"] = script
  return host.in_folder(files, function(folder)
    return folder:shell('"$BOXWOOD" run . ' .. (arguments or ""))
  end)
end

describe("Sound", function()
  it("is a value, which storage keeps with its file", function()
    local script = [[
      if storage.kept then print(storage.kept.path, storage.kept:play() ~= nil) return end
      print(Sound("a.wav") == Sound("same.wav"), Sound("a.wav") == Sound("b.ogg"))
      storage.kept = Sound("a.wav")]]
    local files = { ["a.wav"] = TENTH, ["same.wav"] = TENTH, ["b.ogg"] = sounds.vorbis }
    local twice = '--state s.json && rm a.wav && "$BOXWOOD" run . --state s.json'
    assert.equal("true\tfalse\na.wav\ttrue\n", host.succeeded(run(script, files, twice)).stdout)
  end)

  for what, case in pairs({
    ["a missing file"] = { nil, "no such file" },
    ["an empty file"] = { "", "WAV" },
    ["a picture"] = { host.read("spec/fuzz/seeds/media/dots.png"), "WAV" },
    ["a WAV that is cut short"] = { TENTH:sub(1, 500), "it ends too early" },
    ["an Ogg that is cut short"] = { sounds.vorbis:sub(1, -20), "it ends too early" },
    ["a spoilt Ogg"] = { sounds.opus:sub(1, -9) .. "spoilt!!", "a checksum is wrong" },
    ["a sound of over 20 minutes"] = { sounds.wav(0, 12010, 10), "minutes" },
  }) do
    it(("raises with the name of %s"):format(what), function()
      local result = run("Sound('jump.snd')", { ["jump.snd"] = case[1] })
      assert.equal(1, result.status)
      assert.matches("main.lua:1: .*jump%.snd.*" .. case[2], result.stderr)
    end)
  end

  it("is confined to the folder of the script, or of the mod", function()
    local files = {
      ["a.wav"] = TENTH,
      ["mods/m/own.wav"] = TENTH,
      ["mods/m/init.lua"] = "print(Sound('own.wav').path, (pcall(Sound, '../../a.wav')))",
      ["game/main.lua"] = "print((pcall(Sound, '../a.wav')))",
    }
    local result = run("", files, '--mods mods && "$BOXWOOD" run game')
    assert.equal("own.wav\tfalse\nfalse\n", host.succeeded(result).stdout)
  end)

  it("refuses options that it does not know", function()
    local result = run("Sound('a.wav'):play { looping = true }", { ["a.wav"] = TENTH })
    assert.matches("looping.*volume, pan, loop", result.stderr)
  end)
end)

describe("the voices that a C game is given", function()
  local function listed(steps, scene, mod)
    return embedding.run("steps", "create load mods start " .. steps, {
      ["scene.lua"] = "local a = Sound('a.wav') scene.shared.a = a " .. scene,
      ["mods/extra/init.lua"] = mod or "",
      ["a.wav"] = TENTH,
      ["b.ogg"] = sounds.vorbis,
      ["c.opus"] = sounds.opus,
    })
  end

  it("have their file, its length, their frame and their clamped options", function()
    local scene = [[a:play() Sound("b.ogg"):play { volume = 7, pan = -3, loop = true }
      scene:after(0, function() Sound("c.opus"):play { volume = 0.25, pan = 0.5 } end)]]
    assert.equal(
      "1 audio/wav 0.10 0 1 0 once\n2 audio/ogg 0.25 0 1 -1 loop\n"
        .. "3 audio/ogg 0.26 1 0.25 0.5 once\n",
      listed("frame voices", scene)
    )
  end)

  it("leave the list when they are over or stopped, or when their mod fails", function()
    local scene = [[a:play() a:play { loop = true } scene:off(a:play { loop = true })]]
    local mod = [[scene.shared.a:play { loop = true } scene:after(0.5, error)]]
    local printed = listed("voices " .. ("frame "):rep(70) .. "voices", scene, mod)
    assert.equal("1\n2\n4\nmod extra: status 1\n2\n", (printed:gsub(" audio[^\n]*", "")))
  end)

  it("are at most 64, and a loop outlasts the rest", function()
    local printed = listed("voices", "a:play { loop = true } for _ = 1, 1000 do a:play() end")
    assert.equal(64, select(2, printed:gsub("\n", "")))
    assert.matches("^1 [^\n]* loop\n939 ", printed)
  end)
end)
