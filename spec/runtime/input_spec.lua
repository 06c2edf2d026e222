-- Gamepad axes, the wheel, typing and resizing, as a scene gets them from a recording.
local host = require("spec.support.host")
local script = require("spec.support.scene_script")

local ASK = "scene:setup{ width = 100, height = 50, wheel = true, typing = true, resizable = true }"
local TELL = [[
  for _, name in ipairs{ "key", "typed", "wheel", "resize" } do
    scene:on(name, function(...) print(scene.frame, name, ...) end)
  end
]]

local function files_for(recording)
  return { ["input.txt"] = "boxwood input 2\n" .. recording }
end

local function replayed(text, recording)
  return script.printed(text, { "--input", "input.txt" }, files_for(recording))
end

describe("scene:axis", function()
  it("is 0 without a pad, and holds each pad's last value", function()
    local text = [[scene:on("update", function()
      print(scene:axis("left_x"), scene:axis("left_x", 2), scene:axis("right_trigger"))
    end)]]
    assert.equal(
      "0.0 0.0 0.0\n-0.5 1.0 0.0\n-0.5 1.0 0.25",
      replayed(text, "2 axis left_x -0.5\n2 axis left_x 1 2\n3 axis right_trigger 0.25")
    )
  end)

  it("has its new value in that frame's key events", function()
    local text = [[scene:on("key", function(key) print(key, scene:axis("left_y")) end)]]
    assert.equal("pad_a 1.0", replayed(text, "1 key pad_a down\n1 axis left_y 1"))
  end)

  it("is held from the start and through a restart", function()
    local text = [[print(scene:axis("left_x")) scene:on("key", function() scene:restart() end)]]
    assert.equal("0.5\n-1.0", replayed(text, "0 axis left_x 0.5\n1 axis left_x -1\n1 key r down"))
  end)

  it("lists the axes for an unknown name, and refuses an unknown pad", function()
    script.fails("scene:axis('leftx')", "unknown axis leftx; known: left_x, left_y,")
    script.fails("scene:axis('left_x', 0)", "pads are counted from 1 to 8, got 0")
  end)
end)

describe("the wheel, typing and resizing", function()
  local EVENTS = "1 wheel 0 -1\n1 typed A%20%C3%BC\n1 key backspace down\n1 typed b\n1 resize 80 60"

  it("fire nothing unasked", function()
    assert.equal("1 key backspace true", replayed(TELL, EVENTS))
  end)

  it("fire once asked for, with typing in its order among the keys", function()
    assert.equal(
      "1 resize 80.0 60.0\n1 typed A ü\n1 key backspace true\n1 typed b\n1 wheel 0.0 -1.0",
      replayed(ASK .. TELL, EVENTS)
    )
  end)

  it("can be turned off again", function()
    local text = ASK .. TELL .. "scene:on('typed', function() scene:setup{ typing = false } end)"
    assert.equal("1 typed a", replayed(text, "1 typed a\n2 typed b"))
  end)

  it("give the picture the new size, and tell only of a change", function()
    local arguments = { "--input", "input.txt", "-o", "-" }
    local recording = files_for("1 resize 100 50\n2 resize 300 200\n3 resize 300 200")
    local result = host.succeeded(host.run(ASK .. TELL, arguments, recording))
    local saved = host.decode(result.stdout)
    assert.same({ 300, 200 }, { saved.width, saved.height })
    assert.equal("2\tresize\t300.0\t200.0\n", result.stderr)
  end)

  it("must be asked for with a boolean", function()
    script.fails("scene:setup{ wheel = 1 }", "wheel")
  end)
end)
