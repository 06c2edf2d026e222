-- Reads tilesets, and finds what a gid stands for: its tile, that tile's set, and its flips.
local colors = require("colors")
local documents = require("tiled.documents")
local fields = require("fields")
local grids = require("grids")
local properties = require("tiled.properties")
local Box, Point = require("boxwood").Box, require("boxwood").Point

local tilesets = {}

local FLIP_UNIT = 0x10000000 -- the top four bits of a gid

---@class tiled.Tileset
---@field source table as in the file
---@field file levels.File that holds it
---@field width number of a tile
---@field height number
---@field offset boxwood.Point
---@field tiles table<integer, table> as in the file, by id
---@field floor? levels.Grid the isometric one that its collision shapes are drawn on

---@class tiled.Tile: levels.Flips
---@field id integer in its set
---@field source table as in the file
---@field tileset? tiled.Tileset
---@field width? number of its image
---@field height? number
---@field class? string
---@field properties table<string, any> its own
---@field shapes table[] its collision objects, as in the file
---@field turns_120 boolean on a hexagonal map

---@alias tiled.TileFinder fun(gid: integer): tiled.Tile

---Before Tiled 1.2, JSON had tables by id for tiles, their properties and the types of those.
---@param source table
---@return table<integer, table>
local function tiles_of(source)
  local tiles, listed = {}, fields.table(source, "tiles")
  for _, tile in ipairs(fields.list(source, "tiles")) do
    tiles[fields.integer(tile, "id")] = tile
  end
  for key in next, listed[1] and {} or listed do
    tiles[fields.integer({ id = key }, "id")] = fields.table(listed, key)
  end
  for key, given in next, fields.table(source, "tileproperties") do
    local id, types = fields.integer({ id = key }, "id"), fields.table(source, "tilepropertytypes")
    tiles[id] = fields.merged(tiles[id], { properties = given, propertytypes = types[key] })
  end
  return tiles
end

---@param source table a tileset
---@return levels.Grid?
local function floor_of(source)
  local grid = fields.table(source, "grid")
  if grid.orientation ~= "isometric" then
    return nil
  end
  local has_size = math.min(fields.number(grid, "width", 0), fields.number(grid, "height", 0)) > 0
  return grids({
    orientation = "isometric",
    tilewidth = has_size and grid.width or source.tilewidth,
    tileheight = has_size and grid.height or source.tileheight,
    width = 1,
    height = 1,
  })
end

---@param source table
---@param file levels.File
---@return tiled.Tileset
local function tileset_of(source, file)
  local offset = fields.table(source, "tileoffset")
  return {
    source = source,
    file = file,
    width = fields.size(source, "tilewidth", 0),
    height = fields.size(source, "tileheight", 0),
    offset = Point(fields.number(offset, "x", 0), fields.number(offset, "y", 0)),
    tiles = tiles_of(source),
    floor = floor_of(source),
  }
end

---@param from levels.File that holds `entry`
---@param entry table
---@return tiled.Tileset
local function load_tileset(from, entry)
  -- A Lua export names the file even when it has embedded the tileset.
  local reference = not entry.tilewidth
    and (fields.text(entry, "source") or fields.text(entry, "filename"))
  if not reference then
    return tileset_of(entry, from)
  end
  local function read(file)
    return file:once("tileset", function()
      return tileset_of(documents.expect(documents.parse(file), "tileset"), file)
    end)
  end
  -- It also names the tileset's own export, and a game may ship either of the two.
  local export = fields.text(entry, "exportfilename")
  if not export then
    return read(from:beside(reference))
  end
  local ok, tileset = pcall(read, from:beside(reference))
  return ok and tileset or read(from:beside(export))
end

---@param raw_gid integer
---@param tileset? tiled.Tileset
---@param first_gid integer
---@return tiled.Tile
local function tile_of(raw_gid, tileset, first_gid)
  local gid, flips = raw_gid % FLIP_UNIT, math.floor(raw_gid / FLIP_UNIT) % 16
  local source = tileset and tileset.tiles[gid - first_gid] or {}
  local collision = fields.table(source, source.objectGroup and "objectGroup" or "objectgroup")
  return {
    gid = gid,
    id = gid - first_gid,
    source = source,
    tileset = tileset,
    width = tileset
      and fields.size(source, "width", fields.size(source, "imagewidth", tileset.width)),
    height = tileset
      and fields.size(source, "height", fields.size(source, "imageheight", tileset.height)),
    class = fields.class(source),
    properties = tileset and fields.merged(
      properties.own(collision, tileset.file),
      properties.own(source, tileset.file)
    ) or {},
    shapes = fields.list(collision, "objects"),
    flipped_horizontally = flips >= 8,
    flipped_vertically = flips % 8 >= 4,
    flipped_diagonally = flips % 4 >= 2,
    turns_120 = flips % 2 == 1,
  }
end

