-- Entities whose bodies are no boxes.
local host = require("spec.support.host")
local script = require("spec.support.scene_script")

local SHAPES = [[
  local shapes = { Polygon { 0, 60, 80, 0, 80, 60 }, Circle(1, 2, 3), Path { 0, 0, 4, 4, 8, 0 },
    Box(1, 2, 3, 4), Segment({ 9, 1 }, { 2, 5 }) }
  local world = scene.world
]]

-- Runs the steps for an entity of each shape, with each `other` shape. Gives how many ended true.
local function count_true(steps)
  return tonumber(script.printed(SHAPES .. [[
    local count = 0
    for _, shape in ipairs(shapes) do for _, other in ipairs(shapes) do
      local entity = scene:add(shape:offset(0, 0), { body = true })
      local function shift() world:drive(entity, entity.shape.bounds.min + Point(16, 8)) end
      count = count + ((function() ]] .. steps .. [[ end)() and 1 or 0)
    end end
    print(count)]]))
end

describe("an entity with a body of any shape", function()
  it("follows the body, and sets it", function()
    assert.equal(
      25,
      count_true([[
      shift()
      assert(entity.shape == shape:offset(16, 8))
      entity.shape = other
      assert(world:shape(entity) == other)
      world:set(entity, shape:offset(1, 1))
      collectgarbage()
      return entity.shape == shape:offset(1, 1)]])
    )
  end)

  it("stays where it was when it loses the body, and gets one there again", function()
    assert.equal(
      25,
      count_true([[
      world:set(entity, other:offset(0, 0))
      shift()
      world:remove(entity)
      collectgarbage()
      assert(entity.shape == other:offset(16, 8))
      entity.body = true
      shift()
      scene:remove(entity)
      return entity.shape == other:offset(32, 16)]])
    )
  end)

  it("gets its old shape back in a restore, or keeps the new one without a body", function()
    assert.equal(
      25,
      count_true([[
      shift()
      local saved = world:snapshot()
      entity.shape = other
      local late = scene:add(other:offset(2, 2), { body = true })
      collectgarbage()
      world:restore(saved)
      saved = nil
      collectgarbage()
      assert(late.shape == other:offset(2, 2) and not late.body)
      return entity.shape == shape:offset(16, 8)]])
    )
  end)

  it("refuses a shape and settings that do not go together", function()
    local actor = "local e = scene:add(Circle(0, 0, 1), { body = { kind = 'actor' } }) "
    script.fails(SHAPES .. actor .. "e.shape = shapes[1]", "shape: an actor must be a box or a")
    script.fails(actor .. "e.body.slope = { 0, 1 }", "body: a body with a slope must be a box")
    script.fails(SHAPES .. "scene:add(shapes[3], { body = { kind = 'actor' } })", "not a Path")
  end)

  it("is picked by its shape where the body has taken it", function()
    local printed = script.printed(SHAPES .. [[
      local ramp = scene:add(shapes[1], { body = true })
      world:drive(ramp, 1000, 0)
      local function at(x, y) return scene:pick(Point(x, y)) end
      print(at(1070, 50) == ramp, at(1005, 5), at(70, 50))]])
    assert.equal("true nil nil", printed)
  end)

  it("is saved and loaded bit for bit, with its max_slope", function()
    local text = SHAPES
      .. [[
      for i, shape in ipairs(shapes) do
        local entity = scene:add(shape:scale(1 / 3), { body = { max_slope = i / 7 } })
        world:drive(entity, i * 100.1, 1e9 / 7)
      end]]
    host.in_folder({ ["scene.lua"] = text }, function(folder)
      local run = host.quote(host.program) .. " run %s -o %s"
      host.succeeded(folder:shell(run:format("scene.lua", "a.json")))
      host.succeeded(folder:shell(run:format("a.json", "b.json")))
      local saved = folder:read("a.json")
      assert.matches('"max_slope": 0.14285714285714285', saved, 1, true)
      assert.matches("142857142.8", saved, 1, true)
      assert.equal(saved, folder:read("b.json"))
    end)
  end)
end)
