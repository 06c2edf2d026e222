-- Seeded worlds of shaped bodies. A spec works in units of about one mover, near zero, and in
-- frames; its trial puts that at some size and place. A failure prints Lua that repeats the call.
local boxwood = require "boxwood"
local Random = require "spec.support.random"
local Stage = require "spec.support.stage"
local twin = require "spec.support.slow_impact"

local shaped = {}

local FPS = 60
shaped.GRAVITY = 0.02

local Trial = {}
Trial.__index = Trial

local function new_trial(random, gravity)
  local unit = random:pick({ 0.1, 1, 16, 1000, 10 ^ random:number(-1, 3) })
  local origin = random:pick({ 0, 0, 1e9, -1e9 })
  return setmetatable({
    world = boxwood.World({ gravity = { 0, gravity * unit * FPS * FPS } }),
    unit = unit,
    origin = origin,
    rounding = 2 * math.max(1e-9, 1.8e-15 * (math.abs(origin) + 500 * unit)) / unit,
    names = {},
    models = {},
    bodies = {},
    calls = 0,
  }, Trial)
end

local function literal(value)
  if type(value) == "number" then
    return ("%.17g"):format(value)
  elseif type(value) == "table" then
    local parts = {}
    for key, part in pairs(value) do
      parts[#parts + 1] = (type(key) == "string" and key .. " = " or "") .. literal(part)
    end
    return "{ " .. table.concat(parts, ", ") .. " }"
  elseif type(value) ~= "userdata" then
    return ("%q"):format(value)
  elseif value.radius then
    return ("Circle(%.17g, %.17g, %.17g)"):format(value.x, value.y, value.radius)
  elseif value.width then
    return ("Box(%.17g, %.17g, %.17g, %.17g)"):format(value:unpack())
  end
  local numbers = {}
  for i, point in ipairs(value.points or { value.a, value.b }) do
    numbers[2 * i - 1], numbers[2 * i] = point:unpack()
  end
  return (value.is_convex and "Polygon " or "Path ") .. literal(numbers)
end

-- The world as it was before the latest call, and that call.
function Trial:as_lua()
  local world = self.world
  if self.before then
    world:restore(self.before)
  end
  local lines = {
    ("-- call %d; a unit is %.17g, and zero is at %g"):format(self.calls, self.unit, self.origin),
    ("local world = World { gravity = { 0, %.17g } }"):format(world.gravity.y),
  }
  for _, name in ipairs(self.names) do
    if world:has(name) then
      local body = self.bodies[name]
      local vx, vy = world:velocity(name)
      body.velocity = (vx ~= 0 or vy ~= 0) and { vx, vy } or nil
      local shape = literal(world:shape(name))
      lines[#lines + 1] = ("world:add(%q, %s, %s)"):format(name, shape, literal(body))
    end
  end
  if self.method then
    lines[#lines + 1] = ("world:%s(%s)"):format(self.method, literal(self.arguments):sub(3, -3))
  end
  return table.concat(lines, "\n")
end

function Trial:call(method, ...)
  self.before, self.method, self.arguments = self.world:snapshot(), method, { ... }
  self.calls = self.calls + 1
  return self.world[method](self.world, ...)
end

function Trial:shape_of(model)
  local points = {}
  for i, p in ipairs(model.points) do
    points[i] = { self.origin + p[1] * self.unit, self.origin + p[2] * self.unit }
  end
  if model.kind == "Circle" then
    return boxwood.Circle(points[1], model.radius * self.unit)
  elseif model.kind == "Box" then
    return boxwood.Box.of(points)
  elseif model.kind == "Segment" then
    return boxwood.Segment(points[1], points[2])
  end
  return boxwood[model.kind](points)
end

-- A model with a `slope` is added as its bounds with that slope.
function Trial:add(name, model, body)
  body = body or {}
  body.slope = model.slope
  self.names[#self.names + 1], self.models[name], self.bodies[name] = name, model, body
  self.world:add(name, self:shape_of(model.slope and twin.box(twin.bounds(model)) or model), body)
end

function Trial:add_all(name, models, kind)
  for i, model in ipairs(models) do
    self:add(name .. i, model, { kind = kind })
  end
end

-- The body where the world has it now. Slopes never move here.
function Trial:model(name)
  local model, shape, numbers = self.models[name], self.world:shape(name), {}
  if model.slope then
    return model
  end
  local points = model.kind == "Box" and shape:corners()
    or shape.points
    or { shape.a or shape.center, shape.b }
  for i, p in ipairs(points) do
    numbers[i] = { (p.x - self.origin) / self.unit, (p.y - self.origin) / self.unit }
  end
  local radius = (shape.radius or 0) / self.unit
  return { kind = model.kind, points = numbers, radius = radius, solid = model.solid }
end

function Trial:position(name)
  local x, y = self.world:rect(name)
  return (x - self.origin) / self.unit, (y - self.origin) / self.unit
end

function Trial:velocity(name)
  local vx, vy = self.world:velocity(name)
  return vx / self.unit / FPS, vy / self.unit / FPS
end

function Trial:set_velocity(name, vx, vy)
  self.world:set_velocity(name, vx * self.unit * FPS, vy * self.unit * FPS)
end

function Trial:step()
  self:call("step", 1 / FPS)
end

---Sends a body by dx, dy, and returns how far it got.
---@param method "move"|"drive"|"step"
function Trial:send(method, name, dx, dy)
  local x, y = self.world:rect(name)
  if method == "step" then
    self:set_velocity(name, dx, dy)
    self:step()
  else
    self:call(method, name, x + dx * self.unit, y + dy * self.unit)
  end
  local new_x, new_y = self.world:rect(name)
  return (new_x - x) / self.unit, (new_y - y) / self.unit
end

-- One frame of a game's walk: it sets the sideways speed, and leaves falling to gravity.
function Trial:walk(method, name, speed)
  local _, fall = self:velocity(name)
  return self:send(method, name, speed, method == "step" and fall or shaped.GRAVITY)
end

Trial.events = Stage.events

function shaped.expect(holds, text, ...)
  if not holds then
    error(text:format(...), 0)
  end
end

-- Within so many roundings.
function Trial:expect_near(what, roundings, wanted_x, wanted_y, x, y)
  local off = math.sqrt((x - wanted_x) ^ 2 + (y - wanted_y) ^ 2) / self.rounding
  local text = "%s is %.12g, %.12g, not %.12g, %.12g: %.3g roundings off"
  shaped.expect(off <= roundings, text, what, x, y, wanted_x, wanted_y, off)
end

function Trial:expect_flush(name, other)
  local gap = twin.gap(self:model(name), self:model(other))
  shaped.expect(gap <= self.rounding, "%s is %.3g units short of %s", name, gap, other)
end

-- No actor is inside a solid or another actor, but for the actors that are excused.
function Trial:expect_clear(excused)
  local models = {}
  for _, name in ipairs(self.names) do
    local kind = self.bodies[name].kind or "solid"
    if (kind == "solid" or kind == "actor") and not (excused and excused[name]) then
      models[name] = self:model(name)
    end
  end
  for _, name in ipairs(self.names) do
    local is_actor = models[name] and self.bodies[name].kind == "actor"
    for _, other in ipairs(is_actor and self.names or {}) do
      if other ~= name and models[other] then
        local sinks = twin.sinks(models[name], models[other], self.rounding)
        shaped.expect(not sinks, "%s is inside %s", name, other)
      end
    end
  end
end

-- Calls `check(trial, random)` for each seed.
function shaped.trials(count, gravity, check)
  Random.for_seeds(count, function(random)
    local trial = new_trial(random, gravity)
    local ok, problem = pcall(check, trial, random)
    if not ok then
      error(tostring(problem) .. "\n" .. trial:as_lua(), 0)
    end
  end)
end

-- A "box" or "circle" of about one unit, with that centre.
function shaped.mover(random, kind, x, y)
  local a, b = random:number(0.4, 0.6), random:number(0.4, 0.6)
  return kind == "circle" and twin.circle(x, y, a) or twin.box(x - a, y - b, x + a, y + b)
end

-- Any angle, but often one along an axis or a diagonal, or a hair off it.
function shaped.angle(random)
  local neat = random:integer(0, 7) * math.pi / 4
  return random:chance(0.7) and random:number(0, 2 * math.pi)
    or neat + random:pick({ 0, 0, 1e-12, -1e-7, 1e-4 })
end

-- Points round zero, each at a distance between the two.
function shaped.ring(random, count, least, most)
  local numbers, start = {}, random:number(0, 2 * math.pi)
  for i = 1, count do
    local angle = start + (i + random:number(-0.2, 0.2)) * 2 * math.pi / count
    local reach = random:number(least, most)
    numbers[2 * i - 1], numbers[2 * i] = reach * math.cos(angle), reach * math.sin(angle)
  end
  return numbers
end

-- A shape of any kind that lies within `size` of x, y.
function shaped.obstacle(random, x, y, size, convex)
  local kind = random:integer(1, convex and 4 or 6)
  local model
  if kind == 1 then
    model = twin.circle(0, 0, size * random:number(0.1, 1))
  elseif kind == 2 then
    local a, b = size * random:number(0.1, 0.7), size * random:number(0.1, 0.7)
    model = twin.box(-a, -b, a, b)
  elseif kind == 3 then
    model = twin.path(shaped.ring(random, 2, size / 2, size))
  elseif kind == 4 then
    model = twin.polygon(shaped.ring(random, random:integer(3, 8), size, size))
  else
    local make = kind == 5 and twin.polygon or twin.path
    model = make(shaped.ring(random, random:integer(5, 12), size / 4, size))
  end
  return twin.moved(model, x, y)
end

-- Walls of no thickness round zero, with obstacles in them. Returns the floor plan.
function Trial:add_room(random, obstacles)
  local numbers = shaped.ring(random, random:integer(8, 12), 7, 11)
  local plan = twin.polygon(numbers)
  numbers[#numbers + 1], numbers[#numbers + 2] = numbers[1], numbers[2]
  if random:chance(0.5) then
    self:add("wall", twin.path(numbers))
  else
    for i = 1, #numbers - 2, 2 do
      self:add("wall" .. i, twin.path({ table.unpack(numbers, i, i + 3) }))
    end
  end
  for i = 1, obstacles do
    local x, y = random:number(-7, 7), random:number(-7, 7)
    self:add("rock" .. i, shaped.obstacle(random, x, y, random:number(0.5, 2)))
  end
  return plan
end

-- Adds a mover at a free place in the room.
function Trial:add_in_room(random, plan, name, kind, body)
  local model, free
  repeat
    model = shaped.mover(random, kind, random:number(-7, 7), random:number(-7, 7))
    free = twin.gap(model, plan) <= 0
    for _, other in ipairs(self.names) do
      free = free and not twin.sinks(model, self:model(other), -0.01)
    end
  until free
  self:add(name, model, body)
end

function Trial:expect_in_room(plan, name)
  shaped.expect(twin.gap(self:model(name), plan) <= 0, "%s has left the room", name)
end

shaped.GROUNDS = { "one polygon", "one path", "polygons", "segments", "polygons, boxes and slopes" }

---The ground under a line of points from left to right, made in one of the ways above.
---@param line number[] x and y in turn
function shaped.ground(random, way, line)
  local bottom, pieces = -math.huge, {}
  for i = 2, #line, 2 do
    bottom = math.max(bottom, line[i] + 2)
  end
  if way == "one path" then
    return { twin.path(line) }
  elseif way == "one polygon" then
    -- Notches underneath make it concave even where the line is straight.
    local numbers = { table.unpack(line) }
    for i = #line - 1, 1, -2 do
      numbers[#numbers + 1], numbers[#numbers + 2] = line[i], bottom + random:number(-1.5, 1.5)
    end
    return { twin.polygon(numbers) }
  end
  for i = 1, #line - 2, 2 do
    local x1, y1, x2, y2 = table.unpack(line, i, i + 3)
    local piece = twin.polygon({ x1, y1, x2, y2, x2, bottom, x1, bottom })
    if way == "segments" then
      piece = twin.path({ x1, y1, x2, y2 })
    elseif way ~= "polygons" and random:chance(0.5) then
      local height = bottom - math.min(y1, y2)
      piece.slope = { (bottom - y1) / height, (bottom - y2) / height }
      piece = y1 == y2 and twin.box(x1, y1, x2, bottom) or piece
    end
    pieces[#pieces + 1] = piece
  end
  return random:shuffle(pieces)
end

-- A face through zero that falls by the angle towards the right, or is a ceiling if that is past
-- a quarter turn.
function shaped.ramp(random, angle)
  local slab = random:chance(0.7) and twin.polygon({ -60, 0, 60, 0, 60, 3, -60, 3 })
  return twin.turned(slab or twin.path({ -60, 0, 60, 0 }), angle)
end

-- Calls `declare(method, kind)` for boxes and circles, by each of the methods.
function shaped.for_movers(methods, declare)
  for _, method in ipairs(methods) do
    for _, kind in ipairs({ "box", "circle" }) do
      require("busted").describe(("a %s among shapes, by %s,"):format(kind, method), function()
        declare(method, kind)
      end)
    end
  end
end

return shaped
