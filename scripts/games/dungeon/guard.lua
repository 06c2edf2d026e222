-- The guard patrols the rooms, chases the player on sight, and gives up after losing them.

local floorplan = require "floorplan"

local RANGE, PATIENCE = 140, 2
local WALLS = { mask = floorplan.WALL }
local MOODS = {
  patrol = { speed = 55, fill = "#f59e0b", label = "" },
  chase = { speed = 95, fill = "#ef4444", label = "!" },
  search = { speed = 70, fill = "#f472b6", label = "?" },
}

---@param stops boxwood.Point[]
---@param player boxwood.Entity
---@return boxwood.Entity guard
return function(stops, player)
  local stop, last_seen, last_seen_at = #stops, nil, -math.huge
  local guard = scene:add(Box { center = stops[stop], size = { 18, 18 } }, {
    name = "guard",
    body = { kind = "actor", mask = floorplan.WALL },
    mood = "patrol",
    fill = MOODS.patrol.fill,
    radius = 4,
    z = 2,
  })
  -- The goal is a place for the guard's own corner, which may not fit where the player stood.
  local half = guard.shape.size / 2
  local field = scene.world:field(guard, guard.shape.min, { within = 4 })

  scene:on("update", function(dt)
    local eye, mood = guard.shape.center, "patrol"
    local prey = player.shape.center
    if eye:distance(prey) <= RANGE and not scene.world:raycast(Segment(eye, prey), WALLS) then
      mood, last_seen, last_seen_at = "chase", prey, scene.time
    elseif scene.time - last_seen_at < PATIENCE then
      mood = "search"
    elseif eye:distance(stops[stop]) < 5 then
      stop = (stop - 2) % #stops + 1
    end
    if mood ~= guard.mood then
      guard.mood, guard.fill, guard.label = mood, MOODS[mood].fill, MOODS[mood].label
      scene:emit("mood", mood)
    end

    field:aim((mood == "patrol" and stops[stop] or last_seen) - half)
    local x, y = field:next(guard.shape.min)
    local step = x and Point(x, y) - guard.shape.min or Point(0, 0)
    local speed = math.min(MOODS[mood].speed, step:length() / dt) -- never overshoot
    scene.world:set_velocity(guard, step:normalized() * speed)
  end)

  return guard
end
