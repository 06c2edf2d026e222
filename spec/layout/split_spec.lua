local boxwood = require "boxwood"
local Random = require "spec.support.random"
local boxes = require "spec.layout.boxes"
local raises = require("spec.geometry.checks").raises
local Box, layout = boxwood.Box, boxwood.layout

describe("layout.split", function()
  local bar = Box(10, 0, 100, 20)

  it("gives shares what the sizes and gaps leave", function()
    assert.same(
      { Box(10, 0, 30, 20), Box(45, 0, 15, 20), Box(65, 0, 45, 20) },
      layout.split(bar, { 30, "0.5fr", "1.5fr" }, { gap = 5 })
    )
  end)

  it("cuts along y, and leaves the rest unused without a share", function()
    assert.same(
      { Box(10, 0, 100, 4), Box(10, 4, 100, 6) },
      layout.split(bar, { 4, 6 }, { axis = "y" })
    )
    assert.same({}, layout.split(bar, {}))
  end)

  it("takes shares of any scale", function()
    assert.same(
      layout.split(bar, { 10, "1fr", "1fr" }),
      layout.split(bar, { 10, "1e-307fr", "1e-307fr" })
    )
  end)

  it("names a bad size, and sizes that do not fit", function()
    raises(
      'size 2: a number of at least 0, or a share such as "2fr", expected, got "50%"',
      layout.split,
      bar,
      { 1, "50%" }
    )
    raises("size 1: ", layout.split, bar, { "-1fr" })
    raises("the sizes and gaps need 101", layout.split, bar, { 50, 50 }, { gap = 1 })
  end)
end)

describe("layout.grid", function()
  it("lists the cells row by row", function()
    local cells = layout.grid(Box(0, 0, 32, 21), 3, 2, { gap = 1 })
    assert.same({ 6, Box(11, 0, 10, 10), Box(0, 11, 10, 10) }, { #cells, cells[2], cells[4] })
    assert.same({}, layout.grid(Box.unit(), 0, 3))
  end)

  it("covers the box exactly with cells that never overlap", function()
    Random.for_seeds(100, function(random)
      local box =
        Box(random:pick { 0, 1e9 }, random:number(-9, 9), random:number(1, 9), random:number(1, 9))
      local gap = random:pick { 0, 0.1 }
      local cells = layout.grid(box, random:integer(1, 7), random:integer(1, 7), { gap = gap })
      boxes.assert_apart(cells, gap, 1e-6)
      assert.equal(box, Box.of(cells))
    end)
  end)

  it("refuses bad counts, too many cells and gaps that do not fit", function()
    raises("a whole number from 0 to 10000000 expected, got 1.5", layout.grid, Box.unit(), 1.5, 1)
    raises("at most 10000000 cells", layout.grid, Box.unit(), 1e6, 1e6)
    raises("the gaps need 2", layout.grid, Box.unit(), 3, 1, { gap = 1 })
  end)
end)
