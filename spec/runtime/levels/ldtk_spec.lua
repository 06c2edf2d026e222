local host = require("spec.support.host")
local maps = require("spec.support.maps")

local run = maps.run

local DEFINITIONS = [[{
  "layers": [{"uid": 1, "identifier": "Land", "intGridValues": [
    {"value": 1, "identifier": "rock"}, {"value": 2, "identifier": "water"}, {"value": 4, "identifier": "ice"}]},
    {"uid": 7, "tilePivotX": 0.5, "tilePivotY": 1},
    {"uid": 5, "identifier": "Hills", "parallaxFactorX": 0.5, "parallaxScaling": true}],
  "entities": [{"uid": 2, "identifier": "Ball", "renderMode": "Ellipse"}],
  "tilesets": [{"uid": 3, "identifier": "Sheet", "relPath": "art/sheet.png", "tileGridSize": 10, "padding": 1},
    {"uid": 6, "tileGridSize": 30},
    {"uid": 4, "identifier": "Tagged", "enumTags": [{"enumValueId": "Hot", "tileIds": [0]}]}]}]]

local function layer(kind, name, members)
  local text = '{"__type": %q, "__identifier": %q, "__gridSize": 10, "__cWid": 3, "__cHei": 2, %s}'
  return text:format(kind, name, members)
end

local function land(values, more)
  return layer(
    "IntGrid",
    "Land",
    ('"layerDefUid": 1, "intGridCsv": [%s]%s'):format(values, more or "")
  )
end

local function tile(x, y)
  return ('{"px": [%d, %d], "src": [0, 0]}'):format(x, y)
end

local function things(...)
  return layer("Entities", "Things", '"entityInstances": [' .. table.concat({ ... }, ",") .. "]")
end

local function entity(name, members)
  local text =
    '{"__identifier": %q, "px": [20, 20], "__pivot": [0.5, 1], "width": 8, "height": 8, %s}'
  return text:format(name, members)
end

local function field(name, kind, value)
  return ('{"__identifier": %q, "__type": %q, "__value": %s}'):format(name, kind, value)
end

local function level(name, members, ...)
  local text = '{"identifier": %q, "pxWid": 30, "pxHei": 20, %s "layerInstances": %s}'
  return text:format(name, members, ... and "[" .. table.concat({ ... }, ",") .. "]" or "null")
end

local function project(members, ...)
  local text = '{"jsonVersion": "1.5.3", "defs": %s, %s "levels": [%s]}'
  return { ["g.ldtk"] = text:format(DEFINITIONS, members, table.concat({ ... }, ",")) }
end

local function with_layers(...)
  return project("", level("One", "", ...))
end

local function loading(options)
  return ('shapes(scene:load("g.ldtk", { %s }))'):format(options or "")
end

describe("an LDtk layer", function()
  it("merges the cells of an IntGrid, with each value's name or number as a tag", function()
    local script = [[for _, e in ipairs(scene:load("g.ldtk")) do
      print(edges(e.shape), e:is("rock"), e:is("3"), e.value, e.layer) end]]
    assert.same(
      { "0,0,20,20 true false 1 Land", "20,10,30,20 false true 3 Land" },
      run(with_layers(land("1,1,0,1,1,3")), script)
    )
  end)

  it("lets `collidable` name a value, or the whole layer", function()
    local files = with_layers(land("1,2,2,0,0,0"))
    assert.same({ "Box* 0,0,10,10", "Box 10,0,30,10" }, run(files, loading('collidable = "rock"')))
    assert.same({ "Box* 0,0,10,10", "Box* 10,0,30,10" }, run(files, loading('collidable = "Land"')))
  end)

  it("accepts a name that the project defines and this level does not use", function()
    local files = with_layers(land("1,0,0,0,0,0"))
    assert.same({ "Box 0,0,10,10" }, run(files, loading('collidable = { "ice", "Ball", "Hills" }')))
    assert.matches(
      'collidable names "lava"',
      maps.refusal(files, "g.ldtk", '{ collidable = "lava" }')
    )
  end)

  it("makes no entity of the tiles that rules put beside an IntGrid's values", function()
    local tiles = (', "autoLayerTiles": [%s, %s]'):format(tile(0, 0), tile(10, 0))
    assert.same(
      { "Box* 0,0,10,10" },
      run(with_layers(land("1,0,0,0,0,0", tiles)), loading('collidable = "Land"'))
    )
  end)

  it("has tiles that are placed or made by rules, once for each place, with its offset", function()
    local placed = ('"__pxTotalOffsetY": 100, "gridTiles": [%s, %s, %s]'):format(
      tile(0, 0),
      tile(0, 0),
      tile(10, 0)
    )
    local ruled = ('"autoLayerTiles": [%s]'):format(tile(13, -4))
    local files = with_layers(layer("Tiles", "Above", placed), layer("AutoLayer", "Below", ruled))
    local script = loading('collidable = "Above"') .. ' print(#load_map("g.ldtk").layers[2].tiles)'
    assert.same({ "Box 13,-4,23,6", "Box* 0,100,20,110", "2" }, run(files, script))
  end)

  it("has bodies that cover a large tile's image with `exact`, and else its cell", function()
    local trees = ('"layerDefUid": 7, "__tilesetDefUid": 6, "gridTiles": [%s]'):format(tile(10, 10))
    local script = loading('collidable = "Trees", exact = true') .. loading('collidable = "Trees"')
    assert.same(
      { "Box* 0,-10,30,20", "Box* 10,10,20,20" },
      run(with_layers(layer("Tiles", "Trees", trees)), script)
    )
  end)

  it("may be hidden or faint", function()
    local files = with_layers(land("1,0,0,0,0,0", ', "visible": false, "__opacity": 0.5'))
    assert.same(
      { "false 0.5" },
      run(files, 'local e = scene:load("g.ldtk")[1] print(e.visible, e.opacity)')
    )
  end)
end)

