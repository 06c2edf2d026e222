local host = require("spec.support.host")
local script = require("spec.support.scene_script")

local function warnings(text, arguments, files)
  return host.succeeded(host.run(text, arguments, files)).stderr
end

describe("a warning", function()
  it("can come from a confined script", function()
    assert.equal("boxwood: warning: row 3\n", warnings('warn("@on") warn("row ", 3)'))
    script.fails("warn({})", "string expected")
  end)

  it("names the event that was probably meant, once and with the line", function()
    for typed, meant in pairs({ drw = "draw", darw = "draw", Draw = "draw", keydown = "key" }) do
      local expected = 'boxwood: warning: scene.lua:1: no built-in event is called "%s"; '
        .. 'did you mean "%s"?\n'
      local text = ("for _ = 1, 2 do scene:on(%q, print) end"):format(typed)
      assert.equal(expected:format(typed, meant), warnings(text))
    end
  end)

  it("names the key that was probably meant, once", function()
    for typed, meant in pairs({ enter = "return", Left = "left", rigth = "right", W = "w" }) do
      local said = warnings(("for _ = 1, 2 do scene:key_down(%q) end"):format(typed))
      assert.matches(
        ('^[^\n]*key is called "%s"; did you mean "%s"%%?\n$'):format(typed, meant),
        said
      )
    end
    local files = { input = "boxwood input 1\n1 key esc down\n2 key esc up\n" }
    assert.matches('^[^\n]*did you mean "escape"%?\n$', warnings("", { "--input", "input" }, files))
  end)

  it("leaves built-in names and a game's own alone", function()
    local text = [[
      for name in ("update draw drag key updated drawn star hits coin"):gmatch("%S+") do
        scene:on(name, print)
      end
      for name in ("left up p u w 1 return tab gamepad_a"):gmatch("%S+") do
        scene:key_down(name)
      end]]
    assert.equal("", warnings(text))
  end)

  it("names the field that was probably meant, once", function()
    for typed, meant in pairs({
      fontsize = "font_size",
      strokeWidth = "stroke_width",
      ["font-size"] = "font_size",
      Fill = "fill",
      lable = "label",
    }) do
      local expected = 'boxwood: warning: scene.lua:1: no built-in field is called "%s"; '
        .. 'did you mean "%s"?\n'
      for _, text in ipairs({
        "scene:add(Point(0, 0), { [%q] = 1 })",
        "scene:add(Point(0, 0))[%q] = 1",
      }) do
        local twice = "for _ = 1, 2 do " .. text:format(typed) .. " end"
        assert.equal(expected:format(typed, meant), warnings(twice))
      end
    end
  end)

  it("says once that a setting belongs in the body", function()
    for name, value in pairs({ velocity = "Point(1, 0)", layer = "2", kind = "'actor'" }) do
      local text = "for _ = 1, 2 do scene:add(Box(0, 0, 1, 1), { body = true, %s = %s }) end"
      local expected = "boxwood: warning: scene.lua:1: %s beside body does nothing; "
        .. "did you mean body = { %s = ... }?\n"
      assert.equal(expected:format(name, name), warnings(text:format(name, value)))
    end
  end)

  it("leaves a game's own fields alone", function()
    local text = [[
      scene:add(Point(0, 0), { velocity = Point(1, 0), layer = 2, tag = "a", labels = {}, x = 1 })
      scene:add(Box(0, 0, 1, 1), { body = true, kind = "slime", layer = "sky", font = "serif" })
      scene:add(Box(0, 0, 1, 1), { body = { layer = 4 }, layer = 2 })]]
    assert.equal("", warnings(text))
  end)

  it("says that a mods folder holds no mod", function()
    assert.matches("mods adds no mod", warnings("", { "--mods", "mods" }, { ["mods/a.lua"] = "" }))
  end)
end)

describe("an error", function()
  it("ends with the frame that it came in, if any", function()
    local late = 'scene:on("update", function() assert(scene.frame < 37) end)'
    assert.matches("\n  in frame 37\n$", script.fails(late, "assertion", { "--frames", "99" }))
    assert.not_matches("in frame", script.fails("error('early')", "early"))
  end)

  it("says why an entity is not in the world", function()
    local add = 'local ball = scene:add(Box(0, 0, 1, 1), { name = "ball" }) '
    local move = " scene.world:move(ball, 1, 1)"
    script.fails(add .. move, 'Entity("ball", Box(0, 0, 1, 1)) has no body')
    script.fails(add .. "scene:remove(ball)" .. move, "has been removed from the scene")
  end)

  it("says that a mod has no init.lua when it has a main.lua", function()
    local arguments, files = { "--mods", "mods", "--strict" }, { ["mods/a/main.lua"] = "" }
    script.fails("", "there is no mods/a/init.lua", arguments, files)
  end)

  it("says to require a module without its ending", function()
    script.fails('require "a.lua"', 'leave out the ".lua"', {}, { ["a.lua"] = "" })
  end)

  it("names a script that starts with a terminal's colour code", function()
    script.fails("\27[1mprint(1)", "scene.lua:1: the file starts with an escape character")
  end)

  it("refuses options for a saved scene", function()
    local files = { ["a.json"] = '{"format": 1, "entities": []}' }
    script.fails('scene:load("a.json", {})', "only a level takes options", {}, files)
  end)
end)
