local boxwood = require "boxwood"
local Random = require "spec.support.random"
local boxes = require "spec.layout.boxes"
local cases = require "spec.support.cases"
local raises = require("spec.geometry.checks").raises
local Box, separate = boxwood.Box, boxwood.layout.separate
local copies = boxes.copies

describe("layout.separate", function()
  local square = Box(0, 0, 10, 10)

  it("moves two identical boxes 5 each", function()
    local apart = separate { square, square }
    assert.equal(5, apart[1].min:length())
    assert.equal(5, apart[2].min:length())
    assert.is_false(apart[1]:overlaps(apart[2]))
  end)

  it("shares a chain's movement evenly, and leaves a far box alone", function()
    local far = Box(100.1, 0.7, 0.1, 0.2)
    local apart = separate { square, Box(8, 0, 10, 10), Box(16, 0, 10, 10), far }
    assert.same({ Box(-2, 0, 10, 10), Box(8, 0, 10, 10), Box(18, 0, 10, 10), far }, apart)
  end)

  it("gives whole numbers exactly where they are the answer", function()
    for overlap = 2, 8, 2 do
      local apart = separate { square, square:offset(10 - overlap, 0) }
      assert.same({ square:offset(-overlap / 2, 0), square:offset(10 - overlap / 2, 0) }, apart)
    end
  end)

  it("gives an empty list for an empty list", function()
    assert.same({}, separate({}, { bounds = square, gap = 1 }))
  end)

  it("fills bounds that are exactly large enough, also with fractional sizes", function()
    for _, side in ipairs { 10, 0.1 } do
      local bounds = Box(0, 0, 4 * side, 3 * side)
      local apart = assert(separate(copies(12, Box(0, 0, side, side)), { bounds = bounds }))
      boxes.assert_apart(apart, 0)
      assert.is_true(bounds:contains(Box.of(apart)))
    end
  end)

  it("says why there is no room", function()
    local bounds = Box(0, 0, 20, 10)
    assert.same(
      { nil, "found no room for all the boxes within the bounds" },
      { separate(copies(3, square), { bounds = bounds }) }
    )
    assert.same(
      { nil, "box 2 is larger than the bounds" },
      { separate({ square, Box(0, 0, 5, 11) }, { bounds = bounds }) }
    )
    assert.same(
      { nil, "pinned boxes 1 and 3 overlap" },
      { separate(copies(3, square), { pinned = { 3, 1 } }) }
    )
  end)

  it("names a bad entry or option", function()
    raises("box 2: ", separate, { square, "box" })
    raises("box 1: a 2D box expected", separate, { Box.unit(3) })
    raises(
      "pinned must list positions from 1 to 1, got 2",
      separate,
      { square },
      { pinned = { 2 } }
    )
    raises("known: gap, bounds, pinned", separate, {}, { margin = 1 })
  end)

  it("spreads a pile with not much over twice the movement of a perfect disc", function()
    local pile = copies(3000, square)
    local apart = separate(pile)
    local world = boxwood.World()
    for i, box in ipairs(apart) do
      world:add(i, box)
    end
    assert.same({}, (world:overlapping_pairs()))
    assert.is_true(
      boxes.movement(pile, apart) / #pile < 2.3 * #pile * square:area() / (2 * math.pi)
    )
  end)

  it("keeps gap, bounds and pins in every combination, at any scale and place", function()
    Random.for_seeds(120, function(random)
      local unit, origin = random:pick { 0.1, 1, 1000 }, random:pick { 0, -1e9 }
      local rounding, gap = 1e-10 * unit + 1e-13 * math.abs(origin), random:pick { 0, 0.3 } * unit
      local list, pinned, count = {}, {}, random:integer(1, 30)
      local side = (8 + 4.2 * math.sqrt(count)) * unit
      local function size()
        return random:chance(0.05) and 0 or random:number(1, 4) * unit
      end
      for i = 1, count do
        local spread = random:pick { 0, side }
        list[i] =
          Box(origin + random:number(0, spread), origin + random:number(0, spread), size(), size())
        local is_free = random:chance(0.15)
        for _, pin in ipairs(pinned) do
          is_free = is_free and not list[pin]:inflate(2 * gap):intersects(list[i])
        end
        pinned[#pinned + 1] = is_free and i or nil
      end
      local bounds = random:chance(0.5) and Box(origin, origin, side, side) or nil
      local options = { gap = gap, bounds = bounds, pinned = pinned }
      local apart = assert(separate(list, options))
      boxes.assert_apart(apart, gap, rounding)
      local stays = {}
      for _, pin in ipairs(pinned) do
        stays[pin] = assert.equal(list[pin], apart[pin]) or true
      end
      for i, box in ipairs(apart) do
        assert(boxes.have_same_size(box, list[i], rounding), "a size changed")
        assert(stays[i] or not bounds or bounds:contains(box), "out of bounds")
      end
      assert.same(apart, separate(apart, options))
      assert.same(apart, separate(list, options))
    end)
  end)

  cases.it("separate", "moves at most 0.63 as much as WebCola, and never 1% more", function(shared)
    local logs = 0
    for _, scene in ipairs(shared.scenes) do
      local list = {}
      for i, box in ipairs(scene.boxes) do
        list[i] = Box(box[1], box[2], box[3], box[4])
      end
      local ratio = boxes.movement(list, separate(list)) / scene.peers.webcola_jitter.ssd
      assert.is_true(ratio <= 1.01, "scene " .. scene.id)
      logs = logs + math.log(ratio)
    end
    assert.is_true(math.exp(logs / #shared.scenes) <= 0.63)
  end)
end)

describe("layout.separate with obstacles", function()
  it("leaves a box that touches them, and moves one that overlaps the least way", function()
    local obstacles = { Box(0, 0, 30, 10), Box(10, -20, 10, 50), Box(10, -20, 10, 50) }
    local given = separate({ Box(0, 10, 10, 5), Box(19, 12, 5, 5) }, { obstacles = obstacles })
    assert.same({ Box(0, 10, 10, 5), Box(20, 12, 5, 5) }, given)
  end)

  it("keeps the gap from all of them, though they overlap each other and a pin", function()
    Random.for_seeds(60, function(random)
      local function list(count, most)
        local given = {}
        for i = 1, count do
          given[i] = Box(
            random:number(0, 60),
            random:number(0, 60),
            random:number(0, most),
            random:number(0, most)
          )
        end
        return given
      end
      local given, obstacles, gap = list(12, 12), list(10, 30), random:pick { 0, 0.1, 3 }
      local moved = assert(separate(given, { gap = gap, obstacles = obstacles, pinned = { 1 } }))
      assert.same({ 12, given[1] }, { #moved, moved[1] })
      for i = 2, 12 do
        for _, other in ipairs(obstacles) do
          assert.is_false(moved[i]:inflate(gap * (1 - 1e-9)):overlaps(other))
        end
        obstacles[#obstacles + 1] = moved[i]
      end
    end)
  end)
end)
