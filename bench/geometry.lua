-- Boxwood's boxes against the table class that a Lua programmer would otherwise write.
local boxwood = require "boxwood"
local measure = require "bench.support.measure"

local ROUNDS, PAIRS, REPEATS = 9, 1000, 200

---@class bench.TableBox
---@field x number
---@field y number
---@field w number
---@field h number
local TableBox = {}
TableBox.__index = TableBox

local min, max, setmetatable = math.min, math.max, setmetatable

---@return bench.TableBox
function TableBox.new(x, y, w, h)
  return setmetatable({ x = x, y = y, w = w, h = h }, TableBox)
end

---@param other bench.TableBox
---@return bench.TableBox
function TableBox:union(other)
  local x, y = min(self.x, other.x), min(self.y, other.y)
  local right = max(self.x + self.w, other.x + other.w)
  local bottom = max(self.y + self.h, other.y + other.h)
  return setmetatable({ x = x, y = y, w = right - x, h = bottom - y }, TableBox)
end

---@param other bench.TableBox
---@return boolean
function TableBox:intersects(other)
  return self.x <= other.x + other.w
    and other.x <= self.x + self.w
    and self.y <= other.y + other.h
    and other.y <= self.y + self.h
end

---Half of the pairs meet; the others miss on each of the four sides alike.
---@param new function
---@return table firsts, table seconds
local function make_pairs(new)
  local misses = { { 30, 0 }, { -30, 0 }, { 0, 30 }, { 0, -30 } }
  local firsts, seconds = {}, {}
  math.randomseed(1)
  for i = 1, PAIRS do
    local x, y = math.random() * 1000, math.random() * 1000
    local shift = math.random(2) == 1 and { 5, 5 } or misses[math.random(4)]
    firsts[i], seconds[i] = new(x, y, 20.5, 20.5), new(x + shift[1], y + shift[2], 20.5, 20.5)
  end
  return firsts, seconds
end

---@param name string
---@param pass fun(new: function, firsts: table, seconds: table): any does PAIRS operations
---@param at_least? number
---@param constructor? any Box.new unless given
local function compare(name, pass, at_least, constructor)
  local function contender(new)
    local firsts, seconds = make_pairs(new)
    return function()
      for _ = 1, REPEATS do
        pass(new, firsts, seconds)
      end
    end
  end
  local ours, theirs =
    measure.best(ROUNDS, contender(constructor or boxwood.Box.new), contender(TableBox.new))
  measure.speedup(name, ours / (PAIRS * REPEATS), theirs / (PAIRS * REPEATS), at_least)
end

---@param new function
local function construct(new)
  for i = 1, PAIRS do
    new(i, 2.5, 30, 40)
  end
end

measure.heading("Boxes, against a plain Lua table class")

compare("a:union(b)", function(_, firsts, seconds)
  for i = 1, PAIRS do
    firsts[i]:union(seconds[i])
  end
end, 3)

compare("Box.new(x, y, w, h)", construct, 2)
compare("Box(x, y, w, h)", construct, 2, boxwood.Box)

compare("a:intersects(b), half hits", function(_, firsts, seconds)
  for i = 1, PAIRS do
    firsts[i]:intersects(seconds[i])
  end
end)

compare("reading b.x", function(_, firsts)
  local sum = 0
  for i = 1, PAIRS do
    sum = sum + firsts[i].x
  end
  return sum
end)

---A box in the middle of a solid field of tiles, so that every tile takes part.
---@param side integer
---@return fun()
local function escape(side)
  local tiles = {}
  for i = 0, side * side - 1 do
    local x, y = i % side * 10, math.floor(i / side) * 10
    tiles[i + 1] = boxwood.Box(x + math.random(), y + math.random(), 9, 9)
  end
  local box = boxwood.Box(side * 5, side * 5, 8, 8)
  return function()
    box:resolve(tiles)
  end
end

measure.heading("Resolving against a list")
local small, large = measure.best(5, escape(100), escape(316))
measure.slowdown("time for 100,000 boxes over 10,000", large, small, 15)

---Points on a circle.
---@param index integer
---@param count integer
---@return number x, number y
local function round(index, count)
  return math.cos(2 * math.pi * index / count), math.sin(2 * math.pi * index / count)
end

---Spikes of random lengths, so that an upright line cuts very many edges.
---@param index integer
---@param count integer
---@return number x, number y
local function star(index, count)
  local x, y = round(index, count)
  local reach = 0.01 + math.random()
  return x * reach, y * reach
end

---Long slanted teeth, whose bounds all overlap.
---@param index integer
---@param count integer
---@return number x, number y
local function comb(index, count)
  if index == count then
    return -count, 0
  end
  local reach = (index - 1) % 2 * count
  return reach, reach + index
end

---@return number x, number y
local function cloud()
  return math.random(), math.random()
end

---@param name string
---@param make fun(numbers: number[]): any
---@param place fun(index: integer, count: integer): number, number
local function compare_sizes(name, make, place)
  local function contender(count)
    local numbers = {}
    for i = 1, count do
      numbers[2 * i - 1], numbers[2 * i] = place(i, count)
    end
    return function()
      make(numbers)
    end
  end
  local few, many = measure.best(ROUNDS, contender(10000), contender(100000))
  measure.slowdown(name, many, few, 20)
end

measure.heading("Making a shape of 100,000 points, over one of 10,000")
compare_sizes("round polygon", boxwood.Polygon.new, round)
compare_sizes("star with random spikes", boxwood.Polygon.new, star)
compare_sizes("comb with slanted teeth", boxwood.Polygon.new, comb)
compare_sizes("hull of random points", boxwood.Polygon.hull, cloud)
compare_sizes("path through random points", boxwood.Path.new, cloud)
