-- Lists of boxes for the specs of layouts, and what they ask of them.
local boxes = {}

function boxes.copies(count, value)
  local list = {}
  for i = 1, count do
    list[i] = value
  end
  return list
end

-- Exactly apart, and by the gap but for rounding.
function boxes.assert_apart(list, gap, rounding)
  for i, a in ipairs(list) do
    for j = i + 1, #list do
      local b = list[j]
      local distance =
        math.max(b.left - a.right, a.left - b.right, b.top - a.bottom, a.top - b.bottom)
      if a:overlaps(b) or (gap > 0 and distance < gap - rounding) then
        error(("boxes %d and %d are too close: %s, %s"):format(i, j, tostring(a), tostring(b)))
      end
    end
  end
end

function boxes.have_same_size(a, b, rounding)
  return (a.size - b.size):length() <= rounding
end

-- The sum of the squared distances.
function boxes.movement(before, after)
  local sum = 0
  for i, box in ipairs(before) do
    sum = sum + box.min:distance(after[i].min) ^ 2
  end
  return sum
end

return boxes
