-- Reads a whole map, with its groups flattened.
local colors = require("colors")
local fields = require("fields")
local grid_of = require("grids")
local native = require("native")
local object_of = require("tiled.objects")
local properties = require("tiled.properties")
local tiles = require("tiled.tiles")
local tilesets = require("tiled.tilesets")
local Box, Point = require("boxwood").Box, require("boxwood").Point

local DEEPEST_GROUP = 50

---@class tiled.Map
---@field file levels.File
---@field grid levels.Grid
---@field find_tile tiled.TileFinder
---@field infinite boolean
---@field layers levels.Layer[]

---A layer of an infinite map may have no data at all. Early ones have it in one piece.
---@param source table
---@param map tiled.Map
---@return table[]
local function chunks_of(source, map)
  local data = source.data or ""
  local is_blank = type(data) == "string" and not string.find(data, "%S")
    or type(data) == "table" and data[1] == nil
  if source.chunks or (map.infinite and is_blank) then
    return fields.list(source, "chunks")
  end
  local x, y = source.startx, source.starty
  return { { x = x, y = y, width = source.width, height = source.height, data = source.data } }
end

---@param source table
---@param map tiled.Map
---@return any cells
local function read_cells(source, map)
  local cells = native.new_cells()
  local left, top = fields.integer(source, "x", 0), fields.integer(source, "y", 0)
  local encoding = fields.text(source, "encoding") or "csv"
  local compression = fields.text(source, "compression") or ""
  for _, chunk in ipairs(chunks_of(source, map)) do
    local width, height = fields.integer(chunk, "width"), fields.integer(chunk, "height")
    map.file:count_up("cells", math.abs(width * 1.0 * height))
    local x, y = left + fields.integer(chunk, "x", 0), top + fields.integer(chunk, "y", 0)
    cells:add(x, y, width, height, chunk.data, encoding, compression)
  end
  return cells
end

---@param source table
---@param map tiled.Map
---@param offset boxwood.Point
---@return levels.Object[]
local function read_objects(source, map, offset)
  local objects = {}
  for position, object in ipairs(fields.list(source, "objects")) do
    map.file:count_up("objects", 1)
    local place = "object " .. (math.tointeger(tonumber(object.id)) or position)
    objects[position] = fields.within(place, object_of, object, map, source, offset)
  end
  return objects
end

---@param source table
---@param file levels.File
---@param offset boxwood.Point
---@return levels.Picture
local function read_picture(source, file, offset)
  local path = fields.text(source, "image")
  if not source.offsetx then -- as files from before Tiled 0.15 have it
    offset = offset + Point(fields.number(source, "x", 0), fields.number(source, "y", 0))
  end
  return {
    path = path and file:beside(path).name,
    corner = offset,
    repeats_x = fields.is_on(source, "repeatx"),
    repeats_y = fields.is_on(source, "repeaty"),
    stamps = function()
      local image = tilesets.image_of(source, file)
      local size = image and Point(image.width, image.height)
      return size and { fields.merged(image or nil, { middle = offset + size / 2, size = size }) }
    end,
  }
end

local read_layers

---@param source table
---@param map tiled.Map
---@param group levels.Layer
local function read_layer(source, map, group)
  map.file:count_up("layers", 1)
  local own = properties.with_defaults(source, "layer", map.file)
  local layer = fields.merged(group, {
    name = fields.text(source, "name") or "",
    class = fields.text(source, "class") or "",
    groups = { table.unpack(group.groups) },
    group_classes = { table.unpack(group.group_classes) },
    properties = own,
    inherited = fields.merged(group.inherited, own),
    visible = group.visible and fields.visible(source),
    opacity = group.opacity * fields.share(source, "opacity"),
    tint = colors.multiply(group.tint, colors.read(source.tintcolor) or colors.WHITE),
    offset = group.offset
      + Point(fields.number(source, "offsetx", 0), fields.number(source, "offsety", 0)),
    parallax = Point(
      group.parallax.x * fields.number(source, "parallaxx", 1),
      group.parallax.y * fields.number(source, "parallaxy", 1)
    ),
  })
  local place = string.format('layer "%s"', layer.name)
  if (source.mode or "normal") ~= "normal" then
    map.file:warn("blend modes are left out", place)
  end
  if source.type == "group" then
    table.insert(layer.groups, layer.name)
    table.insert(layer.group_classes, layer.class)
    if #layer.groups > DEEPEST_GROUP then
      fields.fail("groups may be nested at most %d deep", DEEPEST_GROUP)
    end
    return read_layers(source, map, layer)
  elseif source.type == "tilelayer" then
    layer.cells = read_cells(source, map)
  elseif source.type == "objectgroup" then
    layer.objects = read_objects(source, map, layer.offset)
  elseif source.type == "imagelayer" then
    layer.picture = read_picture(source, map.file, layer.offset)
  else
    return map.file:warn("layers of an unknown kind are left out", place)
  end
  table.insert(map.layers, layer)
end

---@param source table
---@param map tiled.Map
---@param group table
function read_layers(source, map, group)
  for _, layer in ipairs(fields.list(source, "layers")) do
    local place = string.format('layer "%s"', fields.text(layer, "name") or "")
    fields.within(place, read_layer, layer, map, group)
  end
end

---Tiled numbers the objects that a file leaves without an id.
---@param layers levels.Layer[]
---@param next_id integer
local function number_objects(layers, next_id)
  local unnumbered = {}
  for _, layer in ipairs(layers) do
    for _, object in ipairs(layer.objects or {}) do
      unnumbered[#unnumbered + 1] = object.id == 0 and object or nil
      next_id = math.max(next_id, object.id --[[@as integer]] + 1)
    end
  end
  for position, object in ipairs(unnumbered) do
    object.id = next_id + position - 1
  end
end

---@param file levels.File
---@param source table
---@param corner? boxwood.Point where a world puts it
---@return levels.Description
return function(file, source, corner)
  corner = corner or Point(0, 0)
  local grid, in_cells = grid_of(source), {}
  local find_tile, describe_tilesets = tilesets.finder(file, fields.list(source, "tilesets"))
  local map = {
    file = file,
    grid = grid,
    find_tile = find_tile,
    infinite = fields.is_on(source, "infinite"),
    layers = {},
  }
  local origin = fields.table(source, "parallaxorigin")
  read_layers(source, map, {
    level = file:stem(),
    groups = {},
    group_classes = {},
    visible = true,
    opacity = 1,
    tint = colors.WHITE,
    offset = corner,
    parallax = Point(1, 1),
    -- As Tiled's manual and example maps have it. Since 1.11 the editor subtracts the origin.
    still_at = corner + Point(
      fields.number(source, "parallaxoriginx", fields.number(origin, "x", 0)),
      fields.number(source, "parallaxoriginy", fields.number(origin, "y", 0))
    ),
    grid = grid,
    find_tile = function(gid)
      in_cells[gid] = in_cells[gid] or tiles.in_cell(find_tile(gid), grid, file)
      return in_cells[gid]
    end,
  })
  number_objects(map.layers, fields.integer(source, "nextobjectid", 1))
  local own = properties.with_defaults(source, "map", file)
  local box = Box(0, 0, math.max(grid.width, 0), math.max(grid.height, 0))
  return {
    grid = grid,
    size = grid,
    class = fields.text(source, "class") or "",
    properties = own,
    background = source.backgroundcolor,
    levels = { { name = file:stem(), box = box:offset(corner + grid.corner), properties = own } },
    layers = map.layers,
    tilesets = describe_tilesets,
  }
end
