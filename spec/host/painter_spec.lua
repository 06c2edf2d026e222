-- What the window paints, against the PNG of the same drawing.
local Picture = require("spec.render.picture")
local display = require("spec.support.display")
local host = require("spec.support.host")
local probe = require("spec.support.probe")

local EVERY_MARK = [[
scene:setup { width = 400, height = 240, background = "#fdf6e3" }
scene:add(Box(10, 10, 110, 60), { label = "A label that wraps, and is cut short where it ends" })
scene:add(Box(90, 50, 70, 50), { fill = "#ff000080", stroke = "#0000ff80", stroke_width = 6 })
scene:add(Box(180, 10, 200, 110), { fill = "#00800060", stroke = "black", radius = 24 })
scene:add(Point(200, 120), { fill = "#ffa500a0", stroke = "purple", stroke_width = 4, radius = 90 })
scene:add(Point(30.3, 100.6), { label = "Åg point" })
scene:add(Line(Point(0, 230), Point(400, 20)), { stroke = "teal" })
scene:add(Segment(Point(10, 130), Point(100, 130)))
scene:add(Segment(Point(390, 130), Point(390, 230)), { stroke_width = 0.5 })
scene:add(Box(10, 150, 120, 80), { body = { slope = { 0, 1 } } })
scene:add(Box(280, 150, 100, 80), { stroke_width = 5, body = { slope = { 1, 0.3 } } })
scene:add(Point(150, 190), { label = "Large", font_size = 50, text_color = "#00000080" })
]]

local LOOKS = [[
scene:setup { width = 400, height = 240, background = "white" }
local sheet, dashed = Image("sheet.png"), Stroke { color = "navy", dash = { 9, 5 }, cap = "round" }
for i = 0, 15 do
  local options = { flip_x = i & 1 > 0, flip_y = i & 2 > 0, angle = i // 4 * math.pi / 2 }
  scene:add(Box(8 + i * 24, 8, 12, 18), { fill = sheet:with(options) })
end
scene:add(Box(10, 40, 24, 24),
  { fill = sheet:crop(Box(1, 0, 2, 2)):with { tint = "gray" }, opacity = 0.5 })
scene:add(Circle(80, 70, 30), { fill = sheet, stroke = dashed })
scene:add(Box(120, 40, 270, 60), { fill = sheet:with { tile = Point(12, 8) } })
scene:add(Polygon { 10, 110, 390, 110, 200, 170, 390, 230, 10, 230 }, { fill = "#0808",
  stroke = "black", stroke_width = 8 })
scene:add(Path { 20, 220, 100, 120, 200, 220, 380, 120 },
  { stroke = dashed:with { arrow = "end" }, stroke_width = 4, radius = 20 })
scene:add(Box(30, 130, 300, 80), { fill = "none", stroke = dashed, stroke_width = 2,
  label = Text({ "a ", Text("red", { color = "red", bold = true }), " שלום" },
    { angle = 0.25, size = 20 }) })
scene:on("draw", function(pen)
  pen:clip(Box(10, 70, 20, 20), function() pen:draw(Box(4, 64, 36, 36), { fill = sheet }) end)
end)
]]

local SHEET = host.output(
  [[scene:setup { width = 3, height = 2 }
  for i, color in ipairs { "red", "lime", "blue", "black", "cyan", "yellow" } do
    scene:add(Box((i - 1) % 3, (i - 1) // 3, 1, 1), { fill = color })
  end]],
  "png"
)

local WIDTH, HEIGHT = 400, 240

local function assert_painted_alike(renderer, script, viewport)
  host.in_folder({ ["scene.lua"] = script, ["sheet.png"] = SHEET }, function(folder)
    local settings = display.environment()
    if renderer == "opengl" then -- graphics drivers keep memory to the end
      settings = settings .. ' ASAN_OPTIONS="$ASAN_OPTIONS:detect_leaks=0"'
    end
    local steps = probe.draw_in(WIDTH, HEIGHT, viewport) .. "paint " .. renderer
    local drawing, painted = probe.in_folder(folder, steps, settings)
    assert.is_true(#drawing > 0)
    if painted.renderer ~= renderer then
      pending("this display has no " .. renderer)
    end
    local window, saved = folder:read("window.png"), folder:read("saved.png")
    assert.are.equal(0, Picture.decode(window):differences(Picture.decode(saved)))
  end)
end

-- The viewport that has this point of the picture at its centre.
local function zoomed_on(x, y, zoom)
  return { zoom = zoom, pan_x = (WIDTH / 2 - x) * zoom, pan_y = (HEIGHT / 2 - y) * zoom }
end

describe("the window's picture", function()
  if not display.provide() then
    return
  end

  for _, renderer in ipairs({ "software", "opengl" }) do
    it("is like the saved one on the " .. renderer .. " renderer", function()
      assert_painted_alike(renderer, EVERY_MARK, {})
      assert_painted_alike(renderer, LOOKS, {})
    end)
  end

  it("is like the saved one when zoomed in on curves, slopes and text", function()
    for _, viewport in ipairs({
      zoomed_on(288, 120, 30),
      zoomed_on(330, 175, 20),
      zoomed_on(180, 195, 40),
      zoomed_on(292, 120, 1e6),
    }) do
      assert_painted_alike("software", EVERY_MARK, viewport)
    end
  end)

  it("is like the saved one when zoomed in on images, dashes and joins", function()
    for _, viewport in ipairs({
      zoomed_on(12, 17, 400),
      zoomed_on(200, 170, 12),
      zoomed_on(80, 40, 20),
    }) do
      assert_painted_alike("software", LOOKS, viewport)
    end
  end)

  it("is like the saved one for tiles that lie between pixels, or within one", function()
    local script = [[
      scene:setup { width = 400, height = 240, background = "black" }
      for i = 0, 199 do
        scene:add(Box(i * 20.3, 10.5, 20.3, 40), { fill = "white" })
        scene:add(Box(i * 20.3, 60.5, 20.3, 40), { fill = "white", stroke = "red" })
        scene:add(Box(i * 20.3, 110.5, 20.3, 40), { fill = "white", body = { slope = { 0, 1 } } })
        scene:add(Box(i * 0.7, 160.5, 0.7, 40), { fill = "white" })
      end]]
    assert_painted_alike("software", script, {})
  end)

  it("keeps a label's ink within its box", function()
    local script = [[
      scene:setup { width = 400, height = 240 }
      scene:add(Box(20, 20, 300, 125), { label = "\u{1EA8}\u{1EAA}\u{1EB2}", font_size = 100 })]]
    assert_painted_alike("software", script, {})
  end)
end)
