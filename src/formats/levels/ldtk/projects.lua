-- Reads an LDtk project: its levels, each at its place, and their layers from the bottom up.
local colors = require("colors")
local entities = require("ldtk.entities")
local fields = require("fields")
local grid_of = require("grids")
local native = require("native")
local read_cells = require("ldtk.tiles")
local Box, Point = require("boxwood").Box, require("boxwood").Point

local LEVEL_SPACING = 48 -- as LDtk shows levels that have an order but no place

---@class ldtk.Project
---@field file levels.File
---@field layers table<any, table> these three are the file's definitions, by uid
---@field entities table<any, table>
---@field tilesets table<any, table>

---@param definitions table
---@param key string
---@return table<any, table>
local function by_uid(definitions, key)
  local found = {}
  for _, definition in ipairs(fields.list(definitions, key)) do
    found[fields.integer(definition, "uid")] = definition
  end
  return found
end

---@param source table
---@param key string of its cells' size
---@param default? number
---@return levels.Grid
local function square_grid(source, key, default)
  local size = fields.size(source, key, default)
  if size == 0 then
    fields.fail("%s must be above 0", key)
  end
  return grid_of({ tilewidth = size, tileheight = size })
end

---@param world table
---@param list table[] that its levels are added to
local function list_levels(world, list)
  local along = 0
  for _, level in ipairs(fields.list(world, "levels")) do
    local size = Point(fields.size(level, "pxWid"), fields.size(level, "pxHei"))
    local entry = {
      name = fields.text(level, "identifier") or "",
      other_name = level.iid,
      source = level,
      size = size,
    }
    if world.worldLayout == "LinearHorizontal" then
      entry.in_row, along = Point(along, 0), along + size.x + LEVEL_SPACING
    elseif world.worldLayout == "LinearVertical" then
      entry.in_row, along = Point(0, along), along + size.y + LEVEL_SPACING
    end
    list[#list + 1] = entry
  end
end

---Worlds have no place beside each other, so only the first is read unless a level is named.
---@param file levels.File
---@param source table
---@param name? string
---@return table[]
local function choose_levels(file, source, name)
  local worlds, list = fields.list(source, "worlds"), {}
  for position, world in ipairs(worlds[1] and worlds or { source }) do
    if position == 1 or name then
      list_levels(world, list)
    else
      file:warn(
        "worlds after the first are left out; pick a level by its name",
        tostring(world.identifier)
      )
    end
  end
  return fields.pick_named(list[1] and list or fields.fail("the project has no levels"), name)
end

---@param source table a level
---@param file levels.File
---@param box boxwood.Box
---@return levels.Picture
local function read_background(source, file, box)
  local path, place = fields.text(source, "bgRelPath"), fields.table(source, "__bgPos")
  local function stamps()
    local list = {
      { middle = box.center, size = box.max - box.min, tint = colors.read(source.__bgColor) or 0 },
    }
    local image = path and place.cropRect and file:beside(path):image()
    if image then
      local x, y, width, height = fields.numbers(place, "cropRect", 4)
      local scale = Point(fields.numbers(place, "scale", 2))
      local size = Point(math.abs(width * scale.x), math.abs(height * scale.y))
      local middle = box.min + Point(fields.numbers(place, "topLeftPx", 2)) + size / 2
      list[2] = entities.stamp(image, file, { x, y, width, height }, middle, size)
    end
    return list
  end
  return { path = path and file:beside(path).name, corner = box.min, stamps = stamps }
end

---@param source table
---@param project ldtk.Project
---@param base levels.Layer what it has from its level
---@return levels.Layer
local function read_layer(source, project, base)
  project.file:count_up("layers", 1)
  local definition = project.layers[source.layerDefUid or false] or {}
  local slip = Point(
    fields.number(definition, "parallaxFactorX", 0),
    fields.number(definition, "parallaxFactorY", 0)
  )
  local layer = fields.merged(base, {
    name = fields.text(source, "__identifier") or "",
    visible = fields.visible(source),
    opacity = fields.share(source, "__opacity"),
    offset = base.offset + Point(
      fields.number(source, "__pxTotalOffsetX", 0),
      fields.number(source, "__pxTotalOffsetY", 0)
    ),
    parallax = Point(1, 1) - slip,
    grid = square_grid(source, "__gridSize"),
  })
  if slip.x ~= 0 and definition.parallaxScaling then
    project.file:warn(
      "layers with parallax are not scaled",
      string.format('layer "%s"', layer.name)
    )
  end
  if source.__type == "Entities" then
    layer.objects = entities.read(source, project, layer)
  else
    layer.cells, layer.find_tile = read_cells(source, project, definition, layer.grid)
  end
  return layer
end

---@param entry table
---@param project ldtk.Project
---@param is_alone boolean
---@param into levels.Description
local function read_level(entry, project, is_alone, into)
  local source, file = entry.source, project.file
  local corner = entry.in_row and (is_alone and Point(0, 0) or entry.in_row)
    or Point(fields.number(source, "worldX", 0), fields.number(source, "worldY", 0))
  local box = Box({ min = corner, max = corner + entry.size })
  if not source.layerInstances and fields.text(source, "externalRelPath") then
    local apart = file:beside(source.externalRelPath)
    source = fields.within(apart.path, function()
      local level = native.parse_json(apart.path, apart:read())
      return type(level) == "table" and level or fields.fail("not an LDtk level")
    end)
  end
  local base = {
    name = entry.name,
    class = "",
    level = entry.name,
    groups = {},
    group_classes = {},
    properties = {},
    inherited = {},
    visible = true,
    opacity = 1,
    tint = colors.WHITE,
    offset = corner,
    parallax = Point(1, 1),
    still_at = box.center,
    grid = into.grid,
  }
  table.insert(into.layers, fields.merged(base, { picture = read_background(source, file, box) }))
  local layers = fields.list(source, "layerInstances")
  for position = #layers, 1, -1 do
    local place = string.format('layer "%s"', fields.text(layers[position], "__identifier") or "")
    table.insert(into.layers, fields.within(place, read_layer, layers[position], project, base))
  end
  table.insert(
    into.levels,
    { name = entry.name, box = box, properties = entities.fields(source, base) }
  )
end

---@param project ldtk.Project
---@param definitions table
---@return boxwood.MapTileset[]
local function describe_tilesets(project, definitions)
  local described = {}
  for position, tileset in ipairs(fields.list(definitions, "tilesets")) do
    local path, size = fields.text(tileset, "relPath"), fields.size(tileset, "tileGridSize", 0)
    described[position] = {
      name = fields.text(tileset, "identifier") or "",
      class = "",
      tile_width = size,
      tile_height = size,
      margin = fields.size(tileset, "padding", 0),
      spacing = fields.size(tileset, "spacing", 0),
      columns = fields.size(tileset, "__cWid", 0),
      image = path and project.file:beside(path).name,
      properties = {},
      tiles = {},
    }
  end
  return described
end

---@param project ldtk.Project
---@return string[]
local function list_names(project)
  local names = {}
  for _, layer in next, project.layers do
    names[#names + 1] = fields.text(layer, "identifier")
    for _, meaning in ipairs(fields.list(layer, "intGridValues")) do
      names[#names + 1] = fields.text(meaning, "identifier") or tostring(meaning.value)
    end
  end
  for _, entity in next, project.entities do
    names[#names + 1] = fields.text(entity, "identifier")
    for position in ipairs(fields.table(entity, "tags")) do
      names[#names + 1] = fields.text(entity.tags, position)
    end
  end
  return names
end

---@param file levels.File
---@param source table
---@param name? string
---@return levels.Description
return function(file, source, name)
  local definitions = fields.table(source, "defs")
  local project = { file = file }
  for _, key in ipairs({ "layers", "entities", "tilesets" }) do
    project[key] = by_uid(definitions, key)
  end
  local chosen = choose_levels(file, source, name)
  local description = {
    grid = square_grid(source, "defaultGridSize", 16),
    class = "",
    properties = {},
    names = list_names(project),
    background = not chosen[2] and chosen[1].source.__bgColor or source.bgColor,
    levels = {},
    layers = {},
    tilesets = function()
      return describe_tilesets(project, definitions)
    end,
  }
  file:count_up("levels", #chosen)
  for _, entry in ipairs(chosen) do
    local place = string.format('level "%s"', entry.name)
    fields.within(place, read_level, entry, project, #chosen == 1, description)
    if (entry.source.worldDepth or 0) ~= (chosen[1].source.worldDepth or 0) then
      file:warn("the depths of levels are left out, so they may lie over each other", place)
    end
  end
  return description
end
