-- A seeded generator that gives the same numbers on every Lua, which math.random does not.
local Random = {}
Random.__index = Random

local MODULUS = 2147483647

function Random.new(seed)
  local self = setmetatable({ state = seed % (MODULUS - 1) + 1.0 }, Random)
  for _ = 1, 3 do
    self:number() -- nearby seeds start with nearby numbers
  end
  return self
end

-- In [low, high), by default [0, 1).
function Random:number(low, high)
  self.state = self.state * 48271 % MODULUS
  low, high = low or 0, high or 1
  return low + (high - low) * (self.state - 1) / (MODULUS - 1)
end

-- In [low, high].
function Random:integer(low, high)
  return low + math.floor(self:number() * (high - low + 1))
end

function Random:chance(probability)
  return self:number() < probability
end

function Random:pick(list)
  return list[self:integer(1, #list)]
end

function Random:shuffle(list)
  for i = #list, 2, -1 do
    local j = self:integer(1, i)
    list[i], list[j] = list[j], list[i]
  end
  return list
end

-- Calls `check` with a generator for each seed. SEEDS=100 tries a hundred times as many.
function Random.for_seeds(count, check)
  for seed = 1, count * (tonumber(os.getenv "SEEDS" or "") or 1) do
    local ok, problem = pcall(check, Random.new(seed))
    if not ok then
      error(("seed %d: %s"):format(seed, tostring(problem)), 0)
    end
  end
end

return Random
