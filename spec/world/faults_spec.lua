-- Scenes that other libraries get wrong, each at every scale, far away, mirrored and turned.
local Random = require "spec.support.random"
local Stage = require "spec.support.stage"
local World = require("boxwood").World

local ACTOR, TRIGGER = { kind = "actor" }, { kind = "trigger" }

local function every_way(play, tile)
  return function()
    Stage.each(Stage.views(tile or 10), play)
  end
end

local function upright(play, tile)
  return function()
    Stage.each(Stage.views(tile or 10, true), play)
  end
end

local function crosses_a_seam(stage)
  stage:add("mover", 2.1, 2.2, 0.8, 0.8, ACTOR)
  stage:add("first", 2, 3, 1, 1)
  stage:add("second", 3, 3, 1, 1)
  stage:move("mover", 2.5, 2.25)
  stage:expect("mover", 2.5, 2.2)
end

local function walks_on_tiles(stage)
  for column = 0, 12 do
    stage:add(column, column * 16, 32, 16, 16)
  end
  stage:add("mover", 0, 32 - 14.7, 12.3, 14.7, ACTOR)
  stage:set_gravity(900)
  for frame = 1, 100 do
    stage:walk("mover", 111)
    stage.world:step(1 / 60)
    stage:expect("mover", frame * 1.85, 32 - 14.7, frame)
  end
end

local function bounces_twice(stage)
  stage:add("mover", 0, 0, 10, 10, { kind = "actor", response = "bounce" })
  stage:add("left", -12, 0, 10, 10)
  stage:add("right", 12, 0, 10, 10)
  stage:move("mover", 15, 0)
  stage:expect("mover", -1, 0, 4)
end

local function starts_inside(stage)
  stage:add("mover", 0, 0, 10, 10, ACTOR)
  stage:add("box", 9, 0, 100, 10)
  stage:move("mover", -0.5, 0)
  stage:expect("mover", -1, 0)
end

local function starts_a_hair_inside(stage)
  stage:add("mover", 50, 1e-11, 10, 10, ACTOR)
  stage:add("floor", 0, 10, 200, 10)
  stage:move("mover", 50, 0.05)
  stage:move("mover", 51, 0.05)
  stage:expect("mover", 51, 0)
end

local function passes_a_trigger(stage)
  stage:add("mover", 0, 0, 10, 10, ACTOR)
  stage:add("wall", 20, -50, 10, 150)
  stage:add("post", 2, 24, 2, 2)
  stage:add("trigger", 14, 40, 2, 2, TRIGGER)
  stage:move("mover", 40, 40)
  stage:expect("mover", 10, 40)
end

local function lands_on_two_tiles(stage)
  stage:add("mover", 5, 0, 10, 10, ACTOR)
  stage:add("first", 0, 20, 10, 10)
  stage:add("second", 10, 20, 10, 10)
  assert.equal(2, select(3, stage:move("mover", 5, 15)))
  assert.equal("first", (stage.world:contact("mover", 1)))
  assert.equal("second", (stage.world:contact("mover", 2)))
end

local function asks_before_growing(stage)
  stage:add("mover", 0, 10, 10, 10, ACTOR)
  stage:add("floor", -50, 20, 200, 10)
  stage:add("ceiling", -50, -5, 200, 10)
  assert.is_false(stage.world:fits("mover", stage:place(0, 0, 10, 20)))
  assert.is_true(stage.world:fits("mover", stage:place(0, 5, 10, 15)))
  stage:expect("mover", 0, 10)
end

local function is_crushed(stage)
  stage:add("mover", 20, 0, 10, 10, ACTOR)
  stage:add("wall", 30, 0, 10, 10)
  stage:add("press", 5, 0, 10, 10)
  stage:drive("press", 14, 0)
  assert.equal("crush mover press", stage:events())
  stage:expect("mover", 20, 0)
  stage:move("mover", 20, 0)
  stage:expect("mover", 20, 0)
end

local function rides_a_one_way(stage)
  stage:add("mover", 0, 0, 10, 10, ACTOR)
  stage:add("lift", -20, 10, 50, 4, { kind = "one_way" })
  stage:drive("lift", -20, 8)
  stage:expect("mover", 0, -2)
end

