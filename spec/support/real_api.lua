-- A scene script, run with --trust, that prints "GROUP NAME" for each name of the real API.
-- A group is a class of the definitions, or "CLASS.FUNCTION()" for the keys of that one's options.
local boxwood = require("boxwood")
local bump = require("boxwood.bump")
local tiled = require("boxwood.tiled")
local scene, mods = _G.scene, _G.mods

-- Fields that C finds by comparing strings are in no table, so every likely word is tried.
local words = {}
for word in scene:read("words.txt"):gmatch("[%a_][%w_]*") do
  words[word] = true
end

local function list_keys(group, members)
  for name in pairs(type(members) == "table" and members or {}) do
    print(group, name)
  end
end

local function list(group, ...)
  for _, value in ipairs({ ... }) do
    local index = (debug.getmetatable(value) or {}).__index
    list_keys(group, value)
    list_keys(group, index)
    if type(index) == "function" then
      local about = debug.getinfo(index, "Su")
      if about.what == "C" then -- its last upvalue, if any, is the table of members
        list_keys(group, select(2, debug.getupvalue(index, about.nups)))
      end
      for word in pairs(words) do
        if value[word] ~= nil then
          print(group, word)
        end
      end
    end
  end
end

local UNKNOWN = { no_such_key = 1 }

local function list_options(class, owner, name, ...)
  local _, message = pcall(owner[name], ...)
  for key in assert(tostring(message):match("known: (.*)"), name):gmatch("[%w_]+") do
    print(("%s.%s()"):format(class, name), key)
  end
end

-- The arguments are those that come before the options.
local function list_method_options(class, value, name, ...)
  local arguments = { ... }
  table.insert(arguments, UNKNOWN)
  list_options(class, value, name, value, table.unpack(arguments))
end

local box, point = boxwood.Box.unit(), boxwood.Point(1, 1)
local ray = boxwood.Ray(point, point)

list("boxwood", boxwood)
for class, value in pairs({
  Point = boxwood.Point(1, 2, 3),
  Box = boxwood.Box.unit(3),
  Line = boxwood.Line({ 0, 0 }, point),
  Ray = ray,
  Segment = boxwood.Segment({ 0, 0 }, point),
  Circle = boxwood.Circle(point, 1),
  Polygon = box:rotate(1),
  Path = boxwood.Path({ point }),
  Color = _G.Color("red"),
  Stroke = _G.Stroke({ color = "red", dash = { 1 }, arrow = "end", cap = "butt", join = "round" }),
  Text = _G.Text("a", {
    font = "serif",
    size = 9,
    bold = true,
    italic = true,
    color = "red",
    angle = 1,
    valign = "top",
  }),
  Sound = _G.Sound("a.wav"),
  Image = _G.Image("a.png", {
    part = box,
    flip_x = true,
    flip_y = true,
    angle = 1,
    tint = "red",
    smooth = true,
    tile = true,
  }),
}) do
  list(class .. "Type", _G[class])
  list(class, value)
  list_method_options(class, value, "with")
end
list_options("StrokeType", _G.Stroke, "new", UNKNOWN)
list_options("TextType", _G.Text, "new", "a", UNKNOWN)
list_options("ImageType", _G.Image, "new", "a.png", UNKNOWN)
list_method_options("Sound", _G.Sound("a.wav"), "play")
local crossing = box:crossing(boxwood.Line({ 0, 0.5 }, { 1, 0.5 }))
list("Crossing", crossing)
list("CrossingHit", crossing.enter)

local layout = boxwood.layout
list("Layout", layout)
for _, name in ipairs({ "columns", "separate", "pack" }) do
  list_options("Layout", layout, name, {}, UNKNOWN)
end
list_options("Layout", layout, "flex", {}, UNKNOWN)
list_options("Layout", layout, "route", {}, {}, UNKNOWN)
list_options("Layout", layout, "labels", {}, {}, UNKNOWN)
-- Keys that Boxwood does not read are the script's own, so the table notes what is read.
local function key_lister(group, ...)
  return setmetatable({ ... }, {
    __index = function(_, key)
      print(group, key)
    end,
  })
