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
  it("name every town of the map, with no name over another", function()
    assert.same({ 77, 0 }, { count_overlaps(run("drawing/map_labels").entities, "name") })
  end)

  it("draw the architecture's arrows again when a box is dragged", function()
    local game = require("boxwood.scene").open(host.root .. "/scripts/drawing/architecture.lua")
    local arrives = [[
      local box = scene:find("Mail").shape
      for arrow in scene:each("arrow") do
        if box:distance(arrow.shape.points[#arrow.shape.points]) < 1e-9 then return box.center end
      end]]
    local before = game:eval(arrives)
    game:pointer("down", before.x, before.y)
    game:pointer("move", before.x - 10, before.y - 70)
    game:step()
    assert.near(70, before.y - game:eval(arrives).y, 1e-9)
    game:close()
  end)

  it("pack every sprite into a low atlas", function()
    local atlas = run("drawing/atlas")
    assert.same({ 165, 0 }, { count_overlaps(atlas.entities) })
    assert.is_true(atlas.height < 380)
  end)

  it("spread the dungeon's rooms, and join them", function()
    local entities = run("geometry/dungeon_rooms").entities
    assert.same({ 70, 0 }, { count_overlaps(entities, "room") })
    assert.is_true(count_overlaps(entities, "corridor") >= 10)
  end)

  it("fit the HUD to the size given", function()
    for _, size in ipairs { { 1280, 720 }, { 420, 640 } } do
      local entities = run("games/hud", tostring(size[1]), tostring(size[2])).entities
      assert.near(size[1] - 12, entities[#entities].right, 1e-9)
      assert.near(size[2] - 12, entities[#entities].bottom, 1e-9)
    end
  end)
end)
