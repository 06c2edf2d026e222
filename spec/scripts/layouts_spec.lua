local host = require("spec.support.host")

local function run(name, ...)
  local script = ("%s/scripts/%s.lua"):format(host.root, name)
  return host.decode(host.succeeded(host.boxwood({ "run", script, "-o", "-", "--", ... })).stdout)
end

-- Of the entities with this tag, or of all: how many there are, and how many pairs overlap.
local function count_overlaps(entities, tag)
  local boxes, overlaps = {}, 0
  for _, entity in ipairs(entities) do
    if not tag or entity.tags and entity.tags[1] == tag then
      for _, other in ipairs(boxes) do
        local apart = entity.x >= other.right
          or other.x >= entity.right
          or entity.y >= other.bottom
          or other.y >= entity.bottom
        overlaps = overlaps + (apart and 0 or 1)
      end
      boxes[#boxes + 1] = entity
    end
  end
  return #boxes, overlaps
end

describe("the layout scenes", function()
  it("show map labels that overlap before, and not after", function()
    local entities = run("map_labels").entities
    assert.is_true(select(2, count_overlaps(entities, "before")) > 5)
    assert.same({ 45, 0 }, { count_overlaps(entities, "after") })
  end)

  it("pack every sprite into a low atlas", function()
    local atlas = run("atlas")
    assert.same({ 165, 0 }, { count_overlaps(atlas.entities) })
    assert.is_true(atlas.height < 380)
  end)

  it("spread the dungeon's rooms, and join them", function()
    local entities = run("dungeon_rooms").entities
    assert.same({ 70, 0 }, { count_overlaps(entities, "room") })
    assert.is_true(count_overlaps(entities, "corridor") >= 10)
  end)

  it("fit the HUD to the size given", function()
    local entities = run("hud", "1280", "720").entities
    assert.same({ 25, 0 }, { count_overlaps(entities) })
    assert.same({ 1268, 708 }, { entities[#entities].right, entities[#entities].bottom })
  end)
end)
