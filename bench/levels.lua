-- A large Tiled map becoming a playable scene, against expat alone reading the file.
local Random = require "spec.support.random"
local measure = require "bench.support.measure"

local PROGRAM = measure.BUILD .. "/bench/levels"
local ISLANDS = 45 -- a side; each merges to one box

---@param side integer in tiles
---@return string path
local function write_map(side)
  local random, path, pitch = Random.new(1), os.tmpname(), side / ISLANDS
  local file = assert(io.open(path, "w"))
  local size = ('width="%d" height="%d"'):format(side, side)
  file:write('<map tilewidth="16" tileheight="16" ', size, "><layer ", size, ">")
  file:write('<properties><property name="collidable" type="bool" value="true"/></properties>')
  file:write('<data encoding="csv">\n')
  for y = 0, side - 1 do
    local row = {}
    for x = 0, side - 1 do
      row[x + 1] = x % pitch < 0.7 * pitch and y % pitch < 0.5 * pitch and random:integer(1, 40)
        or 0
    end
    file:write(table.concat(row, ","), y < side - 1 and ",\n" or "\n")
  end
  file:write("</data></layer></map>\n")
  file:close()
  return path
end

---@param side integer
---@return number bodies, number ours, number expat, number bytes
local function load_map(side)
  local path = write_map(side)
  local bodies, ours, expat, bytes = measure.numbers_from(("'%s' '%s'"):format(PROGRAM, path))
  os.remove(path)
  return bodies, ours, expat, bytes
end

measure.heading("A 1,000 x 1,000 CSV map")
local bodies, ours, expat, bytes = load_map(1000)
measure.slowdown(("to %d bodies, over expat alone"):format(bodies), ours, expat, 10)
local _, _, _, small_bytes = load_map(250)
local detail = ("(%.0f kB against %.0f kB)"):format(bytes / 1024, small_bytes / 1024)
measure.report(
  "memory, over the same boxes in 250 x 250",
  bytes / small_bytes,
  "x",
  detail,
  { at_most = 1.1 }
)
