local embedding = require("spec.support.embedding")
local host = require("spec.support.host")

-- Takes the steps of steps.c with this scene, and with `mod` as the mod named extra.
local function play(steps, scene, mod)
  local files = { ["scene.lua"] = scene or "", ["mods/extra/init.lua"] = mod or "" }
  return embedding.run("steps", steps, files)
end

describe("a game's own function", function()
  it("is a global of the scene and of each mod, which cannot take it from the other", function()
    local scene = [[say("scene") scene:on("start", function() say("still") end)]]
    local printed = play("create add=say load mods start", scene, [[say("mod") say = nil]])
    assert.equal("say: scene\nsay: mod\nsay: still\n", printed)
  end)

  it("raises at the script's line, and a mod's bad call costs only that mod", function()
    assert.matches(
      "^status 1: scene.lua:2: bad argument #1",
      play("create add=say load", "\nsay()")
    )
    assert.equal("mod extra: status 1\n", play("create add=say load mods start", "", "say()"))
  end)

  it("is refused under a name that is taken, or once the scene has loaded", function()
    assert.equal(
      ("status 2: scripts have a global of that name already\n"):rep(4)
        .. "status 2: functions are added before the scene loads\n",
      play("create add=say add=say add=print add=Box add=scene load add=late")
    )
  end)

  it("hides a global that came after the first release", function()
    local scene = [[Image("one") Circle("two") Color.say("three")]]
    assert.equal(
      "Image: one\nCircle: two\nColor.say: three\n",
      play("create add=Image add=Circle add=Color.say load", scene)
    )
  end)

  it("cannot call the runtime that called it", function()
    assert.equal(
      "status 2: a callback cannot call the runtime that called it\n",
      play("create add=reenter load start", [[scene:on("start", reenter)]])
    )
  end)

  it("uses up neither the mods nor the start by asking for them", function()
    local scene = [[scene:on("news", function() reenter("mods") reenter("start") end)
      scene:on("start", function() say("start") end)]]
    assert.equal(
      ("status 2: a callback cannot call the runtime that called it\n"):rep(2)
        .. "not cancelled\nsay: mod\nsay: start\n",
      play("create add=reenter add=say load emit mods start", scene, [[say("mod")]])
    )
  end)
end)

describe("an event from C", function()
  it("reaches handlers with its arguments, and can be cancelled", function()
    local scene =
      [[scene:on("news", function(a, b) say(("%s %s"):format(a, b)) return a ~= "no" end)]]
    assert.equal(
      "say: nil nil\nnot cancelled\nsay: no 7\ncancelled\n",
      play("create add=say load emit emit=no", scene)
    )
  end)

  it("draws on the scene's random numbers, even after a drawing has failed", function()
    local scene = [[scene:on("draw", error)
      scene:on("news", function() say(math.random(1 << 40)) end)]]
    assert.equal(
      play("create add=say load emit", scene),
      play("create add=say load draw emit", scene):match("say: .*")
    )
  end)

  it("needs a loaded scene", function()
    assert.matches("^status 2: an event needs a loaded scene", play("create emit"))
  end)
end)

describe("entities read from C", function()
  local scene = [[
    local first = scene:add(Box(1, 2, 3, 4), { name = "a", tags = { "x", "y" }, own = 2.5 })
    local body = scene:add(Box(0, 0, 1, 1), { name = "b", own = "12", body = true })
    scene:add(Point(5, 6), { own = {} })
    scene.world:set(body, 10, 20, 1, 1)
    scene:on("update", function() scene:remove(first) end)]]

  it("come in the order added, with today's bounds, their tags and own fields", function()
    assert.equal(
      "a 1 2 4 6 2.5 - #x #y\nb 10 20 11 21 -1 12\n- 5 6 5 6 -1 -\n",
      play("create load list", scene)
    )
  end)

  it("are found by name, and not before a scene has loaded", function()
    assert.equal(
      "none\nb 10 20 11 21 -1 12\nnone\n",
      play("create find=b load find=b find=c", scene)
    )
  end)

  it("give the fallback for a field once they have gone", function()
    assert.equal("2.5\n-1\n", play("create load start first frame first", scene))
  end)

  it("have valid UTF-8 for names and tags", function()
    local odd = [[scene:add(Point(0, 0), { name = "\255", tags = { "a\0" } })]]
    assert.equal("\u{FFFD} 0 0 0 0 -1 - #a\u{FFFD}\n", play("create load list", odd))
  end)
end)

describe("the library", function()
  it("prints nothing and does not exit, whatever a script does", function()
    local printed = play("create load first", [[print(1) io.write(2) os.exit(9)]])
    assert.matches("^status 1: scene.lua:1: os.exit is not available[^\n]*\n%-1\n$", printed)
  end)

  it("takes a signal only when asked", function()
    local before, after = play("signals create load start frame signals"):match("(%d+)\n(%d+)")
    assert.equal(before, after)
    assert.equal(before + 1, tonumber(play("timer create load signals")))
  end)

  it("holds scripts and mods to the limits without a signal", function()
    local spin = "while true do pcall(function() while true do end end) end"
    local eat = "local all = {} while true do all[#all + 1] = ('x'):rep(100000) end"
    assert.matches("^status 3: scene.lua:1: .*time limit", play("create load", spin))
    assert.matches("^status 3: scene.lua:1: .*memory limit", play("create load", eat))
    assert.equal("mod extra: status 3\n", play("create load mods start frame", "", spin))
  end)

  it("opens the module in the game's own Lua state", function()
    local code = [[local b = require("boxwood") local world = b.World()
      world:add("wall", 5, 0, 1, 9) world:add("hero", b.Box(0, 0, 1, 1))
      print(Box, world:move("hero", 9, 0))]]
    assert.equal("nil\t4.0\t0.0\t1\n", play(host.quote("lua=" .. code)))
  end)

  it("exports what boxwood.h declares, and nothing else", function()
    local declared, exported = {}, {}
    for name in host.read("src/boxwood.h"):gmatch("\nBOXWOOD_API [^(]-([%w_]+)%(") do
      declared[name] = true
    end
    local library = host.quote(embedding.build .. "/libboxwood.so")
    local listing = assert(io.popen("nm -D --defined-only " .. library))
    for name in listing:read("a"):gmatch(" (%a[%w_]+)\n") do
      exported[name] = true
    end
    listing:close()
    assert.is_true(declared.boxwood_create)
    assert.are.same(declared, exported)
  end)
end)

describe("the example in the manual", function()
  it("compiles against the shared library and plays its scene with a mod", function()
    local files = {
      ["game.c"] = host.read("scripts/embedding/game.c"),
      ["game.lua"] = host.read("scripts/embedding/game.lua"),
      ["boxwood.h"] = host.read("src/boxwood.h"),
      ["mods/bonus/init.lua"] = "award(5)",
    }
    -- The settings are the build's compiler and flags, sanitizers included.
    local commands = ([[%s -Werror -I. game.c -L"$build" -Wl,-rpath,"$build" -lboxwood \
      $(pkg-config --cflags --libs lua5.4 2>/dev/null || pkg-config --cflags --libs lua) -o game &&
      ./game game.lua mods]]):format(host.read(embedding.build .. "/settings"):match("[^\n]*"))
    host.in_folder(files, function(folder)
      local result = folder:shell(("build=%s\n%s"):format(host.quote(embedding.build), commands))
      assert.equal(
        "hero at 60, health 3\nscore 15, marks to paint 1\n",
        host.succeeded(result).stdout
      )
    end)
  end)
end)
