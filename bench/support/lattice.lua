-- The movement workload: a lattice of 64-unit cells, with a bouncing 12 x 16 actor in each and a
-- 32 x 32 wall in every second one. It runs on Lua 5.4 and on LuaJIT.
local Random = require "spec.support.random"

local lattice = {}

local CELL = 64

---@class lattice.Actor
---@field x number
---@field y number
---@field vx number a frame
---@field vy number

---@class lattice.Scene
---@field world any a boxwood.World, or a world with bump.lua's methods
---@field actors lattice.Actor[]

---@param world any
---@param count integer
---@param body? fun(actor: lattice.Actor): boxwood.Body
---@return lattice.Scene
function lattice.fill(world, count, body)
  local random, actors, columns = Random.new(count), {}, math.ceil(math.sqrt(count))
  for i = 0, count - 1 do
    local column, row = i % columns, math.floor(i / columns)
    local x, y = column * CELL, row * CELL
    local actor = { x = x + 4.0, y = y + 4.0, vx = random:number(-3, 3), vy = random:number(-3, 3) }
    actors[i + 1] = world:add(actor, actor.x, actor.y, 12, 16, body and body(actor))
    if (column + row) % 2 == 0 then
      world:add({}, x + 24, y + 24, 32, 32)
    end
  end
  return { world = world, actors = actors }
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

return lattice
