-- What each class of object in a level becomes. Every entity is tagged with its class.

local art = require("art")

---@type table<string, fun(box: boxwood.Box, properties: table<string, any>): boxwood.Entity>
local classes = {}

---@param box boxwood.Box
---@param class string
---@param body boxwood.Body
---@param fields boxwood.Fields
---@return boxwood.Entity
local function add(box, class, body, fields)
  fields.tags, fields.body = { class }, body
  return scene:add(box, fields)
end

function classes.player(box)
  local body = { kind = "actor", pushes = true, nudge = 6 }
  return add(box, "player", body, { name = "player", visible = false, home = box, facing = 1 })
end

-- It travels by `dx` and `dy` in `seconds`, and back again.
function classes.platform(box, properties)
  local fields = { fill = art.platform, home = box }
  fields.travel = Point(properties.dx or 0, properties.dy or 0)
  fields.seconds = properties.seconds or 2
  return add(box, "platform", { kind = "one_way" }, fields)
end

function classes.crate(box)
  return add(box, "crate", { kind = "actor" }, { fill = art.crate, home = box })
end

function classes.coin(box, properties)
  return add(box, "coin", { kind = "trigger" }, { visible = false, worth = properties.worth or 1 })
end

function classes.checkpoint(box)
  return add(box, "checkpoint", { kind = "trigger" }, { visible = false })
end

function classes.goal(box)
  return add(box, "goal", { kind = "trigger" }, { visible = false })
end

-- The map has tiles for the rest. These are for terrain that a script adds as objects.

function classes.ground(box)
  return add(box, "ground", {}, { fill = art.dirt })
end

-- `left` and `right` are the floor's height at either edge, as shares of the box's.
function classes.slope(box, properties)
  local slope = { properties.left or 0, properties.right or 1 }
  return add(box, "slope", { slope = slope }, { fill = art.dirt })
end

function classes.ledge(box)
  return add(box, "ledge", { kind = "one_way" }, { fill = art.ledge })
end

function classes.spikes(box)
  scene:add(box, { fill = art.spikes })
  return add(box:inflate(-4), "spikes", { kind = "trigger" }, { visible = false })
end

return classes
