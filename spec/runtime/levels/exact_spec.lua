local maps = require("spec.support.maps")

local tmx, layer, objects, properties = maps.tmx, maps.layer, maps.objects, maps.properties
local tile, run, SOLID = maps.tile, maps.run, maps.SOLID

local EXACT = 'shapes(scene:load("m.tmx", { exact = true }))'
local SIDEWAYS, UPSIDE_DOWN, DIAGONAL = 0x80000000, 0x40000000, 0x20000000

local function object(attributes, ...)
  return ("<object %s>%s</object>"):format(attributes, table.concat({ ... }))
end

local function polygon(points)
  return ('<polygon points="%s"/>'):format(points)
end

-- A row of tile 0, with these flips.
local function row_of(contents, ...)
  local gids = { 0, 0, 0, 0, 0, 0 }
  for i, flips in ipairs({ ... }) do
    gids[i] = 1 + flips
  end
  return tmx(maps.TILESET:format(tile(0, contents)) .. layer(table.concat(gids, ",")))
end

describe("scene:load with `exact`", function()
  local SHAPES = tmx(
    objects(
      object('x="10"', polygon("0,0 8,0 4,2 8,8 0,8")),
      object('y="10"', '<polyline points="0,0 4,2 8,0"/>'),
      object('x="2" y="2" width="6" height="6"', "<ellipse/>"),
      object('width="8" height="2" rotation="30"'),
      object('width="8" height="2" rotation="90"'),
      object('x="3" y="4"', "<point/>")
    )
  )

  it("gives polygons, polylines, circles and turned boxes as themselves", function()
    assert.same({
      "Polygon 10,0 10,8 14,2 18,0 18,8",
      "Path 0,10 4,12 8,10",
      "Circle 2,2,8,8",
      "Polygon -1,1.73 0,0 5.93,5.73 6.93,4",
      "Box -2,0,0,8",
      "Point 3,4,3,4",
    }, run(SHAPES, EXACT))
  end)

  it("is off unless asked for", function()
    assert.same({
      "Box 10,0,18,8",
      "Box 0,10,8,12",
      "Box 2,2,8,8",
      "Box -1,0,6.93,5.73",
      "Box -2,0,0,8",
      "Point 3,4,3,4",
    }, run(SHAPES, 'shapes(scene:load("m.tmx"))'))
  end)

  it("follows ellipses and capsules to within half a percent of their area", function()
    local size = 'width="80" height="20"'
    local text = tmx(objects(object(size, "<ellipse/>"), object(size, "<capsule/>")))
    local lines = run(
      text,
      'for _, e in ipairs(scene:load("m.tmx", { exact = true })) do print(e.shape:area()) end'
    )
    assert.near(1, lines[1] / (math.pi * 40 * 10), 0.005)
    assert.near(1, lines[2] / (math.pi * 10 * 10 + 60 * 20), 0.005)
  end)

  it("gives a box on an isometric map as a diamond", function()
    local text =
      tmx(objects(object('width="10" height="10"')), 'orientation="isometric" width="1" height="1"')
    assert.same({ "Polygon 0,5 10,5 5,0 5,10" }, run(text, EXACT))
  end)

  it("takes polygons that cross themselves by their hulls, with one warning", function()
    local bow = polygon("0,0 8,8 8,0 0,6")
    local lines, warnings = run(tmx(objects(object('id="4"', bow), object('id="5"', bow))), EXACT)
    assert.same({ "Polygon 0,0 0,6 8,0 8,8", "Polygon 0,0 0,6 8,0 8,8" }, lines)
    local message =
      'm.tmx: a polygon that crosses itself is taken by its hull (layer "things": object 4, and 1 more)'
    assert.same({ message }, warnings)
  end)

  it("keeps shapes that have no area, without a warning", function()
    local text = tmx(
      objects(
        object("", SOLID, polygon("0,0 2,2 4,4")),
        object('x="1"', SOLID, polygon("0,0")),
        object('x="2"', SOLID, '<polyline points="0,0 0,0"/>'),
        object('x="3"', SOLID, "<ellipse/>")
      )
    )
    local lines, warnings = run(text, EXACT)
    assert.same({ "Path* 0,0 2,2 4,4", "Box* 1,0,1,0", "Path* 2,0", "Box* 3,0,3,0" }, lines)
    assert.same({}, warnings)
  end)

  it("refuses a shape with more corners than a polygon may have", function()
    local text = tmx(objects(object("", polygon(("0,0 1,1"):rep(50001, " ")))))
    assert.matches(
      "object 1: an exact shape may have at most 100000 corners, got 100002",
      maps.refusal(text, "m.tmx", "{ exact = true }")
    )
  end)

  it("gives each cell its tile's collision shapes, flipped with it", function()
    local wedge = SOLID .. objects(object("", polygon("0,10 10,10 10,6")))
    assert.same({
      "Polygon* 0,10 10,10 10,6",
      "Polygon* 10,10 10,6 20,10",
      "Polygon* 20,0 30,0 30,4",
      "Polygon* 10,10 10,20 6,20",
    }, run(row_of(wedge, 0, SIDEWAYS, UPSIDE_DOWN, DIAGONAL), EXACT))
  end)

  it("still merges plain tiles", function()
    assert.same({ "Box* 0,0,30,10" }, run(row_of(SOLID, 0, SIDEWAYS, DIAGONAL), EXACT))
  end)

  it("makes a tile's body cover its image", function()
    local tall = '<tileset firstgid="1" tilewidth="10" tileheight="25">'
      .. tile(0, SOLID)
      .. "</tileset>"
    local text = tmx(tall .. layer("0,0,0,1,0,0"))
    assert.same(
      { "Box* 0,-5,10,20", "Box* 0,10,10,20" },
      run(text, EXACT .. ' shapes(scene:load("m.tmx"))')
    )
  end)

  it("keeps a floor's slope, and makes a polygon of a slope on a ceiling or a wall", function()
    local text =
      row_of(properties({ "slope", "string", "0, 0.5" }), SIDEWAYS, UPSIDE_DOWN, DIAGONAL)
    local script = [[local made = scene:load("m.tmx", { exact = true })
      shapes(made) print(short(table.unpack(made[1].body.slope)), made[2].body)]]
    assert.same(
      { "Box* 0,0,10,10", "Polygon* 10,0 20,0 20,5", "Polygon* 25,10 30,0 30,10", "0.5,0 true" },
      run(text, script)
    )
  end)

  it(
    "gives a tile object a body for each collision shape, by that shape's own properties",
    function()
      local zone = properties({ "trigger", "bool", "true" })
      local parts = objects(
        object('y="8" width="10" height="2"', SOLID),
        object('width="4" height="4"', zone, "<ellipse/>")
      )
      local lamp = object('name="lamp" gid="1" y="20" width="20" height="20"')
      local script = [[local made = scene:load("m.tmx", { exact = true })
      shapes(made) print(made[1].name, made[2].name, made[2].body.kind)]]
      assert.same(
        { "Box* 0,16,20,20", "Circle* 0,0,8,8", "lamp nil trigger" },
        run(tmx(maps.TILESET:format(tile(0, parts)) .. objects(lamp)), script)
      )
    end
  )

  it("lets a tile object switch off the bodies of its tile", function()
    local tileset = maps.TILESET:format(tile(0, objects(object('width="4" height="4"', SOLID))))
    local ghost = object('gid="1" y="10"', properties({ "collidable", "bool", "false" }))
    assert.same({ "Box 0,0,10,10" }, run(tmx(tileset .. objects(ghost)), EXACT))
  end)
end)

