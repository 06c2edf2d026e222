-- The finer rules by which Tiled reads its own files.
local host = require("spec.support.host")
local maps = require("spec.support.maps")

local tmx, layer, objects, properties = maps.tmx, maps.layer, maps.objects, maps.properties
local tile, run = maps.tile, maps.run

local LOAD = 'shapes(scene:load("m.tmx"))'
local ONE_TILE = "1,0,0,0,0,0"

local function collision(attributes)
  return ("<objectgroup><object %s/></objectgroup>"):format(attributes)
end

describe("a Tiled map", function()
  it("may be JSON from before Tiled 1.2", function()
    local json = [[{"tilewidth": 10, "tileheight": 10,
      "properties": {"pull": 2}, "propertytypes": {"pull": "float"},
      "tilesets": [{"firstgid": 1, "tilewidth": 10, "tileheight": 10, "tiles": {"1": {"type": "wall"}},
        "tileproperties": {"1": {"collidable": "true"}}, "tilepropertytypes": {"1": {"collidable": "bool"}}}],
      "layers": [{"type": "tilelayer", "width": 2, "height": 1, "data": [0, 2]}]}]]
    local script = [[local wall = scene:load("m.json")[1]
      shapes({ wall }) print(wall:is("wall"), wall.collidable, load_map("m.json").properties.pull)]]
    assert.same({ "Box* 10,0,20,10", "true true 2.0" }, run({ ["m.json"] = json }, script))
  end)

  it("may be infinite, with its data in one piece or with none", function()
    local json = [[{"tilewidth": 10, "tileheight": 10, "infinite": true, "layers": [
      {"type": "tilelayer", "startx": -2, "starty": 1, "width": 2, "height": 1, "data": [0, 2]},
      {"type": "tilelayer", "width": 2, "height": 1, "data": []}]}]]
    assert.same({ "Box -10,10,0,20" }, run({ ["m.tmj"] = json }, 'shapes(scene:load("m.tmj"))'))
    assert.same({}, run(tmx(layer("\n"), 'infinite="1"'), LOAD))
  end)

  it("may be oblique, to either side", function()
    local script = [[local map = load_map("m.tmx")
      print(edges(map.levels[1].box), edges(map.layers[1].tiles[1].box), edges(map.layers[1].tiles[2].box))]]
    local function skewed(skew)
      local attributes = ('orientation="oblique" skewx="%d" width="3" height="2"'):format(skew)
      return run(tmx(layer("1,0,0,1,0,0"), attributes), script)[1]
    end
    assert.equal("0,0,38,20 4,0,14,10 8,10,18,20", skewed(4))
    assert.equal("-8,0,30,20 -4,0,6,10 -8,10,2,20", skewed(-4))
  end)

  it("has hexagons of an odd size as Tiled rounds them", function()
    local text = [[<map orientation="hexagonal" width="3" height="2" tilewidth="11" tileheight="11"
      hexsidelength="4" staggeraxis="y" staggerindex="odd">]] .. layer("0,0,0,0,1,0") .. "</map>"
    assert.equal("1@15,7,25,17", maps.read(text))
  end)

  it("multiplies the opacity of groups, layers and objects", function()
    local text = tmx([[<group opacity="0.5"><objectgroup opacity="0.5">
      <object opacity="0.5"/><object/></objectgroup></group>]])
    local script = 'for _, entity in ipairs(scene:load("m.tmx")) do print(entity.opacity) end'
    assert.same({ "0.125", "0.25" }, run(text, script))
  end)

  it("numbers the objects that have no id, after all others", function()
    local script = 'for _, entity in ipairs(scene:load("m.tmx")) do print(entity.id) end'
    assert.same({ "8", "7", "9" }, run(tmx(objects('<object/><object id="7"/><object/>')), script))
  end)

  it("gives a text its colour, size and alignment", function()
    local text = '<text color="#80ff0000" pixelsize="9" halign="right">Two\nlines</text>'
    local script = [[local text = scene:load("m.tmx")[1]
      print(text.label, text.text_color, text.font_size, text.align)]]
    assert.same(
      { "Two", "lines #ff000080 9.0 right" },
      run(tmx(objects('<object width="50" height="30">' .. text .. "</object>")), script)
    )
  end)

  it("lets `collidable` name the class of a layer or of a group", function()
    local text =
      tmx('<group class="Land">' .. layer(ONE_TILE):gsub("<layer", '%0 class="Rock"') .. "</group>")
    for _, class in ipairs({ "Land", "Rock" }) do
      local script = ('shapes(scene:load("m.tmx", { collidable = %q }))'):format(class)
      assert.same({ "Box* 0,0,10,10" }, run(text, script))
    end
  end)

  it("takes a Lua export's tileset from that tileset's own export", function()
    local files = {
      ["m.lua"] = [[return { tilewidth = 10, tileheight = 10,
        tilesets = { { firstgid = 1, filename = "../art/t.tsx", exportfilename = "t.lua" } },
        layers = { { type = "tilelayer", width = 1, height = 1, data = { 1 } } } }]],
      ["t.lua"] = "return { tiles = { { id = 0, properties = { collidable = true } } } }",
    }
    assert.same({ "Box* 0,0,10,10" }, run(files, 'shapes(scene:load("m.lua"))'))
  end)
end)

