local host = require("spec.support.host")
local script = require("spec.support.scene_script")

-- What the script prints while those lines are replayed, with " | " for line breaks.
local function played(text, lines, ...)
  local files = { ["input.txt"] = "boxwood input 1\n" .. table.concat(lines, "\n") }
  return (script.printed(text, { "--input", "input.txt", ... }, files):gsub("\n", " | "))
end

local function after_frames(count, text, ...)
  return played(text, { count .. " end" }, ...)
end

describe("a frame", function()
  it("fires its events in the documented order", function()
    local text = [[
      scene:add(Box(0, 0, 10, 10), { draggable = true })
      local body = { kind = "actor", reports = true, velocity = { 600, 0 } }
      scene:add(Box(100, 0, 10, 10), { body = body })
      scene:add(Box(115, 0, 10, 10), { body = true })
      for event in ("draw late_update hit update drag pointer key start"):gmatch("%S+") do
        scene:on(event, function() print(event) end)
      end
      scene:after(0, function() print("timer") end)]]
    assert.are.equal(
      "start | key | pointer | drag | timer | update | hit | late_update | draw",
      played(text, { "1 pointer down 5 5", "1 key a down" }, "-o", "out.svg")
    )
  end)

  it("lasts a sixtieth of a second", function()
    local text = [[scene:on("update", function(dt)
      if scene.frame % 60 == 0 then print(scene.frame, scene.time, dt == 1 / 60) end
    end)]]
    assert.are.equal("60 1.0 true | 120 2.0 true", after_frames(120, text))
  end)

  it("ends the run with the file and line of a handler that fails", function()
    script.fails('\nscene:on("update", function() error("no") end)', "scene.lua:2: no", {
      "--frames",
      "3",
    })
  end)

  for event, kind in pairs({ hit = "solid", enter = "trigger" }) do
    it(("drops the pending %s of a removed entity"):format(event), function()
      local text = ([[
        local target = scene:add(Box(15, 0, 10, 100), { body = { kind = %q } })
        for y = 0, 50, 50 do
          local body = { kind = "actor", reports = true, velocity = { 600, 0 } }
          scene:add(Box(0, y, 10, 10), { body = body })
        end
        scene:on(%q, function(_, other)
          print(other == target)
          if scene.args[1] then scene:remove(target) end
        end)]]):format(kind, event)
      assert.are.equal("true | true", after_frames(1, text))
      assert.are.equal("true", after_frames(2, text, "--", "remove"))
    end)
  end
end)

describe("input", function()
  local KEYS =
    [[scene:on("key", function(key, down) print(scene.frame, key, down, scene:key_down(key)) end)]]

  it("does not repeat a held key", function()
    assert.are.equal(
      "1 a true true | 4 a false false",
      played(KEYS, { "1 key a down", "2 key a down", "4 key a up", "5 key a up" })
    )
  end)

  it("fires both a press and a release within one frame", function()
    assert.are.equal(
      "2 space true true | 2 space false false",
      played(KEYS, { "2 key space down", "2 key space up" })
    )
  end)

  it("gives the pointer in the scene and on the picture", function()
    local text = [[
      scene:setup{ width = 200, height = 200 }
      scene.camera = Box(50, 50, 100, 100)
      scene:on("pointer", function(action, point, button)
        print(action, point.x, button, scene.pointer.screen.x, scene.pointer.down)
      end)]]
    assert.are.equal(
      "down 60.0 1 20.0 true | move 70.0 0 40.0 true | up 70.0 2 40.0 true | up 70.0 1 40.0 false",
      played(text, {
        "1 pointer down 60 60",
        "1 pointer move 70 60",
        "2 pointer up 70 60 2",
        "2 pointer up 70 60",
      })
    )
  end)
end)

