-- A week's calendar. layout.columns gives events that clash a column each, as wide as it can be.
-- Drag an event to another time or day, and the others make room.
--
--   boxwood view scripts/drawing/calendar.lua
--   boxwood run scripts/drawing/calendar.lua -o week.png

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

---@param day integer
---@return boxwood.Box
local function column_of(day)
  return grid:with { width = day_width, left = grid.left + (day - 1) * day_width }
end

---@param day integer
local function reflow(day)
  local events, blocks = {}, {}
  for event in scene:each("event") do
    if event.day == day then
      events[#events + 1] = event
      blocks[#events] = { top = y_of(event.from) + 2, bottom = y_of(event.to) - 1 }
    end
  end
  local options = { x = column_of(day).left + 4, width = day_width - 7, gap = 3 }
  for i, box in ipairs(layout.columns(blocks, options)) do
    events[i].shape = box
  end
end

for number, day in ipairs(week) do
  local column = column_of(number)
  scene:add(column, { name = day.name, stroke = "#e2e8f0", z = -1 })
  scene:add(
    column:with { height = 40, bottom = grid.top },
    { label = day.name, fill = "none", stroke = "none", font_size = 15 }
  )
  for _, event in ipairs(day) do
    local from, to, title, color = event[1], event[2], event[3], event[4]
    scene:add(column, {
      name = title,
      tags = { "event" },
      label = title,
      fill = color,
      text_color = "white",
      font_size = 13,
      radius = 6,
      draggable = true,
      day = number,
      from = from,
      to = to,
    })
  end
  reflow(number)
end

---@param value number
---@param least number
---@param most number
---@return number
local function clamp(value, least, most)
  return math.max(least, math.min(value, most))
end

-- A drag only chooses the day and the time. Returning false leaves the shape to the layout.
scene:on("drag", function(event, proposed, phase)
  event.opacity = phase == "end" and 1 or 0.75
  if phase == "start" then
    return
  end
  local old_day, hours = event.day, event.to - event.from
  local hour = FIRST_HOUR + (proposed.top - 2 - grid.top) / grid.height * (LAST_HOUR - FIRST_HOUR)
  event.from = clamp(math.floor(hour * 4 + 0.5) / 4, FIRST_HOUR, LAST_HOUR - hours)
  event.to = event.from + hours
  event.day = clamp(math.ceil((scene.pointer.point.x - grid.left) / day_width), 1, #week)
  reflow(old_day)
  reflow(event.day)
  return false
end)
