-- Parses a file in whichever format its contents are.
local fields = require("fields")
local from_tmx = require("tiled.tmx")
local native = require("native")

local documents = {}

---A Lua export is data, so it runs with no globals, and only its tables are kept.
---@param path string
---@param text string
---@return any
local function run_export(path, text)
  local chunk, problem = load(text, "@" .. path, "t", {})
  if not chunk then
    error(problem, 0)
  end
  return chunk()
end

---@param file levels.File
---@return table? document nil if it is in no known format
function documents.parse(file)
  local text = file:read()
  local start = string.find(text, "%S") or 1
  local first = string.sub(text, start, start)
  local document
  if first == "<" then
    document = from_tmx(native.parse_xml(start == 1 and text or string.sub(text, start)), file)
  elseif first == "{" then
    document = native.parse_json(file.path, text)
  elseif string.lower(string.sub(file.path, -4)) == ".lua" then
    document = run_export(file.path, text)
  end
  return type(document) == "table" and document or nil
end

---@param document table?
---@param kind "map"|"tileset"|"template"
---@return table
function documents.expect(document, kind)
  if not document then
    fields.fail("not a Tiled %s in XML, JSON or Lua", kind)
  elseif (fields.text(document, "type") or kind) ~= kind then
    fields.fail("a Tiled %s expected, got %s", kind, document.type)
  end
  return document --[[@as table]]
end

return documents
