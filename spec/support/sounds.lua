-- Sound files for specs.
local host = require("spec.support.host")

local sounds = {
  vorbis = host.read("spec/fuzz/seeds/media/beep.ogg"),
  opus = host.read("spec/fuzz/seeds/media/beep.opus"),
}

-- A WAV file of `count` 16-bit mono samples of one level, at `rate` or 44,100 a second.
function sounds.wav(level, count, rate)
  rate = rate or 44100
  local format = ("<I2I2I4I4I2I2"):pack(1, 1, rate, 2 * rate, 2, 16)
  local samples = ("<i2"):pack(level):rep(count)
  return ("<c4s4"):pack("RIFF", ("<c8s4c4s4"):pack("WAVEfmt ", format, "data", samples))
end

return sounds
