-- Walkers on hills of tiles.
local Stage = require "spec.support.stage"

local VIEWS = Stage.views(1, true)
local COLUMNS = 30

-- Ground whose y at each column's left edge is `levels[column]`, from 0 to COLUMNS.
local function build_hills(stage, random, rises, kind)
  local levels, tiles = { [0] = 0 }, {}
  for column = 0, COLUMNS - 1 do
    local left = levels[column]
    local rise = random:pick(rises)
    if left % 1 ~= 0 then -- finish the tile first
      rise = random:pick { -0.5, 0.5 }
    end
    local right = left - rise
    levels[column + 1] = right
    local top, bottom = math.floor(math.min(left, right)), math.ceil(math.max(left, right))
    local height = math.max(bottom - top, 1)
    bottom = top + height
    local slope = rise ~= 0 and { (bottom - left) / height, (bottom - right) / height } or nil
    tiles[#tiles + 1] = { column, top, height, { slope = slope, kind = kind } }
    for row = 0, kind == "solid" and 2 or -1 do
      tiles[#tiles + 1] = { column, bottom + row, 1 }
    end
  end
  for i, tile in ipairs(random:shuffle(tiles)) do
    stage:add(i, tile[1], tile[2], 1, tile[3], tile[4])
  end
  return levels
end

local function ground_under(levels, x, width)
  local function level_at(at)
    local column = math.floor(at)
    return levels[column] + (at - column) * (levels[column + 1] - levels[column])
  end
  local y = math.min(level_at(x), level_at(x + width))
  for column = math.ceil(x), math.floor(x + width) do
    y = math.min(y, levels[column])
  end
  return y
end

local GAITS = {
  ["moves level"] = function(stage, dx)
    stage:move_by("walker", dx, 0)
  end,
  ["moves with a downward part"] = function(stage, dx, random)
    stage:move_by("walker", dx, random:pick { 0.01, 0.25, 1, 5 })
  end,
  ["steps under gravity"] = function(stage, dx)
    stage:set_gravity(60)
    stage:walk("walker", dx * 64)
    stage.world:step(1 / 64)
  end,
}

local function walk(stage, random, gait, kind)
  local rises =
    random:pick { { -0.5, 0, 0.5 }, { -1, 0, 1 }, { -1, 1 }, { -3, -1, -0.5, 0, 0.5, 1, 3 } }
  local levels = build_hills(stage, random, rises, kind)
  local width, height = random:pick { 0, 0.3, 0.5, 0.77, 1, 2, 2.4 }, random:pick { 0.92, 1, 2 }
  local x, speed = 12, random:pick { 0.13, 0.25, 0.5, 1, 3, 3.7 } * random:pick { -1, 1 }
  stage:add("walker", x, ground_under(levels, x, width) - height, width, height, { kind = "actor" })
  for frame = 1, 60 do
    if x + speed < 1 or x + speed + width > COLUMNS - 1 or random:chance(0.05) then
      speed = x < COLUMNS / 2 and math.abs(speed) or -math.abs(speed)
    end
    gait(stage, speed, random)
    x = x + speed
    stage:expect("walker", x, ground_under(levels, x, width) - height, frame)
    if not stage.world:touching("walker", "bottom") then
      error("off the ground in frame " .. frame)
    end
  end
end

describe("a walker", function()
  for name, gait in pairs(GAITS) do
    for _, kind in ipairs { "solid", "one_way" } do
      it(("that %s keeps its pace and its feet on %s hills"):format(name, kind), function()
        Stage.for_seeds(80, VIEWS, function(stage, random)
          walk(stage, random, gait, kind)
        end)
      end)
    end
  end

  -- A ramp from 0, 0 up to 4, -4, with a walker of 1 by 1 half way up it.
  local function on_a_ramp(sentence, play, kind)
    it(sentence, function()
      Stage.each(VIEWS, function(stage)
        stage:add("ramp", 0, -4, 4, 4, { slope = { 0, 1 }, kind = kind })
        stage:add("walker", 1, -3, 1, 1, { kind = "actor" })
        play(stage)
      end)
    end)
  end

  on_a_ramp("can jump off a slope, uphill and downhill", function(stage)
    stage:move_by("walker", 0.5, -1)
    stage:expect("walker", 1.5, -4)
    assert.is_nil(stage.world:touching("walker", "bottom"))
    stage:move_by("walker", 0, 2)
    stage:move_by("walker", -1, -0.1)
    stage:expect("walker", 0.5, -3.6, 4)
  end)

  on_a_ramp("is not pulled down off a cliff at either end", function(stage)
    stage:add("far below", -20, 3, 40, 1)
    stage:move_by("walker", 5, 0)
    stage:expect("walker", 6, -5)
    stage:move("walker", 1, -5)
    stage:move_by("walker", 0, 5)
    stage:move_by("walker", -5, 0)
    stage:expect("walker", -4, -1, 4)
  end)

  on_a_ramp("stays on a slope when a wall stops it", function(stage)
    stage:add("upper", 3, -9, 1, 9)
    stage:add("lower", -1, -9, 1, 9)
    stage:move_by("walker", 5, 0.1)
    stage:expect("walker", 2, -4)
    assert.equal("ramp", stage.world:touching("walker", "bottom"))
    stage:move_by("walker", -5, 0.1)
    stage:expect("walker", 0, -2)
    assert.equal("ramp", stage.world:touching("walker", "bottom"))
  end)

  on_a_ramp("stops under a low ceiling, and can walk back", function(stage)
    stage:add("ceiling", -5, -5, 20, 1)
    for _ = 1, 3 do
      stage:move_by("walker", 2, 0.1)
      stage:expect("walker", 2, -4, 4)
    end
    stage:move_by("walker", -1, 0.1)
    stage:expect("walker", 1, -3, 4)
  end)

  on_a_ramp("stands still on a slope, whose true normal it is given", function(stage)
    stage:set_gravity(60)
    for _ = 1, 30 do
      stage.world:step(1 / 60)
    end
    stage:expect("walker", 1, -3)
    local other, x, y = stage.world:contact("walker", 1)
    assert.equal("ramp", other)
    assert.near(-math.sqrt(0.5) * stage.signs[1], x, 1e-5)
    assert.near(-math.sqrt(0.5), y, 1e-5)
  end)

  it("that starts inside a slope is lifted, or pushed sideways off a steep one", function()
    for height, ends in pairs { [5] = { 4, -4 }, [10] = { 4, -7 }, [100] = { 3, -51 } } do
      Stage.each(VIEWS, function(stage)
        stage:add("slope", 0, -height, 10, height, { slope = { 0, 1 } })
        stage:add("walker", 4, -height / 2 - 1, 2, 1, { kind = "actor" })
        stage.world:resolve "walker"
        stage:expect("walker", ends[1], ends[2])
      end)
    end
  end)

  on_a_ramp("jumps up through a one-way slope and lands on it", function(stage)
    stage.world:set("walker", stage:place(1, 1, 1, 1))
    stage:move("walker", 1, -6)
    stage:expect("walker", 1, -6)
    stage:move("walker", 1, 1)
    stage:expect("walker", 1, -3)
  end, "one_way")
end)
