-- How the things that move look, and the HUD. The level's own art is in level.tmx. Nothing here
-- changes the game.

local art = {}

local THINGS, HERO = 1, 2 -- z

local sprites, tiles = Image("sprites.png"), Image("tiles.png")

local hero = sprites:crop(Box(0, 0, 80, 16)):frames(16, 16) -- stands, runs in three, jumps
local coin = sprites:crop(Box(48, 40, 32, 8)):frames(8, 8)
local flag = sprites:crop(Box(0, 16, 48, 32)):frames(16, 32)

art.crate = sprites:crop(Box(48, 16, 20, 20))
art.platform = sprites:crop(Box(72, 16, 4, 8)):with { tile = Point(8, 16) }
art.dirt = tiles:crop(Box(0, 32, 32, 32)):with { tile = Point(32, 32) }
art.ledge = tiles:crop(Box(0, 64, 32, 12)):with { tile = Point(32, 12) }
art.spikes = tiles:crop(Box(128, 48, 32, 16)):with { tile = Point(32, 16) }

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
  for _, thing in ipairs(scene.world:query(scene.camera:inflate(48))) do
    local box = thing.shape
    if thing:is("coin") then
      pen:draw(box, { fill = playing(coin, 8), z = THINGS })
    elseif thing:is("checkpoint") or thing:is("goal") then
      local tint = thing:is("goal") and "#f0506e" or thing.reached and "#ffd23f" or "#8a7cf0"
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
