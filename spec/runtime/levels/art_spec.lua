-- Levels with their art. Each maps/NAME.tiled.png is what Tiled's tmxrasterizer makes of NAME.tmx:
-- `make compare-tiled MAPS=spec/runtime/levels/maps` draws it again.
local Picture = require("spec.render.picture")
local display = require("spec.support.display")
local host = require("spec.support.host")
local maps = require("spec.support.maps")
local modded = require("spec.support.modded")
local probe = require("spec.support.probe")

local tmx, layer, objects = maps.tmx, maps.layer, maps.objects

local function sample(name)
  return assert(host.read("spec/runtime/levels/maps/" .. name))
end

local SAMPLES = {
  "flips",
  "right_down",
  "right_up",
  "left_down",
  "left_up",
  "isometric",
  "staggered",
  "hexagonal",
  "blending",
  "objects",
}
local TO_PNG = {
  png = "cat out.png",
  svg = "rsvg-convert -z %g out.svg",
  pdf = "pdftocairo -png -singlefile -r %g out.pdf -",
}

-- The picture that the script gives, as a viewer shows it at that zoom.
local function paint(files, format, zoom, frames)
  return host.in_folder(files, function(folder)
    local flags = { "run", "scene.lua", "-o", "out." .. format, "--frames", tostring(frames or 0) }
    if format == "png" then
      table.move({ "--scale", tostring(zoom) }, 1, 2, #flags + 1, flags)
    end
    local warnings = host.succeeded(folder:boxwood(flags)).stderr
    local picture = Picture.decode(
      host.succeeded(folder:shell(TO_PNG[format]:format(format == "pdf" and 72 * zoom or zoom))).stdout
    )
    picture.warnings = warnings
    return picture
  end)
end

describe("a map with art looks as it does in Tiled", function()
  local function files_for(name, tiled)
    local script =
      "scene:setup { width = %d, height = %d, background = 'gray' } scene:load('m.tmx', { art = true, exact = true })"
    return {
      ["scene.lua"] = script:format(tiled.width, tiled.height),
      ["m.tmx"] = sample(name .. ".tmx"),
      ["sheet.png"] = sample("sheet.png"),
      ["tall.png"] = sample("tall.png"),
    }
  end

  for _, name in ipairs(SAMPLES) do
    it("for " .. name, function()
      local tiled = Picture.decode(sample(name .. ".tiled.png"))
      assert.equal(0, tiled:differences(paint(files_for(name, tiled), "png", 1)))
    end)
  end

  it("in SVG and PDF, with flips and tints", function()
    for _, name in ipairs({ "flips", "blending" }) do
      local tiled = Picture.decode(sample(name .. ".tiled.png"))
      for _, format in ipairs({ "svg", "pdf" }) do
        assert.equal(0, tiled:differences(paint(files_for(name, tiled), format, 1)), format)
      end
    end
  end)

  describe("in the window", function()
    if not display.provide() then
      return
    end
    it("with flips, tints and turned objects", function()
      for _, name in ipairs({ "flips", "blending", "objects" }) do
        local tiled = Picture.decode(sample(name .. ".tiled.png"))
        host.in_folder(files_for(name, tiled), function(folder)
          probe.in_folder(
            folder,
            probe.draw_in(tiled.width, tiled.height) .. "paint software",
            display.environment()
          )
          assert.equal(0, tiled:differences(Picture.decode(folder:read("window.png"))), name)
        end)
      end
    end)
  end)
end)

-- Tiles 1 to 3 are red, lime and blue.
local SHEET = host.output(
  [[scene:setup { width = 30, height = 10 }
  for i, color in ipairs { "red", "lime", "blue" } do scene:add(Box(10 * i - 10, 0, 10, 10), { fill = color }) end]],
  "png"
)
local IMAGE = '<image source="sheet.png"/>'
local TILESET = maps.TILESET:format(IMAGE)
local LETTERS = { ff0000 = "r", ["00ff00"] = "g", ["0000ff"] = "b", ffffff = ".", ["000000"] = "k" }

local function files_of(contents, script, attributes)
  return {
    ["scene.lua"] = "scene:setup { width = 30, height = 20 } local level = scene:load('m.tmx', { art = true }) "
      .. (script or ""),
    ["m.tmx"] = tmx(contents, attributes),
    ["sheet.png"] = SHEET,
  }
end

-- A letter for the middle of each cell, row by row.
local function letters_of(picture)
  local letters = {}
  for cell = 0, 5 do
    letters[cell + 1] = LETTERS[picture:at(cell % 3 * 10 + 5, cell < 3 and 5 or 15):sub(1, 6)]
      or "?"
  end
  return table.concat(letters, "", 1, 3) .. " " .. table.concat(letters, "", 4, 6)
end

local function cells(contents, script, frames)
  return letters_of(paint(files_of(contents, script), "png", 1, frames))
end

describe("tiles", function()
  it("have no seams at any zoom, in any format", function()
    local files = files_of(
      TILESET .. layer("1,2,3,3,2147483649,536870914"),
      "scene:setup { background = 'white' }"
    )
    for _, format in ipairs({ "png", "svg", "pdf" }) do
      for _, zoom in ipairs({ 0.77, 1.33 }) do
        local picture, brightest = paint(files, format, zoom), 0
        for y = 1, picture.height - 3 do
          for x = 1, picture.width - 3 do
            local red, green, blue = picture:at(x, y):match("(..)(..)(..)")
            brightest =
              math.max(brightest, tonumber(red, 16) + tonumber(green, 16) + tonumber(blue, 16))
          end
        end
        assert.near(255, brightest, 4, format .. " at " .. zoom)
      end
    end
  end)

  it("are animated by scene.time, and so stand still in a pause", function()
    local frames =
      '<tile id="0"><animation><frame tileid="1" duration="100"/><frame tileid="2" duration="50"/></animation></tile>'
    local map = maps.TILESET:format(IMAGE .. frames)
      .. layer("1,0,0,0,0,0")
      .. objects('<object gid="1" x="10" y="20"/>')
    for frame, expected in pairs({
      [0] = "g.. .g.",
      [5] = "g.. .g.",
      [6] = "b.. .b.",
      [9] = "g.. .g.",
    }) do
      assert.equal(expected, cells(map, "", frame))
    end
    assert.equal("g.. .g.", cells(map, "scene.paused = true", 7))
  end)

  it("shift by their layer's parallax from the middle of the view", function()
    local map = TILESET
      .. layer("1,0,0,0,0,0"):gsub("<layer", '<layer parallaxx="0.5"')
      .. layer("0,0,0,0,0,3")
    local function seen_from(x)
      local camera = ("scene.camera = Box(%d, 0, 30, 20)"):format(x)
      return letters_of(
        paint(files_of(map, camera, 'width="3" height="2" parallaxoriginx="15"'), "png", 1)
      )
    end
    assert.same({ "r.. ..b", ".r. ..." }, { seen_from(0), seen_from(-20) })
  end)
end)

describe("a cell's art", function()
  local MAP = maps.TILESET:format(IMAGE .. '<tile id="2" type="door"/>') .. layer("1,2,3,0,0,0")
  local DOOR = "local door = scene:each('door')() "

  it("moves, hides and goes with its entity", function()
    assert.equal("rgb ...", cells(MAP))
    assert.equal("rg. b..", cells(MAP, DOOR .. "door.shape = door.shape:offset(-20, 10)"))
    assert.equal("rg. ...", cells(MAP, DOOR .. "door.visible = false"))
    assert.equal("rg. ...", cells(MAP, DOOR .. "scene:remove(door) collectgarbage()"))
  end)

  it("is replaced by a fill from the script or from a property", function()
    assert.equal("rgk ...", cells(MAP, DOOR .. "door.fill = 'black'"))
    local filled = '<tile id="2">' .. maps.properties({ "fill", "color", "#ff000000" }) .. "</tile>"
    assert.equal("rgk ...", cells(maps.TILESET:format(IMAGE .. filled) .. layer("1,2,3,0,0,0")))
  end)

  it("belongs to the first entity that is made from the cell", function()
    local halves =
      '<tile id="0"><objectgroup><object width="4" height="10"/><object x="6" width="4" height="10"/></objectgroup></tile>'
    local map = maps.TILESET:format(IMAGE .. halves) .. layer("1,0,0,0,0,0", nil, maps.SOLID)
    assert.equal("r.. ...", cells(map, "assert(#level == 2) scene:remove(level[2])"))
    assert.equal("... ...", cells(map, "scene:remove(level[1])"))
  end)

  it("leaves the entities as they are without it, but for a tile object's gid", function()
    local own = maps.properties({ "gid", "string", "mine" })
    local map = MAP
      .. objects(
        '<object id="1" gid="2147483650" y="20"/>',
        '<object id="2" gid="1">' .. own .. "</object>"
      )
    local function saved(options)
      local files = files_of(map)
      return host.decode(
        host.run(("scene:load('m.tmx', %s)"):format(options), { "-o", "-" }, files).stdout
      ).entities
    end
    local plain, with_art = saved("{}"), saved("{ art = true }")
    assert.same({ 2, "mine" }, { with_art[3].fields.gid, with_art[4].fields.gid })
    with_art[3].fields.gid = nil
    assert.same(plain, with_art)
  end)
end)

describe("an image layer", function()
  local function image_layer(attributes)
    return ("<imagelayer %s>%s</imagelayer>"):format(attributes or "", IMAGE)
  end

  it("lies between its neighbours, and repeats where asked", function()
    assert.equal(
      "rgr r..",
      cells(TILESET .. layer("3,0,0,1,0,0") .. image_layer() .. layer("0,0,1,0,0,0"))
    )
    assert.equal("brg ...", cells(image_layer('offsetx="1000" repeatx="1"')))
    assert.equal(".rg .rg", cells(image_layer('offsetx="10" offsety="-500" repeaty="1"')))
  end)

  it("is no entity, and goes with scene:clear()", function()
    assert.equal("rgb ...", cells(image_layer(), "assert(#level == 0 and not scene:each()())"))
    assert.equal("... ...", cells(image_layer(), "scene:clear() collectgarbage()"))
  end)

  it("goes with the mod that loaded it", function()
    local function picture_with(ending)
      local mod = {
        ["init.lua"] = "scene:load('m.tmx', { art = true }) " .. ending,
        ["m.tmx"] = tmx(image_layer()),
        ["sheet.png"] = SHEET,
      }
      return modded.run({ mods = { sky = mod }, flags = "-o out.svg && cat out.svg" }).stdout
    end
    assert.matches("<image", picture_with(""))
    assert.not_matches("<image", picture_with("error('late')"))
  end)
end)

describe("a text object with art", function()
  it("is whole, in its own colour and corner, also where it is solid", function()
    local text =
      '<object x="0" y="0" width="40" height="4"><text color="#ff0000" halign="right">Wider than its frame</text></object>'
    local files = files_of("<objectgroup>" .. maps.SOLID .. text .. "</objectgroup>")
    local svg = host.in_folder(files, function(folder)
      return folder:shell('"$BOXWOOD" run scene.lua -o out.svg && cat out.svg').stdout
    end)
    assert.matches('<text x="40"[^>]*>Wider than its frame<', svg)
    assert.matches('<text [^>]*fill="#ff0000"', svg)
  end)
end)

describe("an image that cannot be used gives plain colours and one warning", function()
  local huge = SHEET:sub(1, 16) .. string.pack(">I4I4", 100000, 100000) .. SHEET:sub(25)
  for cause, case in pairs({
    ["no such file"] = { "gone.png" },
    ["not within"] = { "../sheet.png" },
    ["PNG or JPEG"] = { "bad.png", "words" },
    ["memory"] = { "huge.png", huge },
  }) do
    it("that names the cause: " .. cause, function()
      local files = files_of(
        maps.TILESET:format(('<image source="%s"/>'):format(case[1])) .. layer("1,2,3,0,0,0")
      )
      files[case[1]] = case[2]
      local picture = paint(files, "png", 1)
      assert.equal("??? ...", letters_of(picture))
      assert.matches(
        "^[^\n]*warning[^\n]*" .. case[1] .. "[^\n]*" .. cause .. "[^\n]*\n$",
        picture.warnings
      )
    end)
  end
end)

describe("a map that is named on the command line", function()
  it("has art and exact shapes in pictures, and neither in JSON", function()
    local ball = '<object id="1" width="10" height="10"><ellipse/></object>'
    host.in_folder(files_of(TILESET .. objects(ball, '<object id="2" gid="1"/>')), function(folder)
      local svg = folder:shell('"$BOXWOOD" run m.tmx -o out.svg && cat out.svg').stdout
      assert.matches("<image", svg)
      assert.matches("<circle", svg)
      local saved = host.decode(folder:boxwood({ "run", "m.tmx", "-o", "-" }).stdout).entities
      assert.same({ "box", { id = 2, layer = "things" } }, { saved[1].type, saved[2].fields })
    end)
  end)
end)
