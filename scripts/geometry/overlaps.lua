-- 100,000 boxes in a spiral. A World finds every overlap, and a lens shows them close up.
--
--   boxwood run scripts/geometry/overlaps.lua -o overlaps.png -- 100000

scene:setup { width = 1600, height = 1000, background = "#0b1020", title = "Overlaps" }

local CLEAR, OVERLAPPING = "#38bdf8", "#fb7185"
local count = math.tointeger(tonumber(scene.args[1])) or 100000
local center = Point(540, 510)

math.randomseed(1)
local world = World()
for _ = 1, count do
  local reach, arm = math.random() ^ 0.7, math.random(3)
  local spine = Point(reach * 420, 0):rotate(reach * 5 + arm * 2 * math.pi / 3)
  local scatter = Point(-18 * math.log((1 - math.random()) * (1 - math.random())), 0):rotate(
    math.random() * 2 * math.pi
  )
  local size = Point(0.4 + math.random(), 0.4 + math.random())
  local box = Box { center = center + spine + scatter, size = size }
  world:add(scene:add(box, { fill = CLEAR }), box)
end

local firsts, seconds = world:overlapping_pairs()
for i = 1, #firsts do
  firsts[i].fill, seconds[i].fill = OVERLAPPING, OVERLAPPING
end

local summary = ("%d boxes, %d overlapping pairs"):format(count, #firsts)
print(summary)

scene:on("draw", function(pen)
  local lens, panel = Box(880, 520, 44, 44), Box(1080, 270, 484, 484)
  local zoom = panel.width / lens.width

  ---@param box boxwood.Box
  ---@return boxwood.Box
  local function magnified(box)
    return Box { location = panel.min + (box.min - lens.min) * zoom, size = box.size * zoom }
  end

  pen:draw(lens, { stroke = "white" })
  pen:draw(Segment(lens.top_right, panel.top_left), { stroke = "#ffffff66" })
  pen:draw(Segment(lens.bottom_right, panel.bottom_left), { stroke = "#ffffff66" })
  pen:draw(panel, { fill = "#111831", stroke = "white" })
  for _, entity in ipairs(world:query(lens)) do
    local box = magnified(assert(lens:intersection(entity.shape)))
    pen:draw(box, { fill = entity.fill .. "66", stroke = entity.fill })
  end
  pen:text(
    Point(panel.center.x, 220),
    summary,
    { align = "center", font_size = 22, text_color = "white" }
  )
end)
