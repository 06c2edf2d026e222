local Random = require "spec.support.random"
local cases = require "spec.support.cases"
local rules = require "spec.layout.rules"
local columns = require("boxwood").layout.columns

local function area(blocks, options)
  local sum = 0
  for _, box in ipairs(columns(blocks, options)) do
    sum = sum + box:area()
  end
  return sum
end

describe('layout.columns with order = "fill"', function()
  it("keeps every rule, and never covers less than by start", function()
    local gains = 0
    Random.for_seeds(100, function(random)
      local blocks, gap = {}, random:pick { 0, 1.5 }
      for i = 1, random:integer(0, 16) do
        local top = random:integer(0, 20)
        blocks[i] = { top = top, bottom = top + random:integer(1, 8) }
      end
      local options = { order = "fill", gap = gap, x = 7 }
      local filled = columns(blocks, options)
      rules.assert_apart_and_widest(filled, 7, 100, gap)
      rules.assert_least_width(blocks, filled, 100, gap)
      assert.same(filled, columns(blocks, options))
      local gain = area(blocks, options) - area(blocks, { gap = gap })
      assert.is_true(gain > -1e-9)
      gains = gains + gain
    end)
    assert.is_true(gains > 100)
  end)

  cases.it("columns", "reaches 97.5% of the bound, and always the classic layout", function(shared)
    local fills, bounds = 0, 0
    for _, day in ipairs(shared.days) do
      local blocks = rules.blocks(day.blocks)
      local fill = day.prototype.fair.fill * area(blocks, { order = "fill" }) / area(blocks)
      assert.is_true(fill >= day.peers.classic.fill - 1e-5, "day " .. day.id)
      fills, bounds = fills + fill, bounds + day.fill_bound
    end
    assert.is_true(fills / bounds >= 0.975)
  end)
end)
