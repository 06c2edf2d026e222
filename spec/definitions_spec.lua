-- Compares three accounts of the API: the real one, the definitions and the reference in docs/.
-- Each is a table from a group (see support/real_api.lua) to its set of names.
local host = require("spec.support.host")

local MAP = [[
<map orientation="orthogonal" width="1" height="1" tilewidth="8" tileheight="8">
  <tileset firstgid="1" name="t" tilewidth="8" tileheight="8" tilecount="1" columns="1">
    <tile id="0" type="c"><properties><property name="p" value="v"/></properties></tile>
  </tileset>
  <layer name="a" width="1" height="1"><data encoding="csv">3758096385</data></layer>
  <objectgroup name="b">
    <object id="1" gid="3758096385" x="0" y="8" width="8" height="8"/>
    <object id="2" x="0" y="0" width="8" height="8"><text>t</text></object>
  </objectgroup>
  <tileset firstgid="100">
    <image source="sheet.png"/>
    <tile id="0" type="a"><image source="a.png"/><animation><frame tileid="0"/></animation></tile>
  </tileset>
  <imagelayer><image source="sky.png"/></imagelayer>
</map>]]

local PROJECT = [[
{"levels": [{"pxWid": 8, "pxHei": 8, "layerInstances": [{"__type": "Entities", "__gridSize": 8,
  "entityInstances": [{"px": [0, 0], "__pivot": [0, 0], "width": 8, "height": 8}]}]}]}]]

-- The sections that describe each group; a page alone stands for all of it. Options that are not
-- listed stand with their class. The reference for boxwood.bump is that of bump.lua.
local SECTIONS = {
  ["boxwood globals"] = "scenes#Scenes geometry modding",
  ["Point PointType"] = "geometry#Point geometry#Shapes geometry#Every",
  ["Box BoxType"] = "geometry#Box geometry#Shapes geometry#Every",
  ["Line LineType Ray RayType"] = "geometry#Lines geometry#Shapes",
  ["Segment SegmentType"] = "geometry#Lines geometry#Shapes geometry#Every",
  ["Circle CircleType"] = "geometry#Circle geometry#Shapes geometry#Every",
  ["Polygon PolygonType"] = "geometry#Polygon geometry#Shapes geometry#Every",
  ["Path PathType"] = "geometry#Path geometry#Shapes geometry#Every",
  ["Color ColorType"] = "looks#Color looks#Looks",
  ["Stroke StrokeType"] = "looks#Stroke looks#Looks",
  ["Text TextType"] = "looks#Text looks#Looks",
  ["Image ImageType"] = "looks#Image looks#Looks",
  ["Sound SoundType"] = "sound",
  ["Crossing CrossingHit"] = "geometry#Lines",
  ["Layout"] = "layout",
  ["Layout.columns()"] = "layout#Columns",
  ["Layout.separate()"] = "layout#Separate",
  ["Layout.flex() FlexNode"] = "layout#Flex",
  ["Layout.route() Link"] = "layout#Route",
  ["Layout.labels()"] = "layout#Labels",
  ["Layout.pack()"] = "layout#Pack",
  ["Layout.split() Layout.grid()"] = "layout#Split",
  ["World WorldType"] = "world#Items world#Queries movement#Moving movement paths",
  ["World.path() World.field() World.visible() Field"] = "paths",
  ["World.add() World.configure()"] = "movement#Bodies",
  ["Scene Pointer"] = "scenes#The scenes frames",
  ["Scene.load()"] = "levels",
  ["Entity Pen.draw() Pen.text() Pen.measure() Scene.measure() Scene.wrap()"] = "scenes#Entities",
  ["Pen"] = "scenes",
  ["Mod Mod.setting() ModInfo Setting"] = "modding",
  ["Testing"] = "testing#Opening",
  ["Game"] = "testing#Playing",
  ["Mark"] = "testing#Marks",
  ["Json"] = "scenes",
  ["Tiled Map MapLayer MapTile MapObject"] = "levels#Reading",
  ["MapImage MapLevel MapTileset TilesetTile"] = "levels#Reading",
}

