-- Uses each part of the module once, on a Lua that has no busted.
local boxwood = require "boxwood"
local bump = require "boxwood.bump"
local Box, Point, Ray, layout = boxwood.Box, boxwood.Point, boxwood.Ray, boxwood.layout

local checks = 0

local function expect(expected, ...)
  local found = { ... }
  for i = 1, math.max(#expected, select("#", ...)) do
    if found[i] ~= expected[i] then
      error(("value %d is %s, not %s"):format(i, tostring(found[i]), tostring(expected[i])), 2)
    end
  end
  checks = checks + 1
end

local function expect_error(pattern, ...)
  local ok, message = pcall(...)
  expect({ false, pattern }, ok, tostring(message):match(pattern))
end

expect({ Box(0, 0, 6, 6) }, Box(0, 0, 2, 2):union(Box(4, 4, 2, 2)))
expect({ "Point(4, 6)" }, tostring(Point(1, 2) + Point(3, 4)))
expect_error("got Box", Point, 1, Box(0, 0, 1, 1))

local ball, ramp = boxwood.Circle(40, 0, 4), boxwood.Polygon { 0, 60, 80, 0, 80, 60 }
expect({ 20, false }, ball:distance(ramp), ball:overlaps(ramp))
expect({ "Circle(40, 25, 4)" }, tostring(ball:offset(0, 50 * ball:sweep({ 0, 50 }, ramp))))
expect({ Point(3, 1), Point(0, 1) }, boxwood.Path({ 0, 0, 3, 0, 3, 4 }):at(4))
expect({ ramp }, boxwood.Polygon.hull(ramp.points))
expect_error("crosses itself", boxwood.Polygon, { 0, 0, 4, 4, 4, 0, 0, 4 })

local columns = layout.columns({ { top = 0, bottom = 9 }, { top = 5, bottom = 20 } }, { width = 8 })
expect({ Box(0, 0, 4, 9), Box(4, 5, 4, 15) }, columns[1], columns[2])
local apart = layout.separate { Box(0, 0, 10, 10), Box(8, 0, 10, 10) }
expect({ "Box(-1, 0, 10, 10)", "Box(9, 0, 10, 10)" }, tostring(apart[1]), tostring(apart[2]))

expect(
  { Box(2, 0, 6, 4) },
  layout.flex({ { width = 2 }, { grow = 1 } }, { width = 8, height = 4 })[3]
)
expect(
  { boxwood.Path { 9, 20, 50, 20 } },
  layout.route({ Box(0, 0, 9, 40), Box(50, 0, 9, 40) }, { { 1, 2 } })[1]
)
expect({ Box(0, -2, 9, 4) }, layout.labels({ Point(0, 0) }, { { 9, 4 } }, { gap = 0 })[1])

local world, hero = boxwood.World { gravity = { 0, 100 } }, {}
world:add(hero, 0, 0, 10, 10, { kind = "actor", reports = true })
world:add("floor", -50, 20, 200, 10)
local saved = world:snapshot()
expect({ 2 }, #world)
expect({ "floor", 20, 0, -1 }, world:raycast(Ray({ 50, 0 }, { 0, 1 })))
expect({ 30, 10, 1 }, world:move(hero, 30, 100))
expect({ "hit", hero, "floor", 0, -1 }, world:events()())
world:restore(saved)
expect({ 0, 100, 0 }, world:check(hero, 0, 100, function() end))
expect_error("from the filter", world.move, world, hero, 0, 100, function()
  error "from the filter"
end)
world:step(1)
collectgarbage()
expect({ 0, 10, 10, 10 }, world:rect(hero))

local course = boxwood.World()
course:add("ramp", ramp)
course:add("ball", ball, { kind = "actor", max_slope = 1 })
expect({ ramp, ball }, course:shape "ramp", course:shape "ball")
expect({ "ramp", 0.5, -0.6, -0.8 }, course:sweep(ball, 0, 50, { ignore = "ball" }))
expect({ "ramp", 20, -0.6, -0.8 }, course:raycast(Ray({ 40, 10 }, { 0, 1 }), { exact = true }))
expect({ 0 }, #course:query(boxwood.Circle(10, 10, 5)))
expect_error("box or a Circle", course.set, course, "ball", ramp)

local room = boxwood.World()
room:add("wall", 4, -3, 2, 10)
room:add("walker", 0, 0, 1, 1, { kind = "actor", response = "soft" })
expect({ boxwood.Path { 0, 0, 3, -4, 6, -4, 9, 0 } }, room:path("walker", 9, 0))
expect({ 3, -4, 13 }, room:field("walker", 9, 0):next(0, 0))
expect({ false }, room:visible({ 0, 0 }, 50):contains { 9, 0 })

local old_world = bump.newWorld()
old_world:add(hero, 0, 0, 10, 10)
old_world:add("wall", 20, 0, 10, 10)
local x, y, collisions, count = old_world:move(hero, 50, 0)
expect({ 10, 0, "wall", 1 }, x, y, collisions[1].other, count)

print(("%d checks passed on %s"):format(checks, _VERSION))
