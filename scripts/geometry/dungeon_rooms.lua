-- Dungeon rooms: throw them on a heap, let layout.separate spread them, and join the large ones.
scene:setup { background = "#1c1917", title = "Dungeon rooms" }

local heap = {}
for i = 1, 70 do
  local size = Point(20 + 70 * math.random() ^ 2, 20 + 56 * math.random() ^ 2)
  local center = Point(math.random(-260, 260), math.random(-90, 90))
  heap[i] = Box { center = center, size = size }
end

local halls = {}
for _, room in ipairs(assert(layout.separate(heap, { gap = 8 }))) do
  local is_hall = room:area() > 2200
  halls[#halls + 1] = is_hall and room or nil
  scene:add(room, {
    tags = "room",
    fill = is_hall and "#d6d3d1" or "#44403c",
    stroke = is_hall and "#fbbf24" or "none",
    z = is_hall and 2 or 0,
  })
end

-- Each hall in turn is joined to the nearest of those that are joined already.
local joined, first = World(), halls[1].center
table.sort(halls, function(a, b)
  return a.center:distance(first) < b.center:distance(first)
end)
for _, hall in ipairs(halls) do
  local nearest = joined:nearest(hall.center)[1]
  if nearest then
    local corner = Point(hall.center.x, nearest.center.y)
    for _, far_end in ipairs { hall.center, nearest.center } do
      scene:add(Box.of(corner, far_end):inflate(4), { tags = "corridor", fill = "#b45309", z = 1 })
    end
  end
  joined:add(hall, hall)
end
