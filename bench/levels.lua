-- A large Tiled map becoming a playable scene, against expat alone reading the file.
local maps = require "bench.support.maps"
local measure = require "bench.support.measure"

local PROGRAM = measure.BUILD .. "/bench/levels"

---@param path string
---@param with_art boolean
---@return { entities: number, seconds: number, expat: number, bytes: number }
local function load_map(path, with_art)
  local entities, seconds, expat, bytes =
    measure.numbers_from(("'%s' '%s' %s"):format(PROGRAM, path, with_art))
  return { entities = entities, seconds = seconds, expat = expat, bytes = bytes }
end

---@param title string
---@param path string of a 1,000 x 1,000 map, which this removes
---@return number bytes that the scene keeps without art
local function report(title, path)
  local plain, drawn = load_map(path, false), load_map(path, true)
  os.remove(path)
  measure.heading(("A 1,000 x 1,000 CSV map, %s (entities: %d)"):format(title, plain.entities))
  measure.slowdown("loading, over expat alone", plain.seconds, plain.expat, 10)
  measure.slowdown("the same with art", drawn.seconds, drawn.expat, 10)
  local detail = ("(%.0f kB against %.0f kB)"):format(drawn.bytes / 1024, plain.bytes / 1024)
  measure.report("art, a cell", (drawn.bytes - plain.bytes) / 1e6, "B", detail, { at_most = 5 })
  return plain.bytes
end

report("full", maps.full(1000, 1000))
report("broken by holes", maps.broken(1000, 1000))
local bytes = report("of islands", maps.islands(1000))

local small = maps.islands(250)
local small_bytes = load_map(small, false).bytes
os.remove(small)
measure.report(
  "memory, over the same boxes in 250 x 250",
  bytes / small_bytes,
  "x",
  ("(%.0f kB against %.0f kB)"):format(bytes / 1024, small_bytes / 1024),
  { at_most = 1.1 }
)
