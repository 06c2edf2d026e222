-- Turns the regular expression by which a world finds its maps into a Lua pattern. It covers what
-- file names need: characters, classes and sets, repeats of those, two groups, and anchors.
local fields = require("fields")

local CLASSES = { d = "%d", w = "%w_", s = "%s" }
local LONGEST_NAME = 255

---@param regexp string
---@param at integer
---@return any never
local function refuse(regexp, at)
  return fields.fail(
    'cannot follow the pattern "%s" from "%s" on; list the maps in the world instead',
    regexp,
    string.sub(regexp, at)
  )
end

---@param member string of a set: a percent sign, or a backslash and what follows it
---@return string? member nil if Lua has none like it
local function escaped(member)
  local character = member == "%" and member or string.sub(member, 2)
  return CLASSES[character] or string.match(character, "%p") and ("%" .. character)
end

---What matches one character.
---@param regexp string
---@param at integer
---@return string item
---@return integer after
local function item_at(regexp, at)
  local set, after = string.match(regexp, "^%[([^][]+)%]()", at)
  if not set then
    set, after = string.match(regexp, "^(\\.)()", at)
  end
  if set then
    local members = string.gsub(set, "\\?.", function(member)
      if string.find(member, "^[%%\\]") then
        return escaped(member) or refuse(regexp, at)
      end
    end)
    return "[" .. members .. "]", after
  end
  local character = string.match(regexp, "^[^[{|*+?\\]", at) or refuse(regexp, at)
  return character ~= "." and string.gsub(character, "%p", "%%%0") or character, at + 1
end

---@param item string
---@param regexp string
---@param at integer just after the item
---@return string repeated the item itself, if no repeat follows
---@return integer after
local function with_repeat(item, regexp, at)
  local sign, lazy, after = string.match(regexp, "^([*+])(%??)()", at)
  if sign then
    return (sign == "+" and item or "") .. item .. (lazy == "" and "*" or "-"), after
  elseif string.sub(regexp, at, at) == "?" then
    return item .. "?", at + 1
  end
  local least, comma, most, after_count = string.match(regexp, "^{(%d+)(,?)(%d*)}()", at)
  if not least then
    return item, at
  end
  least, most = assert(tonumber(least)), tonumber(most)
  if math.max(least, most or 0) > LONGEST_NAME then
    refuse(regexp, at)
  end
  local rest = most and string.rep(item .. "?", most - least) or comma ~= "" and (item .. "*")
  return string.rep(item, least) .. (rest or ""), after_count
end

---@param regexp string
---@return string pattern whose two captures are a map's column and row
return function(regexp)
  local items, brackets, at = {}, "", 1
  while at <= #regexp do
    local item = string.sub(regexp, at, at)
    if item == "(" or item == ")" then
      brackets, at = brackets .. item, at + 1
    elseif (item == "^" and at == 1) or (item == "$" and at == #regexp) then
      at = at + 1
    else
      item, at = item_at(regexp, at)
      item, at = with_repeat(item, regexp, at)
    end
    items[#items + 1] = item
  end
  if brackets ~= "()()" then
    fields.fail('the pattern "%s" must have two groups, for the column and the row', regexp)
  end
  return table.concat(items)
end
