-- The shapes that an editor draws: their bounds, and what they are exactly.
local boxwood = require("boxwood")
local fields = require("fields")
local Box, Point = boxwood.Box, boxwood.Point

local outlines = {}

local ROUND_CORNERS = 48 -- of the polygon that stands for an ellipse or a capsule
local MOST_CORNERS = 100000 -- as a polygon or a path may have
local ROUNDING = 1e-9

---@alias levels.Transform fun(x: number, y: number): boxwood.Point

---@class levels.Outline
---@field kind "rectangle"|"ellipse"|"capsule"|"point"|"polygon"|"polyline"
---@field place levels.Transform from its own coordinates
---@field width number
---@field height number
---@field points? number[][] of a polygon or polyline

---@param box boxwood.Box
---@param kind? "ellipse"
---@return levels.Outline
function outlines.of_box(box, kind)
  local function place(x, y)
    return Point(box.x + x, box.y + y)
  end
  return { kind = kind or "rectangle", place = place, width = box.width, height = box.height }
end

---@param outline levels.Outline
---@param points number[][]
---@return boxwood.Point[]
local function placed(outline, points)
  local list = {}
  for position, point in ipairs(points) do
    list[position] = outline.place(point[1], point[2])
  end
  return list
end

---@param outline levels.Outline
---@return boxwood.Point center
---@return boxwood.Point across from there to the end of one axis
---@return boxwood.Point down
local function axes_of(outline)
  local place, width, height = outline.place, outline.width, outline.height
  local center = place(width / 2, height / 2)
  return center, place(width, height / 2) - center, place(width / 2, height) - center
end

---Points that have its bounds; for all but an ellipse, its corners.
---@param outline levels.Outline
---@return boxwood.Point[]
function outlines.corners(outline)
  local place, width, height = outline.place, outline.width, outline.height
  if outline.kind == "ellipse" then
    local center, a, b = axes_of(outline)
    local reach = Point(Point(a.x, b.x):length(), Point(a.y, b.y):length())
    return { center - reach, center + reach }
  elseif outline.points and outline.points[1] then
    return placed(outline, outline.points)
  elseif outline.points or outline.kind == "point" then
    return { place(0, 0) }
  end
  return { place(0, 0), place(width, 0), place(width, height), place(0, height) }
end

---@param outline levels.Outline an ellipse or a capsule
---@return boxwood.Point[]
local function round_corners(outline)
  local half_x, half_y, points = outline.width / 2, outline.height / 2, {}
  local least = outline.kind == "capsule" and math.min(math.abs(half_x), math.abs(half_y))
  local radius_x, radius_y = least or math.abs(half_x), least or math.abs(half_y)
  for _, signs in ipairs({ { 1, 1 }, { -1, 1 }, { -1, -1 }, { 1, -1 } }) do
    for step = 0, ROUND_CORNERS / 4 do
      local angle = 2 * math.pi * step / ROUND_CORNERS
      points[#points + 1] = {
        half_x + signs[1] * (math.abs(half_x) - radius_x * (1 - math.cos(angle))),
        half_y + signs[2] * (math.abs(half_y) - radius_y * (1 - math.sin(angle))),
      }
    end
  end
  return placed(outline, points)
end

---@param points boxwood.Point[]
---@return boolean
local function is_level_box(points)
  local box = Box.of(points)
  local near = ROUNDING * (1 + box.width + box.height)
  for i, point in ipairs(points) do
    local edge = points[i % #points + 1] - point
    if math.min(math.abs(edge.x), math.abs(edge.y)) > near then
      return false
    end
  end
  return #points == 4 and (points[1] + points[3]):distance(points[2] + points[4]) <= 2 * near
end

---@param make fun(points: boxwood.Point[]): any
---@param points boxwood.Point[]
---@return any shape nil if the points make none
local function try(make, points)
  local ok, shape = pcall(make, points)
  return ok and shape or nil
end

---Points in one line have no area, and become a path.
---@param points boxwood.Point[]
---@return boxwood.Polygon|boxwood.Path|nil
local function hull_of(points)
  return try(boxwood.Polygon.hull, points) or try(boxwood.Path.new, points)
end

---@param points boxwood.Point[]
---@param on_crossing fun()
---@return boxwood.Polygon|boxwood.Path|nil
local function polygon_of(points, on_crossing)
  local polygon = try(boxwood.Polygon.new, points)
  if not polygon and try(boxwood.Polygon.hull, points) then
    on_crossing()
  end
  return polygon or hull_of(points)
end

---@param outline levels.Outline
---@param on_crossing fun() called for a polygon that crosses itself, which is taken by its hull
---@return boxwood.Circle|boxwood.Polygon|boxwood.Path|nil shape nil if it is just its bounds
function outlines.exact(outline, on_crossing)
  local points = outlines.corners(outline)
  if #points > MOST_CORNERS then
    fields.fail("an exact shape may have at most %d corners, got %d", MOST_CORNERS, #points)
  elseif not points[2] then
    return nil
  elseif outline.kind == "polyline" then
    return try(boxwood.Path.new, points)
  elseif outline.kind == "ellipse" or outline.kind == "capsule" then
    local center, a, b = axes_of(outline)
    local radius = a:length()
    local is_circle = math.abs(b:length() - radius) <= ROUNDING * radius
      and math.abs(a:dot(b)) <= ROUNDING * radius * radius
      and (outline.kind == "ellipse" or outline.width == outline.height)
    if is_circle then
      return radius > 0 and boxwood.Circle(center, radius) or nil
    end
    return hull_of(round_corners(outline))
  end
  return not is_level_box(points) and polygon_of(points, on_crossing) or nil
end

---Whether a rectangle's own bottom is at the bottom, and level.
---@param outline levels.Outline
---@return boolean
function outlines.is_upright(outline)
  local _, across, down = axes_of(outline)
  return down.y > 0 and math.abs(down.x) + math.abs(across.y) <= ROUNDING * down.y
end

---The part of a rectangle below a floor with these heights, as shares of its own.
---@param outline levels.Outline
---@param left number
---@param right number
---@return boxwood.Polygon|boxwood.Path|nil
function outlines.ramp(outline, left, right)
  local width, height = outline.width, outline.height
  local top = { { 0, height * (1 - left) }, { width, height * (1 - right) } }
  return hull_of(placed(outline, { top[1], top[2], { width, height }, { 0, height } }))
end

return outlines
