-- The window with gamepads, other keyboard layouts, the wheel, typing, resizing and a lost device.
local display = require("spec.support.display")
local embedding = require("spec.support.embedding")
local host = require("spec.support.host")

local DEVICES = embedding.build .. "/spec/host/devices.so"
local PRELOAD = ("LD_PRELOAD=%s ASAN_OPTIONS=$ASAN_OPTIONS:verify_asan_link_order=0"):format(
  host.quote(DEVICES)
)
local RECORD = "--record game.txt"

-- With an argument, the script runs `moves`, each call of a device ten frames after the last.
local function with_devices(script, moves, use)
  local text = ([[%s
    if not scene.args[1] then return end
    local devices = package.loadlib(%q, "luaopen_devices")()
    local function work(name, ...)
      coroutine.yield()
      return devices[name](...)
    end
    scene:every(1 / 6, coroutine.wrap(function()
      %s
      coroutine.yield()
      scene:quit()
    end))]]):format(script, DEVICES, moves)
  display.launch({ ["scene.lua"] = text }, { RECORD, "--trust -- live" }, function(view)
    use(host.succeeded(view:stop()), view)
  end, nil, PRELOAD)
end

local function replayed(view)
  return host.succeeded(view:shell('"$BOXWOOD" run scene.lua --input game.txt')).stdout
end

describe("boxwood view", function()
  if not display.provide() then
    return
  end

  local KEYS = [[scene:on("key", function(key, down) print(key, down) end)]]

  it("numbers pads as they are plugged in, and releases what an unplugged one held", function()
    local moves = [[
      local first, second = work("plug"), work("plug")
      work("press", first, "a")
      work("press", second, "dpleft")
      work("unplug", first)
      work("press", work("plug"), "start")]]
    with_devices(KEYS, moves, function(result, view)
      assert.equal("pad_a\ttrue\npad2_left\ttrue\npad_a\tfalse\npad_start\ttrue\n", result.stdout)
      assert.equal("", result.stderr)
      assert.equal(result.stdout, replayed(view))
    end)
  end)

  it("gives sticks a round dead zone, makes keys of triggers, and records both", function()
    local script = KEYS
      .. [[
      local last = "0 0 0"
      scene:on("update", function()
        local now = ("%g %g %g"):format(
          scene:axis("left_x"), scene:axis("left_y"), scene:axis("right_trigger"))
        if now ~= last then print(now) end
        last = now
      end)]]
    local moves = [[
      local pad = work("plug")
      work("tilt", pad, "leftx", 0.15)
      work("tilt", pad, "leftx", -0.6)
      work("tilt", pad, "lefty", 0.8)
      work("tilt", pad, "righttrigger", 1)
      work("unplug", pad)]]
    with_devices(script, moves, function(result, view)
      assert.equal(
        "-0.5 0 0\n-0.6 0.8 0\npad_right_trigger\ttrue\n"
          .. "-0.6 0.8 1\npad_right_trigger\tfalse\n0 0 0\n",
        result.stdout
      )
      assert.matches("^boxwood input 2\n", view.folder:read("game.txt"))
      assert.equal(result.stdout, replayed(view))
    end)
  end)

  it("makes its textures again when the graphics device is lost", function()
    local moves = [[
      local first = work("count_textures")
      print(first > 0, work("count_textures") == first)
      work("lose_graphics")
      print(work("count_textures") == 2 * first)]]
    with_devices("scene:add(Box(0, 0, 400, 200), { label = 'Hi' })", moves, function(result)
      assert.equal("true\ttrue\ntrue\n", result.stdout)
    end)
  end)

  for layout, letters in pairs({ de = "ü, ö and ä", ru = "х, ж and э" }) do
    it(("names %s by their places on a US keyboard"):format(letters), function()
      local script = [[scene:on("key", function(key, down) if down then io.write(key) end end)]]
      finally(function()
        os.execute(display.environment() .. " setxkbmap us")
      end)
      display.view({ ["scene.lua"] = script }, {}, function(view)
        view:xdotool("key 34 47 48 29 38") -- X11's numbers for those places, and a US Y and A
        assert.equal("[;'" .. (layout == "de" and "z" or "y"), view:wait_for_output("^(.*)a"))
      end, display.environment() .. " setxkbmap " .. layout)
    end)
  end

  local EVENTS = [[
    scene:setup{ width = 300, height = 200, background = "white" }
    scene:add(Box(100, 100, 20, 20), { fill = "blue" })
    for _, name in ipairs{ "typed", "wheel", "resize" } do
      scene:on(name, function(...) print(name, ...) end)
    end
    scene:on("key", function(key, down) if key == "return" and down then print("done") end end)
  ]]

  local function work_window(view)
    view:point(100, 100, "click 5")
    view:xdotool("windowmove WINDOW 0 0 windowsize --sync WINDOW 600 400 key shift+a space Return")
    view:wait_for_output("done")
  end

  it("passes on and records the wheel, typing and its size, for a scene that asks", function()
    local script = EVENTS .. "scene:setup{ wheel = true, typing = true, resizable = true }"
    display.view({ ["scene.lua"] = script }, { RECORD }, function(view)
      work_window(view)
      view:wait_for_color(110, 110, "0000ff") -- not scaled
      view:point(100, 100, "keydown ctrl click 4 click 4 keyup ctrl")
      view:wait_for_color(128, 104, "0000ff")
      local printed = host.succeeded(view:stop("TERM")).stdout
      for _, line in ipairs({ "wheel\t0.0\t1.0", "resize\t600.0\t400.0", "typed\tA\ntyped\t " }) do
        assert.matches(line .. "\n", printed, 1, true)
      end
      assert.equal(5, select(2, printed:gsub("\n", "")))
      assert.equal(printed, replayed(view))
    end)
  end)

  it("keeps those from other scenes, whose recordings stay in format 1", function()
    display.view({ ["scene.lua"] = EVENTS }, { RECORD }, function(view)
      work_window(view)
      assert.equal("done\n", host.succeeded(view:stop("TERM")).stdout)
      assert.matches("^boxwood input 1\n", view.folder:read("game.txt"))
    end)
  end)
end)
