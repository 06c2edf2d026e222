-- A sprite atlas: layout.pack places each sprite, with a pixel between them against bleeding.
local KINDS = {
  { name = "boss", count = 3, width = { 90, 130 }, height = { 90, 140 }, fill = "#f43f5e" },
  { name = "banner", count = 8, width = { 100, 170 }, height = { 18, 30 }, fill = "#f59e0b" },
  { name = "hero", count = 24, width = { 34, 48 }, height = { 52, 66 }, fill = "#3b82f6" },
  { name = "tile", count = 40, width = { 32, 32 }, height = { 32, 32 }, fill = "#10b981" },
  { name = "icon", count = 90, width = { 10, 26 }, height = { 10, 26 }, fill = "#a78bfa" },
}

local sprites, used = {}, 0
for _, kind in ipairs(KINDS) do
  for i = 1, kind.count do
    local width, height =
      math.random(table.unpack(kind.width)), math.random(table.unpack(kind.height))
    sprites[#sprites + 1] = { name = kind.name .. i, kind = kind, width = width, height = height }
    used = used + width * height
  end
end

local boxes, bounds = assert(layout.pack(sprites, { width = 640, gap = 1, rotate = true }))
---@cast bounds boxwood.Box
scene:setup { background = "#0f172a", title = "A sprite atlas" }
for i, box in ipairs(boxes) do
  local sprite = sprites[i]
  scene:add(box, {
    name = sprite.name,
    fill = sprite.kind.fill,
    radius = 2,
    label = box.width > 60 and sprite.name or nil,
    font_size = 11,
    rotated = box.width ~= sprite.width,
  })
end
print(
  ("%d sprites cover %.0f%% of %g x %g"):format(
    #boxes,
    100 * used / bounds:area(),
    bounds.size:unpack()
  )
)
