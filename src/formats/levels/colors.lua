-- The editors' colours, as integers of the form 0xRRGGBBAA.
local colors = { WHITE = 0xFFFFFFFF }

---@param bytes any[]
---@return integer
local function join(bytes)
  local color = 0
  for i = 1, 4 do
    color = color * 256 + math.floor(math.min(math.max(tonumber(bytes[i]) or 255, 0), 255) + 0.5)
  end
  return color
end

---@param color integer
---@return integer[]
local function split(color)
  return { string.byte(string.pack(">I4", color), 1, 4) }
end

---Tiled puts a colour's alpha first. A Lua export has a list of bytes.
---@param value any
---@return integer? color nil for anything else
function colors.read(value)
  if type(value) == "table" then
    return #value >= 3 and join(value) or nil
  end
  local digits = type(value) == "string" and string.match(value, "^#?(%x+)$") or ""
  if #digits == 6 or #digits == 8 then
    return tonumber(
      string.sub(digits, -6) .. (#digits == 8 and string.sub(digits, 1, 2) or "ff"),
      16
    )
  end
end

---@param color? string one of our own, in hexadecimal
---@return integer?
function colors.of_css(color)
  return color and tonumber(string.sub(color .. "ff", 2, 9), 16)
end

---@param color integer
---@return string
function colors.css(color)
  return color % 256 == 255 and string.format("#%06x", math.floor(color / 256))
    or string.format("#%08x", color)
end

---@param color integer
---@param other integer
---@return integer
function colors.multiply(color, other)
  if other == colors.WHITE then
    return color
  end
  local bytes, others = split(color), split(other)
  for i = 1, 4 do
    bytes[i] = bytes[i] * others[i] / 255
  end
  return join(bytes)
end

---@param color integer
---@param opacity number
---@return integer
function colors.faded(color, opacity)
  return colors.multiply(color, join({ 255, 255, 255, 255 * opacity }))
end

return colors
