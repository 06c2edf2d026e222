-- The slow twin of movement among shapes: every point of one model against every edge of the other.
-- Models are those of slow_shapes.lua, with any numbers.
local slow = require "spec.geometry.slow_shapes"

local twin = { gap = slow.gap, moved = slow.moved, depth = slow.depth }

local function model_of(kind, numbers, radius, solid)
  local points = {}
  for i = 1, #numbers, 2 do
    points[#points + 1] = { numbers[i], numbers[i + 1] }
  end
  return { kind = kind, points = points, radius = radius, solid = solid }
end

function twin.circle(x, y, radius)
  return model_of("Circle", { x, y }, radius, false)
end

function twin.box(left, top, right, bottom)
  return model_of("Box", { left, top, right, top, right, bottom, left, bottom }, 0, true)
end

function twin.polygon(numbers)
  return model_of("Polygon", numbers, 0, true)
end

-- A segment if it has two points.
function twin.path(numbers)
  return model_of(#numbers == 4 and "Segment" or "Path", numbers, 0, false)
end

-- About zero. Not for boxes.
function twin.turned(model, angle)
  local numbers, cos, sin = {}, math.cos(angle), math.sin(angle)
  for i, p in ipairs(model.points) do
    numbers[2 * i - 1], numbers[2 * i] = p[1] * cos - p[2] * sin, p[1] * sin + p[2] * cos
  end
  return model_of(model.kind, numbers, model.radius, model.solid)
end

function twin.bounds(model)
  local left, top, right, bottom = math.huge, math.huge, -math.huge, -math.huge
  for _, p in ipairs(model.points) do
    left, right = math.min(left, p[1]), math.max(right, p[1])
    top, bottom = math.min(top, p[2]), math.max(bottom, p[2])
  end
  return left - model.radius, top - model.radius, right + model.radius, bottom + model.radius
end

-- Whether a box or circle reaches further than `depth` into the other model.
function twin.sinks(mover, other, depth)
  local left, top, right, bottom = twin.bounds(mover)
  local other_left, other_top, other_right, other_bottom = twin.bounds(other)
  if left > other_right or top > other_bottom or right < other_left or bottom < other_top then
    return false
  elseif mover.kind == "Circle" then
    return slow.gap(mover, other) < -depth
  end
  return slow.gap(twin.box(left + depth, top + depth, right - depth, bottom - depth), other) <= 0
end

-- When a point that travels by dx, dy comes within the radius of another, and the normal there.
local function reach_point(p, dx, dy, q, radius)
  local x, y, length = p[1] - q[1], p[2] - q[2], math.sqrt(dx * dx + dy * dy)
  local ahead, aside = -(x * dx + y * dy) / length, (x * dy - y * dx) / length
  if ahead > 0 and math.abs(aside) < radius then
    local t = (ahead - math.sqrt(radius * radius - aside * aside)) / length
    return t, (x + t * dx) / radius, (y + t * dy) / radius
  end
end

-- The same for the stretch between the ends of an edge.
local function reach_edge(p, dx, dy, a, b, radius)
  local x, y, ex, ey = p[1] - a[1], p[2] - a[2], b[1] - a[1], b[2] - a[2]
  local length = math.sqrt(ex * ex + ey * ey)
  local side = x * ey - y * ex < 0 and -1 or 1
  local nx, ny = side * ey / length, -side * ex / length
  local closing = -(dx * nx + dy * ny)
  if closing > 0 then
    local t = (x * nx + y * ny - radius) / closing
    local along = ((x + t * dx) * ex + (y + t * dy) * ey) / length
    if t >= 0 and along >= 0 and along <= length then
      return t, nx, ny
    end
  end
end

---The first touch of a mover that starts clear of all the others.
---@return number? t from 0 to 1
---@return number normal_x
---@return number normal_y
function twin.impact(mover, dx, dy, others)
  local first, normal_x, normal_y = nil, 0, 0
  local function keep(sign, t, nx, ny)
    if t and t <= (first or 1) then
      first, normal_x, normal_y = t, sign * nx, sign * ny
    end
  end
  local function throw(from, at, sign)
    local points, radius = at.points, from.radius + at.radius
    for _, p in ipairs(from.points) do
      for i, a in ipairs(points) do
        keep(sign, reach_point(p, sign * dx, sign * dy, a, radius))
        if at.solid or i < #points then
          keep(sign, reach_edge(p, sign * dx, sign * dy, a, points[i % #points + 1], radius))
        end
      end
    end
  end
  for _, other in ipairs(others) do
    throw(mover, other, 1)
    throw(other, mover, -1)
  end
  return first, normal_x, normal_y
end

-- The mover where it first touches one of the others, which it must.
function twin.against(mover, dx, dy, others)
  local t = assert(twin.impact(mover, dx, dy, others), "nothing is in the way")
  return slow.moved(mover, t * dx, t * dy)
end

return twin
