---@meta
-- Points, which are also vectors.

---A point, or a table with `x` and `y` or with two or three numbers.
---@alias boxwood.PointLike boxwood.Point|number[]|{ x: number, y: number, z: number? }

---@class boxwood.Point: boxwood.Shape
---@field x number
---@field y number
---@field z? number nil in 2D
---@operator add(boxwood.PointLike): boxwood.Point
---@operator sub(boxwood.PointLike): boxwood.Point
---@operator mul(number|boxwood.PointLike): boxwood.Point
---@operator div(number|boxwood.PointLike): boxwood.Point
---@operator unm: boxwood.Point
local Point = {}

---@return number x
---@return number y
---@return number? z
function Point:unpack() end

---A copy with these fields changed.
---@param changes { x: number?, y: number?, z: number? }
---@return boxwood.Point
function Point:with(changes) end

---@return number
function Point:length() end

---@param other boxwood.PointLike
---@return number
function Point:dot(other) end

---A number in 2D, a point in 3D.
---@param other boxwood.PointLike
---@return number|boxwood.Point
function Point:cross(other) end

---This point at 0, `other` at 1.
---@param other boxwood.PointLike
---@param t number
---@return boxwood.Point
function Point:lerp(other, t) end

---The same direction at length 1; zero stays zero.
---@return boxwood.Point
function Point:normalized() end

---@class boxwood.PointType
---@overload fun(x: number, y: number, z?: number): boxwood.Point
---@overload fun(point: boxwood.PointLike): boxwood.Point
local PointType = {}

---@param x number
---@param y number
---@param z? number
---@return boxwood.Point
---@overload fun(point: boxwood.PointLike): boxwood.Point
function PointType.new(x, y, z) end
