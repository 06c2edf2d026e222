---@meta
-- Entities and their styles.

---@alias boxwood.Align "left"|"center"|"right"
---@alias boxwood.Linear boxwood.Line|boxwood.Ray|boxwood.Segment
---@alias boxwood.Drawable boxwood.Bounded|boxwood.Linear

---Sizes are in scene units. Their defaults are in pixels, whatever the camera.
---@class boxwood.Style
---@field name? string the id in SVG
---@field fill? boxwood.ColorLike|boxwood.Image
---@field stroke? boxwood.ColorLike|boxwood.Stroke
---@field stroke_width? number
---@field opacity? number from 0 to 1
---@field radius? number of a point's dot or the corners of a box, polygon or path
---@field z? number higher is drawn later
---@field label? boxwood.Label stays within a box
---@field font_size? number
---@field align? boxwood.Align
---@field text_color? boxwood.ColorLike
---@field screen? boolean the shape is in pixels and ignores the camera
---@field visible? boolean
---@field draggable? boolean the pen ignores it

---@class boxwood.Fields: boxwood.Style
---@field tags? string[]|string
---@field body? boolean|boxwood.Body makes the entity an item of `scene.world`
---@field [any] any the script's own fields

---@class boxwood.Entity: boxwood.Fields
---@field shape any a shape of any kind
---@field tags string[]
---@field opacity number
---@field z number
local Entity = {}

---Whether the entity has this tag.
---@param tag string
---@return boolean
function Entity:is(tag) end
