---@meta boxwood.tiled

---@class boxwood.Flips
---@field flipped_horizontally? true
---@field flipped_vertically? true
---@field flipped_diagonally? true

---@class boxwood.MapTile: boxwood.Flips
---@field gid? integer without its flip bits; LDtk has none
---@field box boxwood.Box its cell
---@field class? string
---@field properties? table<string, any>

---@class boxwood.MapObject: boxwood.Flips
---@field id integer|string text in LDtk
---@field name string
---@field class string
---@field shape "rectangle"|"ellipse"|"capsule"|"point"|"polygon"|"polyline"|"text"|"tile"
---@field box boxwood.Box its bounds
---@field visible boolean
---@field properties table<string, any>
---@field opacity number its own
---@field tags? string[] those of an LDtk entity
---@field text? string
---@field gid? integer

---@class boxwood.MapLayer
---@field type "tiles"|"objects"
---@field name string
---@field class string
---@field groups string[] the names of those that it is in
---@field level string the name of the level that it is in
---@field visible boolean
---@field opacity number
---@field properties table<string, any>
---@field tiles? boxwood.MapTile[] built on first read
---@field objects? boxwood.MapObject[]

---@class boxwood.MapImage
---@field name string of its layer
---@field class string
---@field groups string[]
---@field level string
---@field visible boolean
---@field opacity number
---@field properties table<string, any>
---@field image? string a path, as `Image` takes it
---@field position boxwood.Point of its top left corner

---@class boxwood.MapLevel
---@field name string
---@field box boxwood.Box
---@field properties table<string, any>

---@class boxwood.TilesetTile
---@field class? string
---@field properties table<string, any>
---@field image? string if it has one of its own
---@field part? boxwood.Box of that image
---@field animation? { id: integer, seconds: number }[]

---@class boxwood.MapTileset
---@field name string
---@field class string
---@field level? string the map whose gids these are; LDtk has none
---@field first_gid? integer the gid of its tile 0; LDtk has none
---@field tile_width number
---@field tile_height number
---@field margin number
---@field spacing number
---@field columns number
---@field image? string a path, as `Image` takes it
---@field properties table<string, any>
---@field tiles table<integer, boxwood.TilesetTile> by id, those that the file says more of

---@class boxwood.Map
---@field width number in pixels
---@field height number
---@field tile_width number
---@field tile_height number
---@field orientation "orthogonal"|"isometric"|"staggered"|"hexagonal"|"oblique"
---@field class string
---@field properties table<string, any>
---@field layers boxwood.MapLayer[] in file order, with groups flattened
---@field images boxwood.MapImage[] its image layers
---@field tilesets boxwood.MapTileset[]
---@field levels boxwood.MapLevel[] one, unless it is a world or a project

---@class boxwood.Tiled
local tiled = {}

---Reads a Tiled map (TMX, JSON or a Lua export), a Tiled world or an LDtk project.
---@param path string from the script's folder
---@return boxwood.Map
function tiled.load(path) end

return tiled