local function climbs_a_slope(stage)
  stage:add("mover", 0, 0, 10, 10, ACTOR)
  stage:add("slope", 10, 0, 10, 10, { slope = { 0, 1 } })
  stage:add("floor", -50, 10, 200, 10)
  stage:move("mover", 5, 0)
  stage:expect("mover", 5, -5)
end

local function slips_into_a_doorway(stage)
  stage:add("mover", 1, 10, 10, 10, { kind = "actor", nudge = 2 })
  stage:add("left", -20, 0, 20, 10)
  stage:add("right", 10, 0, 20, 10)
  stage:move("mover", 1, 5)
  stage:expect("mover", 0, 5)
end

local function enters_and_exits(stage)
  stage:add("mover", 0, 0, 10, 10, ACTOR)
  stage:add("gate", 20, 0, 10, 10, TRIGGER)
  local enter, exit = "enter mover gate", "exit mover gate"
  for _, leg in ipairs { { 15, enter }, { 16, "" }, { 40, exit }, { 0, enter .. ", " .. exit } } do
    stage:move("mover", leg[1], 0)
    assert.equal(leg[2], stage:events())
  end
end

local function rides_in_a_stack(stage)
  stage:add("upper", 0, -10, 10, 10, ACTOR)
  stage:add("lower", 0, 0, 10, 10, ACTOR)
  stage:add("platform", -10, 10, 30, 5)
  stage:drive("platform", 50, 10)
  stage:expect("lower", 60, 0)
  stage:expect("upper", 60, -10)
end

local random = Random.new(1)
local function falls_in_a_stack(stage)
  for _, crate in ipairs(random:shuffle { 1, 2, 3, 4, 5 }) do
    stage:add(crate, 0, crate * 10, 10, 10, ACTOR)
  end
  stage:set_gravity(900)
  for frame = 1, 60 do
    stage.world:step(1 / 60)
    for crate = 1, 5 do
      stage:expect(crate, 0, crate * 10 + frame * (frame + 1) / 8, frame)
    end
  end
end

describe("a mover", function()
  it("crosses the seam between two tiles", every_way(crosses_a_seam, 1))
  it("of a fractional size never stops on a floor of tiles", upright(walks_on_tiles, 16))
  it("bounces off the same wall twice", every_way(bounces_twice))
  it("that starts inside a long box leaves by the near end", every_way(starts_inside))
  it("that is in the floor by a rounding error walks on", every_way(starts_a_hair_inside))
  it("takes the same path past a trigger", every_way(passes_a_trigger))
  it("meets two tiles at once in the order added", every_way(lands_on_two_tiles))
  it("can ask whether it has room to grow", every_way(asks_before_growing))
  it("is crushed against a wall and stays there", every_way(is_crushed))
  it("rides a rising one-way", upright(rides_a_one_way))
  it("climbs a slope and keeps its horizontal travel", upright(climbs_a_slope))
  it("is nudged into a doorway", every_way(slips_into_a_doorway))
  it("enters and exits a trigger, also in one move", every_way(enters_and_exits))
  it("on a crate on a platform is carried", upright(rides_in_a_stack))
  it("in a falling stack stays on the one below", upright(falls_in_a_stack))

  it("keeps no memory from a long fall", function()
    local world = World()
    world:add("mover", 0, 0, 10, 10, ACTOR)
    local function memory_after_falling(from, to)
      for y = from, to, 64 do
        world:move("mover", 0, y)
      end
      collectgarbage()
      collectgarbage()
      return collectgarbage "count"
    end
    local before = memory_after_falling(0, 6400)
    assert.is_true(memory_after_falling(6400, 1280000) - before < 16)
  end)
end)

describe("a world", function()
  it("finds both tiles on a seam, and casts a ray at the first added", function()
    local boxwood = require "boxwood"
    local Point = boxwood.Point
    for _, tile in ipairs { 0.125, 10, 1000 } do
      for _, at in ipairs { 0, 1e9 } do
        local world = World()
        world:add("first", at, at, tile, tile)
        world:add("second", at + tile, at, tile, tile)
        local seam = boxwood.Segment(Point(at + tile, at - tile), Point(at + tile, at + 2 * tile))
        assert.same({ "first", "second" }, world:query(seam))
        assert.same({ "first", "second" }, world:query(Point(at + tile, at + tile / 2)))
        assert.equal("first", (world:raycast(seam)))
      end
    end
  end)
end)
