---@meta

---@class boxwood.WorldOptions
---@field gravity? boxwood.PointLike per second squared

---@class boxwood.WorldType
---@overload fun(options?: boxwood.WorldOptions): boxwood.World
local WorldType = {}

---@param options? boxwood.WorldOptions
---@return boxwood.World
function WorldType.new(options) end

---@alias boxwood.Response "slide"|"stop"|"bounce"|"soft"
---@alias boxwood.WorldEvent "hit"|"enter"|"exit"|"crush"

---Returns false or nil to pass through, true for the usual response, or a response's name.
---@alias boxwood.Filter fun(item: any, other: any): boolean|boxwood.Response|nil

---A saved state of one world.
---@class boxwood.Snapshot

---@alias boxwood.BodyShape boxwood.BoxLike|boxwood.Circle|boxwood.Polygon|boxwood.Path|boxwood.Segment

---@class boxwood.Body
---@field kind? "solid"|"actor"|"trigger"|"one_way"
---@field layer? integer 32 bits; 1 by default
---@field mask? integer the layers that it meets as it moves; all by default
---@field response? boxwood.Response on meeting a blocker; "slide" by default
---@field filter? boxwood.Filter|false
---@field velocity? boxwood.PointLike per second
---@field gravity_scale? number 1 by default
---@field max_fall? number|false the greatest speed along gravity
---@field reports? boolean whether its contacts become "hit" events, or a trigger's "enter" events get a normal
---@field slope? number[]|{ left: number, right: number }|false the floor's height at either edge, from 0 to 1
---@field pushes? boolean whether it shoves actors in its way
---@field bounciness? number the share of its speed into a blocker that "bounce" gives back, from 0 to 1
---@field max_slope? number|false the steepest face that it stands on and walks up, in radians from 0 to pi/2
---@field nudge? number it slips round a corner that it misses by at most this much

---@class boxwood.QueryOptions
---@field mask? integer only bodies on these layers
---@field into? any[] a list to reuse

---@class boxwood.RaycastOptions
---@field mask? integer only bodies on these layers
---@field ignore? any an item, or a list of items
---@field triggers? boolean whether triggers are hit too
---@field exact? boolean whether a slope is seen as a slope, and not as its box

---@class boxwood.SweepOptions
---@field mask? integer only bodies on these layers
---@field ignore? any an item, or a list of items

---A 2D set of bodies, each keyed by an item: any value but nil and NaN.
---@class boxwood.World
---@field gravity boxwood.Point per second squared
---@operator len: integer
local World = {}

---@generic T
---@param item T
---@param shape boxwood.BodyShape a box or a circle for an actor
---@param body? boxwood.Body
---@return T item
---@overload fun(self: boxwood.World, item: any, x: number, y: number, width: number, height: number, body?: boxwood.Body): any
function World:add(item, shape, body) end

---@param item any
function World:remove(item) end

---@param item any
---@return boolean
function World:has(item) end

---@return any[] items in the order added
function World:items() end

---Teleports the item, and may give it another size or shape.
---@param item any
---@param shape boxwood.BodyShape
---@overload fun(self: boxwood.World, item: any, x: number, y: number, width: number, height: number)
function World:set(item, shape) end

---Its shape, where it is now.
---@param item any
---@return boxwood.Box|boxwood.Circle|boxwood.Polygon|boxwood.Path|boxwood.Segment
function World:shape(item) end

---The bounds of its shape.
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
---@param shape boxwood.Bounded|boxwood.Linear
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

---The first blocker that the shape would run into. Nothing moves.
---@param shape boxwood.Bounded
---@param dx number
---@param dy number
---@param options? boxwood.SweepOptions
---@return any item nil for a clear way
---@return number t from 0 to 1
---@return number normal_x
---@return number normal_y
---@overload fun(self: boxwood.World, x: number, y: number, width: number, height: number, dx: number, dy: number, options?: boxwood.SweepOptions): any, number, number, number
function World:sweep(shape, dx, dy, options) end

---@param point boxwood.PointLike
---@param count? integer 1 by default
---@param options? { mask?: integer }
---@return any[] items nearest first
---@return number[] distances
function World:nearest(point, count, options) end

---@class boxwood.WayOptions
---@field mask? integer the item's own by default
---@field within? number how near to the goal is near enough; 0 by default

