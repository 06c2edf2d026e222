-- A HUD laid out by layout.flex, which follows the size of the window.
--   boxwood view scripts/games/hud.lua
--   boxwood run scripts/games/hud.lua -o hud.png -- 420 640

local WIDTH, HEIGHT = tonumber(scene.args[1]) or 800, tonumber(scene.args[2]) or 450
local DARK, STYLE = "#0f172ad9", { font_size = 14 }

scene:setup { width = WIDTH, height = HEIGHT, resizable = true, background = "#2f5d46" }

---A panel is at least as large as its label. `fill` and `label` are this script's own keys.
---@param label string
---@param node boxwood.FlexNode
---@return boxwood.FlexNode
local function panel(label, node)
  node.label, node.fill, node.padding = label, node.fill or DARK, { 4, 8 }
  function node.measure(max_width)
    return scene:label_size(label, STYLE, max_width)
  end
  return node
end

---@param label string
---@param share string how full it is
---@param color string
---@return boxwood.FlexNode
local function meter(label, share, color)
  local bar = { position = "absolute", top = 0, bottom = 0, left = 0, width = share, fill = color }
  return { bar, panel(label, { grow = 1, fill = "none" }), fill = DARK, grow = 1, max_width = 220 }
end

local bag, hotbar = { wrap = "wrap", gap = 4 }, { gap = 6, basis = 8 * 54 }
for i = 1, 9 do
  bag[i] = { basis = "30%", grow = 1, aspect_ratio = 1, fill = DARK }
end
for i = 1, 8 do
  local fill = i == 1 and "#d97706" or DARK
  hotbar[i] = { label = tostring(i), basis = 0, grow = 1, aspect_ratio = 1, fill = fill }
end

local HUD = {
  direction = "column",
  padding = 12,
  gap = 12,
  {
    gap = 8,
    meter("Health 80", "80%", "#dc2626"),
    meter("Mana 35", "35%", "#2563eb"),
    panel("Score 12,400", { name = "score", margin = { 0, 0, 0, "auto" } }),
  },
  {
    direction = "column",
    align_self = "end",
    width = "18%",
    min_width = 100,
    max_width = 150,
    gap = 8,
    { label = "Map", aspect_ratio = 4 / 3, fill = DARK },
    bag,
  },
  {
    margin = { "auto", 0, 0 },
    wrap = "wrap",
    align_items = "end",
    gap = 12,
    panel("The gate is open. Find the keeper before nightfall.", { grow = 1, basis = 200 }),
    hotbar,
  },
}

---@param node boxwood.FlexNode
---@param boxes boxwood.FlexBoxes
local function show(node, boxes)
  if node.fill then
    scene:add(boxes[node], {
      name = node.name,
      label = node.label,
      fill = node.fill,
      stroke = "none",
      text_color = "white",
      radius = 6,
      screen = true,
    })
  end
  for _, child in ipairs(node) do
    show(child, boxes)
  end
end

---@param width number
---@param height number
local function lay_out(width, height)
  scene:clear()
  show(HUD, layout.flex(HUD, { width = width, height = height }))
end

lay_out(WIDTH, HEIGHT)
scene:on("resize", lay_out)
