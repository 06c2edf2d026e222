local host = require("spec.support.host")
local script = require("spec.support.scene_script")
local printed, fails = script.printed, script.fails

local everything = [[
  scene:setup { width = 300, background = "#123", title = "all", gravity = { 0, 9.8 } }
  scene:add(Box(0.1, 0.2, 100.3, 50), { name = "a\0\255", tags = { "t" }, body = {}, z = 2,
    label = "two\nlines", align = "left", fill = "navy", opacity = 0.5, radius = 3 })
  scene:add(Box(1, 2, 3, 4, 5, 6), { z = -1, visible = false, draggable = true })
  scene:add(Point(-0.0, 1e-320, 7), { x = "own", type = 1, fields = { 2.0 }, [3] = true })
  scene:add(Line(Point(0, 0), Point(1, 3)), { stroke = "red", stroke_width = 2 })
  scene:add(Ray(Point(5, 5), Point(1, 0)), { screen = true })
  scene:add(Segment(Point(0, 9, 1), Point(80, 9, 2)), { list = { 1, print, 3 } })
  scene:add(Circle(0.1, 20, 1 / 3), { radius = 2, mine = Path { 1, 1 } })
  scene:add(Box(0, 0, 30, 9):rotate(1), { flat = Box(0, 0, 0, 9):rotate(1) })
  scene:add(Path.arc({ 9, 9 }, 30, 0, 1), { points = "own" })
]]

local function run_saved(json, format)
  return host.in_folder({ ["in.json"] = json }, function(folder)
    host.succeeded(folder:boxwood({ "run", "in.json", "-o", "out." .. format }))
    return folder:read("out." .. format)
  end)
end

-- Saves an entity with these fields, and prints expressions of the entity `e` that is read back.
local function after_saving(fields, expressions)
  local saved = host.output("scene:add(Point(0, 0), " .. fields .. ")", "json")
  local text = "local e = scene:load('s.json')[1] print(" .. expressions .. ")"
  return printed(text, {}, { ["s.json"] = saved })
end

