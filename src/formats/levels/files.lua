-- The files that one load reads, and what it keeps count of across them.
local fields = require("fields")

---@class levels.Access each raises if it cannot, or may not
---@field read fun(path: string): string
---@field list fun(folder: string): string[]
---@field open_image fun(path: string, transparent: integer?): userdata, integer, integer
---@field warn fun(message: string)

---@class levels.Image
---@field file userdata
---@field width integer
---@field height integer

---@class levels.Load
---@field access levels.Access
---@field first levels.File the one that was asked for
---@field totals table<string, number>
---@field known table<string, any> what has been read already, by kind and path
---@field warnings table<string|integer, any> lists them in order, and maps each kind to its own

---@class levels.File
---@field path string
---@field name string its path from the loaded file's folder, unless it is absolute
---@field load levels.Load
local File = {}
File.__index = File

local MOST = {
  cells = 100000000,
  layers = 10000,
  objects = 1000000,
  levels = 10000,
  ["class values"] = 1000000,
}

---@param path string
---@return string
local function folder_of(path)
  return string.match(path, "^.*/") or ""
end

---@param path string
---@return string
local function without_detours(path)
  local parts = {}
  for part in string.gmatch(path, "[^/]+") do
    if part == ".." and parts[1] and parts[#parts] ~= ".." then
      parts[#parts] = nil
    elseif part ~= "." then
      parts[#parts + 1] = part
    end
  end
  return table.concat(parts, "/")
end

---The file that this one refers to.
---@param reference string
---@return levels.File
function File:beside(reference)
  local path = string.gsub(reference, "\\", "/")
  local name = path
  if string.sub(path, 1, 1) ~= "/" then
    name, path = folder_of(self.name) .. path, folder_of(self.path) .. path
    name = string.sub(name, 1, 1) == "/" and name or without_detours(name)
  end
  return setmetatable({ path = path, name = name, load = self.load }, File)
end

---@return string
function File:stem()
  return (string.gsub(string.match(self.path, "[^/]*$"), "%.[^.]*$", ""))
end

---@return string
function File:read()
  return self.load.access.read(self.path)
end

---The names in its folder, or none if that is out of reach.
---@return string[]
function File:neighbours()
  local ok, names = pcall(self.load.access.list, folder_of(self.path) .. ".")
  return ok and names or {}
end

---Calls `make` for the first of each kind only.
---@generic T
---@param kind string
---@param make fun(): T
---@return T
function File:once(kind, make)
  local key, known = kind .. " " .. self.path, self.load.known
  if known[key] == nil then
    known[key] = fields.within(key, make)
  end
  return known[key]
end

---Each kind is reported once, with its first case.
---@param kind string what is left out, or changed
---@param case string
function File:warn(kind, case)
  local warnings = self.load.warnings
  if self ~= self.load.first then
    case = self.name .. ": " .. case
  end
  if not warnings[kind] then
    warnings[kind] = { kind = kind, first = case, count = 0, seen = {} }
    warnings[#warnings + 1] = warnings[kind]
  end
  local warning = warnings[kind]
  warning.count = warning.count + (warning.seen[case] and 0 or 1)
  warning.seen[case] = true
end

---Called once all has been read, so that a load that fails gives its error alone.
function File:give_warnings()
  for _, warning in ipairs(self.load.warnings) do
    local more = warning.count > 1 and string.format(", and %d more", warning.count - 1) or ""
    self.load.access.warn(
      string.format("%s: %s (%s%s)", self.path, warning.kind, warning.first, more)
    )
  end
end

---@param case string
function File:warn_of_image(case)
  self.load.first:warn("plain colours stand in for an image that cannot be used", case)
end

---@param transparent? integer
---@return levels.Image?
function File:image(transparent)
  return self:once("image " .. (transparent or ""), function()
    local ok, file, width, height = pcall(self.load.access.open_image, self.path, transparent)
    if not ok then
      self:warn_of_image(self.name .. ": " .. fields.cause_of(file))
    end
    return ok and { file = file, width = width, height = height }
  end) or nil
end

---@param what "cells"|"layers"|"objects"|"levels"|"class values"
---@param count number
function File:count_up(what, count)
  local totals = self.load.totals
  totals[what] = (totals[what] or 0) + count
  if totals[what] > MOST[what] then
    fields.fail("a map may have at most %d %s", MOST[what], what)
  end
end

---@param path string
---@param access levels.Access
---@return levels.File
return function(path, access)
  local load = { access = access, totals = {}, known = {}, warnings = {} }
  load.first = setmetatable({ path = path, name = string.match(path, "[^/]*$"), load = load }, File)
  return load.first
end
