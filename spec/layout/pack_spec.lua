local boxwood = require "boxwood"
local Random = require "spec.support.random"
local boxes = require "spec.layout.boxes"
local cases = require "spec.support.cases"
local raises = require("spec.geometry.checks").raises
local Box, Point, pack = boxwood.Box, boxwood.Point, boxwood.layout.pack

describe("layout.pack", function()
  it("takes points, boxes and named sizes, and keeps their order", function()
    local packed, bounds = pack { Point(2, 1), Box(7, 7, 2, 3), { w = 2, h = 4 }, { 2, 0 } }
    for i, height in ipairs { 1, 3, 4, 0 } do
      assert.equal(Point(2, height), packed[i].size)
    end
    assert.equal(Box(0, 0, 4, 4), bounds)
  end)

  it("gives an empty list for an empty list", function()
    assert.same({ {}, Box.zero() }, { pack {} })
  end)

  it("turns boxes that fit no other way, if it may", function()
    local planks = { { 12, 3 }, { 12, 3 }, { 12, 3 }, { 12, 3 } }
    local _, bounds = pack(planks, { width = 10, height = 40, rotate = true })
    assert.is_true(Box(0, 0, 10, 40):contains(bounds))
    local packed, message = pack(planks, { width = 10, height = 40 })
    assert.is_nil(packed)
    assert.matches("size 1, of 12.* x 3.*, does not fit even alone", message)
  end)

  it("fills a size exactly, though the tenths add up to a little more", function()
    local _, bounds = pack({ { 0.1, 1 }, { 0.1, 1 }, { 0.1, 1 } }, { width = 0.3, height = 1 })
    assert.equal(Box(0, 0, 0.3, 1), bounds)
  end)

  it("says when there is no room", function()
    local packed, message = pack({ { 6, 6 }, { 6, 6 } }, { width = 10, height = 10 })
    assert.is_nil(packed)
    assert.matches("found no room", message)
  end)

  it("names a bad entry", function()
    raises("size 2: a size must not be negative", pack, { { 1, 1 }, { -1, 1 } })
    raises("size 1: a 2D point or box expected", pack, { Point(1, 2, 3) })
    raises('size 1: h must be a finite number, got "3"', pack, { { w = 1, h = "3" } })
    raises("size 1: height is missing", pack, { { width = 1 } })
  end)

  it("keeps gap, limits and sizes in every combination", function()
    Random.for_seeds(80, function(random)
      local unit, sizes = random:pick { 0.1, 1, 1000 }, {}
      for i = 1, random:integer(4, 14) do
        sizes[i] = Box(0, 0, random:number(1, 5) * unit, random:number(1, 5) * unit)
      end
      local options = {
        gap = random:pick { 0, 0.3 } * unit,
        width = random:chance(0.5) and 22 * unit or nil,
        height = random:chance(0.5) and 22 * unit or nil,
        rotate = random:chance(0.5),
      }
      local packed, bounds = assert(pack(sizes, options))
      boxes.assert_apart(packed, options.gap, 1e-9 * unit)
      assert.equal(Box.of(packed), bounds)
      assert.equal(Point(0, 0), bounds.min)
      assert.is_true(
        bounds.right <= (options.width or math.huge)
          and bounds.bottom <= (options.height or math.huge)
      )
      local aspect = math.max(bounds.width / bounds.height, bounds.height / bounds.width)
      assert(options.width or options.height or aspect <= 2, "too long")
      for i, box in ipairs(packed) do
        local turned = Box(0, 0, sizes[i].height, sizes[i].width)
        assert(
          boxes.have_same_size(box, sizes[i], 1e-9 * unit)
            or (options.rotate and boxes.have_same_size(box, turned, 1e-9 * unit))
        )
      end
      assert.same(packed, (pack(sizes, options)))
    end)
  end)

  it("stays tight with very many sizes that all differ", function()
    local random, sizes, area = Random.new(1), {}, 0
    for i = 1, 30000 do
      sizes[i] = Point(random:number(4, 64), random:number(4, 64))
      area = area + sizes[i].x * sizes[i].y
    end
    assert.is_true(area / select(2, pack(sizes)):area() > 0.97)
  end)

  cases.it("pack", "fills at least 0.94 of its bounds on the shared sets", function(shared)
    local fills = 0
    for _, set in ipairs(shared.sets) do
      local _, bounds = pack(set.sizes)
      assert.is_true(bounds.width <= 2 * bounds.height and bounds.height <= 2 * bounds.width)
      fills = fills + set.area / bounds:area()
    end
    assert.is_true(fills / #shared.sets >= 0.94)
  end)
end)
