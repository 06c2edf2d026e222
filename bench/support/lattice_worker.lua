-- Runs the lattice in an interpreter of its own, so that its garbage slows nobody else. For each
-- line that it reads, the name of a frame in lattice.lua, it prints the seconds of one mover.
-- Usage: lattice_worker.lua CONTENDER MOVERS FRAMES WARM_UP_FRAME
local lattice = require "bench.support.lattice"

---@param variable string names the folder of a checkout
---@param name string
local function require_from(variable, name)
  local folder = assert(os.getenv(variable))
  package.path = ("%s/?.lua;%s/?/init.lua;%s"):format(folder, folder, package.path)
  return require(name)
end

---@type table<string, fun(count: integer): lattice.Scene>
local CONTENDERS = {
  boxes = function(count)
    return lattice.fill(require("boxwood").World(), count, lattice.bouncing)
  end,
  shapes = function(count)
    return lattice.fill_with_shapes(require "boxwood", count)
  end,
  stand_in = function(count)
    return lattice.fill(require("boxwood.bump").newWorld(64), count)
  end,
  bump = function(count)
    return lattice.fill(require_from("BUMP_DIR", "bump").newWorld(64), count)
  end,
  slick = function(count)
    return lattice.fill_slick(require_from("SLICK_DIR", "slick"), count)
  end,
}

local count, frames = tonumber(arg[2]), tonumber(arg[3])
local scene = CONTENDERS[arg[1]](count --[[@as integer]])
lattice.time(lattice[arg[4]], scene, lattice.WARM_UP_FRAMES)

print(0)
io.stdout:flush()
for frame in io.lines() do
  print(lattice.time(lattice[frame], scene, frames --[[@as integer]]))
  io.stdout:flush()
end