-- What the docs call a value of each class.
local RECEIVERS = {
  ["scene."] = "Scene",
  ["scene:"] = "Scene",
  ["game:"] = "Game",
  ["pen:"] = "Pen",
  ["world."] = "World",
  ["world:"] = "World",
  ["layout."] = "Layout",
  ["Box."] = "BoxType",
  ["Box:"] = "Box",
  ["box:"] = "Box",
}

local OPTION_PARAMETERS = { options = true, changes = true, body = true, style = true }

local function add(api, group, name)
  api[group] = api[group] or {}
  api[group][name] = true
end

local function read_folder(path)
  local texts = {}
  local listing = assert(io.popen("ls " .. path))
  for name in listing:lines() do
    texts[name:match("([^/]+)%.%a+$")] = host.read(name)
  end
  listing:close()
  return texts
end

-- boxwood.scene is for stock Lua, so it is asked here and not in a scene.
local function add_testing(api, files)
  local testing = require("boxwood.scene")
  local scene = [[
    scene:setup { width = 9, height = 9 }
    scene:add(Box(0, 0, 5, 5), { name = "a", body = { slope = { 0, 1 } }, stroke = "red" })
    scene:add(Box(0, 0, 5, 5), { fill = Image("a.png") })
    scene:on("draw", function(pen)
      pen:draw(Circle(1, 1, 1))
      pen:draw(Path { 0, 0, 5, 0, 5, 5 })
      pen:clip(Box(0, 0, 5, 5), function() pen:text(Point(1, 1), "a") end)
    end)]]
  local game = host.in_folder({ ["main.lua"] = scene, ["a.png"] = files["a.png"] }, function(folder)
    return testing.open(folder.path)
  end)
  local groups =
    { Testing = { testing }, Game = { getmetatable(game).__index }, Mark = game:draw() }
  for group, tables in pairs(groups) do
    for _, members in ipairs(tables) do
      for name in pairs(members) do
        add(api, group, name)
      end
    end
  end
  local _, message = pcall(testing.open, ".", { no_such_key = 1 })
  for key in message:match("known: (.*)"):gmatch("[%w_]+") do
    add(api, "Testing.open()", key)
  end
end

-- `prelude` is Lua that runs first.
local function real_api(prelude)
  local words =
    assert(io.popen([[grep -rhoE '"[a-z_0-9]+"' src/runtime src/scene src/formats src/looks]]))
  local files = { ["map.tmx"] = MAP, ["game.ldtk"] = PROJECT, ["words.txt"] = words:read("a") }
  words:close()
  files["a.png"] = host.read("spec/fuzz/seeds/media/dots.png")
  files["a.wav"] = host.read("spec/fuzz/seeds/media/beep.wav")
  local script = ("package.cpath = %q; %s\n%s"):format(
    package.cpath,
    prelude or "",
    host.read("spec/support/real_api.lua")
  )
  files["mods/probe/init.lua"] = "local mod = require 'boxwood.mod' storage.x = 1 return mod"
  files["mods/probe/mod.conf"], files["mods/refused/mod.conf"] = "version = 2", ""
  files["s.json"] =
    '{"format": 2, "storage": {}, "mods": {"probe": {}}, "versions": {"probe": "1"}}'
  local result = host.succeeded(
    host.run(script, { "--trust", "--mods", "mods", "--state", "s.json", "-o", "out.svg" }, files)
  )
  local api = {}
  for group, name in result.stdout:gmatch("(%S+)\t(%S+)\n") do
    add(api, group, name)
  end
  add_testing(api, files)
  local stock = "_G _VERSION assert collectgarbage coroutine debug dofile error getmetatable io "
    .. "ipairs load loadfile math next os package pairs pcall print rawequal rawget rawlen rawset "
    .. "require select setmetatable string table tonumber tostring type utf8 warn xpcall"
  for name in stock:gmatch("%S+") do
    api.globals[name] = nil
  end
  return api
