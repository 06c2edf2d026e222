local display = require("spec.support.display")
local host = require("spec.support.host")

describe("boxwood play", function()
  if not display.provide() then
    return
  end

  local function play(folder, arguments)
    local command = 'XDG_DATA_HOME="$PWD/data" %s "$BOXWOOD" play %s'
    return folder:shell(command:format(display.unseen, arguments))
  end

  local COUNTER = "storage.runs = (storage.runs or 0) + 1; print(storage.runs)"

  it("keeps storage in the user's data folder, under the id", function()
    host.in_folder({ ["my game/main.lua"] = COUNTER }, function(folder)
      local function count(arguments)
        return host.succeeded(play(folder, arguments .. " --frames 1")).stdout
      end
      assert.equal("1\n", count("'my game'"))
      assert.equal("2\n", count("'./my game/../my game/main.lua'"))
      assert.equal("1\n", count("'my game' --id other"))
      assert.equal("3\n", count("'my game' --id 'my game-main'"))
      assert.equal("1\n", count("'my game' --state own.json"))
      local kept = folder:shell("ls data/boxwood/storage").stdout
      assert.equal("my game-main.json\nother.json\n", kept)
    end)
  end)

  it("keeps the storage from before an error, and never older than the last save", function()
    local script = [[
      print(storage.level)
      scene:after(0.05, function() storage.level = 2; scene:save() end)
      scene:after(0.1, function() storage.level = "half written"; error "broken" end)]]
    host.in_folder({ ["main.lua"] = script }, function(folder)
      local result = play(folder, "main.lua --frames 99")
      assert.equal(1, result.status)
      assert.matches("main.lua:3: broken", result.stderr)
      assert.equal("2\n", play(folder, "main.lua --frames 1").stdout)
    end)
  end)

  it("loads the mods beside the scene once, with any others", function()
    local files = {
      ["game/main.lua"] = "",
      ["game/mods/near/init.lua"] = "print 'near'",
      ["more/far/init.lua"] = "print 'far'",
    }
    host.in_folder(files, function(folder)
      for _, flags in ipairs({ "--mods more", "--mods game/mods/ --mods more" }) do
        local expected = { status = 0, stdout = "far\nnear\n", stderr = "" }
        assert.same(expected, play(folder, "game --frames 1 " .. flags))
      end
    end)
  end)

  it("gives no hints, but passes warnings on", function()
    local script = "scene:on('udpate', print); scene:key_down 'enter'; warn 'mine'"
    host.in_folder({ ["main.lua"] = script }, function(folder)
      assert.matches("did you mean", folder:boxwood({ "run", "main.lua" }).stderr)
      assert.equal("boxwood: warning: mine\n", play(folder, "main.lua --frames 1").stderr)
      assert.equal(2, play(folder, "main.lua --resume").status)
      assert.equal(2, folder:boxwood({ "run", "main.lua", "--id", "a" }).status)
    end)
  end)

  it("has no tools, no hover and no reloading", function()
    local script = [[
      scene:setup { width = 400, height = 300, title = "Boxwood game" }
      scene:add(Box(0, 0, 400, 300), { name = "all", fill = "#008080", stroke = "none" })
      scene:on("pointer", function(action, point, button) print(action, point.x, button) end)
      scene:on("key", print)
      print "loaded"]]
    display.play({ ["scene.lua"] = script }, function(view)
      view:wait_for_title("Boxwood game")
      view.folder:write("scene.lua", "print 'reloaded'")
      view:point(100, 100, "click 4 click 2 key F1 key F2 key F5 key F6 sleep 0.3")
      view:point(150, 120, "click 1 key a")
      view:wait_for_output("down\t100.0\t3\n.*down\t150.0\t1\n.*a\tfalse")
      local count = "import -silent -window %s -format %%k info:"
      assert.equal("1", view:shell(count:format(view.window)).stdout)
      assert.equal("", view:errors())
      assert.is_nil(view:output():find("reloaded"))
      assert.is_nil(view.folder:read("scene-1.png"))
    end)
  end)

  it("goes to full screen and back with F11 or Alt and Return", function()
    local script = [[
      scene:setup { width = 400, height = 300, title = "Boxwood game", resizable = true }
      scene:on("resize", function(width, height) print(("%d by %d"):format(width, height)) end)]]
    display.play({ ["scene.lua"] = script }, function(view)
      view:xdotool("key F11")
      view:wait_for_output("1280 by 900")
      view:xdotool("key alt+Return")
      view:wait_for_output("1280 by 900.*400 by 300")
    end, true)
  end)
end)
