-- Scenes that other libraries get wrong, each at every scale, far away, mirrored and turned.
local Random = require "spec.support.random"
local Stage = require "spec.support.stage"
local boxwood = require "boxwood"
local Point, World = boxwood.Point, boxwood.World

local ACTOR, TRIGGER = { kind = "actor" }, { kind = "trigger" }

-- `tile` is the size of a tile in the scene's own units.
local function every_way(tile)
  return Stage.views(tile or 10)
end

local function upright(tile)
  return Stage.views(tile or 10, true)
end

local function scene(sentence, views, play)
  it(sentence, function()
    Stage.each(views, play)
  end)
end

describe("a mover", function()
  scene("crosses the seam between two tiles", every_way(1), function(stage)
    stage:add("mover", 2.1, 2.2, 0.8, 0.8, ACTOR)
    stage:add("first", 2, 3, 1, 1)
    stage:add("second", 3, 3, 1, 1)
    stage:move("mover", 2.5, 2.25)
    stage:expect("mover", 2.5, 2.2)
  end)

  scene("of a fractional size never stops on a floor of tiles", upright(16), function(stage)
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
  end)

  scene("bounces off the same wall twice", every_way(), function(stage)
    stage:add("mover", 0, 0, 10, 10, { kind = "actor", response = "bounce" })
    stage:add("left", -12, 0, 10, 10)
    stage:add("right", 12, 0, 10, 10)
    stage:move("mover", 15, 0)
    stage:expect("mover", -1, 0, 4)
  end)

  scene("that starts inside a long box leaves by the near end", every_way(), function(stage)
    stage:add("mover", 0, 0, 10, 10, ACTOR)
    stage:add("box", 9, 0, 100, 10)
    stage:move("mover", -0.5, 0)
    stage:expect("mover", -1, 0)
  end)

  scene("that is in the floor by a rounding error walks on", every_way(), function(stage)
    stage:add("mover", 50, 1e-11, 10, 10, ACTOR)
    stage:add("floor", 0, 10, 200, 10)
    stage:move("mover", 50, 0.05)
    stage:move("mover", 51, 0.05)
    stage:expect("mover", 51, 0)
  end)

  scene("takes the same path past a trigger", every_way(), function(stage)
    stage:add("mover", 0, 0, 10, 10, ACTOR)
    stage:add("wall", 20, -50, 10, 150)
    stage:add("post", 2, 24, 2, 2)
    stage:add("trigger", 14, 40, 2, 2, TRIGGER)
    stage:move("mover", 40, 40)
    stage:expect("mover", 10, 40)
  end)

  scene("meets two tiles at once in the order added", every_way(), function(stage)
    stage:add("mover", 5, 0, 10, 10, ACTOR)
    stage:add("first", 0, 20, 10, 10)
    stage:add("second", 10, 20, 10, 10)
    assert.equal(2, select(3, stage:move("mover", 5, 15)))
    assert.equal("first", (stage.world:contact("mover", 1)))
    assert.equal("second", (stage.world:contact("mover", 2)))
  end)

  scene("can ask whether it has room to grow", every_way(), function(stage)
    stage:add("mover", 0, 10, 10, 10, ACTOR)
    stage:add("floor", -50, 20, 200, 10)
    stage:add("ceiling", -50, -5, 200, 10)
    assert.is_false(stage.world:fits("mover", stage:place(0, 0, 10, 20)))
    assert.is_true(stage.world:fits("mover", stage:place(0, 5, 10, 15)))
    stage:expect("mover", 0, 10)
  end)

  scene("is crushed against a wall and stays there", every_way(), function(stage)
    stage:add("mover", 20, 0, 10, 10, ACTOR)
    stage:add("wall", 30, 0, 10, 10)
    stage:add("press", 5, 0, 10, 10)
    stage:drive("press", 14, 0)
    assert.equal("crush mover press", stage:events())
    stage:expect("mover", 20, 0)
    stage:move("mover", 20, 0)
    stage:expect("mover", 20, 0)
  end)

  scene("rides a rising one-way", upright(), function(stage)
    stage:add("mover", 0, 0, 10, 10, ACTOR)
    stage:add("lift", -20, 10, 50, 4, { kind = "one_way" })
    stage:drive("lift", -20, 8)
    stage:expect("mover", 0, -2)
  end)

  scene("climbs a slope and keeps its horizontal travel", upright(), function(stage)
    stage:add("mover", 0, 0, 10, 10, ACTOR)
    stage:add("slope", 10, 0, 10, 10, { slope = { 0, 1 } })
    stage:add("floor", -50, 10, 200, 10)
    stage:move("mover", 5, 0)
    stage:expect("mover", 5, -5)
  end)

  scene("is nudged into a doorway", every_way(), function(stage)
    stage:add("mover", 1, 10, 10, 10, { kind = "actor", nudge = 2 })
    stage:add("left", -20, 0, 20, 10)
    stage:add("right", 10, 0, 20, 10)
    stage:move("mover", 1, 5)
    stage:expect("mover", 0, 5)
  end)

  scene("enters and exits a trigger, also in one move", every_way(), function(stage)
    stage:add("mover", 0, 0, 10, 10, ACTOR)
    stage:add("gate", 20, 0, 10, 10, TRIGGER)
    local enter, exit = "enter mover gate", "exit mover gate"
    local legs = { { 15, enter }, { 16, "" }, { 40, exit }, { 0, enter .. ", " .. exit } }
    for _, leg in ipairs(legs) do
      stage:move("mover", leg[1], 0)
      assert.equal(leg[2], stage:events())
    end
  end)

  scene("on a crate on a platform is carried", upright(), function(stage)
    stage:add("upper", 0, -10, 10, 10, ACTOR)
    stage:add("lower", 0, 0, 10, 10, ACTOR)
    stage:add("platform", -10, 10, 30, 5)
    stage:drive("platform", 50, 10)
    stage:expect("lower", 60, 0)
    stage:expect("upper", 60, -10)
  end)

  local random = Random.new(1)
  scene("in a falling stack stays on the one below", upright(), function(stage)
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
  end)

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
