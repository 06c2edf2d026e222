-- Turns a tile layer into few boxes. Each tile gives one or more parts, and equal parts that span
-- their cell merge with those of the next.
local bodies = require("bodies")
local fields = require("fields")
local outlines = require("outlines")
local Box, Point = require("boxwood").Box, require("boxwood").Point

---@class levels.Part
---@field box boxwood.Box within its cell
---@field shape? boxwood.Circle|boxwood.Polygon|boxwood.Path if it is not that box
---@field is_backdrop? boolean
---@field body? boxwood.Body
---@field class? string
---@field properties table<string, any>
---@field sideways? boolean whether it merges that way
---@field downward? boolean

---Text that is the same for equal values.
---@param value any
---@param depth integer
---@return string
local function key_of(value, depth)
  if type(value) ~= "table" then
    return string.format("%q", type(value) .. tostring(value))
  elseif depth > 20 then
    fields.fail("a property is nested too deeply")
  end
  local members = {}
  for name, member in next, value do
    members[#members + 1] = key_of(name, depth + 1) .. key_of(member, depth + 1)
  end
  table.sort(members)
  return "{" .. table.concat(members) .. "}"
end

---@class levels.Rules what decides the bodies of a layer
---@field switches_for fun(...: string?): table<string, any> for something with those names
---@field exact boolean
---@field on_crossing fun(case: string)

---@param tile levels.Tile
---@param outline levels.Outline
---@param properties table<string, any>
---@param switches table<string, any>
---@param rules levels.Rules
---@return levels.Part? part nil if it has no body
local function solid_part(tile, outline, properties, switches, rules)
  local corners, all = outlines.corners(outline), fields.merged(switches, properties)
  local body = bodies.from(all, corners, tile, rules.exact)
  if not body then
    return nil
  end
  local function on_crossing()
    rules.on_crossing(string.format("gid %s", tile.gid))
  end
  local shape = rules.exact and bodies.exact_shape(outline, all, body, on_crossing) or nil
  local box = shape and shape.bounds or Box.of(corners)
  return { box = box, shape = shape, body = body, class = tile.class, properties = properties }
end

---@param tile levels.Tile
---@param grid levels.Grid
---@param rules levels.Rules
---@return levels.Part[]
local function parts_of(tile, grid, rules)
  local parts, switches = {}, rules.switches_for(tile.class)
  for _, collision in ipairs(tile.collisions) do
    local properties = fields.merged(tile.properties, collision.properties)
    local own_switches = rules.switches_for(tile.class, collision.class)
    local part = solid_part(tile, collision.outline, properties, own_switches, rules)
    if part then
      part.class, parts[#parts + 1] = collision.class or tile.class, part
    end
  end
  local box = Box.of(tile.boxes or { Box(0, 0, grid.cell_width, grid.cell_height) })
  if not (tile.collisions[1] or tile.is_backdrop) then
    local outline = rules.exact and tile.cover or outlines.of_box(box)
    parts[1] = solid_part(tile, outline, tile.properties, switches, rules)
  end
  parts[1] = parts[1]
    or {
      box = box,
      class = tile.class,
      properties = tile.properties,
      is_backdrop = tile.is_backdrop,
    }
  return parts
end

---A trigger with a class, such as a coin, is a thing of its own, and so is each slope.
---@param part levels.Part
---@param grid levels.Grid
local function choose_joins(part, grid)
  local body, box = part.body or {}, part.box
  local joins = grid.orientation == "orthogonal"
    and not (body.slope or part.shape)
    and not (body.kind == "trigger" and part.class)
  part.sideways = joins and box.left <= 0 and box.right >= grid.cell_width
  part.downward = joins
    and box.top <= 0
    and box.bottom >= grid.cell_height
    and body.kind ~= "one_way"
end

local patches = {}

---@class levels.Parts
---@field [integer] levels.Part
---@field passes table<integer, integer>[] for each gid's first part, its second and so on
---@field firsts table<integer, levels.Part> by gid

---@param layer levels.Layer
---@param rules levels.Rules
---@return levels.Parts
function patches.list_parts(layer, rules)
  local parts, numbers = { passes = {}, firsts = {} }, {}
  for _, gid in ipairs(layer.cells:gids()) do
    for pass, part in ipairs(parts_of(layer.find_tile(gid), layer.grid, rules)) do
      local properties = fields.merged(part.properties)
      properties.collidable = nil
      local key = part.shape and gid .. " " .. pass
        or key_of({ part.box, part.body, part.class, properties, part.is_backdrop or nil }, 0)
      if not numbers[key] then
        choose_joins(part, layer.grid)
        parts[#parts + 1] = part
        numbers[key] = 4 * #parts + (part.sideways and 1 or 0) + (part.downward and 2 or 0)
      end
      parts.passes[pass] = parts.passes[pass] or {}
      parts.passes[pass][gid] = numbers[key]
      parts.firsts[gid] = parts.firsts[gid] or part
    end
  end
  return parts
end

---Making two points for each box would take a tenth of loading.
---@param left number
---@param top number
---@param right number
---@param bottom number
---@return boxwood.Box
local function box_between(left, top, right, bottom)
  local width, height = right - left, bottom - top
  if width >= 0 and height >= 0 and left + width == right and top + height == bottom then
    return Box(left, top, width, height)
  end
  return Box.of(Point(left, top), Point(right, bottom))
end

---`take` is told whether a patch is the first of its cells, and then their column, row and counts.
---@param layer levels.Layer
---@param parts levels.Parts
---@param take fun(shape: any, part: levels.Part, is_first: boolean, ...: integer)
function patches.each(layer, parts, take)
  local cell, dx, dy = layer.grid.cell, layer.offset:unpack()
  local sides = {} -- by part, as reading a box's field is a call
  for pass, numbers in ipairs(parts.passes) do
    local merged = layer.cells:merge(numbers)
    for i = 1, #merged, 5 do
      local part, first, row = parts[merged[i]], merged[i + 1], merged[i + 2]
      local columns, rows = merged[i + 3], merged[i + 4]
      local span = part.sideways and columns or 1
      local box = sides[part] or { part.box.left, part.box.top, part.box.right, part.box.bottom }
      local left, top, right, bottom = box[1], box[2], box[3], box[4]
      sides[part] = box
      for column = first, first + columns - 1, span do
        local x, y = cell(column, row)
        local last_x, last_y = cell(column + span - 1, row + rows - 1)
        local shape = part.shape and part.shape:offset(x + dx, y + dy)
          or box_between(left + x + dx, top + y + dy, right + last_x + dx, bottom + last_y + dy)
        take(shape, part, pass == 1, column, row, span, rows)
      end
    end
  end
end

return patches
