---@meta
-- Arranging lists of boxes.

---Any table with `top` and `bottom`, in either direction.
---@class boxwood.BlockRows
---@field top number
---@field bottom number
---@field sort_field? number|string of two blocks that collide, the smaller is left

---@alias boxwood.Block boxwood.BlockRows|boxwood.BoxLike

---@class boxwood.ColumnsOptions
---@field x? number the left edge; 0 by default
---@field width? number 100 by default
---@field gap? number kept between blocks that collide
---@field min_height? number shorter blocks are extended downward
---@field order? "start"|"fill"|"sort_field" who stands left; "sort_field" if blocks carry one

---@class boxwood.Layout
local layout = {}

---Gives each block its own rows and as much width as it can have without overlapping another.
---@param blocks boxwood.Block[]
---@param options? boxwood.ColumnsOptions
---@return boxwood.Box[] boxes in the order of `blocks`
function layout.columns(blocks, options) end

---One block's place in `layout.columns(blocks)`, such as `{ 9, "50%", 2, "50%" }`.
---@param block boxwood.Block one of `blocks`
---@param blocks boxwood.Block[]
---@return [number, string, number, string] place top, left, height and width
function layout.coordinates(block, blocks) end

---@class boxwood.SeparateOptions
---@field gap? number the least distance between two boxes
---@field bounds? boxwood.BoxLike all must lie in it
---@field pinned? integer[] the positions of the boxes that stay

---Removes all overlaps with the least summed squared movement that it can find.
---@param boxes boxwood.BoxLike[]
---@param options? boxwood.SeparateOptions
---@return boxwood.Box[]? boxes nil if it found no room
---@return string? message
function layout.separate(boxes, options) end

---@alias boxwood.NamedSize { width: number, height: number }|{ w: number, h: number }

---@class boxwood.PackOptions
---@field width? number
---@field height? number
---@field gap? number kept between boxes
---@field rotate? boolean whether width and height may be exchanged

---Packs the sizes tightly from the origin.
---@param sizes (boxwood.PointLike|boxwood.BoxLike|boxwood.NamedSize)[]
---@param options? boxwood.PackOptions
---@return boxwood.Box[]? boxes nil if it found no room
---@return boxwood.Box|string bounds or else a message
function layout.pack(sizes, options) end

---Cuts a box along one axis.
---@param box boxwood.BoxLike
---@param sizes (number|string)[] lengths, or shares of what is left such as "2fr"
---@param options? { axis?: "x"|"y", gap?: number }
---@return boxwood.Box[]
function layout.split(box, sizes, options) end

---Cuts a box into equal cells, row by row.
---@param box boxwood.BoxLike
---@param columns integer
---@param rows integer
---@param options? { gap?: number }
---@return boxwood.Box[]
function layout.grid(box, columns, rows, options) end
