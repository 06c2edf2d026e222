local embedding = require("spec.support.embedding")

local files = {
  ["scene.lua"] = [[
    scene:setup { width = 200, height = 100, gravity = { 0, 900 }, title = "Starved" }
    storage.runs = { count = (storage.runs and storage.runs.count or 0) + 1, at = Point(1, 2) }
    local hero = scene:add(Box(0, 70, 8, 8), {
      name = "hero", tags = { "player" }, body = { kind = "actor", reports = true },
      bag = { 1, "a" },
    })
    scene:add(Box(0, 79, 200, 8), { body = true, label = scene:read("label.txt") })
    scene:add(Box(0, 78, 8, 1), { body = { kind = "trigger" } })
    local blade = scene:add(Polygon { 0, 60, 9, 60, 4, 75 }, { body = { kind = "trigger" } })
    local ramp = scene:add(Path { 20, 70, 30, 60, 40, 60 }, { body = { velocity = { 1, 0 } } })
    scene.world:add("peg", Circle(60, 60, 3), { max_slope = 1 })
    scene:on("update", function()
      blade.shape, ramp.last = blade.shape:rotate(0.1), scene.world:shape(ramp)
    end)
    scene:add(Point(50, 50), { draggable = true })
    for _, box in ipairs(layout.columns(require("blocks"))) do scene:add(box:offset(100, 0)) end
    scene:on("enter", function(_, coin) scene:remove(coin) end)
    scene:on("hit", function() hero.name, hero.hits = "hero", scene.world:query(hero.shape) end)
    scene:on("key", function() scene.world:restore(scene.world:snapshot()) end)
    scene:on("news", coroutine.wrap(function() print(hero.shape:resolve({ Point(1, 72) })) end))
    scene:on("draw", function(pen) pen:text(Point(1, 1), "score " .. #scene.world) end)]],
  ["label.txt"] = "the ground",
  ["blocks.lua"] = "return { { top = 0, bottom = 9 }, { top = 5, bottom = 20 } }",
  ["mods/base/init.lua"] = [[
    storage.seen = require("boxwood.mod").setting("n", 1)
    scene:every(0.02, from_c)
    return { add = function() scene:add(Segment(Point(0, 0), Point(9, 9))) end }]],
  ["mods/base/mod.conf"] = "version = 1.2",
  ["mods/early/init.lua"] = "print(#scene:mods()) error('on purpose')",
  ["mods/broken/mod.conf"] = "depends = base >= 1",
  ["mods/broken/init.lua"] = [[
    scene:add(Box(20, 20, 5, 5), { body = true })
    scene:on("update", function() mods.base.add() error("on purpose") end, { priority = 1 })]],
}

-- Each allocation costs a whole run, so these searches have a scene of their own.
local searches = {
  ["mods/base/init.lua"] = "storage.n = require('boxwood.mod').setting('n', 1)",
  ["scene.lua"] = [[
    scene:add(Box(0, 0, 99, 99), { name = "hero" })
    local world = World()
    world:add("rat", Circle(0, 0, 1), { kind = "actor", response = "soft" })
    world:add("twin", 0, 0, 1, 1, { kind = "actor", response = "soft" })
    world:add("wall", 4, -3, 2, 9)
    local field = world:field("twin", 9, 0)
    for y = 1, 8 do assert(field:next(0, y)) end
    assert(world:path("rat", 9, 0, { within = 1 }) and world:visible({ 2, 2 }, 20))
    world:step(1)
    local boxes = layout.flex { gap = 30, { measure = function() return 9, 9 end }, { width = 9 } }
    layout.route(boxes, { { 2, 3 } })
    layout.labels({ boxes[2] }, { { 9, 4 } }, { obstacles = { boxes[3] } })
    layout.separate({ boxes[2] }, { obstacles = { boxes[1], boxes[3] } })]],
}

local function assert_survives(scene, failures)
  local printed = embedding.run("starve", failures, scene)
  assert.matches("^%d+ %d+\n$", printed)
  local allocations, reported = printed:match("(%d+) (%d+)")
  assert.is_true(tonumber(allocations) > 1000)
  assert.is_true(tonumber(reported) > 0.9 * tonumber(allocations))
end

describe("paths and layouts, when each allocation fails in turn,", function()
  it("report it, and neither crash nor leak", function()
    assert_survives(searches, "2")
  end)
end)

describe("a scene with mods, when each allocation fails in turn,", function()
  -- Lua collects garbage and asks once more, so it takes two failures to reach its caller.
  for outage, failures in pairs({
    ["for a moment"] = "2",
    ["for good"] = "1000000000",
    ["with a reload"] = "2 reload",
  }) do
    it("reports it, and neither crashes nor leaks, if memory runs out " .. outage, function()
      assert_survives(files, failures)
    end)
  end
end)
