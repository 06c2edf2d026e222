-- How the game looks. Scenery is added once, as entities without bodies; what moves is drawn by
-- the pen. Nothing here changes the game.

local art = {}

local DIRT, PEBBLE, GRASS, GRASS_SHADE = "#8a5a3c", "#774b31", "#6cc551", "#3f9b45"
local INK, GOLD, GOLD_SHADE = "#26304a", "#ffd23f", "#d98e04"
local SKY, SCENERY, SLOPES, TURF, THINGS, HERO = -9, -3, -2, -1, 1, 2 -- z

---@param box boxwood.Box
function art.add_ground(box)
  scene:add(box, { fill = DIRT, z = SCENERY })
  scene:add(box:with { height = 14 }, { fill = GRASS_SHADE, z = SCENERY })
  scene:add(box:with { height = 9 }, { fill = GRASS, z = SCENERY })
  for x = box.left + 8, box.right - 24, 28 do
    local y = box.top + 28 + (x * x * 0.37) % math.max(box.height - 40, 1)
    scene:add(Box(x, y, 10 + x % 7, 7), { fill = PEBBLE, radius = 4, z = SCENERY })
  end
end

-- The body draws its own triangle. This adds its grass, and covers the grass that it stands on.
---@param box boxwood.Box
---@param left number
---@param right number
---@return boxwood.Fields
function art.add_slope(box, left, right)
  local from = Point(box.left, box.bottom - left * box.height)
  local to = Point(box.right, box.bottom - right * box.height)
  scene:add(box:with { top = box.bottom - 1, height = 16 }, { fill = DIRT, z = SLOPES })
  for _, band in ipairs({ { GRASS_SHADE, 9.5 }, { GRASS, 4.5 } }) do
    local down = Point(0, band[2])
    scene:add(Segment(from + down, to + down), { stroke = band[1], stroke_width = 9, z = TURF })
    scene:add(from + down, { fill = band[1], radius = 4.5, z = TURF })
    scene:add(to + down, { fill = band[1], radius = 4.5, z = TURF })
  end
  return { fill = DIRT, z = SLOPES }
end

---@param box boxwood.Box
function art.add_spikes(box)
  for x = box.left + 8, box.right - 8, 16 do
    for foot = -6, 6, 2 do
      scene:add(
        Segment(Point(x, box.top), Point(x + foot, box.bottom)),
        { stroke = foot > 0 and "#5b6785" or "#8b97b3", stroke_width = 2.5, z = SCENERY - 1 }
      )
    end
  end
end

---@param fill string
---@param stroke string
---@return boxwood.Fields
function art.plank(fill, stroke)
  return { fill = fill, stroke = stroke, stroke_width = 2, radius = 5 }
end

-- Calls `draw` for each place in view in a row that scrolls at `pace` times the camera's speed.
---@param spacing number
---@param pace number
---@param draw fun(x: number, y: number, variety: number)
local function each_in_row(spacing, pace, draw)
  local camera = scene.camera
  local scrolled = camera.left * pace
  for i = math.floor(scrolled / spacing) - 1, math.ceil((scrolled + camera.width) / spacing) + 1 do
    draw(camera.left + i * spacing - scrolled, camera.top * (1 - pace), (i * 0.618) % 1)
  end
end

---@param pen boxwood.Pen
local function draw_backdrop(pen)
  pen:draw(scene.camera.top_right + Point(-190, 120), { fill = "#fff6c9", radius = 44, z = SKY })
  each_in_row(290, 0.1, function(x, y, variety)
    local cloud = Box(x, y + 100 + variety * 110, 120, 30)
    pen:draw(cloud, { fill = "white", radius = 15, z = SKY })
    pen:draw(cloud.top_left + Point(44, 4), { fill = "white", radius = 24, z = SKY })
    pen:draw(cloud.top_left + Point(78, 8), { fill = "white", radius = 18, z = SKY })
  end)
  each_in_row(260, 0.2, function(x, y, variety)
    pen:draw(Point(x, y + 480 + variety * 70), { fill = "#a3d5e0", radius = 230, z = SKY })
  end)
  each_in_row(200, 0.4, function(x, y, variety)
    pen:draw(Point(x, y + 520 + variety * 50), { fill = "#8ccbb4", radius = 170, z = SKY })
  end)
  local water = scene.camera:with { top = scene.shared.level.height - 64 }
  pen:draw(water, { fill = "#3f9bd8", z = SKY })
  pen:draw(water:with { height = 5 }, { fill = "#d8f1ff", z = SKY })
end

