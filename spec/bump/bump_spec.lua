local bump = require "boxwood.bump"

local function always(response)
  return function()
    return response
  end
end

describe("boxwood.bump", function()
  local world
  before_each(function()
    world = bump.newWorld(10)
    world:add("hero", 0, 0, 4, 4)
    world:add("wall", 10, -20, 4, 40)
  end)

  it("describes a collision as bump.lua does", function()
    local x, y, collisions, count = world:move("hero", 12, 8)
    assert.same({ 6, 8, 1 }, { x, y, count })
    assert.same({
      item = "hero",
      other = "wall",
      type = "slide",
      overlaps = false,
      ti = 0.5,
      move = { x = 12, y = 8 },
      normal = { x = -1, y = 0 },
      touch = { x = 6, y = 4 },
      slide = { x = 6, y = 8 },
      itemRect = { x = 0, y = 0, w = 4, h = 4 },
      otherRect = { x = 10, y = -20, w = 4, h = 40 },
    }, collisions[1])
    assert.same({ x = 6, y = 8, w = 4, h = 4 }, world.rects.hero)
  end)

  it("has the four responses, takes custom ones and refuses unknown ones", function()
    world:addResponse("warp", function(_, collision)
      return collision.touch.x, 99, {}, 0
    end)
    local ends =
      { touch = { 6, 4 }, cross = { 12, 8 }, slide = { 6, 8 }, bounce = { 0, 8 }, warp = { 6, 99 } }
    for response, expected in pairs(ends) do
      local x, y = world:check("hero", 12, 8, always(response))
      assert.same(expected, { x, y })
    end
    assert.error_matches(function()
      world:check("hero", 12, 8, always(true))
    end, "unknown collision type")
    assert.is_nil(bump.newWorld().responses.warp)
  end)

  it("keeps the quirks that games are tuned to", function()
    world = bump.newWorld()
    world:add("hero", 0, 0, 10, 10)
    world:add("left", -12, 0, 10, 10)
    world:add("right", 12, 0, 10, 10)
    assert.equal(7, (world:check("hero", 15, 0, always "bounce")))
    world:update("right", 9, 0, 100, 10)
    assert.equal(109, (world:check("hero", -0.5, 0)))
  end)

  it("shows a filter what shares a cell, and lets it change the world", function()
    world:add("near", 6, 6, 1, 1)
    local seen = {}
    local x, y, _, count = world:move("hero", 1, 0, function(_, other)
      seen[#seen + 1] = other
      world:remove(other)
    end)
    assert.same({ 1, 0, 0, { "near" } }, { x, y, count, seen })
    assert.same({ { "hero" }, 1 }, { world:queryPoint(4.5, 1) })
  end)

  it("leaves an item where it was when its filter raises", function()
    world:add("near", 6, 6, 1, 1)
    assert.is_false(pcall(world.move, world, "hero", 5, 0, error))
    world:add("ball", 0, 8, 1, 1)
    assert.equal(4, (select(2, world:move("ball", 0, 2))))
  end)

  it("orders ties as the items were added", function()
    world:add("b", 0, 8, 2, 2)
    world:add("a", 2, 8, 2, 2)
    local collisions = world:project("hero", 0, 0, 4, 4, 0, 9)
    assert.same({ "b", "a" }, { collisions[1].other, collisions[2].other })
  end)

  it("answers queries without edges", function()
    assert.same({ { "hero", "wall" }, 2 }, { world:queryRect(3, 3, 8, 1) })
    assert.same({ {}, 0 }, { world:queryRect(4, 0, 6, 1) })
    assert.same({ {}, 0 }, { world:queryPoint(4, 2) })
    assert.same({ { "wall", "hero" }, 2 }, { world:querySegment(20, 2, -20, 2) })
    assert.same(
      { { item = "wall", ti1 = 0.5, ti2 = 0.75, x1 = 14, y1 = 9, x2 = 10, y2 = 9 } },
      (world:querySegmentWithCoords(22, 9, 6, 9))
    )
  end)

  it("counts cells and items, and can be cleared through rects", function()
    assert.same({ 5, 2, 10 }, { world:countCells(), world:countItems(), world.cellSize })
    assert.same({ 2, -1 }, { world:toCell(10, -11) })
    for item in pairs(world.rects) do
      world:remove(item)
    end
    assert.same({ 0, false, {}, 0 }, { world:countCells(), world:hasItem "hero", world:getItems() })
  end)

  it("honours a method that a game has replaced", function()
    local updates, update = 0, world.update
    function world.update(...)
      updates = updates + 1
      return update(...)
    end
    world:move("hero", 1, 1)
    assert.same({ 1, 1, 1, 4, 4 }, { updates, world:getRect "hero" })
  end)

  it("raises for what is not a finite number, or not there, and changes nothing", function()
    local calls = {
      ["goalX must be a finite number"] = { "move", "hero", 0 / 0, 0 },
      ["goalY must be a finite number"] = { "move", "hero", 0, math.huge },
      ["x must be a finite number"] = { "update", "hero", "1", 0 },
      ["w must be a positive"] = { "add", "new", 0, 0, 0, 1 },
      ["already in the world"] = { "add", "hero", 0, 0, 1, 1 },
      ["not in the world"] = { "move", "ghost", 0, 0 },
    }
    for message, call in pairs(calls) do
      local ok, problem = pcall(world[call[1]], world, call[2], call[3], call[4], call[5], call[6])
      assert.is_false(ok)
      assert.matches(message, problem, 1, true)
    end
    assert.same({ 2, 0, 0, 4, 4 }, { world:countItems(), world:getRect "hero" })
  end)

  it("has the helpers of bump.rect", function()
    assert.same({ 10, 0 }, { bump.rect.getNearestCorner(0, 0, 10, 10, 5, 4) })
    assert.same(
      { 0.25, 0.75, -1, 0, 1, 0 },
      { bump.rect.getSegmentIntersectionIndices(0, 0, 10, 10, -5, 5, 15, 5) }
    )
    assert.equal(-4, bump.rect.detectCollision(0, 0, 4, 4, 3, 0, 4, 4).ti)
  end)
end)
