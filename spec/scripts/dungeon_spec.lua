local host = require("spec.support.host")

local FOLDER = host.root .. "/scripts/games/dungeon/"

-- The scene's entities as a list, and by name.
local function play(...)
  local result = host.succeeded(host.boxwood({ "run", FOLDER .. "main.lua", "-o", "-", ... }))
  local entities = host.decode(result.stdout).entities
  for _, entity in ipairs(entities) do
    entities[entity.name or ""] = entity
  end
  assert.equal("", result.stderr)
  return entities
end

local function flee_until(frame)
  return play("--input", FOLDER .. "flight.txt", "--frames", tostring(frame))
end

describe("scripts/games/dungeon", function()
  it("has a way to the exit and none out of the walls, whatever the seed", function()
    for seed = 1, 8 do
      local entities, world = play("--seed", tostring(seed)), require("boxwood").World()
      for _, entity in ipairs(entities) do
        if entity.tags or entity == entities.player then
          world:add(entity, entity.x, entity.y, entity.width, entity.height)
        end
      end
      assert(world:path(entities.player, entities.exit.x, entities.exit.y))
      assert.is_nil((world:path(entities.player, 0, 0)))
    end
  end)

  it("hides the guard and the exit until they are in sight", function()
    local entities = flee_until(1)
    assert.same({ false, false }, { entities.guard.visible, entities.exit.visible })
    assert.is_not_false(flee_until(315).guard.visible)
  end)

  it("has a guard that chases on sight, searches, and gives up", function()
    for frame, mood in pairs({
      [200] = "patrol",
      [315] = "chase",
      [450] = "search",
      [700] = "patrol",
    }) do
      assert.equal(mood, flee_until(frame).guard.fields.mood)
    end
  end)

  it("can be won", function()
    assert.matches("You escaped", play("--input", FOLDER .. "escape.txt").banner.label)
  end)

  it("is lost by standing still", function()
    assert.matches("Caught", play("--seed", "3", "--frames", "3000").banner.label)
  end)
end)
