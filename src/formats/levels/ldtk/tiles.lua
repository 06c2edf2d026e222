-- Reads the cells of an LDtk layer. A cell may have a value and any number of tiles, so each
-- different stack of those is given a gid of its own.
local colors = require("colors")
local entities = require("ldtk.entities")
local fields = require("fields")
local native = require("native")
local outlines = require("outlines")
local Box, Point = require("boxwood").Box, require("boxwood").Point

---@class ldtk.Piece one tile of a stack
---@field x integer from its cell's corner
---@field y integer
---@field source_x integer
---@field source_y integer
---@field flips integer
---@field opacity number
---@field depth integer

---@class ldtk.Stack
---@field key string the same for equal stacks
---@field [integer] ldtk.Piece

---Tiles are listed in the order painted, rule after rule.
---@param source table
---@param size number of a cell
---@param file levels.File
---@return table<integer, table<integer, ldtk.Stack>> stacks by row and column
local function stack_tiles(source, size, file)
  local rows, depth, rule = {}, 0, nil
  for _, key in ipairs({ "gridTiles", "autoLayerTiles" }) do
    for _, tile in ipairs(fields.list(source, key)) do
      file:count_up("cells", 1)
      local x, y = fields.numbers(tile, "px", 2)
      local column, row = math.floor(x / size), math.floor(y / size)
      local made_by = key == "autoLayerTiles" and fields.table(tile, "d")[1] or nil
      depth, rule = depth + (made_by == rule and 0 or 1), made_by
      rows[row] = rows[row] or {}
      local stack = rows[row][column] or { key = "" }
      local piece = { x = x - column * size, y = y - row * size, depth = depth }
      piece.source_x, piece.source_y = fields.numbers(tile, "src", 2)
      piece.flips, piece.opacity = fields.integer(tile, "f", 0), fields.share(tile, "a")
      stack.key = table.concat({
        stack.key,
        piece.x,
        piece.y,
        piece.source_x,
        piece.source_y,
        piece.flips,
        piece.opacity,
        depth,
      }, " ")
      stack[#stack + 1], rows[row][column] = piece, stack
      if #stack > 256 then
        fields.fail("a cell may have at most 256 tiles")
      end
    end
  end
  return rows
end

---A tileset's tiles may be larger or smaller than the layer's cells.
---@param piece ldtk.Piece
---@param layer ldtk.Layer
---@return boxwood.Box
local function image_box(piece, layer)
  local side = fields.size(layer.tileset, "tileGridSize", layer.size)
  local x = piece.x + (layer.size - side) * fields.number(layer.definition, "tilePivotX", 0)
  local y = piece.y + (layer.size - side) * fields.number(layer.definition, "tilePivotY", 0)
  return Box(x, y, side, side)
end

---@param stack ldtk.Stack
---@param layer ldtk.Layer
---@return levels.Outline
local function cover_of(stack, layer)
  local boxes = {}
  for position, piece in ipairs(stack) do
    boxes[position] = image_box(piece, layer)
  end
  return outlines.of_box(Box.of(boxes))
end

---@param stack ldtk.Stack
---@param layer ldtk.Layer
---@return levels.Stamp[]?
local function stamps_of(stack, layer)
  local image, stamps = entities.image_of(layer.tileset, layer.file), {}
  for position, piece in ipairs(stack) do
    local box = image_box(piece, layer)
    local part = { piece.source_x, piece.source_y, box.width, box.height }
    local stamp = image and entities.stamp(image, layer.file, part, box.center, box.max - box.min)
    if not stamp then
      return nil
    end
    stamp.flip_x, stamp.flip_y = piece.flips % 2 == 1, piece.flips % 4 >= 2
    stamp.tint, stamp.depth = colors.faded(colors.WHITE, piece.opacity), piece.depth
    stamps[position] = stamp
  end
  return stamps
end

---@param stack ldtk.Stack
---@param size number
---@return boxwood.Box[]
local function boxes_of(stack, size)
  local boxes, seen = {}, {}
  for _, piece in ipairs(stack) do
    local key = piece.x .. " " .. piece.y
    if not seen[key] then
      boxes[#boxes + 1], seen[key] = Box(piece.x, piece.y, size, size), true
    end
  end
  return boxes
end

---@class ldtk.Layer what its tiles share
---@field file levels.File
---@field definition table these three as in the file
---@field tileset table
---@field meanings table<integer, table> of an IntGrid's values
---@field size number of a cell
---@field has_values boolean

---@param layer ldtk.Layer
---@param value integer 0 for none
---@param stack ldtk.Stack
---@return levels.Tile
local function tile_of(layer, value, stack)
  local meaning, size = layer.meanings[value] or {}, layer.size
  local tile = { properties = {}, collisions = {} }
  if value ~= 0 then
    tile.class, tile.properties.value = fields.text(meaning, "identifier") or tostring(value), value
  elseif layer.has_values then
    tile.is_backdrop = true
  else
    tile.boxes, tile.cover = boxes_of(stack, size), cover_of(stack, layer)
  end
  function tile.stamps()
    if not layer.tileset.uid then
      local cell = Point(size, size)
      return { { middle = cell / 2, size = cell, tint = colors.read(meaning.color) } }
    end
    return not stack[1] and {} or stamps_of(stack, layer)
  end
  return tile
end

---Adds the cells that have a value, and takes their stacks out of `rows`.
---@param cells any
---@param source table
---@param rows table<integer, table<integer, ldtk.Stack>>
---@param gid_of fun(value: integer, stack: ldtk.Stack): integer
---@param file levels.File
local function add_values(cells, source, rows, gid_of, file)
  if not source.intGridCsv then
    fields.fail("intGridCsv is missing: save the project with LDtk 0.8 or later")
  end
  local width, height = fields.integer(source, "__cWid"), fields.integer(source, "__cHei")
  file:count_up("cells", math.abs(width * 1.0 * height))
  local gids, bare, stride = {}, { key = "" }, math.max(width, 1)
  for position, given in ipairs(fields.table(source, "intGridCsv")) do
    local value = math.tointeger(given) or fields.fail("intGridCsv must hold whole numbers")
    gids[position] = 0
    if value ~= 0 then
      local row, column = rows[math.floor((position - 1) / stride)], (position - 1) % stride
      gids[position] = gid_of(value, row and row[column] or bare)
      if row then
        row[column] = nil
      end
    end
  end
  cells:add(0, 0, width, height, gids, "csv", "")
end

---@param source table
---@param project ldtk.Project
---@param definition table
---@param grid levels.Grid
---@return any cells
---@return fun(gid: integer): levels.Tile
return function(source, project, definition, grid)
  local file, tileset = project.file, project.tilesets[source.__tilesetDefUid or false] or {}
  local layer = {
    file = file,
    definition = definition,
    tileset = tileset,
    meanings = {},
    size = grid.cell_width,
    has_values = source.__type == "IntGrid",
  }
  for position, meaning in ipairs(fields.list(definition, "intGridValues")) do
    layer.meanings[fields.integer(meaning, "value", position)] = meaning
  end
  local tiles, gids = {}, {}
  local function gid_of(value, stack)
    local key = value .. stack.key
    if not gids[key] then
      tiles[#tiles + 1] = tile_of(layer, value, stack)
      gids[key] = #tiles
    end
    return gids[key]
  end

  local rows, cells = stack_tiles(source, layer.size, file), native.new_cells()
  local has_data = fields.table(tileset, "enumTags")[1] or fields.table(tileset, "customData")[1]
  if has_data and next(rows) then
    local place = string.format('tileset "%s"', tileset.identifier)
    file:warn("the tags and custom data of tiles are left out", place)
  end
  if layer.has_values then
    add_values(cells, source, rows, gid_of, file)
  end
  for _, row in ipairs(fields.sorted_keys(rows)) do
    for _, column in ipairs(fields.sorted_keys(rows[row])) do
      cells:add(column, row, 1, 1, { gid_of(0, rows[row][column]) }, "csv", "")
    end
  end
  return cells, function(gid)
    return tiles[gid]
  end
end
