-- What the module needs a process of its own for.
local host = require("spec.support.host")

-- What stock Lua prints for the program, with an optional NAME=value in its environment.
local function lua_output(program, setting)
  return host.in_folder({}, function(folder)
    local command = ("cd %s && %s lua5.4 -"):format(host.quote(host.root), setting or "")
    return host.succeeded(folder:shell(command, program)).stdout
  end)
end

describe("a long mixed run", function()
  it("gives the same bits with and without the vector path", function()
    local program = [[
      local crowds, random = require "spec.support.crowds", require("spec.support.random").new(7)
      io.write(crowds.play(crowds.mixed(random, 200), random, 220, 150))
    ]]
    local usual = lua_output(program)
    assert.truthy(usual:find("crush") and usual:find("enter"))
    assert.is_true(usual == lua_output(program, "BOXWOOD_SIMD=off"))
  end)
end)

describe("a world's memory", function()
  local it = host.read("/proc/self/status") and it or pending

  -- The collector does not count what the core allocates, so the system is asked.
  local function kilobytes_kept_by(work)
    return tonumber(lua_output([[
      local function resident()
        collectgarbage()
        return tonumber(io.open("/proc/self/status"):read("a"):match("VmRSS:%s*(%d+)"))
      end
      local world = require("boxwood").World()
      world:add("faller", 0, 0, 10, 10, { kind = "actor" })
      world:move("faller", 0, 1)
      resident()
      local before = resident()
    ]] .. work .. " print(resident() - before)"))
  end

  it("does not grow in a long fall", function()
    assert.is_true(
      kilobytes_kept_by("for y = 64, 12800000, 64 do world:move('faller', 0, y) end") < 1024
    )
  end)

  it("does not grow with the size of a box", function()
    assert.is_true(
      kilobytes_kept_by("world:add('huge', 0, 0, 2e4, 2e4) world:query(0, 0, 1, 1)") < 1024
    )
  end)
end)
