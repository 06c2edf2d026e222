-- A map whose towns are named by layout.labels, clear of each other and of the river.
--   boxwood view scripts/drawing/map_labels.lua        (drag a town)

local MAP = Box(0, 0, 800, 460)
local STARTS =
  { "Ash", "Bram", "Cold", "Dun", "Elm", "Fern", "Glen", "Holl", "Kings", "Mar", "Oak" }
local ENDINGS = { "ford", "wick", "by", "mouth", "ton", "field", "bury" }

scene:setup { width = MAP.width, height = MAP.height, background = "#f3f1e7", title = "A map" }

local river = Path { -10, 90, 150, 130, 290, 250, 450, 220, 600, 330, 810, 360 }:smooth()
scene:add(river, { stroke = "#8ec5e8", stroke_width = 4 })

local towns, sizes, taken = {}, {}, World()
taken:add("river", river)
while #towns < #STARTS * #ENDINGS do
  local along = river:at(river:length() * math.random())
  local at = along + Point(0, 210 * (math.random() - math.random()))
  if MAP:inflate(-20):contains(at) and #taken:query(Circle(at, 9)) == 0 then
    local i, is_city = #towns + 1, #towns < 6
    local name = STARTS[i % #STARTS + 1] .. ENDINGS[i % #ENDINGS + 1]
    local label = Text(name, { size = is_city and 15 or 11, bold = is_city, color = "#292524" })
    towns[i] = scene:add(Circle(at, is_city and 5 or 3), {
      tags = "town",
      fill = is_city and "#b91c1c" or "#57534e",
      draggable = true,
      title = label,
    })
    sizes[i] = scene:label_size(label)
    taken:add(i, towns[i].shape)
  end
end

local function place_labels()
  for entity in scene:each("lettering") do
    scene:remove(entity)
  end
  local anchors = {}
  for i, town in ipairs(towns) do
    anchors[i] = town.shape
  end
  local boxes, leaders =
    layout.labels(anchors, sizes, { gap = 0, bounds = MAP, obstacles = { river } })
  for i, box in ipairs(boxes) do
    if box then
      local tags = { "name", "lettering" }
      scene:add(box, { tags = tags, label = towns[i].title, fill = "none", stroke = "none" })
    end
    if leaders[i] then
      scene:add(leaders[i], { tags = "lettering", stroke = "#78716c", stroke_width = 0.7 })
    end
  end
end

place_labels()
scene:on("drag", function(town, proposed, phase)
  if phase == "end" then
    town.shape = proposed
    place_labels()
  end
end)
