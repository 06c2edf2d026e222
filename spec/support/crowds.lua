-- Worlds of several bodies for the specs, and plain arithmetic to judge them by.
local boxwood = require "boxwood"

local crowds = {}

-- A world from rows of { item, x, y, width, height, kind, other body fields by name }.
function crowds.build(rows, gravity)
  local world = boxwood.World({ gravity = gravity })
  for _, row in ipairs(rows) do
    local body = { kind = row[6] }
    for key, value in pairs(row) do
      if type(key) == "string" then
        body[key] = value
      end
    end
    world:add(row[1], row[2], row[3], row[4], row[5], body)
  end
  return world
end

function crowds.at(world, item)
  local x, y = world:rect(item)
  return { x, y }
end

-- Drains the events, each as "event item other".
function crowds.drain(world)
  local list = {}
  for event, item, other in world:events() do
    list[#list + 1] = ("%s %s %s"):format(event, tostring(item), tostring(other))
  end
  return list
end

-- How deep `item` is in `other`, which may have a slope; 0 or less when it is clear.
function crowds.depth(world, item, other, slope)
  local x, y, width, height = world:rect(item)
  local left, top, across, down = world:rect(other)
  local bottom = top + down
  if slope then
    local function share(at)
      return slope[1] + (slope[2] - slope[1]) * math.max(0, math.min(1, (at - left) / across))
    end
    top = bottom - down * math.max(share(x), share(x + width))
  end
  return math.min(x + width - left, left + across - x, y + height - top, bottom - y)
end

-- Every position, velocity and first contact, and the drained events, to the last bit.
function crowds.state(world)
  local lines = crowds.drain(world)
  for _, item in ipairs(world:items()) do
    local x, y = world:rect(item)
    local vx, vy = world:velocity(item)
    local met = tostring((world:contact(item, 1)))
    lines[#lines + 1] = ("%s %.17g %.17g %.17g %.17g %s"):format(item, x, y, vx, vy, met)
  end
  return table.concat(lines, "\n")
end

local function add_any(world, random, item)
  local kind = random:pick({ "actor", "actor", "actor", "solid", "one_way", "trigger" })
  local moves = kind == "actor" or random:chance(0.3)
  world:add(item, random:number(0, 300), random:number(0, 300), random:number(4, 30), 12.3, {
    kind = kind,
    response = random:pick({ "slide", "slide", "stop", "bounce" }),
    velocity = moves and { random:number(-60, 60), random:number(-60, 60) } or nil,
    slope = kind == "solid" and random:chance(0.4) and { random:number(), 1 } or nil,
    pushes = random:chance(0.3),
    reports = random:chance(0.3),
  })
end

-- A walled room with `count` bodies of every kind, whose items are numbers.
function crowds.mixed(random, count)
  local world = crowds.build({
    { "floor", -50, 340, 450, 50 },
    { "left", -50, -500, 50, 840 },
    { "right", 350, -500, 50, 840 },
  }, { 0, 200 })
  for item = 1, count do
    add_any(world, random, item)
  end
  return world
end

-- Plays frames of steps, moves, additions and removals, and gives the state after each.
function crowds.play(world, random, count, frames)
  local states = {}
  for frame = 1, frames do
    local item = random:integer(1, count)
    if not world:has(item) then
      add_any(world, random, item)
    elseif random:chance(0.3) then
      world:remove(item)
    else
      world:move(item, random:number(0, 300), random:number(0, 300))
    end
    world:step(1 / 30)
    states[frame] = crowds.state(world)
  end
  return table.concat(states, "\n\n")
end

return crowds
