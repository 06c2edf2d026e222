local boxwood = require "boxwood"
local raises = require("spec.geometry.checks").raises
local Box, Point, World = boxwood.Box, boxwood.Point, boxwood.World
local Line, Ray, Segment = boxwood.Line, boxwood.Ray, boxwood.Segment

describe("a world", function()
  local world
  before_each(function()
    world = World()
    world:add("left", 0, 0, 10, 10)
    world:add("right", 10, 0, 10, 10, { layer = 2 })
    world:add("zone", 30, 0, 10, 10, { kind = "trigger", layer = 4 })
  end)

  describe("query", function()
    it("counts edges", function()
      assert.same({ "right", "zone" }, world:query(Box(20, 10, 10, 10)))
      assert.same({ "right", "zone" }, world:query(20, 10, 10, 10))
      assert.same({}, world:query(20.001, 0, 9.99, 10))
    end)

    it("gives both tiles for a point or segment on their seam", function()
      assert.same({ "left", "right" }, world:query(Point(10, 5)))
      assert.same({ "left", "right" }, world:query(Segment({ 10, -5 }, { 10, 15 })))
    end)

    it("orders what a line meets by t", function()
      assert.same({ "zone", "right", "left" }, world:query(Line({ 16, 5 }, { 15, 5 })))
      assert.same({ "right", "left" }, world:query(Ray({ 16, 5 }, { -1, 0 })))
    end)

    it("keeps to the layers in a mask, also one made by negation", function()
      assert.same({ "right", "zone" }, world:query(0, 0, 50, 1, { mask = 6 }))
      assert.same({ "left", "zone" }, world:query(0, 0, 50, 1, { mask = -3 }))
    end)

    it("reuses a list and clears its tail", function()
      local list = { 1, 2, 3, 4 }
      assert.equal(list, world:query(Point(35, 5), { into = list }))
      assert.same({ "zone" }, list)
    end)

    it("names a bad option", function()
      local point = Point(0, 0)
      raises('unknown option "onto"; known: into, mask', world.query, world, point, { onto = {} })
      raises("into must be a table, got 3", world.query, world, point, { into = 3 })
    end)
  end)

  describe("raycast", function()
    it("gives the first body, t and the normal", function()
      assert.same({ "left", 2.5, -1, 0 }, { world:raycast(Ray({ -5, 5 }, { 2, 0 })) })
      assert.is_nil(world:raycast(Segment({ -5, 5 }, { -1, 5 })))
    end)

    it("gives the first added on a seam", function()
      assert.same({ "left", 0.25, 0, -1 }, { world:raycast(Segment({ 10, -5 }, { 10, 15 })) })
    end)

    it("gives zeros from inside a body", function()
      assert.same({ "left", 0, 0, 0 }, { world:raycast(Ray({ 5, 5 }, { 1, 1 })) })
    end)

    it("passes triggers unless asked, and an ignored item or list", function()
      local ray = Ray({ 50, 5 }, { -1, 0 })
      assert.equal("right", (world:raycast(ray)))
      assert.equal("zone", (world:raycast(ray, { triggers = true })))
      assert.equal("left", (world:raycast(ray, { ignore = "right" })))
      assert.equal("left", (world:raycast(ray, { mask = 1 })))
      assert.is_nil(world:raycast(ray, { ignore = { "left", "right" } }))
    end)

    it("refuses an endless line", function()
      raises("Ray or Segment expected", world.raycast, world, Line({ 0, 0 }, { 1, 1 }))
    end)
  end)

  describe("nearest", function()
    it("gives items and distances, by default one", function()
      assert.same({ { "right" }, { 5 } }, { world:nearest(Point(23, 14)) })
      assert.same({ { "right", "zone", "left" }, { 5, 5, 15 } }, { world:nearest({ 25, 5 }, 9) })
      assert.same({ { "left" }, { 15 } }, { world:nearest({ 25, 5 }, 2, { mask = 1 }) })
      assert.same({ {}, {} }, { World():nearest({ 0, 0 }) })
    end)
  end)

  describe("overlapping_pairs", function()
    it("gives each pair once, and not those that only touch", function()
      assert.same({ {}, {} }, { world:overlapping_pairs() })
      world:add("bar", 5, 5, 10, 1)
      assert.same({ { "left", "right" }, { "bar", "bar" } }, { world:overlapping_pairs() })
    end)

    it("raises past its limit", function()
      world:add("bar", 5, 5, 10, 1)
      assert.equal(2, #world:overlapping_pairs { limit = 2 })
      raises("more than 1 pairs overlap", world.overlapping_pairs, world, { limit = 1 })
    end)
  end)
end)