describe("a body that is loaded with `exact`", function()
  -- Where a small box stops that is sent from (x, y) by (0, dy), with the option and without.
  local function stops(text, x, y, dy)
    local script = [[for _, exact in ipairs({ true, false }) do
      scene:clear() scene:load("m.tmx", { exact = exact })
      local actor = Box(%d, %d, 1, 1)
      local _, t = scene.world:sweep(actor, 0, %d)
      print(t and short(actor.y + t * %d))
    end]]
    return run(text, script:format(x, y, dy, dy))
  end

  it("stops a box at the floor of a hollow, not at its rim", function()
    local cup = object("", SOLID, polygon("0,0 2,0 2,7 8,7 8,0 10,0 10,10 0,10"))
    assert.same({ "6", "-1" }, stops(tmx(objects(cup)), 4, -10, 40))
  end)

  it("stops it on a circle, on a polyline and on a turned box", function()
    local function landing(attributes, contents)
      return stops(tmx(objects(object(attributes, SOLID, contents))), 8, -10, 40)
    end
    assert.same({ "0", "-1" }, landing('width="10" height="10"', "<ellipse/>"))
    assert.same({ "3", "-1" }, landing("", '<polyline points="0,0 20,10"/>'))
    assert.same({ "7", "-1" }, landing('width="20" height="2" rotation="45"', ""))
  end)

  it("stops it under a slope that hangs from the ceiling", function()
    local text = row_of(SOLID .. properties({ "slope", "string", "0, 1" }), UPSIDE_DOWN)
    assert.same({ "4", "10" }, stops(text, 3, 30, -40))
  end)

  it("carries an actor that falls on it, frame by frame", function()
    local ramp = object("", SOLID, polygon("0,40 100,20 100,60 0,60"))
    local script = [[scene:load("m.tmx", { exact = true })
      scene.world.gravity = Point(0, 900)
      local actor = scene:add(Box(40, 0, 10, 10), { body = { kind = "actor" } })
      scene:after(1, function() print(edges(actor.shape)) end)]]
    assert.same({ "40,20,50,30" }, run(tmx(objects(ramp)), script, { "--frames", "70" }))
  end)
end)
