local Random = require("spec.support.random")
local host = require("spec.support.host")
local maps = require("spec.support.maps")

local tmx, layer, objects, properties = maps.tmx, maps.layer, maps.objects, maps.properties
local tile = maps.tile

local function entities_of(text, options)
  local script = ("scene:load('m.tmx', %s)"):format(options or "nil")
  return host.decode(host.succeeded(host.run(script, { "-o", "-" }, { ["m.tmx"] = text })).stdout).entities
end

-- Each body as "x,y,width,height kind slope".
local function bodies_of(text, options)
  local words = {}
  for _, entity in ipairs(entities_of(text, options)) do
    local body = entity.body == true and {} or entity.body
    if body then
      local slope = body.slope and (" %g/%g"):format(table.unpack(body.slope)) or ""
      words[#words + 1] = ("%g,%g,%g,%g %s%s"):format(
        entity.x,
        entity.y,
        entity.width,
        entity.height,
        body.kind or "solid",
        slope
      )
    end
  end
  table.sort(words)
  return words
end

describe("scene:load with a Tiled map", function()
  it("makes objects named entities, with their class as a tag and properties as fields", function()
    local own = properties(
      { "hp", "int", "3" },
      { "fill", "color", "#80ff0000" },
      { "shape", "string", "round" },
      { "radius", "string", "big" }
    )
    local orc = entities_of(
      tmx(
        objects('<object id="7" name="Grub" type="orc" width="4" height="5">' .. own .. "</object>")
      )
    )[1]
    assert.same({ "Grub", { "orc" }, "#ff000080", 5 }, { orc.name, orc.tags, orc.fill, orc.height })
    assert.same(
      { hp = 3, id = 7, layer = "things", properties = { shape = "round", radius = "big" } },
      orc.fields
    )
    assert.is_nil(orc.body)
  end)

  it("merges the tiles of a collidable layer, whatever their gids", function()
    assert.same({ "0,0,30,20 solid" }, bodies_of(tmx(layer("1,2,3,4,5,6", nil, maps.SOLID))))
    assert.same({}, bodies_of(tmx(layer("1,2,3,4,5,6"))))
  end)

  it("covers exactly the solid cells", function()
    Random.for_seeds(10, function(random)
      local cells, covered = {}, {}
      for i = 1, 144 do
        cells[i], covered[i] = random:chance(0.7) and 1 or 0, 0
      end
      local text = ('<layer width="12" height="12">%s<data encoding="csv">%s</data></layer>'):format(
        maps.SOLID,
        table.concat(cells, ",")
      )
      for _, box in ipairs(entities_of(tmx(text))) do
        for y = box.y / 10, box.bottom / 10 - 1 do
          for x = box.x / 10, box.right / 10 - 1 do
            covered[y * 12 + x + 1] = covered[y * 12 + x + 1] + 1
          end
        end
      end
      assert.same(cells, covered)
    end)
  end)

  it("makes bodies of what is marked collidable, or named in the option", function()
    local text = tmx(
      maps.TILESET:format(tile(1, maps.SOLID))
        .. layer("1,2,2,0,0,0")
        .. objects('<object type="crate" y="50" width="1" height="1"/>')
    )
    assert.same({ "10,0,20,10 solid" }, bodies_of(text))
    assert.same(
      { "0,0,30,10 solid", "0,50,1,1 solid" },
      bodies_of(text, "{ collidable = { 'ground', 'crate' } }")
    )
  end)

  it("lets properties choose one_way, trigger and slope, and mirrors a flipped slope", function()
    local tiles = tile(0, properties({ "one_way", "bool", "true" }))
      .. tile(1, properties({ "slope", "string", "0, 0.5" }))
    local zone = '<object x="50" width="5" height="5">'
      .. properties({ "trigger", "bool", "true" })
      .. "</object>"
    local ramp = '<object x="60" y="8">'
      .. properties({ "slope", "bool", "true" })
      .. '<polygon points="0,0 16,0 0,-8"/></object>'
    assert.same(
      {
        "0,0,20,10 one_way",
        "0,10,20,10 one_way",
        "20,0,10,10 solid 0/0.5",
        "20,10,10,10 solid 0.5/0",
        "50,0,5,5 trigger",
        "60,0,16,8 solid 1/0",
      },
      bodies_of(
        tmx(maps.TILESET:format(tiles) .. layer("1,1,2,1,1,2147483650") .. objects(zone, ramp))
      )
    )
  end)

  it("uses a tile's own collision shapes, flipped with it and merged where they meet", function()
    local slab = tile(0, '<objectgroup><object y="6" width="10" height="4"/></objectgroup>')
    local text =
      tmx(maps.TILESET:format(slab) .. layer("1,1,1073741825,536870913,0,0", nil, maps.SOLID))
    assert.same({ "0,6,20,4 solid", "20,0,10,4 solid", "6,10,4,10 solid" }, bodies_of(text))
  end)

  it("adds nothing of a map with a fault, or with a misspelt name in the option", function()
    local script = [[
      print(pcall(scene.load, scene, "bad.tmx"))
      print(pcall(scene.load, scene, "good.tmx", { collidable = "Ground" }))
      print(scene:each()())]]
    local files = {
      ["bad.tmx"] = tmx(objects("<object/>") .. layer("1")),
      ["good.tmx"] = tmx(layer("1,1,1,1,1,1")),
    }
    assert.matches(
      '^false.*needs 6\nfalse.*names "Ground".*\nnil\n$',
      host.run(script, {}, files).stdout
    )
  end)
end)

describe("boxwood run with a Tiled map", function()
  local files = {
    ["maps/m.TMX"] = tmx(
      '<tileset firstgid="1" source="../t.tsx"/>' .. layer("1,1,1,1,1,1"),
      'backgroundcolor="#102030"'
    ),
    ["t.tsx"] = "<tileset>" .. tile(0, maps.SOLID) .. "</tileset>",
    ["m.json"] = '{"tilewidth": 1, "tileheight": 1, "layers": [{"name": "entities", "type": "objectgroup", "objects": [{"name": "a"}]}]}',
    ["m.lua"] = 'return { tilewidth = 1, tileheight = 1, layers = { { type = "objectgroup", objects = { { name = "a" } } } } }',
  }

  it("finds tilesets above it, and tells exports from scenes and scripts", function()
    host.in_folder(files, function(folder)
      local function scene_of(name)
        return host.decode(host.succeeded(folder:boxwood({ "run", name, "-o", "-" })).stdout)
      end
      local scene = scene_of("maps/m.TMX")
      assert.same({ "#102030", true }, { scene.background, scene.entities[1].body })
      assert.equal("a", scene_of("m.json").entities[1].name)
      assert.equal("a", scene_of("m.lua").entities[1].name)
    end)
  end)
end)
