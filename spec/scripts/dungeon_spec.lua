local host = require("spec.support.host")

local FOLDER = host.root .. "/scripts/dungeon/"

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

describe("scripts/dungeon", function()
  it("joins every floor tile to the rest, whatever the seed", function()
    for seed = 1, 8 do
      local floor, start = {}, nil
      for _, entity in ipairs(play("--seed", tostring(seed))) do
        if entity.tags and entity.tags[1] == "floor" then
          start = math.floor(entity.y / entity.height * 1024 + entity.x / entity.width)
          floor[start] = true
        end
      end
      local reached = { assert(start) }
      for _, cell in ipairs(reached) do
        for _, side in ipairs({ 0, 1, -1, 1024, -1024 }) do
          reached[#reached + 1], floor[cell + side] = floor[cell + side] and cell + side, nil
        end
      end
      assert.is_nil(next(floor))
    end
  end)

  it("hides the guard and the exit until they are in sight", function()
    local entities = flee_until(1)
    assert.same({ false, false }, { entities.guard.visible, entities.exit.visible })
    assert.is_not_false(flee_until(315).guard.visible)
  end)

  it("has a guard that chases on sight, searches, and gives up", function()
    for frame, mood in pairs({
      [300] = "patrol",
      [315] = "chase",
      [450] = "search",
      [500] = "patrol",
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
