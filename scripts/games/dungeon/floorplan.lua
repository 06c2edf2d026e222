-- Makes the map from the seed: a heap of rooms is pushed apart, joined up and walled in.

local TILE, ROOMS, HEAP, MIDDLE = 24, 9, 6, 100

local floorplan = { WALL = 2, EXIT = 4 } -- layers

---@return boxwood.Box[] rooms in whole tiles
local function place_rooms()
  local heap = {}
  for i = 1, ROOMS do
    local x, y = MIDDLE + math.random(-HEAP, HEAP), MIDDLE + math.random(-HEAP, HEAP)
    heap[i] = Box(x, y, math.random(5, 10), math.random(5, 8))
  end
  -- Snapping to tiles can eat one tile of the gap.
  local rooms = assert(layout.separate(heap, { gap = 4 }))
  for i, room in ipairs(rooms) do
    rooms[i] = heap[i]:with { x = math.floor(room.x), y = math.floor(room.y) }
  end
  return rooms
end

---@param from boxwood.Point
---@param to boxwood.Point
---@return boxwood.Box corridor in whole tiles
local function corridor(from, to)
  local area = Box.of(from, to):inflate(0.5)
  local corner = Point(math.floor(area.left), math.floor(area.top))
  return Box.of(corner, Point(math.ceil(area.right), math.ceil(area.bottom)))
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
      corridors[#corridors + 1] = corridor(room.center, bend)
      corridors[#corridors + 1] = corridor(bend, other.center)
    end
    joined:add(room, room)
  end
  return corridors
end

---Puts a wall on each tile beside an area that is not itself floor. Walls are hidden until seen.
---@param areas boxwood.Box[] in whole tiles
local function wall_in(areas)
  local taken = World()
  for i, area in ipairs(areas) do
    taken:add(i, area)
  end
  for _, area in ipairs(areas) do
    for y = area.top - 1, area.bottom do
      for x = area.left - 1, area.right do
        if #taken:query(Point(x + 0.5, y + 0.5)) == 0 then
          local wall = scene:add(Box(x * TILE, y * TILE, TILE, TILE), {
            tags = "wall",
            body = { layer = floorplan.WALL },
            fill = "#6b5f7d",
            visible = false,
          })
          taken:add(wall, x, y, 1, 1)
        end
      end
    end
  end
end

---Adds the walls to the scene.
---@return boxwood.Point[] stops the middle of each room, nearest to the first room first
function floorplan.build()
  local rooms = place_rooms()
  local stops, areas = {}, join(rooms)
  for i, room in ipairs(rooms) do
    stops[i] = Point(math.floor(room.center.x) + 0.5, math.floor(room.center.y) + 0.5) * TILE
    areas[#areas + 1] = room
  end
  wall_in(areas)
  local start = stops[1]
  table.sort(stops, function(a, b)
    return a:distance(start) < b:distance(start)
  end)
  return stops
end

return floorplan
