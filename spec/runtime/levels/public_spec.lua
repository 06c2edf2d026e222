-- Public maps, whose boxes were measured apart from Boxwood. They are not part of the checkout.
local host = require("spec.support.host")

local FOLDER = host.root .. "/../shared/levels/"
local expected = host.read(FOLDER .. "expected.json")
local with_maps = expected and it or pending

-- By the name of each level, its tile layers and objects, measured from the level's corner.
local SCRIPT = [[
  local map, levels = require("boxwood.tiled").load(scene.args[1]), {}
  for _, level in ipairs(map.levels) do
    levels[level.name] = { box = level.box, tiles = {}, objects = {} }
  end
  for _, layer in ipairs(map.layers) do
    local level, boxes = levels[layer.level], {}
    local function add(list, name, box, more)
      box = box and box:offset(-level.box.x, -level.box.y)
      more.name, more.box = name, box and { box.left, box.top, box.right, box.bottom }
      table.insert(list, more)
    end
    for i, tile in ipairs(layer.tiles or {}) do boxes[i] = tile.box end
    if layer.tiles then add(level.tiles, layer.name, boxes[1] and Box.of(boxes), { count = #boxes }) end
    for _, object in ipairs(layer.objects or {}) do
      add(level.objects, object.name, object.box, { id = object.id })
    end
  end
  for _, level in pairs(levels) do level.size, level.box = { level.box.width, level.box.height }, nil end
  print(require("boxwood.json").encode(levels))]]

local function assert_matches(wanted, found, place)
  assert.equal(#wanted, #found, place)
  for position, want in ipairs(wanted) do
    local got = found[position]
    assert.same({ want.name, want.count, want.id }, { got.name, got.count, got.id }, place)
    for i, edge in ipairs(got.box or {}) do
      assert.near(want.box[i], edge, 1e-3, place)
    end
  end
end

-- LDtk lists its layers from the top down.
local function from_the_bottom(layers, format)
  local list = {}
  for _, layer in ipairs(layers) do
    table.insert(list, format == "ldtk" and 1 or #list + 1, layer)
  end
  return list
end

describe("boxwood.tiled with public maps", function()
  with_maps("gives the expected sizes, layers and objects of Tiled and LDtk", function()
    for path, map in pairs(host.decode(expected).maps) do
      local result = host.succeeded(host.run(SCRIPT, { "--trust", "--", FOLDER .. path }))
      local levels = host.decode(result.stdout)
      for _, want in ipairs(map.levels or { map }) do
        local got, objects = levels[want.name or next(levels)], {}
        for _, layer in ipairs(from_the_bottom(want.object_layers, map.format)) do
          table.move(layer.objects, 1, #layer.objects, #objects + 1, objects)
        end
        assert_matches(from_the_bottom(want.tile_layers, map.format), got.tiles, path)
        assert_matches(objects, got.objects, path)
        assert.same(want.size, got.size, path)
      end
    end
  end)
end)
