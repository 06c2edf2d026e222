-- Reads the members of a parsed level file, none of which can be trusted to have its type.
local fields = {}

local MOST_NAMES_SHOWN = 20

---@param format string
---@param ... any
---@return any never
function fields.fail(format, ...)
  error(string.format(format, ...), 0)
end

---An error's message, without a line of our own.
---@param problem any
---@return string
function fields.cause_of(problem)
  return (string.gsub(tostring(problem), "^boxwood%.levels%.[%w.]+:%d+: ", ""))
end

---Calls `action`, and puts `place` before the message of any error that it raises.
---@param place string
---@param action function
---@param ... any
---@return any
function fields.within(place, action, ...)
  local ok, result = pcall(action, ...)
  if not ok then
    local cause = fields.cause_of(result)
    error(string.sub(cause, 1, #place + 1) == place .. ":" and cause or place .. ": " .. cause, 0)
  end
  return result
end

---@param value any
---@return string
local function describe(value)
  if type(value) == "string" then
    return '"' .. string.sub(value, 1, 40) .. '"'
  end
  return (type(value) == "table" or type(value) == "function") and "a " .. type(value)
    or tostring(value)
end

---XML gives every number as text.
---@param source table
---@param key string
---@param default? number without one, the member is required
---@return number
function fields.number(source, key, default)
  local value = source[key]
  if value == nil then
    return default or fields.fail("%s is missing", key)
  end
  local number = tonumber(value)
  if not (number and math.abs(number) < 1e15) then
    fields.fail("%s must be a number, got %s", key, describe(value))
  end
  return number --[[@as number]]
end

---@param source table
---@param key string
---@param default? integer
---@return integer
function fields.integer(source, key, default)
  local integer = math.tointeger(fields.number(source, key, default))
  if not integer then
    fields.fail("%s must be a whole number, got %s", key, describe(source[key]))
  end
  return integer --[[@as integer]]
end

---@param source table
---@param key string
---@param default? number
---@return number
function fields.size(source, key, default)
  local size = fields.number(source, key, default)
  if size < 0 then
    fields.fail("%s must not be negative, got %s", key, size)
  end
  return size
end

---From 0 to 1, and 1 if it is absent.
---@param source table
---@param key string
---@return number
function fields.share(source, key)
  return math.min(math.max(fields.number(source, key, 1), 0), 1)
end

---@param source table
---@param key string of a list
---@param count integer
---@return number ...
function fields.numbers(source, key, count)
  local list, numbers = fields.table(source, key), {}
  for position = 1, count do
    numbers[position] = fields.number({ [key] = list[position] }, key)
  end
  return table.unpack(numbers)
end

---@param source table
---@param key string
---@return boolean
function fields.is_on(source, key)
  return source[key] == true or source[key] == "1" or source[key] == 1
end

---@param source table
---@param key string|integer
---@return string? text nil if it is absent or empty
function fields.text(source, key)
  local value = source[key]
  if value ~= nil and type(value) ~= "string" then
    fields.fail("%s must be text, got %s", key, describe(value))
  end
  return value ~= "" and value or nil
end

---@param source table
---@param key string
---@return table
function fields.table(source, key)
  local value = source[key] or {}
  if type(value) ~= "table" then
    fields.fail("%s must be a table, got %s", key, describe(value))
  end
  return value
end

---@param source table
---@param key string
---@return table[]
function fields.list(source, key)
  local list = fields.table(source, key)
  for position = 1, #list do -- ipairs would stop at a null
    local entry = list[position]
    if type(entry) ~= "table" then
      fields.fail("entry %d of %s must be a table, got %s", position, key, describe(entry))
    end
  end
  return list
end

---@param source table
---@return boolean
function fields.visible(source)
  return source.visible ~= false and source.visible ~= "0" and source.visible ~= 0
end

---Tiled 1.9 renamed `type` to `class`, and 1.10 named it back.
---@param source table an object or a tile
---@return string?
function fields.class(source)
  return fields.text(source, "class") or fields.text(source, "type")
end

---@param ... table? later ones win
---@return table
function fields.merged(...)
  local merged = {}
  for i = 1, select("#", ...) do
    for key, value in next, select(i, ...) or {} do -- pairs would sort the keys
      merged[key] = value
    end
  end
  return merged
end

---@param source table
---@return integer[] keys those that are integers
function fields.sorted_keys(source)
  local keys = {}
  for key in next, source do
    keys[#keys + 1] = math.type(key) == "integer" and key or nil
  end
  table.sort(keys)
  return keys
end

---@generic T: { name: string, other_name: any }
---@param levels T[]
---@param name? string
---@return T[] picked the first of that name, or without a name all
function fields.pick_named(levels, name)
  if not name then
    return levels
  end
  local names = {}
  for position, level in ipairs(levels) do
    if level.name == name or level.other_name == name then
      return { level }
    end
    names[position] = level.name
  end
  local known = table.concat(names, ", ", 1, math.min(#names, MOST_NAMES_SHOWN))
  local more = #names > MOST_NAMES_SHOWN and ", ..." or ""
  return fields.fail('there is no level "%s"; known: %s%s', name, known, more)
end

return fields