describe("a tile's collision shape", function()
  local function tileset(attributes, contents, shape)
    local text = '<tileset firstgid="1" %s>%s%s</tileset>'
    return text:format(attributes, contents, tile(0, maps.SOLID, collision(shape)))
  end
  local WIDE, ALL_OF_IT = 'tilewidth="20" tileheight="10" ', 'width="20" height="10"'

  it("follows the tile's offset, and stands on the bottom of the cell", function()
    local tall =
      tileset('tilewidth="10" tileheight="30"', '<tileoffset x="1" y="2"/>', 'width="4" height="5"')
    assert.same({ "Box* 1,-18,5,-13" }, run(tmx(tall .. layer(ONE_TILE)), LOAD))
  end)

  it("is scaled with a tile that is drawn at the grid's size", function()
    local fitted = tileset(WIDE .. 'tilerendersize="grid"', "", ALL_OF_IT)
    assert.same({ "Box* 0,0,10,10" }, run(tmx(fitted .. layer(ONE_TILE)), LOAD))
  end)

  it("keeps its proportions where its tile does", function()
    local fitted =
      tileset(WIDE .. 'tilerendersize="grid" fillmode="preserve-aspect-fit"', "", ALL_OF_IT)
    local object = objects('<object gid="1" y="40" width="40" height="40"/>')
    assert.same(
      { "Box* 0,2.5,10,7.5", "Box* 0,10,40,30" },
      run(tmx(fitted .. layer(ONE_TILE) .. object), LOAD)
    )
  end)

  it("lies on the floor of a tileset with an isometric grid", function()
    local grid = '<grid orientation="isometric" width="10" height="4"/>'
    local block = tileset('tilewidth="10" tileheight="10"', grid, 'width="4" height="4"')
    assert.same({ "Box* 0,6,10,10" }, run(tmx(block .. layer(ONE_TILE)), LOAD))
  end)

  it("turns by 60 and 120 degrees on a hexagonal map", function()
    local bar = tileset('tilewidth="10" tileheight="10"', "", 'y="5" width="10"')
    local text = tmx(bar .. layer("536870913,268435457,0,0,0,0"), 'orientation="hexagonal"')
    assert.same(
      { "Path* 2.5,0.67 7.5,9.33", "Path* 12.5,9.33 17.5,0.67" },
      run(
        text:gsub('width="10"/>', '><polyline points="0,0 10,0"/></object>'),
        'shapes(scene:load("m.tmx", { exact = true }))'
      )
    )
  end)

  it("may come from a template", function()
    local files = {
      ["m.tmx"] = tmx(
        maps.TILESET:format(tile(0, collision('template="slab.tx" y="6"'))) .. layer(ONE_TILE)
      ),
      ["slab.tx"] = '<template><object width="10" height="4">'
        .. maps.SOLID
        .. "</object></template>",
    }
    assert.same({ "Box* 0,6,10,10" }, run(files, LOAD))
  end)
end)

describe("an instance of a template", function()
  local function instance(attributes, contents)
    local files = {
      ["m.tmx"] = tmx(
        objects(('<object template="t.tx" %s>%s</object>'):format(attributes, contents or ""))
      ),
      ["t.tx"] = [[<template><object id="9" name="pit" type="trap" x="50" y="50" width="4" height="2"
        rotation="90" visible="0" opacity="0.5"><ellipse/></object></template>]],
    }
    local script = [[local o = load_map("m.tmx").layers[1].objects[1]
      print(o.id, o.name, o.class, o.shape, edges(o.box), o.visible, o.opacity)]]
    return run(files, script)[1]
  end

  it("inherits all but its place and id", function()
    assert.equal("1 pit trap ellipse -2,0,0,4 false 0.5", instance(""))
  end)

  it("is not changed by an empty name or class, or by half a size", function()
    assert.equal(instance(""), instance('name="" type="" width="30"'))
  end)

  it("replaces what it does state, and a shape as a whole", function()
    local attributes = 'name="a" class="b" rotation="0" visible="1" opacity="1"'
    assert.equal(
      "1 a b polygon 0,0,3,1 true 1",
      instance(attributes, '<polygon points="0,0 3,0 0,1"/>')
    )
  end)
end)

