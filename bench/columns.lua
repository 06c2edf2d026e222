-- Column layout against a sort of the same blocks, and how its time grows on awkward inputs.
local layout = require("boxwood").layout
local measure = require("bench.support.measure")

---@alias columns.Maker fun(i: integer, count: integer): number, number, number?

---@param count integer
---@param make columns.Maker gives the top, bottom and sort field of a block
---@return boxwood.BlockRows[] shuffled
local function blocks_of(count, make)
  math.randomseed(1)
  local blocks = {}
  for i = 1, count do
    local top, bottom, sort_field = make(i, count)
    local place = math.random(i)
    blocks[i] = blocks[place]
    blocks[place] = { top = top, bottom = bottom, sort_field = sort_field }
  end
  return blocks
end

---One connected group, as each block outlasts the start of the next.
---@type columns.Maker
local function timeline(i)
  local top = i + math.random()
  return top, top + 2 + 23 * math.random()
end

---@type { name: string, make: columns.Maker }[]
local shapes = {
  { name = "timeline", make = timeline },
  {
    name = "timeline by sort_field",
    make = function(i, count)
      local top, bottom = timeline(i, count)
      return top, bottom, math.random()
    end,
  },
  {
    name = "all on one row",
    make = function()
      return 0, 1
    end,
  },
  {
    name = "nested",
    make = function(i, count)
      return i, 2 * count - i
    end,
  },
  {
    name = "one chain by sort_field",
    make = function(i)
      return i, i + 2, i
    end,
  },
  {
    name = "half on the fullest row",
    make = function()
      return math.random(), math.random()
    end,
  },
  {
    name = "the same by sort_field",
    make = function()
      return math.random(), math.random(), math.random()
    end,
  },
}

---@param blocks boxwood.BlockRows[]
---@return fun()
local function laying_out(blocks)
  return function()
    layout.columns(blocks)
  end
end

---@param blocks boxwood.BlockRows[]
---@return fun(): number
local function sorting(blocks)
  return function()
    local copy = table.move(blocks, 1, #blocks, 1, {})
    local start = os.clock()
    table.sort(copy, function(a, b)
      return a.top < b.top
    end)
    return os.clock() - start
  end
end

measure.heading("layout.columns")
local blocks = blocks_of(100000, timeline)
local ours, theirs = measure.best(5, laying_out(blocks), sorting(blocks))
measure.speedup("100,000 blocks, depth 20, against table.sort", ours, theirs, 1)

measure.heading("layout.columns: time for 100,000 blocks over time for 10,000")
for _, shape in ipairs(shapes) do
  local few, many = blocks_of(10000, shape.make), blocks_of(100000, shape.make)
  local short, long = measure.best(3, laying_out(few), laying_out(many))
  measure.slowdown(shape.name, long, short, 15)
end
