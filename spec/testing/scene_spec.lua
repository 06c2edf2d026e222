-- require "boxwood.scene"
local boxwood = require("boxwood")
local host = require("spec.support.host")
local open = require("boxwood.scene").open

local Box, Point = boxwood.Box, boxwood.Point

-- Calls `use` with the game, and the folder that holds `files`, or a main.lua of that text.
local function playing(files, options, use)
  host.in_folder(type(files) == "string" and { ["main.lua"] = files } or files, function(folder)
    local game = open(folder.path, options)
    use(game, folder)
    game:close()
  end)
end

local function raises(expected, call, ...)
  local ok, message = pcall(call, ...)
  assert.is_false(ok)
  assert.matches(expected, message, 1, true)
end

-- What stock Lua does with the program, beside a main.lua of that text.
local function in_own_process(script, program)
  return host.in_folder({ ["main.lua"] = script }, function(folder)
    return host.succeeded(folder:shell("lua5.4 -", program))
  end)
end

local LOGGER = [[
  log = {}
  scene:on("key", function(key, down) log[#log + 1] = { scene.frame, key, down } end)
]]

describe("opening a scene", function()
  it("starts it, with the arguments, the seed and the storage", function()
    local script = "scene:on('start', function() seen = { scene.args, storage.spot } end)"
    local options = { args = { "a", 2 }, seed = 9, storage = { spot = Point(1, 2) } }
    playing(script, options, function(game)
      assert.same({ { "a", "2" }, Point(1, 2) }, game:eval("return seen"))
      local printed = host.run("print(math.random(1 << 40))", { "--seed", "9" }).stdout
      assert.equal(tonumber(printed), game:eval("return math.random(1 << 40)"))
    end)
  end)

  it("loads a folder of mods, or several", function()
    local files = { ["main.lua"] = "", ["a/x/init.lua"] = "", ["b/y/init.lua"] = "" }
    host.in_folder(files, function(folder)
      local a, b = folder.path .. "/a", folder.path .. "/b"
      for count, mods in ipairs({ a, { a, b } }) do
        assert.equal(count, open(folder.path, { mods = mods }):eval("return #scene:mods()"))
      end
    end)
  end)

  it("keeps it in the sandbox unless it is trusted", function()
    for _, trust in ipairs({ true, false }) do
      playing("", { trust = trust }, function(game)
        assert.equal(trust, (pcall(game.eval, game, "io.open('none')")))
      end)
    end
  end)

  it("takes a saved scene, too", function()
    local saved = host.output("scene:add(Box(1, 2, 3, 4), { name = 'a' })", "json")
    host.in_folder({ ["a.json"] = saved }, function(folder)
      local game = open(folder.path .. "/a.json")
      game:eval("found = scene:find('a')")
      assert.equal(Box(1, 2, 3, 4), game:eval("return found.shape"))
    end)
  end)

  it("names what is wrong with the path, the options or the script", function()
    host.in_folder({ ["a.lua"] = "\nerror('no')" }, function(folder)
      local path = folder.path .. "/a.lua"
      raises("a.lua:2: no", open, path)
      raises("it is a folder without a main.lua", open, folder.path)
      raises("b.lua", open, folder.path .. "/b.lua")
      raises("zero byte", open, path .. "\0")
      for expected, options in pairs({
        ["known: mods, set, seed, args, storage, trust, time_limit"] = { mod = "a" },
        ["a whole number"] = { seed = 1.5 },
        ["a list of strings, got true"] = { args = { true } },
        ["a list of strings, got table"] = { mods = { a = "b" } },
        ["above 0"] = { time_limit = 0 },
        ["a table"] = { storage = "a.json" },
        ["cannot copy storage.f: a function"] = { storage = { f = print } },
      }) do
        raises(expected, open, path, options)
      end
    end)
  end)
end)

describe("a game", function()
  it("runs frames, and gets input in the next one", function()
    playing(LOGGER, nil, function(game)
      game:step(3)
      game:key("Left", true)
      game:step(0)
      assert.same({}, game:eval("return log"))
      game:step()
      assert.same({ { 4, "left", true } }, game:eval("return log"))
    end)
  end)

  it("lets the pointer drag with the left button alone", function()
    playing("box = scene:add(Box(0, 0, 9, 9), { draggable = true })", nil, function(game)
      for _, drag in ipairs({ { button = 2, x = 0 }, { x = 20 } }) do
        game:pointer("down", 5, 5, drag.button)
        game:pointer("move", 25, 5)
        game:pointer("up", 25, 5, drag.button)
        game:step()
        assert.equal(drag.x, game:eval("return box.shape.x"))
      end
    end)
  end)

  it("takes axes, the wheel, typing and a size, by hand or from a recording", function()
    local files = {}
    files["a.txt"] =
      "boxwood input 2\n1 axis left_x -0.5 2\n1 wheel 0 3\n1 typed é\n1 resize 30 20"
    files["main.lua"] = [[
      scene:setup { wheel = true, typing = true, resizable = true }
      log = {}
      for _, event in ipairs { "wheel", "typed", "resize" } do
        scene:on(event, function(...) log[event] = { ... } end)
      end]]
    playing(files, nil, function(game, folder)
      game:axis("left_x", -0.5, 2)
      game:wheel(0, 3)
      game:typed("é")
      game:resize(30, 20)
      game:step()
      local replayed = open(folder.path)
      replayed:replay(folder.path .. "/a.txt")
      for _, played in ipairs({ game, replayed }) do
        assert.same(
          { { wheel = { 0, 3 }, typed = { "é" }, resize = { 30, 20 } }, -0.5 },
          { played:eval("return log, scene:axis('left_x', 2)") }
        )
      end
    end)
  end)

  it("raises once a call has run past the time limit, wherever it loops", function()
    local options = { time_limit = 0.05 }
    local script = [[
      function spin() while true do pcall(function() while true do end end) end end
      scene:on("update", spin)
      scene:on("draw", coroutine.wrap(spin))]]
    playing(script, options, function(game, folder)
      raises("time limit", game.step, game)
      raises("time limit", game.draw, game)
      raises("time limit", game.eval, game, "spin()")
      assert.equal(1, game:eval("return scene.frame"))
      folder:write("main.lua", "repeat until false")
      raises("time limit", open, folder.path, options)
    end)
  end)

  it("raises a handler's error with its line and the spec's, and can still be looked at", function()
    playing("scene:on('update', function()\nassert(scene.frame < 3, 'no') end)", nil, function(game)
      local _, message = pcall(function()
        game:step(9)
      end)
      assert.matches("^spec/testing/scene_spec.lua:%d+: .*main.lua:2: no", message)
      assert.equal(3, game:eval("return scene.frame"))
    end)
  end)

  it("restarts with its storage and the keys that are held", function()
    local script = [[
      storage.loads = (storage.loads or 0) + 1
      scene:on("update", function() if scene.frame == 2 then scene:restart() end end)]]
    playing(script, nil, function(game)
      game:key("a", true)
      game:step(5)
      assert.same(
        { 3, 1, true },
        { game:eval("return storage.loads, scene.frame, scene:key_down('a')") }
      )
    end)
  end)

  it("runs no frame after it quits", function()
    local script = "scene:on('update', function() if scene.frame == 3 then scene:quit() end end)"
    playing(script, nil, function(game)
      assert.same({ true, false, false }, { game:step(2), game:step(9), game:step() })
      assert.equal(3, game:eval("return scene.frame"))
    end)
  end)

  it("refuses bad arguments, and any call once it is closed", function()
    playing("", nil, function(game)
      raises("from 0 up expected, got -1", game.step, game, -1)
      raises("got 1.5", game.step, game, 1.5)
      raises("1 to 31 bytes", game.key, game, "", true)
      raises("boolean expected", game.key, game, "a")
      raises('got "click"', game.pointer, game, "click", 1, 1)
      raises("finite", game.pointer, game, "up", 1 / 0, 1)
      raises("from 1 up", game.pointer, game, "up", 1, 1, 0)
      raises("boxwood.Game expected", game.step, 1)
      raises('unknown axis "x"; known: left_x', game.axis, game, "x", 0)
      raises("from -1 to 1", game.axis, game, "left_x", 2)
      raises("from 1 to 8 expected, got 9", game.axis, game, "left_x", 1, 9)
      raises("finite", game.wheel, game, 0, 0 / 0)
      raises("UTF-8", game.typed, game, "\255")
      raises("above 0", game.resize, game, 0, 5)
      game:close()
      for name in ("step key pointer axis wheel typed resize replay draw eval"):gmatch("%S+") do
        raises("the game is closed", game[name], game)
      end
    end)
  end)
end)

describe("game:eval", function()
  it("copies plain data and shapes both ways", function()
    playing("", nil, function(game)
      local data = { 1, 2.5, "\0\255", { [true] = Point(1, 2, 3), [7] = -1 / 0 }, math.mininteger }
      data.outline = Box(0, 0, 1 / 3, 2):rotate(1)
      local results = table.pack(game:eval("return ...", nil, data, 2.0, nil))
      assert.same({ nil, data, 2, n = 4 }, results)
      assert.equal("float", math.type(results[3]))
      assert.equal(0, select("#", game:eval("(...)[1] = 5", data)))
      assert.equal(1, data[1])
      assert.equal(6, game:eval("return (...):area()", Box(0, 0, 2, 3)))
    end)
  end)

  it("copies looks, with their images", function()
    local files = { ["main.lua"] = "", ["a.png"] = host.read("spec/fuzz/seeds/media/dots.png") }
    playing(files, nil, function(game)
      local red, image = game:eval("return Color('red'), Image('a.png')")
      assert.same({ 1, game:eval("return Image('a.png').width") }, { red.r, image.width })
      assert.equal(red, game:eval("return Color(1, 0, 0)"))
      local flipped = image:with({ flip_x = true })
      assert.is_true(game:eval("return ... == Image('a.png', { flip_x = true })", flipped))
    end)
  end)

  it("says what cannot be copied, and where its code fails", function()
    playing("a = scene:add(Point(0, 0))", nil, function(game)
      for expected, code in pairs({
        ["cannot copy results[2].it: an entity is not plain data"] = "return 1, { it = a }",
        ["leads back"] = "local t = {} t.t = t return t",
        ["eval:2: no"] = "\nerror('no')",
        ["put 'return' before an expression"] = "scene.frame",
      }) do
        raises(expected, game.eval, game, code)
      end
      raises("cannot copy arguments[1]: a function", game.eval, game, "", print)
      assert.equal(Point(0, 0), game:eval("return a.shape"))
    end)
  end)

  it("is held to the memory limit", function()
    playing("", nil, function(game)
      raises("memory", game.eval, game, "return #('x'):rep((1 << 30) + 1)")
      assert.is_true(game:step())
    end)
  end)
end)

describe("game:replay", function()
  local function with_recording(text, options, use)
    local files = { ["a.txt"] = "boxwood input 1\n" .. text }
    files["main.lua"] = LOGGER .. "first, held = math.random(1 << 40), scene:key_down('b')"
    playing(files, options, function(game, folder)
      use(game, folder.path .. "/a.txt", folder)
    end)
  end
  local START = 'seed 5\nstorage {"format": 1, "storage": {"n": 3}}\n0 key b down\n2 end'

  it("counts the recording's frames from the present one", function()
    with_recording("1 key a down\n3 key a up\n5 end", nil, function(game, path)
      game:step(10)
      assert.is_true(game:replay(path))
      assert.same({ { 11, "a", true }, { 13, "a", false } }, game:eval("return log"))
      assert.equal(15, game:eval("return scene.frame"))
    end)
  end)

  it("starts a fresh game from the recording's seed, storage and held keys", function()
    with_recording(START, nil, function(game, path, folder)
      game:replay(path)
      local first = open(folder.path, { seed = 5 }):eval("return first")
      assert.same({ first, 3, true, {} }, { game:eval("return first, storage.n, held, log") })
    end)
  end)

  it("lets the options win over those", function()
    with_recording(START, { seed = 1, storage = { n = 4 } }, function(game, path, folder)
      game:replay(path)
      local first = open(folder.path, { seed = 1 }):eval("return first")
      assert.same({ first, 4 }, { game:eval("return first, storage.n") })
    end)
  end)

  it("refuses another start once the game is under way", function()
    for expected, options in pairs({ ["seed = 5"] = {}, ["its own storage"] = { seed = 5 } }) do
      with_recording(START, options, function(game, path)
        game:step()
        raises(expected, game.replay, game, path)
        assert.equal(1, game:eval("return scene.frame"))
      end)
    end
  end)

  it("names a missing recording, and the line of a damaged one", function()
    with_recording("1 key a sideways", nil, function(game, path)
      raises("a.txt:2: expected 'down' or 'up'", game.replay, game, path)
      raises("cannot read 'none.txt'", game.replay, game, "none.txt")
    end)
  end)

  it("ends the platformer just where the command does", function()
    local game = open("scripts/games/platformer")
    local input = host.root .. "/scripts/games/platformer/playthrough.txt"
    game:replay(input)
    local result =
      host.boxwood({ "run", host.root .. "/scripts/games/platformer", "--input", input, "-o", "-" })
    local expected = {}
    for i, entity in ipairs(host.decode(host.succeeded(result).stdout).entities) do
      expected[i] = { entity.x, entity.y }
    end
    assert.is_true(#expected > 20)
    assert.same(
      expected,
      game:eval([[
        local places = {}
        for entity in scene:each() do places[#places + 1] = { entity.shape.x, entity.shape.y } end
        return places]])
    )
  end)
end)

describe("game:draw", function()
  it("lists the marks from back to front", function()
    local files = { ["a.png"] = host.read("spec/fuzz/seeds/media/dots.png") }
    files["main.lua"] = [[
      scene:setup { width = 99, height = 99 }
      scene:add(Box(1, 2, 3, 4), { name = "a", fill = "red", stroke = "#00f8", stroke_width = 2 })
      scene:add(Path { 0, 0, 5, 0, 5, 5 })
      scene:add(Box(0, 0, 8, 8), { fill = Image("a.png"):crop(Box(1, 0, 1, 1)) })
      scene:on("draw", function(pen)
        pen:clip(Box(0, 0, 50, 50), function() pen:text(Point(9, 9), "hi", { font_size = 20 }) end)
      end)]]
    playing(files, nil, function(game)
      local marks = game:draw()
      local box = { kind = "box", name = "a", x1 = 1, y1 = 2, x2 = 4, y2 = 6, radius = 0 }
      box.fill, box.stroke, box.stroke_width = "#ff0000", "#0000ff88", 2
      assert.same(box, marks[1])
      assert.same({ 0, 0, 5, 0, 5, 5 }, marks[2].points)
      assert.same({ "a.png", Box(1, 0, 1, 1) }, { marks[3].image, marks[3].part })
      local text = marks[#marks]
      assert.same({ "hi", 20, Box(0, 0, 50, 50) }, { text.text, text.font_size, text.clip })
    end)
  end)

  it("raises an error of the draw event", function()
    playing("scene:on('draw', function() error('no') end)", nil, function(game)
      raises("main.lua:1: no", game.draw, game)
    end)
  end)

  it("measures text and decodes images as the command does", function()
    local measure = "('%a'):format(scene:label_size('Willow さくら').x)"
    local png = host.read("spec/fuzz/seeds/media/dots.png")
    playing({ ["main.lua"] = "", ["cut.png"] = png:sub(1, 45) }, nil, function(game)
      assert.equal(host.run("io.write(" .. measure .. ")").stdout, game:eval("return " .. measure))
      raises("cannot use cut.png", game.eval, game, "Image('cut.png')")
    end)
  end)
end)

describe("the program that plays a scene", function()
  it("has the scene's prints in order with its own", function()
    local program = "print(1) local game = require('boxwood.scene').open('.') print(3)"
    assert.equal("1\n2\n3\n", in_own_process("print(2)", program).stdout)
  end)

  it("is told of a mod that fails, once, and may go on without it", function()
    local files = { ["main.lua"] = "", ["early/a/init.lua"] = "error('at once')" }
    files["late/b/init.lua"] = "scene:on('update', function() assert(scene.frame < 3, 'no') end)"
    files["late/c/init.lua"] = "scene:on('draw', function() error('unseen') end)"
    local program = [[
      local open = require("boxwood.scene").open
      print(pcall(open, ".", { mods = "early" }))
      local game = open(".", { mods = "late" })
      print(pcall(game.step, game, 9))
      print(pcall(game.draw, game))
      print(game:step(), game:eval("return scene.frame"))]]
    host.in_folder(files, function(folder)
      assert.matches(
        "^false\tmod a .*at once\nfalse\tmod b .*no\nfalse\tmod c .*unseen\ntrue\t4\n$",
        host.succeeded(folder:shell("lua5.4 -", program)).stdout
      )
    end)
  end)

  it("frees a game that is closed, collected or left open, and few pile up", function()
    local script = "big = ('x'):rep(1 << 22) setmetatable(_G, { __gc = function() print('-') end })"
    local printed = in_own_process(
      script,
      [[local function open() return require("boxwood.scene").open(".", { trust = true }) end
      do local game <close> = open() end
      print("closed")
      for _ = 1, 20 do open() end
      print("dropped")
      kept = open()]]
    ).stdout
    assert.is_true(#printed:match("^%-\nclosed\n(.*)dropped") >= 2 * 15)
    assert.equal(22, select(2, printed:gsub("%-", "")))
  end)

  local on_linux = host.read("/proc/self/status") and it or pending

  on_linux("keeps its signals, and loads no graphics for the plain module", function()
    local result = in_own_process(
      "",
      [[local function own(name) return io.open("/proc/self/" .. name):read("a") end
      local function signals() return own("status"):match("SigBlk.*SigCgt:%s*%x+") end
      require("boxwood")
      local before, has_cairo = signals(), own("maps"):find("cairo")
      require("boxwood.scene").open("."):step()
      print(has_cairo, before == signals(), own("maps"):find("cairo") ~= nil)]]
    )
    assert.equal("nil\ttrue\ttrue\n", result.stdout)
  end)
end)