end

-- Adds one file's classes, their parents, and the types of its functions' options.
local function parse_definitions(text, found)
  local class, options
  local locals = {}
  for line in text:gmatch("[^\n]+") do
    local name, parent = line:match("^%-%-%-@class ([%w.]+):? ?(%S*)")
    local field = line:match("^%-%-%-@field ([%w_]+)")
    local parameter, kind = line:match("^%-%-%-@param (%w+)%?? (.*)")
    local owner, member = line:match("^function (%w+)[.:]([%w_]+)")
    if name then
      class = name:gsub("^boxwood%.", "")
      found.parents[class] = parent:match("^boxwood%.(%w+)")
    elseif field then
      add(found.classes, class, field)
    elseif OPTION_PARAMETERS[parameter] then
      options = kind
    elseif owner then
      add(found.classes, locals[owner], member)
      found.options[("%s.%s()"):format(locals[owner], member)], options = options, nil
    elseif line:find("^local ") then
      locals[line:match("^local (%w+)")] = class
    elseif line:find("^%w+ = ") then
      add(found.classes, "globals", line:match("^%w+"))
      locals[line:match("^%w+")] = class
    end
  end
end

-- Classes that only describe arguments, or only lend their fields to others, are no groups.
local function defined_api(texts)
  local found = { classes = {}, parents = {}, options = {} }
  for _, text in pairs(texts) do
    parse_definitions(text, found)
  end
  local api, lenders = {}, { "BlockRows" }
  local function add_class(group, class)
    while class do
      for name in pairs(found.classes[class] or {}) do
        add(api, group, name)
      end
      table.insert(lenders, class ~= group and class)
      class = found.parents[class]
    end
  end
  for class in pairs(found.classes) do
    add_class(class, class)
  end
  for group, kind in pairs(found.options) do
    add_class(group, kind:match("^boxwood%.(%w+)"))
    for key in (kind:match("^%b{}") or ""):gmatch("([%w_]+)%??:") do
      add(api, group, key)
    end
  end
  for _, class in ipairs(lenders) do
    api[class] = nil
  end
  return api
end

-- The text at "page", or at "page#Word" under the heading that starts with that word.
local function section(pages, place)
  local page, word = place:match("^([^#]+)#?(.*)")
  local text = "\n" .. pages[page] .. "\n## "
  return word == "" and text or assert(text:match("\n##? " .. word .. "%f[%s](.-)\n## "), place)
end

local function places_of(group)
  for groups, places in pairs(SECTIONS) do
    if (" " .. groups .. " "):find(" " .. group .. " ", 1, true) then
      return places
    end
  end
  local class = group:match("^(%w+)%.")
  return class and places_of(class) or ""
end

-- Every word that is set as code in the group's sections.
local function documented_names(pages, group)
  local names = {}
  for place in places_of(group):gmatch("%S+") do
    for code in section(pages, place):gsub("```", "`"):gmatch("`(.-)`") do
      for word in code:gmatch("[%w_]+") do
        names[word] = true
      end
    end
  end
  return names
end

-- Reports what a section's tables list, in their first column, that none of its groups has.
local function check_tables(real, pages, report)
  local allowed = {}
  for group, names in pairs(real) do
    for place in places_of(group):gmatch("%S+#%S+") do
      for name in pairs(names) do
        add(allowed, place, name)
      end
    end
  end
  for place, names in pairs(allowed) do
    for cell in section(pages, place):gmatch("\n|([^|]*)") do
      for code in cell:gmatch("`(.-)`") do
        local listed = code:match("^([%l_]+)[({]") or code:match("^[%l_ ]+$") or ""
        for name in listed:gmatch("%S+") do
          if not names[name] then
            report("documented but not real", place, name)
          end
        end
      end
    end
  end
