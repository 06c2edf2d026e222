-- Turns Tiled's XML into the structure of its JSON, so that the rest reads one structure only.
local fields = require("fields")

---@class tiled.Element
---@field tag string
---@field attributes table<string, string>
---@field text? string
---@field [integer] tiled.Element

local FOR_THE_EDITOR =
  { editorsettings = true, terraintypes = true, transformations = true, wangsets = true }

local convert
local unknown_tags ---@type string[] in the document in hand

---@param parent table
---@param key string
---@param value any
local function append(parent, key, value)
  parent[key] = type(parent[key]) == "table" and parent[key] or {}
  table.insert(parent[key], value)
end

---@param element tiled.Element a property, or an item of a list
---@return table
local function property_of(element)
  local property = convert(element)
  if property.type == "class" then
    property.value = {}
    for _, member in ipairs(fields.list(property, "properties")) do
      member.is_property, property.value[member.name or ""] = true, member
    end
  elseif property.type == "list" then
    property.value = property.items or {}
  else
    property.value = property.value or element.text or ""
  end
  return property
end

---@param element tiled.Element
---@return table[]
local function points_of(element)
  local points = {}
  for pair in string.gmatch(element.attributes.points or "", "%S+") do
    local x, y = string.match(pair, "^([^,]*),?(.*)$")
    points[#points + 1] = { x = x, y = y }
  end
  return points
end

---What each kind of child adds to its parent.
---@type table<string, fun(parent: table, child: tiled.Element, parent_tag: string)>
local adopters = {
  properties = function(parent, child)
    for _, property in ipairs(child) do
      append(parent, "properties", property_of(property))
    end
  end,
  item = function(parent, child)
    append(parent, "items", property_of(child))
  end,
  tileset = function(parent, child, parent_tag)
    if parent_tag == "template" then
      parent.tileset = convert(child)
    else
      append(parent, "tilesets", convert(child))
    end
  end,
  object = function(parent, child, parent_tag)
    if parent_tag == "template" then
      parent.object = convert(child)
    else
      append(parent, "objects", convert(child))
    end
  end,
  tile = function(parent, child)
    append(parent, "tiles", convert(child))
  end,
  image = function(parent, child)
    local image = child.attributes
    parent.imagewidth, parent.imageheight = image.width, image.height
    parent.image, parent.transparentcolor, parent.embeds_image =
      image.source, image.trans, child[1] ~= nil
  end,
  grid = function(parent, child)
    parent.grid = child.attributes
  end,
  animation = function(parent, child)
    for _, frame in ipairs(child) do
      append(parent, "animation", frame.attributes)
    end
  end,
  tileoffset = function(parent, child)
    parent.tileoffset = child.attributes
  end,
  data = function(parent, child)
    parent.encoding, parent.compression = child.attributes.encoding, child.attributes.compression
    parent.data = child.text or ""
    for _, chunk in ipairs(child) do
      append(parent, "chunks", fields.merged(chunk.attributes, { data = chunk.text or "" }))
    end
  end,
  text = function(parent, child)
    parent.text = fields.merged(child.attributes, { text = child.text })
  end,
}

for tag, kind in pairs({
  layer = "tilelayer",
  objectgroup = "objectgroup",
  group = "group",
  imagelayer = "imagelayer",
}) do
  adopters[tag] = function(parent, child, parent_tag)
    local layer = convert(child)
    layer.type = kind
    if parent_tag == "tile" then
      parent.objectgroup = layer
    else
      append(parent, "layers", layer)
    end
  end
end

for tag, is_path in pairs({
  ellipse = false,
  point = false,
  capsule = false,
  polygon = true,
  polyline = true,
}) do
  adopters[tag] = function(parent, child)
    parent[tag] = not is_path or points_of(child)
  end
end

---@param element tiled.Element
---@return table
function convert(element)
  local converted = element.attributes
  for _, child in ipairs(element) do
    if adopters[child.tag] then
      adopters[child.tag](converted, child, element.tag)
    elseif not FOR_THE_EDITOR[child.tag] then
      table.insert(unknown_tags, child.tag)
    end
  end
  return converted
end

---@param root tiled.Element
---@param file levels.File
---@return table
return function(root, file)
  unknown_tags = {}
  local document = convert(root)
  for _, tag in ipairs(unknown_tags) do
    file:warn("elements of an unknown kind are left out", "<" .. tag .. ">")
  end
  document.type = root.tag
  return document
end
