-- Cells of the map. A cell is one integer, because equal Points are different table keys.

local grid = { TILE = 24 }

local TILE, STRIDE = grid.TILE, 1024

grid.SIDES = { 1, -1, STRIDE, -STRIDE }
grid.AROUND = { 1, -1, STRIDE, -STRIDE, STRIDE + 1, STRIDE - 1, 1 - STRIDE, -1 - STRIDE }

---@param column number from 0 to 1023
---@param row number
---@return integer cell
function grid.cell(column, row)
  return math.floor(row) * STRIDE + math.floor(column)
end

---@param point boxwood.Point
---@return integer cell
function grid.cell_at(point)
  return grid.cell(point.x / TILE, point.y / TILE)
end

---@param cell integer
---@return boxwood.Box
function grid.box(cell)
  return Box(cell % STRIDE * TILE, math.floor(cell / STRIDE) * TILE, TILE, TILE)
end

---For each floor cell, the next one on a shortest way to the goal.
---@param floor table<integer, true>
---@param goal integer
---@return table<integer, integer>
function grid.routes(floor, goal)
  local toward, queue = { [goal] = goal }, { goal }
  for _, cell in ipairs(queue) do
    for _, side in ipairs(grid.SIDES) do
      if floor[cell + side] and not toward[cell + side] then
        toward[cell + side] = cell
        queue[#queue + 1] = cell + side
      end
    end
  end
  return toward
end

return grid
