-- Images in PNG, SVG and PDF. ImageMagick makes the files that other programs would.
local Picture = require("spec.render.picture")
local host = require("spec.support.host")

local SETUP = "scene:setup{ width = 60, height = 60, background = 'white' } "
local RED, LIME, BLUE, BLACK, WHITE = "ff0000", "00ff00", "0000ff", "000000", "ffffff"

-- Four frames of 8 by 8.
local SHEET = host.output(
  [[scene:setup { width = 16, height = 16 }
  for i, color in ipairs { "red", "lime", "blue", "black" } do
    scene:add(Box((i - 1) % 2 * 8, (i - 1) // 2 * 8, 8, 8), { fill = color })
  end]],
  "png"
)

local shell = host.shell_output

local function output(script, format, file)
  return host.in_folder({ ["scene.lua"] = SETUP .. script, a = file or SHEET }, function(folder)
    host.succeeded(folder:boxwood({ "run", "scene.lua", "-o", "out." .. format }))
    return folder:read("out." .. format)
  end)
end

local TO_PNG = { png = "cat", svg = "rsvg-convert", pdf = "pdftoppm -png -r 72" }

local function paint(script, format, file)
  return Picture.decode(shell(TO_PNG[format], output(script, format, file)))
end

local function filled(image)
  return ("scene:add(Box(0, 0, 60, 60), { fill = %s })"):format(image)
end

-- Each channel is taken as on or off, as JPEG is not exact.
local function corners(picture)
  local found = {}
  for i, at in ipairs({ { 10, 10 }, { 50, 10 }, { 10, 50 }, { 50, 50 } }) do
    found[i] = picture:at(at[1], at[2]):sub(1, 6):gsub("..", function(channel)
      return channel >= "80" and "ff" or "00"
    end)
  end
  return found
end

for format in pairs(TO_PNG) do
  describe("an image in " .. format:upper(), function()
    for options, expected in pairs({
      [""] = { RED, LIME, BLUE, BLACK },
      ["flip_x = true"] = { LIME, RED, BLACK, BLUE },
      ["flip_y = true, angle = math.pi / 2"] = { RED, BLUE, LIME, BLACK },
      ["tint = 'yellow'"] = { RED, LIME, BLACK, BLACK },
      ["tile = Point(40, 40)"] = { RED, RED, RED, RED },
    }) do
      it("lies as these options say: " .. options, function()
        assert.same(expected, corners(paint(filled("Image('a', {" .. options .. "})"), format)))
      end)
    end

    it("is cut to its shape, and fades with its entity", function()
      local picture =
        paint("scene:add(Circle(30, 30, 30), { fill = Image('a'), opacity = 0.5 })", format)
      assert.equal(WHITE, picture:at(3, 3):sub(1, 6))
      assert.matches("^ff[78].[78].", picture:at(15, 15))
    end)

    it("never lets the next frame bleed in", function()
      local picture = paint(
        [[local red = Image("a"):frames(8, 8)[1]
        scene:setup { background = "red" }
        for i = 0, 11 do
          scene:add(Box(i * 4.37, i * 3.21, 1.3 + i * 2.9, 2.7 + i * 1.7),
            { fill = red:with { smooth = i % 2 == 0, angle = i // 4 * 0.3, flip_x = i % 3 == 0 } })
        end]],
        format
      )
      assert.equal(0, picture:differences(paint("scene:setup { background = 'red' }", "png")))
    end)
  end)
end

describe("an image", function()
  it("keeps its pixels in place at any zoom", function()
    for _, half in ipairs({ 1, 1e-2, 1e-5, 1e-9 }) do
      local camera = (" scene.camera = Box(30 - %g, 30 - %g, 2 * %g, 2 * %g)"):format(
        half,
        half,
        half,
        half
      )
      local picture = paint(filled("Image('a')") .. camera, "png")
      assert.same(
        { RED, LIME, BLUE, BLACK },
        { picture:at(29, 29), picture:at(30, 29), picture:at(29, 30), picture:at(30, 30) }
      )
    end
  end)

  it("leaves no seam between tiles, turned or not", function()
    local picture = paint(
      [[local black = Image("a"):frames(8, 8)[4]
      for x = 0, 19 do for y = 0, 19 do
        scene:add(Box(x, y, 1, 1), { fill = black:with { angle = (x + y) * math.pi / 2 } })
      end end
      scene.camera = Box(0.3, 0.7, 17.3, 17.3)]],
      "png"
    )
    assert.same(paint(filled("'black'"), "png").rows, picture.rows)
  end)

  it("is held once by SVG and PDF, however often it shows", function()
    local script = [[for i = 0, 9 do scene:add(Box(i, i, 20, 20 + i),
        { fill = Image('a'), opacity = 1 - i / 20 }) end]]
    local svg = output(script, "svg")
    assert.equal(1, select(2, svg:gsub("base64,", "")))
    assert.equal(SHEET, shell("base64 -d", svg:match('base64,([^"]*)')))
    local pages = " scene:page(Box(0, 0, 60, 60)) scene:page(Box(5, 5, 60, 60))"
    assert.equal(1, select(2, output(script .. pages, "pdf"):gsub("/Subtype /Image", "")))
  end)

  it("goes into a PDF as the JPEG that it is", function()
    local photo = shell("convert - jpg:-", SHEET)
    assert.is_truthy(output(filled("Image('a')"), "pdf", photo):find(photo, 1, true))
  end)

  for _, saved in ipairs({
    "png8:-",
    "png48:-",
    "png64:-",
    "-interlace PNG png:-",
    "jpg:-",
    "-interlace JPEG jpg:-",
    "-colorspace CMYK jpg:-",
  }) do
    it("opens when it was saved with " .. saved, function()
      local file = shell("convert - " .. saved, SHEET)
      for format in pairs(TO_PNG) do
        assert.same({ RED, LIME, BLUE, BLACK }, corners(paint(filled("Image('a')"), format, file)))
      end
    end)
  end

  for _, saved in ipairs({
    "-interlace PNG png48:-",
    "-interlace PNG png64:-",
    "-colorspace Gray png:-",
    "-monochrome png:-",
    "-sampling-factor 4x2 jpg:-",
    "-sampling-factor 3x1 jpg:-",
  }) do
    it("has every pixel right when it was saved with " .. saved, function()
      local file = shell("convert -size 60x60 -seed 1 plasma: -depth 8 ppm:- | convert - " .. saved)
      local shown = output("scene:add(Box(0, 0, 60, 60), { fill = Image('a') })", "png", file)
      local to_pixels = "convert - -depth 8 rgb:-"
      assert.is_true(shell(to_pixels, file) == shell(to_pixels, shown))
    end)
  end

  it("stands upright as its Exif data says", function()
    local photo = shell("convert - -scale 32x16! jpg:-", SHEET)
    for orientation = 1, 8 do
      local exif = "Exif\0\0MM"
        .. string.pack(">I2I4I2 I2I2I4I2xx I4", 42, 8, 1, 0x112, 3, 1, orientation, 0)
      local file = "\xFF\xD8\xFF\xE1" .. string.pack(">I2", #exif + 2) .. exif .. photo:sub(3)
      local upright = shell("convert - -auto-orient -strip png24:-", file)
      local expected = corners(paint(filled("Image('a')"), "png", upright))
      assert.same(
        expected,
        corners(paint(filled("Image('a')"), orientation == 6 and "svg" or "png", file))
      )
    end
  end)

  it("raises with its name when it is a PNG with too few rows", function()
    local taller = shell("convert - -scale 16x32! png24:-", SHEET)
    local after_header = 34
    local file = taller:sub(1, after_header - 1)
      .. shell("convert - png24:-", SHEET):sub(after_header)
    local result = host.run("Image('a.png')", {}, { ["a.png"] = file })
    assert.equal(1, result.status)
    assert.matches("scene.lua:1: cannot use a.png: it is damaged", result.stderr, 1, true)
  end)

  it("raises with its name when its pixels are damaged", function()
    local photo = shell("convert -size 64x64 -seed 1 plasma: jpg:-")
    local result = host.run(
      "Image('a.jpg')",
      {},
      { ["a.jpg"] = photo:sub(1, math.floor(#photo / 2)) .. "\xFF\xD9" }
    )
    assert.equal(1, result.status)
    assert.matches("scene.lua:1: cannot use a.jpg: it is damaged", result.stderr, 1, true)
  end)
end)
