-- Gives an object what it inherits from its template.
local documents = require("tiled.documents")
local fields = require("fields")
local properties = require("tiled.properties")
local shapes = require("tiled.shapes")

local templates = {}

---@class tiled.Template
---@field file levels.File
---@field object table these two as in the file
---@field tileset? table
---@field properties table<string, any>

---@param file levels.File
---@return tiled.Template
local function load_template(file)
  return file:once("template", function()
    local source = documents.expect(documents.parse(file), "template")
    local object = fields.table(source, "object")
    return {
      file = file,
      object = object,
      tileset = source.tileset and fields.table(source, "tileset"),
      properties = properties.own(object, file),
    }
  end)
end

---An instance overrides a name only with a name, a size only with a whole size, and a shape as a
---whole. It never inherits its place or its id.
---@param base table
---@param instance table
---@return table
local function instance_of(base, instance)
  local merged = fields.merged(base, instance)
  merged.x, merged.y, merged.id = instance.x, instance.y, instance.id
  merged.name = fields.text(instance, "name") or base.name
  merged.gid = fields.integer(instance, "gid", 0) ~= 0 and instance.gid or base.gid
  merged.class, merged.type = fields.class(instance) or fields.class(base), nil
  if fields.number(instance, "width", 0) <= 0 or fields.number(instance, "height", 0) <= 0 then
    merged.width, merged.height = base.width, base.height
  end
  local kind = shapes.kind(instance)
  if kind ~= "rectangle" and kind ~= "tile" then
    for _, key in ipairs(shapes.KINDS) do
      merged[key] = instance[key]
    end
  end
  return merged
end

---@param object table as in the file, with or without a template
---@param file levels.File
---@return table object as it would be written without one
---@return table<string, any> properties
---@return tiled.Template?
function templates.apply(object, file)
  local reference, own = fields.text(object, "template"), properties.own(object, file)
  if not reference then
    return object, own
  end
  local template = load_template(file:beside(reference))
  return instance_of(template.object, object), fields.merged(template.properties, own), template
end

return templates
