-- Maps of blocked cells, with queries and the length of each one's shortest eight-way path.
local Random = require "spec.support.random"

---@class bench.Grid
---@field name string
---@field rows integer[][] 1 where a cell is blocked, and else 0
---@field queries number[][] x and y of the start and of the goal, from 0, and that length

local grids = {}

---@param folder string
---@param name string
---@return bench.Grid? map with every tenth of its queries
local function read(folder, name)
  local file = io.open(("%s/%s.map"):format(folder, name))
  if not file then
    return nil
  end
  local map, count = { name = name, rows = {}, queries = {} }, 0
  for line in file:read("a"):match("\nmap%s+(.*)"):gmatch("%S+") do
    local row = {}
    for x = 1, #line do
      row[x] = line:find("^[.G]", x) and 0 or 1
    end
    map.rows[#map.rows + 1] = row
  end
  file:close()
  for line in io.lines(("%s/%s.map.scen"):format(folder, name)) do
    local query = { line:match "(%d+)%s+(%d+)%s+(%d+)%s+(%d+)%s+([%d.]+)%s*$" }
    for i, word in ipairs(query) do
      query[i] = tonumber(word)
    end
    if query[1] then
      count = count + 1
      map.queries[#map.queries + 1] = count % 10 == 1 and query or nil
    end
  end
  return map
end

---The grid's distances from one cell, by a search that cuts no corner.
---@param rows integer[][]
---@param x integer
---@param y integer
---@return integer[] cells each 1024 y + x, from 1
---@return table<integer, number> lengths
local function spread(rows, x, y)
  local queue, cells, lengths = { y * 1024 + x }, {}, { [y * 1024 + x] = 0 }
  for _, cell in ipairs(queue) do
    y, x = math.floor(cell / 1024), cell % 1024
    for step = 0, 8 do
      local dx, dy = step % 3 - 1, math.floor(step / 3) - 1
      local other, length = cell + dy * 1024 + dx, lengths[cell] + math.sqrt(dx * dx + dy * dy)
      local is_free = rows[y + dy][x + dx] + rows[y][x + dx] + rows[y + dy][x] == 0
      if is_free and length < (lengths[other] or math.huge) - 1e-9 then
        cells[#cells + 1] = not lengths[other] and other or nil
        queue[#queue + 1], lengths[other] = other, length
      end
    end
  end
  return cells, lengths
end

---Rough halls, each joined to the one before by a winding tunnel.
---@return bench.Grid
local function caves()
  local random, rows, side = Random.new(1), {}, 256
  for y = 1, side do
    rows[y] = {}
    for x = 1, side do
      rows[y][x] = 1
    end
  end
  local function dig(x, y, radius)
    for row = math.max(math.ceil(y - radius), 2), math.min(math.floor(y + radius), side - 1) do
      local half = math.sqrt(math.max(radius ^ 2 - (row - y) ^ 2, 0))
      for column = math.max(math.ceil(x - half), 2), math.min(math.floor(x + half), side - 1) do
        rows[row][column] = 0
      end
    end
  end
  local x, y = 30.0, 30.0
  for hall = 0, 15 do
    local row = math.floor(hall / 4)
    local goal_x, goal_y = 35 + 62 * (row % 2 == 0 and hall % 4 or 3 - hall % 4), 35 + 62 * row
    while math.abs(goal_x - x) + math.abs(goal_y - y) > 4 do
      local angle = math.atan(goal_y - y, goal_x - x) + random:number(-1.5, 1.5)
      x, y = x + 2 * math.cos(angle), y + 2 * math.sin(angle)
      dig(x, y, random:number(3, 5))
    end
    for _ = 1, 8 do
      dig(x + random:number(-14, 14), y + random:number(-14, 14), random:number(8, 14))
    end
  end
  local map, cells = { name = "caves", rows = rows, queries = {} }, spread(rows, 30, 30)
  for _ = 1, 16 do
    local from = random:pick(cells)
    x, y = from % 1024, math.floor(from / 1024)
    local _, lengths = spread(rows, x, y)
    for _ = 1, 5 do
      local to = random:pick(cells)
      local query = { x - 1, y - 1, to % 1024 - 1, math.floor(to / 1024) - 1, lengths[to] }
      map.queries[#map.queries + 1] = query
    end
  end
  return map
end

---@param folder string
---@return bench.Grid[] maps a generated one, and those that the folder has
function grids.all(folder)
  local maps = { caves() }
  for _, name in ipairs { "den520d", "arena", "32room_000", "random512-10-0" } do
    maps[#maps + 1] = read(folder, name)
  end
  return maps
end

return grids
