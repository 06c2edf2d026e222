-- The methods of a bump world that ask where items are.
local native = require("native")
local rect = require("rect")
local state = require("state")

local World = {}

---@param world table
---@param filter? fun(item: any): any
---@param meets fun(...: number): boolean
---@param area number[] the rectangle whose cells are searched
---@param ... number what `meets` takes after an item's rectangle
---@return any[], integer
local function select_items(world, filter, meets, area, ...)
  local near, near_count = state.near(world, native.near_rect, area[1], area[2], area[3], area[4])
  local items, count = {}, 0
  for i = 1, near_count do
    local item = near[i]
    local own = world.rects[item]
    if own and (not filter or filter(item)) and meets(own.x, own.y, own.w, own.h, ...) then
      count = count + 1
      items[count] = item
    end
  end
  return items, count
end

---@type fun(self: table, x: number, y: number, w: number, h: number, filter?: function): any[], integer
function World:queryRect(x, y, w, h, filter)
  state.check_rect(x, y, w, h)
  return select_items(self, filter, rect.isIntersecting, { x, y, w, h }, x, y, w, h)
end

---@type fun(self: table, x: number, y: number, filter?: function): any[], integer
function World:queryPoint(x, y, filter)
  state.check_number(2, "x", x)
  state.check_number(2, "y", y)
  local size, column, row = self.cellSize, self:toCell(x, y)
  local middle = { (column - 0.75) * size, (row - 0.75) * size, size / 2, size / 2 }
  return select_items(self, filter, rect.containsPoint, middle, x, y)
end

---@type fun(world: table, x1: number, y1: number, x2: number, y2: number, filter?: function): table[]
local function crossings(world, x1, y1, x2, y2, filter)
  state.check_number(3, "x1", x1)
  state.check_number(3, "y1", y1)
  state.check_number(3, "x2", x2)
  state.check_number(3, "y2", y2)
  local near, near_count = state.near(world, native.near_segment, x1, y1, x2, y2)
  local clip, found, line_entries = rect.getSegmentIntersectionIndices, {}, {}
  for i = 1, near_count do
    local item = near[i]
    if world.rects[item] and (not filter or filter(item)) then
      local x, y, w, h = world:getRect(item)
      local entry, exit = clip(x, y, w, h, x1, y1, x2, y2, 0, 1)
      if entry and ((entry > 0 and entry < 1) or (exit > 0 and exit < 1)) then
        found[#found + 1] = { item = item, ti1 = entry, ti2 = exit }
        line_entries[item] = clip(x, y, w, h, x1, y1, x2, y2, -math.huge, math.huge)
      end
    end
  end
  state.sort(found, function(a, b)
    return line_entries[a.item] < line_entries[b.item]
  end)
  return found
end

---@type fun(self: table, x1: number, y1: number, x2: number, y2: number, filter?: function): any[], integer
function World:querySegment(x1, y1, x2, y2, filter)
  local found = crossings(self, x1, y1, x2, y2, filter)
  for i = 1, #found do
    found[i] = found[i].item
  end
  return found, #found
end

---@type fun(self: table, x1: number, y1: number, x2: number, y2: number, filter?: function): table[], integer
function World:querySegmentWithCoords(x1, y1, x2, y2, filter)
  local found = crossings(self, x1, y1, x2, y2, filter)
  local dx, dy = x2 - x1, y2 - y1
  for _, crossing in ipairs(found) do
    crossing.x1, crossing.y1 = x1 + dx * crossing.ti1, y1 + dy * crossing.ti1
    crossing.x2, crossing.y2 = x1 + dx * crossing.ti2, y1 + dy * crossing.ti2
  end
  return found, #found
end

---@type fun(self: table, x: number, y: number): integer, integer
function World:toCell(x, y)
  return math.floor(x / self.cellSize) + 1, math.floor(y / self.cellSize) + 1
end

---@type fun(self: table, column: integer, row: integer): number, number
function World:toWorld(column, row)
  return (column - 1) * self.cellSize, (row - 1) * self.cellSize
end

---No cell is stored, so this counts them afresh.
---@return integer
function World:countCells()
  local size, rows, count = self.cellSize, {}, 0
  for _, own in pairs(self.rects) do
    for row = math.floor(own.y / size) + 1, math.ceil((own.y + own.h) / size) do
      local taken = rows[row] or {}
      rows[row] = taken
      for column = math.floor(own.x / size) + 1, math.ceil((own.x + own.w) / size) do
        count, taken[column] = count + (taken[column] and 0 or 1), true
      end
    end
  end
  return count
end

return World
