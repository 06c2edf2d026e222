-- Random moves, held against a slow twin.
local Stage = require "spec.support.stage"
local slow = require "spec.support.slow_mover"

local EVERY_WAY, UPRIGHT = Stage.views(1), Stage.views(1, true)
local RESPONSES = { "slide", "stop", "bounce" }

local function must(condition, message, ...)
  if not condition then
    error(message:format(...), 2)
  end
end

local function build(stage, bodies)
  for i, body in ipairs(bodies) do
    local settings = { kind = body.one_way and "one_way" or "solid", slope = body.slope }
    stage:add(i, body[1], body[2], body[3], body[4], settings)
  end
  return bodies
end

-- Bodies of any size, of which none is near a mover at the origin.
local function scattered(random, size, one_ways, slopes)
  local bodies = {}
  while #bodies < 20 do
    local body = { random:number(-8, 8), random:number(-8, 8) }
    for i = 3, 4 do
      body[i] = random:chance(0.1) and size[i - 2] > 0 and 0 or random:number(0.1, 3)
    end
    body.one_way = one_ways and random:chance(0.3)
    if slopes and body[3] * body[4] > 0 and random:chance(0.5) then
      body.slope = { random:number(), random:number() }
    end
    if slow.depth(size, 0, 0, body) < -0.01 then
      bodies[#bodies + 1] = body
    end
  end
  return bodies
end

local SLOPES = { { 0, 1 }, { 1, 0 }, { 0, 0.5 }, { 0.5, 1 }, { 1, 0.5 }, { 0.5, 0 } }

-- A closed room of tiles from -5 to 6, empty from 0 to 2.
local function room(random, features)
  local bodies = {}
  for x = -5, 5 do
    for y = -5, 5 do
      local is_wall = math.abs(x) == 5 or math.abs(y) == 5
      if is_wall or (random:chance(0.25) and (x < 0 or x > 1 or y < 0 or y > 1)) then
        local body = { x, y, 1, 1 }
        if features and not is_wall then
          body.one_way = random:chance(0.2)
          body.slope = random:chance(0.6) and random:pick(SLOPES) or nil
        end
        bodies[#bodies + 1] = body
      end
    end
  end
  return random:shuffle(bodies)
end

local function must_be_clear(stage, size, bodies)
  local x, y = stage:position "mover"
  for i, body in ipairs(bodies) do
    local is_near = math.abs(x - body[1]) < 4 and math.abs(y - body[2]) < 4
    if is_near and not body.one_way then
      must(slow.depth(size, x, y, body) <= 2 * stage.slack, "inside %d at %g, %g", i, x, y)
    end
  end
end

local function checked_move(stage, dx, dy)
  local world = stage.world
  local x, y = world:rect "mover"
  local gx, gy = stage:vector(dx, dy)
  local cx, cy, foreseen = world:check("mover", x + gx, y + gy)
  must(world:rect "mover" == x, "check moved it")
  local mx, my, count = stage:move_by("mover", dx, dy)
  must(cx == mx and cy == my and foreseen == count, "check differs from move")
  return count
end

local function roam(stage, random, features)
  local sizes = { 0, 0.5, 1, 1, 0.8, 2 }
  local size = { random:pick(sizes), random:pick(sizes) }
  local bodies = build(stage, room(random, features))
  local response = random:pick(RESPONSES)
  stage:add("mover", 0, 0, size[1], size[2], { kind = "actor", response = response })
  for turn = 1, 20 do
    local reach = random:pick { 0.5, 0.5, 1, 1, 1000, random:number() }
    local dx, dy = random:integer(-3, 3) * reach, random:integer(-3, 3) * reach
    local x, y = stage:position "mover"
    checked_move(stage, dx, dy)
    must_be_clear(stage, size, bodies)
    local to_x, to_y = stage:position "mover"
    local is_in = math.min(to_x, to_y) > -4.01 and math.max(to_x + size[1], to_y + size[2]) < 5.01
    must(is_in, "left the room in move %d", turn)
    for i, body in ipairs(response == "stop" and bodies or {}) do
      local margin = 4 * stage.slack
      local crossed = slow.entry(size, x, y, to_x - x, to_y - y, body, margin)
      must(body.one_way or not crossed, "passed through %d in move %d", i, turn)
    end
    must(stage.world:fits("mover", stage.world:box "mover"), "no fit after move %d", turn)
  end
end

local function odd_size(random)
  return { random:pick { 0, 0.3, 1.7 }, random:pick { 0, 0.6, 1.1 } }
end

local function follow_twin(stage, random, response, one_ways, slopes)
  local size = odd_size(random)
  local bodies = build(stage, scattered(random, size, one_ways, slopes))
  stage:add("mover", 0, 0, size[1], size[2], { kind = "actor", response = response })
  for _ = 1, 10 do
    local reach = random:pick { 0.01, 2, 10, response == "bounce" and 10 or 1e4 }
    local dx, dy = random:number(-reach, reach), random:number(-reach, reach)
    local x, y, met = slow.move(size, 0, 0, dx, dy, bodies, response)
    stage.world:set("mover", stage:place(0, 0, size[1], size[2]))
    local count = checked_move(stage, dx, dy)
    must_be_clear(stage, size, bodies)
    if #met < 8 then
      stage:expect("mover", x, y, 1000)
      must(count == #met, "%d contacts, not %d", count, #met)
      for i, other in ipairs(met) do
        must(stage.world:contact("mover", i) == other, "contact %d is not %d", i, other)
      end
    end
  end
end

describe("a mover that starts clear", function()
  it("stays in a room of tiles and out of them, through exact corner hits", function()
    Stage.for_seeds(40, EVERY_WAY, roam)
  end)

  it("does so among slopes and one-ways too", function()
    Stage.for_seeds(40, UPRIGHT, function(stage, random)
      roam(stage, random, true)
    end)
  end)

  for _, response in ipairs(RESPONSES) do
    it("ends where its twin does when told to " .. response, function()
      Stage.for_seeds(40, EVERY_WAY, function(stage, random)
        follow_twin(stage, random, response)
      end)
      Stage.for_seeds(40, UPRIGHT, function(stage, random)
        follow_twin(stage, random, response, true, response ~= "slide")
      end)
    end)
  end

  it("slides among scattered slopes without entering one", function()
    Stage.for_seeds(40, UPRIGHT, function(stage, random)
      local size = odd_size(random)
      local bodies = build(stage, scattered(random, size, true, true))
      stage:add("mover", 0, 0, size[1], size[2], { kind = "actor" })
      for _ = 1, 20 do
        checked_move(stage, random:number(-3, 3), random:pick { 0, random:number(-3, 3) })
        must_be_clear(stage, size, bodies)
      end
    end)
  end)

  it("ends flush with what blocks it, and does not overlap it by a bit", function()
    Stage.for_seeds(40, EVERY_WAY, function(stage, random)
      local size = { random:pick { 0.5, 0.8, 1, 1.23 }, random:pick { 0.3, 1, 1.47 } }
      build(stage, room(random))
      local world = stage.world
      stage:add("mover", 0, 0, size[1], size[2], { response = random:pick { "slide", "stop" } })
      for _ = 1, 20 do
        local count = checked_move(stage, random:number(-3, 3), random:number(-3, 3))
        for i = 1, count do
          local other = world:contact("mover", i)
          must(not world:box("mover"):overlaps(world:box(other)), "overlaps %d", other)
        end
        if count > 0 then
          local other = world:contact("mover", count)
          local x, y = stage:position(other)
          local at_x, at_y = stage:position "mover"
          local gap_x = math.min(math.abs(at_x + size[1] - x), math.abs(at_x - x - 1))
          local gap_y = math.min(math.abs(at_y + size[2] - y), math.abs(at_y - y - 1))
          must(math.min(gap_x, gap_y) <= stage.slack, "not flush with %d", other)
        end
      end
    end)
  end)

  it("cannot slip down between two tiles, even with no width", function()
    for _, kind in ipairs { "solid", "one_way" } do
      Stage.each(UPRIGHT, function(stage)
        for column = -2, 22 do
          stage:add(column, column, 0, 1, 1, { kind = kind })
        end
        stage:add("mover", 0, -1, 0, 1)
        for seam = 0, 20 do
          for _, dx in ipairs { -1.5, 0, 1.5 } do
            stage.world:set("mover", stage:place(seam, -1, 0, 1))
            stage:move_by("mover", dx, 500)
            stage:expect("mover", seam + dx, -1)
          end
        end
      end)
    end
  end)

  it("never catches on a seam of a floor, wall or ceiling, in any order of adding", function()
    Stage.for_seeds(40, EVERY_WAY, function(stage, random)
      local tiles = {}
      for i = 0, 79 do
        tiles[i + 1] = { i % 40, math.floor(i / 40), 1, 1 }
      end
      build(stage, random:shuffle(tiles))
      local width, height = random:pick { 0, 0.5, 0.77, 1, 2 }, random:pick { 0, 0.92, 1 }
      local x, lift = 18, random:pick { 0, 0.5, 1 }
      stage:add("mover", x, -height - lift, width, height)
      for turn = 1, 12 do
        local dx = random:pick { -1, -0.5, 0.5, 1, 1.5, random:number(-1, 1) }
        stage:move_by("mover", dx, turn == 1 and 1 or random:pick { 0, 1e-7, 0.05, 1, 500 })
        x = x + dx
        stage:expect("mover", x, -height, turn)
      end
    end)
  end)
end)

describe("a mover that starts inside", function()
  -- The nearest clear place has each coordinate either unchanged or flush with some body.
  local function shortest_way_out(size, x, y, bodies)
    local xs, ys, best = { x }, { y }, math.huge
    for i, body in ipairs(bodies) do
      xs[2 * i], xs[2 * i + 1] = body[1] - size[1], body[1] + body[3]
      ys[2 * i], ys[2 * i + 1] = body[2] - size[2], body[2] + body[4]
    end
    for _, to_x in ipairs(xs) do
      for _, to_y in ipairs(ys) do
        local distance = math.sqrt((to_x - x) ^ 2 + (to_y - y) ^ 2)
        for _, body in ipairs(distance < best and bodies or {}) do
          if slow.depth(size, to_x, to_y, body) > 1e-9 then
            distance = math.huge
            break
          end
        end
        best = math.min(best, distance)
      end
    end
    return best
  end

  local function escape(stage, random, bodies, size)
    build(stage, bodies)
    local x, y = bodies[1][1] + random:number(), bodies[1][2] + random:number()
    stage:add("mover", x, y, size[1], size[2], { kind = "actor" })
    stage.world:resolve "mover"
    must_be_clear(stage, size, bodies)
    local to_x, to_y = stage:position "mover"
    local went = math.sqrt((to_x - x) ^ 2 + (to_y - y) ^ 2)
    local least = shortest_way_out(size, x, y, bodies)
    must(went <= least + 4 * stage.slack, "%gx%g went %g, not %g", size[1], size[2], went, least)
  end

  it("gets out of scattered boxes the shortest way", function()
    Stage.for_seeds(40, EVERY_WAY, function(stage, random)
      local size = { random:number(0.2, 3), random:number(0.2, 3) }
      escape(stage, random, scattered(random, size), size)
    end)
  end)

  it("gets clear of a heap of slopes", function()
    Stage.for_seeds(40, UPRIGHT, function(stage, random)
      local size = { random:number(0.2, 3), random:number(0.2, 3) }
      local bodies = build(stage, scattered(random, size, false, true))
      stage:add("mover", 0, 0, size[1], size[2])
      for _, body in ipairs(bodies) do
        stage.world:set("mover", stage:place(body[1], body[2], size[1], size[2]))
        stage.world:resolve "mover"
        must_be_clear(stage, size, bodies)
      end
    end)
  end)

  it("gets out of tiles the shortest way, also into a gap of just its size", function()
    Stage.for_seeds(40, EVERY_WAY, function(stage, random)
      local tiles = {}
      for i = 0, 24 do
        if i == 12 or random:chance(0.8) then
          table.insert(tiles, i == 12 and 1 or #tiles + 1, { i % 5, math.floor(i / 5), 1, 1 })
        end
      end
      escape(stage, random, tiles, { random:pick { 0.7, 1 }, random:pick { 0.7, 1 } })
    end)
  end)
end)
