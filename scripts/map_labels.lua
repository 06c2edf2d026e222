-- Labels on a map, as they come and after layout.separate. The towns' dots are pinned, so that no
-- label covers one.
scene:setup { width = 1000, height = 420, background = "#f8fafc", title = "Map labels" }

local STARTS = { "Ash", "Bram", "Cold", "Dun", "Elm", "Fern", "Glen", "Holl", "Kings" }
local ENDINGS = { "ford", "wick", "by", "mouth", "ton" }
local panels = layout.split(Box(16, 16, 968, 388), { "1fr", "1fr" }, { gap = 16 })
local area = Box(8, 36, panels[1].width - 16, panels[1].height - 44)

local towns, boxes, pinned = {}, {}, {}
while #towns < #STARTS * #ENDINGS do
  local spread = Point(2 * math.random() - 1, 2 * math.random() - 1)
  local at = area.center + Point(spread.x * area.width, spread.y * area.height) * 0.42
  local dot, is_free = Box { center = at, size = Point(6, 6) }, true
  for _, town in ipairs(towns) do
    is_free = is_free and town.at:distance(at) > 16
  end
  if is_free then
    local name = STARTS[#towns % #STARTS + 1] .. ENDINGS[#towns % #ENDINGS + 1]
    towns[#towns + 1] = { name = name, at = at }
    boxes[2 * #towns - 1] = Box { center = at - Point(0, 12), size = Point(12 + 7 * #name, 17) }
    boxes[2 * #towns], pinned[#towns] = dot, 2 * #towns
  end
end
local separated = assert(layout.separate(boxes, { gap = 2, bounds = area, pinned = pinned }))

for side, placed in ipairs { boxes, separated } do
  local corner, tag = panels[side].min, side == 1 and "before" or "after"
  scene:add(panels[side], { fill = "#e0f2fe", stroke = "none", radius = 10 })
  scene:add(Box(0, 8, 80, 24):offset(corner), { label = tag, fill = "none", stroke = "none" })
  for i, town in ipairs(towns) do
    local label, at = placed[2 * i - 1]:offset(corner), town.at + corner
    scene:add(Segment(at, label:clamp(at)), { stroke = "#0369a1", stroke_width = 1 })
    scene:add(at, { fill = "#0369a1", radius = 3, z = 2 })
    scene:add(label, {
      label = town.name,
      tags = tag,
      font_size = 10,
      fill = "white",
      stroke = "#7dd3fc",
      radius = 4,
      z = 1,
    })
  end
end
