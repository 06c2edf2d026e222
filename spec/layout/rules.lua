-- The rules of column layout, checked and worked out in the slow, obvious way.
local assert = require("luassert")

local rules = {}

local ROUNDING = 1e-9

local function collide(a, b)
  return a.top < b.bottom and b.top < a.bottom
end

-- Blocks from { top, bottom, sort_field } triples.
function rules.blocks(triples)
  local blocks = {}
  for i, triple in ipairs(triples) do
    blocks[i] = { top = triple[1], bottom = triple[2], sort_field = triple[3] }
  end
  return blocks
end

function rules.assert_apart_and_widest(boxes, x, width, gap)
  for i, box in ipairs(boxes) do
    local left, right, overlapped = x, x + width, nil
    for j, other in ipairs(boxes) do
      if i ~= j and collide(box, other) then
        overlapped = box:overlaps(other) and j or overlapped
        if other.left < box.left then
          left = math.max(left, other.right + gap)
        else
          right = math.min(right, other.left - gap)
        end
      end
    end
    assert(not overlapped, "two blocks overlap")
    assert(box.left >= x and box.right <= x + width, "a block sticks out")
    assert(math.abs(left - box.left) < ROUNDING, "a block's left edge is not against anything")
    assert(math.abs(right - box.right) < ROUNDING, "a block's right edge is not against anything")
  end
end

local function group_of(blocks, first)
  local group, seen = { first }, { [first] = true }
  for _, member in ipairs(group) do
    for _, other in ipairs(blocks) do
      if not seen[other] and collide(member, other) then
        seen[other] = true
        group[#group + 1] = other
      end
    end
  end
  return group
end

local function depth_of(group)
  local depth = 0
  for _, block in ipairs(group) do
    local on_row = 0
    for _, other in ipairs(group) do
      if other == block or (other.top <= block.top and collide(block, other)) then
        on_row = on_row + 1
      end
    end
    depth = math.max(depth, on_row)
  end
  return depth
end

function rules.assert_least_width(blocks, boxes, width, gap)
  local depths = {}
  for i, block in ipairs(blocks) do
    if not depths[block] then
      local group = group_of(blocks, block)
      local depth = depth_of(group)
      for _, member in ipairs(group) do
        depths[member] = depth
      end
    end
    local least = (width - gap * (depths[block] - 1)) / depths[block]
    assert(boxes[i].width > least - ROUNDING, "a block is narrower than its share")
  end
end

local function sorted_indices(blocks, key)
  local indices = {}
  for i in ipairs(blocks) do
    indices[i] = i
  end
  table.sort(indices, function(i, j)
    local a, a_tie = key(i)
    local b, b_tie = key(j)
    if a ~= b then
      return a < b
    elseif a_tie ~= b_tie then
      return a_tie < b_tie
    end
    return i < j
  end)
  return indices
end

-- Each gives the indices of the blocks from left to right.
function rules.order_by_sort_field(blocks)
  return sorted_indices(blocks, function(i)
    return blocks[i].sort_field
  end)
end

function rules.order_by_start(blocks)
  local columns = {}
  local by_start = sorted_indices(blocks, function(i)
    return blocks[i].top, -blocks[i].bottom
  end)
  for _, i in ipairs(by_start) do
    local taken = {}
    for j, column in pairs(columns) do
      taken[column] = taken[column] or collide(blocks[i], blocks[j])
    end
    local column = 1
    while taken[column] do
      column = column + 1
    end
    columns[i] = column
  end
  return sorted_indices(blocks, function(i)
    return columns[i]
  end)
end

-- For each place in the order, the places before it and after it of blocks that collide with it.
local function colliders(blocks, order)
  local before, after = {}, {}
  for i in ipairs(order) do
    before[i], after[i] = {}, {}
    for j = 1, i - 1 do
      if collide(blocks[order[i]], blocks[order[j]]) then
        table.insert(before[i], j)
        table.insert(after[j], i)
      end
    end
  end
  return before, after
end

-- How far each block reaches from one wall, and the furthest, when those still growing are `level`.
local function reaches(links, widths, level, first, last, step)
  local reach, furthest = {}, 0
  for i = first, last, step do
    local start = 0
    for _, j in ipairs(links[i]) do
      start = math.max(start, reach[j])
    end
    reach[i] = start + (widths[i] or level)
    furthest = math.max(furthest, reach[i])
  end
  return reach, furthest
end

-- Widths out of 100: finds by bisection how far all can grow, stops those that are stuck, repeats.
function rules.fair_widths(blocks, order)
  local before, after = colliders(blocks, order)
  local count, widths, by_input, stopped = #order, {}, {}, 0
  while stopped < count do
    local low, high = 0, 101
    for _ = 1, 45 do
      local middle = (low + high) / 2
      if select(2, reaches(before, widths, middle, 1, count, 1)) <= 100 + ROUNDING then
        low = middle
      else
        high = middle
      end
    end
    local from_left = reaches(before, widths, low, 1, count, 1)
    local from_right = reaches(after, widths, low, count, 1, -1)
    for i = 1, count do
      if not widths[i] and from_left[i] + from_right[i] - low > 100 - 1e-7 then
        widths[i], by_input[order[i]], stopped = low - ROUNDING, low, stopped + 1
      end
    end
  end
  return by_input
end

return rules
