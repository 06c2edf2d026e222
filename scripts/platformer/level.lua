-- The level: boxes with a class and properties, in the form of a Tiled map's objects.
-- classes.lua says what each class becomes.

---@class platformer.Object
---@field class string
---@field box boxwood.Box
---@field properties? table<string, any>

---@class platformer.Level
---@field width number
---@field height number
---@field objects platformer.Object[]

---@type platformer.Level
return {
  width = 3008,
  height = 576,
  objects = {
    -- A meadow and a hill.
    { class = "player", box = Box(96, 418, 24, 30) },
    { class = "ground", box = Box(0, 448, 1088, 128) },
    { class = "slope", box = Box(384, 384, 128, 64), properties = { left = 0, right = 1 } },
    { class = "ground", box = Box(512, 384, 192, 192) },
    { class = "slope", box = Box(704, 384, 128, 64), properties = { left = 1, right = 0 } },
    { class = "ledge", box = Box(560, 304, 96, 12) },
    { class = "ledge", box = Box(704, 232, 96, 12) },
    { class = "spikes", box = Box(928, 432, 64, 16) },
    { class = "coin", box = Box(248, 416, 16, 16) },
    { class = "coin", box = Box(296, 416, 16, 16) },
    { class = "coin", box = Box(440, 376, 16, 16) },
    { class = "coin", box = Box(600, 272, 16, 16) },
    { class = "coin", box = Box(744, 200, 16, 16) },
    { class = "coin", box = Box(952, 336, 16, 16) },

    -- A ferry over the gorge.
    { class = "platform", box = Box(1096, 448, 96, 16), properties = { dx = 272, seconds = 2.5 } },
    { class = "coin", box = Box(1272, 416, 16, 16) },

    -- A cliff that is too high without a crate.
    { class = "ground", box = Box(1472, 448, 1088, 128) },
    { class = "checkpoint", box = Box(1520, 384, 24, 64) },
    { class = "crate", box = Box(1648, 408, 40, 40) },
    { class = "crate", box = Box(1728, 408, 40, 40) },
    { class = "ground", box = Box(1856, 320, 256, 256) },
    { class = "coin", box = Box(1824, 288, 16, 16) },
    { class = "checkpoint", box = Box(1984, 256, 24, 64) },

    -- Ledges over spikes, and a lift to the flag.
    { class = "spikes", box = Box(2112, 432, 448, 16) },
    { class = "ledge", box = Box(2176, 320, 80, 12) },
    { class = "ledge", box = Box(2320, 320, 80, 12) },
    { class = "platform", box = Box(2464, 352, 88, 16), properties = { dy = -160, seconds = 2 } },
    { class = "ground", box = Box(2560, 192, 448, 384) },
    { class = "coin", box = Box(2208, 288, 16, 16) },
    { class = "coin", box = Box(2352, 288, 16, 16) },
    { class = "coin", box = Box(2672, 160, 16, 16) },
    { class = "coin", box = Box(2720, 160, 16, 16) },
    { class = "goal", box = Box(2848, 80, 24, 112) },
  },
}
