-- Slow twins of what shapes promise, and seeded shapes to try them on. A model is a list of points
-- with a radius. Its numbers are small and whole, so the twins' own arithmetic is exact.
local boxwood = require "boxwood"

local slow = {}

---@class spec.Model
---@field kind string
---@field points number[][]
---@field radius number
---@field solid boolean whether it is closed and has an inside

---@return number
local function turn(a, b, c)
  return (b[1] - a[1]) * (c[2] - a[2]) - (b[2] - a[2]) * (c[1] - a[1])
end

---@return boolean
local function lies_on(p, a, b)
  return turn(a, b, p) == 0 and (p[1] - a[1]) * (p[1] - b[1]) + (p[2] - a[2]) * (p[2] - b[2]) <= 0
end

---@return boolean
local function cross(a, b, c, d)
  return turn(a, b, c) * turn(a, b, d) < 0 and turn(c, d, a) * turn(c, d, b) < 0
end

---@return boolean
local function meet(a, b, c, d)
  return cross(a, b, c, d)
    or lies_on(a, c, d)
    or lies_on(b, c, d)
    or lies_on(c, a, b)
    or lies_on(d, a, b)
end

---@param model spec.Model
---@return number[][][]
local function edges_of(model)
  local edges, points = {}, model.points
  for i = 1, (model.solid or #points == 1) and #points or #points - 1 do
    edges[i] = { points[i], points[i % #points + 1] }
  end
  return edges
end

---Whether edges meet only where one ends and the next begins.
---@param points number[][] without repeats in a row
---@return boolean
function slow.is_simple(points)
  local count = #points
  for i = 1, count do
    local a, b, after = points[i], points[i % count + 1], points[(i + 1) % count + 1]
    if lies_on(after, a, b) or lies_on(a, b, after) then
      return false
    end
    for j = i + 2, i == 1 and count - 1 or count do
      if meet(a, b, points[j], points[j % count + 1]) then
        return false
      end
    end
  end
  return count >= 3
end

---@param model spec.Model
---@return boolean
function slow.is_convex(model)
  for _, edge in ipairs(edges_of(model)) do
    local least, most = 0, 0
    for _, point in ipairs(model.points) do
      local side = turn(edge[1], edge[2], point)
      least, most = math.min(least, side), math.max(most, side)
    end
    if least < 0 and most > 0 then
      return false
    end
  end
  return model.solid or #model.points <= 2
end

---Strictly inside the polygon.
---@param model spec.Model
---@return boolean
local function holds(model, p)
  local inside = false
  for _, edge in ipairs(model.solid and edges_of(model) or {}) do
    local a, b = edge[1], edge[2]
    if lies_on(p, a, b) then
      return false
    elseif (a[2] > p[2]) ~= (b[2] > p[2]) and (turn(a, b, p) > 0) == (b[2] > a[2]) then
      inside = not inside
    end
  end
  return inside
end

---@return number
local function distance_to_edge(p, a, b)
  local dx, dy = b[1] - a[1], b[2] - a[2]
  local along, square = (p[1] - a[1]) * dx + (p[2] - a[2]) * dy, dx * dx + dy * dy
  if along > 0 and along < square then
    return math.abs(turn(a, b, p)) / math.sqrt(square)
  end
  local nearest = along <= 0 and a or b
  return math.sqrt((p[1] - nearest[1]) ^ 2 + (p[2] - nearest[2]) ^ 2)
end

---Negative when they overlap by their radii.
---@param a spec.Model
---@param b spec.Model
---@return number
function slow.gap(a, b)
  local least = (holds(a, b.points[1]) or holds(b, a.points[1])) and 0 or math.huge
  for _, e in ipairs(edges_of(a)) do
    for _, f in ipairs(edges_of(b)) do
      least = math.min(
        meet(e[1], e[2], f[1], f[2]) and 0 or least,
        distance_to_edge(e[1], f[1], f[2]),
        distance_to_edge(e[2], f[1], f[2]),
        distance_to_edge(f[1], e[1], e[2]),
        distance_to_edge(f[2], e[1], e[2])
      )
    end
  end
  return least - a.radius - b.radius
end

---@param model spec.Model
---@return spec.Model
function slow.moved(model, dx, dy)
  local points = {}
  for i, point in ipairs(model.points) do
    points[i] = { point[1] + dx, point[2] + dy }
  end
  return { kind = model.kind, points = points, radius = model.radius, solid = model.solid }
end

---Whether a stretch of one's edges, or what lies just beside it, is inside both. Where no edges
---cross, an edge changes sides only at the other's points, so the middles between those tell.
---@param a spec.Model
---@param b spec.Model
---@return boolean
local function reaches_into(a, b)
  for _, edge in ipairs(edges_of(a)) do
    local stops = { edge[1], edge[2] }
    for _, point in ipairs(b.points) do
      stops[#stops + 1] = lies_on(point, edge[1], edge[2]) and point or nil
    end
    local nx, ny = (edge[2][2] - edge[1][2]) / 2 ^ 24, (edge[1][1] - edge[2][1]) / 2 ^ 24
    for _, p in ipairs(stops) do
      for _, q in ipairs(stops) do
        local x, y = (p[1] + q[1]) / 2, (p[2] + q[2]) / 2
        for side = -1, 1 do
          local place = { x + side * nx, y + side * ny }
          if (side == 0 or holds(a, place)) and holds(b, place) then
            return true
          end
        end
      end
    end
  end
  return false
end

---Nil for two paths that meet without their legs crossing, which the examples cover.
---@param a spec.Model
---@param b spec.Model
---@return boolean?
function slow.overlaps(a, b)
  if a.radius + b.radius > 0 then
    return slow.gap(a, b) < 0
  end
  for _, e in ipairs(edges_of(a)) do
    for _, f in ipairs(edges_of(b)) do
      if cross(e[1], e[2], f[1], f[2]) then
        return true
      end
    end
  end
  if not (a.solid or b.solid) and math.max(#a.points, #b.points) > 2 and slow.gap(a, b) == 0 then
    return nil
  end
  return reaches_into(a, b) or reaches_into(b, a)
end

---The least move that parts two convex models: along some line through two of their points, or
---square to it.
---@param a spec.Model
---@param b spec.Model
---@return number
function slow.depth(a, b)
  local all, least = {}, math.huge
  for _, model in ipairs { a, b } do
    for _, point in ipairs(model.points) do
      all[#all + 1] = point
    end
  end
  local function try(x, y)
    local length, most = math.sqrt(x * x + y * y), -math.huge
    for _, p in ipairs(a.points) do
      for _, q in ipairs(b.points) do
        most = math.max(most, (q[1] - p[1]) * x + (q[2] - p[2]) * y)
      end
    end
    least = length > 0 and math.min(least, most / length) or least
  end
  try(0, 1)
  for _, p in ipairs(all) do
    for _, q in ipairs(all) do
      try(q[1] - p[1], q[2] - p[2])
      try(q[2] - p[2], p[1] - q[1])
    end
  end
  return math.max(least + a.radius + b.radius, 0)
end

---@param random table
---@param count integer
---@param size integer
---@return number[][] points none of which repeats the one before it, nor the last the first
function slow.points(random, count, size)
  local points = {}
  while #points < count do
    local x, y = random:integer(0, size), random:integer(0, size)
    local last, first = points[#points] or {}, #points == count - 1 and points[1] or {}
    if (x ~= last[1] or y ~= last[2]) and (x ~= first[1] or y ~= first[2]) then
      points[#points + 1] = { x, y }
    end
  end
  return points
end

local KINDS = { "Point", "Box", "Segment", "Circle", "Polygon", "Polygon", "Path" }

---On a grid so small that collinear, touching and thin shapes are common.
---@param random table
---@param size integer
---@return spec.Model
function slow.model(random, size)
  local kind = random:pick(KINDS)
  local counts =
    { Box = 2, Segment = 2, Polygon = random:integer(3, 7), Path = random:integer(2, 7) }
  local points
  repeat
    points = slow.points(random, counts[kind] or 1, size)
  until kind ~= "Polygon" or slow.is_simple(points)
  local solid = kind == "Polygon"
  if kind == "Box" and points[1][1] ~= points[2][1] and points[1][2] ~= points[2][2] then
    local p, q = points[1], points[2]
    points, solid = { p, { q[1], p[2] }, q, { p[1], q[2] } }, true
  end
  local radius = kind == "Circle" and random:integer(0, 3) or 0
  return { kind = kind, points = points, radius = radius, solid = solid }
end

---@param model spec.Model
---@param origin number where the model's zero lies, on both axes
---@return any
function slow.shape(model, origin)
  local points = slow.moved(model, origin, origin).points
  if model.kind == "Point" then
    return boxwood.Point(points[1])
  elseif model.kind == "Box" then
    return boxwood.Box.of(points)
  elseif model.kind == "Segment" then
    return boxwood.Segment(points[1], points[2])
  elseif model.kind == "Circle" then
    return boxwood.Circle(points[1], model.radius)
  end
  return boxwood[model.kind](points)
end

return slow
