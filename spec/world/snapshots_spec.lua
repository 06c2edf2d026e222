local Random = require "spec.support.random"
local crowds = require "spec.support.crowds"
local raises = require("spec.geometry.checks").raises

describe("a snapshot", function()
  it("replays to the same bits and events, time and again, across adds and removes", function()
    Random.for_seeds(6, function(random)
      local world, seed = crowds.mixed(random, 50), random:integer(1, 1e6)
      crowds.play(world, random, 50, 20)
      world:step(0.1) -- leaves events waiting
      local saved = world:snapshot()
      local first = crowds.play(world, Random.new(seed), 60, 40)
      for _ = 1, 3 do
        crowds.play(world, random, 90, 10)
        world:restore(saved)
        assert(first == crowds.play(world, Random.new(seed), 60, 40), "the replay differs")
      end
    end)
  end)

  it("brings back gravity, filters and items that nothing else keeps", function()
    local world = crowds.build({
      { { name = "ghost" }, 0, 0, 1, 1, "actor", filter = function() end },
      { "floor", 0, 2, 9, 1 },
    }, { 0, 5 })
    local saved = world:snapshot()
    world:remove(world:items()[1])
    world.gravity = { 1, 1 }
    collectgarbage()
    world:restore(saved)
    world:step(1)
    local ghost = world:items()[1]
    assert.same({ "ghost", 5, { 0, 5 } }, { ghost.name, world.gravity.y, crowds.at(world, ghost) })
  end)

  it("fits only its own world", function()
    local world = crowds.build({})
    raises("another world", world.restore, world, crowds.build({}):snapshot())
    raises("snapshot expected", world.restore, world, {})
  end)

  it("is neither taken nor restored inside a filter, where step raises too", function()
    local world = crowds.build({ { "a", 0, 0, 1, 1 }, { "b", 2, 0, 1, 1 } })
    for method, argument in pairs({ snapshot = 0, restore = world:snapshot(), step = 1 }) do
      assert.error_matches(function()
        world:move("a", 5, 0, function()
          world[method](world, argument)
        end)
      end, "cannot " .. method)
    end
  end)
end)