end

-- Reports mentions such as scene:add, on any page, of what is not there. File names are none.
local function check_mentions(real, pages, report)
  local extensions =
    { md = true, lua = true, h = true, png = true, svg = true, json = true, pdf = true }
  for page, text in pairs(pages) do
    for receiver, name in text:gmatch("%f[%w_](%a+[.:])([%a_]+)") do
      local class = page ~= "bump" and RECEIVERS[receiver]
      if class and not real[class][name] and not extensions[name] then
        report("documented but not real", class, name)
      end
    end
  end
end

local function differences(real, definitions, pages)
  local found, defined = {}, defined_api(definitions)
  local function report(kind, group, name)
    table.insert(found, ("%s: %s %s"):format(kind, group, name))
  end
  local function report_missing(kind, group, names, others)
    for name in pairs(names) do
      if not (others and others[name]) then
        report(kind, group, name)
      end
    end
  end
  for group, names in pairs(defined) do
    report_missing("defined but not real", group, names, real[group])
  end
  for group, names in pairs(real) do
    report_missing("real but not defined", group, names, defined[group])
    if not group:find("^Bump") then
      report_missing("real but not documented", group, names, documented_names(pages, group))
    end
  end
  check_tables(real, pages, report)
  check_mentions(real, pages, report)
  table.sort(found)
  return table.concat(found, "\n")
end

describe("the definitions, the reference and the real API", function()
  local real, definitions, pages

  lazy_setup(function()
    real = real_api()
  end)

  before_each(function()
    definitions, pages = read_folder("src/definitions/*.lua"), read_folder("docs/*.md docs/*/*.md")
  end)

  it("have the same names", function()
    assert.are.equal("", differences(real, definitions, pages))
  end)

  it("differ once the product gains a function", function()
    assert.are.equal(
      "real but not defined: Layout spiral\nreal but not documented: Layout spiral",
      differences(real_api('require("boxwood").layout.spiral = print'), definitions, pages)
    )
  end)

  -- The difference, the file, and the text to replace in it.
  for _, plant in ipairs({
    { "defined but not real: Box girth", "shapes.lua", "Shape:area", "Shape:girth" },
    { "real but not defined: Image tint", "looks.lua", "@field tint", "" },
    { "real but not documented: Stroke join", "looks.md", "`join`", "" },
    { "defined but not real: Scene clock", "scene.lua", "@field time", "@field clock" },
    { "defined but not real: Layout.pack() turn", "layout.lua", "@field rotate", "@field turn" },
    { "real but not defined: BoxType unit", "box.lua", "function BoxType.unit", "--" },
    { "real but not defined: Entity label", "entity.lua", "@field label", "" },
    { "real but not defined: Pen measure", "scene.lua", "function Pen:measure", "--" },
    { "real but not defined: BumpWorld toCell", "bump.lua", "function World:toCell", "--" },
    { "real but not defined: World.add() nudge", "world.lua", "@field nudge", "" },
    { "real but not documented: Point normalized", "geometry.md", "normalized", "" },
    {
      "real but not documented: Layout.pack() gap",
      "layout.md",
      "`gap` | 0 | kept between box",
      "",
    },
    { "documented but not real: geometry#Box girth", "geometry.md", "`corners", "`girth" },
    { "documented but not real: Scene leave", "frames.md", "scene:quit", "scene:leave" },
  }) do
    it("differ after a planted fault, " .. plant[1], function()
      local name, extension = plant[2]:match("(%w+)%.(%w+)")
      local texts = extension == "md" and pages or definitions
      assert.is_nil(differences(real, definitions, pages):find(plant[1], 1, true))
      texts[name] = texts[name]:gsub(plant[3], plant[4])
      assert.matches(plant[1], differences(real, definitions, pages), 1, true)
    end)
  end
end)
