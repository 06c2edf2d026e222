local host = require("spec.support.host")
local script = require("spec.support.scene_script")

local EVERY_SETTING = [[{ kind = "actor", response = "bounce", layer = 6, mask = 3, reports = true,
  pushes = true, velocity = Point(0.1, -2), gravity_scale = 0.5, max_fall = 9.0, nudge = 2.0,
  slope = { 0.25, 1.0 }, filter = type }]]

describe("an entity's body", function()
  it("keeps its place in the order, its contacts and its triggers when assigned", function()
    local printed = script.printed([[
      local world = scene.world
      local hero = scene:add(Box(0, 0, 4, 4), { body = { kind = "actor" } })
      local wall = scene:add(Box(20, 0, 4, 4), { body = true })
      scene:add(Box(10, 0, 10, 4), { body = { kind = "trigger" } })
      world:move(hero, 50, 0)
      print((world:events()()))
      hero.body = { kind = "actor", pushes = true }
      print(world:items()[1] == hero, world:contact(hero, 1) == wall)
      world:move(hero, 15, 0)
      print(world:events()() or "no event")]])
    assert.are.equal("enter\ntrue true\nno event", printed)
  end)

  it("reads back every setting that the world was given", function()
    local printed = script.printed("local given = " .. EVERY_SETTING .. [[
      local entity = scene:add(Box(0, 0, 4, 4), { body = true })
      scene.world:configure(entity, given)
      local body, same = entity.body, 0
      for key, value in pairs(given) do same = same + (body[key] == value and 1 or 0) end
      print(same, table.unpack(body.slope))]])
    assert.are.equal("11 0.25 1.0", printed)
  end)

  it("has its defaults again for whatever a new value leaves out", function()
    local printed = script.printed("local given = " .. EVERY_SETTING .. [[
      local entity = scene:add(Box(0, 0, 4, 4), { body = given })
      entity.body = { kind = "solid" }
      for key, value in pairs(entity.body) do print(key, value) end
      entity.body = true
      print(entity.body)]])
    assert.are.equal("kind solid\ntrue", printed)
  end)

  it("stays as it was when a new value is refused", function()
    local printed = script.printed([[
      local entity = scene:add(Box(0, 0, 4, 4), { body = { layer = 2 } })
      assert(not pcall(function() entity.body = { layer = 4, kind = "ghost" } end))
      print(entity.body.layer)]])
    assert.are.equal("2", printed)
  end)

  it("keeps its last settings once the entity is removed", function()
    local printed = script.printed([[
      local entity = scene:add(Box(0, 0, 4, 4), { body = true })
      scene.world:set_velocity(entity, 3, 0)
      scene:remove(entity)
      print(entity.body.velocity.x)]])
    assert.are.equal("3.0", printed)
  end)

  it("is saved as it is now, and runs again to the same JSON", function()
    local saved = host.output("local given = " .. EVERY_SETTING .. [[
      scene:setup { gravity = { 0, 10 } }
      scene:add(Box(0, 0, 4, 4), { body = { kind = "actor" } })
      scene:add(Box(10, 0, 4, 4), { body = true })
      scene:add(Box(20, 0, 4, 4), { body = given })
      scene:add(Box(30, 0, 4, 4), { body = { slope = false, max_fall = false, filter = false } })
      scene.world:configure(scene:add(Box(40, 0, 4, 4), { body = true }), { filter = type })
      scene.world:step(0.5)]], "json")
    local entities = host.decode(saved).entities
    assert.are.equal(5, entities[1].body.velocity["$shape"].y)
    assert.is_true(entities[2].body)
    host.in_folder({ ["a.json"] = saved }, function(folder)
      assert.are.equal(saved, folder:boxwood({ "run", "a.json", "-o", "-" }).stdout)
    end)
  end)
end)

describe("restoring scene.world", function()
  it("puts entities back, and leaves a later one where it was, without a body", function()
    local printed = script.printed([[
      local world = scene.world
      local hero = scene:add(Box(0, 0, 4, 4), { body = { kind = "actor", velocity = { 5, 0 } } })
      local wall = scene:add(Box(50, 0, 4, 4), { body = true })
      local saved = world:snapshot()
      local late = scene:add(Box(0, 20, 4, 4), { body = { kind = "actor", velocity = { 7, 0 } } })
      world:step(1)
      world:remove(wall)
      world:restore(saved)
      world:move(wall, 60, 0)
      print(hero.shape.min.x, wall.shape.min.x, late.shape.min.x, world:has(late))
    ]])
    assert.equal("0.0 60.0 7.0 false", printed)
  end)
end)
