-- Describes how a layer's entities look, for art.c to pack.
local colors = require("colors")
local native = require("native")
local Box, Point = require("boxwood").Box, require("boxwood").Point

local art = {}

local SHAPE_OPACITY = 0.2 -- of the fill of an object that is only a shape

---@param stamps levels.Stamp[]
---@param layer levels.Layer
---@param home boxwood.Point the middle of the entity that has them
---@return table
local function tile_of(stamps, layer, home)
  local period = 0
  for _, stamp in ipairs(stamps) do
    stamp.tint = colors.multiply(stamp.tint or colors.WHITE, layer.tint)
    period = math.max(period, stamp.to or 0)
  end
  return { stamps = stamps, period = period, home = home }
end

---@param tiles table the list of tiles, which takes the other members too
---@param layer levels.Layer
---@return userdata
local function pack(tiles, layer)
  tiles.slip, tiles.still_at = Point(1, 1) - layer.parallax, layer.still_at
  return native.new_art(tiles)
end

---@param layer levels.Layer
---@param first_parts table<integer, levels.Part> by gid
---@param fill_of fun(part: levels.Part): string for a tile whose image cannot be had
---@return userdata? art nil if no tile has anything to show
---@return table<integer, integer> places of the tiles, by gid
function art.of_cells(layer, first_parts, fill_of)
  local grid, places, has_any = layer.grid, {}, false
  local tiles = {
    cell_count = layer.cells:count(),
    step = Point(grid.cell_width, grid.cell_height),
    interlocks = grid.orientation ~= "orthogonal",
    across_lines = grid.across_lines,
    along_lines = grid.along_lines,
  }
  for position, gid in ipairs(layer.cells:gids()) do
    local part, stamps = first_parts[gid], layer.find_tile(gid).stamps()
    local plain = {
      middle = part.box.center,
      size = part.box.max - part.box.min,
      tint = colors.of_css(fill_of(part)),
    }
    tiles[position] = tile_of(stamps or { plain }, layer, part.box.center)
    places[gid], has_any = position - 1, has_any or stamps ~= nil
  end
  return has_any and pack(tiles, layer) or nil, places
end

---@param objects levels.Object[]
---@return integer[] for each object, how many places later it is drawn than it is listed
local function drawing_shifts(objects)
  local order, shifts = {}, {}
  for position = 1, #objects do
    order[position] = position
  end
  table.sort(order, function(a, b)
    local depth_a, depth_b = objects[a].depth or 0, objects[b].depth or 0
    return depth_a < depth_b or (depth_a == depth_b and a < b)
  end)
  for rank, position in ipairs(order) do
    shifts[position] = rank - position
  end
  return shifts
end

---Gives the plans of a layer's objects their art. Without `in_full`, only texts get any.
---@param layer levels.Layer
---@param plans levels.Plan[]
---@param objects levels.Object[] that of each plan
---@param in_full boolean
---@return userdata?
function art.of_objects(layer, plans, objects, in_full)
  local tiles, shifts, owners = {}, in_full and drawing_shifts(objects) or {}, {}
  for position, plan in ipairs(plans) do
    local object = objects[position]
    if in_full or object.text then
      local is_first = object ~= objects[position - 1]
      local stamps = not (object.stamps and is_first) and {} or object.stamps()
      local shape = plan.shape --[[@as any]]
      local tile = tile_of(stamps or {}, layer, (shape.bounds or shape).center or shape)
      tile.places_later, tile.lettering = shifts[position], object.text and object.text.lettering
      if not stamps then
        tile.fill, tile.stroke = colors.of_css(plan.fields.fill), colors.of_css(plan.fields.stroke)
      elseif not (object.stamps or object.text) then
        tile.fill, tile.stroke = colors.faded(object.color, SHAPE_OPACITY), object.color
      end
      tiles[#tiles + 1], owners[#owners + 1] = tile, plan
    end
  end
  local packed = tiles[1] and (in_full and pack(tiles, layer) or native.new_art(tiles))
  for position, plan in ipairs(owners) do
    plan.art, plan.first, plan.columns, plan.rows = packed, position - 1, 1, 1
  end
  return packed
end

---@param layer levels.Layer
---@return levels.Plan? plan nil if it has nothing to show
function art.of_picture(layer)
  local picture = assert(layer.picture)
  local stamps = layer.visible and picture.stamps() or {}
  if not stamps[1] then
    return nil
  end
  local box = Box({ center = stamps[1].middle, size = stamps[1].size })
  local tiles = { tile_of(stamps, layer, box.center), step = stamps[1].size }
  tiles.repeats_x, tiles.repeats_y = picture.repeats_x, picture.repeats_y
  return {
    shape = box,
    fields = { opacity = layer.opacity },
    properties = {},
    art = pack(tiles, layer),
    first = 0,
    columns = 1,
    rows = 1,
  }
end

return art
