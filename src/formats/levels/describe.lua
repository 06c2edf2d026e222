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
    local boxes = tile.is_backdrop and {} or tile.boxes or cell
    for column = first, first + length - 1 do
      local x, y = grid.cell(column, row)
      for _, box in ipairs(boxes) do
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
    opacity = object.opacity,
    tags = object.tags,
    text = object.text and object.text.content,
  }
  return object.tile and with_tile(described, object.tile) or described
end

---What layers of every kind have.
---@param layer levels.Layer
---@return table
local function heading_of(layer)
  return {
    name = layer.name,
    class = layer.class,
    groups = layer.groups,
    properties = layer.properties,
    visible = layer.visible,
    opacity = layer.opacity,
    level = layer.level,
  }
end

---@param layer levels.Layer
---@param path string
---@return table
local function describe_layer(layer, path)
  local described = heading_of(layer)
  described.type = layer.cells and "tiles" or "objects"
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
    if not picture then
      table.insert(layers, describe_layer(layer, file.path))
    elseif picture.path or next(layer.properties) then
      local image = heading_of(layer)
      image.image, image.position = for_script(picture.path), picture.corner
      table.insert(images, image)
    end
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
  local size = level.size or Box.of(boxes)
  file:give_warnings()
  return {
    width = size.width,
    height = size.height,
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
