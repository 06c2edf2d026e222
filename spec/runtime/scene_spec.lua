local script = require("spec.support.scene_script")
local printed, fails = script.printed, script.fails

describe("a scene", function()
  it("finds the first entity of a name, also after renaming and removal", function()
    assert.equal(
      "1 2 nil 2",
      printed([[
      local a = scene:add(Point(0, 0), { name = "p", n = 1 })
      local b = scene:add(Point(0, 0), { name = "p", n = 2 })
      local first = scene:find("p").n
      scene:remove(a)
      scene:remove(a)
      local second = scene:find("p").n
      b.name = "q"
      print(first, second, scene:find("p"), scene:find("q").n)]])
    )
  end)

  it("loops in the order added while entities come and go", function()
    assert.equal(
      "1 9 10 3",
      printed([[
      local all, seen, left = {}, {}, 0
      for n = 1, 10 do all[n] = scene:add(Point(n, 0), { n = n }) end
      for entity in scene:each() do
        seen[#seen + 1] = entity.n
        for n = 1, 8 do scene:remove(all[n]) end
        if entity.n == 9 then scene:add(Point(0, 0), { n = 0 }) end
      end
      for _ in scene:each() do left = left + 1 end
      print(table.concat(seen, " "), left)]])
    )
  end)

  it("loops over a tag, and gives each entity its own list of tags", function()
    assert.equal(
      "true false\n1",
      printed([[
      local fields = { tags = { "coin" } }
      local a, b = scene:add(Point(1, 0), fields), scene:add(Point(2, 0), fields)
      table.insert(a.tags, "rare")
      print(a:is("rare"), b:is("rare"))
      for entity in scene:each("rare") do print(math.tointeger(entity.shape.x)) end]])
    )
  end)

  it("picks what a search of every entity would", function()
    assert.equal(
      "true",
      printed([[
      local random, hits = math.random, 0
      local function box() return Box(random(200), random(200), random(40), random(40)) end
      for _ = 1, 300 do scene:add(box(), { z = random(3), body = random(2) == 1 }) end
      for _ = 1, 300 do
        local point, expected = Point(random(240), random(240)), nil
        for e in scene:each() do
          if e.visible and e.shape:contains(point) and (not expected or e.z >= expected.z) then
            expected = e
          end
        end
        assert(scene:pick(point) == expected)
        if expected then
          hits = hits + 1
          local change = random(4)
          if change == 1 then scene:remove(expected) end
          if change == 2 then expected.shape = box() end
          if change == 3 then expected.body = not expected.body end
          if change == 4 then expected.visible = false end
        end
      end
      print(hits > 100)]])
    )
  end)

  it("picks dots, lines and what is fixed to the screen", function()
    assert.equal(
      "dot nil ray nil hud",
      printed([[
      scene:setup { width = 100, height = 100 }
      scene.camera = Box(1000, 0, 100, 100)
      scene:add(Point(0, 0), { name = "dot", radius = 30 })
      scene:add(Ray(Point(0, 50), Point(1, 0)), { name = "ray" })
      scene:add(Box(0, 0, 10, 10), { name = "hud", screen = true })
      local function at(x, y) return (scene:pick(Point(x, y)) or {}).name end
      print(at(-29, 0), at(-25, -25), at(1e6, 51), at(-20, 50), at(1005, 5))]])
    )
  end)

  it("names the cause of misuse, at the caller's line", function()
    for text, expected in pairs({
      ["scene.add(Point(0, 0))"] = "scene:add(...)",
      ["scene:setup { widht = 3 }"] = '"widht"',
      ["scene:setup { width = 0 }"] = "width must be",
      ["scene.camera = Box(0, 0, 0, 5)"] = "camera must be",
      ["scene.score = 1"] = "scene.shared",
      ["scene:remove({})"] = "entity expected",
      ["scene:add(Point(0, 0), { fill = 'blurple' })"] = '"blurple"',
      ["scene:add(Point(0, 0), { tags = { coin = true } })"] = "list of strings",
      ["scene:add(Point(0, 0), { body = true })"] = "2D box",
      ["scene:add(Point(0, 0)).opacity = 2"] = "from 0 to 1",
      ["scene:add(Point(0, 0)).shape = nil"] = "shape",
    }) do
      assert.matches("scene.lua:1: ", fails(text, expected))
    end
  end)
end)

describe("an entity", function()
  it("is unchanged by an assignment that raises, and is not added by an add that does", function()
    assert.equal(
      "red nil",
      printed([[
      local entity = scene:add(Point(0, 0), { fill = "red" })
      assert(not pcall(function() entity.fill = "nope" end))
      assert(not pcall(scene.add, scene, Point(0, 0), { name = "bad", z = "high" }))
      print(entity.fill, scene:find("bad"))]])
    )
  end)

  it("lists the fields that were set, and hides its metatable", function()
    assert.equal(
      "fill hp shape false",
      printed([[
      local entity, keys = scene:add(Point(0, 0), { fill = "red", hp = 3, z = 1 }), {}
      entity.z = nil
      for key in pairs(entity) do keys[#keys + 1] = key end
      table.sort(keys)
      print(table.concat(keys, " "), getmetatable(entity))]])
    )
  end)

  it("with a body is wherever the world has it", function()
    assert.equal(
      "50.0 70.0 0 70.0",
      printed([[
      local entity = scene:add(Box(0, 0, 5, 5), { body = true })
      scene.world:set(entity, 50, 0, 5, 5)
      local moved = entity.shape.x
      entity.shape = Box(70, 0, 5, 5)
      local assigned = scene.world:box(entity).x
      scene:remove(entity)
      print(moved, assigned, #scene.world, entity.shape.x)]])
    )
  end)

  it("follows a script that takes it out of the world or puts it in", function()
    assert.equal(
      "nil true\ntrue nil true\n0",
      printed([[
      local entity = scene:add(Box(0, 0, 5, 5), { body = true })
      scene.world:set(entity, 50, 0, 5, 5)
      scene.world:remove(entity)
      print(entity.body, scene:pick(Point(51, 1)) == entity)
      scene.world:add(entity, 90, 0, 5, 5)
      print(entity.body, scene:pick(Point(51, 1)), scene:pick(Point(91, 1)) == entity)
      scene:clear()
      print(#scene.world)]])
    )
  end)
end)

describe("events", function()
  it("run by priority, then in the order registered, until one is cancelled", function()
    assert.equal(
      "c a b true\nc a false",
      printed([[
      for _, h in ipairs { { "a", 0 }, { "b", 0 }, { "c", 2 } } do
        scene:on("e", function(stop)
          io.write(h[1], " ")
          return h[1] ~= stop
        end, { priority = h[2] })
      end
      print(scene:emit("e"))
      print(scene:emit("e", "a"))]])
    )
  end)

  it("skip handlers that are switched off or added while they run", function()
    assert.equal(
      "first\nlate",
      printed([[
      local first, second
      first = scene:on("e", function()
        print("first")
        scene:on("e", function() print("late") end)
        scene:off(first)
        scene:off(second)
      end)
      second = scene:on("e", function() print("second") end)
      scene:emit("e")
      scene:emit("e")]])
    )
  end)

  it("tell of adding, removing and the start, and of drawing only for a picture", function()
    assert.equal(
      "add true\nremove false\nstart false",
      printed([[
      for _, event in ipairs { "add", "remove", "start", "draw" } do
        scene:on(event, function(entity) print(event, scene:has(entity)) end)
      end
      scene:add(Point(0, 0))
      scene:clear()]])
    )
  end)
end)
