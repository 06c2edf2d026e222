local host = require("spec.support.host")
local script = require("spec.support.scene_script")

local SHEET = host.output("scene:setup { width = 12, height = 8, background = 'red' }", "png")
local FILES = { ["a.png"] = SHEET, ["same.png"] = SHEET }

local function printed(text)
  return script.printed(text, {}, FILES)
end

local shell = host.shell_output

local function font()
  return host.read(shell("fc-match -f '%{file}' sans-serif"))
end

describe("a look", function()
  for made, text in pairs({
    ["Color('#ff000080'):with { a = 0.5 }"] = "Color(1, 0, 0, 0.5)",
    ["Color.new { 0, 0.25, 1 }"] = "Color(0, 0.25, 1, 1)",
    ["Stroke { dash = { 4, 2 }, arrow = 'end' }"] = 'Stroke{dash = {4, 2}, arrow = "end"}',
    ["Text({ 'a', Text('b', { bold = true }) })"] = 'Text({"a", Text("b", {bold = true})})',
    ["Image('a.png'):with { flip_x = true }"] = 'Image("a.png", {flip_x = true})',
  }) do
    it("reads as the call that makes it, and equals the result: " .. text, function()
      local check = "local a = %s print(a, a == %s, rawequal(a, a:with {}), a == a:with {})"
      assert.equal(text .. " true false true", printed(check:format(made, text)))
    end)
  end

  it("differs from one with another field, and from other values", function()
    assert.equal(
      "false false false false",
      printed([[print(Stroke { dash = { 1, 2 } } == Stroke { dash = { 1, 3 } },
        Text("a") == Text("a", { bold = false }), Color("red") == Point(1, 0),
        Stroke() == Text(""))]])
    )
  end)

  it("cannot be changed, even through the tables that it was made from or gives", function()
    assert.equal(
      "1 ab false",
      printed([[local dash, parts = { 1, 2 }, { "a", "b" }
        local stroke, text = Stroke { dash = dash }, Text(parts)
        dash[1], stroke.dash[1], parts[1], text.content[1] = 9, 9, "x", "x"
        print(stroke.dash[1], text:with {}.plain, (pcall(function() text.bold = true end)))]])
    )
  end)

  it("loses an option that is set to false", function()
    assert.equal("Stroke{}", printed("print(Stroke { arrow = 'end' }:with { arrow = false })"))
  end)

  for call, message in pairs({
    ["Color(2, 0, 0)"] = "r must be a number from 0 to 1, got 2",
    ["Color(0, 0 / 0, 0)"] = "g must be",
    ["Color('reed')"] = '"reed"',
    ["Color('red', 0.5)"] = "with{ a = 0.5 }",
    ["Stroke { width = 2 }"] = "known: color, dash, arrow, cap, join",
    ["Stroke { arrow = true }"] = "arrow must be one of start, end, both",
    ["Stroke { dash = { 1, -1 } }"] = "dash must be a finite number of at least 0, got -1",
    ["Text()"] = "content must be",
    ["Text { 'a', {} }"] = "part 2 of the content",
    ["Text { 'a', bold = true }"] = "options go in a second table",
    ["local t = '' for _ = 1, 40 do t = Text { t } end"] = "more than 32 deep",
    ["Image('a.png'):crop(Box(8, 0, 5, 5))"] = "within the image's 12 by 8, got Box(8, 0, 5, 5)",
    ["Image('a.png'):frames(0, 4)"] = "from 1 to 12",
    ["Image('a.png', { tile = 0 })"] = "tile must be",
    ["scene:add(Point(0, 0), { stroke = Image('a.png') })"] = "stroke must be",
    ["scene:setup { paper = 'B9' }"] = "A3, A4",
    ["scene:page(Box(0, 0, 0, 9))"] = "a page must be",
  }) do
    it("names the fault, at the caller's line, in " .. call, function()
      assert.matches("scene.lua:1:", script.fails(call, message, {}, FILES))
    end)
  end
end)

