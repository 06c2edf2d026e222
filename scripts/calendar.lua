-- A week's calendar. layout.columns gives events that clash a column each, as wide as it can be.
--
--   boxwood run scripts/calendar.lua -o week.png

-- Each event is { from, to, title, colour }, with times in hours.
local TEAM, FOCUS, GUESTS, BREAK = "#2563eb", "#7c3aed", "#ea580c", "#059669"
local week = {
  {
    name = "Monday",
    { 9, 10, "Plan the week", TEAM },
    { 10.5, 13, "Level design", FOCUS },
    { 11, 12, "Art review", TEAM },
    { 14, 16.5, "Physics tuning", FOCUS },
    { 15.5, 17, "Press call", GUESTS },
  },
  {
    name = "Tuesday",
    { 9, 12, "Boss fight", FOCUS },
    { 9.5, 11, "Bug triage", TEAM },
    { 10, 11.5, "Demo", GUESTS },
    { 12, 13, "Lunch", BREAK },
    { 14, 16, "Playtest", GUESTS },
  },
  {
    name = "Wednesday",
    { 9, 10.5, "Sound pass", FOCUS },
    { 11, 12.5, "Roadmap", TEAM },
    { 12, 13.5, "Lunch", BREAK },
    { 14, 17, "Mod tools", FOCUS },
    { 14, 15, "Hiring", GUESTS },
    { 15, 16.5, "Code review", TEAM },
  },
  {
    name = "Thursday",
    { 9.5, 12, "Profiling", FOCUS },
    { 13, 15, "Beta launch", TEAM },
    { 13.5, 16, "Live stream", GUESTS },
    { 14, 15, "Q&A", GUESTS },
    { 16, 17, "Walk", BREAK },
  },
  {
    name = "Friday",
    { 9, 11, "Polish", FOCUS },
    { 10, 12, "Patch notes", TEAM },
    { 12.5, 14, "Team lunch", BREAK },
    { 15, 16.5, "Show and tell", TEAM },
  },
}

local FIRST_HOUR, LAST_HOUR = 9, 17
local grid = Box(64, 56, 1000, 416)
local day_width = grid.width / #week

scene:setup { width = 1088, height = 496, background = "white", title = "A week" }

---@param hour number
---@return number
local function y_of(hour)
  return grid.top + (hour - FIRST_HOUR) * grid.height / (LAST_HOUR - FIRST_HOUR)
end

for hour = FIRST_HOUR, LAST_HOUR do
  local y = y_of(hour)
  scene:add(
    Segment(Point(grid.left, y), Point(grid.right, y)),
    { stroke = "#e2e8f0", stroke_width = 1 }
  )
  scene:add(
    Box(8, y - 10, 52, 20),
    { label = hour .. ":00", fill = "none", stroke = "none", text_color = "#64748b" }
  )
end

for number, day in ipairs(week) do
  local column = grid:with { width = day_width, left = grid.left + (number - 1) * day_width }
  scene:add(column, { name = day.name, stroke = "#e2e8f0" })
  scene:add(
    column:with { height = 40, bottom = grid.top },
    { label = day.name, fill = "none", stroke = "none", font_size = 15 }
  )

  local blocks = {}
  for i, event in ipairs(day) do
    blocks[i] = { top = y_of(event[1]) + 2, bottom = y_of(event[2]) - 1 }
  end
  local boxes = layout.columns(blocks, { x = column.left + 4, width = day_width - 7, gap = 3 })

  for i, box in ipairs(boxes) do
    local title, color = day[i][3], day[i][4]
    scene:add(box, {
      name = title,
      tags = { "event" },
      label = title,
      fill = color,
      text_color = "white",
      font_size = 13,
      radius = 6,
    })
  end
end
