---@meta
-- Axis-aligned boxes.

---@alias boxwood.BoxLike
---| boxwood.Box
---| { x: number, y: number, width: number, height: number }
---| { x: number, y: number, w: number, h: number }
---| { left: number, top: number, right: number, bottom: number }
---| { min: boxwood.PointLike, max: boxwood.PointLike }
---| { minimum: boxwood.PointLike, maximum: boxwood.PointLike }
---| { location: boxwood.PointLike, size: boxwood.PointLike }
---| { center: boxwood.PointLike, size: boxwood.PointLike }

---@class boxwood.Box: boxwood.Shape
---@field x number
---@field y number
---@field width number
---@field height number
---@field w number
---@field h number
---@field left number
---@field top number
---@field right number
---@field bottom number
---@field z? number nil in 2D
---@field depth? number nil in 2D
---@field d? number nil in 2D
---@field front? number nil in 2D
---@field back? number nil in 2D
---@field min boxwood.Point
---@field max boxwood.Point
---@field minimum boxwood.Point
---@field maximum boxwood.Point
---@field location boxwood.Point
---@field size boxwood.Point
---@field center boxwood.Point
---@field top_left boxwood.Point
---@field top_right boxwood.Point
---@field bottom_right boxwood.Point
---@field bottom_left boxwood.Point
local Box = {}

---Whether both corners are at the origin.
---@return boolean
function Box:is_zero() end

---Whether min equals max.
---@return boolean
function Box:is_size_zero() end

---Edges count.
---@param shape boxwood.Bounded
---@return boolean
function Box:contains(shape) end

---Edges count.
---@param shape boxwood.Bounded|boxwood.Line|boxwood.Ray
---@return boolean
function Box:intersects(shape) end

---Nil when apart; a flat box when touching.
---@param other boxwood.BoxLike
---@return boxwood.Box?
function Box:intersection(other) end

---The least box that holds both.
---@param other boxwood.Bounded
---@return boxwood.Box
function Box:union(other) end

---The least box that holds these too.
---@param shapes boxwood.Bounded|boxwood.Bounded[]
---@return boxwood.Box
function Box:expand(shapes) end

---To the outline; negative inside.
---@param point boxwood.PointLike
---@return number
function Box:signed_distance(point) end

---4 or 8 equal boxes, row by row.
---@return boxwood.Box[]
function Box:subdivide() end

---Clockwise from the top left.
---@return boxwood.Point[]
function Box:corners() end

---@return { x: number, y: number, z: number?, width: number, height: number, depth: number? }
function Box:rectangle() end

---`x, y, w, h`; in 3D `x, y, z, w, h, d`.
---@return number, number, number, number, number?, number?
function Box:unpack() end

---Where a line, ray or segment enters and leaves.
---@param line boxwood.Line|boxwood.Ray|boxwood.Segment
---@return boxwood.Crossing
function Box:crossing(line) end

---@class boxwood.BoxChanges
---@field x? number
---@field y? number
---@field z? number
---@field width? number
---@field height? number
---@field depth? number
---@field w? number
---@field h? number
---@field d? number
---@field left? number
---@field top? number
---@field right? number
---@field bottom? number
---@field front? number
---@field back? number
---@field min? boxwood.PointLike
---@field max? boxwood.PointLike
---@field minimum? boxwood.PointLike
---@field maximum? boxwood.PointLike
---@field location? boxwood.PointLike
---@field size? boxwood.PointLike
---@field center? boxwood.PointLike
---@field top_left? boxwood.PointLike
---@field top_right? boxwood.PointLike
---@field bottom_right? boxwood.PointLike
---@field bottom_left? boxwood.PointLike

---A size resizes from the top left; then an edge, corner or centre moves the box there.
---@param changes boxwood.BoxChanges
---@return boxwood.Box
function Box:with(changes) end

---Grown on each side; shrinking stops at zero size.
---@param n number
---@param ny? number
---@param nz? number
---@return boxwood.Box
function Box:inflate(n, ny, nz) end

---Clockwise on screen; 2D only.
---@param radians number
---@param origin? boxwood.PointLike by default the centre
---@return boxwood.Polygon
function Box:rotate(radians, origin) end

---Moved the least to lie inside; centred on an axis where it is too large.
---@param bounds boxwood.BoxLike
---@return boxwood.Box
function Box:keep_inside(bounds) end

---Scaled in proportion to the largest that fits, and centred.
---@param bounds boxwood.BoxLike
---@return boxwood.Box
function Box:fit(bounds) end

---This box at 0, `other` at 1.
---@param other boxwood.BoxLike
---@param t number
---@return boxwood.Box
function Box:lerp(other, t) end

---Negative when the point is outside that side.
---@param point boxwood.PointLike
---@return number top
---@return number right
---@return number bottom
---@return number left
---@return number? front
---@return number? back
function Box:distances(point) end

---Nil when the point is outside.
---@param point boxwood.PointLike
---@return boxwood.Side? side
---@return number? distance
function Box:closest_side(point) end

---Moved the least to be clear of a shape or, in 2D, of the bounds of a whole list of them.
---@param obstacle boxwood.Bounded
---@param margin? number the clearance to leave
---@return boxwood.Box box
---@return boxwood.Side? side nil when apart
---@return number distance
---@return boxwood.Point? normal only from a circle, polygon or path
---@overload fun(self: boxwood.Box, list: boxwood.Bounded[], margin?: number): boxwood.Box, number
function Box:resolve(obstacle, margin) end

---@class boxwood.BoxType
---@overload fun(x: number, y: number, w: number, h: number): boxwood.Box
---@overload fun(x: number, y: number, z: number, w: number, h: number, d: number): boxwood.Box
---@overload fun(box: boxwood.BoxLike): boxwood.Box
local BoxType = {}

---@param x number
---@param y number
---@param w number
---@param h number
---@return boxwood.Box
---@overload fun(x: number, y: number, z: number, w: number, h: number, d: number): boxwood.Box
---@overload fun(box: boxwood.BoxLike): boxwood.Box
function BoxType.new(x, y, w, h) end

---The least box around shapes or a list of them; the zero box for none.
---@param ... boxwood.Bounded|boxwood.Bounded[]
---@return boxwood.Box
function BoxType.of(...) end

---@param dims? 2|3
---@return boxwood.Box
function BoxType.zero(dims) end

---@param dims? 2|3
---@return boxwood.Box
function BoxType.unit(dims) end

---Whether these corners make a box.
---@param min boxwood.PointLike
---@param max boxwood.PointLike
---@return boolean
function BoxType.is_valid(min, max) end

---The least box that holds both.
---@param a boxwood.BoxLike
---@param b boxwood.Bounded
---@return boxwood.Box
function BoxType.union(a, b) end
