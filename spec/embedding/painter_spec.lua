local embedding = require("spec.support.embedding")
local host = require("spec.support.host")

local SHEET = host.output("scene:setup { width = 12, height = 8 }", "png")
local SIZED = "scene:setup { width = 200, height = 100 }\n"

-- A list of marks for each page.
local function pages(scene, text, scale)
  local arguments = ("%s %s"):format(text or "measure", scale or 1)
  local printed = embedding.run("painter", arguments, { ["scene.lua"] = scene, ["a.png"] = SHEET })
  return assert(load("return {" .. printed .. "}"))()
end

local function draw(scene, text, scale)
  return pages(SIZED .. scene, text, scale)[1]
end

local function each(marks, key)
  local values = {}
  for _, mark in ipairs(marks) do
    values[#values + 1] = mark[key]
  end
  return values
end

local function assert_near(expected, actual)
  assert.equal(#expected, #actual)
  for i = 1, #expected do
    assert.near(expected[i], actual[i], 1e-6)
  end
end

describe("a game's marks for outlines", function()
  it("follow the camera and the scale, as do dashes", function()
    local marks = draw(
      [[scene.camera = Box(10, 0, 100, 50)
      scene:add(Circle(20, 10, 5), { radius = 1 })
      scene:add(Polygon { 10, 0, 20, 0, 20, 5 })
      scene:add(Path { 10, 0, 20, 5 }, { stroke = Stroke { dash = { 1, 2, 3 } } })]],
      nil,
      3
    )
    assert.same({ 600, 300 }, marks.size)
    assert.same({ "circle", "polygon", "path" }, each(marks, "kind"))
    assert.same({ 60, 60, 30 }, { marks[1].at[1], marks[1].at[2], marks[1].radius })
    assert.same({ 0, 0, 60, 0, 60, 30 }, marks[2].points)
    assert.same({ 0, 0, 60, 30 }, marks[3].at)
    assert.same({ 6, 12, 18, 6, 12, 18 }, marks[3].dashes)
  end)

  it("round a corner along a true arc, and leave a path's ends", function()
    local points = draw("scene:add(Path { 0, 0, 80, 0, 80, 80 }, { radius = 20 })")[1].points
    assert_near({ 0, 0, 60, 0 }, { table.unpack(points, 1, 4) })
    assert_near({ 80, 20, 80, 80 }, { table.unpack(points, #points - 3) })
    assert.is_true(#points > 20)
    for i = 3, #points - 3, 2 do
      assert.near(20, math.sqrt((points[i] - 60) ^ 2 + (points[i + 1] - 20) ^ 2), 1e-9)
    end
  end)

  it("put an arrow's tip at the very end, and end a line that shows through at its head", function()
    local marks = draw([[scene:add(Segment(Point(10, 50), Point(110, 50)),
      { stroke = Stroke { color = "#ff000080", arrow = "both" }, stroke_width = 5 })]])
    assert.same({ "path", "polygon", "polygon" }, each(marks, "kind"))
    assert_near({ 30, 50, 90, 50 }, marks[1].points)
    assert_near({ 10, 50, 30, 58, 30, 42 }, marks[2].points)
    assert_near({ 110, 50, 90, 42, 90, 58 }, marks[3].points)
    assert.equal("ff000080", marks[3].fill)
  end)

  it("shrink arrowheads to a short line, and give none to a line of no length", function()
    local arrow =
      "scene:add(Segment(Point(10, 9), Point(%d, 9)), { stroke = Stroke { arrow = 'both' } })"
    assert_near({ 10, 8.2, 12, 9.8 }, draw(arrow:format(14))[2].at)
    assert.same({ "path" }, each(draw(arrow:format(10)), "kind"))
  end)

  it("keep dashes in their places when a line is cut to the view", function()
    local line = "Ray(Point(-1003, 9), Point(2, 0)), { stroke = Stroke { dash = { 5 } } }"
    local mark = draw("scene:add(" .. line .. ")")[1]
    assert.near(7, (mark.at[1] - mark.dash_offset) % 10, 1e-6)
  end)

  it("are cut to the clips that the pen is in, also after an error in one", function()
    local marks = draw([[scene:on("draw", function(pen)
      local box = Box(0, 0, 200, 100)
      pen:clip(Box(10, 10, 50, 50), function()
        pcall(pen.clip, pen, Box(40, 0, 90, 30), function() pen:draw(box) error("no") end)
        pen:draw(box, { label = "a" })
      end)
      pen:clip(Box(900, 0, 9, 9), function() pen:draw(box) end)
      pen:draw(box)
    end)]])
    local outer = { 10, 10, 60, 60 }
    assert.same({ { 40, 10, 60, 30 }, outer, outer }, each(marks, "clip"))
    assert.same({ "box", "box", "text", "box" }, each(marks, "kind"))
  end)
end)

describe("a game's marks for images", function()
  it("give the part, tint and opacity, and no pixels without a decoder", function()
    local marks =
      draw([[local image = Image("a.png"):frames(4, 4)[5]:with { tint = "red", tile = true }
      scene.camera = Box(0, 0, 100, 50)
      scene:add(Box(1, 2, 3, 4), { fill = image, opacity = 0.5 })]])
    assert.same({ "image" }, each(marks, "kind"))
    local mark = marks[1]
    assert.same({ { 2, 4, 8, 12 }, { 4, 4, 4, 4 } }, { mark.at, mark.part })
    assert.same({ "ff000080", 8, false }, { mark.fill, mark.tile, mark.has_pixels })
    assert.is_nil(mark.cut)
  end)

  it("are cut to any other shape, under its outline", function()
    local marks =
      draw("scene:add(Circle(9, 9, 5), { fill = Image('a.png'), stroke = 'red' })", nil, 2)
    assert.same({ "image", "circle" }, each(marks, "kind"))
    assert.same(
      { { 8, 8, 28, 28 }, "circle", 10 },
      { marks[1].at, marks[1].cut.kind, marks[1].cut.radius }
    )
    assert.equal("00000000", marks[2].fill)
  end)

  it("are there for a turned one that only reaches into view, with or without a body", function()
    local scene = [[for _, body in ipairs({ true, false }) do
      scene:add(Box(0, -50, 9, 2), { fill = Image("a.png", { angle = 1.5 }), body = body })
        .shape = Box(0, -50, 200, 2)
    end]]
    assert.same({ 1.5, 1.5 }, each(draw(scene), "angle"))
  end)
end)

describe("a game's marks for text", function()
  local STYLED = [[scene:add(Box(0, 0, 86, 100), { font_size = 10, text_color = "red", label = Text(
    { "plain ", Text({ "bold ", Text("lean words", { bold = false, size = 20, font = "serif" }) },
      { bold = true, italic = true, color = "blue" }) }) })]]

  it("hold whole lines, with spans in the styles that they inherit", function()
    local marks = draw(STYLED, nil, 2)
    assert.same({ "plain bold", "lean", "words" }, each(marks, "text"))
    assert.same({ "plain |20|ff0000ff|00|", "bold|20|0000ffff|11|" }, { table.unpack(marks[2]) })
    assert.same({ "words|40|0000ffff|01|serif" }, { table.unpack(marks[4]) })
    assert.near(50, marks[4].at[2] - marks[3].at[2], 1e-9)
  end)

  it("come whatever the game gives for text, however careless", function()
    for _, text in ipairs({ "nothing", "layout", "careless" }) do
      local scene = STYLED:gsub("lean", "léan")
      assert.equal(
        "plainboldléanwords",
        (table.concat(each(draw(scene, text), "text")):gsub(" ", ""))
      )
    end
  end)

  it("stand where valign says, and turn along a tall box", function()
    local label = "scene:add(Box(0, 0, 20, 100), { font_size = 10, label = Text(%q, { %s }) })"
    for valign, y in pairs({ top = 3, middle = 43.75, bottom = 84.5 }) do
      assert.near(y + 9.75, draw(label:format("a", "valign = '" .. valign .. "'"))[2].at[2], 1e-9)
    end
    local marks = draw(label:format("many words", "angle = math.pi / 2"))
    assert.same({ "many words" }, each(marks, "text"))
    assert_near({ 6.5, 50, math.pi / 2 }, { marks[2].at[1], marks[2].at[2], marks[2].angle })
  end)

  it("stand halfway along a path", function()
    local marks =
      draw("scene:add(Path { 0, 50, 160, 50, 160, 90 }, { label = 'a', align = 'center' })")
    assert.equal(100, marks[2].at[1])
  end)

  it("ask the game to lay out little more than can show", function()
    for _, call in ipairs({
      "Box(0, 0, 200, 100), { label = ('word '):rep(400000) }",
      "Point(0, 0), { label = ('word '):rep(400000) }",
      "Point(0, 0), { label = ('word\\n'):rep(400000) }",
    }) do
      local marks = draw("scene:add(" .. call .. ")", "layout")
      assert.matches("^word", marks[2].text)
      assert.is_true(marks.total < 10000)
    end
  end)

  it("never ask for more than 64 KB at once", function()
    local scene = "assert(#table.concat(scene:wrap(('w'):rep(300000), 1e9)) == 300000)"
    assert.equal(65536, draw(scene, "layout").longest)
  end)
end)

describe("a game's pages", function()
  it("each show their box alone, on the paper, and tell `draw` their number", function()
    local all = pages([[scene:setup { paper = "a4 landscape" }
      scene:page(Box(0, 0, 842, 595))
      scene:page(Box(1000, 0, 595, 595))
      scene:add(Box(900, 0, 200, 9))
      scene:on("draw", function(pen, page)
        pen:text(Point(0, 0), page .. " " .. scene.camera.x, { screen = true })
      end)]])
    assert.equal(2, #all)
    assert.same({ { 842, 595 }, { 297, 210 } }, { all[2].size, all[2].paper })
    assert.same({ { "1 0.0" }, { "2 1000.0" } }, { each(all[1], "text"), each(all[2], "text") })
    assert.same({ { 123.5, 0, 718.5, 595 } }, each(all[2], "clip"))
  end)

  it("have no real size once the scene sets another", function()
    assert.same({ 0, 0 }, pages("scene:setup { paper = 'A4', width = 99 }")[1].paper)
  end)
end)
