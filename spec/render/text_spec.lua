-- Text as Pango lays it out, in measures, PNG, SVG and PDF.
local Picture = require("spec.render.picture")
local host = require("spec.support.host")
local script = require("spec.support.scene_script")

local SETUP = "scene:setup{ width = 240, height = 80, background = 'white' } "

local shell = host.shell_output

local function label(text)
  return ("scene:add(Box(0, 0, 240, 80), { fill = 'white', label = %s })"):format(text)
end

local function paint(text)
  return Picture.decode(host.output(SETUP .. label(text), "png"))
end

-- The first and last columns that have a pixel of this kind.
local function columns_with(picture, is_wanted)
  local first, last
  for x = 0, picture.width - 1 do
    for y = 0, picture.height - 1 do
      if is_wanted(picture:at(x, y)) then
        first, last = first or x, x
      end
    end
  end
  return first, last
end

local function wrapped(text, as_wide_as)
  local call = "print(table.concat(scene:wrap(%q, scene:measure(%q) + 0.01), '|'))"
  return script.printed(call:format(text, as_wide_as))
end

describe("a line breaks", function()
  for name, case in pairs({
    ["at a soft hyphen, which then shows"] = { "aaa\u{AD}bbb\u{AD}ccc", "aaabbbc", "aaabbb-|ccc" },
    ["at a zero-width space"] = { "aaa\u{200B}bbbb", "aaabb", "aaa\u{200B}|bbbb" },
    ["before a minus, and not after it"] = { "x = -5555", "x = -55", "x =|-5555" },
    ["round a joined emoji"] = {
      "👩‍👩‍👧👩‍👩‍👧",
      "i",
      "👩‍👩‍👧|👩‍👩‍👧",
    },
    ["in Japanese, but not before a stop"] = {
      "日本語。です",
      "日本語",
      "日本|語。で|す",
    },
    ["not at a no-break space"] = { "aaa 10\u{A0}km", "aaa 10 k", "aaa|10\u{A0}km" },
  }) do
    it(name, function()
      assert.equal(case[3], wrapped(case[1], case[2]))
    end)
  end

  it("in SVG where scene:wrap breaks it", function()
    local text = "The quick brown fox 日本語のテキスト jumps over the lazy dog"
    local lines = {}
    for line in host.output(SETUP .. label(("%q"):format(text)), "svg"):gmatch(">([^<]*)</text>") do
      lines[#lines + 1] = line
    end
    local call = "print(table.concat(scene:wrap(%q, 240 - 0.6 * 14), '|'))"
    assert.is_true(#lines > 1)
    assert.equal(script.printed(call:format(text)), table.concat(lines, "|"))
  end)
end)

describe("a label", function()
  it("is whole in a box of its label_size, for any text, size and width", function()
    local svg = host.output(
      [[scene:setup { width = 400, height = 400 }
      local words = { "AVA", "To", "office", "fly,", "日本語", "مرحبا", "שלום", "co\u{AD}operate",
        "W." }
      for i = 1, 200 do
        local parts = {}
        for j = 1, math.random(8) do
          parts[j] = Text(words[math.random(#words)] .. (" "):rep(math.random(0, 1)),
            { bold = math.random(4) == 1,
              size = math.random(3) == 1 and 7 + math.random() * 9 or nil })
        end
        local style = { font_size = 7 + math.random() * 9, label = Text(parts) }
        local size = scene:label_size(style.label, style,
          i % 2 == 0 and math.random(40, 200) or nil)
        scene:add(Box(math.random() * 9, math.random() * 9, size.x, size.y), style)
      end]],
      "svg"
    )
    assert.is_true(select(2, svg:gsub("<text", "")) > 200)
    assert.is_nil(svg:find("…"))
  end)

  it("runs from right to left in Hebrew", function()
    local picture = paint([[Text({ Text('שלום', { color = 'red' }), ' ',
        Text('עולם', { color = 'blue' }) }, { size = 40 })]])
    local function is(color)
      return function(pixel)
        return pixel == color
      end
    end
    local _, end_of_blue = columns_with(picture, is("0000ff"))
    assert.is_true(end_of_blue < columns_with(picture, is("ff0000")))
  end)

  it("joins Arabic letters", function()
    assert.equal(
      "true",
      script.printed("print(scene:measure('ببب') < 0.7 * 3 * scene:measure('ب'))")
    )
  end)

  for _, text in ipairs({ "日本語です", "🎉🎉🎉" }) do
    it("is drawn as wide as it measures, in a font that has it: " .. text, function()
      local made = ("Text(%q, { size = 40 })"):format(text)
      assert.equal("", host.run(SETUP .. label(made), { "-oa.png" }).stderr)
      local first, last = columns_with(paint(made), function(pixel)
        return pixel ~= "ffffff"
      end)
      assert.near(
        tonumber(script.printed("print((scene:measure(" .. made .. ")))")),
        last - first,
        12
      )
    end)
  end

  it("is never markup", function()
    local made = [[Text("<b>&amp;</b>", { bold = true, font = "a'\"/><x" })]]
    local svg = host.output(SETUP .. label(made), "svg")
    assert.matches("&lt;b&gt;&amp;amp;&lt;/b&gt;</tspan>", svg, 1, true)
    assert.matches([[font-family="'a\'&quot;/&gt;&lt;x', sans-serif"]], svg, 1, true)
    assert.matches(
      "<b>&amp;</b>",
      shell("pdftotext - -", host.output(SETUP .. label(made), "pdf")),
      1,
      true
    )
  end)

  it("can be found in a PDF, in any writing system", function()
    for _, word in ipairs({ "office", "日本語", "שלום", "مرحبا" }) do
      local pdf = host.output(SETUP .. label(("Text(%q, { bold = true })"):format(word)), "pdf")
      assert.matches(word, shell("pdftotext - -", pdf), 1, true)
    end
  end)

  it("looks in SVG as in PNG, when styled, turned or right to left", function()
    local scene = SETUP
      .. [[scene:add(Box(0, 0, 200, 40), { fill = "none", align = "right", label = "שלום 12!" })
      scene:add(Box(210, 0, 30, 80), { fill = "none", label = Text("up",
        { angle = -math.pi / 2 }) })
      scene:add(Point(5, 60), { label = Text { Text("Big", { size = 24, bold = true }),
        Text("red", { color = "red" }) } })]]
    local converted = Picture.decode(shell("rsvg-convert", host.output(scene, "svg")))
    local ours = Picture.decode(host.output(scene, "png"))
    assert.is_true(ours:differences(converted) < ours:differences(paint("''")) / 2)
  end)
end)

describe("a font file", function()
  local files = { ["own.ttf"] = host.read(shell("fc-match -f '%{file}' 'DejaVu Sans Mono'")) }

  it("is used where it is named, and nowhere else", function()
    local output = script.printed(
      [[local before = scene:measure("iiii")
      local function own(text) return (scene:measure(Text(text, { font = "own.ttf" }))) end
      print(own("iiii") == own("WWWW"), scene:measure("iiiiiiii") == 2 * before)]],
      {},
      files
    )
    assert.equal("true true", output)
  end)

  it("is in an SVG once, under a name of its own", function()
    host.in_folder(files, function(folder)
      folder:write("scene.lua", SETUP .. label("Text('a', { font = 'own.ttf' })"):rep(2, " "))
      host.succeeded(folder:boxwood({ "run", "scene.lua", "-o", "a.svg" }))
      local svg = folder:read("a.svg")
      assert.equal(1, select(2, svg:gsub("@font%-face", "")))
      assert.equal(files["own.ttf"], shell("base64 -d", svg:match("base64,([^)]*)")))
      assert.is_nil(svg:find("DejaVu"))
    end)
  end)
end)
