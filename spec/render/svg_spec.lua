-- The markup of SVG: ids, text, numbers and colours.
local host = require("spec.support.host")

local SETUP = "scene:setup{ width = 400, height = 200 } "

local function ids_for(names)
  local script = SETUP
  for _, name in ipairs(names) do
    script = script .. ("scene:add(Box(1, 1, 5, 5), { name = %q }) "):format(name)
  end
  local ids = {}
  for id in host.output(script, "svg"):gmatch(' id="(.-)"') do
    ids[#ids + 1] = id
  end
  return ids
end

local function text_element(text)
  local script = ("scene:on('draw', function(pen) pen:text(Point(9, 50), %q) end)"):format(text)
  return host.output(SETUP .. script, "svg"):match("<text(.-)>(.-)</text>")
end

describe("SVG", function()
  it("keeps valid names as ids, and mends the others", function()
    assert.are.same(
      { "door", "größe", "front_door", "_1st", "_a_b__", "a_b" },
      ids_for({ "door", "größe", "front door", "1st", '<a"b&>', "a×b" })
    )
  end)

  it("numbers repeated names without taking another entity's name", function()
    assert.are.same({ "a", "a-3", "a-2", "a-4", "a-2-2" }, ids_for({ "a", "a", "a-2", "a", "a-2" }))
  end)

  it("keeps a mended name in data-name", function()
    local svg = host.output(SETUP .. [[scene:add(Point(5, 5), { name = 'a "b"\n' })]], "svg")
    assert.matches('data-name="a &quot;b&quot;&#10;"', svg, 1, true)
  end)

  it("keeps its own ids apart from names", function()
    local svg = host.output(SETUP .. [[
      for i, name in ipairs({ "clip", "clip-1", "clip", "clip-2" }) do
        scene:add(Box(i * 50, 0, 30, 8), { name = name, label = "too long for its box" })
      end]], "svg")
    local seen = {}
    for id in svg:gmatch(' id="(.-)"') do
      assert.is_nil(seen[id])
      seen[id] = true
    end
    assert.matches('<rect id="clip%-1"', svg)
  end)

  it("escapes text and keeps its spaces", function()
    local attributes, text = text_element(" a  <b> & ]]>")
    assert.are.equal(" a  &lt;b&gt; &amp; ]]&gt;", text)
    assert.matches('xml:space="preserve"', attributes, 1, true)
  end)

  it("replaces invalid UTF-8 and characters that XML forbids", function()
    local _, text = text_element("\1 \xFF \xE2\x82 \u{FFFF} \xED\xA0\x80 \xC0\x80 é😀")
    assert.are.equal((("? ? ? ? ??? ?? é😀"):gsub("%?", "\u{FFFD}")), text)
  end)

  it("writes numbers compactly", function()
    local svg = host.output(SETUP .. "scene:add(Box(-0.0001, -2.05, 100, 10 / 3))", "svg")
    assert.matches('x="0" y="-2.05" width="100" height="3.333"', svg, 1, true)
  end)

  for color, written in pairs({
    RebeccaPurple = 'fill="#663399"',
    aliceblue = 'fill="#f0f8ff"',
    yellowgreen = 'fill="#9acd32"',
    ["#F80"] = 'fill="#ff8800"',
    ["#f803"] = 'fill="#ff8800" fill-opacity="0.2"',
    ["#12345680"] = 'fill="#123456" fill-opacity="0.502"',
    transparent = 'fill="none"',
  }) do
    it("writes the colour " .. color, function()
      local script = ("scene:add(Box(1, 1, 5, 5), { fill = %q, stroke = 'red' })"):format(color)
      assert.matches(written .. " stroke", host.output(SETUP .. script, "svg"), 1, true)
    end)
  end
end)
