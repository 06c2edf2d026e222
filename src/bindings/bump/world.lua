-- The methods of a bump world that keep and move items.
local World = require("queries")
local native = require("native")
local rect = require("rect")
local state = require("state")

local check_rect, detect = state.check_rect, rect.detectCollision
local set = native.set
local abs, max, min = math.abs, math.max, math.min

---@param item any
---@return string
local function unknown(item)
  return ("item %s is not in the world; add it first"):format(tostring(item))
end

---Comes before any change. A move whose filter is running, or has raised, then starts afresh, so
---the index must have that item where it was.
---@param own bump.State
local function call_off_move(own)
  local stored = own.moving
  if stored then
    set(own.index, own.moving_id, stored.x, stored.y, stored.w, stored.h)
    own.moving, own.near = false, {}
  end
end

---@type fun(self: table, item: any, x: number, y: number, w: number, h: number): any
function World:add(item, x, y, w, h)
  local own = self._state
  if own.ids[item] then
    error(("item %s is already in the world"):format(tostring(item)), 2)
  end
  check_rect(x, y, w, h)
  if item == nil or item ~= item then
    error("an item cannot be nil or NaN", 2)
  end
  call_off_move(own)
  local id = native.add(own.index, x, y, w, h)
  own.ids[item], own.items[id] = id, item
  self.rects[item] = { x = x, y = y, w = w, h = h }
  return item
end

---@type fun(self: table, item: any): number, number, number, number
function World:getRect(item)
  local own = self.rects[item] or error(unknown(item), 2)
  return own.x, own.y, own.w, own.h
end

---@param item any
function World:remove(item)
  self:getRect(item)
  local own = self._state
  local id = own.ids[item] or error(unknown(item), 2)
  call_off_move(own)
  own.ids[item], own.items[id], own.near = nil, false, {} -- that list may hold the item
  native.remove(own.index, id)
  self.rects[item] = nil
end

---@type fun(self: table, item: any, x: number, y: number, w?: number, h?: number)
function World:update(item, x, y, w, h)
  local old_x, old_y, old_w, old_h = self:getRect(item)
  w, h = w or old_w, h or old_h
  check_rect(x, y, w, h)
  if x ~= old_x or y ~= old_y or w ~= old_w or h ~= old_h then
    local own, stored = self._state, self.rects[item]
    call_off_move(own)
    set(own.index, own.ids[item] or error(unknown(item), 2), x, y, w, h)
    stored.x, stored.y, stored.w, stored.h = x, y, w, h
  end
end

---@param item any
---@return boolean
function World:hasItem(item)
  return self.rects[item] ~= nil
end

---@return any[], integer
function World:getItems()
  local own, items = self._state, {}
  return items, native.all(own.index, own.items, items)
end

---@return integer
function World:countItems()
  return (select(2, World.getItems(self)))
end

---@param name string
---@param response bump.Response
function World:addResponse(name, response)
  self.responses[name] = response
end

---@type fun(a: table, b: table): boolean
local function comes_first(a, b)
  if a.ti ~= b.ti then
    return a.ti < b.ti
  end
  local mover, one, other = a.itemRect, a.otherRect, b.otherRect
  return rect.getSquareDistance(mover.x, mover.y, mover.w, mover.h, one.x, one.y, one.w, one.h)
    < rect.getSquareDistance(mover.x, mover.y, mover.w, mover.h, other.x, other.y, other.w, other.h)
end

local function always_slide()
  return "slide"
end

---@type fun(self: table, item: any, x: number, y: number, w: number, h: number, goal_x?: number, goal_y?: number, filter?: function): table[], integer
function World:project(item, x, y, w, h, goal_x, goal_y, filter)
  check_rect(x, y, w, h)
  goal_x, goal_y, filter = goal_x or x, goal_y or y, filter or always_slide
  if goal_x * 0 ~= goal_y * 0 then
    state.check_number(2, "goalX", goal_x)
    state.check_number(2, "goalY", goal_y)
  end
  local left, top = min(goal_x, x), min(goal_y, y)
  local width, height = max(goal_x + w, x + w) - left, max(goal_y + h, y + h) - top
  local near, near_count = state.near(self, native.near_rect, left, top, width, height)
  -- What lies well clear of the path needs no exact test.
  local slack = (abs(left) + abs(top) + width + height + 1) * 1e-9
  local right, bottom = left + width + slack, top + height + slack
  left, top = left - slack, top - slack
  local collisions, count = {}, 0
  for i = 1, near_count do
    local other = near[i]
    local response = not rawequal(other, item) and self.rects[other] and filter(item, other)
    if response then
      local other_x, other_y, other_w, other_h = self:getRect(other)
      local is_far = other_x > right
        or other_y > bottom
        or other_x + other_w < left
        or other_y + other_h < top
      local collision = not is_far
        and detect(x, y, w, h, other_x, other_y, other_w, other_h, goal_x, goal_y)
      if collision then
        collision.item, collision.other, collision.type = item, other, response
        count = count + 1
        collisions[count] = collision
      end
    end
  end
  state.sort(collisions, comes_first)
  return collisions, count
end

---@type fun(self: table, item: any, goal_x: number, goal_y: number, filter?: function): number, number, table[], integer
function World:check(item, goal_x, goal_y, filter)
  local x, y, w, h = self:getRect(item)
  local handled, met, count = { [item] = true }, {}, 0
  filter = filter or always_slide
  local function unhandled(mover, other)
    return not handled[other] and filter(mover, other)
  end
  local ahead, ahead_count = self:project(item, x, y, w, h, goal_x, goal_y, unhandled)
  while ahead_count > 0 do
    local collision = ahead[1]
    count = count + 1
    met[count], handled[collision.other] = collision, true
    local respond = self.responses[collision.type]
      or error(("unknown collision type: %s"):format(tostring(collision.type)), 2)
    goal_x, goal_y, ahead, ahead_count =
      respond(self, collision, x, y, w, h, goal_x, goal_y, unhandled)
  end
  return goal_x, goal_y, met, count
end

local check, get_rect, project, update = World.check, World.getRect, World.project, World.update
local try_move = native.try_move

---Most moves have nothing in their way, and then only show the filter the item's neighbours. The
---index has the item at its goal meanwhile, if that is in the same cells, where no query can tell.
---@type fun(self: table, item: any, goal_x: number, goal_y: number, filter?: function): number, number, table[], integer
function World:move(item, goal_x, goal_y, filter)
  local own, stored = self._state, self.rects[item]
  if own.moving then
    call_off_move(own)
  end
  local id, near = own.ids[item], own.near
  if
    id
    and self.check == check
    and self.update == update
    and self.project == project
    and self.getRect == get_rect
  then
    local w, h = stored.w, stored.h
    local count, is_placed =
      try_move(own.index, own.items, filter and near, self.cellSize, id, w, h, goal_x, goal_y)
    if count then
      own.moving, own.moving_id = stored, id
      for i = 1, count do
        filter(item, near[i])
      end
      if own.moving == stored then
        if not is_placed then
          set(own.index, id, goal_x, goal_y, w, h)
        end
        if goal_x ~= stored.x or goal_y ~= stored.y then
          stored.x, stored.y = goal_x, goal_y
        end
        own.moving = false
        return goal_x, goal_y, {}, 0
      end
    end
  end
  local x, y, collisions, count = self:check(item, goal_x, goal_y, filter)
  self:update(item, x, y)
  return x, y, collisions, count
end

return World
