-- The window, worked with real keys and a real pointer on a virtual display.
local Picture = require("spec.render.picture")
local display = require("spec.support.display")
local host = require("spec.support.host")

local STAGE = [[
scene:setup{ width = 600, height = 400, background = "white", title = "Stage" }
local crate = scene:add(Box(100, 100, 80, 60), { name = "crate", fill = "blue", draggable = true })
scene:on("key", function(key, down) print(key, down) end)
scene:on("pointer", function(action, point, button)
  if action ~= "move" then print(("%s %.0f %.0f %d"):format(action, point.x, point.y, button)) end
end)
]]
local BLUE, WHITE, PANEL, ERROR_RED = "0000ff", "ffffff", "^3.3.[34].$", "^[78].[12].[12].$"

local function on_stage(addition, use, arguments)
  display.view({ ["scene.lua"] = STAGE .. addition }, arguments or {}, function(view)
    view:wait_for_title("Stage - Boxwood")
    use(view)
  end)
end

describe("boxwood view without a window to open", function()
  it("says so, and points to boxwood run", function()
    host.in_folder({ ["scene.lua"] = "print('ran')" }, function(folder)
      local result = folder:shell(
        "env -u DISPLAY -u WAYLAND_DISPLAY -u SDL_VIDEODRIVER -u XDG_RUNTIME_DIR"
          .. ' timeout 30 "$BOXWOOD" view scene.lua'
      )
      assert.are.same({ 1, "" }, { result.status, result.stdout })
      assert.is_truthy(result.stderr:find("no display") or result.stderr:find("without SDL2"))
      assert.matches("boxwood run scene.lua", result.stderr)
    end)
  end)
end)

