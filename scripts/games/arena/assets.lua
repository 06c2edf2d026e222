-- The sprites and sounds, by name.

local frames = Image("assets/sprites.png"):frames(16, 16)

return {
  ship = frames[1],
  bug = { frames[2], frames[3] },
  brute = { frames[4], frames[5] },
  pillar = frames[6],
  floor = frames[7]:with { tile = Point(32, 32) },
  shot = frames[8],
  burst = frames[9],
  heart = frames[10],
  sounds = {
    shot = Sound("assets/shot.wav"),
    burst = Sound("assets/burst.wav"),
    hurt = Sound("assets/hurt.wav"),
    wave = Sound("assets/wave.wav"),
  },
}
