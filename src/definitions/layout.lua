---@meta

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
---@field order? "start"|"sort_field" who stands left; "sort_field" by default if blocks carry one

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
