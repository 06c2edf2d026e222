local host = require("spec.support.host")
local maps = require("spec.support.maps")

local tmx, layer, objects = maps.tmx, maps.layer, maps.objects

-- The gids 1 0 2, 0 3 0, the 3 being flipped.
local CSV = "1,0,2,\n0,2147483651,0"
local PACKED = {
  [""] = "AQAAAAAAAAACAAAAAAAAAAMAAIAAAAAA",
  zlib = "eJxjZIAAJijNzMDQAKIBAugAhw==",
  gzip = "H4sIAAAAAAACA2NkgAAmKM3MwNAAogEVPS2aGAAAAA==",
  zstd = "KLUv/SAYpQAAYAEAAgADAACAAAAAAAIAYOABYAE=",
}
local THOUSAND_TILES = "eNrtwTEBAAAAwqD1T20MH6AAAACAtwEPoAAB"
local TILES = "1@0,0,10,10 2@20,0,30,10 3@10,10,20,20"

local function packed(data, compression)
  return tmx(layer(data, ('encoding="base64" compression="%s"'):format(compression)))
end

describe("boxwood.tiled reads tiles", function()
  it("from CSV, XML and base64 with each compression", function()
    assert.equal(TILES, maps.read(tmx(layer(CSV))))
    local elements = '<tile gid="1"/><tile/><tile gid="2"/>\n<tile/><tile gid="3"/><tile/>'
    assert.equal(TILES, maps.read(tmx(layer(elements, ""))))
    for compression, data in pairs(PACKED) do
      assert.equal(TILES, maps.read(packed("\n  " .. data .. "\n", compression)))
    end
  end)

  it("from JSON and from a Lua export", function()
    local json = [[{"tilewidth": 10, "tileheight": 10, "layers": [
      {"type": "tilelayer", "width": 3, "height": 2, "data": [1, 0, 2, 0, 2147483651, 0]}]}]]
    assert.equal(TILES, maps.read({ ["m.tmj"] = json }, "m.tmj"))
    local lua = [[return { tilewidth = 10, tileheight = 10, layers = {
      { type = "tilelayer", width = 3, height = 2, encoding = "lua", data = { 1, 0, 2, 0, 3, 0 } } } }]]
    assert.equal(TILES, maps.read({ ["m.lua"] = lua }, "m.lua"))
  end)

  it("with their flips, and without all four flip bits in the gid", function()
    local script = [[for _, t in ipairs(map.layers[1].tiles) do
      print(t.gid, t.flipped_horizontally, t.flipped_vertically, t.flipped_diagonally) end]]
    local read = maps.read(tmx(layer("2147483649,1610612738,268435459,0,0,0")), nil, script)
    assert.equal("1\ttrue\tnil\tnil\n2\tnil\ttrue\ttrue\n3\tnil\tnil\tnil\n", read)
  end)

  it("from chunks, row by row, with the offsets of layers and groups", function()
    local chunks =
      '<chunk x="2" y="-1" width="1" height="2">5,6</chunk><chunk x="-2" y="-1" width="1" height="1">4</chunk>'
    local group = '<group offsetx="100"><group offsety="0.5">'
      .. layer(chunks)
      .. "</group></group>"
    assert.equal(
      "4@80,-9.5,90,0.5 5@120,-9.5,130,0.5 6@120,0.5,130,10.5",
      maps.read(tmx(group, 'infinite="1"'))
    )
  end)

  local grids = {
    ['orientation="isometric"'] = "25x25 1@5,0,15,10 2@15,10,25,20 3@5,10,15,20",
    ['orientation="staggered" staggeraxis="y" staggerindex="odd"'] = "35x15 1@0,0,10,10 2@20,0,30,10 3@15,5,25,15",
    ['orientation="hexagonal" hexsidelength="4" staggeraxis="x" staggerindex="even"'] = "24x25 1@0,5,10,15 2@14,5,24,15 3@7,10,17,20",
  }
  for attributes, expected in pairs(grids) do
    it("where " .. attributes, function()
      local script = 'io.write(("%gx%g "):format(map.width, map.height), table.concat(words, " "))'
      assert.equal(
        expected,
        maps.read(tmx(layer(CSV), attributes .. ' width="3" height="2"'), nil, script)
      )
    end)
  end
end)