describe("a saved scene", function()
  it("runs again to the same bytes and picture", function()
    local camera = "scene.camera = Box(-5, 0, 150, 70)"
    for _, text in ipairs({ "", everything, everything .. camera, "scene:add(Point(9, 9))" }) do
      local saved = host.output(text, "json")
      assert.equal(saved, run_saved(saved, "json"))
      assert.equal(host.output(text, "svg"), run_saved(saved, "svg"))
    end
  end)

  it("holds the world's gravity", function()
    local gravity = host.json("scene:setup { gravity = Point(0, 9.8) }").gravity
    assert.same({ type = "point", x = 0, y = 9.8 }, gravity)
  end)

  it("has numbers in their shortest form", function()
    local saved = host.output("scene:add(Point(0.1, 0.1 + 0.2, 3), { n = 5e-324 })", "json")
    assert.matches('"x": 0.1, "y": 0.30000000000000004, "z": 3,', saved, 1, true)
    assert.matches('"n": 5e-324', saved, 1, true)
  end)

  it("keeps integers, floats and their extremes apart", function()
    assert.equal(
      "3 3.0 -0.0 true -inf true float",
      after_saving(
        "{ 3, 3.0, -0.0, math.mininteger, -1/0, 0/0, 1234567890123456.0 }",
        "e[1], e[2], e[3], e[4] == math.mininteger, e[5], e[6] ~= e[6], math.type(e[7])"
      )
    )
  end)

  it("keeps own fields whatever their names, keys and bytes", function()
    assert.equal(
      "own 0.0 b c d true true",
      after_saving(
        [[{ x = "own", t = { [5] = "b", [true] = "c" }, u = { ["$shape"] = "d" },
          raw = "\0\255", box = Box(1, 2, 3, 4) }]],
        [[e.x, e.shape.x, e.t[5], e.t[true], e.u["$shape"], e.raw == "\0\255",
          e.box == Box(1, 2, 3, 4)]]
      )
    )
  end)

  it("leaves out functions and cycles", function()
    local fields = "(function() local t = { n = 1, f = print } t.me = t return { t = t } end)()"
    assert.equal("1 nil nil", after_saving(fields, "e.t.n, e.t.f, e.t.me"))
  end)

  it("is refused when data is too deep or multiplies", function()
    local nest = "local t = {} for _ = 1, %d do t = %s end scene:add(Point(0, 0), { t = t })"
    fails(nest:format(100000, "{ t }"), "200 deep", { "-o", "out.json" })
    fails(nest:format(60, "{ t, t }"), "entity 1", { "-o", "out.json" })
  end)

  it("gives way to the set-up of the script that loads it", function()
    local files = { ["s.json"] = '{"format": 1, "width": 5, "height": 6, "entities": []}' }
    local text = "scene:setup { width = 9 } scene:load('s.json') print(scene.camera:unpack())"
    assert.equal("0.0 0.0 9.0 6.0", printed(text, {}, files))
  end)

  it("is refused by name when damaged, and adds nothing", function()
    local function second(entity)
      return '{"format": 1, "entities": [{"type": "point", "x": 0, "y": 0}, ' .. entity .. "]}"
    end
    for json, expected in pairs({
      ['{"format": 2}'] = "s.json: format 2 is newer",
      ["[]"] = "s.json: not a saved scene",
      ['{"format": 1,\n"entities": ['] = "s.json:2: not valid JSON",
      [second("7")] = "s.json: entity 2: an object",
      [second('{"type": "blob"}')] = 'got "blob"',
      [second('{"type": " box"}')] = 'got " box"',
      [second('{"type": "box", "x": 0, "y": 0, "width": 1}')] = 'entity 2: "height" is missing',
      [second('{"type": "box", "x": 5, "y": 0, "right": 1, "bottom": 1}')] = "negative width",
      [second('{"type": "point", "x": 0, "y": 0, "fill": 1}')] = "entity 2: fill must be",
      [second('{"type": "point", "x": 0, "y": 0, "a": {"$bytes": "f"}}')] = "$bytes",
    }) do
      local text = "print(select(2, pcall(scene.load, scene, 's.json')), scene:each()())"
      local output = printed(text, {}, { ["s.json"] = json })
      assert.matches(expected, output, 1, true)
      assert.matches(" nil$", output)
    end
  end)
end)

describe("a name with a byte that is not text", function()
  it("is mended wherever the byte stands", function()
    local entities = host.json([[
      for before = 0, 17 do
        for _, byte in ipairs { "\0", "\31", "\128", "\255" } do
          scene:add(Point(0, 0), { name = ("a"):rep(before) .. byte .. ("z"):rep(9) })
        end
      end]]).entities
    assert.equal(72, #entities)
    for i, entity in ipairs(entities) do
      assert.equal(("a"):rep(math.floor((i - 1) / 4)) .. "\u{FFFD}zzzzzzzzz", entity.name)
    end
  end)
end)

describe("loading a file in a coroutine", function()
  it("survives wherever the coroutine's stack happens to grow", function()
    local files = {
      ["a.json"] = '{"format": 1, "entities": [{"type": "point", "x": 1, "y": 2}]}',
      ["b.tmx"] = [[<map width="1" height="1" tilewidth="1" tileheight="1"><layer width="1"
        height="1"><data encoding="base64" compression="zlib">eJxjYGBgAAAABAAB</data>
        </layer></map>]],
      ["scene.lua"] = [[
        local loaded = 0
        for extra = 0, 200 do
          for _, name in ipairs { "a.json", "b.tmx" } do
            coroutine.wrap(function(...) loaded = loaded + #scene:load(name) end)(
              table.unpack({}, 1, extra))
          end
        end
        print(loaded)]],
    }
    -- With these, glibc scribbles on freed memory at once.
    local scribbling = "MALLOC_PERTURB_=165 GLIBC_TUNABLES=glibc.malloc.tcache_count=0"
    local result = host.in_folder(files, function(folder)
      return folder:shell(scribbling .. ' "$BOXWOOD" run scene.lua')
    end)
    assert.equal("201\n", host.succeeded(result).stdout)
  end)
end)
