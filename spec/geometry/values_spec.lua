local boxwood = require "boxwood"
local checks = require "spec.geometry.checks"

local Point, Box, Line = boxwood.Point, boxwood.Box, boxwood.Line
local Ray, Segment = boxwood.Ray, boxwood.Segment
local same, raises = checks.same, checks.raises

describe("Every geometry value", function()
  local values = {
    ["Point(1, 2.5)"] = Point(1, 2.5),
    ["Point(1, 2.5, 0)"] = Point(1, 2.5, 0),
    ["Box(1, 2, 2, 2)"] = Box(1, 2, 2, 2),
    ["Box(1, 2, 3, 4, 5, 6)"] = Box(1, 2, 3, 4, 5, 6),
    ["Line({1, 2}, {3, 4})"] = Line({ 1, 2 }, { 3, 4 }),
    ["Ray({1, 2}, {3, 4})"] = Ray({ 1, 2 }, { 3, 4 }),
    ["Segment({1, 2}, {3, 4})"] = Segment({ 1, 2 }, { 3, 4 }),
    ["Circle(1, 2.5, 0)"] = boxwood.Circle(1, 2.5, 0),
    ["Polygon({{0, 0}, {1, 2}, {3, 4}})"] = boxwood.Polygon { 0, 0, 1, 2, 3, 4 },
    ["Path({{0, 0}, {1, 2}, {3, 4}})"] = boxwood.Path { 0, 0, 1, 2, 3, 4 },
    ["Path({{0, 0}, {1, 2}})"] = boxwood.Path { 0, 0, 1, 2 },
  }

  it("prints as the call that makes it", function()
    for text, value in pairs(values) do
      same(text, tostring(value))
    end
  end)

  it("equals only values of its own type, dimensions and numbers", function()
    for text, value in pairs(values) do
      assert.is_true(value == value:with {})
      assert.is_false(value == io.stdout)
      for other_text, other in pairs(values) do
        same(text == other_text, value == other)
      end
    end
  end)

  it("refuses assignment, naming with, and hides its metatable", function()
    for text, value in pairs(values) do
      raises(":with{", function()
        value.x = 1
      end)
      same(text:match "%a+", getmetatable(value))
    end
  end)

  it("refuses a foreign receiver or argument in every method", function()
    local methods = {
      [Point(1, 2)] = "unpack with length distance dot cross lerp resolve normalized rotate",
      [Line({ 0, 0 }, { 1, 1 })] = "with",
      [boxwood.Circle(0, 0, 1)] = [[with offset scale rotate contains intersects overlaps distance
        clamp area resolve sweep]],
      [Box.unit():rotate(1)] = "with is_convex",
      [boxwood.Path { 0, 0 }] = "with length at smooth",
      [Box(0, 0, 1, 1)] = [[is_zero is_size_zero contains intersects overlaps intersection union
        expand clamp signed_distance subdivide corners rectangle unpack crossing offset with inflate
        scale keep_inside fit area lerp distances closest_side resolve]],
    }
    for value, names in pairs(methods) do
      for name in names:gmatch "%S+" do
        raises("expected, got", value[name], io.stdout, value)
        raises("expected, got no value", value[name])
        local ok, message = pcall(value[name], value, io.stdout)
        assert.is_true(ok or message:find "expected" ~= nil)
      end
    end
  end)

  it("refuses to mix 2D and 3D", function()
    local flat = Box.unit()
    local names = "contains intersects overlaps intersection union expand fit resolve"
    for name in names:gmatch "%S+" do
      raises("cannot mix 2D and 3D", flat[name], flat, Box.unit(3))
    end
    raises("cannot mix 2D and 3D", flat.crossing, flat, Ray({ 0, 0, 0 }, { 1, 1, 1 }))
    raises("cannot mix 2D and 3D", flat.offset, flat, 1, 2, 3)
    raises("cannot mix 2D and 3D", Segment, { 0, 0 }, { 1, 1, 1 })
    raises("item 2: cannot mix 2D and 3D", Box.of, { { 0, 0 }, { 1, 1, 1 } })
  end)

  it("blames the caller's line and counts arguments as written", function()
    local _, message = pcall(function()
      local _ = Box(0, 0, -1, 1)
    end)
    assert.matches("values_spec.lua:%d+: bad argument #3 .*got %-1", message)
  end)
end)
