-- Reads custom properties, with the defaults that a project file gives their classes.
local documents = require("tiled.documents")
local fields = require("fields")

local properties = {}

local FOLDERS_UP = 8 -- as far as a project file is looked for
local DEEPEST_CLASS = 20

---@param project levels.File
---@return table<string, table>
local function read_classes(project)
  local source, classes = documents.parse(project) or fields.fail("it is not JSON"), {}
  local older_types = fields.text(source, "objectTypesFile")
  if older_types then
    project:warn("the defaults in an object types file are left out", older_types)
  end
  for _, kind in ipairs(fields.list(source, "propertyTypes")) do
    if kind.type == "class" then
      fields.list(kind, "members")
      classes[fields.text(kind, "name") or ""] = fields.merged(kind, { file = project })
    end
  end
  return classes
end

---The nearest, beside the loaded file or above it.
---@param loaded levels.File
---@return levels.File?
local function find_project(loaded)
  for up = 0, FOLDERS_UP do
    local here, found = loaded:beside(string.rep("../", up) .. "any"), nil
    for _, name in ipairs(here:neighbours()) do
      if string.find(name, "%.tiled%-project$") then
        if found then
          loaded:warn("the classes of projects other than " .. found.name .. " are left out", name)
        end
        found = found or here:beside(name)
      end
    end
    if found then
      return found
    end
  end
end

---A map opens without its project in Tiled too, so a damaged one is no error.
---@param file levels.File
---@return table<string, table>
local function classes_for(file)
  local known = file.load.known
  if not known.classes then
    known.classes = {}
    local project = find_project(file.load.first)
    if project then
      local ok, classes = pcall(read_classes, project)
      if ok then
        known.classes = classes
      else
        project:warn("the defaults of classes are left out", fields.cause_of(classes))
      end
    end
  end
  return known.classes
end

local typed

---Some of a class's members have a value, without a type. The others have their defaults.
---@param given table
---@param class table?
---@param file levels.File
---@param depth integer
---@return table
local function members_of(given, class, file, depth)
  local members, declared = {}, {}
  for _, member in ipairs(class and class.members or {}) do
    local name = fields.text(member, "name") or ""
    declared[name] = member
    if class and given[name] == nil then
      members[name] = typed(member, class.file, depth)
    end
  end
  for name, value in next, given do
    local member = fields.merged(declared[name], { value = value })
    if type(value) == "table" then
      member = value.is_property and value or member
      member.type = member.type or (value[1] and "list" or "class")
    end
    members[name] = typed(member, file, depth)
  end
  return members
end

---@param property table with a `type` and a `value`
---@param file levels.File that holds it
---@param depth integer
---@return any
function typed(property, file, depth)
  local value, kind = property.value, property.type
  if depth > DEEPEST_CLASS then
    fields.fail("a property is nested too deeply")
  elseif kind == "int" or kind == "object" then
    return type(value) == "string" and math.tointeger(tonumber(value)) or value
  elseif kind == "float" then
    return tonumber(value) and tonumber(value) + 0.0 or value
  elseif kind == "bool" then
    return value == true or value == "true" or value == "1"
  elseif kind == "file" and type(value) == "string" and file ~= file.load.first then
    return (value == "" or string.find(value, "^%a+:")) and value or file:beside(value).name
  elseif kind == "list" and type(value) == "table" then
    local items = {}
    for position, item in ipairs(fields.list({ items = value }, "items")) do
      items[position] = typed(item, file, depth + 1)
    end
    return items
  elseif kind == "class" and type(value) == "table" then
    file:count_up("class values", 1)
    local name = property.propertytype or property.propertyType
    return members_of(value, name and classes_for(file)[name], file, depth + 1)
  end
  return value
end

---Files have a list of names, types and values. Lua exports have a plain table, and so has JSON
---from before Tiled 1.2, with the types beside it.
---@param source table
---@param file levels.File
---@return table<string, any>
function properties.own(source, file)
  local given, own = fields.table(source, "properties"), {}
  for _, property in ipairs(fields.list(source, "properties")) do
    own[fields.text(property, "name") or ""] = typed(property, file, 0)
  end
  for name, value in next, given[1] and {} or given do
    local is_reference = type(value) == "table" and next(value) == "id" and not next(value, "id")
    own[name] = is_reference and value.id
      or typed({ value = value, type = fields.table(source, "propertytypes")[name] }, file, 0)
  end
  return own
end

---@param name string?
---@param use "map"|"layer"|"tileset"|"tile"|"object"
---@param file levels.File
---@return table? class
function properties.class(name, use, file)
  local class = name and classes_for(file)[name]
  if not (class and type(class.useAs) == "table") then
    return class
  end
  for _, allowed in ipairs(class.useAs) do
    if allowed == use then
      return class
    end
  end
end

---@param name string?
---@param use "map"|"layer"|"tileset"|"tile"|"object"
---@param file levels.File
---@return table<string, any>?
function properties.defaults(name, use, file)
  local class = properties.class(name, use, file)
  return class and members_of({}, class, file, 0)
end

---@param source table
---@param use "map"|"layer"|"tileset"
---@param file levels.File
---@return table<string, any>
function properties.with_defaults(source, use, file)
  local defaults = properties.defaults(fields.text(source, "class"), use, file)
  return fields.merged(defaults, properties.own(source, file))
end

return properties
