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
---@field obstacles? boxwood.BoxLike[] to keep clear of; they may overlap each other

---Removes all overlaps with the least summed squared movement that it can find.
---@param boxes boxwood.BoxLike[]
---@param options? boxwood.SeparateOptions
---@return boxwood.Box[]? boxes nil if it found no room
---@return string? message
function layout.separate(boxes, options) end

---@alias boxwood.NamedSize { width: number, height: number }|{ w: number, h: number }

---@alias boxwood.Size boxwood.PointLike|boxwood.BoxLike|boxwood.NamedSize

---@class boxwood.PackOptions
---@field width? number
---@field height? number
---@field gap? number kept between boxes
---@field rotate? boolean whether width and height may be exchanged

---Packs the sizes tightly from the origin.
---@param sizes boxwood.Size[]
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

---A number, a percentage such as "50%", or "auto".
---@alias boxwood.FlexLength number|string

---@alias boxwood.FlexSide "stretch"|"flex-start"|"flex-end"|"start"|"end"|"center"|"normal"
---@alias boxwood.FlexSpread boxwood.FlexSide|"space-between"|"space-around"|"space-evenly"

---Its array part holds its children. Keys that are not listed are the script's own.
---@class boxwood.FlexNode
---@field [integer] boxwood.FlexNode
---@field [string] any
---@field name? string its key in the result
---@field direction? "row"|"column"|"row-reverse"|"column-reverse"
---@field wrap? "nowrap"|"wrap"|"wrap-reverse"
---@field grow? number 0 by default
---@field shrink? number 1 by default
---@field basis? boxwood.FlexLength
---@field justify_content? boxwood.FlexSpread
---@field align_content? boxwood.FlexSpread
---@field align_items? boxwood.FlexSide|"baseline"
---@field align_self? boxwood.FlexSide|"baseline"|"auto"
---@field gap? boxwood.FlexLength|boxwood.FlexLength[] between rows, and between columns
---@field row_gap? boxwood.FlexLength
---@field column_gap? boxwood.FlexLength
---@field width? boxwood.FlexLength
---@field height? boxwood.FlexLength
---@field min_width? boxwood.FlexLength
---@field min_height? boxwood.FlexLength
---@field max_width? boxwood.FlexLength
---@field max_height? boxwood.FlexLength
---@field aspect_ratio? number width over height
---@field position? "relative"|"absolute"
---@field top? boxwood.FlexLength
---@field right? boxwood.FlexLength
---@field bottom? boxwood.FlexLength
---@field left? boxwood.FlexLength
---@field padding? boxwood.FlexLength|boxwood.FlexLength[] clockwise from the top
---@field margin? boxwood.FlexLength|boxwood.FlexLength[] clockwise from the top
---@field measure? fun(max_width: number): boxwood.Size|number, number? the size of a leaf's content

---The boxes depth first, and by node and by name.
---@alias boxwood.FlexBoxes table<integer|string|boxwood.FlexNode, boxwood.Box>

---CSS flexbox. The root fills the `width` and `height` that are given, or else fits its content.
---@param node boxwood.FlexNode
---@param options? { x?: number, y?: number, width?: number, height?: number }|boxwood.Box
---@return boxwood.FlexBoxes
function layout.flex(node, options) end

---The positions of two boxes.
---@class boxwood.Link
---@field [integer] integer
---@field from_side? boxwood.Side
---@field to_side? boxwood.Side

---Joins boxes by level and upright legs that go round the others.
---@param boxes boxwood.BoxLike[]
---@param links boxwood.Link[]
---@param options? { gap?: number, spacing?: number }
---@return boxwood.Path[] routes in the order of `links`
function layout.route(boxes, links, options) end

---@class boxwood.LabelsOptions
---@field gap? number kept round each label; 2 by default
---@field bounds? boxwood.BoxLike all must lie in it
---@field obstacles? boxwood.Bounded[] to keep clear of

---Finds a place for a label near each anchor.
---@param anchors boxwood.Bounded[]
---@param sizes boxwood.Size[]
---@param options? boxwood.LabelsOptions
---@return (boxwood.Box|false)[] boxes false where there is no room
---@return (boxwood.Segment|false)[] leaders false where the label is next to its anchor
function layout.labels(anchors, sizes, options) end
