local boxwood = require("boxwood")
local rules = require("spec.layout.rules")

local Box, coordinates = boxwood.Box, boxwood.layout.coordinates

describe("layout.coordinates", function()
  it("gives top, left, height and width", function()
    local blocks = rules.blocks({ { 8, 10 }, { 9, 11 } })
    assert.equal("9 50% 2 50%", table.concat(coordinates(blocks[2], blocks), " "))
  end)

  it("gives left as a percentage for a block on its own too", function()
    local block = { top = 0.5, bottom = 2 }
    assert.same({ 0.5, "0%", 1.5, "100%" }, coordinates(block, { block }))
  end)

  it("keeps the block's own top and a positive height when rows run upward", function()
    local blocks = rules.blocks({ { 9, 7, 2 }, { 10, 8, 1 } })
    assert.same({ 9, "50%", 2, "50%" }, coordinates(blocks[1], blocks))
  end)

  it("does not round thirds to whole percents", function()
    local blocks = rules.blocks({ { 0, 1 }, { 0, 1 }, { 0, 1 } })
    assert.same({ 0, "66.666666666667%", 1, "33.333333333333%" }, coordinates(blocks[3], blocks))
  end)

  it("gives equal boxes places of their own, and a copy the first of them", function()
    local boxes = { Box(0, 0, 1, 1), Box(0, 0, 1, 1) }
    assert.equal("50%", coordinates(boxes[2], boxes)[2])
    assert.equal("0%", coordinates(Box(0, 0, 1, 1), boxes)[2])
  end)

  it("refuses a block that is not in the list, and a list that is missing", function()
    local block = { top = 0, bottom = 1 }
    assert.error_matches(function()
      coordinates(block, rules.blocks({ { 0, 1 } }))
    end, "#1 .*the block is not in the list")
    assert.error_matches(function()
      coordinates(block)
    end, "#2 .*list of blocks expected")
    assert.error_matches(coordinates, "#1 .*top and bottom expected, got no value")
  end)
end)
