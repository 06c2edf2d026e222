-- Plans the entities that scene:load makes of a level. Nothing is added until all are planned.
local art = require("art")
local bodies = require("bodies")
local colors = require("colors")
local fields = require("fields")
local open = require("files")
local outlines = require("outlines")
local patches = require("patches")
local read = require("read")
local Box = require("boxwood").Box

---@class levels.Options
---@field collidable? string[] names and classes of layers, groups, objects and tiles
---@field art? boolean
---@field exact? boolean
---@field level? string
---@field without_gids? boolean so that the entities are saved as they are without art

---@class levels.Plan
---@field shape any
---@field fields table
---@field properties table<string, any> to be fields too, where they can
---@field art? userdata
---@field first? integer these three are its share of the art
---@field columns? integer
---@field rows? integer
---@field after? integer for a backdrop, 1 more than the number of entities that are drawn before it

---@class levels.Plans
---@field entities levels.Plan[]
---@field backdrops levels.Plan[]
---@field art userdata[]
---@field background any

local BODY_FILLS = { solid = "#64748b", one_way = "#d97706", trigger = "#eab30866" }
local SCENERY_FILLS = { "#bfdbfe", "#bbf7d0", "#fde68a", "#fbcfe8", "#ddd6fe", "#a5f3fc" }
local OBJECT_COLORS = { "#2563eb", "#16a34a", "#dc2626", "#9333ea", "#0891b2", "#ea580c" }

---Tiled puts a colour's alpha first, and CSS last. A Lua export has a list of bytes.
---@param color any
---@return any
local function css_color(color)
  if type(color) == "table" and #color >= 3 then
    return string.format("#%08x", colors.read(color))
  end
  return type(color) == "string" and string.gsub(color, "^#(%x%x)(%x%x%x%x%x%x)$", "#%2%1") or color
end

---@param shape any
---@param source levels.Part|levels.Object
---@param layer levels.Layer
---@param own table
---@return levels.Plan
local function plan_of(shape, source, layer, own)
  local properties = fields.merged(source.properties)
  for _, name in ipairs({ "fill", "stroke", "text_color" }) do
    properties[name] = css_color(properties[name])
  end
  own.layer = layer.name
  if source.class and source.class ~= "" then
    own.tags = { source.class, table.unpack(source.tags or {}) }
  end
  if not layer.visible or source.visible == false then
    own.visible = false
  end
  local opacity = layer.opacity * (source.opacity or 1)
  own.opacity = opacity < 1 and opacity or nil
  own.body = own.body and (next(own.body) == nil or own.body)
  return { shape = shape, fields = own, properties = properties }
end

---@param object levels.Object
---@param body? boxwood.Body
---@param color string
---@param with_art? boolean
---@return table
local function fields_of(object, body, color, with_art)
  local own = { name = object.name ~= "" and object.name or nil, id = object.id, body = body }
  local text = object.text
  if body and not (text and with_art) then
    own.fill = BODY_FILLS[body.kind or "solid"]
  elseif text then
    own.label, own.font_size, own.fill, own.stroke = text.content, text.font_size, "none", "none"
    own.text_color, own.align = colors.css(text.color), text.align
  else
    own.fill, own.stroke = color .. "33", color
  end
  return own
end

---@alias levels.Piece { shape: any, body: boxwood.Body? } what one entity is made of

---@param object levels.Object
---@param rules levels.Rules
---@param class? string of one of its collision shapes
---@return table<string, any>
local function switches_of(object, rules, class)
  return rules.switches_for(object.name, object.class, class, table.unpack(object.tags or {}))
end

---@param object levels.Object
---@return boxwood.Box|boxwood.Point
local function bounds_of(object)
  local box = Box.of(outlines.corners(object.frame))
  return object.shape == "point" and box.min or box
end

