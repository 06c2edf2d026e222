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
