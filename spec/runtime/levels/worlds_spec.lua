local host = require("spec.support.host")
local maps = require("spec.support.maps")

local run = maps.run

local ROOM = maps.tmx(maps.layer("1,1,1,0,0,0") .. maps.objects('<object name="key" x="1" y="2"/>'))
local HALLS = {
  ["w.world"] = [[{"type": "world", "properties": [{"name": "depth", "type": "int", "value": 3}],
    "maps": [{"fileName": "east.tmx", "x": 30, "y": 0}, {"fileName": "far/west.tmj", "x": -50, "y": -5}]}]],
  ["east.tmx"] = ROOM,
  ["far/west.tmj"] = [[{"tilewidth": 5, "tileheight": 5, "width": 1, "height": 1,
    "tilesets": [{"firstgid": 1, "source": "t.tsx"}],
    "layers": [{"type": "tilelayer", "name": "ground", "width": 1, "height": 1, "data": [1]}]}]],
  ["far/t.tsx"] = '<tileset name="t"><image source="t.png"/></tileset>',
}

local function with_pattern(regexp, ...)
  local world = '{"patterns": [{"regexp": %q, "multiplierX": 30, "multiplierY": 20, "offsetY": 1}]}'
  local files = { ["w.world"] = world:format(regexp) }
  for _, name in ipairs({ ... }) do
    files[name] = ROOM
  end
  return files
end

describe("a Tiled world", function()
  it("places each of its maps", function()
    assert.same(
      { "Box* 30,0,60,10", "Box 31,2,31,2", "Box* -50,-5,-45,0" },
      run(HALLS, 'shapes(scene:load("w.world", { collidable = "ground" }))')
    )
  end)

  it("gives one map at its place, by its name or its path", function()
    for _, name in ipairs({ "west", "far/west.tmj" }) do
      local script = ('shapes(scene:load("w.world", { level = %q }))'):format(name)
      assert.same({ "Box -50,-5,-45,0" }, run(HALLS, script))
    end
  end)

  it("is described as one map, with its levels", function()
    local script = [[local world = load_map("w.world")
      print(short(world.width, world.height), world.properties.depth, world.layers[3].level)
      print(world.tilesets[1].level, world.tilesets[1].image)
      for _, level in ipairs(world.levels) do print(level.name, edges(level.box)) end]]
    assert.same(
      { "110,25 3 west", "west far/t.png", "east 30,0,60,20", "west -50,-5,-45,0" },
      run(HALLS, script)
    )
  end)

  it("opens from the command line", function()
    host.in_folder(HALLS, function(folder)
      local result = host.succeeded(folder:boxwood({ "run", "w.world", "-o", "-" }))
      assert.equal(3, #host.decode(result.stdout).entities)
    end)
  end)

  -- A regular expression, a name that puts a map in column 2 and row -1, and names that must not match.
  for _, case in ipairs({
    { [[ow-p0*(\d+)-n(-?\d+)\.tmx]], "ow-p002-n-1.tmx", "ow-p2-n1xtmx" },
    {
      [[^[a-z\d_-]+?x([0-9]{2})y([-+0-9]{1,2})\.tm[xj]$]],
      "a_-9x02y-1.tmx",
      "ax2y1.tmx",
      "ax02y111.tmx",
      "ax02y1.tmx~",
    },
    { [[^[^\s%]{2,} 5% \((\w),(.*?)\)]], "ab 5% (2,-1).tmx", "a 5% (2,1).tmx", "a% 5% (2,1).tmx" },
  }) do
    it("finds its maps by the pattern " .. case[1], function()
      local script =
        'for _, level in ipairs(load_map("w.world").levels) do print(edges(level.box)) end'
      assert.same({ "60,-19,90,1" }, run(with_pattern(table.unpack(case)), script))
    end)
  end

  local function listing(path)
    return {
      ["w.world"] = ('{"maps": [{"fileName": "a.tmx"}, {"fileName": %q}]}'):format(path),
      ["a.tmx"] = ROOM,
    }
  end
  local faults = {
    ["w.world: map gone.tmx: there is no such file"] = listing("gone.tmx"),
    ["not within the script's folder"] = listing("../a.tmx"),
    ["w.world: map w.world: tilewidth is missing"] = listing("w.world"),
    ["fileName is missing"] = listing(""),
    ["w.world: not a Tiled world"] = { ["w.world"] = "maps" },
    ["the world has no maps"] = with_pattern([[(\d)_(\d)]], "a.tmx"),
    ["must have two groups"] = with_pattern([[(\d+)]], "1.tmx"),
    ['from "|b" on; list the maps in the world instead'] = with_pattern([[(\d)(\d)a|b]]),
    ['from "+" on'] = with_pattern([[(\d)(\d)+]]),
    ['from "\\D" on'] = with_pattern([[(\d)(\d)\D]]),
    ['from "{999}" on'] = with_pattern([[(\d)(\d)a{999}]]),
    ["at most 10000 levels"] = {
      ["w.world"] = '{"maps": [' .. ('{"fileName": "a"}'):rep(10001, ",") .. "]}",
    },
  }
  for message, files in pairs(faults) do
    it("names the fault: " .. message, function()
      assert.matches(message, maps.refusal(files, "w.world"), 1, true)
    end)
  end

  it("names the map in a warning, and in a fault of a body", function()
    local files = listing("b.tmx")
    files["b.tmx"] = maps.tmx('<objectgroup name="mist" mode="add"/>')
    local _, warnings = run(files, 'scene:load("w.world")')
    assert.same({ 'w.world: blend modes are left out (b.tmx: layer "mist")' }, warnings)
    local steep = maps.properties({ "slope", "string", "steep" })
    files["b.tmx"] = maps.tmx(maps.objects("<object>" .. steep .. "</object>"))
    assert.matches(
      '^w.world: level "b": layer "things": object 1: slope',
      maps.refusal(files, "w.world")
    )
  end)

  it("lists the names of its maps for one that it lacks, as a single map does", function()
    local options = '{ level = "north" }'
    assert.matches('no level "north"; known: east, west$', maps.refusal(HALLS, "w.world", options))
    assert.matches('no level "north"; known: east$', maps.refusal(HALLS, "east.tmx", options))
  end)

  it("is not held up by a pattern that matches slowly", function()
    local files = with_pattern(("a*"):rep(30) .. [[(\d)(\d)]], ("a"):rep(100))
    assert.matches("the world has no maps", maps.refusal(files, "w.world"))
  end)
end)
