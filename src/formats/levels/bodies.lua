-- The body that a level's properties ask for.
local fields = require("fields")
local outlines = require("outlines")
local Box = require("boxwood").Box

local bodies = {}

---Editors without typed properties give "true".
---@param value any
---@return boolean?
local function switch(value)
  if value == nil then
    return nil
  end
  return value == true or value == "true" or value == 1 or value == "1"
end

---@param value any
---@return number?, number?
local function slope_ends(value)
  if type(value) == "table" then
    return tonumber(value.left or value[1] or 0), tonumber(value.right or value[2] or 0)
  end
  local left, right = string.match(tostring(value), "^[%s{]*([%d.]+)[%s,]+([%d.]+)[%s}]*$")
  return tonumber(left), tonumber(right)
end

---The heights of an outline's top at its left and right edges, as a body's `slope` takes them.
---@param outline boxwood.Point[]
---@return number[]
local function top_of(outline)
  local box, slope = Box.of(outline), { 0, 0 }
  local near = box.width / 64 -- corners are placed by hand
  for _, point in ipairs(outline) do
    local share = box.height > 0 and (box.bottom - point.y) / box.height or 1
    for side, edge in ipairs({ box.left, box.right }) do
      slope[side] = math.abs(point.x - edge) <= near and math.max(slope[side], share) or slope[side]
    end
  end
  return slope
end

---@param value any
---@param outline boxwood.Point[]
---@param tile? levels.Flips
---@return number[]?
local function slope_of(value, outline, tile)
  local upturned = tile and (tile.flipped_vertically or tile.flipped_diagonally)
  if not value or value == "" or value == "false" then
    return nil
  elseif switch(value) then
    return top_of(outline)
  end
  local left, right = slope_ends(value)
  if not (left and right and math.min(left, right) >= 0 and math.max(left, right) <= 1) then
    fields.fail('slope must be true, or two shares from 0 to 1 such as "0, 1", got %s', value)
  elseif not upturned then -- a ceiling cannot slope
    return tile and tile.flipped_horizontally and { right, left } or { left, right }
  end
end

---@param properties table<string, any>
---@param outline boxwood.Point[]
---@param tile? levels.Flips
---@param exact? boolean a slope may then be upside down
---@return boxwood.Body?
function bodies.from(properties, outline, tile, exact)
  local kind = switch(properties.trigger) and "trigger"
    or switch(properties.one_way) and "one_way"
    or nil
  local slope = slope_of(properties.slope, outline, tile)
  local collidable = switch(properties.collidable)
  local is_ceiling = exact and not switch(properties.slope) and slope_ends(properties.slope or "")
  if collidable == false or not (collidable or kind or slope or is_ceiling) then
    return nil
  end
  local is_flat = not slope or (slope[1] == 1 and slope[2] == 1)
  return { kind = kind, slope = not is_flat and slope or nil }
end

---The true shape, which then takes the place of the body's `slope`.
---@param outline levels.Outline
---@param properties table<string, any>
---@param body? boxwood.Body
---@param on_crossing fun()
---@return boxwood.Circle|boxwood.Polygon|boxwood.Path|nil shape nil if it is just its bounds
function bodies.exact_shape(outline, properties, body, on_crossing)
  local left, right = slope_ends(body and not switch(properties.slope) and properties.slope or "")
  local is_ramp = outline.kind == "rectangle" and not outlines.is_upright(outline)
  local shape
  if is_ramp and left and right and math.min(left, right) < 1 then
    shape = outlines.ramp(outline, left, right)
  else
    shape = outlines.exact(outline, on_crossing)
  end
  if shape and body then
    body.slope = nil
  end
  return shape
end

---The properties that decide a body, which a layer hands down to what is on it.
---@param properties table<string, any>
---@return table<string, any>
function bodies.switches(properties)
  return {
    collidable = properties.collidable,
    one_way = properties.one_way,
    trigger = properties.trigger,
    slope = properties.slope,
  }
end

return bodies
