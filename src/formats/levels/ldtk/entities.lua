-- Reads LDtk's entities, with their fields and the tiles that they are shown as.
local colors = require("colors")
local fields = require("fields")
local outlines = require("outlines")
local Box, Point = require("boxwood").Box, require("boxwood").Point

local entities = {}

local MOST_REPEATS = 32 -- of a tile along one side of an entity; past that they are stretched

---@param tileset table
---@param file levels.File
---@return levels.Image?
function entities.image_of(tileset, file)
  local path = fields.text(tileset, "relPath")
  if not path then
    return file:warn_of_image(string.format("tileset %s has no file", tileset.identifier))
  end
  return file:beside(path):image()
end

---@param image levels.Image
---@param file levels.File
---@param part number[] x, y, width and height, which are taken to whole pixels
---@param middle boxwood.Point
---@param size boxwood.Point
---@return levels.Stamp?
function entities.stamp(image, file, part, middle, size)
  local x, y = math.floor(part[1] + 0.5), math.floor(part[2] + 0.5)
  local width = math.max(math.floor(part[1] + part[3] + 0.5) - x, 1)
  local height = math.max(math.floor(part[2] + part[4] + 0.5) - y, 1)
  if math.min(x, y) < 0 or x + width > image.width or y + height > image.height then
    return file:warn_of_image(string.format("an image has no tile at %s, %s", x, y))
  end
  return {
    file = image.file,
    x = x,
    y = y,
    width = width,
    height = height,
    middle = middle,
    size = size,
  }
end

---@class ldtk.Slice a stretch of the tile, and the stretch of the entity that it covers
---@field from number
---@field length number
---@field at number
---@field size number