describe("an LDtk entity", function()
  it(
    "stands on its pivot, and has its name and tags as tags, which `collidable` can name",
    function()
      local files = with_layers(things(entity("Crate", '"iid": "c-1", "__tags": ["heavy"]')))
      local script = loading('collidable = "heavy"')
        .. ' local e = scene:find("Crate") print(e.id, e:is("Crate"), e:is("heavy"), e.layer)'
      assert.same({ "Box* 16,12,24,20", "c-1 true true Things" }, run(files, script))
    end
  )

  it("is round with `exact`, if the editor shows it so", function()
    local files = with_layers(things(entity("Ball", '"defUid": 2')))
    assert.same(
      { "Circle 16,12,24,20", "Box 16,12,24,20" },
      run(files, loading("exact = true") .. loading())
    )
  end)

  it("has its fields, with points in pixels and references as ids", function()
    local fields = table.concat({
      field("hp", "Int", "3"),
      field("trigger", "Bool", "true"),
      field("drop", "LocalEnum.Item", '"Key"'),
      field("unset", "String", "null"),
      field("door", "EntityRef", '{"entityIid": "d-1", "levelIid": "l-1"}'),
      field("way", "Array<Point>", '[{"cx": 1, "cy": 0}, null, {"cx": 2, "cy": 1}, null]'),
      field("none", "Array<Int>", "[]"),
    }, ",")
    local files = project(
      "",
      level("One", '"worldX": 100,', things(entity("Imp", '"fieldInstances": [' .. fields .. "]")))
    )
    local script = [[local e = scene:load("g.ldtk")[1]
      print(e.hp, e.body.kind, e.drop, e.unset, e.door, short(e.way[1]:unpack()), e.way[2], #e.way, #e.none)]]
    assert.same({ "3 trigger Key nil d-1 115,5 false 4 0" }, run(files, script))
  end)
end)

describe("an LDtk project", function()
  local DOT = land("1,0,0,0,0,0")
  local TWO = {
    level("One", '"worldX": -30, "worldY": 5,', DOT),
    level("Two", '"iid": "t-2", "worldX": 70,', DOT),
  }

  it("places each level, or gives one at its place by name or id", function()
    local files = project("", table.unpack(TWO))
    assert.same({ "Box -30,5,-20,15", "Box 70,0,80,10" }, run(files, loading()))
    assert.same(
      { "Box 70,0,80,10", "Box 70,0,80,10" },
      run(files, loading('level = "Two"') .. loading('level = "t-2"'))
    )
    assert.matches(
      'no level "two"; known: One, Two$',
      maps.refusal(files, "g.ldtk", '{ level = "two" }')
    )
  end)

  it("lines up levels that have only an order, and puts one alone at the origin", function()
    local function lined_up(layout, options)
      return run(
        project(('"worldLayout": %q,'):format(layout), table.unpack(TWO)),
        loading(options)
      )
    end
    assert.same({ "Box 0,0,10,10", "Box 78,0,88,10" }, lined_up("LinearHorizontal"))
    assert.same({ "Box 0,0,10,10", "Box 0,68,10,78" }, lined_up("LinearVertical"))
    assert.same({ "Box 0,0,10,10" }, lined_up("LinearVertical", 'level = "Two"'))
  end)

  it("reads the separate files of just the levels that are asked for", function()
    local files = project(
      "",
      level("One", '"worldY": 50, "externalRelPath": "g/One.ldtkl",'),
      level("Two", '"externalRelPath": "g/Two.ldtkl",')
    )
    files["g/One.ldtkl"] = level("One", "", DOT)
    assert.same({ "Box 0,50,10,60" }, run(files, loading('level = "One"')))
    assert.matches(
      'g.ldtk: level "Two": g/Two.ldtkl: there is no such file',
      maps.refusal(files, "g.ldtk"),
      1,
      true
    )
    assert.matches("open the .ldtk file", maps.refusal(files, "g/One.ldtkl"), 1, true)
  end)

  it("is described with its levels, their fields and backgrounds, and its tilesets", function()
    local members = ('"bgRelPath": "art/sky.png", "fieldInstances": [%s],'):format(
      field("song", "String", '"calm"')
    )
    local script = [[local map = load_map("g.ldtk")
      local one, sheet = map.levels[1], map.tilesets[1]
      print(short(map.width, map.height), one.name, edges(one.box), one.properties.song, map.layers[2].level)
      print(#map.images, map.images[1].image, sheet.name, sheet.image, sheet.tile_width, sheet.margin)]]
    assert.same(
      { "100,20 One 0,0,30,20 calm Two", "1 art/sky.png Sheet art/sheet.png 10 1" },
      run(project("", level("One", members, DOT), TWO[2]), script)
    )
  end)

  it("opens from the command line, also under the ending .json", function()
    local files = project('"bgColor": "#102030",', table.unpack(TWO))
    files["g.json"] = files["g.ldtk"]
    host.in_folder(files, function(folder)
      for name in pairs(files) do
        local scene = host.decode(host.succeeded(folder:boxwood({ "run", name, "-o", "-" })).stdout)
        assert.same({ "#102030", 2 }, { scene.background, #scene.entities })
      end
    end)
  end)

  local WORLDS = project(
    ('"worlds": [{"levels": [%s]}, {"identifier": "Under", "levels": [%s]}],'):format(
      table.unpack(TWO)
    )
  )

  it("gives a level of any of its worlds by name", function()
    assert.same({ { "Box 70,0,80,10" }, {} }, { run(WORLDS, loading('level = "Two"')) })
  end)

  local omissions = {
    ["worlds after the first are left out; pick a level by its name (Under)"] = WORLDS,
    ['layers with parallax are not scaled (layer "Hills")'] = with_layers(
      layer("Tiles", "Hills", '"layerDefUid": 5')
    ),
    ['the tags and custom data of tiles are left out (tileset "Tagged")'] = with_layers(
      layer("Tiles", "A", ('"__tilesetDefUid": 4, "gridTiles": [%s]'):format(tile(0, 0)))
    ),
    ['the depths of levels are left out, so they may lie over each other (level "Two")'] = project(
      "",
      level("One", '"worldDepth": 0,', DOT),
      level("Two", '"worldDepth": 1,', DOT)
    ),
  }
  for message, files in pairs(omissions) do
    it("warns once that " .. message, function()
      assert.same({ "g.ldtk: " .. message }, select(2, run(files, loading())))
    end)
  end

  local faults = {
    ['g.ldtk: level "One": layer "Land": the data has 2 tiles, but 3 x 2 needs 6'] = with_layers(
      land("1,1")
    ),
    ["intGridCsv must hold whole numbers"] = with_layers(land("1,1.5,0,0,0,0")),
    ["save the project with LDtk 0.8 or later"] = with_layers(
      layer("IntGrid", "Land", '"intGrid": []')
    ),
    ['layer "Things": entity 2: width is missing'] = with_layers(
      things(entity("A", '"iid": "a"'), "{}")
    ),
    ["at most 100000000 cells"] = with_layers((DOT:gsub('"__cWid": 3', '"__cWid": 90000000'))),
    ["a cell may have at most 256 tiles"] = with_layers(
      layer("Tiles", "A", '"gridTiles": [' .. tile(0, 0):rep(257, ",") .. "]")
    ),
    ["at most 10000 levels"] = project("", level("A", ""):rep(10001, ",")),
    ["not within the script's folder"] = project(
      "",
      level("One", '"externalRelPath": "../One.ldtkl",')
    ),
    ["entry 1 of layerInstances must be a table, got nil"] = with_layers("null", DOT),
    ["__gridSize must be above 0"] = with_layers((DOT:gsub('Size": 10', 'Size": 0'))),
    ["the project has no levels"] = project(""),
    ["g.ldtk: not an LDtk project"] = { ["g.ldtk"] = "" },
  }
  for message, files in pairs(faults) do
    it("names the fault: " .. message, function()
      assert.matches(message, maps.refusal(files, "g.ldtk"), 1, true)
    end)
  end
end)