describe("boxwood view", function()
  if not display.provide() then
    return
  end

  it("opens at the picture's size, and keeps it in proportion when resized", function()
    on_stage("", function(view)
      assert.matches("600x400", view:xdotool("getwindowgeometry WINDOW"))
      view:wait_for_color(140, 130, BLUE)
      view:xdotool("windowmove WINDOW 0 0 windowsize WINDOW 1200 800")
      view:wait_for_color(350, 310, BLUE)
      view:point(350, 310, "click 3")
      view:wait_for_output("down 175 155 2")
    end)
  end)

  it("shows more of the scene in a window of other proportions, unless bars cover it", function()
    local world = [[
      scene:add(Box(-5000, -5000, 10000, 10000), { fill = "blue" })
      scene:add(Box(0, 0, 600, 400):offset(0, -400), { screen = true, fill = "black", z = 100 })]]
    on_stage(world, function(view)
      view:xdotool("windowmove WINDOW 0 0 windowsize WINDOW 600 800")
      view:wait_for_color(500, 700, BLUE)
      view:wait_for_color(500, 100, "000000")
    end)
  end)

  it("shrinks a large picture to fit the display", function()
    on_stage("scene:setup{ width = 4000, height = 1000, title = 'Stage' }", function(view)
      assert.matches("1152x288", view:xdotool("getwindowgeometry WINDOW"))
    end)
  end)

  it("follows the camera", function()
    on_stage(
      "scene:on('key', function() scene.camera = Box(100, 100, 300, 200) end)",
      function(view)
        view:xdotool("key c")
        view:wait_for_color(20, 20, BLUE)
        view:point(20, 40, "click 1")
        view:wait_for_output("up 110 120 1")
      end
    )
  end)

  it("gives the game its keys by name, and keeps only function keys", function()
    on_stage("", function(view)
      view:xdotool("key F1 F1 a 7 Left Up space Escape Return Tab Shift_L Control_L Alt_L z")
      view:wait_for_output("z\tfalse")
      local pressed = view:output():gsub("%S+\tfalse\n", ""):gsub("\ttrue\n", " ")
      assert.are.equal("a 7 left up space escape return tab shift ctrl alt z ", pressed)
    end)
  end)

  it("releases held keys when it loses the focus", function()
    on_stage("", function(view)
      view:xdotool("keydown d")
      local ok, problem = pcall(function()
        view:wait_for_output("d\ttrue")
        view:xdotool("windowfocus 0")
        view:wait_for_output("d\tfalse")
      end)
      view:xdotool("keyup d")
      assert(ok, problem)
    end)
  end)

  it("drags an entity, and records a game that `run` replays to the same JSON", function()
    local game = [[
      scene:on("key", function() scene:add(Point(scene.frame, math.random(400))) end)
      scene:on("update", function() crate.frames = scene.frame end)
    ]]
    on_stage(game, function(view)
      view:point(110, 110, "mousedown 1")
      view:point(310, 210, "mouseup 1 key x")
      view:wait_for_output("x\tfalse")
      host.succeeded(view:stop("TERM"))
      local live = view.folder:read("live.json")
      local crate = host.decode(live).entities[1]
      assert.are.same({ 300, 200 }, { crate.x, crate.y })
      host.succeeded(view:shell('"$BOXWOOD" run scene.lua --seed 5 --input game.txt -o again.json'))
      assert.are.equal(live, view.folder:read("again.json"))
    end, { "--seed 5 --record game.txt -o live.json" })
  end)

  it("records nothing for a pointer that rests while the camera travels", function()
    local game = [[scene:on("update", function()
      scene.camera = scene.camera:offset(1.1, 0)
      crate.aim = scene.pointer.point.x
      print(("at %.0f"):format(scene.pointer.screen.x))
    end)]]
    on_stage(game, function(view)
      view:point(300, 200)
      view:wait_for_output(("at 300\n"):rep(30))
      host.succeeded(view:stop("TERM"))
      assert.is_true(select(2, view.folder:read("game.txt"):gsub("pointer move", "")) <= 3)
      host.succeeded(view:shell('"$BOXWOOD" run scene.lua --input game.txt -o again.json'))
      assert.are.equal(view.folder:read("live.json"), view.folder:read("again.json"))
    end, { "--record game.txt -o live.json" })
  end)

  it("tells the scene where a resting pointer is after a restart, reload or resize", function()
    local game = [[
      storage.loads = (storage.loads or 0) + 1
      scene:on("key", function(_, down) if down then scene:restart() end end)
      scene:on("update", function()
        scene.camera = scene.camera:offset(3, 0)
        print(("load %d at %.0f"):format(storage.loads, scene.pointer.screen.x))
      end)]]
    on_stage(game, function(view)
      view:xdotool("windowmove WINDOW 0 0")
      view:point(300, 200)
      view:wait_for_output("load 1 at 300\n")
      view:xdotool("key r")
      view:wait_for_output(("load 2 at 300\n"):rep(5))
      view:xdotool("key F5")
      view:wait_for_output(("load 3 at 300\n"):rep(5))
      view:xdotool("windowsize WINDOW 1200 800")
      view:wait_for_output(("load 3 at 150\n"):rep(5))
    end)
  end)

  it("zooms about the pointer, pans, and resets the view", function()
    on_stage("", function(view)
      view:point(100, 100, "click 4 click 4")
      view:wait_for_color(220, 105, BLUE)
      view:point(225, 100, "click 3")
      view:wait_for_output("down 180 100 2")
      view:point(300, 300, "mousedown 2")
      view:point(400, 350, "mouseup 2")
      view:wait_for_color(320, 240, BLUE)
      view:point(200, 150, "click 3")
      view:wait_for_output("down 100 100 2")
      view:xdotool("key F4")
      view:wait_for_color(320, 240, WHITE)
    end)
  end)

  it("describes what is under the pointer, and lists its keys on F1", function()
    on_stage("", function(view)
      view:point(175, 155)
      view:wait_for_color(195, 190, PANEL)
      view:point(5, 5, "key F1")
      view:wait_for_color(300, 96, PANEL)
    end)
  end)

  it("pauses, and steps one frame at a time", function()
    on_stage("scene:on('update', function() print('frame') end)", function(view)
      view:xdotool("key F6")
      view:wait_for_title("Stage (paused) - Boxwood")
      local before = view:output()
      view:xdotool("key F7 F7 F7 F2")
      view:wait_for_error("saved")
      assert.are.equal(before .. ("frame\n"):rep(3), view:output())
      view:xdotool("key F6")
      view:wait("frames", function()
        return #view:output() > #before + 60
      end)
    end)
  end)

  it("saves a picture under a free name, and says where", function()
    on_stage("", function(view)
      view.folder:write("scene-1.png", "mine")
      view:xdotool("key F2")
      view:wait_for_error("saved /.*/scene%-2%.png")
      assert.are.equal("mine", view.folder:read("scene-1.png"))
      assert.are.equal(BLUE, Picture.decode(view.folder:read("scene-2.png")):at(140, 130))
    end)
  end)

  it("runs no frames and draws nothing while the scene is at rest", function()
    local counter = [[
      print("reloaded", storage.draws, scene:read("data.txt"))
      scene:on("draw", function() storage.draws = (storage.draws or 0) + 1 end)
      scene:on("key", function() print("count", storage.draws) end)
    ]]
    display.view({ ["scene.lua"] = STAGE .. counter, ["data.txt"] = "a" }, {}, function(view)
      view:xdotool("key a")
      local before = view:wait_for_output("a\tfalse\ncount\t(%d+)")
      -- The window gives an emptied file 30 frames' time to be refilled. Each frame would draw.
      view.folder:write("data.txt", "")
      assert.is_true(view:wait_for_output("reloaded\t(%d+)") - before < 10)
    end)
  end)

  it("keeps running a scene that only draws by the clock", function()
    local clock = [[scene:on("draw", function(pen)
      pen:draw(Box(0, 0, math.min(scene.frame, 30) * 10, 20), { fill = "blue" })
    end)]]
    on_stage(clock, function(view)
      view:wait_for_color(290, 10, BLUE)
    end)
  end)

  describe("reloads", function()
    local main = [[
      storage.loads = (storage.loads or 0) + 1
      print(storage.loads, require("part"), scene:read("data.txt"), (pcall(require, "extra")))
    ]]
    local files = { ["scene.lua"] = main, ["real/part.lua"] = "return 1", ["data.txt"] = "a" }
    for _, case in ipairs({
      { "a save by rename", "(cat scene.lua; echo) >new; mv new scene.lua", "1\ta\tfalse" },
      { "a save behind a link", "echo 'return 2' >real/part.lua", "2\ta\tfalse" },
      { "a link pointed elsewhere", "echo 'return 3' >b; ln -sf b part.lua", "3\ta\tfalse" },
      {
        "a save of the same size and time",
        "cp -p data.txt old; printf b 1<>data.txt; touch -r old data.txt",
        "1\tb\tfalse",
      },
      { "emptying and then writing", ": >data.txt; printf c >data.txt", "1\tc\tfalse" },
      { "a file that was looked for appearing", "echo 'return 1' >extra.lua", "1\ta\ttrue" },
    }) do
      it("on " .. case[1] .. ", keeping storage", function()
        display.view(files, {}, function(view)
          view:wait_for_output("^1\t1\ta\tfalse\n")
          host.succeeded(view:shell(case[2]))
          view:wait_for_output("\n[23]\t" .. case[3])
        end, "ln -s real/part.lua part.lua")
      end)
    end
  end)

  describe("shows an error over the last good frame, reports it once, and resumes", function()
    for place, fault in pairs({
      loading = "error('broken \\255')",
      ["a frame"] = "scene:on('update', function() error('broken') end)",
      drawing = "scene:on('draw', function() error('broken') end)",
    }) do
      it("when it is in " .. place, function()
        on_stage("", function(view)
          view:wait_for_color(140, 158, BLUE)
          view.folder:write("scene.lua", STAGE .. fault)
          view:wait_for_color(11, 30, ERROR_RED)
          assert.are.equal(BLUE, view:color_at(140, 158))
          view.folder:write("scene.lua", STAGE .. "crate.fill = 'lime'")
          view:wait_for_color(140, 130, "00ff00")
          assert.are.equal(WHITE, view:color_at(11, 30))
          view:xdotool("key k")
          view:wait_for_output("k\tfalse")
          local result = host.succeeded(view:stop("TERM"))
          assert.are.equal("k\ttrue\nk\tfalse\n", result.stdout)
          assert.are.equal(1, select(2, result.stderr:gsub("scene.lua:7: broken", "")))
        end)
      end)
    end
  end)

  it("waits for a fix when the very first load fails", function()
    display.view({ ["scene.lua"] = "require('part')", ["part.lua"] = "x =" }, {}, function(view)
      view:wait_for_color(11, 30, ERROR_RED)
      view:xdotool("key F2 F3 F3 F4 F7 F6 a")
      view:point(50, 50, "click 1 click 4 key F4")
      view:wait_for_title("scene.lua (error) - Boxwood")
      view.folder:write("part.lua", STAGE)
      view:wait_for_title("Stage - Boxwood")
      assert.matches("600x400", view:xdotool("getwindowgeometry WINDOW"))
    end)
  end)

  it("resumes after a save that leaves room for input which did not fit in memory", function()
    local files = {
      ["scene.lua"] = "ballast = {} for i = 1, 600 do ballast[i] = ('x'):rep(100000) end",
      ["input.txt"] = "boxwood input 1\n" .. ("1 key a down\n1 key a up\n"):rep(250000),
    }
    display.launch(files, { "--memory-limit 64 --input input.txt" }, function(view)
      view:wait_for_error("out of memory for input")
      view.folder:write("scene.lua", "scene:after(0.05, function() print('running') end)")
      view:wait_for_output("running")
    end)
  end)

  it("fails at once when there is no such scene", function()
    display.launch({}, {}, function(view)
      local result = view:stop()
      assert.are.equal(1, result.status)
      assert.matches("scene.lua", result.stderr)
    end)
  end)

  it("keeps the storage but saves no output when it ends on a bad save", function()
    on_stage("storage.best = 42", function(view)
      view.folder:write("scene.lua", "x =")
      view:wait_for_title("scene.lua (error) - Boxwood")
      assert.are.equal(1, view:stop("TERM").status)
      assert.matches("42", view.folder:read("state"))
      assert.is_nil(view.folder:read("out.json"))
    end, { "--state state -o out.json" })
  end)

  it("holds its state file across reloads, and saves it even if an output fails", function()
    on_stage("storage.best = 42 print('up')", function(view)
      view:xdotool("key F5")
      view:wait_for_output("up\nup")
      local second = view:shell('"$BOXWOOD" run scene.lua --state state')
      assert.matches("'state' is in use", second.stderr)
      view:shell("mkdir out.json")
      assert.are.equal(1, view:stop("TERM").status)
      assert.matches("42", view.folder:read("state"))
    end, { "--state state -o out.json" })
  end)

  it("saves only its recording when the state cannot be saved, and says so once", function()
    on_stage("storage.bad = print", function(view)
      local result = view:stop("TERM")
      assert.are.same({ 1, 1 }, { result.status, select(2, result.stderr:gsub("storage.bad", "")) })
      assert.is_nil(view.folder:read("out.json"))
      assert.is_string(view.folder:read("game.txt"))
    end, { "--state state --record game.txt -o out.json" })
  end)

  describe("writes state, recording and outputs when it ends by", function()
    for _, ending in ipairs({
      { "SIGINT", signal = "INT" },
      { "SIGTERM", signal = "TERM" },
      { "scene:quit()", script = "scene:after(0.05, function() scene:quit() end)" },
      { "--frames", option = "--frames 5" },
    }) do
      it(ending[1], function()
        local script = STAGE .. "storage.best = 42 print('up') " .. (ending.script or "")
        local arguments = { "--state state --record game.txt -o out.json", ending.option }
        display.launch({ ["scene.lua"] = script }, arguments, function(view)
          view:wait_for_output("up")
          host.succeeded(view:stop(ending.signal))
          assert.matches("42", view.folder:read("state"))
          assert.is_string(view.folder:read("game.txt"))
          assert.are.equal("crate", host.decode(view.folder:read("out.json")).entities[1].name)
        end)
      end)
    end
  end)
end)
