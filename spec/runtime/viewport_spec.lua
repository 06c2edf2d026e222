local host = require("spec.support.host")
local probe = require("spec.support.probe")
local script = require("spec.support.scene_script")

local draw_in = probe.draw_in

local SIZED = "scene:setup { width = 200, height = 100 }\n"

local function corners(mark)
  return { mark.x1, mark.y1, mark.x2, mark.y2 }
end

local function each(marks, key)
  local values = {}
  for i, mark in ipairs(marks) do
    values[i] = mark[key]
  end
  return values
end

local function times(value, factor)
  if type(value) ~= "table" then
    return type(value) == "number" and value * factor or value
  end
  local product = {}
  for key, part in pairs(value) do
    product[key] = times(part, factor)
  end
  return product
end

describe("a viewport", function()
  local box = SIZED .. "scene:add(Box(10, 20, 30, 40))"

  it("makes everything k times as large on a surface k times the size", function()
    local text = SIZED
      .. [[
      scene:add(Box(3.3, 4, 71, 60), { label = "words that wrap and are then cut short at last" })
      scene:add(Point(100, 50), { label = "p" })
      scene:add(Line(Point(0, 10), Point(7, 13)))
      scene:add(Box(120, 60, 40, 20), { body = { slope = { 0, 1 } } })
      scene:add(Box(150, 5, 40, 20), { screen = true, radius = 4, stroke_width = 3 })]]
    local saved = probe.run(text, "draw")
    assert.equal(9, #saved)
    for _, k in ipairs({ 0.5, 1, 1.25, 2, 3 }) do
      local expected = times(saved, k)
      expected.area = saved.area
      assert.same(expected, probe.run(text, draw_in(200 * k, 100 * k)))
    end
  end)

  it("centres the picture, and shows the scene beside it", function()
    local drawing = probe.run(box .. "scene:add(Box(0, -30, 5, 5))", draw_in(400, 400))
    assert.same({ 0, 100, 400, 300 }, drawing.picture)
    assert.same({ 0, -50, 200, 150 }, drawing.area)
    assert.same({ 140, 40 }, each(drawing, "y1"))
  end)

  it("zooms about the centre and then pans, but for what is fixed to the screen", function()
    local text = box .. "scene:add(Box(1, 2, 3, 4), { screen = true })"
    local drawing = probe.run(text, draw_in(200, 100, { zoom = 2, pan_x = 90, pan_y = 20 }))
    assert.same({ 10, 10, 70, 90 }, corners(drawing[1]))
    assert.same({ 1, 2, 4, 6 }, corners(drawing[2]))
    assert.same({ 5, 15, 105, 65 }, drawing.area)
    assert.same({ -10, -30, 390, 170 }, drawing.picture)
  end)

  it("lists only what it shows", function()
    local text = box .. "scene:add(Box(1010, 0, 5, 5), { name = 'far', body = true })"
    assert.same({ "far" }, each(probe.run(text, draw_in(200, 100, { pan_x = -1000 })), "name"))
  end)

  it("holds a fitted scene still with keep_framing, even when a picture is saved", function()
    local text = [[
      local mover = scene:add(Box(0, 0, 68, 68))
      scene:on("draw", function() mover.shape = mover.shape:offset(10, 0) end)]]
    local kept = draw_in(100, 100, { keep_framing = true })
    local first, _, third, fourth = probe.run(text, kept .. "draw " .. kept .. draw_in(100, 100))
    assert.same({ 16, 36, 16 }, { first[1].x1, third[1].x1, fourth[1].x1 })
  end)

  it("follows the camera in spite of keep_framing", function()
    local text = box .. "scene:on('draw', function() scene.camera = scene.camera:offset(5, 0) end)"
    local first, second = probe.run(text, draw_in(200, 100, { keep_framing = true }):rep(2))
    assert.same({ 5, 10 }, { first.area[1], second.area[1] })
  end)

  it("outlines every body in its kind's colour, and shows contact normals", function()
    local text = SIZED
      .. [[
      local world = scene.world
      world:add("floor", Box(0, 80, 200, 20))
      world:add("hero", Box(10, 0, 10, 10), { kind = "actor" })
      world:add("coin", Box(50, 0, 10, 10), { kind = "trigger" })
      world:add("plank", Box(70, 0, 10, 10), { kind = "one_way" })
      scene:add(Box(100, 60, 20, 20), { visible = false, body = { slope = { 0, 1 } } })
      world:add("far", Box(900, 0, 10, 10))
      world:move("hero", 10, 95)]]
    local plain, shown = probe.run(text, "draw " .. draw_in(200, 100, { show_bodies = true }))
    assert.equal(0, #plain)
    assert.same({ "box", "box", "box", "box", "slope", "line" }, each(shown, "kind"))
    assert.same(
      { "06b6d4ff", "22c55eff", "d946efff", "f59e0bff", "06b6d4ff", "ef4444ff" },
      each(shown, "stroke")
    )
    assert.same({ 15, 80, 15, 70 }, corners(shown[6]))
  end)

  it("outlines a body that is no box by its own shape", function()
    local text = SIZED
      .. [[
      scene.world:add("ball", Circle(20, 30, 5))
      scene.world:add("wire", Segment({ 50, 10 }, { 40, 20 }))
      scene.world:add("ramp", Polygon { 0, 60, 80, 40, 80, 60 })
      scene.world:add("rail", Path { 90, 0, 100, 10, 110, 0 })]]
    local shown = probe.run(text, draw_in(400, 200, { show_bodies = true }))
    assert.same({ "circle", "line", "polygon", "path" }, each(shown, "kind"))
    assert.same({ 40, 60, 10 }, { shown[1].x1, shown[1].y1, shown[1].radius })
    assert.same({ 100, 20, 80, 40 }, corners(shown[2]))
    assert.same({ 0, 120, 160, 80, 160, 120 }, shown[3].points)
  end)

  it("is refused, with the reason, when its numbers make no sense", function()
    for step, reason in pairs({
      [draw_in(0, 100)] = "width and height",
      [draw_in(100, "nan")] = "width and height",
      [draw_in(100, 100, { zoom = 0 })] = "zoom",
      [draw_in(100, 100, { pan_y = "inf" })] = "pan",
    }) do
      local refused, after = probe.run(box, step .. "draw")
      assert.matches(reason, refused.error)
      assert.equal(1, #after)
    end
  end)

  it("orders a mixed crowd by z and then as added", function()
    local text = SIZED
      .. [[
      for i = 1, 300 do
        local z = math.random(5)
        scene:add(Box(5, 5, 9, 9), { z = z, name = z * 1000 + i, body = math.random(2) == 1 })
      end]]
    local drawing = probe.run(text, "draw")
    local sorted = each(drawing, "name")
    table.sort(sorted)
    assert.equal(300, #sorted)
    assert.same(sorted, each(drawing, "name"))
  end)
end)

describe("boxwood_pick", function()
  it("gives the frontmost entity's name, bounds and whether it can be dragged", function()
    local text = SIZED
      .. [[
      scene:add(Box(0, 0, 50, 50))
      scene:add(Box(10, 10, 20, 20), { name = "top\xff", draggable = true })]]
    local top, under, none, nan = probe.run(text, "pick 15 15 pick 5 5 pick 60 5 pick nan 0")
    assert.same({ name = "top\u{FFFD}", bounds = { 10, 10, 30, 30 }, draggable = true }, top)
    assert.same({ bounds = { 0, 0, 50, 50 }, draggable = false }, under)
    assert.same({ {}, {} }, { none, nan })
  end)

  it("finds what is fixed to the screen where the viewport last showed it", function()
    local text = SIZED .. "scene:add(Box(0, 0, 10, 10), { name = 'menu', screen = true })"
    local steps = draw_in(200, 100, { pan_x = -500 }) .. "pick 505 5 pick 5 5"
    local _, shown, unshown = probe.run(text, steps)
    assert.equal("menu", shown.name)
    assert.same({}, unshown)
  end)
end)

describe("an entity whose body has a slope", function()
  local ramp = SIZED
    .. "ramp = scene:add(Box(0, 0, 100, 80), { fill = 'red', body = { slope = { 0.25, 1 } } })\n"

  it("is drawn as that slope", function()
    assert.matches('<polygon points="0 60 100 0 100 80 0 80"', host.output(ramp, "svg"), 1, true)
    local picture = require("spec.render.picture").decode(host.output(ramp, "png"))
    assert.same({ "ffffff", "ff0000" }, { picture:at(50, 27), picture:at(50, 32) })
  end)

  it("follows the world when the slope changes", function()
    local mark = probe.run(ramp .. "scene.world:configure(ramp, { slope = { 1, 0 } })", "draw")[1]
    assert.same({ 0, 80 }, { mark.floor_y1, mark.floor_y2 })
  end)

  it("keeps its angle when it reaches far outside the picture", function()
    local text = SIZED
      .. "scene:add(Box(-1e7, -1e7, 2e7, 2e7), { fill = 'red', body = { slope = { 1, 0 } } })"
    local picture = require("spec.render.picture").decode(host.output(text, "png"))
    assert.same({ "ffffff", "ff0000" }, { picture:at(52, 50), picture:at(48, 50) })
  end)

  it("is picked on and below its floor only", function()
    local text = "for y = 29, 31 do print(scene:pick(Point(50, y)) == ramp) end"
    assert.equal("false\ntrue\ntrue", script.printed(ramp .. text))
  end)
end)
