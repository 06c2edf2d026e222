---@meta boxwood.bump
-- The stand-in for bump.lua 3.1.7. A rectangle is four numbers: its least corner and its size.

---Returns false or nil to pass through, or the name of a response.
---@alias boxwood.BumpFilter fun(item: any, other: any): "touch"|"cross"|"slide"|"bounce"|string|false|nil

---Returns whether to keep the item.
---@alias boxwood.BumpQueryFilter fun(item: any): any

---Returns the new goal, the collisions on the way there, and their number.
---@alias boxwood.BumpResponse fun(world: boxwood.BumpWorld, collision: boxwood.BumpCollision, x: number, y: number, w: number, h: number, goal_x: number, goal_y: number, filter?: boxwood.BumpFilter): number, number, boxwood.BumpCollision[], integer

---@alias boxwood.BumpVector { x: number, y: number }
---@alias boxwood.BumpRectangle { x: number, y: number, w: number, h: number }

---@class boxwood.BumpCollision
---@field item any
---@field other any
---@field type string what the filter returned
---@field overlaps boolean whether they overlapped from the start
---@field ti number the share of this leg before contact; negative when they overlap
---@field move boxwood.BumpVector the travel intended on this leg
---@field normal boxwood.BumpVector points out of `other`
---@field touch boxwood.BumpVector where the item is at contact
---@field itemRect boxwood.BumpRectangle at the start of this leg
---@field otherRect boxwood.BumpRectangle
---@field slide? boxwood.BumpVector the new goal, after a slide
---@field bounce? boxwood.BumpVector the new goal, after a bounce

---Where a segment enters (1) and leaves (2) an item.
---@class boxwood.BumpSegmentHit
---@field item any
---@field ti1 number from 0 to 1
---@field ti2 number
---@field x1 number
---@field y1 number
---@field x2 number
---@field y2 number

---@class boxwood.BumpWorld
---@field cellSize number
---@field rects table<any, boxwood.BumpRectangle> by item; change them with `update`
---@field responses table<string, boxwood.BumpResponse>
local World = {}

---@generic T
---@param item T
---@param x number
---@param y number
---@param w number
---@param h number
---@return T item
function World:add(item, x, y, w, h) end

---@param item any
function World:remove(item) end

---Teleports the item, and may resize it.
---@param item any
---@param x number
---@param y number
---@param w? number
---@param h? number
function World:update(item, x, y, w, h) end

---@param item any
---@return number x
---@return number y
---@return number w
---@return number h
function World:getRect(item) end

---@param item any
---@return boolean
function World:hasItem(item) end

---@return any[] items
---@return integer count
function World:getItems() end

---@return integer
function World:countItems() end

---Moves the item towards the goal, responding to what it meets.
---@param item any
---@param goal_x number
---@param goal_y number
---@param filter? boxwood.BumpFilter
---@return number x
---@return number y
---@return boxwood.BumpCollision[] collisions
---@return integer count
function World:move(item, goal_x, goal_y, filter) end

---What `move` would return. Changes nothing.
---@param item any
---@param goal_x number
---@param goal_y number
---@param filter? boxwood.BumpFilter
---@return number x
---@return number y
---@return boxwood.BumpCollision[] collisions
---@return integer count
function World:check(item, goal_x, goal_y, filter) end

---All collisions along one straight path, earliest first, leaving `item` out.
---@param item any
---@param x number
---@param y number
---@param w number
---@param h number
---@param goal_x? number
---@param goal_y? number
---@param filter? boxwood.BumpFilter
---@return boxwood.BumpCollision[] collisions
---@return integer count
function World:project(item, x, y, w, h, goal_x, goal_y, filter) end

---Adds or replaces a response, in this world alone.
---@param name string
---@param response boxwood.BumpResponse
function World:addResponse(name, response) end

---Edges don't count.
---@param x number
---@param y number
---@param w number
---@param h number
---@param filter? boxwood.BumpQueryFilter
---@return any[] items
---@return integer count
function World:queryRect(x, y, w, h, filter) end

