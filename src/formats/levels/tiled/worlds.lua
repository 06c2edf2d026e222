-- Reads a world: maps that are listed with their places, or whose names give those.
local documents = require("tiled.documents")
local fields = require("fields")
local from_map = require("tiled.maps")
local pattern_of = require("tiled.patterns")
local properties = require("tiled.properties")
local Point = require("boxwood").Point

---@class tiled.WorldEntry
---@field name string
---@field other_name string as the world refers to it
---@field file levels.File
---@field corner boxwood.Point

---@param file levels.File the world
---@param source table
---@return tiled.WorldEntry[]
local function list_maps(file, source)
  local entries = {}
  local function add(path, x, y)
    file:count_up("levels", 1)
    local map = file:beside(path)
    table.insert(
      entries,
      { name = map:stem(), other_name = path, file = map, corner = Point(x, y) }
    )
  end
  for _, entry in ipairs(fields.list(source, "maps")) do
    local path = fields.text(entry, "fileName") or fields.fail("fileName is missing")
    add(path, fields.number(entry, "x", 0), fields.number(entry, "y", 0))
  end
  for _, rule in ipairs(fields.list(source, "patterns")) do
    local pattern = pattern_of(fields.text(rule, "regexp") or "")
    local function place(capture, axis)
      local count = fields.number({ [axis] = tonumber(capture) }, axis, 0)
      return count * fields.number(rule, "multiplier" .. axis, 1)
        + fields.number(rule, "offset" .. axis, 0)
    end
    for _, name in ipairs(file:neighbours()) do
      local column, row = string.match(name, pattern)
      if column then
        add(name, place(column, "X"), place(row, "Y"))
      end
    end
  end
  return entries[1] and entries or fields.fail("the world has no maps")
end

---@param entry tiled.WorldEntry
---@return levels.Description
local function read_map(entry)
  return from_map(entry.file, documents.expect(documents.parse(entry.file), "map"), entry.corner)
end

---@param list any[]
---@param more any[]
local function extend(list, more)
  table.move(more, 1, #more, #list + 1, list)
end

---@param file levels.File
---@param source table
---@param level? string
---@return levels.Description
return function(file, source, level)
  local maps, layers, levels = {}, {}, {}
  for position, entry in ipairs(fields.pick_named(list_maps(file, source), level)) do
    maps[position] = fields.within("map " .. entry.file.path, read_map, entry)
    extend(layers, maps[position].layers)
    extend(levels, maps[position].levels)
  end
  return {
    grid = maps[1].grid,
    class = "",
    properties = properties.own(source, file),
    background = maps[1].background,
    levels = levels,
    layers = layers,
    tilesets = function()
      local all = {}
      for _, map in ipairs(maps) do
        extend(all, map.tilesets())
      end
      return all
    end,
  }
end
