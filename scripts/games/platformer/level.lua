-- The level: a Tiled map. Its tile layers are the terrain, and classes.lua says what each of its
-- objects becomes. Edit level.tmx in Tiled while `boxwood view` runs.

---@class platformer.Object
---@field class string
---@field box boxwood.Box
---@field properties? table<string, any>

---@class platformer.Level
---@field map? string the file with its tile and image layers
---@field width number
---@field height number
---@field objects platformer.Object[]

local MAP = "level.tmx"

local map = require("boxwood.tiled").load(MAP)

---@type platformer.Level
local level = { map = MAP, width = map.width, height = map.height, objects = {} }
for _, layer in ipairs(map.layers) do
  for _, object in ipairs(layer.objects or {}) do
    table.insert(
      level.objects,
      { class = object.class, box = object.box, properties = object.properties }
    )
  end
end
return level
