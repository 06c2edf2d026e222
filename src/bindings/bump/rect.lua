-- bump.rect: the arithmetic on one or two rectangles. Games are tuned to bump.lua's numbers, so the
-- order of operations here is part of the behaviour.
local abs, huge, min = math.abs, math.huge, math.min

local EPSILON = 1e-10

local rect = {}

---@alias bump.Vector { x: number, y: number }
---@alias bump.Rect { x: number, y: number, w: number, h: number }

---@param position number
---@param low number
---@param high number
---@return number
local function nearer_edge(position, low, high)
  return abs(low - position) < abs(high - position) and low or high
end

---@type fun(x: number, y: number, w: number, h: number, px: number, py: number): number, number
function rect.getNearestCorner(x, y, w, h, px, py)
  return nearer_edge(px, x, x + w), nearer_edge(py, y, y + h)
end

---@type fun(...: number): number, number, number, number
function rect.getDiff(ax, ay, aw, ah, bx, by, bw, bh)
  return bx - ax - aw, by - ay - ah, aw + bw, ah + bh
end

---@type fun(x: number, y: number, w: number, h: number, px: number, py: number): boolean
function rect.containsPoint(x, y, w, h, px, py)
  return min(px - x, py - y, x + w - px, y + h - py) > EPSILON
end

---@type fun(...: number): boolean
function rect.isIntersecting(ax, ay, aw, ah, bx, by, bw, bh)
  return ax < bx + bw and ay < by + bh and bx < ax + aw and by < ay + ah
end

---@type fun(...: number): number
function rect.getSquareDistance(ax, ay, aw, ah, bx, by, bw, bh)
  local across, down = ax - bx + (aw - bw) / 2, ay - by + (ah - bh) / 2
  return across * across + down * down
end

---When a line is between the two sides on one axis, and the normal of the side that it enters by.
---@param from number
---@param travel number
---@param low number
---@param high number
---@return number? enters nil if never
---@return number leaves
---@return integer normal
local function times_between(from, travel, low, high)
  if travel == 0 then
    return from > low and from < high and -huge or nil, huge, 0
  end
  local at_low, at_high = (from - low) / -travel, (high - from) / travel
  if travel > 0 then
    return at_low, at_high, -1
  end
  return at_high, at_low, 1
end

---@type fun(...: number?): number?, number?, number?, number?, number?, number?
local function clip(x, y, w, h, x1, y1, x2, y2, entry, exit)
  entry, exit = entry or 0, exit or 1
  local enters_x, leaves_x, side_x = times_between(x1, x2 - x1, x, x + w)
  local enters_y, leaves_y, side_y = times_between(y1, y2 - y1, y, y + h)
  if not (enters_x and enters_y) then
    return nil
  end
  local entry_x, entry_y, exit_x, exit_y = 0, 0, 0, 0
  if enters_x > entry then
    entry, entry_x = enters_x, side_x
  end
  if enters_y > entry then
    entry, entry_x, entry_y = enters_y, 0, side_y
  end
  if leaves_x < exit then
    exit, exit_x = leaves_x, -side_x
  end
  if leaves_y < exit then
    exit, exit_x, exit_y = leaves_y, 0, -side_y
  end
  if entry > exit and (side_x ~= 0 or side_y ~= 0) then
    return nil
  end
  return entry, exit, entry_x, entry_y, exit_x, exit_y
end
rect.getSegmentIntersectionIndices = clip

---@param number number
---@return integer
local function sign(number)
  return number > 0 and 1 or number < 0 and -1 or 0
end

---For a mover that starts inside; the arguments are the difference rectangle and the travel.
---@type fun(...: number): number?, number?, number?, number?, number?
local function way_out(x, y, w, h, dx, dy, mover_w, mover_h)
  local out_x, out_y = nearer_edge(0, x, x + w), nearer_edge(0, y, y + h)
  local ti = -min(mover_w, abs(out_x)) * min(mover_h, abs(out_y))
  if dx ~= 0 or dy ~= 0 then
    local entry, _, normal_x, normal_y = clip(x, y, w, h, 0, 0, dx, dy, -huge, 1)
    return entry and ti, entry and dx * entry, entry and dy * entry, normal_x, normal_y
  elseif abs(out_x) < abs(out_y) then
    return ti, out_x, 0, sign(out_x), 0
  end
  return ti, 0, out_y, 0, sign(out_y)
end

---@type fun(...: number): number?, number?, number?, number?, number?
local function way_in(x, y, w, h, dx, dy)
  local entry, exit, normal_x, normal_y = clip(x, y, w, h, 0, 0, dx, dy, -huge, huge)
  if entry and entry < 1 and entry + EPSILON > 0 and abs(entry - exit) >= EPSILON then
    return entry, dx * entry, dy * entry, normal_x, normal_y
  end
end

local contains_point, difference = rect.containsPoint, rect.getDiff

---@type fun(...: number?): table?
function rect.detectCollision(ax, ay, aw, ah, bx, by, bw, bh, goal_x, goal_y)
  local dx, dy = (goal_x or ax) - ax, (goal_y or ay) - ay
  local x, y, w, h = difference(ax, ay, aw, ah, bx, by, bw, bh)
  local overlaps = contains_point(x, y, w, h, 0, 0)
  local ti, shift_x, shift_y, normal_x, normal_y = (overlaps and way_out or way_in)(
    x,
    y,
    w,
    h,
    dx,
    dy,
    aw,
    ah
  )
  if ti then
    return {
      overlaps = overlaps,
      ti = ti,
      move = { x = dx, y = dy },
      normal = { x = normal_x, y = normal_y },
      touch = { x = ax + shift_x, y = ay + shift_y },
      itemRect = { x = ax, y = ay, w = aw, h = ah },
      otherRect = { x = bx, y = by, w = bw, h = bh },
    }
  end
end

return rect
