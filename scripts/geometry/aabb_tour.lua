-- Four things that an axis-aligned box can do, a panel each.
--
--   boxwood run scripts/geometry/aabb_tour.lua -o tour.png

scene:setup { width = 840, height = 600, background = "white", title = "A tour of boxes" }

local BLUE, ORANGE, GREEN, GREY = "#2563eb", "#ea580c", "#059669", "#94a3b8"

---Draws a titled panel, and returns the box in the middle of it.
---@param x number
---@param y number
---@param title string
---@return boxwood.Box
local function panel(x, y, title)
  local frame = Box(x, y, 396, 276)
  scene:add(frame, { fill = "#f8fafc", stroke = "#e2e8f0", radius = 10 })
  scene:add(
    frame:with { height = 44 },
    { label = title, fill = "none", stroke = "none", font_size = 16 }
  )
  return frame:inflate(-108, -78):offset(0, 14)
end

---@param box boxwood.Box
---@param name string
---@param color string
---@param label? string
local function add_box(box, name, color, label)
  scene:add(
    box,
    { name = name, fill = color .. "22", stroke = color, label = label, text_color = color }
  )
end

do -- The least box around two others.
  local middle = panel(16, 16, "a:union(b)")
  local a, b = middle:offset(-56, -28), middle:scale(0.8):offset(72, 40)
  add_box(a, "a", BLUE, "a")
  add_box(b, "b", GREEN, "b")
  scene:add(a:union(b), { name = "union", stroke = ORANGE, stroke_width = 2 })
end

do -- The nearest point in a box.
  local box = panel(428, 16, "box:clamp(point)")
  add_box(box, "clamping", BLUE)
  for i = 1, 12 do
    local around = Point(1, 0):rotate((i + 0.4) * math.pi / 6)
    local point = box.center + Point(around.x * 165, around.y * 105)
    local nearest = box:clamp(point)
    scene:add(Segment(point, nearest), { stroke = GREY })
    scene:add(point, { fill = GREY, radius = 3 })
    scene:add(nearest, { name = "clamped", fill = ORANGE, radius = 4 })
  end
end

do -- Quarters within quarters, closing in on a point as a quadtree does.
  local root = panel(16, 308, "box:subdivide()"):inflate(70, 36)
  local target = root.min + Point(208, 66)
  local cell = root
  for _ = 1, 4 do
    for _, quarter in ipairs(cell:subdivide()) do
      add_box(quarter, "quarter", BLUE)
      cell = quarter:contains(target) and quarter or cell
    end
  end
  scene:add(target, { name = "target", fill = ORANGE, radius = 4 })
end

do -- Where segments enter and leave, with the normal of each side that they cross.
  local box = panel(428, 308, "box:crossing(segment)")
  add_box(box, "crossed", BLUE)
  for _, ends in ipairs({ { -170, 10, 60, -100 }, { -160, 70, 165, -35 }, { 0, 30, 90, 105 } }) do
    local segment =
      Segment(box.center + Point(ends[1], ends[2]), box.center + Point(ends[3], ends[4]))
    local crossing = box:crossing(segment)
    scene:add(segment, { name = crossing.kind, stroke = GREY })
    for _, kind in ipairs({ "enter", "exit" }) do
      local hit, color = crossing[kind], kind == "enter" and GREEN or ORANGE
      if hit then
        scene:add(
          Segment(hit.point, hit.point + hit.normal * 22),
          { stroke = color, stroke_width = 2 }
        )
        scene:add(hit.point, { tags = { kind }, fill = color, radius = 4 })
      end
    end
  end
end
