-- Lays a tile's image and collision shapes in a cell, or in the frame of an object.
local fields = require("fields")
local properties = require("tiled.properties")
local shapes = require("tiled.shapes")
local templates = require("tiled.templates")
local tilesets = require("tiled.tilesets")
local Point = require("boxwood").Point

local tiles = {}

---@class tiled.Frame the room that a tile is drawn in
---@field grid levels.Grid
---@field size fun(own: boxwood.Point): boxwood.Point given that of the image
---@field place fun(point: boxwood.Point, size: boxwood.Point): boxwood.Point from its top left
---@field degrees number by which `place` turns

---@class tiled.Pose an image is flipped, scaled and turned about its middle, in that order
---@field middle boxwood.Point
---@field scale boxwood.Point
---@field degrees number
---@field flip_x boolean
---@field flip_y boolean

---@param tile tiled.Tile
---@param frame tiled.Frame
---@param size boxwood.Point of the frame
---@param own boxwood.Point of the image
---@return tiled.Pose
local function pose_of(tile, frame, size, own)
  local tileset = assert(tile.tileset)
  local scale = Point(size.x / own.x, size.y / own.y)
  if tileset.source.fillmode == "preserve-aspect-fit" then
    scale = Point(math.min(scale.x, scale.y), math.min(scale.x, scale.y))
  end
  local middle = size / 2 + Point(tileset.offset.x * scale.x, tileset.offset.y * scale.y)
  local degrees, flip_x, flip_y = 0, tile.flipped_horizontally, tile.flipped_vertically
  if frame.grid.orientation == "hexagonal" then
    degrees = (tile.flipped_diagonally and 60 or 0) + (tile.turns_120 and 120 or 0)
  elseif tile.flipped_diagonally then -- it keeps its bottom left corner
    degrees, flip_x, flip_y = 90, flip_y, not flip_x
    middle = middle + Point(size.y - size.x, size.y - size.x) / 2
  end
  return {
    middle = frame.place(middle, size),
    scale = scale,
    degrees = degrees + frame.degrees,
    flip_x = flip_x == true,
    flip_y = flip_y == true,
  }
end

---The outline of the image, whose own coordinates are the image's pixels.
---@param tile tiled.Tile
---@param frame tiled.Frame
---@return levels.Outline
function tiles.cover(tile, frame)
  local own = Point(math.max(tile.width or 1, 1), math.max(tile.height or 1, 1))
  local pose = pose_of(tile, frame, frame.size(own), own)
  local scale_x = pose.flip_x and -pose.scale.x or pose.scale.x
  local scale_y = pose.flip_y and -pose.scale.y or pose.scale.y
  local function place(x, y)
    local arm = Point((x - own.x / 2) * scale_x, (y - own.y / 2) * scale_y)
    return pose.middle + shapes.turned(arm, pose.degrees)
  end
  return { kind = "rectangle", place = place, width = own.x, height = own.y }
end

---@param x number
---@param y number
---@return number, number
local function unprojected(x, y)
  return x, y
end

---@param tile tiled.Tile
---@param frame tiled.Frame
---@return levels.Collision[]
function tiles.collisions(tile, frame)
  local collisions, tileset = {}, tile.tileset
  local cover = tile.shapes[1] and tiles.cover(tile, frame)
  for position, written in ipairs(tile.shapes) do
    local floor, file = assert(tileset).floor, assert(tileset).file
    local shape, own = templates.apply(written, file)
    local drop = Point(0, floor and cover.height - floor.cell_height or 0)
    local in_image = shapes.transform(shape, floor and floor.project or unprojected, drop)
    local class = fields.class(shape)
    collisions[position] = {
      outline = shapes.outline(shape, function(x, y)
        return cover.place(in_image(x, y):unpack())
      end),
      class = class,
      properties = fields.merged(properties.defaults(class, "object", file), own),
    }
  end
  return collisions
end

---One stamp, or one for each frame of its animation.
---@param tile tiled.Tile
---@param frame tiled.Frame
---@param file levels.File
---@return levels.Stamp[]?
function tiles.stamps(tile, frame, file)
  local still = tile.tileset and tilesets.picture(tile.tileset, tile.id)
  if not still then
    return not tile.tileset and file:warn_of_image("no tileset has gid " .. tile.gid) or nil
  end
  local size, stamps, time = frame.size(Point(still.width, still.height)), {}, 0
  for _, step in ipairs(tilesets.frames_of(tile.source)) do
    local stamp = step.seconds > 0 and tilesets.picture(tile.tileset, step.id)
    if stamp then
      stamp.from, stamp.to, stamps[#stamps + 1] = time, time + step.seconds, stamp
    end
    time = time + step.seconds
  end
  stamps[1] = stamps[1] or still
  for _, stamp in ipairs(stamps) do
    local pose = pose_of(tile, frame, size, Point(stamp.width, stamp.height))
    stamp.size = Point(stamp.width * math.abs(pose.scale.x), stamp.height * math.abs(pose.scale.y))
    stamp.flip_x, stamp.flip_y =
      pose.flip_x ~= (pose.scale.x < 0), pose.flip_y ~= (pose.scale.y < 0)
    stamp.middle, stamp.angle = pose.middle, math.rad(pose.degrees % 360)
  end
  return stamps
end

---A tile's image stands on the bottom left of its cell.
---@param tile tiled.Tile
---@param grid levels.Grid
---@param file levels.File
---@return levels.Tile
function tiles.in_cell(tile, grid, file)
  local fits_grid = tile.tileset and tile.tileset.source.tilerendersize == "grid"
  local frame = { grid = grid, degrees = 0 }
  function frame.size(own)
    return fits_grid and Point(grid.tile_width, grid.tile_height) or own
  end
  function frame.place(point, size)
    return point + Point(0, grid.cell_height - size.y)
  end
  return fields.merged(tile, {
    properties = fields.merged(properties.defaults(tile.class, "tile", file), tile.properties),
    collisions = tiles.collisions(tile, frame),
    cover = tile.tileset and tiles.cover(tile, frame),
    stamps = function()
      return tiles.stamps(tile, frame, file)
    end,
  })
end

return tiles
