local boxwood = require("boxwood")
local Random = require("spec.support.random")
local checks = require("spec.geometry.checks")
local rules = require("spec.layout.rules")

local Box, columns = boxwood.Box, boxwood.layout.columns

-- `expected` holds the left and right edge of each block.
local function assert_edges(expected, triples, options)
  local boxes = columns(rules.blocks(triples), options)
  assert.equal(#expected, #boxes)
  for i, edges in ipairs(expected) do
    assert.near(edges[1], boxes[i].left, 1e-12)
    assert.near(edges[2], boxes[i].right, 1e-12)
  end
end

local function assert_refused(text, blocks, options)
  checks.raises(text, columns, blocks, options)
end

describe("layout.columns", function()
  it("gives no boxes for no blocks", function()
    assert.same({}, columns({}))
  end)

  it("halves the width between blocks of unequal height", function()
    assert_edges({ { 0, 50 }, { 50, 100 } }, { { 0, 10 }, { 7, 9 } })
  end)

  it("puts the third block of a chain under the first", function()
    assert_edges({ { 0, 50 }, { 50, 100 }, { 0, 50 } }, { { 0, 2 }, { 1, 3 }, { 2, 4 } })
  end)

  it("widens no block into another", function()
    local blocks = { { 0, 2 }, { 0, 1 }, { 1, 3 }, { 2, 4 }, { 3, 4 }, { 3, 4 } }
    local edges = { { 0, 3 }, { 3, 6 }, { 3, 6 }, { 0, 2 }, { 2, 4 }, { 4, 6 } }
    assert_edges(edges, blocks, { width = 6 })
  end)

  it("leaves no width unused", function()
    local blocks = { { 0, 2 }, { 0, 2 }, { 1, 3 }, { 2, 3 } }
    assert_edges({ { 0, 1 }, { 1, 2 }, { 2, 3 }, { 0, 2 } }, blocks, { width = 3 })
  end)

  it("gives the full width to blocks that only touch", function()
    assert_edges({ { 0, 100 }, { 0, 100 } }, { { 555, 605 }, { 605, 635 } })
  end)

  it("puts the earlier, then the longer, then the first given block left", function()
    local blocks = { { 1, 3 }, { 1, 3 }, { 1, 9 }, { 0, 2 } }
    assert_edges({ { 50, 75 }, { 75, 100 }, { 25, 50 }, { 0, 25 } }, blocks)
  end)

  it("makes room for a block without height only strictly inside another", function()
    local blocks = { { 0, 4 }, { 0, 0 }, { 2, 2 }, { 2, 2 }, { 4, 4 } }
    assert_edges({ { 0, 50 }, { 0, 100 }, { 50, 100 }, { 50, 100 }, { 0, 100 } }, blocks)
  end)

  it("shares a row among a crowd, from edge to edge without a seam", function()
    for _, count in ipairs({ 101, 20000 }) do
      local blocks = {}
      for i = 1, count do
        blocks[i] = { top = 0, bottom = 1 }
      end
      local edge = 0
      for _, box in ipairs(columns(blocks)) do
        assert(box.left == edge and math.abs(box.width - 100 / count) < 1e-12)
        edge = box.right
      end
      assert.equal(100, edge)
    end
  end)

  it("takes boxes, box tables, objects and rows in either direction, and changes none", function()
    local blocks = {
      Box(7, 0, 1, 4),
      { x = 0, y = 1, width = 5, height = 3 },
      setmetatable({}, { __index = { top = 2, bottom = 4 } }),
      { top = 4, bottom = 3 },
    }
    local expected = { Box(0, 0, 25, 4), Box(25, 1, 25, 3), Box(50, 2, 25, 2), Box(75, 3, 25, 1) }
    assert.same(expected, columns(blocks))
    assert.same({ top = 4, bottom = 3 }, blocks[4])
  end)

  it("starts at x and keeps gaps only between blocks", function()
    local options = { x = -10, width = 210, gap = 10 }
    assert_edges(
      { { -10, 90 }, { 100, 200 }, { -10, 200 } },
      { { 0, 2 }, { 1, 3 }, { 3, 4 } },
      options
    )
  end)

  it("works at any scale", function()
    local blocks = rules.blocks({ { 0, 2 }, { 0, 2 }, { 1, 3 }, { 2, 3 } })
    for _, width in ipairs({ 1e-300, 1e-9, 1.7e308 }) do
      assert.near(2 / 3, columns(blocks, { width = width })[4].width / width, 1e-15)
    end
    assert.equal(Box(5, 2, 0, 1), columns(blocks, { x = 5, width = 0 })[4])
  end)

  describe("with min_height", function()
    it("extends short blocks downward, where they then collide", function()
      local boxes = columns(rules.blocks({ { 0, 5 }, { 5, 10 } }), { min_height = 10 })
      assert.same({ Box(0, 0, 50, 10), Box(50, 5, 50, 10) }, boxes)
    end)

    it("leaves a block that is short only by rounding", function()
      assert_edges({ { 0, 100 }, { 0, 100 } }, { { 0.1, 0.3 }, { 0.3, 0.5 } }, { min_height = 0.2 })
    end)
  end)

  describe("by sort_field", function()
    local chain = { { 0, 2, 1 }, { 1, 3, 2 }, { 2, 4, 3 } }

    it("is the default when blocks carry one", function()
      assert_edges({ { 0, 1 }, { 1, 2 }, { 2, 3 } }, chain, { width = 3 })
      assert_edges({ { 0, 50 }, { 50, 100 }, { 0, 50 } }, chain, { order = "start" })
    end)

    it("orders strings by their bytes, and ties as given", function()
      local blocks = { { 1, 2, "b" }, { 0, 2, "b" }, { 0, 2, "a\0z" }, { 0, 2, "a" } }
      assert_edges({ { 50, 75 }, { 75, 100 }, { 25, 50 }, { 0, 25 } }, blocks)
    end)

    it("tells apart integers that are too large for a float", function()
      local large = rawget(math, "maxinteger") or 2
      assert_edges({ { 50, 100 }, { 0, 50 } }, { { 0, 1, large }, { 0, 1, large - 1 } })
    end)

    it("names a block whose field is missing or of another type", function()
      local function with_fields(first, second)
        return rules.blocks({ { 0, 1, first }, { 0, 1, second } })
      end
      local number = "block 2: sort_field must be a finite number, as in block 1, got "
      assert_refused(number .. "nil", with_fields(1, nil))
      assert_refused(number .. '"2"', with_fields(1, "2"))
      assert_refused(number .. "nan", with_fields(1, 0 / 0))
      assert_refused("block 2: sort_field must be a string", with_fields("a", 1))
      assert_refused("block 1: sort_field must be", with_fields(), { order = "sort_field" })
    end)
  end)

  describe("refuses", function()
    local pair = rules.blocks({ { 0, 1 }, { 0, 1 } })

    it("gaps that leave no room", function()
      assert_refused("leave no room", pair, { width = 10, gap = 10 })
      assert_refused("leave no room", pair, { width = 10, gap = 11 })
      assert.equal(10, columns({ pair[1] }, { width = 10, gap = 11 })[1].width)
    end)

    it("a bad block, by its position", function()
      assert_refused("block 2: bottom must be a finite number, got nil", { pair[1], { top = 1 } })
      assert_refused(
        "block 1: top must be a finite number, got inf",
        { { top = 1 / 0, bottom = 1 } }
      )
      assert_refused('got "9:00"', { { top = "9:00", bottom = 1 } })
      assert_refused("block 1: a box or a table with top and bottom expected, got 7", { 7 })
      assert_refused("with top and bottom expected", { { from = 1, to = 2 } })
      assert_refused("block 1: a 2D box expected", { Box.unit(3) })
    end)

    it("what is not a list, or is too long", function()
      assert_refused("list of blocks expected, got nil", nil)
      assert_refused("list of blocks expected", pair[1])
      assert_refused('with the key "lunch"', { lunch = pair[1] })
      local endless = setmetatable({}, {
        __len = function()
          return 2 ^ 40
        end,
      })
      if #endless > 0 then -- LuaJIT ignores __len on tables
        assert_refused("at most 10000000 blocks", endless)
      end
    end)

    it("bad options", function()
      assert_refused("known: x, width, gap, min_height, order", pair, { widht = 1 })
      assert_refused("one of start, fill, sort_field", pair, { order = "end" })
      assert_refused("gap must be a finite number of at least 0", pair, { gap = -1 })
    end)

    it("a result that would not be finite", function()
      assert_refused("too large", pair, { x = 1e308, width = 1e308 })
      assert_refused("too large", { { top = -1e308, bottom = 1e308 } })
      assert_refused("too large", { { top = 1e308, bottom = 1e308 } }, { min_height = 1e308 })
    end)
  end)

  describe("on random days", function()
    local function random_day(random, least_height)
      local blocks, span, longest = {}, random:integer(3, 80), random:integer(1, 20)
      for i = 1, random:integer(1, 50) do
        local top = random:integer(0, span)
        local bottom = top + random:integer(least_height, longest)
        blocks[i] = { top = top, bottom = bottom, sort_field = random:integer(1, 30) }
      end
      return blocks
    end

    for _, order in ipairs({ "start", "sort_field" }) do
      it("grows blocks evenly in the order " .. order, function()
        Random.for_seeds(60, function(random)
          local blocks = random_day(random, 0)
          local expected = rules.fair_widths(blocks, rules["order_by_" .. order](blocks))
          for i, box in ipairs(columns(blocks, { order = order })) do
            assert(math.abs(box.width - expected[i]) < 1e-6, "an uneven width")
          end
        end)
      end)

      it("leaves no overlap and nothing to widen in the order " .. order, function()
        Random.for_seeds(100, function(random)
          local blocks = random_day(random, 1)
          local x, width = random:number(-500, 500), random:number(100, 900)
          local gap = random:pick({ 0, random:number() })
          local boxes = columns(blocks, { x = x, width = width, gap = gap, order = order })
          rules.assert_apart_and_widest(boxes, x, width, gap)
          if order == "start" then
            rules.assert_least_width(blocks, boxes, width, gap)
          end
        end)
      end)
    end
  end)
end)
