-- Reads an object, with what it inherits from its template, its tile and its class.
local colors = require("colors")
local fields = require("fields")
local properties = require("tiled.properties")
local shapes = require("tiled.shapes")
local templates = require("tiled.templates")
local tiles = require("tiled.tiles")
local tilesets = require("tiled.tilesets")
local Point = require("boxwood").Point

local GRAY, BLACK = 0xA0A0A4FF, 0x000000FF
local VALIGNS = { center = 1, bottom = 2 }

---@param template tiled.Template
---@return tiled.TileFinder
local function finder_of(template)
  return template.file:once("tile of the template", function()
    return (tilesets.finder(template.file, { template.tileset }))
  end)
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
  object.tile, object.collisions = tile, tiles.collisions(tile, frame)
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
  for feature, is_used in pairs({
    ["the underlining of text"] = fields.is_on(text, "underline"),
    ["the striking out of text"] = fields.is_on(text, "strikeout"),
    ["the justifying of text"] = text.halign == "justify",
    ["the switch against kerning"] = text.kerning ~= nil and not fields.is_on(text, "kerning"),
  }) do
    if is_used then
      file:warn(feature .. " is left out", "object " .. fields.integer(source, "id", 0))
    end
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

---@param written table the object, as in the file
---@param map tiled.Map
---@param layer table as in the file
---@param offset boxwood.Point of its layer
---@return levels.Object
return function(written, map, layer, offset)
  local file = map.file
  local source, own, template = templates.apply(written, file)
  local kind, tile = shapes.kind(source), nil
  if kind == "tile" then
    local is_inherited = fields.integer(written, "gid", 0) == 0
    local find_tile = is_inherited and finder_of(assert(template)) or map.find_tile
    tile = find_tile(fields.integer(source, "gid"))
  end
  local class = fields.class(source) or tile and tile.class
  local declared = properties.class(class, "object", file)
  local defaults = properties.defaults(class, tile and not declared and "tile" or "object", file)
  local place = shapes.transform(source, map.grid.project, offset, kind == "text" or kind == "tile")
  local object = {
    id = fields.integer(source, "id", 0),
    name = fields.text(source, "name") or "",
    class = class or "",
    shape = kind,
    properties = fields.merged(defaults, tile and tile.properties, own),
    visible = fields.visible(source),
    opacity = fields.share(source, "opacity"),
    frame = shapes.outline(source, place),
    collisions = {},
    color = colors.read(declared and declared.color) or colors.read(layer.color) or GRAY,
    depth = layer.draworder ~= "index" and fields.number(source, "y", 0) or nil,
  }
  if tile then
    add_tile(object, source, tile, map, place)
    for _, collision in ipairs(object.collisions) do
      collision.properties = fields.merged(object.properties, collision.properties, own)
    end
  elseif kind == "text" then
    object.text = text_of(source, object.frame, file)
  end
  return object
end
