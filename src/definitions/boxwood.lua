---@meta boxwood
-- The module, and the globals of a scene script.

---@class boxwood
---@field Point boxwood.PointType
---@field Box boxwood.BoxType
---@field Line boxwood.LineType
---@field Ray boxwood.RayType
---@field Segment boxwood.SegmentType
---@field Circle boxwood.CircleType
---@field Polygon boxwood.PolygonType
---@field Path boxwood.PathType
---@field World boxwood.WorldType
---@field layout boxwood.Layout
---@field version string
local boxwood = {}

Point = boxwood.Point
Box = boxwood.Box
Line = boxwood.Line
Ray = boxwood.Ray
Segment = boxwood.Segment
Circle = boxwood.Circle
Polygon = boxwood.Polygon
Path = boxwood.Path
World = boxwood.World
layout = boxwood.layout
version = boxwood.version

---@type boxwood.Scene
scene = nil

---Plain data, shapes and looks that outlive a reload, and with `--state` a run.
---@type table
storage = {}

return boxwood
