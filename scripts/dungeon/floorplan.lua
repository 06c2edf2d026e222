-- Makes the map from the seed: a heap of rooms is pushed apart, joined up and walled in.

local grid = require "grid"

local ROOMS, HEAP, MIDDLE = 9, 6, 100

---@class dungeon.Map
---@field floor table<integer, true>
---@field stops boxwood.Point[] the middle of each room, nearest to the first room first

local floorplan = { WALL = 2, EXIT = 4 } -- layers

---@return boxwood.Box[] rooms in whole cells
local function place_rooms()
  local heap = {}
  for i = 1, ROOMS do
    local x, y = MIDDLE + math.random(-HEAP, HEAP), MIDDLE + math.random(-HEAP, HEAP)
    heap[i] = Box(x, y, math.random(5, 10), math.random(5, 8))
  end
  -- Snapping to cells can eat one cell of the gap.
  local rooms = assert(layout.separate(heap, { gap = 4 }))
  for i, room in ipairs(rooms) do
    rooms[i] = heap[i]:with { x = math.floor(room.x), y = math.floor(room.y) }
  end
  return rooms
end

---Each room gets an L to the nearest before it, so that all are connected.
---@param rooms boxwood.Box[]
---@return boxwood.Box[] corridors
local function join(rooms)
  local joined, corridors = World(), {}
  for _, room in ipairs(rooms) do
    local other = joined:nearest(room.center)[1]
    if other then
      local bend = Point(other.center.x, room.center.y)
      corridors[#corridors + 1] = Box.of(room.center, bend):inflate(0.5)
      corridors[#corridors + 1] = Box.of(bend, other.center):inflate(0.5)
    end
    joined:add(room, room)
  end
  return corridors
end

---Adds the floor and wall tiles to the scene.
---@return dungeon.Map
function floorplan.build()
  local rooms = place_rooms()
  local floor, cells = {}, {} -- the list keeps an order, which `pairs` would not
  for _, areas in ipairs { rooms, join(rooms) } do
    for _, area in ipairs(areas) do
      for row = math.floor(area.top), math.ceil(area.bottom) - 1 do
        for column = math.floor(area.left), math.ceil(area.right) - 1 do
          local cell = grid.cell(column, row)
          if not floor[cell] then
            floor[cell], cells[#cells + 1] = true, cell
          end
        end
      end
    end
  end

  local walled = {}
  for _, cell in ipairs(cells) do
    scene:add(grid.box(cell), { tags = "floor", fill = "#c9b68a" })
    for _, side in ipairs(grid.AROUND) do
      if not floor[cell + side] and not walled[cell + side] then
        walled[cell + side] = scene:add(grid.box(cell + side), {
          tags = "wall",
          body = { layer = floorplan.WALL },
          fill = "#6b5f7d",
        })
      end
    end
  end

  local stops = {}
  for i, room in ipairs(rooms) do
    stops[i] = grid.box(grid.cell(room.center:unpack())).center
  end
  local start = stops[1]
  table.sort(stops, function(a, b)
    local da, db = a:distance(start), b:distance(start)
    return da < db or da == db and grid.cell_at(a) < grid.cell_at(b)
  end)
  return { floor = floor, stops = stops }
end

return floorplan
