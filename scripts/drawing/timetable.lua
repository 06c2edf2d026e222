-- A conference's timetable, a day to each A4 page. The speakers and their talks are invented.
--
--   boxwood run scripts/drawing/timetable.lua -o timetable.pdf
--
-- The names need fonts for their writing systems, such as Noto's.

scene:setup { paper = "A4", title = "Shapes & Play" }

local INK, MUTED, RULE = "#1c2433", "#5b6578", "#d5dae3"
local ROOMS = {
  { name = "Main hall", color = Color("#2456c4") },
  { name = "Studio", color = Color("#b4346c") },
  { name = "Workshop", color = Color("#17795e") },
}
local OPENS, CLOSES = 9, 17

-- From, to, room, title and speaker. A break has no room.
local DAYS = {
  {
    name = "Monday",
    theme = "Geometry",
    { 9, 10, 1, "Everything is a box, until it isn't", "Amara Okafor" },
    { 10, 10.5, nil, "Coffee" },
    { 10.5, 12, 1, "Sweeping circles without a gap", "佐藤 さくら" },
    { 10.5, 12, 2, "Tilings from Fez to Samarkand", "ليلى الحسن" },
    { 9, 10, 3, "Setting up your editor", "Zoë Lindqvist" },
    { 10.5, 12, 3, "Your first scene in twenty lines", "Νίκος Παππάς" },
    { 12, 13, nil, "Lunch" },
    { 13, 14.5, 1, "A billion units from the origin", "Ольга Иванова" },
    { 13, 14, 2, "Curves that print well", "נועה כהן" },
    { 14, 15.5, 2, "What a convex hull hides", "Nguyễn Thị Hoa" },
    { 13, 15.5, 3, "Build a pinball table", "Mateo Núñez" },
    { 15.5, 16, nil, "Tea" },
    { 16, 17, 1, "Lightning talks", "Open to all" },
  },
  {
    name = "Tuesday",
    theme = "Games",
    { 9, 10, 1, "Why the jump feels wrong", "高橋 健太" },
    { 9, 10, 2, "Sprites on a budget", "Łucja Wiśniewska" },
    { 10, 10.5, nil, "Coffee" },
    { 10.5, 12, 1, "Replays as tests", "יונתן לוי" },
    { 10.5, 11.25, 2, "Level design by ear", "Şule Yıldız" },
    { 11.25, 12, 2, "One-button games", "Kwame Mensah" },
    { 10.5, 12, 3, "Lifts, crates and being crushed", "Дмитро Коваль" },
    { 12, 13, nil, "Lunch" },
    { 13, 14.5, 1, "Mods that are safe to ship", "عمر الخطيب" },
    { 14.5, 15.5, 1, "Ten thousand enemies", "Ελένη Δήμου" },
    { 13, 15.5, 3, "Game jam, part one", "Bring a laptop" },
    { 15.5, 16, nil, "Tea" },
    { 16, 17, 3, "Game jam, part two", "Bring ideas" },
    { 16, 17, 2, "Playtesting with children", "Siobhán Ní Bhriain" },
  },
  {
    name = "Wednesday",
    theme = "Print",
    { 9, 10, 1, "A page is a camera", "Anahit Գրիգորյան" },
    { 9, 10, 3, "Choosing paper", "Jón Þórsson" },
    { 10, 10.5, nil, "Coffee" },
    { 10.5, 12, 1, "Right to left, and back again", "مريم رحيمي" },
    { 10.5, 12, 2, "Where a line may break: 禁則処理", "山本 ゆき" },
    { 12, 13, nil, "Lunch" },
    { 13, 14, 1, "Labels that keep their distance", "ნინო ბერიძე" },
    { 14, 15.5, 1, "Drawing a metro map", "João Conceição" },
    { 13, 15.5, 2, "Poster clinic", "Михаил Орлов" },
    { 13, 14.5, 3, "From spreadsheet to timetable", "Tamar אברהם" },
    { 15.5, 16, nil, "Tea" },
    { 16, 17, 1, "Closing and prizes", "Amara Okafor" },
  },
}

---@param hour number
---@return string
local function clock(hour)
  return ("%d:%02d"):format(math.floor(hour), hour % 1 * 60)
end

---@param at boxwood.Point
---@param text boxwood.Text
---@param align? boxwood.Align
local function write(at, text, align)
  scene:add(at, { label = text, radius = 0, align = align, text_color = INK })
end

---@param box boxwood.Box
---@param talk table
local function add_talk(box, talk)
  local from, to, room, title, speaker = table.unpack(talk)
  local color = ROOMS[room].color
  local label = Text({
    Text(("%s–%s\n"):format(clock(from), clock(to)), { size = 7.5, color = color }),
    Text(title .. "\n", { size = 10.5, bold = true }),
    Text(speaker, { size = 10, color = MUTED }),
  }, { color = INK })
  scene:add(box, { fill = color:lerp("white", 0.9), radius = 3, name = title })
  scene:add(box:with { width = 3 }, { fill = color })
  scene:add(
    box:inflate(-5, -1):offset(2, 1),
    { label = label, align = "left", fill = "#0000", stroke = "none" }
  )
end

---@param page boxwood.Box
---@param day table
---@param number integer
local function add_day(page, day, number)
  local body = page:inflate(-40)
  local heading = Text({ Text(day.name, { bold = true }), "  ", day.theme }, { size = 26 })
  write(body.top_left + Point(-4, 14), heading)
  write(body.top_right + Point(4, 18), Text("Shapes & Play", { size = 11, italic = true }), "right")
  write(page.bottom_left + Point(page.width / 2, -18), Text(number, { size = 9 }), "center")

  local grid = Box(body.left + 34, body.top + 76, body.width - 34, body.height - 84)
  local columns = layout.grid(grid, #ROOMS, 1, { gap = 6 })
  for i, room in ipairs(ROOMS) do
    local name = Text(room.name, { size = 10, bold = true })
    local tab = Box(columns[i].left, grid.top - 28, columns[i].width, 22)
    scene:add(tab, { fill = room.color, radius = 3, label = name })
  end

  local function y_of(hour)
    return grid.top + grid.height * (hour - OPENS) / (CLOSES - OPENS)
  end
  for hour = OPENS, CLOSES do
    local left, right = Point(grid.left, y_of(hour)), Point(grid.right, y_of(hour))
    local dotted = Stroke { color = RULE, dash = { 0, 3 }, cap = "round" }
    scene:add(Segment(left, right), { stroke = dotted, stroke_width = 1 })
    write(left, Text(clock(hour), { size = 8, color = MUTED }), "right")
  end
  for _, talk in ipairs(day) do
    local across = talk[3] and columns[talk[3]] or grid
    local box = Box(across.left, y_of(talk[1]) + 2, across.width, y_of(talk[2]) - y_of(talk[1]) - 4)
    if talk[3] then
      add_talk(box, talk)
    else
      local label = Text(talk[4], { size = 10, italic = true, color = MUTED })
      scene:add(box, { fill = "#f1f3f6", radius = 3, label = label })
    end
  end
end

for number, day in ipairs(DAYS) do
  local page = Box((number - 1) * 620, 0, 595, 842)
  scene:page(page)
  add_day(page, day, number)
end
