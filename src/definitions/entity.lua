---@meta
-- Entities and their styles.

---A CSS colour name, `"none"`, or `#rgb`, `#rgba`, `#rrggbb` or `#rrggbbaa`.
---@alias boxwood.Color string

---@alias boxwood.Linear boxwood.Line|boxwood.Ray|boxwood.Segment
---@alias boxwood.Drawable boxwood.PointLike|boxwood.BoxLike|boxwood.Linear

---Sizes are in scene units. Their defaults are in pixels, whatever the camera.
---@class boxwood.Style
---@field name? string the id in SVG
---@field fill? boxwood.Color
---@field stroke? boxwood.Color
---@field stroke_width? number
---@field opacity? number from 0 to 1
---@field radius? number of a point's dot or a box's corners
---@field z? number higher is drawn later
---@field label? string|number stays within a box
---@field font_size? number
---@field align? "left"|"center"|"right"
---@field text_color? boxwood.Color
---@field screen? boolean the shape is in pixels and ignores the camera
---@field visible? boolean
---@field draggable? boolean the pen ignores it

---@class boxwood.Fields: boxwood.Style
---@field tags? string[]|string
---@field body? boolean|boxwood.Body makes the entity an item of `scene.world`
---@field [any] any the script's own fields

---@class boxwood.Entity: boxwood.Fields
---@field shape any a point, box, line, ray or segment
---@field tags string[]
---@field opacity number
---@field z number
local Entity = {}

---Whether the entity has this tag.
---@param tag string
---@return boolean
function Entity:is(tag) end
