-- A twin-stick arena. Move with WASD or the left stick. Fire with the arrows, the right stick or
-- the held pointer. Escape or Start pauses.
--   boxwood play scripts/games/arena
--   boxwood view scripts/games/arena --mods scripts/games/arena/mods
--
-- Mods can read `scene.shared.game`, and alter or cancel this event:
--   fire { directions }   a volley is about to leave, with one shot along each direction

local room = require "room"

local width, height = room.box.size:unpack()
scene:setup { title = "Arena", width = width, height = height, background = "#0b0e1a" }

-- A restart deals the same random numbers again, unless a count is mixed in.
storage.games = (storage.games or 0) + 1
math.randomseed(math.random(0), storage.games)

storage.best = storage.best or 0
scene.shared.game = { score = 0, lives = 3, wave = 0 }

require "player"
require "enemies"
require "hud"
require "menu"
