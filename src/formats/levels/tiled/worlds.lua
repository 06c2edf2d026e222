-- Reads a world: maps that are listed with their places, or whose names give those.
local documents = require("tiled.documents")
local fields = require("fields")
local from_map = require("tiled.maps")
local properties = require("tiled.properties")
local Point = require("boxwood").Point

local CLASSES = { d = "%d", w = "[%w_]", s = "%s" }

---Covers what file names need of a regular expression: classes, repeats of one character, groups.
---@param regexp string
---@return string? pattern nil for anything more
local function pattern_of(regexp)
  local plain = string.gsub(regexp, "\\.", "e")
  if
    string.find(plain, "[|{]")
    or string.find(plain, "%(%?")
    or string.find(plain, "[)*+?][*+?]")
  then
    return nil
  end
  return (
    string.gsub(regexp, "(\\?)(.)()", function(escape, character, after)
      if escape ~= "" then
        return CLASSES[character] or ("%" .. character)
      end
      local is_range = string.find(string.sub(regexp, 1, after - 2), "%[[^]]+$")
      return (character == "%" or (character == "-" and not is_range)) and "%" .. character or nil
    end)
  )
end

---@param file levels.File
---@param rule table
---@param entries table[]
local function add_matches(file, rule, entries)
  local regexp = fields.text(rule, "regexp") or ""
  local pattern = pattern_of(regexp)
  if not pattern then
    return file:warn(
      "maps are left out whose pattern has alternatives, counts or repeated groups",
      regexp
    )
  end
  for _, name in ipairs(file:neighbours()) do
    local column, row = string.match(name, pattern)
    column, row = tonumber(column), tonumber(row)
    entries[#entries + 1] = column
      and row
      and {
        fileName = name,
        x = column * fields.number(rule, "multiplierX", 1) + fields.number(rule, "offsetX", 0),
        y = row * fields.number(rule, "multiplierY", 1) + fields.number(rule, "offsetY", 0),
      }
  end
end

---@param file levels.File
---@param source table
---@return { name: string, file: levels.File, corner: boxwood.Point }[]
local function list_maps(file, source)
  local entries, maps = fields.merged(fields.list(source, "maps")), {}
  for _, rule in ipairs(fields.list(source, "patterns")) do
    add_matches(file, rule, entries)
  end
  for position, entry in ipairs(entries) do
    local map = file:beside(fields.text(entry, "fileName") or fields.fail("fileName is missing"))
    local corner = Point(fields.number(entry, "x", 0), fields.number(entry, "y", 0))
    maps[position] = { name = map:stem(), other_name = entry.fileName, file = map, corner = corner }
  end
  return maps[1] and maps or fields.fail("the world has no maps")
end

---@param file levels.File
---@param source table
---@param level? string
---@return levels.Description
return function(file, source, level)
  local maps, layers, levels = {}, {}, {}
  for position, entry in ipairs(fields.pick_named(list_maps(file, source), level)) do
    file:count_up("levels", 1)
    local map = fields.within("map " .. entry.file.path, function()
      return from_map(
        entry.file,
        documents.expect(documents.parse(entry.file), "map"),
        entry.corner
      )
    end)
    maps[position], levels[position] = map, map.levels[1]
    table.move(map.layers, 1, #map.layers, #layers + 1, layers)
  end
  return fields.merged(maps[1], {
    class = "",
    properties = properties.own(source, file),
    layers = layers,
    levels = levels,
    tilesets = function()
      local all = {}
      for _, map in ipairs(maps) do
        local own = map.tilesets()
        table.move(own, 1, #own, #all + 1, all)
      end
      return all
    end,
  })
end
