-- Reads any level file into the one description that everything after the readers works from.
-- Places are in the scene's pixels. What a tile holds is measured from its cell's corner.
local fields = require("fields")
local tiled_documents = require("tiled.documents")

---@class levels.Stamp one image, or without a `file` a box in its `tint`
---@field file? userdata
---@field x? integer the part of the file
---@field y? integer
---@field width? integer
---@field height? integer
---@field middle boxwood.Point
---@field size boxwood.Point before it is turned about its middle
---@field angle? number
---@field flip_x? boolean
---@field flip_y? boolean
---@field tint? integer as 0xRRGGBBAA
---@field from? number when it shows, in seconds into an animation
---@field to? number
---@field depth? integer those of a layer are painted by this, and then by place

---@alias levels.Stamper fun(): levels.Stamp[]? nil if an image cannot be had

---@class levels.Collision
---@field outline levels.Outline
---@field class? string
---@field properties table<string, any>

---@class levels.Flips
---@field gid? integer without its flip bits
---@field flipped_horizontally? boolean
---@field flipped_vertically? boolean
---@field flipped_diagonally? boolean

---@class levels.Tile: levels.Flips
---@field class? string
---@field properties table<string, any>
---@field collisions levels.Collision[]
---@field stamps levels.Stamper
---@field cover? levels.Outline of its image
---@field boxes? boxwood.Box[] where it lies, if that is not just its cell
---@field is_backdrop? boolean it is only art, and gives no entity

---@class levels.Text
---@field content string
---@field font_size number
---@field color integer
---@field align "left"|"center"|"right"
---@field lettering table as art.c reads it

---@class levels.Object
---@field id integer|string
---@field name string
---@field class string
---@field tags? string[] beside its class
---@field shape string
---@field properties table<string, any>
---@field visible boolean
---@field opacity number
---@field frame levels.Outline
---@field collisions levels.Collision[] in place of its frame, if any; with its own properties too
---@field color integer of its outline
---@field depth? number objects are drawn by this, and then in the order of the list
---@field text? levels.Text
---@field tile? levels.Flips
---@field stamps? levels.Stamper

---@class levels.Picture what belongs to the level itself, such as an image layer
---@field stamps levels.Stamper
---@field path? string from the loaded file's folder
---@field corner boxwood.Point
---@field repeats_x? boolean
---@field repeats_y? boolean

---@class levels.Layer it has `cells`, `objects` or a `picture`
---@field name string
---@field class string
---@field level string the name of the level that it is in
---@field groups string[] the names of those that it is in, from the outermost
---@field group_classes string[]
---@field properties table<string, any> its own
---@field inherited table<string, any> with those of its groups
---@field visible boolean
---@field opacity number
---@field tint integer
---@field offset boxwood.Point
---@field parallax boxwood.Point 1 moves with the level, and 0 with the view
---@field still_at boxwood.Point the middle of a view in which parallax shifts nothing
---@field grid levels.Grid
---@field cells? any
---@field find_tile fun(gid: integer): levels.Tile
---@field objects? levels.Object[]
---@field picture? levels.Picture

---@class levels.Place
---@field name string
---@field box boxwood.Box
---@field properties table<string, any>

---@class levels.Description
---@field grid levels.Grid of its first level
---@field size? { width: number, height: number } if it is not just that of its levels
---@field class string
---@field properties table<string, any>
---@field names? string[] of layers and classes that it defines, whether or not it uses them
---@field background any
---@field levels levels.Place[]
---@field layers levels.Layer[] from the bottom up
---@field tilesets fun(): boxwood.MapTileset[] with paths from the loaded file's folder

---@param file levels.File
---@param level? string the one to read; by default all
---@return levels.Description
return function(file, level)
  local document = tiled_documents.parse(file)
  local ending = string.lower(string.match(file.path, "%.(%w+)$") or "")
  if ending == "ldtkl" then
    fields.fail("this is one level of an LDtk project; open the .ldtk file, with level = its name")
  elseif ending == "ldtk" or (document and document.jsonVersion) then
    return require("ldtk.projects")(file, document or fields.fail("not an LDtk project"), level)
  elseif ending == "world" or (document and document.type == "world") then
    return require("tiled.worlds")(file, document or fields.fail("not a Tiled world"), level)
  elseif level then
    fields.pick_named({ { name = file:stem() } }, level)
  end
  return require("tiled.maps")(file, tiled_documents.expect(document, "map"))
end
