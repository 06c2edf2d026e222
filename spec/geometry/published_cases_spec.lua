-- Runs the published box cases, which are kept outside the repository, when they are at hand.
local boxwood = require "boxwood"
local cases = require "spec.support.cases"

local Point, Box = boxwood.Point, boxwood.Box

local function make_line(line)
  local a, b = Point(line.a), Point(line.b)
  if line.kind == "line" or line.kind == "segment" then
    return (line.kind == "line" and boxwood.Line or boxwood.Segment)(a, b)
  end
  return boxwood.Ray(a, line.kind == "ray" and b - a or (b - a):normalized())
end

local operations = {
  zero = Box.zero,
  unit = Box.unit,
  contains_point = Box.zero().contains,
  contains_box = Box.zero().contains,
}

function operations.intersects_line(box, line)
  return Box(box):intersects(make_line(line))
end

function operations.line_intersection(box, line)
  local crossing = Box(box):crossing(make_line(line))
  local hits = { crossing.enter }
  hits[#hits + 1] = crossing.exit
  return { kind = crossing.kind, hits = hits }
end

function operations.equals(a, b)
  return Box(a) == Box(b)
end

function operations.is_valid(box)
  return Box.is_valid(box.min, box.max)
end

function operations.as_rectangle(box)
  local plain = Box(box):rectangle()
  return { location = { plain.x, plain.y }, size = { plain.width, plain.height } }
end

function operations.from_points(list)
  return Box.of(list)
end
operations.from_boxes = operations.from_points

function operations.from_location_size(location, size)
  return Box { location = location, size = size }
end

function operations.from_edges(left, top, right, bottom)
  return Box { left = left, top = top, right = right, bottom = bottom }
end

local function run(case)
  local args = case.args
  if operations[case.op] then
    return operations[case.op](args[1], args[2], args[3], args[4])
  end
  local box = Box(args[1])
  local member = box[case.op]
  if type(member) == "function" then
    return member(box, args[2])
  end
  return member
end

local function assert_matches(expected, actual)
  if type(expected) == "number" then
    return assert.near(expected, actual, 1e-9)
  elseif type(expected) ~= "table" then
    return assert.equal(expected, actual)
  end
  if getmetatable(actual) == "Point" then
    actual = { actual:unpack() }
  end
  assert.equal(#expected, type(actual) == "table" and #actual or 0)
  for key, value in pairs(expected) do
    assert_matches(value, actual[key])
  end
end

describe("The published box cases", function()
  local published = cases.read "aabb"
  if not published then
    return pending "hold, when their file is at hand"
  end

  for i, case in ipairs(published.cases) do
    it(("hold for %s (case %d)"):format(case.op, i), function()
      if case.invalid_input and case.op ~= "is_valid" then
        assert.error_matches(function()
          run(case)
        end, "min must not exceed max")
      else
        assert_matches(case.expect, run(case))
      end
    end)
  end
end)