end
layout.flex(key_lister("FlexNode"))
layout.route({ box }, { key_lister("Link", 1, 1) })
list_options("Layout", layout, "split", box, { 1 }, UNKNOWN)
list_options("Layout", layout, "grid", box, 1, 1, UNKNOWN)

local world = boxwood.World()
world:add("item", box)
list("WorldType", boxwood.World)
list("World", world)
list_options("WorldType", boxwood.World, "new", UNKNOWN)
list_method_options("World", world, "add", "other", box)
list_method_options("World", world, "configure", "item")
list_method_options("World", world, "query", box)
list_method_options("World", world, "raycast", ray)
list_method_options("World", world, "sweep", box, 1, 1)
list_method_options("World", world, "nearest", point, 1)
list_method_options("World", world, "overlapping_pairs")
list_method_options("World", world, "path", "item", 1, 1)
list_method_options("World", world, "field", "item", 1, 1)
list_method_options("World", world, "visible", point, 1)
list("Field", world:field("item", 1, 1))

list("Scene", scene)
list("Pointer", scene.pointer)
list_method_options("Scene", scene, "setup")
list_method_options("Scene", scene, "load", "map.tmx")
list_method_options("Scene", scene, "read", "map.tmx")
list_method_options("Scene", scene, "on", "start", print)
list_method_options("Scene", scene, "after", 1, print)
list_method_options("Scene", scene, "every", 1, print)
list_method_options("Scene", scene, "tween", {}, 1, {})
list_method_options("Scene", scene, "measure", "text")
list_method_options("Scene", scene, "wrap", "text", 1)
scene:on("draw", function(pen)
  list("Pen", pen)
  list_method_options("Pen", pen, "draw", box)
  list_method_options("Pen", pen, "text", point, "text")
  list_method_options("Pen", pen, "measure", "text")
  list_method_options("Pen", pen, "wrap", "text", 1)
end)

-- A built-in field may read as nil, but none takes a function.
local entity = scene:add(box)
list("Entity", entity)
for word in pairs(words) do
  if not pcall(debug.getmetatable(entity).__newindex, entity, word, print) then
    print("Entity", word)
  end
end

local map = tiled.load("map.tmx")
list("Tiled", tiled)
list("Map", map)
list("MapLayer", table.unpack(map.layers))
list("MapImage", map.images[1])
list("MapLevel", map.levels[1])
list("MapTileset", map.tilesets[#map.tilesets])
list("TilesetTile", map.tilesets[#map.tilesets].tiles[0])
list("MapTile", map.layers[1].tiles[1])
local ldtk_entity = tiled.load("game.ldtk").layers[1].objects[1]
list("MapObject", ldtk_entity, table.unpack(map.layers[2].objects))

local grid = bump.newWorld()
grid:add("mover", 0, 0, 1, 1)
grid:add("wall", 2, 0, 1, 1)
list("Bump", bump)
list("BumpRect", bump.rect)
list("BumpResponses", bump.responses)
list("BumpSegmentHit", grid:querySegmentWithCoords(-1, 0.5, 9, 0.5)[1])
for _, response in ipairs({ "slide", "bounce" }) do
  local _, _, collisions = grid:check("mover", 5, 0, function()
    return response
  end)
  list("BumpCollision", collisions[1])
end
grid._state = nil -- private
list("BumpWorld", grid)

list("globals", _G)

list("Json", (require("boxwood.json")))
scene:on("start", function()
  list("Mod", mods.probe)
  list_options("Mod", mods.probe, "setting", "n", 1, UNKNOWN)
  mods.probe.setting("n", 1, { min = 0, max = 1, choices = { 1 }, label = "N" })
  list("ModInfo", table.unpack(scene:mods()))
  list("Setting", scene:mods()[1].settings[1])
end)
