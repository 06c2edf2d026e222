-- The slow, obvious twin of a move. Boxes are {x, y, width, height}, with `one_way` or `slope`.
local slow = {}

-- The body's outline, grown by the mover's size, as half-planes a * x + b * y < c that hold the
-- mover's top left corner when it is inside.
local function half_planes(size, body)
  if body.size == size then
    return body.planes
  end
  local x, y, width, height = body[1], body[2], body[3], body[4]
  local left, right = 1, 1
  if body.slope then
    left, right = body.slope[1], body.slope[2]
  end
  local planes = {
    { 0, -1, size[2] - (y + height * (1 - math.max(left, right))) },
    { 0, 1, y + height },
    { -1, 0, size[1] - x },
    { 1, 0, x + width },
  }
  if left ~= right then
    local gradient = (left - right) * height / width
    local start = x - (gradient < 0 and size[1] or 0)
    local c = gradient * start - (y + height * (1 - left) - size[2])
    local length = math.sqrt(1 + gradient * gradient)
    planes[5] = { gradient / length, -1 / length, c / length }
  end
  body.size, body.planes = size, planes
  return planes
end

-- How far a mover at x, y is inside the body; negative if it is clear.
function slow.depth(size, x, y, body)
  local depth = math.huge
  for _, plane in ipairs(half_planes(size, body)) do
    depth = math.min(depth, plane[3] - plane[1] * x - plane[2] * y)
  end
  return depth
end

-- When and through which plane a straight path enters the body, made `margin` thinner all round.
function slow.entry(size, x, y, dx, dy, body, margin)
  local first, last, face = -math.huge, math.huge, nil
  for _, plane in ipairs(half_planes(size, body)) do
    local depth = plane[3] - margin - plane[1] * x - plane[2] * y
    local speed = plane[1] * dx + plane[2] * dy
    if speed > 0 then
      last = math.min(last, depth / speed)
    elseif speed < 0 and depth / speed > first then
      first, face = depth / speed, plane
    elseif speed == 0 and depth <= 0 then
      return nil
    end
  end
  if first < last and first >= 0 and first < 1 and (not body.one_way or face[2] < 0) then
    return first, face
  end
end

local MARGIN = 1e-11

-- Where the move ends, and the bodies that it met. It has no rule for ties, nor for sliding on
-- slopes.
function slow.move(size, x, y, dx, dy, bodies, response)
  local met = {}
  while #met < 100 do
    local t, face, hit = 1, nil, nil
    for i, body in ipairs(bodies) do
      local time, plane = slow.entry(size, x, y, dx, dy, body, MARGIN)
      if time and time < t then
        t, face, hit = time, plane, i
      end
    end
    if not face then
      return x + dx, y + dy, met
    end
    met[#met + 1] = hit
    t = t + MARGIN / (dx * face[1] + dy * face[2])
    x, y, dx, dy = x + t * dx, y + t * dy, (1 - t) * dx, (1 - t) * dy
    if response == "stop" then
      break
    end
    local into = (dx * face[1] + dy * face[2]) * (response == "bounce" and 2 or 1)
    dx, dy = dx - into * face[1], dy - into * face[2]
  end
  return x, y, met
end

return slow