describe("dragging", function()
  -- Prints each phase with the proposed x, and at the end where the box is.
  local function dragged(reaction, body)
    local text = ([[
      scene:setup{ gravity = { 0, 1000 } }
      local box = scene:add(Box(0, 0, 10, 10), { draggable = true, body = %s })
      scene:on("drag", function(entity, proposed, phase) print(phase, proposed.x) %s end)
      scene:on("key", function() print(box.shape.x, box.shape.y) end)]]):format(
      body or "false",
      reaction
    )
    return played(text, {
      "1 pointer down 5 5",
      "2 pointer move 15 5",
      "3 pointer move 25 5",
      "9 key a down",
      "9 pointer up 35 5",
    })
  end

  it("moves the entity as far as the pointer has gone from the grab", function()
    assert.are.equal("start 0.0 | move 10.0 | move 20.0 | 20.0 0.0 | end 30.0", dragged(""))
  end)

  it("holds an actor against gravity", function()
    assert.are.equal(dragged(""), dragged("", "{ kind = 'actor' }"))
  end)

  it("does not happen when its start is cancelled", function()
    assert.are.equal("start 0.0 | 0.0 0.0", dragged("return phase ~= 'start'"))
  end)

  it("goes on from the grab after a cancelled move", function()
    assert.are.equal(
      "start 0.0 | move 10.0 | move 20.0 | 0.0 0.0 | end 30.0",
      dragged("return phase ~= 'move'")
    )
  end)

  it("ends when the entity is removed", function()
    for _, body in ipairs({ "false", "{ kind = 'actor' }" }) do
      assert.are.equal(
        "start 0.0 | move 10.0 | 0.0 0.0",
        dragged("if phase == 'move' then scene:remove(entity) collectgarbage() end", body)
      )
    end
  end)
end)

describe("timers", function()
  it("fire in the first frame at or after their time, in the order made", function()
    local text = [[
      for name, seconds in ("a0.11 b0.1 c0.1 d0"):gmatch("(%a)(%S+)") do
        scene:after(tonumber(seconds), function() print(name, scene.frame) end)
      end]]
    assert.are.equal("d 1 | b 6 | c 6 | a 7", after_frames(20, text))
  end)

  it("do not drift", function()
    local text = [[
      local count = 0
      scene:every(0.07, function()
        count = count + 1
        assert(scene.frame == (count * 42 + 9) // 10)
        if count == 10000 then print(scene.time) end
      end)]]
    assert.are.equal("700.0", after_frames(42000, text))
  end)

  it("can be stopped, also by themselves and twice", function()
    local text = [[
      local other, own = scene:after(0.5, function() print("other") end)
      own = scene:every(0.1, function()
        print(scene.frame)
        scene:off(own) scene:off(own) scene:off(other)
      end)]]
    assert.are.equal("6", after_frames(60, text))
  end)

  it("refuse a negative time", function()
    script.fails("scene:after(-1, print)", "time must not be negative")
  end)
end)

describe("scene.paused", function()
  it("stops time, timers, updates and the world, but not input", function()
    local text = [[
      local ball = scene:add(Box(0, 0, 1, 1), { body = { kind = "actor", velocity = { 60, 0 } } })
      local calls = 0
      local function count() calls = calls + 1 end
      scene:on("update", count) scene:on("late_update", count) scene:every(0, count)
      scene:on("key", function(_, down)
        scene.paused = down
        print(scene.frame, scene.time * 60, calls, ball.shape.x)
      end)]]
    assert.are.equal(
      "3 2.0 6 2.0 | 50 2.0 6 2.0 | 51 3.0 9 3.0",
      played(text, { "3 key p down", "50 key p up", "51 key p down" })
    )
  end)
end)

describe("restarting and quitting", function()
  it("carries storage and held keys over, and nothing else", function()
    local text = [[
      storage.loads = (storage.loads or 0) + 1
      print(storage.loads, scene.frame, scene:key_down("r"), leftover)
      leftover = true
      scene:on("key", function(_, down)
        if down then scene:restart() else print(scene.frame) end
      end)]]
    assert.are.equal(
      "1 0 false nil | 2 0 true nil | 2",
      played(text, { "3 key r down", "5 key r up" })
    )
  end)

  it("ends a script that restarts whenever it loads", function()
    local result = host.run("scene:restart()")
    assert.are.equal(3, result.status)
    assert.matches("scene:restart() every time", result.stderr, 1, true)
  end)

  it("finishes the frame on a quit, which wins over a restart", function()
    local text = [[
      scene:on("update", function() if scene.frame == 2 then scene:quit() scene:restart() end end)
      scene:on("late_update", function() print(scene.frame) end)]]
    assert.are.equal("1 | 2", after_frames(10, text))
  end)
end)

describe("math.random in draw", function()
  it("does not depend on how many numbers the scene has taken", function()
    local text = [[
      local random = math.random
      scene:on("update", function() for _ = 1, tonumber(scene.args[1]) do random() end end)
      scene:on("draw", function() print(random(1 << 40)) end)]]
    local function drawn(frames, taken)
      return after_frames(frames, text, "-o", "out.svg", "--", taken)
    end
    assert.are.equal(drawn(2, "0"), drawn(2, "5"))
    assert.are_not.equal(drawn(2, "0"), drawn(3, "0"))
  end)
end)
