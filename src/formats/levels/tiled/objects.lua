-- Reads an object, with what it inherits from its template, its tile and its class.
local colors = require("colors")
local documents = require("tiled.documents")
local fields = require("fields")
local properties = require("tiled.properties")
local shapes = require("tiled.shapes")
local tiles = require("tiled.tiles")
local tilesets = require("tiled.tilesets")
local Point = require("boxwood").Point

local GRAY, BLACK = 0xA0A0A4FF, 0x000000FF
local VALIGNS = { center = 1, bottom = 2 }

---@param file levels.File
---@return { object: table, properties: table, find_tile: tiled.TileFinder }
local function load_template(file)
  return file:once("template", function()
    local template = documents.expect(documents.parse(file), "template")
    local object = fields.table(template, "object")
    return {
      object = object,
      properties = properties.own(object, file),
      find_tile = tilesets.finder(file, { template.tileset and fields.table(template, "tileset") }),
    }
  end)
end

---An instance overrides a name only with a name, a size only with a whole size, and a shape as a
---whole. It never inherits its place or its id.
---@param base table
---@param instance table
---@return table
local function instance_of(base, instance)
  local merged = fields.merged(base, instance)
  merged.x, merged.y, merged.id = instance.x, instance.y, instance.id
  merged.name = fields.text(instance, "name") or base.name
  merged.gid = fields.integer(instance, "gid", 0) ~= 0 and instance.gid or base.gid
  merged.class, merged.type = fields.class(instance) or fields.class(base), nil
  if fields.number(instance, "width", 0) <= 0 or fields.number(instance, "height", 0) <= 0 then
    merged.width, merged.height = base.width, base.height
  end
  local kind = shapes.kind(instance)
  for _, key in ipairs((kind == "rectangle" or kind == "tile") and {} or shapes.KINDS) do
    merged[key] = instance[key]
  end
  return merged
end

---Where a tile's image is anchored, as shares of its size.
---@param alignment string?
---@param orientation string
---@return number, number
local function anchor_of(alignment, orientation)
  if not alignment or alignment == "unspecified" then
    return orientation == "isometric" and 0.5 or 0, 1
  end
  local function share(start, finish)
    return string.find(alignment, start) and 0 or string.find(alignment, finish) and 1 or 0.5
  end
  return share("left", "right"), share("top", "bottom")
end

---@param object levels.Object
---@param source table
---@param tile tiled.Tile
---@param map tiled.Map
---@param place levels.Transform
local function add_tile(object, source, tile, map, place)
  local grid, tileset = map.grid, tile.tileset
  local left, top =
    anchor_of(tileset and fields.text(tileset.source, "objectalignment"), grid.orientation)
  local width, height = fields.number(source, "width", 0), fields.number(source, "height", 0)
  local frame = { grid = grid, degrees = fields.number(source, "rotation", 0) }
  function frame.size(own)
    return Point(width ~= 0 and width or own.x, height ~= 0 and height or own.y)
  end
  function frame.place(point, size)
    return place(point.x - left * size.x, point.y - top * size.y)
  end
  local own = Point(tile.width or grid.cell_width, tile.height or grid.cell_height)
  local size, offset = frame.size(own), tileset and tileset.offset or Point(0, 0)
  local shift = Point(
    own.x > 0 and offset.x * size.x / own.x or 0,
    own.y > 0 and offset.y * size.y / own.y or 0
  )
  object.frame = {
    kind = "rectangle",
    width = size.x,
    height = size.y,
    place = function(x, y)
      x, y =
        tile.flipped_horizontally and size.x - x or x, tile.flipped_vertically and size.y - y or y
      return frame.place(Point(x, y) + shift, size)
    end,
  }
  for position, collision in ipairs(tiles.collisions(tile, frame)) do
    object.collisions[position] = collision.outline
  end
  object.tile = tile
  function object.stamps()
    return tiles.stamps(tile, frame, map.file)
  end
end

---@param source table
---@param frame levels.Outline
---@param file levels.File
---@return levels.Text
local function text_of(source, frame, file)
  local text = type(source.text) == "table" and source.text or source
  local content = fields.text(text, "text") or ""
  if
    fields.is_on(text, "underline")
    or fields.is_on(text, "strikeout")
    or text.halign == "justify"
  then
    file:warn("text is not underlined, struck out or justified", "object " .. tostring(source.id))
  end
  return {
    content = content,
    font_size = fields.size(text, "pixelsize", 16),
    color = colors.read(text.color) or BLACK,
    align = (text.halign == "center" or text.halign == "right") and text.halign or "left",
    lettering = {
      family = fields.text(text, "fontfamily"),
      middle = frame.place(frame.width / 2, frame.height / 2),
      size = Point(math.abs(frame.width), math.abs(frame.height)),
      angle = math.rad(fields.number(source, "rotation", 0)),
      valign = VALIGNS[text.valign or false],
      bold = fields.is_on(text, "bold"),
      italic = fields.is_on(text, "italic"),
      wraps = fields.is_on(text, "wrap"),
    },
  }
end

---@param source table
---@param map tiled.Map
---@param layer table as in the file
---@param offset boxwood.Point of its layer
---@return levels.Object
return function(source, map, layer, offset)
  local file, find_tile, inherited = map.file, map.find_tile, nil
  local reference, own = fields.text(source, "template"), properties.own(source, file)
  if reference then
    local template = load_template(file:beside(reference))
    find_tile = fields.integer(source, "gid", 0) ~= 0 and find_tile or template.find_tile
    source, inherited = instance_of(template.object, source), template.properties
  end
  local kind = shapes.kind(source)
  local tile = kind == "tile" and find_tile(fields.integer(source, "gid")) or nil
  local class = fields.class(source) or tile and tile.class
  local declared = properties.class(class, "object", file)
  local defaults =
    properties.defaults(class, declared and "object" or tile and "tile" or "object", file)
  local place = shapes.transform(source, map.grid.project, offset, kind == "text" or kind == "tile")
  local object = {
    id = fields.integer(source, "id", 0),
    name = fields.text(source, "name") or "",
    class = class or "",
    shape = kind,
    properties = fields.merged(defaults, tile and tile.properties, inherited, own),
    visible = fields.visible(source),
    opacity = fields.share(source, "opacity"),
    frame = shapes.outline(source, place),
    collisions = {},
    color = colors.read(declared and declared.color) or colors.read(layer.color) or GRAY,
    depth = layer.draworder ~= "index" and fields.number(source, "y", 0) or nil,
  }
  if tile then
    add_tile(object, source, tile, map, place)
  elseif kind == "text" then
    object.text = text_of(source, object.frame, file)
  end
  return object
end
