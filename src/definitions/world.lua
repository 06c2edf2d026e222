---@meta

---@class boxwood.WorldOptions
---@field gravity? boxwood.PointLike per second squared

---@class boxwood.WorldType
---@overload fun(options?: boxwood.WorldOptions): boxwood.World
local WorldType = {}

---@param options? boxwood.WorldOptions
---@return boxwood.World
function WorldType.new(options) end

---@class boxwood.Body
---@field kind? "solid"|"actor"|"trigger"|"one_way"
---@field layer? integer 32 bits; 1 by default
---@field mask? integer the layers that it meets as it moves; all by default

---@class boxwood.QueryOptions
---@field mask? integer only bodies on these layers
---@field into? any[] a list to reuse

---@class boxwood.RaycastOptions
---@field mask? integer only bodies on these layers
---@field ignore? any an item, or a list of items
---@field triggers? boolean whether triggers are hit too

---A 2D set of bodies, each keyed by an item: any value but nil and NaN.
---@class boxwood.World
---@field gravity boxwood.Point per second squared
---@operator len: integer
local World = {}

---@generic T
---@param item T
---@param box boxwood.BoxLike
---@param body? boxwood.Body
---@return T item
---@overload fun(self: boxwood.World, item: any, x: number, y: number, width: number, height: number, body?: boxwood.Body): any
function World:add(item, box, body) end

---@param item any
function World:remove(item) end

---@param item any
---@return boolean
function World:has(item) end

---@return any[] items in the order added
function World:items() end

---Teleports the item, and may resize it.
---@param item any
---@param box boxwood.BoxLike
---@overload fun(self: boxwood.World, item: any, x: number, y: number, width: number, height: number)
function World:set(item, box) end

---@param item any
---@return boxwood.Box
function World:box(item) end

---@param item any
---@return number x
---@return number y
---@return number width
---@return number height
function World:rect(item) end

---The items that the shape meets, edges included: in the order added, or along a line.
---@param shape boxwood.BoxLike|boxwood.PointLike|boxwood.Line|boxwood.Ray|boxwood.Segment
---@param options? boxwood.QueryOptions
---@return any[]
---@overload fun(self: boxwood.World, x: number, y: number, width: number, height: number, options?: boxwood.QueryOptions): any[]
function World:query(shape, options) end

---@param ray boxwood.Ray|boxwood.Segment
---@param options? boxwood.RaycastOptions
---@return any item nil for a miss
---@return number t
---@return number normal_x
---@return number normal_y
function World:raycast(ray, options) end

---@param point boxwood.PointLike
---@param count? integer 1 by default
---@param options? { mask?: integer }
---@return any[] items nearest first
---@return number[] distances
function World:nearest(point, count, options) end

---Each overlapping pair once. Raises past `limit` pairs, by default 10,000,000.
---@param options? { limit?: integer }
---@return any[] firsts
---@return any[] seconds
function World:overlapping_pairs(options) end