---@param pen boxwood.Pen
---@param box boxwood.Box
local function draw_crate(pen, box)
  local inner, brace = box:inflate(-6), { stroke = "#8f563b", stroke_width = 2, z = THINGS }
  pen:draw(
    box:inflate(-1),
    { fill = "#e3ac6b", stroke = "#6b3f26", stroke_width = 2, radius = 3, z = THINGS }
  )
  pen:draw(inner, brace)
  pen:draw(Segment(inner.top_left, inner.bottom_right), brace)
  pen:draw(Segment(inner.top_right, inner.bottom_left), brace)
end

---@param pen boxwood.Pen
---@param box boxwood.Box
local function draw_coin(pen, box)
  local turn = 0.3 + 0.7 * math.abs(math.cos(scene.time * 3 + box.x))
  pen:draw(
    box:scale(turn, 1),
    { fill = GOLD, stroke = GOLD_SHADE, stroke_width = 2, radius = 8, z = THINGS }
  )
end

---@param pen boxwood.Pen
---@param box boxwood.Box
---@param color string
local function draw_flag(pen, box, color)
  local size = box.height / 4
  for i = 0, 7 do
    local x, wave = box.left + 2 + i * size / 5, math.sin(scene.time * 6 - i * 0.8) * i / 3
    pen:draw(Box(x, box.top + 5 + wave, size / 5 + 1, size), { fill = color })
  end
  pen:draw(box:with { width = 4 }, { fill = INK })
  pen:draw(box.top_left + Point(2, 0), { fill = GOLD, radius = 5 })
end

---@param pen boxwood.Pen
---@param player boxwood.Entity
local function draw_player(pen, player)
  local box = player.shape
  local _, fall = scene.world:velocity(player)
  local stretch = player.grounded and 0 or math.min(math.abs(fall) / 4000, 0.15)
  local figure = box:scale(1 - stretch, 1 + stretch):offset(0, -2)
  local stride = math.sin(box.x / 9) * 3
  for side = -1, 1, 2 do
    local foot = Box(box.center.x - 5 + side * (5 + stride), box.bottom - 5, 10, 5)
    pen:draw(foot, { fill = INK, radius = 2, z = HERO })
  end
  pen:draw(
    figure:inflate(0, -1),
    { fill = "#f0506e", stroke = INK, stroke_width = 2, radius = 9, z = HERO }
  )
  for side = -1, 1, 2 do
    local eye = Point(box.center.x + side * 4.5 + player.facing * 3, figure.top + 11)
    pen:draw(eye, { fill = "white", radius = 4, z = HERO })
    pen:draw(eye + Point(player.facing * 1.5, 0), { fill = INK, radius = 2, z = HERO })
  end
end

---@param pen boxwood.Pen
---@param box boxwood.Box
---@param text string
---@param size? number
local function draw_panel(pen, box, text, size)
  pen:draw(box, {
    label = text,
    font_size = size or 16,
    fill = INK .. "d9",
    text_color = "white",
    radius = 16,
    screen = true,
    z = 10,
  })
end

---@param pen boxwood.Pen
---@param game table
local function draw_hud(pen, game)
  local screen = scene.camera:with { left = 0, top = 0 }
  local best = storage.best_time and ("Best %.2f"):format(storage.best_time)
  draw_panel(pen, Box(16, 16, 136, 32), ("Coins %s / %s"):format(game.coins, game.all_coins))
  draw_panel(pen, Box(screen.right - 152, 16, 136, 32), ("Time %.2f"):format(game.time))
  if best then
    draw_panel(pen, Box(screen.right - 296, 16, 136, 32), best)
  end
  if game.won then
    local text = ("You made it in %.2f seconds!\nPress R to play again"):format(game.time)
    draw_panel(pen, Box(screen.center.x - 220, 80, 440, 104), text, 24)
  elseif game.time < 3 then
    local hint = Box(screen.center.x - 250, screen.bottom - 48, 500, 32)
    draw_panel(pen, hint, "Arrows run, space jumps, down drops, R restarts")
  end
end

---@param pen boxwood.Pen
---@param player boxwood.Entity
---@param game table
function art.draw(pen, player, game)
  draw_backdrop(pen)
  for _, thing in ipairs(scene.world:query(scene.camera:inflate(48))) do
    if thing:is("crate") then
      draw_crate(pen, thing.shape)
    elseif thing:is("coin") then
      draw_coin(pen, thing.shape)
    elseif thing:is("checkpoint") then
      draw_flag(pen, thing.shape, thing.reached and GOLD or "white")
    elseif thing:is("goal") then
      draw_flag(pen, thing.shape, "#f0506e")
    end
  end
  draw_player(pen, player)
  draw_hud(pen, game)
end

return art
