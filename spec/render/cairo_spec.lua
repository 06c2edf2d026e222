-- The pixels of PNG and the text of PDF.
local Picture = require("spec.render.picture")
local host = require("spec.support.host")

local SETUP = "scene:setup{ width = 80, height = 60, background = 'white' } "
local WHITE, BLACK, RED = "ffffff", "000000", "ff0000"

local function paint(script)
  return Picture.decode(host.output(SETUP .. script, "png"))
end

local function text(x, y, string, size)
  local call = "pen:text(Point(%s, %s), %q, { font_size = %s, text_color = 'black' })"
  return ("scene:on('draw', function(pen) " .. call .. " end) "):format(x, y, string, size)
end

-- Pipes the bytes through a program. The spec is pending where that is not installed.
local function through(command, bytes)
  local result = host.in_folder({}, function(folder)
    return folder:shell(command, bytes)
  end)
  return result.status ~= 127 and host.succeeded(result).stdout
end

-- Each reaches F pixels out of the picture.
local FAR_SHAPES = {
  box = [[scene:add(Box{ left = -F, top = 20, right = 40, bottom = F },
    { fill = "red", stroke = "black", stroke_width = 4, radius = 12 })]],
  line = [[scene:add(Segment(Point(-F, 10 - F / 2), Point(F, 10 + F / 2)),
    { stroke = "black", stroke_width = 3 })]],
  polygon = [[scene:add(Polygon{ 40, 10, 40 + F, 10 + F, 40 - F, 10 + F },
    { fill = "red", stroke = "black", stroke_width = 6 })]],
  ["dashed path"] = [[scene:add(Path{ 20 - F // 8 * 8, 10, 20, 10, 50, 50, F, 50 },
    { stroke = Stroke{ color = "black", dash = { 5, 3 } }, stroke_width = 2 })]],
  frame = [[scene:add(Box(20, 20, F, F), { fill = "none", stroke = "black" })]],
}

describe("PNG", function()
  it("has the scene's size, and alpha where the background is transparent", function()
    local picture = paint([[
      scene:setup{ width = 30, height = 20, background = "none" }
      scene:add(Box(0, 0, 10, 10), { fill = "#ff000080" })]])
    assert.are.same({ 30, 20 }, { picture.width, picture.height })
    assert.are.same({ "ff000080", "00000000" }, { picture:at(5, 5), picture:at(20, 5) })
  end)

  it("draws thin outlines on whole coordinates crisply", function()
    local picture = paint([[
      scene:add(Box(10, 10, 20, 20), { fill = "red", stroke = "black" })
      scene:add(Segment(Point(50, 0), Point(50, 60)), { stroke = "black", stroke_width = 1 })]])
    for x, color in pairs({ [9] = WHITE, [10] = BLACK, [11] = RED, [49] = WHITE, [50] = BLACK }) do
      assert.are.equal(color, picture:at(x, 20))
    end
  end)

  it("shows all four sides of a frame round the picture", function()
    local picture = paint("scene:add(Box(0, 0, 80, 60), { fill = 'none', stroke = 'black' })")
    local sides = { picture:at(0, 30), picture:at(79, 30), picture:at(40, 0), picture:at(40, 59) }
    assert.are.same({ BLACK, BLACK, BLACK, BLACK }, sides)
  end)

  for name, style in pairs({
    boxes = "",
    ["outlined boxes"] = "stroke = 'black', stroke_width = 0.1",
    slopes = "body = { slope = { 1, 1 } }",
  }) do
    it(("leaves no seam between %s that abut, at any camera"):format(name), function()
      local tiles = ([[for x = 0, 59 do for y = 0, 44 do
        scene:add(Box(x * 0.7, y * 0.7, 0.7, 0.7), { fill = "black", %s })
      end end ]]):format(style)
      local solid = paint("scene:add(Box(0, 0, 80, 60), { fill = 'black' })")
      for _, camera in ipairs({ "0.05, 0.05, 8, 6", "1.3, 0.9, 37, 27.75" }) do
        assert.are.same(solid.rows, paint(tiles .. "scene.camera = Box(" .. camera .. ")").rows)
      end
    end)
  end

  it("leaves no seam between boxes that are smaller than a pixel", function()
    local picture = paint([[for x = 0, 29 do for y = 0, 29 do
      scene:add(Box(x * 0.7, y * 0.7, 0.7, 0.7), { fill = "black" })
    end end]])
    assert.are.same(paint("scene:add(Box(0, 0, 21, 21), { fill = 'black' })").rows, picture.rows)
  end)

  it("gives a pixel to a box however thin, and none to a flat one", function()
    local picture = paint([[
      scene:add(Box(10.1, 10, 0.2, 20), { fill = "red" })
      scene:add(Box(20.7, 20.7, 0.001, 0.001), { fill = "red" })
      scene:add(Box(30.5, 10, 0, 20), { fill = "red" })]])
    assert.are.same({ RED, RED }, { picture:at(10, 20), picture:at(20, 20) })
    assert.are.equal(21, picture:differences(paint("")))
  end)

  for name, script in pairs(FAR_SHAPES) do
    it(("draws a %s that reaches far away like one that ends nearby"):format(name), function()
      local near = paint("local F = 1000 " .. script)
      assert.is_true(near:differences(paint("")) > 50)
      for _, far in ipairs({ "4e4", "2 ^ 24", "1e12" }) do
        assert.are.equal(0, paint(("local F = %s %s"):format(far, script)):differences(near))
      end
    end)
  end

  it("draws the rim of an enormous circle where it belongs", function()
    local picture = paint("scene:add(Point(40 + 6e5, 30 + 8e5), { radius = 1e6, fill = 'red' })")
    assert.are.same({ WHITE, RED }, { picture:at(38, 28), picture:at(41, 31) })
    assert.are.same({ WHITE, RED }, { picture:at(70, 4), picture:at(70, 10) })
  end)

  it("draws text of any size, and characters that Cairo rejects", function()
    local blank = paint("")
    assert.is_true(paint(text(0, 20, "a\u{FDD0}\u{1FFFE}", 20)):differences(blank) > 20)
    for _, size in ipairs({ 1e3, 1e5, 1e6 }) do
      local picture =
        paint(text(-size / 4, -size / 2, "█", size) .. text(-size / 4, size / 4, "█", size))
      assert.are.equal(BLACK, picture:at(40, 30))
    end
  end)

  for name, script in pairs({
    ["joins and caps"] = [[for i, join in ipairs{ "miter", "round", "bevel" } do
      scene:add(Path{ 0, 50, 8, 20, 16, 50 }:offset(i * 24 - 16, 0), { stroke_width = 7,
        stroke = Stroke{ color = "black", join = join, cap = ({ "butt", "round", "square" })[i] } })
    end]],
    dashes = [[local style = { fill = "none",
      stroke = Stroke{ color = "black", dash = { 7, 4 } }, stroke_width = 2 }
      scene:add(Box(4, 4, 30, 20), style)
      scene:add(Circle(60, 20, 15), style)
      scene:add(Circle(40, 1e6 + 55, 1e6), style)
      scene:add(Box(4, 30, 40, 20), style).radius = 6
      local F = 1e6 ]] .. FAR_SHAPES["dashed path"],
    arrowheads = [[scene:add(Path.arc(Point(40, 40), 25, 3, 6),
      { stroke = Stroke{ arrow = "both" }, stroke_width = 3 })]],
    ["a box too thin for SVG's numbers"] = [[scene:add(Box(20, 10, 0.0004, 40),
      { stroke = "black", stroke_width = 4 })]],
  }) do
    it("has " .. name .. " as the SVG does", function()
      local converted = Picture.decode(through("rsvg-convert", host.output(SETUP .. script, "svg")))
      assert.is_true(converted:differences(paint("")) > 100)
      assert.is_true(paint(script):differences(converted) <= 44)
    end)
  end

  it("paints dashes that are too many to see as a paler line", function()
    local picture = paint([[scene:add(Segment(Point(-3e4, 30), Point(3e4, 30)),
      { stroke = Stroke{ color = "black", dash = { 1e-9, 1e-9 } }, stroke_width = 4 })]])
    assert.are.equal("7f7f7f", picture:at(40, 30))
  end)

  it("looks like the SVG", function()
    local script = [[
      scene:add(Box(4, 4, 30, 20), { fill = "#00f8", stroke = "black", radius = 6 })
      scene:add(Box(40, 4, 0, 20), { stroke = "green", stroke_width = 3 })
      scene:add(Point(60, 15), { fill = "gold", stroke = "red", radius = 9 })
      scene:add(Box(4, 30, 70, 26), { label = "n  n", fill = "none", stroke = "black" })
      local F = 1e9 ]] .. FAR_SHAPES.line
    local converted = through("rsvg-convert", host.output(SETUP .. script, "svg"))
    if not converted then
      return pending("needs rsvg-convert")
    end
    assert.is_true(paint(script):differences(Picture.decode(converted)) < 40)
  end)
end)

describe("PDF", function()
  it("keeps text as text", function()
    local found =
      through("pdftotext - -", host.output(SETUP .. text(2, 20, "Größe <1>", 10), "pdf"))
    if not found then
      return pending("needs pdftotext")
    end
    assert.matches("Größe <1>", found, 1, true)
  end)

  it("leaves a thin outline exactly where it is", function()
    local pdf = host.output(SETUP .. "scene:add(Box(10, 10, 20, 20), { stroke = 'black' })", "pdf")
    local png = through("pdftoppm -png -r 288", pdf)
    if not png then
      return pending("needs pdftoppm")
    end
    local picture = Picture.decode(png)
    assert.are.same({ BLACK, WHITE }, { picture:at(39, 80), picture:at(123, 80) })
  end)

  it("has no date, and the same bytes on each run", function()
    local script = "scene:setup{ width = 80, height = 60, title = '(\u{FDD0}' }"
      .. text(2, 20, "a", 10)
    local pdf = host.output(script, "pdf")
    assert.is_nil(pdf:find("CreationDate"))
    assert.are.equal(pdf, host.output(script, "pdf"))
  end)
end)

describe("a character that no font has", function()
  local LACKING = SETUP .. text(2, 20, "é\u{10FFFD}", 10) .. text(2, 40, "\u{10FFFC}", 10)

  it("is named once for PNG and PDF, with a pointer to SVG", function()
    for _, outputs in ipairs({ { "-oa.png" }, { "-oa.pdf" }, { "-oa.png", "-oa.pdf" } }) do
      local result = host.succeeded(host.run(LACKING, outputs))
      assert.matches("^[^\n]*'\u{10FFFD}' %(U%+10FFFD%)[^\n]*SVG[^\n]*\n$", result.stderr)
    end
  end)

  it("goes unmentioned for SVG, as do characters that a font has", function()
    assert.are.equal("", host.run(LACKING, { "-o", "a.svg" }).stderr)
    assert.are.equal("", host.run(SETUP .. text(2, 20, "Größe\t1", 10), { "-o", "a.png" }).stderr)
  end)
end)
