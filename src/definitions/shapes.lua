---@meta
-- What all bounded shapes can do, and circles, polygons and paths.

---@alias boxwood.Bounded boxwood.PointLike|boxwood.BoxLike|boxwood.Shape
---@alias boxwood.Side "top"|"right"|"bottom"|"left"|"front"|"back"

---Points, or a flat list of their coordinates.
---@alias boxwood.Points boxwood.PointLike[]|number[]

---A point, box, segment, circle, polygon or path.
---@class boxwood.Shape
---@field bounds boxwood.Box the least box around it
local Shape = {}

---Moved; a missing part is 0.
---@generic T
---@param self T
---@param dx number|boxwood.PointLike|{ dx: number?, dy: number?, dz: number? }
---@param dy? number
---@param dz? number
---@return T
function Shape.offset(self, dx, dy, dz) end

---About the centre; a point about zero. A circle takes one factor.
---@generic T
---@param self T
---@param s number
---@param sy? number
---@param sz? number
---@return T
function Shape.scale(self, s, sy, sz) end

---Clockwise on screen; in 3D about the z axis.
---@generic T
---@param self T
---@param radians number
---@param origin? boxwood.PointLike by default the centre; for a point, zero
---@return T
function Shape.rotate(self, radians, origin) end

---The outline counts.
---@param point boxwood.PointLike
---@return boolean
function Shape:contains(point) end

---Touching counts.
---@param shape boxwood.Bounded
---@return boolean
function Shape:intersects(shape) end

---Touching doesn't count.
---@param shape boxwood.Bounded
---@return boolean
function Shape:overlaps(shape) end

---0 when they intersect.
---@param shape boxwood.Bounded
---@return number
function Shape:distance(shape) end

---The nearest point in the shape.
---@param point boxwood.PointLike
---@return boxwood.Point
function Shape:clamp(point) end

---Volume in 3D.
---@return number
function Shape:area() end

---Moved the least to be clear of the obstacle; if either is concave, a short way.
---@generic T
---@param self T
---@param obstacle boxwood.Bounded
---@param margin? number the clearance to leave
---@return T moved
---@return boxwood.Side? side nil when apart
---@return number distance
---@return boxwood.Point? normal the direction of the move
function Shape.resolve(self, obstacle, margin) end

---The first contact on the way. Sliding along a face is none.
---@param travel boxwood.PointLike
---@param obstacles boxwood.Bounded|boxwood.Bounded[]
---@return number? t from 0 to 1; nil without a contact
---@return boxwood.Point normal points out of the obstacle
---@return integer? position of the obstacle in the list
function Shape:sweep(travel, obstacles) end

---@class boxwood.Circle: boxwood.Shape
---@field x number of the centre
---@field y number
---@field center boxwood.Point
---@field radius number
local Circle = {}

---A copy with these fields changed.
---@param changes { x: number?, y: number?, center: boxwood.PointLike?, radius: number? }
---@return boxwood.Circle
function Circle:with(changes) end

---@class boxwood.CircleType
---@overload fun(x: number, y: number, radius: number): boxwood.Circle
---@overload fun(center: boxwood.PointLike, radius: number): boxwood.Circle
local CircleType = {}

---@param x number
---@param y number
---@param radius number
---@return boxwood.Circle
---@overload fun(center: boxwood.PointLike, radius: number): boxwood.Circle
function CircleType.new(x, y, radius) end

---@class boxwood.Polygon: boxwood.Shape
---@field points boxwood.Point[] a fresh list
---@field center boxwood.Point of its area
local Polygon = {}

---New points come first; then a centre moves the polygon there.
---@param changes { points: boxwood.Points?, center: boxwood.PointLike? }
---@return boxwood.Polygon
function Polygon:with(changes) end

---@return boolean
function Polygon:is_convex() end

---@class boxwood.PolygonType
---@overload fun(points: boxwood.Points): boxwood.Polygon
local PolygonType = {}

---Concave or not, in either winding. One that crosses or touches itself raises.
---@param points boxwood.Points
---@return boxwood.Polygon
function PolygonType.new(points) end

---The least convex polygon around the points.
---@param points boxwood.Points
---@return boxwood.Polygon
function PolygonType.hull(points) end

---An open line through points.
---@class boxwood.Path: boxwood.Shape
---@field points boxwood.Point[] a fresh list
local Path = {}

---@param changes { points: boxwood.Points? }
---@return boxwood.Path
function Path:with(changes) end

---@return number
function Path:length() end

---The place that far along it, or the nearer end.
---@param distance number
---@return boxwood.Point point
---@return boxwood.Point direction of length 1
function Path:at(distance) end

---A curve through the same points.
---@return boxwood.Path
function Path:smooth() end

---@class boxwood.PathType
---@overload fun(points: boxwood.Points): boxwood.Path
local PathType = {}

---@param points boxwood.Points
---@return boxwood.Path
function PathType.new(points) end

---Angles are radians, clockwise from the right.
---@param center boxwood.PointLike
---@param radius number
---@param from number
---@param to number
---@return boxwood.Path
function PathType.arc(center, radius, from, to) end

---The cubic curve from `a` to `d`, drawn towards `b` and `c`.
---@param a boxwood.PointLike
---@param b boxwood.PointLike
---@param c boxwood.PointLike
---@param d boxwood.PointLike
---@return boxwood.Path
function PathType.bezier(a, b, c, d) end
