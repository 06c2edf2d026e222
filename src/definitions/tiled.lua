---@meta boxwood.tiled

---@class boxwood.Flips
---@field flipped_horizontally? true
---@field flipped_vertically? true
---@field flipped_diagonally? true

---@class boxwood.MapTile: boxwood.Flips
---@field gid integer without its flip bits
---@field box boxwood.Box its cell
---@field class? string
---@field properties? table<string, any>

---@class boxwood.MapObject: boxwood.Flips
---@field id integer
---@field name string
---@field class string
---@field shape "rectangle"|"ellipse"|"capsule"|"point"|"polygon"|"polyline"|"text"|"tile"
---@field box boxwood.Box its bounds
---@field visible boolean
---@field properties table<string, any>
---@field text? string
---@field gid? integer

---@class boxwood.MapLayer
---@field type "tiles"|"objects"
---@field name string
---@field class string
---@field groups string[] the names of those that it is in
---@field visible boolean
---@field properties table<string, any>
---@field tiles? boxwood.MapTile[] built on first read
---@field objects? boxwood.MapObject[]

---@class boxwood.Map
---@field width number in pixels
---@field height number
---@field tile_width number
---@field tile_height number
---@field orientation "orthogonal"|"isometric"|"staggered"|"hexagonal"
---@field properties table<string, any>
---@field layers boxwood.MapLayer[] in file order, with groups flattened

---@class boxwood.Tiled
local tiled = {}

---Reads a Tiled map: TMX, JSON or a Lua export.
---@param path string from the script's folder
---@return boxwood.Map
function tiled.load(path) end

return tiled
