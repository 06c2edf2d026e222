-- The outlines of Tiled's objects.
local fields = require("fields")
local Point = require("boxwood").Point

local shapes = {}

shapes.KINDS = { "text", "point", "ellipse", "capsule", "polygon", "polyline" }

---@param object table
---@return "tile"|"text"|"point"|"ellipse"|"capsule"|"polygon"|"polyline"|"rectangle"
function shapes.kind(object)
  for _, kind in ipairs(shapes.KINDS) do
    if object[kind] or object.shape == kind then
      return kind
    end
  end
  return fields.integer(object, "gid", 0) ~= 0 and "tile" or "rectangle"
end

---Quarter turns are exact, so that turned tiles still meet their neighbours.
---@param point boxwood.Point
---@param degrees number clockwise
---@return boxwood.Point
function shapes.turned(point, degrees)
  if degrees % 90 ~= 0 then
    return point:rotate(math.rad(degrees))
  end
  for _ = 1, degrees / 90 % 4 do
    point = Point(0 - point.y, point.x)
  end
  return point
end

---From a place measured from the object's position to pixels.
---@param object table
---@param project fun(x: number, y: number): number, number
---@param offset boxwood.Point
---@param upright? boolean tiles and text stand upright, even on an isometric map
---@return levels.Transform
function shapes.transform(object, project, offset, upright)
  local x, y = fields.number(object, "x", 0), fields.number(object, "y", 0)
  local origin, degrees = Point(project(x, y)), fields.number(object, "rotation", 0)
  local zero = Point(project(0, 0))
  return function(dx, dy)
    local arm = upright and Point(dx, dy) or Point(project(dx, dy)) - zero
    return origin + shapes.turned(arm, degrees) + offset
  end
end

---@param object table
---@param place levels.Transform
---@return levels.Outline
function shapes.outline(object, place)
  local kind = shapes.kind(object)
  local outline = {
    kind = (kind == "text" or kind == "tile") and "rectangle" or kind,
    place = place,
    width = fields.number(object, "width", 0),
    height = fields.number(object, "height", 0),
  }
  if kind == "polygon" or kind == "polyline" then
    outline.points = {}
    for position, point in ipairs(fields.list(object, kind)) do
      outline.points[position] = { fields.number(point, "x"), fields.number(point, "y") }
    end
  end
  return outline
end

return shapes
