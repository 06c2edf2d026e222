-- Where cells and objects lie in pixels, in each of Tiled's orientations.
local fields = require("fields")
local Point = require("boxwood").Point

---@class levels.Grid
---@field orientation string
---@field width number of the whole map
---@field height number
---@field corner boxwood.Point its top left
---@field cell_width number
---@field cell_height number
---@field tile_width number as the file has it; Tiled rounds the cells of some maps
---@field tile_height number
---@field across_lines boxwood.Point cells are painted by their place along this,
---@field along_lines boxwood.Point and then along this
---@field cell fun(column: integer, row: integer): number, number the top left of its bounds
---@field project fun(x: number, y: number): number, number an object's position

---@param x number
---@param y number
---@return number, number
local function unprojected(x, y)
  return x, y
end

---@alias levels.GridMaker fun(grid: table, map: table, columns: integer, rows: integer)

---An oblique map shifts each row and column against the one before. Its tiles stay upright.
---@type levels.GridMaker
local function orthogonal(grid, map, columns, rows)
  local width, height = grid.cell_width, grid.cell_height
  local is_oblique = grid.orientation == "oblique"
  local skew_x = is_oblique and fields.number(map, "skewx", 0) or 0
  local skew_y = is_oblique and fields.number(map, "skewy", 0) or 0
  grid.width = columns * width + rows * math.abs(skew_x)
  grid.height = rows * height + columns * math.abs(skew_y)
  grid.corner = Point(math.min(rows * skew_x, 0), math.min(columns * skew_y, 0))
  function grid.cell(column, row)
    return column * width + (row + 1) * skew_x, row * height + column * skew_y
  end
  if is_oblique then
    function grid.project(x, y)
      return x + y * skew_x / height, y + x * skew_y / width
    end
  end
  local order = fields.text(map, "renderorder") or ""
  grid.across_lines = Point(-skew_y / width, 1) * (string.sub(order, -2) == "up" and -1 or 1)
  grid.along_lines = Point(1, -skew_x / height) * (string.sub(order, 1, 4) == "left" and -1 or 1)
end

---Objects are measured along the two diagonals, in units of the cell's height.
---@type levels.GridMaker
local function isometric(grid, _, columns, rows)
  local half_width, half_height = grid.cell_width / 2, grid.cell_height / 2
  grid.width, grid.height = (columns + rows) * half_width, (columns + rows) * half_height
  function grid.cell(column, row)
    return (column - row + rows - 1) * half_width, (column + row) * half_height
  end
  function grid.project(x, y)
    return ((x - y) / grid.cell_height + rows) * half_width, (x + y) / 2
  end
end

---Lines of cells interlock along one axis, and every second line is shifted along the other. A
---staggered map is a hexagonal one whose sides have no length.
---@type levels.GridMaker
local function staggered(grid, map, columns, rows)
  local side = grid.orientation == "hexagonal" and fields.size(map, "hexsidelength", 0) or 0
  local shifted = map.staggerindex == "even" and 0 or 1
  local function swap(a, b)
    if map.staggeraxis == "x" then
      return a, b
    end
    return b, a
  end
  local depth, breadth = swap(grid.cell_width, grid.cell_height)
  local lines, cells = swap(columns, rows)
  local tip = math.floor((depth - side) / 2)
  breadth = breadth - breadth % 2 -- as Tiled draws odd sizes
  grid.cell_width, grid.cell_height = swap(2 * tip + side, breadth)
  grid.width, grid.height =
    swap(lines * (tip + side) + tip, (cells + (lines > 1 and 0.5 or 0)) * breadth)
  function grid.cell(column, row)
    local line, cell = swap(column, row)
    return swap(line * (tip + side), (cell + (line % 2 == shifted and 0.5 or 0)) * breadth)
  end
end

local makers = {
  orthogonal = orthogonal,
  isometric = isometric,
  staggered = staggered,
  hexagonal = staggered,
  oblique = orthogonal,
}

---@param map table
---@return levels.Grid
return function(map)
  local grid = {
    orientation = fields.text(map, "orientation") or "orthogonal",
    cell_width = fields.size(map, "tilewidth"),
    cell_height = fields.size(map, "tileheight"),
    corner = Point(0, 0),
    project = unprojected,
    across_lines = Point(0, 1),
    along_lines = Point(1, 0),
  }
  grid.tile_width, grid.tile_height = grid.cell_width, grid.cell_height
  local make = makers[grid.orientation]
  if not make then
    fields.fail(
      'unknown orientation "%s"; known: orthogonal, isometric, staggered, hexagonal, oblique',
      grid.orientation
    )
  elseif grid.cell_width == 0 or grid.cell_height == 0 then
    fields.fail("tilewidth and tileheight must be above 0")
  end
  make(grid, map, fields.size(map, "width", 0), fields.size(map, "height", 0))
  return grid
end
