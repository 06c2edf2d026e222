-- Resuming on a save, and going back in time.
local display = require("spec.support.display")
local host = require("spec.support.host")

-- Each "a" moves the hero by STEP. Frames run only when there is input, or for F7.
local GAME = [[
scene:setup{ width = 601, height = 400, background = "white", title = "Game" }
local STEP = 10
local hero = scene:add(Box(0, 0, 20, 20), { roll = math.random(1000) })
storage.loads = (storage.loads or 0) + 1
scene:on("key", function(key, down)
  if down and key == "a" then
    hero.shape, storage.steps = hero.shape:offset(STEP, 0), (storage.steps or 0) + 1
  end
  if down and key == "p" then print("at", hero.shape.x, storage.loads, storage.steps, hero.roll) end
end)
]]
local LONGER_STEPS = GAME:gsub("STEP = 10", "STEP = 25")
local THREE_STEPS = "boxwood input 1\n1 key a down\n2 key a up\n3 key a down\n4 key a up\n"
  .. "7 key a down\n8 key a up\n10 end"
local PLAYED = "scene:on('update', function() if scene.frame == 10 then print('played') end end)"
local PAUSED, BROKEN = "Game (paused) - Boxwood", "scene.lua (error) - Boxwood"

-- The hero's x, the counts of loads and steps in storage, and the random roll.
local function ask(view)
  local known = #view:output()
  view:xdotool("key p")
  return view:wait("the hero's place", function()
    local line = view:output():match("at\t(.-)\n", known + 1)
    return line and line:gsub("\t", " ")
  end)
end

local function after_three_steps(addition, arguments, use)
  display.view({ ["scene.lua"] = GAME .. addition }, { arguments }, function(view)
    view:xdotool("key a a a")
    use(view, ask(view):match("^30.0 1 3 (%d+)$") or error(view:output()))
  end)
end

local function save_and_resume(view, text)
  local known = #view:errors()
  view.folder:write("scene.lua", text)
  view:wait("the resume", function()
    return view:errors():find("resumed at frame", known + 1)
  end)
end

