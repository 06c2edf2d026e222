-- A HUD cut up with layout.split and layout.grid. It fits any size:
--
--   boxwood run scripts/hud.lua -o hud.png -- 1280 720
local width, height = tonumber(scene.args[1]) or 800, tonumber(scene.args[2]) or 450
scene:setup { width = width, height = height, background = "#14532d", title = "A HUD" }

---@param box boxwood.Box
---@param label? string
---@param fill? string
local function panel(box, label, fill)
  scene:add(box, {
    name = label,
    label = label,
    fill = fill or "#0f172acc",
    text_color = "white",
    radius = 6,
    screen = true,
  })
end

local safe_area = Box(0, 0, width, height):inflate(-12)
local top, middle, bottom =
  table.unpack(layout.split(safe_area, { 32, "1fr", 56 }, { axis = "y", gap = 12 }))

local health, mana, _, score =
  table.unpack(layout.split(top, { "2fr", "1fr", "2fr", 150 }, { gap = 8 }))
panel(health, "Health 80", "#dc2626")
panel(mana, "Mana 35", "#2563eb")
panel(score, "Score 12,400")

local side = layout.split(middle, { "1fr", 150 })[2]
local map, bag = table.unpack(layout.split(side, { 110, "1fr" }, { axis = "y", gap = 8 }))
panel(map, "Map")
for _, slot in ipairs(layout.grid(Box(0, 0, 3, 4):fit(bag), 3, 4, { gap = 4 })) do
  panel(slot)
end

local chat, bar = table.unpack(layout.split(bottom, { "1fr", 8 * 56 + 7 * 6 }, { gap = 12 }))
panel(chat, "The gate is open.")
for number, slot in ipairs(layout.grid(bar, 8, 1, { gap = 6 })) do
  panel(slot, tostring(number), number == 1 and "#d97706" or nil)
end
