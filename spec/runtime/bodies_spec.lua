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

describe("a setting that is assigned through entity.body", function()
  local BALL = [[local ball = scene:add(Box(0, 0, 4, 4), { body = { kind = "actor", layer = 2 } })
    local world = scene.world ]]

  it("reaches the world, whether or not it was named before", function()
    local printed = script.printed(BALL .. [[
      scene:add(Box(20, 0, 4, 4), { body = true })
      ball.body.velocity = Point(30, 0)
      ball.body.response = "bounce"
      ball.body.layer = 4
      world:step(1)
      print(world:velocity(ball), world:query(ball.shape, { mask = 4 })[1] == ball)]])
    assert.are.equal("-30.0 true", printed)
  end)

  it("leaves the others as they are now, however long ago the body was read", function()
    local printed = script.printed(BALL .. [[
      local body = ball.body
      world:set_velocity(ball, 7, 0)
      body.mask = 8
      print(body.mask, ball.body.mask, ball.body.layer, ball.body.kind, world:velocity(ball))]])
    assert.are.equal("8 8 2 actor 7.0 0.0", printed)
  end)

  it("has its default again after nil", function()
    local printed = script.printed(BALL .. [[
      ball.body.layer = nil
      print(ball.body.layer, #world:query(ball.shape, { mask = 1 }))]])
    assert.are.equal("nil 1", printed)
  end)

  it("is refused at the script's line when wrong, and changes nothing", function()
    script.fails(BALL .. "\nball.body.speed = 3", ':3: body: unknown option "speed"')
    local printed = script.printed(BALL .. [[
      local body = ball.body
      print((pcall(function() body.kind = "ghost" end)), body.kind, ball.body.kind)]])
    assert.are.equal("false actor actor", printed)
  end)

  it("brings back neither a body that was taken away nor a removed entity", function()
    local printed = script.printed(BALL .. [[
      local body = ball.body
      ball.body = false
      body.layer = 4
      print(ball.body, #world)
      ball.body = body
      scene:remove(ball)
      ball.body.mask = 8
      print(ball.body.layer, ball.body.mask, #world)]])
    assert.are.equal("nil 0\n4 8 0", printed)
  end)
end)

describe("a body that was read from an entity", function()
  it("gives its settings to another entity or world, which then goes its own way", function()
    local printed = script.printed([[
      local first = scene:add(Box(0, 0, 4, 4), { body = { layer = 2, velocity = { 3, 0 } } })
      local second, other = scene:add(Box(9, 0, 4, 4), { body = first.body }), World()
      other:add("third", Box(0, 0, 4, 4), first.body)
      first.body.layer = 4
      print(second.body.layer, other:velocity("third"))]])
    assert.are.equal("2 3.0 0.0", printed)
  end)

  it("is saved like any table when it is kept in a field", function()
    local source = [[
      local door = scene:add(Box(0, 0, 4, 4), { body = { layer = 2 } })
      door.shut, door.body = door.body, false]]
    local saved = host.output(source, "json")
    assert.are.same({ shut = { layer = 2 } }, host.decode(saved).entities[1].fields)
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