---@param tileset tiled.Tileset
---@param id integer
---@param sheet_width number
---@return integer? x of the tile on the sheet
---@return integer? y
local function place_on_sheet(tileset, id, sheet_width)
  local margin = fields.size(tileset.source, "margin", 0)
  local spacing = fields.size(tileset.source, "spacing", 0)
  local columns = math.floor((sheet_width - margin + spacing) / (tileset.width + spacing))
  if tileset.width > 0 and columns >= 1 then
    return margin + id % columns * (tileset.width + spacing),
      margin + math.floor(id / columns) * (tileset.height + spacing)
  end
end

---@param tileset tiled.Tileset
---@param id integer
---@param image levels.Image
---@param own? table the tile, if the image is its own
---@return table? part nil if it is not within the image
local function part_of(tileset, id, image, own)
  local part = { file = image.file, width = tileset.width, height = tileset.height }
  if own then
    part.x, part.y = fields.size(own, "x", 0), fields.size(own, "y", 0)
    part.width = fields.size(own, "width", image.width)
    part.height = fields.size(own, "height", image.height)
  else
    part.x, part.y = place_on_sheet(tileset, id, image.width)
  end
  local is_within = part.x
    and math.min(part.width, part.height) >= 1
    and part.x + part.width <= image.width
    and part.y + part.height <= image.height
  return is_within and part or nil
end

---A tile's part of its image.
---@param tileset tiled.Tileset
---@param id integer
---@return levels.Stamp?
function tilesets.picture(tileset, id)
  local tile = tileset.tiles[id] or {}
  local own = (tile.image or tile.embeds_image) and tile or nil
  local image = tilesets.image_of(own or tileset.source, tileset.file)
  local part = image and part_of(tileset, id, image, own) or nil
  if image ~= nil and not part then
    local name = fields.text(tileset.source, "name") or ""
    tileset.file:warn_of_image(string.format('tileset "%s" has no tile %d', name, id))
  end
  return part
end

---@param source table a tileset, a tile or an image layer
---@param file levels.File
---@return levels.Image|false|nil image false if it names none, and nil if that cannot be had
function tilesets.image_of(source, file)
  local path = fields.text(source, "image")
  if not path and source.embeds_image then
    return file:warn_of_image("one is embedded in " .. file.name)
  end
  return path ~= nil and file:beside(path):image(colors.read(source.transparentcolor))
end

---@param source table a tile
---@return { id: integer, seconds: number }[]
function tilesets.frames_of(source)
  local frames = {}
  for position, frame in ipairs(fields.list(source, "animation")) do
    frames[position] =
      { id = fields.integer(frame, "tileid"), seconds = fields.size(frame, "duration", 0) / 1000 }
  end
  return frames
end

---@param tileset tiled.Tileset
---@param first_gid integer
---@return boxwood.MapTileset
local function describe(tileset, first_gid)
  local source, file, tiles = tileset.source, tileset.file, {}
  local function path_in(holder)
    return fields.text(holder, "image") and file:beside(holder.image).name
  end
  for id, given in next, tileset.tiles do
    local tile = tile_of(id + 1, tileset, 1)
    local x, y = fields.size(given, "x", 0), fields.size(given, "y", 0)
    tiles[id] = {
      class = tile.class,
      properties = fields.merged(properties.defaults(tile.class, "tile", file), tile.properties),
      image = path_in(given),
      part = given.image and Box(x, y, tile.width, tile.height),
      animation = given.animation and tilesets.frames_of(given),
    }
  end
  return {
    name = fields.text(source, "name") or "",
    class = fields.text(source, "class") or "",
    first_gid = first_gid,
    tile_width = tileset.width,
    tile_height = tileset.height,
    margin = fields.size(source, "margin", 0),
    spacing = fields.size(source, "spacing", 0),
    columns = fields.size(source, "columns", 0),
    image = path_in(source),
    properties = properties.with_defaults(source, "tileset", file),
    tiles = tiles,
  }
end

---@param from levels.File the map or template whose gids these are
---@param entries table[]
---@return tiled.TileFinder
---@return fun(): boxwood.MapTileset[]
function tilesets.finder(from, entries)
  local ranges, known = {}, {}
  for position, entry in ipairs(entries) do
    ranges[position] =
      { first = fields.integer(entry, "firstgid", 1), tileset = load_tileset(from, entry) }
  end
  local function find(raw_gid)
    if not known[raw_gid] then
      local owner = { first = 0 }
      for _, range in ipairs(ranges) do
        if owner.first <= range.first and range.first <= raw_gid % FLIP_UNIT then
          owner = range
        end
      end
      known[raw_gid] = tile_of(raw_gid, owner.tileset, owner.first)
    end
    return known[raw_gid]
  end
  local function describe_all()
    local described = {}
    for position, range in ipairs(ranges) do
      described[position] = describe(range.tileset, range.first)
      described[position].level = from:stem()
    end
    return described
  end
  return find, describe_all
end

return tilesets
