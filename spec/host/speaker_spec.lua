-- What the window plays, as SDL's disk audio driver writes it down.
local display = require("spec.support.display")
local host = require("spec.support.host")
local sounds = require("spec.support.sounds")

local TO_DISK = "SDL_AUDIODRIVER=disk SDL_DISKAUDIOFILE=heard.raw"

local function listen(script, arguments, use, settings)
  local files = {
    ["scene.lua"] = "local short, long = Sound('short.wav'), Sound('long.wav') " .. script,
    ["short.wav"] = sounds.wav(8000, 1000),
    ["long.wav"] = sounds.wav(400, 200000),
    ["b.ogg"] = sounds.vorbis,
    ["c.opus"] = sounds.opus,
  }
  display.view(files, { arguments }, use, nil, settings or TO_DISK)
end

-- Each stretch of one level as "left,right", leaving out the silence before the first; and how
-- many samples long each is.
local function heard(view)
  local bytes, levels, lengths, last = view.folder:read("heard.raw") or "", {}, {}, "0,0"
  for at = 1, #bytes - 3, 4 do
    local level = ("%d,%d"):format(("<i2i2"):unpack(bytes, at))
    if level ~= last then
      levels[#levels + 1], lengths[#lengths + 1], last = level, 1, level
    elseif lengths[1] then
      lengths[#lengths] = lengths[#lengths] + 1
    end
  end
  return table.concat(levels, " "), lengths
end

local function wait_to_hear(view, levels)
  view:wait(levels, function()
    return heard(view) == levels
  end)
  return select(2, heard(view))
end

local function on_keys(actions)
  return ("local keys = { %s } "):format(actions)
    .. "scene:on('key', function(key, down) if down and keys[key] then keys[key]() end end)"
end

describe("the window's sound", function()
  if not display.provide() then
    return
  end

  it("is the file's samples, whole, at their volume and pan", function()
    local actions = [[a = function() short:play { volume = 0.2, pan = 1 } end]]
    listen("short:play() " .. on_keys(actions), "", function(view)
      wait_to_hear(view, "8000,8000 0,0")
      view:xdotool("key a")
      local lengths = wait_to_hear(view, "8000,8000 0,0 0,1600 0,0")
      assert.same({ 1000, 1000 }, { lengths[1], lengths[3] })
    end)
  end)

  it("loops without a gap, holds in a pause, and stops for scene:off", function()
    local script = "local loop = short:play { loop = true } "
      .. on_keys("a = function() scene:off(loop) end")
    listen(script, "", function(view)
      view:wait("several rounds", function()
        return (select(2, heard(view))[1] or 0) > 5000
      end)
      view:xdotool("key F6")
      wait_to_hear(view, "8000,8000 0,0")
      view:xdotool("key F6")
      wait_to_hear(view, "8000,8000 0,0 8000,8000")
      view:xdotool("key a")
      wait_to_hear(view, "8000,8000 0,0 8000,8000 0,0")
    end)
  end)

  it("is not heard again in a replay, except that loops go on", function()
    local script = on_keys("a = function() short:play() print('played') end")
    listen(script, "--resume", function(view)
      view:xdotool("key a")
      wait_to_hear(view, "8000,8000 0,0")
      view.folder:write("scene.lua", view.folder:read("scene.lua") .. " long:play { loop = true }")
      view:wait_for_output("played\nplayed\n")
      wait_to_hear(view, "8000,8000 0,0 400,400")
    end)
  end)

  for _, file in ipairs({ "b.ogg", "c.opus" }) do
    it("comes from " .. file, function()
      listen(("Sound(%q):play()"):format(file), "", function(view)
        view:wait("half of the full level", function()
          return heard(view):find(" 1[5-7]%d%d%d,1[5-7]%d%d%d ")
        end)
      end)
    end)
  end

  it("is left out without a device, and the scene runs as ever", function()
    local script = on_keys("a = function() scene:off(short:play()) long:play() print('ran') end")
    listen(script, "", function(view)
      view:xdotool("key a")
      view:wait_for_output("ran")
      assert.equal("", host.succeeded(view:stop("TERM")).stderr)
    end, "SDL_AUDIODRIVER=none")
  end)
end)
