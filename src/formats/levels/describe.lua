-- What require("boxwood.tiled").load returns.
local fields = require("fields")
local open = require("files")
local outlines = require("outlines")
local read = require("read")
local Box = require("boxwood").Box

---@param into table
---@param tile levels.Flips
---@return table into
local function with_tile(into, tile)
  into.gid = tile.gid
  for _, flip in ipairs({ "flipped_horizontally", "flipped_vertically", "flipped_diagonally" }) do
    into[flip] = tile[flip] or nil
  end
  return into
end

---@param layer levels.Layer
---@return table[]
local function tiles_of(layer)
  local grid, tiles = layer.grid, {}
  local cell = { Box(0, 0, grid.cell_width, grid.cell_height) }
  local offset_x, offset_y = layer.offset:unpack()
  for position = 1, math.maxinteger do
    local first, row, length, gid = layer.cells:run(position)
    if not first then
      break
    end
    local tile = layer.find_tile(gid)
    local properties = next(tile.properties) and tile.properties or nil
    for column = first, tile.is_backdrop and first - 1 or first + length - 1 do
      local x, y = grid.cell(column, row)
      for _, box in ipairs(tile.boxes or cell) do
        box = Box(x + offset_x + box.x, y + offset_y + box.y, box.width, box.height)
        tiles[#tiles + 1] =
          with_tile({ box = box, class = tile.class, properties = properties }, tile)
      end
    end
  end
  return tiles
end

---@param object levels.Object
---@return table
local function describe_object(object)
  local described = {
    id = object.id,
    name = object.name,
    class = object.class,
    shape = object.shape,
    box = Box.of(outlines.corners(object.frame)),
    properties = object.properties,
    visible = object.visible,
    text = object.text and object.text.content,
  }
  return object.tile and with_tile(described, object.tile) or described
end

---@param layer levels.Layer
---@param path string
---@return table
local function describe_layer(layer, path)
  local described = {
    type = layer.cells and "tiles" or "objects",
    name = layer.name,
    class = layer.class,
    groups = layer.groups,
    properties = layer.properties,
    visible = layer.visible,
    opacity = layer.opacity,
    level = layer.level,
  }
  if layer.objects then
    described.objects = {}
    for position, object in ipairs(layer.objects) do
      described.objects[position] = describe_object(object)
    end
    return described
  end
  return setmetatable(described, {
    __metatable = false,
    __index = function(_, key)
      if key == "tiles" then
        described.tiles = fields.within(path, tiles_of, layer)
        return described.tiles
      end
    end,
  })
end

---@param file levels.File
---@param as_given levels.File the same, named as the script names it
---@return table
local function describe(file, as_given)
  local function for_script(path)
    return path and as_given:beside(path).name
  end
  local level, layers, images, boxes = read(file), {}, {}, {}
  for _, layer in ipairs(level.layers) do
    local picture = layer.picture
    layers[#layers + 1] = not picture and describe_layer(layer, file.path) or nil
    images[#images + 1] = picture
      and picture.path
      and {
        name = layer.name,
        class = layer.class,
        groups = layer.groups,
        level = layer.level,
        properties = layer.properties,
        visible = layer.visible,
        opacity = layer.opacity,
        image = for_script(picture.path),
        position = picture.corner,
      }
  end
  local tilesets = level.tilesets()
  for _, tileset in ipairs(tilesets) do
    tileset.image = for_script(tileset.image)
    for _, tile in next, tileset.tiles do
      tile.image = for_script(tile.image)
    end
  end
  for position, place in ipairs(level.levels) do
    boxes[position] = place.box
  end
  local is_one_map = not boxes[2] and level.grid.width > 0
  return {
    width = is_one_map and level.grid.width or Box.of(boxes).width,
    height = is_one_map and level.grid.height or Box.of(boxes).height,
    tile_width = level.grid.cell_width,
    tile_height = level.grid.cell_height,
    orientation = level.grid.orientation,
    class = level.class,
    properties = level.properties,
    levels = level.levels,
    layers = layers,
    images = images,
    tilesets = tilesets,
  }
end

---@param path string
---@param access levels.Access
---@param name string the path as the script gave it
---@return table
return function(path, access, name)
  local as_given = open(path, access)
  as_given.name = name
  return fields.within(path, describe, open(path, access), as_given)
end
