-- How the game looks: sprites from one sheet, at two units a pixel. Scenery is added once, as
-- entities without bodies; what is animated is drawn by the pen. Nothing here changes the game.

local art = {}

local SKY, SCENERY, SLOPES, THINGS, HERO = -9, -3, -2, 1, 2 -- z

local sheet = Image("sprites.png")

---@param x integer
---@param y integer
---@param width integer
---@param height integer
---@return boxwood.Image
local function tiles(x, y, width, height)
  return sheet:crop(Box(x, y, width, height)):with { tile = Point(width, height) * 2 }
end

local hero = sheet:crop(Box(0, 0, 80, 16)):frames(16, 16) -- stands, runs in three, jumps
local coin = sheet:crop(Box(80, 8, 32, 8)):frames(8, 8)
local flag = sheet:crop(Box(0, 16, 48, 32)):frames(16, 32)
local cloud, hills = sheet:crop(Box(68, 16, 44, 20)), sheet:crop(Box(0, 48, 128, 48))
local dirt, grass = tiles(112, 0, 16, 16), tiles(112, 16, 16, 8)

art.crate = sheet:crop(Box(48, 16, 20, 20))
art.spikes, art.ledge, art.platform = tiles(80, 0, 8, 8), tiles(88, 0, 8, 6), tiles(96, 0, 4, 8)

---@param box boxwood.Box
function art.add_ground(box)
  scene:add(box, { fill = dirt, z = SCENERY })
  scene:add(box:with { height = 16 }, { fill = grass, z = SCENERY })
end

-- It reaches below the slope, to cover the grass that this stands on.
---@param box boxwood.Box
---@param left number
---@param right number
function art.add_slope(box, left, right)
  local from = Point(box.left, box.bottom - left * box.height)
  local to = Point(box.right, box.bottom - right * box.height)
  local below = box.bottom + 16
  scene:add(Polygon { from, to, { to.x, below }, { from.x, below } }, { fill = dirt, z = SLOPES })
  for _, band in ipairs({ { "#3f9b45", 13 }, { "#6cc551", 9 }, { "#93df6a", 2 } }) do
    local down = Point(0, band[2])
    scene:add(Polygon { from, to, to + down, from + down }, { fill = band[1], z = SLOPES })
  end
end

-- A row of an image that scrolls at `pace` times the camera's speed.
---@param pen boxwood.Pen
---@param image boxwood.Image
---@param first boxwood.Box
---@param spacing number
---@param pace number
---@param scatter number how far below the first the others may be
local function draw_row(pen, image, first, spacing, pace, scatter)
  local camera = scene.camera
  local scrolled, shift = camera.left * pace, camera.location * (1 - pace)
  for i = math.floor(scrolled / spacing) - 1, (scrolled + camera.width) / spacing do
    local place = first:offset(i * spacing + shift.x, i * 0.618 % 1 * scatter + shift.y)
    pen:draw(place, { fill = image, z = SKY })
  end
end

---@param pen boxwood.Pen
local function draw_backdrop(pen)
  pen:draw(Circle(scene.camera.top_right + Point(-190, 120), 44), { fill = "#fff6c9", z = SKY })
  draw_row(pen, cloud, Box(0, 70, 132, 60), 290, 0.1, 110)
  draw_row(pen, hills:with { tint = "#a3d5e0" }, Box(0, 240, 768, 288), 768, 0.2, 0)
  draw_row(pen, hills:with { tint = "#8ccbb4" }, Box(0, 340, 512, 192), 512, 0.4, 0)
  local water = scene.camera:with { top = scene.shared.level.height - 64 }
  pen:draw(water, { fill = "#3f9bd8", z = SKY })
  pen:draw(water:with { height = 4 }, { fill = "#d8f1ff", z = SKY })
end

---@param frames boxwood.Image[]
---@param per_second number
---@return boxwood.Image
local function playing(frames, per_second)
  return frames[math.floor(scene.time * per_second) % #frames + 1]
end

---@param pen boxwood.Pen
---@param player boxwood.Entity
local function draw_player(pen, player)
  local box, speed = player.shape, scene.world:velocity(player)
  local frame = not player.grounded and 5 or speed == 0 and 1 or 2 + math.floor(box.x / 14) % 3
  local image = hero[frame]:with { flip_x = player.facing < 0 }
  pen:draw(Box(box.center.x - 16, box.bottom - 32, 32, 32), { fill = image, z = HERO })
end

---@param pen boxwood.Pen
---@param box boxwood.Box
---@param text string
---@param size? number
local function draw_panel(pen, box, text, size)
  local label = Text(text, { size = size or 16, bold = true, color = "white" })
  pen:draw(box, { label = label, fill = "#26304ad9", radius = 16, screen = true, z = 10 })
end

---@param pen boxwood.Pen
---@param game table
local function draw_hud(pen, game)
  local screen = scene.camera:with { left = 0, top = 0 }
  local best = storage.best_time and ("Best %.2f"):format(storage.best_time)
  draw_panel(pen, Box(16, 16, 152, 32), ("Coins %s / %s"):format(game.coins, game.all_coins))
  draw_panel(pen, Box(screen.right - 152, 16, 136, 32), ("Time %.2f"):format(game.time))
  if best then
    draw_panel(pen, Box(screen.right - 296, 16, 136, 32), best)
  end
  if game.won then
    local text = ("You made it in %.2f seconds!\nPress R to play again"):format(game.time)
    draw_panel(pen, Box(screen.center.x - 240, 80, 480, 104), text, 24)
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
    local box = thing.shape
    if thing:is("coin") then
      pen:draw(box, { fill = playing(coin, 8), z = THINGS })
    elseif thing:is("checkpoint") or thing:is("goal") then
      local tint = thing:is("goal") and "#f0506e" or thing.reached and "#ffd23f" or "white"
      pen:draw(
        box:with { width = box.height / 2 },
        { fill = playing(flag, 6):with { tint = tint } }
      )
    end
  end
  draw_player(pen, player)
  draw_hud(pen, game)
end

return art
