-- Runs the lattice on a module with bump.lua's interface, in an interpreter of its own so that its
-- garbage slows nobody else. Prints the seconds for a move and for a query.
-- Usage: bump_worker.lua MODULE MOVERS FRAMES ROUNDS
local lattice = require "bench.support.lattice"

package.path = (os.getenv("BUMP_DIR") or ".") .. "/?.lua;" .. package.path
local count, frames, rounds = tonumber(arg[2]), tonumber(arg[3]), tonumber(arg[4])
local scene = lattice.fill(require(arg[1]).newWorld(64), count --[[@as integer]])
lattice.time(lattice.bump_move, scene, lattice.WARM_UP_FRAMES)

local move, query = math.huge, math.huge
for _ = 1, rounds do
  move = math.min(move, lattice.time(lattice.bump_move, scene, frames --[[@as integer]]))
  query = math.min(query, lattice.time(lattice.bump_query, scene, frames --[[@as integer]]))
end
print(move, query)
