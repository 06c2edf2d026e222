-- Seeded inputs for separate and pack, of the kinds that people have.
local Random = require "spec.support.random"
local Box, Point = require("boxwood").Box, require("boxwood").Point

local inputs = {}

---@class inputs.Kind
---@field name string
---@field density number the boxes' area over that of the field of their centres
---@field hubs? fun(count: integer): integer
---@field scatter? number about a hub

---@type inputs.Kind[]
inputs.kinds = {
  { name = "sparse", density = 0.2 },
  { name = "half full", density = 0.5 },
  { name = "dense", density = 0.9 },
  { name = "labels", density = 0.4 },
  {
    name = "clusters",
    density = 0.3,
    scatter = 0.2,
    hubs = function(count)
      return math.ceil(math.sqrt(count) / 3)
    end,
  },
  {
    name = "stacked",
    density = 0.3,
    scatter = 0,
    hubs = function(count)
      return math.ceil(count / 5)
    end,
  },
}

---@type inputs.Kind
inputs.one_spot = {
  name = "all on one spot",
  density = 1,
  scatter = 0,
  hubs = function()
    return 1
  end,
}

---@param kind inputs.Kind
---@param count integer
---@param seed integer
---@return boxwood.Box[]
function inputs.boxes(kind, count, seed)
  local random, sizes, area = Random.new(seed), {}, 0
  for i = 1, count do
    sizes[i] = kind.name == "labels" and Point(random:integer(30, 120), random:integer(12, 18))
      or Point(random:integer(5, 30), random:integer(5, 30)) * 2
    area = area + sizes[i].x * sizes[i].y
  end
  local field, hubs, boxes = math.sqrt(area / kind.density), {}, {}
  for i = 1, kind.hubs and kind.hubs(count) or count do
    hubs[i] = Point(random:number(0, field), random:number(0, field))
  end
  local sigma = (kind.scatter or 0) * field / math.sqrt(#hubs)
  for i, size in ipairs(sizes) do
    local radius = sigma * math.sqrt(-2 * math.log(1 - random:number()))
    local offset = Point(radius, 0):rotate(random:number(0, 2 * math.pi))
    boxes[i] = Box { center = (kind.hubs and random:pick(hubs) or hubs[i]) + offset, size = size }
  end
  return boxes
end

return inputs
