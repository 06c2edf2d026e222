local host = require("spec.support.host")
local script = require("spec.support.scene_script")

local function svg(text)
  return host.output(text, "svg")
end

local function all(text, pattern)
  local found = {}
  for match in svg(text):gmatch(pattern) do
    found[#found + 1] = match
  end
  return found
end

local function lines_of(text)
  return all(text, "<text[^>]*>([^<]*)<")
end

local function size_of(text)
  local root = svg(text):match("<svg[^>]*>")
  return { tonumber(root:match(' width="(%d+)"')), tonumber(root:match(' height="(%d+)"')) }
end

describe("a picture", function()
  it("fits its entities and the pen's drawing, with a margin", function()
    local box = "scene:add(Box(-500, 40, 100, 50))"
    local pen = "scene:on('draw', function(pen) pen:draw(Box(-500, 40, 200, 1)) end)"
    assert.same({ 132, 82 }, size_of(box))
    assert.same({ 232, 82 }, size_of(box .. pen))
    assert.same({ 70, 82 }, size_of(box .. "scene:setup { width = 70 }"))
  end)

  it("scales vast content down", function()
    assert.equal(8192, size_of("scene:add(Box(0, 0, 1e9, 1e6))")[1])
  end)

  it("is painted by z, then entities before the pen, then the screen", function()
    local text = [[
      local box = Box(0, 0, 9, 9)
      scene:add(box, { name = "n_top", z = 1 })
      scene:add(box, { name = "n_hud", screen = true })
      scene:add(box, { name = "n_body", body = true })
      scene:add(box, { name = "n_plain" })
      scene:add(box, { name = "n_hidden", visible = false })
      scene:on("draw", function(pen) pen:draw(box, { name = "n_pen" }) end)]]
    assert.same({ "body", "plain", "pen", "hud", "top" }, all(text, 'id="n_(%a+)"'))
  end)

  it("holds what reaches into view and nothing else", function()
    local text = [[
      scene:setup { width = 100, height = 100 }
      scene.camera = Box(1000, 0, 50, 50)
      scene:add(Box(0, 0, 9, 9), { name = "n_far" })
      scene:add(Box(960, 0, 9, 9), { name = "n_outline", stroke = "red", stroke_width = 70 })
      scene:add(Point(800, 0), { name = "n_dot", radius = 210 })
      scene:add(Point(950, 20), { name = "n_label", label = ("long "):rep(10) })
      scene:add(Ray(Point(0, 20), Point(1, 0)), { name = "n_ray" })
      scene:add(Ray(Point(0, 20), Point(-1, 0)), { name = "n_away" })]]
    assert.same({ "outline", "dot", "label", "ray" }, all(text, 'id="n_(%a+)"'))
  end)
end)

describe("a label", function()
  local label = "scene:add(Box(0, 0, 90, %d), { label = %q })"
  local words = "one two three four five six seven"

  it("wraps between words", function()
    local lines = lines_of(label:format(200, words))
    assert.is_true(#lines > 2)
    assert.equal(words, table.concat(lines, " "))
  end)

  it("breaks a long word between characters", function()
    local lines = lines_of(label:format(400, ("é"):rep(50)))
    assert.is_true(#lines > 2)
    assert.equal(("é"):rep(50), table.concat(lines))
  end)

  it("ends in an ellipsis where the box is full", function()
    local lines = lines_of(label:format(40, words))
    assert.equal(2, #lines)
    assert.matches("…$", lines[2])
  end)

  it("is white on a dark fill and dark on a light one", function()
    local text = [[scene:add(Box(0, 0, 90, 30), { label = "a", fill = "navy" })
      scene:add(Box(0, 0, 90, 30), { label = "a", fill = "yellow" })]]
    assert.same({ "#ffffff", "#1f2937" }, all(text, '<text[^>]*fill="(#%x+)"'))
  end)
end)

describe("a box of a label's size", function()
  local LABELS = [[math.randomseed(7)
    scene:setup { width = 4000, height = 4000 }
    scene.camera = Box(1e6, 0, 4000, 4000)
    local words = { "i", "Wave", "AVATAR", "naïve", "x = -5", "日本語", "well-known", "שלום" }
    for i = 0, 199 do
      local parts = {}
      for j = 1, math.random(5) do parts[j] = words[math.random(#words)] end
      local text, style = table.concat(parts, " "), { font_size = 5 + math.random() * 9 }
      style.label = i %% 2 == 0 and text or Text({ Text(text, { bold = true }), "." })
      local size = %s
      scene:add(Box(1e6 + i %% 10 * 390.1, i // 10 * 190.7, size:unpack()), style)
    end]]

  local function count_cut(size)
    return #all(LABELS:format(size), "…<")
  end

  it("shows it whole, and a narrower one does not", function()
    local least = "scene:label_size(style.label, style, 90)"
    assert.equal(0, count_cut(least))
    assert.equal(0, count_cut("scene:label_size(style.label, style)"))
    assert.is_true(count_cut("scene:label_size(style.label, style) - Point(0.1, 0)") > 170)
  end)

  it("shows it whole when as wide as measure and the padding", function()
    local size = "Point(scene:measure(style.label, { font_size = style.font_size }))"
      .. " + Point(0.6 * style.font_size, 0)"
    assert.equal(0, count_cut(size))
  end)
end)

describe("measuring", function()
  it("counts a pixel as a unit, except during draw", function()
    local text = [[scene:setup { width = 200, height = 200 }
      scene.camera = Box(0, 0, 100, 100)
      local before = scene:measure("word")
      scene:on("draw", function(pen)
        print(before / scene:measure("word"), scene:measure("word") == pen:measure("word"))
      end)]]
    assert.equal("2.0 true", script.printed(text, { "-o", "out.svg" }))
  end)
end)

describe("an entity with an outline", function()
  it("is picked and dragged by it, and keeps it when nothing else does", function()
    local text = [[local ell = scene:add(Polygon { 0, 0, 90, 0, 90, 10, 10, 10, 10, 90, 0, 90 },
        { draggable = true })
      local ring, way = scene:add(Circle(200, 50, 40)), scene:add(Path { 300, 0, 390, 0, 390, 90 })
      collectgarbage()
      local function at(x, y) return scene:pick(Point(x, y)) end
      print(at(5, 50) == ell, at(50, 50), at(228, 78) == ring, at(229, 79),
        at(392, 50) == way, at(380, 9))
      scene:on("update", function() collectgarbage() print(ell.shape.points[2]) end)]]
    local input = "boxwood input 1\n1 pointer down 50 50\n1 pointer up 60 60\n"
      .. "2 pointer down 5 50\n2 pointer move 8 54\n3 pointer up 15 70\n"
    assert.equal(
      "true nil true nil true nil\nPoint(90, 0)\nPoint(93, 4)\nPoint(100, 20)",
      script.printed(text, { "--input", "a.txt" }, { ["a.txt"] = input })
    )
  end)
end)

describe("the pen", function()
  local picture = { "-o", "out.svg" }

  it("measures text in proportion to its size and lines", function()
    local text = [[scene:on("draw", function(pen)
      local width, height = pen:measure("word", { font_size = 20 })
      local wider, higher = pen:measure("word\nword", { font_size = 40 })
      print(math.abs(wider / width - 2) < 0.1, higher / height)
    end)]]
    assert.equal("true 4.0", script.printed(text, picture))
  end)

  it("refuses an unknown style and lists the known ones", function()
    local text = "scene:on('draw', function(pen) pen:draw(Point(0, 0), { colour = 'red' }) end)"
    assert.matches("stroke_width", script.fails(text, '"colour"', picture))
  end)
end)

describe("wrapping text", function()
  local function wrapped(text, width)
    local handler = [[scene:on("draw", function(pen)
      local style = { font_size = 20 }
      print(table.concat(pen:wrap(%q, %s, style), "|"))
    end)]]
    return script.printed(handler:format(text, width), { "-o", "out.svg" })
  end

  it("breaks at spaces, hyphens and line ends, to the width that measure gives", function()
    local width = 'pen:measure("mmmm mmmm", style)'
    assert.equal(
      "mmmm mmmm|mmmm-|mmmmm||m",
      wrapped("mmmm mmmm mmmm-mmmmm\n\nm", ("(%s)"):format(width))
    )
  end)

  it("loses no character, however narrow the width", function()
    assert.equal("a|é|c", wrapped("aé c", 0))
    assert.equal("", wrapped("", 10))
  end)

  it("does not show a soft hyphen", function()
    assert.same(
      { "Workshop" },
      lines_of('scene:add(Box(0, 0, 200, 40), { label = "Work\\u{ad}shop" })')
    )
  end)
end)