describe("boxwood view", function()
  if not display.provide() then
    return
  end

  describe("--resume", function()
    it("runs new code through the input so far, from the same seed and storage", function()
      after_three_steps("", "--resume --seed 5 --record game.txt -o live.json", function(view, roll)
        save_and_resume(view, LONGER_STEPS)
        view:xdotool("key a")
        assert.equal("100.0 1 4 " .. roll, ask(view))
        host.succeeded(view:stop("TERM"))
        host.succeeded(view:shell('"$BOXWOOD" run scene.lua --input game.txt -o again.json'))
        assert.equal(view.folder:read("live.json"), view.folder:read("again.json"))
      end)
    end)

    it("is turned on and off by F8, and F5 starts afresh all the same", function()
      after_three_steps("", "", function(view, roll)
        view:xdotool("key F8")
        ask(view)
        save_and_resume(view, LONGER_STEPS)
        view:xdotool("key F5")
        assert.equal("0.0 2 3 " .. roll, ask(view))
        view:xdotool("key F8 a")
        ask(view)
        view.folder:write("scene.lua", GAME .. "print('loaded')")
        view:wait_for_output("loaded")
        assert.equal("0.0 3 4 " .. roll, ask(view))
      end)
    end)

    it("goes straight through restarts", function()
      local restart = "scene:on('key', function(key) if key == 'r' then scene:restart() end end)"
      after_three_steps(restart, "--resume", function(view, roll)
        view:xdotool("keydown r")
        ask(view)
        view:xdotool("keyup r")
        ask(view)
        view:xdotool("key a")
        ask(view)
        save_and_resume(view, LONGER_STEPS .. restart)
        assert.equal("25.0 3 4 " .. roll, ask(view))
      end)
    end)

    it("draws nothing and writes no state file on the way", function()
      after_three_steps("", "--resume --state s.json", function(view)
        local addition = [[
          scene:save()
          scene:on("key", function() scene:save() end)
          scene:on("draw", function() print("drawn", storage.steps) end)]]
        save_and_resume(view, GAME .. addition)
        assert.equal("3", view:wait_for_output("drawn\t(%w+)"))
        assert.is_nil(view.folder:read("s.json"))
      end)
    end)

    it(
      "names the frame of an error, keeps the storage, and tries again on the next save",
      function()
        after_three_steps("", "--resume --state s.json", function(view, roll)
          local broken = LONGER_STEPS .. "scene:on('key', function() assert(storage.steps < 2) end)"
          view.folder:write("scene.lua", broken)
          view:wait_for_error("assertion failed.*The replay stopped in frame %d+ of %d+")
          save_and_resume(view, LONGER_STEPS)
          assert.equal("75.0 1 3 " .. roll, ask(view))
          view.folder:write("scene.lua", broken)
          view:wait_for_title(BROKEN)
          assert.equal(1, view:stop("TERM").status)
          assert.same({ loads = 1, steps = 3 }, host.decode(view.folder:read("s.json")).storage)
        end)
      end
    )

    it("carries on from the frame in which the old code failed", function()
      local fault = "scene:on('key', function(key) assert(key ~= 'x') end)"
      after_three_steps(fault, "--resume", function(view, roll)
        view:xdotool("key x")
        view:wait_for_title(BROKEN)
        save_and_resume(view, GAME)
        assert.equal("30.0 1 3 " .. roll, ask(view))
      end)
    end)

    it("tries a jump on the timeline again once its error is mended", function()
      after_three_steps("", "--resume", function(view)
        local fault = "scene:on('key', function() assert(not storage.steps) end)"
        view:xdotool("key F6")
        view:wait_for_title(PAUSED)
        view:point(0, 395, "click 1")
        save_and_resume(view, GAME .. fault)
        view:point(600, 395, "click 1")
        local goal = view:wait_for_error("The replay stopped in frame %d+ of (%d+)")
        view.folder:write("scene.lua", GAME)
        view:wait_for_error("resumed at frame " .. goal .. " ")
      end)
    end)

    it("pauses before the frame in which the new code would quit", function()
      after_three_steps("", "--resume", function(view)
        view.folder:write("scene.lua", GAME .. "scene:on('key', function() scene:quit() end)")
        view:wait_for_error("the scene quits in frame %d+, so the replay stops before it")
        view:wait_for_title(PAUSED)
      end)
    end)

    it("shows the progress of a long replay, which Escape cancels", function()
      local busy = "scene:on('update', function() if scene.frame == 60 then print('on') end end)"
      after_three_steps(busy, "--resume", function(view, roll)
        view:wait_for_output("on\n")
        view.folder:write("scene.lua", LONGER_STEPS .. [[scene:on("update", function()
          local started = os.clock()
          repeat until os.clock() > started + 0.3
        end)]])
        view:wait_for_color(1, 397, "3b82f6")
        view:xdotool("key Escape")
        assert.equal("30.0 1 3 " .. roll, ask(view))
        assert.not_matches("resumed", view:errors())
      end)
    end)

    it("needs a window", function()
      assert.matches("--resume needs a window", host.run("", { "--resume" }).stderr, 1, true)
    end)
  end)

  describe("going back", function()
    local function paused_after_input(addition, use)
      local files = { ["scene.lua"] = GAME .. PLAYED .. addition, ["in.txt"] = THREE_STEPS }
      display.view(files, { "--input in.txt --record game.txt -o live.json" }, function(view)
        view:wait_for_output("played")
        view:xdotool("key F6")
        view:wait_for_title(PAUSED)
        use(view)
      end)
    end

    local SHOW = " scene:on('draw', function() print('drawn', scene.frame, hero.shape.x) end)"

    it("reaches any frame by the timeline or F9, and stays paused", function()
      paused_after_input(SHOW, function(view)
        view:point(0, 395, "click 1")
        view:wait_for_output("drawn\t0\t0.0\n$")
        view:xdotool("key F7 F7 F7 F7 shift+F9")
        view:wait_for_output("drawn\t4\t20.0\n.*drawn\t3\t20.0\n$")
        view:wait_for_title(PAUSED)
      end)
    end)

    it("can come forward again, until a frame is played", function()
      paused_after_input(SHOW, function(view)
        local last = view:wait_for_output("(drawn\t%d+\t30.0\n)$")
        view:point(0, 395, "mousedown 1")
        view:wait_for_output("drawn\t0\t0.0\n$")
        view:point(600, 395, "mouseup 1")
        view:wait_for_output(last .. "$")
      end)
    end)

    it("steps forward through what was recorded with Shift+F7", function()
      paused_after_input(SHOW, function(view)
        local last = view:wait_for_output("(drawn\t%d+\t30.0\n)$")
        view:point(0, 395, "click 1")
        view:wait_for_output("drawn\t0\t0.0\n$")
        view:xdotool("key shift+F7 shift+F7 shift+F7")
        view:wait_for_output("drawn\t3\t20.0\n$")
        view:point(600, 395, "click 1")
        view:wait_for_output(last .. "$")
      end)
    end)

    it("gives up what came after, in the game and in its recording", function()
      display.view({ ["scene.lua"] = GAME .. SHOW }, { "--record game.txt" }, function(view)
        view:xdotool("key F6 a F7 a F7 a F7")
        view:wait_for_output("\t30.0\n$")
        view:xdotool("key shift+F9 shift+F9")
        view:wait_for_output("\t10.0\n$")
        view:xdotool("key F6")
        assert.matches("^10.0 1 1 ", ask(view))
        host.succeeded(view:stop("TERM"))
        assert.equal(1, select(2, view.folder:read("game.txt"):gsub("key a down", "")))
      end)
    end)

    it("releases a key that was held then, and is not now", function()
      local tell =
        "scene:on('key', function(key, down) if key == 'd' then print(key, down) end end)"
      display.view({ ["scene.lua"] = GAME .. SHOW .. tell }, {}, function(view)
        view:xdotool("key F6 keydown d key F7 keyup d key a F7")
        view:wait_for_output("\t10.0\n$")
        view:xdotool("key shift+F9")
        view:wait_for_output("\t0.0\n$")
        view:xdotool("key F7")
        view:wait_for_output("d\ttrue\n.*d\tfalse\n.*d\tfalse\n")
      end)
    end)

    it("names the first frame in which unchanged code gives another state", function()
      local clock = " scene:on('update', function() hero.t = scene.frame >= 6 and os.clock() end)"
      paused_after_input(clock, function(view)
        view:xdotool("key shift+F9")
        view:wait_for_error("the same code and input gave a different state in frame 6:")
      end)
    end)

    it("says nothing, and prints nothing again, when the state is the same", function()
      paused_after_input(SHOW, function(view)
        local frame = view:wait_for_output("drawn\t(%d+)\t30.0\n$")
        view:xdotool("key F7 shift+F9")
        view:wait_for_output(("drawn\t%d\t30.0\n.*drawn\t%d\t30.0\n$"):format(frame, frame))
        local result = host.succeeded(view:stop("TERM"))
        assert.same({ "", 1 }, { result.stderr, select(2, result.stdout:gsub("played", "")) })
      end)
    end)
  end)

  it("reloads during --input from the recording's storage again", function()
    local recording =
      THREE_STEPS:gsub("\n", '\nstorage {"format": 1, "storage": {"loads": 7}}\n', 1)
    local script = GAME .. "scene:after(0.2, function() print(storage.loads, storage.steps) end)"
    display.view(
      { ["scene.lua"] = script, ["in.txt"] = recording },
      { "--input in.txt" },
      function(view)
        view:wait_for_output("^8\t3\n")
        view.folder:write("scene.lua", script .. "\n")
        view:wait_for_output("^8\t3\n8\t3\n")
      end
    )
  end)
end)