describe("boxwood.tiled reads objects", function()
  it("of every shape by their bounds, turned about their position", function()
    local read = maps.read(
      tmx(
        objects(
          '<object x="10" y="10" width="4" height="2" rotation="90"/>',
          '<object width="6" height="6" rotation="45"><ellipse/></object>',
          '<object x="1" y="2"><point/></object>',
          '<object x="5" y="5"><polygon points="0,0 4,-2 -1,3"/></object>',
          '<object rotation="180"><polyline points="0,0 4,2"/></object>',
          '<object width="9" height="3"><text>Hi</text></object>'
        )
      )
    )
    assert.equal("8,10,10,14 -3,1.243,3,7.243 1,2,1,2 4,3,9,8 -4,-2,0,0 0,0,9,3", read)
  end)

  it("that are tiles from the bottom left, or as their tileset aligns and offsets them", function()
    local centred =
      '<tileset firstgid="5" tilewidth="10" tileheight="10" objectalignment="center"><tileoffset x="1" y="0"/></tileset>'
    local things = objects(
      '<object gid="1" x="0" y="30"/>',
      '<object gid="2147483653" x="50" y="50" width="20" height="20"/>'
    )
    assert.equal(
      "0,20,10,30 42,40,62,60",
      maps.read(tmx(maps.TILESET:format("") .. centred .. things))
    )
  end)

  it("with a class under either of its names, and typed properties", function()
    local typed = maps.properties(
      { "n", "int", "3" },
      { "f", "float", "2" },
      { "on", "bool", "false" },
      { "s", "string", "7" }
    )
    local nested = '<properties><property name="c" type="class">'
      .. typed
      .. '</property><property name="t">a\nb</property></properties>'
    local script = [[local a, b = table.unpack(map.layers[1].objects)
      local c = b.properties.c
      print(a.class, b.class, c.n, c.f, c.on, type(c.s), b.properties.t)]]
    local read = maps.read(
      tmx(objects('<object type="old"/>', '<object class="new">' .. nested .. "</object>")),
      nil,
      script
    )
    assert.equal("old\tnew\t3\t2.0\tfalse\tstring\ta\nb\n", read)
  end)

  it("from a template, whose gid is of its own tileset, in either format", function()
    local files = {
      ["m.tmx"] = tmx(
        maps.TILESET:format("")
          .. objects(
            '<object template="parts\\a b.tx" x="0" y="50">'
              .. maps.properties({ "hp", "int", "9" })
              .. "</object>",
            '<object template="parts/b.TJ" x="1" width="7" height="3"/>'
          )
      ),
      ["parts/a b.tx"] = '<template><tileset firstgid="1" source="../big.tsj"/><object name="orc" gid="1">'
        .. maps.properties({ "hp", "int", "1" }, { "mp", "int", "2" })
        .. "</object></template>",
      ["parts/b.TJ"] = '{"type": "template", "object": {"width": 2, "height": 3}}',
      ["big.tsj"] = '{"tilewidth": 40, "tileheight": 40, "tiles": [{"id": 0, "type": "enemy"}]}',
    }
    local script =
      "local o = map.layers[1].objects[1] print(words[1], words[2], o.name, o.class, o.properties.hp, o.properties.mp)"
    assert.equal("0,10,40,50\t1,0,8,3\torc\tenemy\t9\t2\n", maps.read(files, nil, script))
  end)

  it("from a Lua export that only refers to its tileset", function()
    local files = {
      ["m.lua"] = [[return { tilewidth = 10, tileheight = 10, tilesets = { { firstgid = 1, filename = "t.tsx" } },
        layers = { { type = "objectgroup", objects = { { gid = 1, x = 0, y = 0, shape = "rectangle" } } } } }]],
      ["t.tsx"] = '<tileset tilewidth="4" tileheight="6" objectalignment="topleft"/>',
    }
    assert.equal("0,0,4,6", maps.read(files, "m.lua"))
  end)
end)

describe("boxwood.tiled", function()
  it("reads a BOM, CRLF and UTF-16 like a clean file", function()
    local text = tmx(layer(CSV)):gsub("\n", "\r\n")
    assert.equal(TILES, maps.read("\239\187\191" .. text))
    assert.equal(TILES, maps.read("\255\254" .. text:gsub("UTF%-8", "UTF-16"):gsub(".", "%0\0")))
  end)

  local faults = {
    ['m.tmx: layer "ground": the data has 5 tiles, but 3 x 2 needs 6'] = tmx(layer("1,2,3,4,5")),
    ['layer "ground": the data has more than the 6 tiles expected'] = packed(
      THOUSAND_TILES,
      "zlib"
    ),
    ["tile 2 is not a whole number"] = tmx(layer("1,x,3,4,5,6")),
    ['unknown encoding "hex"'] = tmx(layer("", 'encoding="hex"')),
    ['unknown compression "lz4"'] = packed(PACKED[""], "lz4"),
    ["the compressed data is truncated"] = packed(PACKED.zlib:sub(1, 12), "zlib"),
    ["the compressed data is damaged"] = packed(PACKED.zlib, "zstd"),
    ["not valid base64"] = packed("!!!!", ""),
    ["m.tmx: tileset gone.tsx: there is no such file"] = tmx(
      '<tileset firstgid="1" source="gone.tsx"/>'
    ),
    ["not within the script's folder"] = tmx('<tileset firstgid="1" source="../t.tsx"/>'),
    ['layer "things": object 4: x must be a number, got "left"'] = tmx(
      objects('<object id="4" x="left"/>')
    ),
    ['unknown orientation "round"'] = tmx("", 'orientation="round"'),
    ["m.tmx: line 3: not valid XML"] = tmx("<layer>"):sub(1, -9),
    ["a Tiled map expected, got tileset"] = "<tileset/>",
    ["at most 100000000 cells"] = tmx('<layer width="100000" height="100000"/>'),
    ["nested over 128 deep"] = tmx(("<group>"):rep(200) .. ("</group>"):rep(200)),
    ["entity declarations are not allowed"] = '<!DOCTYPE map [<!ENTITY a "b">]><map/>',
  }
  for message, text in pairs(faults) do
    it("names the fault: " .. message, function()
      local report, status = maps.read(text)
      assert.matches(message, report, 1, true)
      assert.equal(1, status)
    end)
  end

  it("runs a Lua export with nothing in reach, and under the limits", function()
    assert.matches(
      "global 'print'",
      maps.read({ ["m.lua"] = "return { tilewidth = print() }" }, "m.lua")
    )
    local files = { ["m.lua"] = "return { tilewidth = (function() while true do end end)() }" }
    host.in_folder(files, function(folder)
      assert.equal(3, folder:boxwood({ "run", "m.lua", "--time-limit", "0.1" }).status)
    end)
  end)
end)