describe("a colour", function()
  it("blends, and stays a colour past either end", function()
    assert.equal(
      "Color(0.75, 0, 0.25, 1) Color(0, 0, 1, 1)",
      printed("print(Color('red'):lerp('blue', 0.25), Color('red'):lerp({ 0, 0, 1 }, 1.5))")
    )
  end)

  it("paints alike in each of its forms", function()
    local scene = "local c = %s scene:setup { background = c } "
      .. "scene:add(Box(0, 0, 40, 40), { fill = c, stroke = c, text_color = c, label = 'a' })"
    local expected = host.output(scene:format("'#ff0033'"), "svg")
    for _, form in ipairs({ "{ 1, 0, 0.2 }", "Color(1, 0, 0.2)", "Color('#f03')" }) do
      assert.equal(expected, host.output(scene:format(form), "svg"))
    end
  end)
end)

describe("the end of a tween", function()
  it("is clamped, and text without a size is not drawn", function()
    local text = [[local e = scene:add(Box(0, 0, 50, 50), { label = "a" })
      e.font_size, e.opacity, e.radius = 0, 1.0000001, -0.01
      scene:add(Point(0, 0), { label = Text("b", { size = -0.01 }) })
      print(e.font_size, e.opacity, e.radius, Color(1.01, -0.01, 0))]]
    assert.equal("0.0 1.0 0.0 Color(1, 0, 0, 1)", printed(text))
    assert.is_nil(host.output(text, "svg"):find("<text"))
  end)

  it("still raises far out", function()
    script.fails("scene:add(Point(0, 0), { opacity = 1.5 })", "opacity must be")
    script.fails("scene:add(Point(0, 0), { font_size = -1 })", "font_size must be")
  end)
end)

