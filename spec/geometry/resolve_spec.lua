local Random = require "spec.support.random"
local boxwood = require "boxwood"
local checks = require "spec.geometry.checks"

local Point, Box = boxwood.Point, boxwood.Box
local same, results, raises = checks.same, checks.results, checks.raises

local b = Box(0, 0, 10, 6)

local function is_clear(box, obstacles)
  for _, obstacle in ipairs(obstacles) do
    if box:overlaps(obstacle) then
      return false
    end
  end
  return true
end

describe("Resolving one obstacle", function()
  it("measures signed distances to each side", function()
    results({ 2, -1, 4, 11 }, b:distances { 11, 2 })
    results({ 2, 9, 8, 1, 3, 7 }, Box.unit(3):with({ size = { 10, 10, 10 } }):distances { 1, 2, 3 })
  end)

  it("names the closest side, the first on a tie and none from outside", function()
    results({ "top", 3 }, b:closest_side { 5, 3 })
    results({ "right", 1 }, b:closest_side { 9, 5 })
    assert.is_nil(b:closest_side { 11, 2 })
  end)

  it("lands the closest side on a point", function()
    results({ b:offset(0, 1), "top", 1 }, b:resolve { 5, 1 })
    results({ b:offset(-1, 0), "right", 1 }, b:resolve { 9, 3 })
    results({ b:offset(0, -1), "bottom", 1 }, b:resolve { 5, 5 })
    results({ b:offset(1, 0), "left", 1 }, b:resolve { 1, 3 })
    local cube = Box.unit(3)
    results({ cube:offset(0, 0, -0.25), "back", 0.25 }, cube:resolve { 0.5, 0.5, 0.75 })
  end)

  it("stays when the point is on an edge or outside", function()
    results({ b, "left", 0 }, b:resolve { 0, 3 })
    results({ b, nil, 0 }, b:resolve { 0, 7 })
  end)

  it("backs off a box and leaves the margin", function()
    results({ b:offset(-3, 0), "right", 3 }, b:resolve(Box(8, -9, 5, 30), 1))
    raises("at least 0", b.resolve, b, { 1, 1 }, -1)
  end)

  it("pushes a point out instead", function()
    results({ Point(12, 3), "right", 3 }, Point(9, 3):resolve(b, 2))
    results({ Point(20, 3), nil, 0 }, Point(20, 3):resolve(b))
  end)
end)

describe("Resolving a list", function()
  -- Tries every pairing of edges, in whole numbers so that it is exact.
  local function by_brute_force(box, obstacles)
    local xs, ys, best = { 0 }, { 0 }, { math.huge }
    for i, other in ipairs(obstacles) do
      xs[2 * i], xs[2 * i + 1] = other.right - box.left, other.left - box.right
      ys[2 * i], ys[2 * i + 1] = other.bottom - box.top, other.top - box.bottom
    end
    for _, dx in ipairs(xs) do
      for _, dy in ipairs(ys) do
        local square = dx * dx + dy * dy
        local wins_tie = square == best[1] and (dy > best[3] or dy == best[3] and dx < best[2])
        if (square < best[1] or wins_tie) and is_clear(box:offset(dx, dy), obstacles) then
          best = { square, dx, dy }
        end
      end
    end
    return box:offset(best[2], best[3]), math.sqrt(best[1])
  end

  local function random_case(random)
    local function box(spread, size)
      local x, y = random:integer(-spread, spread), random:integer(-spread, spread)
      return Box(x, y, random:integer(0, size), random:integer(0, size))
    end
    local obstacles, spread = {}, random:integer(3, 14)
    for i = 1, random:integer(1, 40) do
      obstacles[i] = box(spread, random:pick { 0, 4, 12 })
    end
    return box(2, 6), obstacles
  end

  it("stays when nothing is in the way", function()
    results({ b, 0 }, b:resolve {})
    results({ b, 0 }, b:resolve { { 0, 0 }, Box(10, 0, 5, 5) })
  end)

  it("prefers down, then left", function()
    local square = Box(0, 0, 4, 4)
    results({ square:offset(0, 2), 2 }, square:resolve { { 2, 2 } })
    results({ square:offset(-2, 0), 2 }, square:resolve { Box(2, -9, 0, 20) })
  end)

  it("agrees with brute force, with margins, points and flat boxes", function()
    local random = Random.new(2)
    for i = 1, 600 do
      local box, obstacles = random_case(random)
      local margin, grown = i % 3 == 0 and 1 or 0, {}
      for j, obstacle in ipairs(obstacles) do
        grown[j] = obstacle:inflate(margin)
      end
      results({ by_brute_force(box, grown) }, box:resolve(obstacles, margin))
    end
  end)

  it("finds the same gaps in tenths, also far from the origin, and ends clear", function()
    local random = Random.new(3)
    for i = 1, 600 do
      local far = i % 2 * 1e9
      local function in_tenths(box)
        return Box(far + box.x * 0.1, box.y * 0.1 - far, box.w * 0.1, box.h * 0.1)
      end
      local box, obstacles = random_case(random)
      local solid, scaled = {}, {}
      for j, obstacle in ipairs(obstacles) do
        solid[j] = obstacle:inflate(1)
        scaled[j] = in_tenths(solid[j])
      end
      box = box:inflate(1)
      local moved, distance = in_tenths(box):resolve(scaled)
      assert.is_true(is_clear(moved, scaled))
      assert.near(select(2, box:resolve(solid)) * 0.1, distance, 1e-5)
      assert.near(0, moved.size:distance(box.size * 0.1), 1e-5)
      assert.is_false(in_tenths(box):resolve(scaled[1]):overlaps(scaled[1]))
    end
  end)

  it("finds the one hole in a field of 10,000 tiles", function()
    local tiles = {}
    for x = 0, 99 do
      for y = 0, 99 do
        tiles[#tiles + 1] = not (x == 80 and y == 10) and Box(x, y, 1, 1) or nil
      end
    end
    same(Box(80, 10, 1, 1), (Box(77, 14, 1, 1):resolve(tiles)))
  end)

  it("names a bad item, and refuses 3D and overflow", function()
    raises('item 2: point or box expected, got "wall"', b.resolve, b, { b, "wall" })
    raises("only a 2D box", b.resolve, Box.unit(3), { Box.unit(3) })
    local huge = Box(0, 0, 1.7e308, 1.7e308)
    raises("too large", huge.resolve, huge, { Box(-1e308, -1e308, 1.5e308, 1.5e308) })
  end)
end)
