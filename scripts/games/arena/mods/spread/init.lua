-- Turns each shot into a fan. Change its size with `--set spread.shots=5`.

local mod = require "boxwood.mod"

local shots = mod.setting("shots", 3, { choices = { 1, 2, 3, 4, 5 }, label = "Shots in a fan" })
local RADIANS_APART = 0.16

scene:on("fire", function(volley)
  local fan = {}
  for _, direction in ipairs(volley.directions) do
    for place = 1, shots do
      fan[#fan + 1] = direction:rotate((place - (shots + 1) / 2) * RADIANS_APART)
    end
  end
  volley.directions = fan
end)