describe("an image", function()
  it("is cut into frames row by row, and cropped from its own corner", function()
    assert.equal(
      "4 Box(5, 4, 5, 4) Box(6, 5, 2, 3) 2 3",
      printed([[local frames = Image("a.png"):frames(5, 4)
        local part = frames[4]:crop(Box(1, 1, 2, 3))
        print(#frames, frames[4].part, part.part, part.width, part.height)]])
    )
  end)

  it("has the size of a JPEG as it stands upright", function()
    local jpeg = shell("convert - jpeg:-", SHEET)
    local tiff = "MM\0*" .. string.pack(">I4 I2 I2I2I4I2I2 I4", 8, 1, 0x112, 3, 1, 6, 0, 0)
    local exif = "\xFF\xE1" .. string.pack(">I2", #tiff + 8) .. "Exif\0\0" .. tiff
    local files = { ["a.jpg"] = jpeg, ["turned.jpg"] = jpeg:sub(1, 2) .. exif .. jpeg:sub(3) }
    local text =
      "local a, b = Image('a.jpg'), Image('turned.jpg') print(a.width, b.width, b.height)"
    assert.equal("12 8 12", script.printed(text, {}, files))
  end)

  it("is refused by name when missing, cut short, changed or something else", function()
    local jpeg, middle = shell("convert - jpeg:-", SHEET), #SHEET - 20
    for bytes, message in pairs({
      [SHEET:sub(1, middle)] = "it is damaged",
      [SHEET:sub(1, middle - 1) .. "?" .. SHEET:sub(middle + 1)] = "it is damaged",
      [jpeg:sub(1, -9)] = "it is damaged",
      ["GIF89a"] = "it is not a PNG or JPEG image",
      [""] = "it is not a PNG or JPEG image",
      [font()] = "it is not a PNG or JPEG image",
    }) do
      script.fails("Image('b.png')", "cannot use b.png: " .. message, {}, { ["b.png"] = bytes })
    end
    script.fails("Image('b.png')", "b.png: there is no such file")
    script.fails("Image('A.PNG')", "there is a.png", {}, FILES)
  end)

  it("is refused for its declared size alone", function()
    local vast = SHEET:sub(1, 16) .. string.pack(">I4", 16385) .. SHEET:sub(21)
    script.fails("Image('b.png')", "16385 by 8 pixels", {}, { ["b.png"] = vast })
  end)

  it("counts its pixels towards the memory of the mod that opens it", function()
    local large = host.output("scene:setup { width = 3000, height = 3000 }", "png")
    local files = { ["mods/big/init.lua"] = "Image('a.png')", ["mods/big/a.png"] = large }
    local result = host.run("", { "--mods", "mods", "--memory-limit", "20" }, files)
    assert.equal(0, result.status)
    assert.matches("mod big.*memory", result.stderr)
  end)
end)

describe("a file for a look", function()
  for _, call in ipairs({
    "Image(%q)",
    "Text('a', { font = %q })",
    "Text('a'):with { font = %q }",
  }) do
    it("must lie in the folder of the mod that names it: " .. call, function()
      local bytes = call:find("Image") and SHEET or font()
      local code =
        "local function open(name) return %s end print(pcall(open, 'own.ttf')) open('../../x.ttf')"
      local files = { ["x.ttf"] = bytes, ["mods/m/own.ttf"] = bytes }
      files["mods/m/init.lua"] = code:format((call:gsub("%%q", "name")))
      local result = host.run("", { "--mods", "mods", "--trust" }, files)
      assert.matches("^true", result.stdout)
      assert.matches("../../x.ttf is not within the mod's folder", result.stderr, 1, true)
    end)
  end

  it("is refused as a font when it is none, or is cut short", function()
    local text = "Text('a', { font = 'a.ttf' })"
    script.fails(text, "a.ttf: it is not a single TrueType", {}, { ["a.ttf"] = SHEET })
    script.fails(text, "a.ttf: it is damaged", {}, { ["a.ttf"] = font():sub(1, 5000) })
  end)

  it("is refused as a font when its tables are blank, as after a broken download", function()
    local blank = font():sub(1, 5000) .. ("\0"):rep(#font() - 5000)
    script.fails("Text('a', { font = 'a.ttf' })", "a.ttf: it is damaged", {}, { ["a.ttf"] = blank })
  end)
end)

describe("looks that are saved", function()
  local LOOKS = [[{
    Color(0.1, 0.2, 0.3, 0.4), Stroke { color = "red", dash = { 1.5 }, arrow = "both" },
    Text({ "a\255", Text("b", { font = "f.ttf", size = 9 }) }, { color = "blue", angle = 1 }),
    Image("a.png"):frames(6, 4)[2]:with { tint = "gold", tile = Point(3, 3) }, Image("same.png"),
  }]]

  local function in_folder(scene, use)
    host.in_folder(FILES, function(folder)
      folder:write("f.ttf", font())
      folder:write("scene.lua", ("local looks = %s\n%s"):format(LOOKS, scene))
      use(folder, function(...)
        return host.succeeded(folder:boxwood({ "run", ... })).stdout
      end)
    end)
  end

  it(
    "make a scene that stands alone, holds each file once, and saves and draws the same",
    function()
      local scene = [[scene:setup { paper = "A5 landscape", background = looks[1] }
      scene:page(Box(0, 0, 200, 100))
      for i = 1, 3 do
        scene:add(Circle(i * 50, 50, 24), { fill = ({ looks[1], looks[4], looks[5] })[i],
          stroke = looks[2], label = looks[3], radius = 2, mine = looks })
      end
      scene:add(Path { 0, 0, 50, 9, 70, 60 }, { stroke = looks[2], radius = 9 })
      scene:add(Polygon { 0, 0, 50, 9, 70, 60 }, { fill = looks[4] })]]
      in_folder(scene, function(folder, run)
        run("scene.lua", "-o", "a.json", "-o", "a.pdf")
        folder:shell("rm *.png *.ttf")
        run("a.json", "-o", "b.json", "-o", "b.pdf")
        assert.equal(2, select(2, folder:read("a.json"):gsub('"content": {"%$bytes"', "")))
        assert.is_true(folder:read("a.json") == folder:read("b.json"))
        assert.is_true(folder:read("a.pdf") == folder:read("b.pdf"))
      end)
    end
  )

  it("come back from storage equal", function()
    local scene =
      [[for i, look in ipairs(storage.looks or {}) do io.write(tostring(look == looks[i]), " ") end
      storage.looks = looks]]
    in_folder(scene, function(_, run)
      run("scene.lua", "--state", "s.json")
      assert.equal(("true "):rep(5), run("scene.lua", "--state", "s.json"))
    end)
  end)

  it("are refused with the entity's position when their file is gone", function()
    local json = [[{"format": 1, "entities": [
      {"type": "point", "x": 0, "y": 0, "fill": {"$image": {"path": {"$file": "1"}}}}]}]]
    script.fails("scene:load('a.json')", 'entity 1: "$file"', {}, { ["a.json"] = json })
  end)
end)