---One piece. As a body, a tile is taken by the bounds of all its collision shapes.
---@param object levels.Object
---@param rules levels.Rules
---@return levels.Piece[]
local function rough_pieces(object, rules)
  local corners = object.collisions[1] and {} or outlines.corners(object.frame)
  for _, collision in ipairs(object.collisions) do
    local more = outlines.corners(collision.outline)
    table.move(more, 1, #more, #corners + 1, corners)
  end
  local properties = fields.merged(switches_of(object, rules), object.properties)
  local body = bodies.from(properties, corners, object.tile)
  return { { shape = body and Box.of(corners) or bounds_of(object), body = body } }
end

---One piece for each collision shape that has a body, or else the object's own shape.
---@param object levels.Object
---@param rules levels.Rules
---@return levels.Piece[]
local function exact_pieces(object, rules)
  local function on_crossing()
    rules.on_crossing("object " .. object.id)
  end
  local whole, pieces = { outline = object.frame, properties = object.properties }, {}
  for _, solid in ipairs(object.collisions[1] and object.collisions or { whole }) do
    local properties = fields.merged(switches_of(object, rules, solid.class), solid.properties)
    local corners = outlines.corners(solid.outline)
    local body = bodies.from(properties, corners, object.tile, true)
    if body then
      local shape = bodies.exact_shape(solid.outline, properties, body, on_crossing)
      table.insert(pieces, { shape = shape or Box.of(corners), body = body })
    end
  end
  pieces[1] = pieces[1]
    or { shape = outlines.exact(object.frame, on_crossing) or bounds_of(object) }
  return pieces
end

---@param plans levels.Plans
---@param layer levels.Layer
---@param color string
---@param rules levels.Rules
---@param options levels.Options
local function plan_objects(plans, layer, color, rules, options)
  local made, objects = {}, {}
  for _, object in ipairs(layer.objects) do
    local pieces_of = rules.exact and exact_pieces or rough_pieces
    for position, one in ipairs(fields.within("object " .. object.id, pieces_of, object, rules)) do
      local own = fields_of(object, one.body, color, options.art)
      own.name = position == 1 and own.name or nil
      own.gid = options.art and not options.without_gids and object.tile and object.tile.gid or nil
      made[#made + 1], objects[#objects + 1] = plan_of(one.shape, object, layer, own), object
    end
  end
  plans.art[#plans.art + 1] = art.of_objects(layer, made, objects, options.art == true)
  table.move(made, 1, #made, #plans.entities + 1, plans.entities)
end

---@param plans levels.Plans
---@param plan levels.Plan?
local function add_backdrop(plans, plan)
  if plan then
    plan.after, plans.backdrops[#plans.backdrops + 1] = #plans.entities + 1, plan
  end
end

---@param plans levels.Plans
---@param layer levels.Layer
---@param color string
---@param rules levels.Rules
---@param options levels.Options
local function plan_cells(plans, layer, color, rules, options)
  local function fill_of(part)
    return part.body and BODY_FILLS[part.body.kind or "solid"] or color
  end
  local parts, packed, places = patches.list_parts(layer, rules), nil, nil
  if options.art then
    packed, places = art.of_cells(layer, parts.firsts, fill_of)
    plans.art[#plans.art + 1] = packed
  end
  local models = {} -- by part; its plans share their tables
  patches.each(layer, parts, function(shape, part, is_first, column, row, columns, rows)
    local model = models[part]
      or plan_of(shape, part, layer, { body = part.body, fill = fill_of(part) })
    models[part] = model
    local own, properties = model.fields, model.properties
    local plan
    if packed and is_first then -- a table that is made whole need not grow
      plan = {
        shape = shape,
        fields = own,
        properties = properties,
        art = packed,
        first = layer.cells:copy(packed, places, column, row, columns, rows),
        columns = columns,
        rows = rows,
      }
    else
      plan = { shape = shape, fields = own, properties = properties, art = packed }
    end
    if not part.is_backdrop then
      plans.entities[#plans.entities + 1] = plan
    elseif packed and layer.visible then
      plan.fields = { opacity = layer.opacity }
      add_backdrop(plans, plan)
    end
  end)
  layer.cells:release()
end

---@param named table<string, boolean> those of `collidable`, each true once it has been seen
---@param ... string?
---@return boolean
local function is_named(named, ...)
  local found = false
  for i = 1, select("#", ...) do
    local name = select(i, ...)
    if named[name or false] ~= nil then
      named[name], found = true, true
    end
  end
  return found
end

---@param layer levels.Layer
---@param place string how messages name it
---@param file levels.File
---@param named table<string, boolean>
---@param options levels.Options
---@return levels.Rules
local function rules_for(layer, place, file, named, options)
  local switches = bodies.switches(layer.inherited)
  local by_name = is_named(named, layer.name, table.unpack(layer.groups))
  local by_class =
    is_named(named, layer.class ~= "" and layer.class or nil, table.unpack(layer.group_classes))
  switches.collidable = by_name or by_class or switches.collidable
  return {
    exact = options.exact == true,
    switches_for = function(...)
      return is_named(named, ...) and fields.merged(switches, { collidable = true }) or switches
    end,
    on_crossing = function(case)
      file:warn("a polygon that crosses itself is taken by its hull", place .. ": " .. case)
    end,
  }
end

---@param file levels.File
---@param options levels.Options
---@return levels.Plans
local function plan_level(file, options)
  local level, named, count = read(file, options.level), {}, 0
  local plans =
    { entities = {}, backdrops = {}, art = {}, background = css_color(level.background) }
  for _, name in ipairs(options.collidable or {}) do
    named[name] = false
  end
  for _, name in ipairs(level.names or {}) do
    is_named(named, name)
  end
  for _, layer in ipairs(level.layers) do
    local place = string.format('layer "%s"', layer.name)
    if level.levels[2] then
      place = string.format('level "%s": %s', layer.level, place)
    end
    if not layer.picture then
      local palette = layer.cells and SCENERY_FILLS or OBJECT_COLORS
      local plan_layer = layer.cells and plan_cells or plan_objects
      local rules = rules_for(layer, place, file, named, options)
      fields.within(place, plan_layer, plans, layer, palette[count % #palette + 1], rules, options)
      count = count + 1
    elseif options.art then
      local plan = fields.within(place, art.of_picture, layer)
      plans.art[#plans.art + 1] = plan and plan.art
      add_backdrop(plans, plan)
    end
  end
  for _, name in ipairs(options.collidable or {}) do
    if not named[name] then
      fields.fail('collidable names "%s", but no layer, object or class has that name', name)
    end
  end
  file:give_warnings()
  return plans
end

---@param path string
---@param access levels.Access
---@param options levels.Options
---@return levels.Plans
return function(path, access, options)
  return fields.within(path, plan_level, open(path, access), options)
end
