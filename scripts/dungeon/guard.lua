-- The guard patrols the rooms, chases the player on sight, and gives up after losing them.

local floorplan = require "floorplan"
local grid = require "grid"
local sight = require "sight"

local RANGE, PATIENCE = 140, 2
local MOODS = {
  patrol = { speed = 55, fill = "#f59e0b", label = "" },
  chase = { speed = 95, fill = "#ef4444", label = "!" },
  search = { speed = 70, fill = "#f472b6", label = "?" },
}

---@param map dungeon.Map
---@param player boxwood.Entity
---@return boxwood.Entity guard
return function(map, player)
  local stop, last_seen, last_seen_at = #map.stops, nil, -math.huge
  local goal, routes
  local guard = scene:add(Box { center = map.stops[stop], size = { 18, 18 } }, {
    name = "guard",
    body = { kind = "actor", mask = floorplan.WALL },
    mood = "patrol",
    fill = MOODS.patrol.fill,
    radius = 4,
    z = 2,
  })

  ---@param target boxwood.Point
  ---@return boxwood.Point waypoint
  local function way_to(target)
    local here, there = grid.cell_at(guard.shape.center), grid.cell_at(target)
    if there ~= goal then
      goal, routes = there, grid.routes(map.floor, there)
    end
    return here == there and target or grid.box(routes[here]).center
  end

  scene:on("update", function(dt)
    local eye, mood = guard.shape.center, "patrol"
    if sight.sees(eye, player, RANGE) then
      mood, last_seen, last_seen_at = "chase", player.shape.center, scene.time
    elseif scene.time - last_seen_at < PATIENCE then
      mood = "search"
    elseif eye:distance(map.stops[stop]) < 1 then
      stop = (stop - 2) % #map.stops + 1
    end
    if mood ~= guard.mood then
      guard.mood, guard.fill, guard.label = mood, MOODS[mood].fill, MOODS[mood].label
      scene:emit("mood", mood)
    end

    local step = way_to(mood == "patrol" and map.stops[stop] or last_seen) - eye
    local speed = math.min(MOODS[mood].speed, step:length() / dt) -- never overshoot
    scene.world:set_velocity(guard, step:normalized() * speed)
  end)

  return guard
end
