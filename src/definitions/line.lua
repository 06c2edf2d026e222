---@meta
-- Lines, rays and segments, and where they cross a box.

---Endless both ways; `t` counts multiples of `b - a`.
---@class boxwood.Line
---@field a boxwood.Point
---@field b boxwood.Point
local Line = {}

---A copy with these fields changed.
---@param changes { a: boxwood.PointLike?, b: boxwood.PointLike? }
---@return boxwood.Line
function Line:with(changes) end

---@class boxwood.LineType
---@overload fun(a: boxwood.PointLike, b: boxwood.PointLike): boxwood.Line
local LineType = {}

---@param a boxwood.PointLike
---@param b boxwood.PointLike
---@return boxwood.Line
function LineType.new(a, b) end

---Endless one way; `t` counts multiples of `direction`.
---@class boxwood.Ray
---@field origin boxwood.Point
---@field direction boxwood.Point
local Ray = {}

---A copy with these fields changed.
---@param changes { origin: boxwood.PointLike?, direction: boxwood.PointLike? }
---@return boxwood.Ray
function Ray:with(changes) end

---@class boxwood.RayType
---@overload fun(origin: boxwood.PointLike, direction: boxwood.PointLike): boxwood.Ray
local RayType = {}

---@param origin boxwood.PointLike
---@param direction boxwood.PointLike
---@return boxwood.Ray
function RayType.new(origin, direction) end

---From `a` at `t` = 0 to `b` at `t` = 1.
---@class boxwood.Segment: boxwood.Shape
---@field a boxwood.Point
---@field b boxwood.Point
local Segment = {}

---A copy with these fields changed.
---@param changes { a: boxwood.PointLike?, b: boxwood.PointLike? }
---@return boxwood.Segment
function Segment:with(changes) end

---@return number
function Segment:length() end

---@class boxwood.SegmentType
---@overload fun(a: boxwood.PointLike, b: boxwood.PointLike): boxwood.Segment
local SegmentType = {}

---@param a boxwood.PointLike
---@param b boxwood.PointLike
---@return boxwood.Segment
function SegmentType.new(a, b) end

---@class boxwood.CrossingHit
---@field t number
---@field point boxwood.Point exactly on the box
---@field normal boxwood.Point points out of the box

---@class boxwood.Crossing
---@field kind "none"|"contained"|"enter"|"exit"|"enter_exit"
---@field enter? boxwood.CrossingHit
---@field exit? boxwood.CrossingHit
