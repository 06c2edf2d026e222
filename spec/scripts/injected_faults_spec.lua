-- Makes each statement of the platformer's mods fail in turn.
local Random = require "spec.support.random"
local host = require("spec.support.host")

local GAME = host.root .. "/scripts/games/platformer"
local MODS = { "double_jump", "slimes", "stomp" }
local FRAMES = 130

-- Runs right, jumps twice, and is then dropped on a slime and walked into another.
local INPUT =
  "boxwood input 1\n1 key right down\n5 key space down\n15 key space up\n25 key space down\n"
local DRIVER = [[
  local function place(rise)
    local player, slime = scene:find("player"), scene:each("slime")()
    if slime then
      player.shape = player.shape:with { left = slime.shape.left, bottom = slime.shape.top - rise }
      scene.world:set_velocity(player, 0, rise > 0 and 100 or -50)
    end
  end
  scene:after(1.5, function() place(2) end)
  scene:after(1.8, function() place(-15) end)
  scene:on("late_update", function() storage.frame = scene.frame end)
]]

-- The lines of a mod, and the numbers of those before which a statement can stand.
local function statements_of(mod)
  local lines, places = {}, {}
  for line in io.lines(("%s/mods/%s/init.lua"):format(GAME, mod)) do
    lines[#lines + 1] = line
  end
  local function with(place, statement)
    local before, rest = table.concat(lines, "\n", 1, place - 1), table.concat(lines, "\n", place)
    return before .. (place > 1 and "\n" or "") .. statement .. rest
  end
  for place, line in ipairs(lines) do
    local is_code = line:find("^%s*%a") and not line:find("^%s*end")
    places[#places + 1] = is_code and load(with(place, "do end; ")) and place or nil
  end
  return places, with
end

describe("the platformer, when a statement of a mod fails", function()
  for _, mod in ipairs(MODS) do
    it("goes on and names " .. mod, function()
      local places, with = statements_of(mod)
      host.in_folder({ ["mods/zz/init.lua"] = DRIVER, ["input.txt"] = INPUT }, function(folder)
        host.succeeded(folder:shell(("cp -R %s/mods/* mods"):format(host.quote(GAME))))

        -- Returns whether the statement ran in that frame or later.
        local function fails(place, frame)
          local fault = "if scene.frame >= %d then print('reached') error('injected') end; "
          folder:write(("mods/%s/init.lua"):format(mod), with(place, fault:format(frame)))
          local command = 'rm -f s.json; "$BOXWOOD" run %s/main.lua --mods mods --input input.txt '
            .. "--frames %d --state s.json -o a.svg"
          local result = folder:shell(command:format(host.quote(GAME), FRAMES))
          local where = ("line %d from frame %d: %s"):format(place, frame, result.stderr)
          assert(result.status == 0, where)
          assert.equal(FRAMES, host.decode(folder:read("s.json")).mods.zz.frame, where)
          local named = {}
          for name in result.stderr:gmatch("boxwood: mod (%S+) is ") do
            named[#named + 1] = name
          end
          local is_reached = result.stdout:find("reached") ~= nil
          local expected = not is_reached and "" or mod == "slimes" and "slimes stomp" or mod
          assert.equal(expected, table.concat(named, " "), where)
          return is_reached
        end

        local reached, late = 0, 0
        for i, place in ipairs(places) do
          if fails(place, 0) then
            reached = reached + 1
            late = late + (fails(place, Random.new(i):pick({ 1, 20, 85 })) and 1 or 0)
          end
        end
        assert(reached >= 0.85 * #places, ("only %d of %d statements ran"):format(reached, #places))
        assert(late >= 5, ("only %d ran in play"):format(late))
      end)
    end)
  end
end)