---The shortest way for the item among the solids. A point will do for `x, y`.
---@param item any
---@param x number
---@param y number
---@param options? boxwood.WayOptions
---@return boxwood.Path? path of positions, from the item's own
---@return string? message why there is none
---@overload fun(self: boxwood.World, item: any, goal: boxwood.PointLike, options?: boxwood.WayOptions): boxwood.Path?, string?
function World:path(item, x, y, options) end

---The ways from everywhere to one goal. It follows the world as that changes.
---@class boxwood.Field
local Field = {}

---@param x number
---@param y number
---@return number? x of the position to head for; nil if there is no way
---@return number y
---@return number distance that is left
---@overload fun(self: boxwood.Field, position: boxwood.PointLike): number?, number, number
function Field:next(x, y) end

---Moves the goal.
---@param x number
---@param y number
---@overload fun(self: boxwood.Field, goal: boxwood.PointLike)
function Field:aim(x, y) end

---For any number of movers of the item's shape. A point will do for `x, y`.
---@param item any
---@param x number
---@param y number
---@param options? boxwood.WayOptions
---@return boxwood.Field
---@overload fun(self: boxwood.World, item: any, goal: boxwood.PointLike, options?: boxwood.WayOptions): boxwood.Field
function World:field(item, x, y, options) end

---What can be seen from the point.
---@param point boxwood.PointLike
---@param radius number
---@param options? { mask?: integer, ignore?: any }
---@return boxwood.Polygon? seen
---@return string? message why there is none
function World:visible(point, radius, options) end

---Each overlapping pair once. Raises past `limit` pairs, by default 10,000,000.
---@param options? { limit?: integer }
---@return any[] firsts
---@return any[] seconds
function World:overlapping_pairs(options) end

---Changes the fields given, and leaves the rest.
---@param item any
---@param body boxwood.Body
function World:configure(item, body) end

---Sweeps the top left corner towards the goal.
---@param item any
---@param x number
---@param y number
---@param filter? boxwood.Filter in place of the body's own
---@return number x
---@return number y
---@return integer count of contacts
---@overload fun(self: boxwood.World, item: any, goal: boxwood.PointLike, filter?: boxwood.Filter): number, number, integer
function World:move(item, x, y, filter) end

---What `move` would return. Changes nothing.
---@param item any
---@param x number
---@param y number
---@param filter? boxwood.Filter in place of the body's own
---@return number x
---@return number y
---@return integer count of contacts
---@overload fun(self: boxwood.World, item: any, goal: boxwood.PointLike, filter?: boxwood.Filter): number, number, integer
function World:check(item, x, y, filter) end

---A blocker met in the item's latest move or step.
---@param item any
---@param position integer from 1, in the order met
---@return any other nil past the last
---@return number normal_x
---@return number normal_y
function World:contact(item, position) end

---@param item any
---@param side "left"|"right"|"top"|"bottom"
---@return any blocker that rests against that side, or nil
function World:touching(item, side) end

---Pushes the item the least way out of all blockers.
---@param item any
---@return number x
---@return number y
function World:resolve(item) end

---Whether the item would be clear of blockers there. One that is no box is tried at these bounds.
---@param item any
---@param shape boxwood.BodyShape
---@return boolean
---@overload fun(self: boxwood.World, item: any, x: number, y: number, width: number, height: number): boolean
function World:fits(item, shape) end

---Moves a solid or one-way regardless, pushing and carrying actors.
---@param item any
---@param x number
---@param y number
---@return number x
---@return number y
---@overload fun(self: boxwood.World, item: any, goal: boxwood.PointLike): number, number
function World:drive(item, x, y) end

---@param item any
---@return number vx
---@return number vy
function World:velocity(item) end

---@param item any
---@param vx number per second
---@param vy number
---@overload fun(self: boxwood.World, item: any, velocity: boxwood.PointLike)
function World:set_velocity(item, vx, vy) end

---Drives solids and one-ways, moves triggers, then moves actors under gravity.
---@param dt number seconds
function World:step(dt) end

---Iterates and drains `event, item, other, normal_x, normal_y`, oldest first.
---@return fun(): boxwood.WorldEvent, any, any, number, number
function World:events() end

---@return boxwood.Snapshot
function World:snapshot() end

---@param snapshot boxwood.Snapshot of this world; it can be restored again
function World:restore(snapshot) end
