-- Small Tiled maps for the specs, and ways to run them.
local host = require("spec.support.host")

local maps = {}

maps.TILESET = '<tileset firstgid="1" name="t" tilewidth="10" tileheight="10">%s</tileset>'

-- A map of 10 x 10 tiles. `attributes` replace the usual size and orientation.
function maps.tmx(contents, attributes)
  return ('<?xml version="1.0" encoding="UTF-8"?>\n<map tilewidth="10" tileheight="10" %s>\n%s\n</map>\n'):format(
    attributes or 'orientation="orthogonal" width="3" height="2"',
    contents
  )
end

function maps.properties(...)
  local list = {}
  for i, property in ipairs({ ... }) do
    list[i] = ('<property name="%s" type="%s" value="%s"/>'):format(table.unpack(property))
  end
  return "<properties>" .. table.concat(list) .. "</properties>"
end

maps.SOLID = maps.properties({ "collidable", "bool", "true" })

function maps.layer(data, attributes, contents)
  return ('<layer name="ground" width="3" height="2">%s<data %s>%s</data></layer>'):format(
    contents or "",
    attributes or 'encoding="csv"',
    data
  )
end

function maps.objects(...)
  return '<objectgroup name="things">' .. table.concat({ ... }) .. "</objectgroup>"
end

function maps.tile(id, ...)
  return ('<tile id="%d">%s</tile>'):format(id, table.concat({ ... }))
end

-- What `maps.run` gives its script. `shapes` lists entities as "Kind left,top,right,bottom", with
-- the corners of a polygon or path in place of its edges, and a star for a body.
local PRELUDE = [[
  local load_map = require("boxwood.tiled").load
  local function short(...)
    local words = {}
    for i, number in ipairs({ ... }) do words[i] = ("%g"):format(math.floor(number * 100 + 0.5) / 100) end
    return table.concat(words, ",")
  end
  local function edges(box) return short(box.left, box.top, box.right, box.bottom) end
  local function shapes(entities)
    for _, entity in ipairs(entities) do
      local shape, corners = entity.shape, {}
      local kind = tostring(shape):match("%a+")
      for i, point in ipairs((kind == "Polygon" or kind == "Path") and shape.points or {}) do
        corners[i] = short(point.x, point.y)
      end
      table.sort(corners)
      local place = corners[1] and #corners < 9 and table.concat(corners, " ") or edges(Box.of({ shape }))
      print(kind .. (entity.body and "* " or " ") .. place)
    end
  end
]]

-- The lines that a script prints, with spaces for tabs, and then its warnings. `files` may be
-- the text of m.tmx alone.
function maps.run(files, script, arguments)
  files = type(files) == "table" and files or { ["m.tmx"] = files }
  local result = host.succeeded(host.run(PRELUDE .. script, arguments or {}, files))
  local lines, warnings = {}, {}
  for line in result.stdout:gmatch("[^\n]+") do
    lines[#lines + 1] = line:gsub("\t", " ")
  end
  for line in result.stderr:gmatch("warning: ([^\n]+)") do
    warnings[#warnings + 1] = line
  end
  return lines, warnings
end

-- The message with which scene:load refuses, once it is sure that nothing was added.
function maps.refusal(files, path, options)
  local script = "print(select(2, pcall(scene.load, scene, %q, %s))) assert(not scene:each()())"
  return maps.run(files, script:format(path, options or "nil"))[1]
end

-- Prints each layer's boxes as "left,top,right,bottom", after a tile's gid.
maps.LIST = [[
  local function edges(box)
    local function short(number) return ("%g"):format(math.floor(number * 1000 + 0.5) / 1000) end
    return table.concat({ short(box.left), short(box.top), short(box.right), short(box.bottom) }, ",")
  end
  local map = require("boxwood.tiled").load(scene.args[1])
  local words = {}
  for _, layer in ipairs(map.layers) do
    for _, tile in ipairs(layer.tiles or {}) do words[#words + 1] = tile.gid .. "@" .. edges(tile.box) end
    for _, object in ipairs(layer.objects or {}) do words[#words + 1] = edges(object.box) end
  end
]]

-- What `script` prints after maps.LIST, by default the boxes; or else the error message.
function maps.read(files, name, script)
  local text = maps.LIST .. (script or 'io.write(table.concat(words, " "))')
  local result = host.run(
    text,
    { "--", name or "m.tmx" },
    type(files) == "table" and files or { ["m.tmx"] = files }
  )
  return result.status == 0 and result.stdout or result.stderr, result.status
end

return maps
