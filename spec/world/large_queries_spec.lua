local boxwood = require "boxwood"
local Random = require "spec.support.random"

local function counting_to(count)
  local numbers = {}
  for i = 1, count do
    numbers[i] = i
  end
  return table.concat(numbers, " ")
end

describe("a query that meets many bodies", function()
  it("lists them in the order added, whatever their number", function()
    local random, world = Random.new(1), boxwood.World()
    for count = 1, 600 do
      world:add(count, random:number(0, 900), random:number(0, 900), 5, 5)
      if count == 300 then -- from here on, a later body can reuse an earlier one's place
        world:remove(world:add("gone", 0, 0, 1, 1))
      end
      assert.equal(counting_to(count), table.concat(world:query(0, 0, 900, 900), " "))
    end
  end)

  for name, spread in pairs { clusters = 10, piles = 0 } do
    it(("finds them all in hundreds of %s"):format(name), function()
      local random, world, hubs = Random.new(2), boxwood.World(), 300
      for item = 1, hubs * 200 do
        local x, y = item % hubs % 20 * 1000, math.floor(item % hubs / 20) * 1000
        world:add(item, x + random:number(0, spread), y + random:number(0, spread), 1, 1)
      end
      assert.equal(counting_to(#world), table.concat(world:query(-1, -1, 1e5, 1e5), " "))
    end)
  end
end)
