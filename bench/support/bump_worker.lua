-- Runs the lattice on a module with bump.lua's interface, in an interpreter of its own so that its
-- garbage slows nobody else. For each line that it reads, "move" or "query", it prints the seconds
-- of one.
-- Usage: bump_worker.lua MODULE MOVERS FRAMES
local lattice = require "bench.support.lattice"

package.path = (os.getenv("BUMP_DIR") or ".") .. "/?.lua;" .. package.path
local count, frames = tonumber(arg[2]), tonumber(arg[3])
local scene = lattice.fill(require(arg[1]).newWorld(64), count --[[@as integer]])
lattice.time(lattice.bump_move, scene, lattice.WARM_UP_FRAMES)

print(0)
io.stdout:flush()
for work in io.lines() do
  print(lattice.time(lattice["bump_" .. work], scene, frames --[[@as integer]]))
  io.stdout:flush()
end
