-- What a newcomer is likely to try first, and what Boxwood then says or draws.
local host = require("spec.support.host")

local open = require("boxwood.scene").open

local function marks_of(files)
  return host.in_folder(files, function(folder)
    return open(folder.path):draw()
  end)
end

local MAP = '<map tilewidth="8" tileheight="8" width="4" height="4" backgroundcolor="%s">%s</map>'

local function map(color, body)
  return MAP:format(color, body or "")
end

describe("a scene", function()
  it("in metres has arrowheads in proportion to its lines", function()
    local marks = marks_of {
      ["main.lua"] = [[
      scene:setup { paper = "A4 portrait" }
      scene.camera = Box(0, 0, 10, 14)
      local style = { stroke = Stroke { arrow = "end" }, stroke_width = 0.01 }
      scene:add(Segment({ 1, 2 }, { 9, 2 }), style)]],
    }
    local head = marks[#marks].points
    assert.near(5 + 3 * 0.595, head[1] - head[3], 1e-6)
  end)

  it(
    "takes the next level's background once the last is cleared, unless it chose its own",
    function()
      local files = { ["a.tmx"] = map("#111111"), ["b.tmx"] = map("#222222") }
      for between, color in pairs {
        [""] = "#111111",
        ["scene:clear()"] = "#222222",
        ["scene:setup { background = 'red' } scene:clear()"] = "red",
      } do
        local script = "scene:load('a.tmx') " .. between .. " scene:load('b.tmx')"
        assert.equal(
          color,
          host.decode(host.succeeded(host.run(script, { "-o", "-" }, files)).stdout).background
        )
      end
    end
  )

  it("shows no outline round a level's object that it has given an image", function()
    local marks = marks_of {
      ["a.png"] = host.read("spec/fuzz/seeds/media/dots.png"),
      ["a.tmx"] = map(
        "#111111",
        [[<tileset firstgid="1"><tile id="0"><image source="a.png"/></tile></tileset>
        <objectgroup><object id="1" gid="1" x="0" y="16" width="8" height="8"/></objectgroup>]]
      ),
      ["main.lua"] = [[local hero = scene:load("a.tmx", { art = true })[1]
        hero.fill = Image("a.png", { flip_x = true })]],
    }
    assert.same({ 1, "image", true }, { #marks, marks[1].kind, marks[1].flip_x })
  end)

  for script, advice in pairs {
    ["scene:add(Point(0, 0), { bold = true })"] = "label = Text(words, { bold = ... })",
    ["scene:add(Point(0, 0), { arrow = 'end' })"] = "stroke = Stroke { arrow = ... }",
    ["scene:add(Point(0, 0), { dash = { 2, 1 } })"] = "stroke = Stroke { dash = ... }",
    ["scene:add(Text('hi'))"] = "shape expected, got Text",
    ["layout.labels({ Point(0, 0) }, { 'Central' })"] = "a size such as {width, height} expected",
    ["io.open('city.json')"] = "scene:read(path)",
    ["require 'json'"] = '"boxwood.json"',
  } do
    it("is pointed the right way by " .. script, function()
      assert.matches(advice, host.run(script).stderr, 1, true)
    end)
  end

  it("keeps its own `arrow` and `dash` without a warning", function()
    assert.equal("", host.run("scene:add(Point(0, 0), { arrow = 3, dash = { speed = 2 } })").stderr)
  end)

  it("is told when a setting's mod is not loaded", function()
    assert.matches(
      "no mod of that name is loaded",
      host.run("", { "--set", "spread.shots=5" }).stderr
    )
  end)
end)