---Keeps the two borders, and repeats what lies between them.
---@param own number the tile's size on one axis
---@param size number the entity's
---@param first number
---@param last number
---@return ldtk.Slice[]
local function repeated(own, size, first, last)
  local slices, middle, room = {}, own - first - last, size - first - last
  slices[1] = first > 0 and { from = 0, length = first, at = 0, size = first } or nil
  local wanted = middle > 0 and room / middle or 0
  local stretch = math.max(wanted / MOST_REPEATS, 1)
  for copy = 0, math.min(math.ceil(wanted), MOST_REPEATS) - 1 do
    local length = math.min(middle, room / stretch - copy * middle)
    slices[#slices + 1] = {
      from = first,
      length = length,
      at = first + copy * middle * stretch,
      size = length * stretch,
    }
  end
  slices[#slices + 1] = last > 0
      and { from = own - last, length = last, at = size - last, size = last }
    or nil
  return slices
end

---@param definition table
---@param own boxwood.Point the tile's size
---@param size boxwood.Point the entity's
---@param pivot boxwood.Point
---@param axis "x"|"y"
---@return ldtk.Slice[]
local function slices_of(definition, own, size, pivot, axis)
  local mode = definition.tileRenderMode
  if mode == "Repeat" then
    return repeated(own[axis], size[axis], 0, 0)
  elseif mode == "NineSlice" then
    local top, right, bottom, left = fields.numbers(definition, "nineSliceBorders", 4)
    return repeated(
      own[axis],
      size[axis],
      axis == "x" and left or top,
      axis == "x" and right or bottom
    )
  end
  local scales = { Stretch = size[axis] / own[axis], FullSizeCropped = 1, FullSizeUncropped = 1 }
  local scale = scales[mode or false]
    or (mode == "Cover" and math.max or math.min)(size.x / own.x, size.y / own.y)
  local length = (mode == "FullSizeUncropped" or scale == 0) and own[axis]
    or math.min(own[axis], size[axis] / scale)
  local at = (size[axis] - length * scale) * pivot[axis]
  return {
    { from = (own[axis] - length) * pivot[axis], length = length, at = at, size = length * scale },
  }
end

---@param source table
---@param definition table
---@param project ldtk.Project
---@param box boxwood.Box
---@param pivot boxwood.Point
---@return levels.Stamp[]?
local function stamps_of(source, definition, project, box, pivot)
  local tile, stamps = fields.table(source, "__tile"), {}
  if tile.srcRect then -- before LDtk 1.0
    tile.x, tile.y, tile.w, tile.h = fields.numbers(tile, "srcRect", 4)
  end
  local image = entities.image_of(project.tilesets[tile.tilesetUid or false] or {}, project.file)
  local own = Point(math.max(fields.size(tile, "w"), 1), math.max(fields.size(tile, "h"), 1))
  local x, y, size = fields.size(tile, "x"), fields.size(tile, "y"), box.max - box.min
  for _, down in ipairs(image and slices_of(definition, own, size, pivot, "y") or {}) do
    for _, across in ipairs(slices_of(definition, own, size, pivot, "x")) do
      local covered = Point(math.abs(across.size), math.abs(down.size))
      local part = { x + across.from, y + down.from, across.length, down.length }
      local middle = box.min + Point(across.at, down.at) + covered / 2
      local stamp = entities.stamp(assert(image), project.file, part, middle, covered)
      if not stamp then
        return nil
      end
      stamp.tint = colors.faded(colors.WHITE, fields.share(definition, "tileOpacity"))
      stamps[#stamps + 1] = stamp
    end
  end
  return image and stamps
end

---@param value any
---@param layer levels.Layer
---@return any
local function value_of(value, layer)
  if type(value) ~= "table" then
    return value
  elseif value.cx then
    local cell = Point(fields.number(value, "cx") + 0.5, fields.number(value, "cy") + 0.5)
    return layer.offset + cell * layer.grid.cell_width
  end
  return value.entityIid or value
end

---A point is the middle of its cell, a reference is an id, and a null in a list is false.
---@param source table an entity or a level
---@param layer levels.Layer
---@return table<string, any>
function entities.fields(source, layer)
  local found = {}
  for _, field in ipairs(fields.list(source, "fieldInstances")) do
    local value = field.__value
    if type(value) == "table" and string.find(fields.text(field, "__type") or "", "^Array") then
      local list = {}
      for position, entry in ipairs(value) do
        list[position] = value_of(entry, layer) or false
      end
      value = list
    end
    found[fields.text(field, "__identifier") or ""] = value_of(value, layer)
  end
  return found
end

---@param source table
---@param project ldtk.Project
---@param layer levels.Layer
---@return levels.Object
local function read_entity(source, project, layer)
  local definition = project.entities[source.defUid or false] or {}
  local size = Point(fields.size(source, "width"), fields.size(source, "height"))
  local pivot = Point(fields.numbers(source, "__pivot", 2))
  local corner = layer.offset
    + Point(fields.numbers(source, "px", 2))
    - Point(size.x * pivot.x, size.y * pivot.y)
  local box = Box(corner.x, corner.y, size.x, size.y)
  local name, tags = fields.text(source, "__identifier") or "", {}
  for position in ipairs(fields.table(source, "__tags")) do
    tags[#tags + 1] = fields.text(source.__tags, position)
  end
  local is_round = definition.renderMode == "Ellipse"
  return {
    id = fields.text(source, "iid") or 0,
    name = name,
    class = name,
    tags = tags,
    shape = source.__tile and "tile" or is_round and "ellipse" or "rectangle",
    properties = entities.fields(source, layer),
    visible = true,
    opacity = 1,
    frame = outlines.of_box(box, is_round and "ellipse" or nil),
    collisions = {},
    color = colors.read(source.__smartColor) or colors.read(definition.color) or colors.WHITE,
    stamps = source.__tile and function()
      return stamps_of(source, definition, project, box, pivot)
    end,
  }
end

---@param source table a layer
---@param project ldtk.Project
---@param layer levels.Layer
---@return levels.Object[]
function entities.read(source, project, layer)
  local objects = {}
  for position, entity in ipairs(fields.list(source, "entityInstances")) do
    project.file:count_up("objects", 1)
    objects[position] = fields.within("entity " .. position, read_entity, entity, project, layer)
  end
  return objects
end

return entities