describe("properties", function()
  local PROJECT = [[{"propertyTypes": [
    {"name": "Wall", "type": "class", "useAs": ["object", "tile"], "members": [
      {"name": "collidable", "type": "bool", "value": true}, {"name": "hp", "type": "int", "value": 10},
      {"name": "sound", "type": "file", "value": "sounds/thud.ogg"}]},
    {"name": "Cave", "type": "class", "useAs": ["map", "layer"], "members": [
      {"name": "loot", "type": "class", "propertyType": "Loot", "value": {"count": 2}}]},
    {"name": "Loot", "type": "class", "useAs": ["property"], "members": [
      {"name": "count", "type": "int", "value": 1}, {"name": "weight", "type": "float", "value": 3}]}]}]]

  local function in_project(text, script, project)
    return run({ ["game.tiled-project"] = project or PROJECT, ["maps/m.tmx"] = text }, script)
  end

  it("have the defaults of their class, from the project above the map", function()
    local text = tmx(
      maps.TILESET:format('<tile id="0" type="Wall"/>')
        .. layer(ONE_TILE)
        .. objects(
          '<object type="Wall">' .. properties({ "hp", "int", "3" }) .. "</object>",
          '<object gid="1"/>'
        )
    )
    local script =
      'for _, e in ipairs(scene:load("maps/m.tmx")) do print(e.body ~= nil, e.hp, e.sound) end'
    local sound = " ../sounds/thud.ogg"
    assert.same(
      { "true 10" .. sound, "true 3" .. sound, "true 10" .. sound },
      in_project(text, script)
    )
  end)

  it("take none from a project that a confined script may not read", function()
    local files = {
      ["game.tiled-project"] = PROJECT,
      ["mod/m.tmx"] = tmx(objects('<object type="Wall"/>')),
      ["mod/main.lua"] = 'print(scene:load("m.tmx")[1].hp)',
    }
    host.in_folder(files, function(folder)
      assert.equal("nil\n", folder:boxwood({ "run", "mod/main.lua" }).stdout)
      assert.equal("10\n", folder:boxwood({ "run", "mod/main.lua", "--trust" }).stdout)
    end)
  end)

  it("have nested defaults, and none from a class that is not for their use", function()
    local script = [[local map = load_map("maps/m.tmx")
      print(map.class, map.properties.loot.count, map.properties.loot.weight, map.layers[1].properties.hp)]]
    assert.same(
      { "Cave 2 3.0 nil" },
      in_project(tmx('<objectgroup class="Wall"/>', 'class="Cave"'), script)
    )
  end)

  it("do without a damaged project, or one whose class holds itself, and say why", function()
    local text, script = tmx(objects('<object type="A"/>')), 'shapes(scene:load("maps/m.tmx"))'
    local lines, warnings = in_project(text, script, '{"propertyTypes": [')
    assert.same({ "Box 0,0,0,0" }, lines)
    assert.matches(
      "the defaults of classes are left out (../game.tiled-project: ",
      warnings[1],
      1,
      true
    )
    local files = {
      ["m.tmx"] = text,
      ["a.tiled-project"] = [[{"propertyTypes": [{"name": "A", "type": "class", "members": [
        {"name": "a", "type": "class", "propertyType": "A", "value": {}}]}]}]],
    }
    assert.matches("a property is nested too deeply", maps.refusal(files, "m.tmx"))
  end)

  it("hold lists within classes, in XML and in JSON", function()
    local files = {
      ["m.tmx"] = tmx([[<properties><property name="loot" type="class"><properties>
        <property name="items" type="list"><item value="axe"/><item type="float" value="3"/></property>
        </properties></property></properties>]]),
      ["m.tmj"] = [[{"tilewidth": 1, "tileheight": 1, "properties": [{"name": "loot", "type": "class",
        "value": {"items": [{"type": "string", "value": "axe"}, {"type": "float", "value": 3}]}}]}]],
    }
    local script = [[for _, name in ipairs({ "m.tmx", "m.tmj" }) do
      print(table.unpack(load_map(name).properties.loot.items)) end]]
    assert.same({ "axe 3.0", "axe 3.0" }, run(files, script))
  end)

  it("name a tileset's or a template's files from the map's folder", function()
    local sound = properties({ "sound", "file", "../sounds/a.ogg" })
    local files = {
      ["m.tmx"] = tmx(
        '<tileset firstgid="1" source="art/sets/t.tsx"/>'
          .. layer(ONE_TILE)
          .. objects('<object template="parts/t.tx"/>')
      ),
      ["art/sets/t.tsx"] = "<tileset>" .. tile(0, sound) .. "</tileset>",
      ["parts/t.tx"] = "<template><object>" .. sound .. "</object></template>",
    }
    local script = 'for _, entity in ipairs(scene:load("m.tmx")) do print(entity.sound) end'
    assert.same({ "art/sounds/a.ogg", "sounds/a.ogg" }, run(files, script))
  end)
end)

