-- The movement workload: a lattice of 64-unit cells, with a bouncing 12 x 16 actor in each and a
-- 32 x 32 wall in every second one. With shapes, they are circles and hexagons of about the same
-- areas. It runs on Lua 5.4 and on LuaJIT.
local Random = require "spec.support.random"

local lattice = {}

local CELL = 64

---@class lattice.Actor
---@field x number
---@field y number
---@field vx number a frame
---@field vy number

---@class lattice.Scene
---@field world any a boxwood.World, or a world of bump.lua or slick
---@field query? any slick's list of contacts, used again so that it makes less garbage
---@field actors lattice.Actor[]

---@param count integer
---@param add_actor fun(actor: lattice.Actor)
---@param add_wall fun(x: number, y: number) takes the wall's centre
---@return lattice.Actor[]
local function place(count, add_actor, add_wall)
  local random, actors, columns = Random.new(count), {}, math.ceil(math.sqrt(count))
  for i = 0, count - 1 do
    local column, row = i % columns, math.floor(i / columns)
    local x, y = column * CELL, row * CELL
    local actor = { x = x + 4.0, y = y + 4.0, vx = random:number(-3, 3), vy = random:number(-3, 3) }
    actors[i + 1] = actor
    add_actor(actor)
    if (column + row) % 2 == 0 then
      add_wall(x + 40, y + 40)
    end
  end
  return actors
end

---@param actor lattice.Actor
---@return boxwood.Body
function lattice.bouncing(actor)
  return { kind = "actor", response = "bounce", velocity = { actor.vx, actor.vy } }
end

---@param world any
---@param count integer
---@param body? fun(actor: lattice.Actor): boxwood.Body
---@return lattice.Scene
function lattice.fill(world, count, body)
  local actors = place(count, function(actor)
    world:add(actor, actor.x, actor.y, 12, 16, body and body(actor))
  end, function(x, y)
    world:add({}, x - 16, y - 16, 32, 32)
  end)
  return { world = world, actors = actors }
end

local RADIUS = 8
local HEXAGON = {}
for corner = 1, 6 do
  HEXAGON[2 * corner - 1] = 20 * math.cos(corner * math.pi / 3)
  HEXAGON[2 * corner] = 20 * math.sin(corner * math.pi / 3)
end

---@param boxwood any the module
---@param count integer
---@return lattice.Scene
function lattice.fill_with_shapes(boxwood, count)
  local world, hexagon = boxwood.World(), boxwood.Polygon(HEXAGON)
  local actors = place(count, function(actor)
    local circle = boxwood.Circle(actor.x + RADIUS, actor.y + RADIUS, RADIUS)
    world:add(actor, circle, lattice.bouncing(actor))
  end, function(x, y)
    world:add({}, hexagon:offset(x, y))
  end)
  return { world = world, actors = actors }
end

---@param slick any the module
---@param count integer
---@return lattice.Scene
function lattice.fill_slick(slick, count)
  -- Its quadtree gets room for the actors that stray, so that it need not grow while it is timed.
  local side, margin = math.ceil(math.sqrt(count)) * CELL, 16 * CELL
  local options = { quadTreeX = -margin, quadTreeY = -margin }
  local world = slick.newWorld(side + 2 * margin, side + 2 * margin, options)
  local actors = place(count, function(actor)
    world:add(actor, actor.x, actor.y, slick.newCircleShape(RADIUS, RADIUS, RADIUS))
  end, function(x, y)
    world:add({}, x, y, slick.newPolygonShape(HEXAGON))
  end)
  return { world = world, actors = actors, query = slick.newWorldQuery(world) }
end

local function always_bounce()
  return "bounce"
end

---One frame through bump.lua's interface.
---@param scene lattice.Scene
function lattice.bump_move(scene)
  local world, actors = scene.world, scene.actors
  for i = 1, #actors do
    local actor = actors[i]
    local x, y, collisions, count =
      world:move(actor, actor.x + actor.vx, actor.y + actor.vy, always_bounce)
    actor.x, actor.y = x, y
    for c = 1, count do
      local normal = collisions[c].normal
      if normal.x * actor.vx < 0 then
        actor.vx = -actor.vx
      elseif normal.y * actor.vy < 0 then
        actor.vy = -actor.vy
      end
    end
  end
end

---@param scene lattice.Scene
function lattice.bump_query(scene)
  local world, actors = scene.world, scene.actors
  for i = 1, #actors do
    local actor = actors[i]
    world:queryRect(actor.x - 64, actor.y - 64, 128, 128)
  end
end

---The same frame through World.
---@param scene lattice.Scene
function lattice.move(scene)
  local world, actors = scene.world, scene.actors
  for i = 1, #actors do
    local actor = actors[i]
    local x, y, count = world:move(actor, actor.x + actor.vx, actor.y + actor.vy)
    actor.x, actor.y = x, y
    for c = 1, count do
      local _, normal_x, normal_y = world:contact(actor, c)
      if normal_x * actor.vx < 0 then
        actor.vx = -actor.vx
      elseif normal_y * actor.vy < 0 then
        actor.vy = -actor.vy
      end
    end
  end
end

---@param actor lattice.Actor
---@param normal_x number
---@param normal_y number
local function reflect(actor, normal_x, normal_y)
  local along = actor.vx * normal_x + actor.vy * normal_y
  if along < 0 then
    actor.vx, actor.vy = actor.vx - 2 * along * normal_x, actor.vy - 2 * along * normal_y
  end
end

---One frame of circles, which bounce by the true normal.
---@param scene lattice.Scene
function lattice.shaped_move(scene)
  local world, actors = scene.world, scene.actors
  for i = 1, #actors do
    local actor = actors[i]
    local x, y, count = world:move(actor, actor.x + actor.vx, actor.y + actor.vy)
    actor.x, actor.y = x, y
    for c = 1, count do
      local _, normal_x, normal_y = world:contact(actor, c)
      reflect(actor, normal_x, normal_y)
    end
  end
end

---The same frame through slick.
---@param scene lattice.Scene
function lattice.slick_move(scene)
  local world, actors, query = scene.world, scene.actors, scene.query
  for i = 1, #actors do
    local actor = actors[i]
    local x, y, collisions, count =
      world:move(actor, actor.x + actor.vx, actor.y + actor.vy, always_bounce, query)
    actor.x, actor.y = x, y
    for c = 1, count do
      reflect(actor, collisions[c].normal.x, collisions[c].normal.y)
    end
  end
end

local reuse = { into = {} }

---@param scene lattice.Scene
function lattice.query(scene)
  local world, actors = scene.world, scene.actors
  for i = 1, #actors do
    local actor = actors[i]
    world:query(actor.x - 64, actor.y - 64, 128, 128, reuse)
  end
end

---@param scene lattice.Scene
function lattice.step(scene)
  scene.world:step(1)
end

-- Actors start apart, and take this long to be meeting things at a steady rate.
lattice.WARM_UP_FRAMES = 20

---@param frame fun(scene: lattice.Scene)
---@param scene lattice.Scene
---@param frames integer
---@return number seconds for each actor and frame
function lattice.time(frame, scene, frames)
  local start = os.clock()
  for _ = 1, frames do
    frame(scene)
  end
  return (os.clock() - start) / frames / #scene.actors
end

---@param frame fun(scene: lattice.Scene)
---@param scene lattice.Scene
---@return number bytes for each actor
function lattice.garbage(frame, scene)
  collectgarbage("stop")
  local before = collectgarbage("count")
  frame(scene)
  local kilobytes = collectgarbage("count") - before
  collectgarbage("restart")
  return kilobytes * 1024 / #scene.actors
end

return lattice
