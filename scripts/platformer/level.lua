-- The level: the objects of a Tiled map. Edit level.tmx in Tiled while `boxwood view` runs;
-- classes.lua says what each class becomes.

---@class platformer.Object
---@field class string
---@field box boxwood.Box
---@field properties? table<string, any>

---@class platformer.Level
---@field width number
---@field height number
---@field objects platformer.Object[]

local map = require("boxwood.tiled").load("level.tmx")

---@type platformer.Level
local level = { width = map.width, height = map.height, objects = {} }
for _, layer in ipairs(map.layers) do
  for _, object in ipairs(layer.objects or {}) do
    table.insert(
      level.objects,
      { class = object.class, box = object.box, properties = object.properties }
    )
  end
end
return level