describe("boxwood.tiled, without opening an image,", function()
  local files = {
    ["maps/m.tmx"] = tmx([[<tileset firstgid="1" source="../art/t.tsx"/>
      <tileset firstgid="9" name="props"><tile id="4" x="2" y="3" width="5" height="6"><image source="crate.png"/></tile></tileset>
      <group name="far" offsetx="5" opacity="0.5"><imagelayer name="sky" offsetx="1" offsety="2">
        <image source="../art/sky.png"/></imagelayer></group>
      <imagelayer name="empty"/><imagelayer name="notes">]] .. maps.SOLID .. "</imagelayer>"),
    ["art/t.tsx"] = [[<tileset name="land" class="Set" tilewidth="10" tileheight="20" margin="1" spacing="2" columns="4">
      <image source="land.png"/><tile id="3" type="water"><animation>
      <frame tileid="3" duration="250"/><frame tileid="7" duration="1000"/></animation></tile></tileset>]],
  }
  local function printed(script)
    return run(files, 'local map = load_map("maps/m.tmx") ' .. script)
  end

  it("gives tilesets, with paths from the script's folder", function()
    local lines, warnings = printed([[local a, b = table.unpack(map.tilesets)
      print(a.name, a.class, a.first_gid, a.tile_width, a.tile_height, a.margin, a.spacing, a.columns, a.image)
      print(b.name, b.first_gid, b.image, b.tiles[4].image, edges(b.tiles[4].part))]])
    assert.same(
      { "land Set 1 10 20 1 2 4 art/land.png", "props 9 nil maps/crate.png 2,3,7,9" },
      lines
    )
    assert.same({}, warnings)
  end)

  it("gives animations in seconds", function()
    assert.same(
      { "water 3 0.25", "water 7 1.0" },
      printed(
        [[local water = map.tilesets[1].tiles[3]
        for _, frame in ipairs(water.animation) do print(water.class, frame.id, frame.seconds) end]]
      )
    )
  end)

  it("gives the image layers that hold anything, apart from the other layers", function()
    assert.same(
      { "sky art/sky.png 6,2 far 0.5", "notes nil 0,0 nil 1", "0" },
      printed([[for _, each in ipairs(map.images) do
        print(each.name, each.image, short(each.position:unpack()), each.groups[1], each.opacity) end
        print(#map.layers)]])
    )
  end)
end)

describe("what is left out of a map", function()
  local function text(attributes)
    return objects(('<object id="3"><text %s>a</text></object>'):format(attributes))
  end
  local cases = {
    ['blend modes are left out (layer "a", and 1 more)'] = '<objectgroup name="a" mode="add"/><group mode="screen"/>',
    ["elements of an unknown kind are left out (<star>, and 1 more)"] = objects(
      "<object><star/></object>"
    ) .. "<mist/>",
    ["the underlining of text is left out (object 3)"] = text('underline="1"'),
    ["the striking out of text is left out (object 3)"] = text('strikeout="1"'),
    ["the justifying of text is left out (object 3)"] = text('halign="justify"'),
    ["the switch against kerning is left out (object 3)"] = text('kerning="0"'),
  }
  for message, contents in pairs(cases) do
    it("gets one warning, however the map is read: " .. message, function()
      for _, script in ipairs({ 'scene:load("m.tmx")', 'load_map("m.tmx")' }) do
        assert.same({ "m.tmx: " .. message }, select(2, run(tmx(contents), script)))
      end
    end)
  end

  it("may be a JSON layer of an unknown kind, an object types file or a second project", function()
    local files = {
      ["m.tmj"] = '{"class": "A", "tilewidth": 1, "tileheight": 1, "layers": [{"name": "a", "type": "mist"}]}',
      ["a.tiled-project"] = '{"objectTypesFile": "types.xml"}',
      ["b.tiled-project"] = "{}",
    }
    assert.same({
      'm.tmj: layers of an unknown kind are left out (layer "a")',
      "m.tmj: the classes of projects other than a.tiled-project are left out (b.tiled-project)",
      "m.tmj: the defaults in an object types file are left out (a.tiled-project: types.xml)",
    }, select(2, run(files, 'scene:load("m.tmj")')))
  end)

  it("gets no warning if only the editor has a use for it", function()
    local tileset = maps.TILESET:format(
      '<transformations hflip="1"/><terraintypes/><wangsets><wangset/></wangsets>'
    )
    assert.same(
      {},
      select(2, run(tmx("<editorsettings><export/></editorsettings>" .. tileset), LOAD))
    )
  end)
end)
