-- Tiled maps of one CSV layer, in varied tiles of 16 x 16 pixels, for the caller to remove.
local Random = require "spec.support.random"
local measure = require "bench.support.measure"

local maps = {}

local IMAGE = assert(os.getenv("PWD")) .. "/scripts/games/platformer/tiles.png"
local TILES = 96 -- the image's upper half, where some are opaque and some are not
local MAP = [[
<map tilewidth="16" tileheight="16" width="%d" height="%d">
<tileset firstgid="1" tilewidth="16" tileheight="16" columns="16"><image source="%s"/></tileset>
<layer width="%d" height="%d">
<properties><property name="collidable" type="bool" value="%s"/></properties>
<data encoding="csv">
%s
</data></layer></map>
]]

---@param columns integer
---@param rows integer
---@param collidable boolean
---@param gid_at fun(x: integer, y: integer): integer
---@return string path
local function write(columns, rows, collidable, gid_at)
  local lines = {}
  for y = 0, rows - 1 do
    local row = {}
    for x = 0, columns - 1 do
      row[x + 1] = gid_at(x, y)
    end
    lines[y + 1] = table.concat(row, ",")
  end
  local data = table.concat(lines, ",\n")
  return measure.temporary_file(MAP:format(columns, rows, IMAGE, columns, rows, collidable, data))
end

---45 x 45 islands, each of which merges to one body.
---@param side integer
---@return string path
function maps.islands(side)
  local random, pitch = Random.new(1), side / 45
  return write(side, side, true, function(x, y)
    return x % pitch < 0.7 * pitch and y % pitch < 0.5 * pitch and random:integer(1, 40) or 0
  end)
end

---It repeats every 80 x 45 cells, so that a window shows the same of a map of any size.
---@param columns integer
---@param rows integer
---@param holes number the share of cells that are empty; with any, the layer is collidable
---@return string path
local function write_repeating(columns, rows, holes)
  local random, gids = Random.new(1), {}
  for i = 0, 80 * 45 - 1 do
    gids[i] = random:integer(1, 100) > holes * 100 and random:integer(1, TILES) or 0
  end
  return write(columns, rows, holes > 0, function(x, y)
    return gids[y % 45 * 80 + x % 80]
  end)
end

---Every cell has a tile, and they merge to one entity.
---@param columns integer
---@param rows integer
---@return string path
function maps.full(columns, rows)
  return write_repeating(columns, rows, 0)
end

---Scattered holes break it into a body for about every 20 cells.
---@param columns integer
---@param rows integer
---@return string path
function maps.broken(columns, rows)
  return write_repeating(columns, rows, 0.05)
end

return maps
