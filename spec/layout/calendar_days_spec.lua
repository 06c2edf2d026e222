-- Holds column layout against a set of generated days that is kept beside the project.
local boxwood = require("boxwood")
local cases = require("spec.support.cases")
local rules = require("spec.layout.rules")

local Box, columns = boxwood.Box, boxwood.layout.columns

local function read_days()
  local days = (cases.read("columns") or {}).days
  for _, day in ipairs(days or {}) do
    day.blocks = rules.blocks(day.blocks)
    for i, block in ipairs(day.blocks) do
      block.sort_field = i
    end
  end
  return days
end

-- The simple rule: a block shares the width evenly with each whose top is within its own height.
local function simple_place(blocks, index)
  local block, sharers, before = blocks[index], 0, 0
  for i, other in ipairs(blocks) do
    if math.abs(other.top - block.top) < block.bottom - block.top then
      sharers, before = sharers + 1, before + (i < index and 1 or 0)
    end
  end
  return 100 * before / sharers, 100 / sharers
end

-- Its layout, if that leaves no overlap and no unused width.
local function sound_simple_layout(blocks)
  local boxes = {}
  for i, block in ipairs(blocks) do
    local left, width = simple_place(blocks, i)
    boxes[i] = Box(left, block.top, width - 1e-11, block.bottom - block.top)
  end
  return pcall(rules.assert_apart_and_widest, boxes, 0, 100, 0) and boxes
end

local function fill(boxes)
  local area, rows, reached = 0, 0, -math.huge
  table.sort(boxes, function(a, b)
    return a.top < b.top
  end)
  for _, box in ipairs(boxes) do
    area = area + box:area()
    rows = rows + math.max(0, box.bottom - math.max(box.top, reached))
    reached = math.max(reached, box.bottom)
  end
  return area / rows / 100
end

describe("layout.columns on 300 calendar days", function()
  local days = read_days()
  if not days then
    pending("needs their file")
    return
  end

  it("leaves no overlap, nothing to widen and no block under its share", function()
    assert.equal(300, #days)
    for _, day in ipairs(days) do
      local boxes = columns(day.blocks, { order = "start" })
      rules.assert_apart_and_widest(boxes, 0, 100, 0)
      rules.assert_least_width(day.blocks, boxes, 100, 0)
      rules.assert_apart_and_widest(columns(day.blocks), 0, 100, 0)
    end
  end)

  it("covers the area recorded for fair widths", function()
    for _, day in ipairs(days) do
      assert.near(day.prototype.fair.fill, fill(columns(day.blocks, { order = "start" })), 1e-6)
    end
  end)

  it("agrees with the simple rule wherever that is sound", function()
    local sound_days = 0
    for _, day in ipairs(days) do
      local expected = sound_simple_layout(day.blocks)
      if expected then
        sound_days = sound_days + 1
        for i, box in ipairs(columns(day.blocks)) do
          assert.near(expected[i].left, box.left, 1e-9)
          assert.near(expected[i].width, box.width, 1e-9)
        end
      end
    end
    assert.is_true(sound_days > 0)
  end)
end)