---Edges don't count.
---@param x number
---@param y number
---@param filter? boxwood.BumpQueryFilter
---@return any[] items
---@return integer count
function World:queryPoint(x, y, filter) end

---The items that the segment enters or leaves, in order along it.
---@param x1 number
---@param y1 number
---@param x2 number
---@param y2 number
---@param filter? boxwood.BumpQueryFilter
---@return any[] items
---@return integer count
function World:querySegment(x1, y1, x2, y2, filter) end

---As `querySegment`, with the places where it does.
---@param x1 number
---@param y1 number
---@param x2 number
---@param y2 number
---@param filter? boxwood.BumpQueryFilter
---@return boxwood.BumpSegmentHit[] hits
---@return integer count
function World:querySegmentWithCoords(x1, y1, x2, y2, filter) end

---The cell at 0, 0 is 1, 1.
---@param x number
---@param y number
---@return integer column
---@return integer row
function World:toCell(x, y) end

---The cell's least corner.
---@param column number
---@param row number
---@return number x
---@return number y
function World:toWorld(column, row) end

---The number of cells that items occupy.
---@return integer
function World:countCells() end

---@class boxwood.BumpRect
local rect = {}

---@param x number
---@param y number
---@param w number
---@param h number
---@param px number
---@param py number
---@return number x
---@return number y
function rect.getNearestCorner(x, y, w, h, px, py) end

---The Minkowski difference.
---@param ax number
---@param ay number
---@param aw number
---@param ah number
---@param bx number
---@param by number
---@param bw number
---@param bh number
---@return number x
---@return number y
---@return number w
---@return number h
function rect.getDiff(ax, ay, aw, ah, bx, by, bw, bh) end

---Edges don't count.
---@param x number
---@param y number
---@param w number
---@param h number
---@param px number
---@param py number
---@return boolean
function rect.containsPoint(x, y, w, h, px, py) end

---Edges don't count.
---@param ax number
---@param ay number
---@param aw number
---@param ah number
---@param bx number
---@param by number
---@param bw number
---@param bh number
---@return boolean
function rect.isIntersecting(ax, ay, aw, ah, bx, by, bw, bh) end

---Between the centres.
---@param ax number
---@param ay number
---@param aw number
---@param ah number
---@param bx number
---@param by number
---@param bw number
---@param bh number
---@return number
function rect.getSquareDistance(ax, ay, aw, ah, bx, by, bw, bh) end

---Clips the line's interval from `low` to `high`, by default 0 to 1, to the rectangle.
---@param x number
---@param y number
---@param w number
---@param h number
---@param x1 number
---@param y1 number
---@param x2 number
---@param y2 number
---@param low? number
---@param high? number
---@return number? entry nil for a miss
---@return number exit
---@return number entry_normal_x
---@return number entry_normal_y
---@return number exit_normal_x
---@return number exit_normal_y
function rect.getSegmentIntersectionIndices(x, y, w, h, x1, y1, x2, y2, low, high) end

---The collision of `a`, on its way to the goal, with `b`. It has no `item`, `other` or `type`.
---@param ax number
---@param ay number
---@param aw number
---@param ah number
---@param bx number
---@param by number
---@param bw number
---@param bh number
---@param goal_x? number
---@param goal_y? number
---@return boxwood.BumpCollision?
function rect.detectCollision(ax, ay, aw, ah, bx, by, bw, bh, goal_x, goal_y) end

---@class boxwood.BumpResponses
---@field touch boxwood.BumpResponse
---@field cross boxwood.BumpResponse
---@field slide boxwood.BumpResponse
---@field bounce boxwood.BumpResponse

---@class boxwood.Bump
---@field rect boxwood.BumpRect
---@field responses boxwood.BumpResponses
---@field _VERSION string
---@field _URL string
---@field _DESCRIPTION string
---@field _LICENSE string
local bump = {}

---@param cell_size? number 64 by default
---@return boxwood.BumpWorld
function bump.newWorld(cell_size) end

return bump
