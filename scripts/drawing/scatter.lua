-- A scatter plot in which layout.labels names every dot, and keeps clear of the trend line.
-- The varieties and their figures are made up from the seed.
--   boxwood run scripts/drawing/scatter.lua -o scatter.pdf

local PAGE, PLOT = Box(0, 0, 900, 600), Box(64, 64, 812, 480)
local INK, FAINT, LABEL = "#0f172a", "#64748b", { font_size = 10, text_color = "#1e293b" }
local FIRST =
  { "Amber", "Brook", "Cole", "Dale", "Ember", "Fen", "Gold", "Hart", "Ivy", "Lark", "Moor" }
local LAST = { "ling", "more", "set", "ton", "wick", "by", "ley" }
local SEASONS = { { "early", "#0d9488" }, { "mid-season", "#d97706" }, { "late", "#7c3aed" } }

scene:setup { width = PAGE.width, height = PAGE.height, background = "white", title = "Apples" }

---@return number spread from -1 to 1, and mostly near 0
local function noise()
  return (math.random() + math.random() + math.random()) / 1.5 - 1
end

---@param days number from 80 to 200
---@param sugar number from 9 to 18
---@return boxwood.Point
local function place(days, sugar)
  return Point(
    PLOT.left + (days - 80) / 120 * PLOT.width,
    PLOT.bottom - (sugar - 9) / 9 * PLOT.height
  )
end

---@param days number
---@return number sugar
local function trend(days)
  return 11 + (days - 80) / 24
end

local dots, names, sizes = {}, {}, {}
for i = 1, #FIRST * #LAST do
  local days = 140 + 55 * (0.75 * (2 * math.random() - 1) + 0.25 * noise())
  local season = SEASONS[days < 128 and 1 or days < 152 and 2 or 3]
  dots[i] = Circle(place(days, trend(days) + 4 * noise()), 3.5)
  names[i] = FIRST[i % #FIRST + 1] .. LAST[i % #LAST + 1]
  sizes[i] = Point(scene:measure(names[i], LABEL)) + Point(2, 0)
  scene:add(dots[i], { tags = "dot", fill = season[2], z = 2 })
end

local line = Segment(place(80, trend(80)), place(200, trend(200)))
scene:add(line, { stroke = Stroke { color = "#94a3b8", dash = { 6, 4 } } })
local boxes, leaders =
  layout.labels(dots, sizes, { bounds = PLOT:inflate(-4), obstacles = { line } })

scene:on("draw", function(pen)
  local small = { font_size = 11, text_color = FAINT, align = "center" }
  for days = 80, 200, 20 do
    pen:draw(Segment(place(days, 9), place(days, 18)), { stroke = "#eef2f6", z = -1 })
    pen:text(place(days, 9) + Point(0, 6), tostring(days), small)
  end
  for sugar = 9, 18 do
    pen:draw(Segment(place(80, sugar), place(200, sugar)), { stroke = "#eef2f6", z = -1 })
    pen:text(place(80, sugar) - Point(16, 7), tostring(sugar), small)
  end
  pen:text(Point(PLOT.center.x, PLOT.bottom + 28), "Days from blossom to harvest", small)
  local upright = Text("Sugar, in °Brix", { angle = -math.pi / 2 })
  pen:text(Point(14, PLOT.center.y), upright, small)
  local title = Text("Later apples are sweeter", { bold = true, size = 18, color = INK })
  pen:text(Point(PLOT.left, 16), title)
  pen:text(Point(PLOT.left, 40), "77 imaginary varieties", { font_size = 11, text_color = FAINT })
  for i, season in ipairs(SEASONS) do
    local at = Point(PLOT.right - ({ 190, 124, 24 })[i], 40)
    pen:draw(Circle(at + Point(-9, 7), 3.5), { fill = season[2] })
    pen:text(at, season[1], { font_size = 11, text_color = FAINT })
  end

  for i, box in ipairs(boxes) do
    if leaders[i] then
      pen:draw(leaders[i], { stroke = FAINT, stroke_width = 0.6 })
    end
    if box then
      pen:text(box.min + Point(1, 0), names[i], LABEL)
    end
  end
end)
