-- Paths and fields in random worlds, against a slow search over all corners.
local Random = require "spec.support.random"
local boxwood = require "boxwood"
local ways = require "spec.support.ways"

local Box, Circle = boxwood.Box, boxwood.Circle
local SQUARE, PLANK, BALL = Box(0, 0, 1, 1), Box(0, 0, 0.7, 0.3), Circle(0, 0, 0.5)
local STRAIGHT = { "tile", "box", "polygon", "wedge", "fence", "slope" }

local function shrunk(shape)
  local name = tostring(shape):match "^%a+"
  return name == "Point" and shape * 0.1
    or Box(shape.x * 0.1, shape.y * 0.1, shape.width * 0.1, shape.height * 0.1)
end

local function far_out(shape)
  return shape:offset(1e7, -1e7)
end

local CASES = {
  { "a square among tiles", SQUARE, { "tile" }, 22, 1e-9 },
  { "tiles of a tenth", Box(0, 0, 0.1, 0.1), { "tile" }, 22, 1e-9, shrunk },
  { "tiles far out", SQUARE, { "tile" }, 16, 1e-6, far_out },
  { "a plank among boxes", PLANK, { "box" }, 16, 1e-9 },
  { "a square among wedges and tiles", SQUARE, { "wedge", "tile" }, 14, 1e-7 },
  { "a plank among all that is straight", PLANK, STRAIGHT, 9, 1e-7 },
  { "a square among circles", SQUARE, { "circle", "circle", "tile" }, 7, 0.01 },
  { "a ball among tiles", BALL, { "tile" }, 8, 0.01 },
  { "a ball among anything", BALL, { "circle", "polygon", "box", "fence" }, 4, 0.01 },
}

local function assert_near(expected, found, share)
  if not (expected and found and math.abs(found - expected) <= share * math.max(expected, 1)) then
    assert.equal(expected, found)
  end
end

-- Of two corners that differ only by rounding, either may give the distance.
local function assert_same_answer(expected, found)
  assert.same({ expected[1], expected[2] }, { found[1], found[2] })
  assert_near(expected[3], found[3], 1e-10)
end

local function scene_of(random, case)
  return ways.scene(case[2], case[6]):scatter(random, case[3], case[4])
end

-- Where the field leads, a corner at a time, and how far that was.
local function follow(scene, field, from)
  local x, y, length = from[1], from[2], 0
  scene:put_walker(x, y)
  for _ = 1, 200 do
    local to_x, to_y, left = field:next(x, y)
    if not left or left < 1e-6 then
      return left and length
    end
    to_x, to_y = scene.world:move("walker", to_x, to_y)
    x, y, length = to_x, to_y, length + math.sqrt((to_x - x) ^ 2 + (to_y - y) ^ 2)
  end
  error(
    ("the field leads nowhere from %.17g, %.17g: to %.17g, %.17g"):format(x, y, field:next(x, y))
  )
end

for _, case in ipairs(CASES) do
  local share = case[5]
  describe("for " .. case[1], function()
    it("a path is the shortest, and `move` takes each leg exactly", function()
      Random.for_seeds(share < 0.01 and 12 or 3, function(random)
        local scene = scene_of(random, case)
        for _ = 1, 3 do
          local from, goal = scene:free_place(random), scene:free_place(random)
          local expected, path = scene:shortest(from, { goal }), scene:path(from, goal)
          -- The slow search's own polygons may close a gap between circles.
          if not (share == 0.01 and path and path:length() < (expected or math.huge)) then
            assert_near(expected, path and path:length(), share)
          end
          if path then
            scene:walk(path)
            assert.near(0, path.points[#path.points]:distance(boxwood.Point(goal)), 1e-10)
          end
        end
      end)
    end)

    it("a path to within a distance is no longer than one to any place there", function()
      Random.for_seeds(10, function(random)
        local scene = scene_of(random, case)
        local from, goal = scene:free_place(random), { random:number(0, 12), random:number(0, 12) }
        local within = random:number(0.1, 3) * case[2].bounds.width
        goal = case[6] and { case[6](boxwood.Point(goal)):unpack() } or goal
        local best = math.huge
        for step = 1, 60 do
          local x, y = math.cos(step) * within, math.sin(step) * within
          local path = scene:path(from, { goal[1] + x, goal[2] + y })
          best = math.min(best, path and path:length() or best)
        end
        local path = scene:path(from, goal, { within = within })
        assert.is_true((path and path:length() or math.huge) <= best * (1 + share) + 1e-6)
        if path then
          scene:walk(path)
          assert.is_true(path.points[#path.points]:distance(boxwood.Point(goal)) <= within + 1e-8)
        end
      end)
    end)

    it("a field leads along such paths, and answers alike however often it is asked", function()
      Random.for_seeds(4, function(random)
        local scene = scene_of(random, case)
        local goal, options = scene:free_place(random), { within = random:pick { 0, 0, 1 } }
        local field = scene.world:field("walker", goal[1], goal[2], options)
        for _ = 1, 60 do
          local from = scene:free_place(random)
          local path, answer = scene:path(from, goal, options), { field:next(from[1], from[2]) }
          local fresh = scene.world:field("walker", goal[1], goal[2], options)
          assert_same_answer({ fresh:next(from[1], from[2]) }, answer)
          assert_near(path and path:length(), answer[3], 1e-6)
          assert_near(answer[3], follow(scene, field, from), math.max(share, 1e-6))
        end
      end)
    end)

    it("answers after changes are those of a world that was never asked", function()
      Random.for_seeds(4, function(random)
        local scene = scene_of(random, case)
        local goal = scene:free_place(random)
        local field = scene.world:field("walker", goal[1], goal[2])
        for _ = 1, 10 do
          scene:put(random:integer(1, case[4] + 3), ways.solids[random:pick(case[3])](random))
          local twin = ways.scene(case[2])
          for _, name in ipairs(scene.world:query(-1e9, -1e9, 2e9, 2e9)) do
            if name ~= "walker" then
              twin:put(name, scene.solids[name][1], scene.solids[name][2])
            end
          end
          local fresh = twin.world:field("walker", goal[1], goal[2])
          for _ = 1, 8 do
            local from = scene:free_place(random)
            assert.equal(twin:path(from, goal), (scene:path(from, goal)))
            assert_same_answer({ fresh:next(from[1], from[2]) }, { field:next(from[1], from[2]) })
          end
        end
      end)
    end)
  end)
end
