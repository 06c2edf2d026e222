-- A window frame against a bare SDL2 loop, and the cost of what is off screen.
local displays = require "bench.support.displays"
local maps = require "bench.support.maps"
local measure = require "bench.support.measure"

local program = ("'%s/bench/window'"):format(measure.BUILD)

---@param command string
---@param at_most number
local function report(command, at_most)
  local output = assert(io.popen(command))
  for line in output:lines() do
    local name, first, second = line:match("^(.*)\t(%S+) (%S+)$")
    local ours, theirs = assert(tonumber(first)), assert(tonumber(second))
    measure.slowdown(
      name,
      ours,
      theirs,
      name:find("sprites") and 1.5 or name:find("fills") and 1.2 or at_most
    )
  end
  assert(output:close())
end

---@param display string an assignment for the shell, or nothing
local function report_frames(display)
  local function report_renderers(arguments, at_most)
    for _, renderer in ipairs({ "software", "opengl" }) do
      report(("%s %s %s %s"):format(display, program, renderer, arguments), at_most)
    end
  end
  measure.heading("Time of a window frame with 10,000 boxes or sprites, over a bare SDL2 loop's")
  report_renderers("", 2)
  for _, kind in ipairs({ "full", "broken" }) do
    local large, small = maps[kind](1000, 1000), maps[kind](80, 45)
    measure.heading(("Time of a window frame of a %s 1,000 x 1,000 map"):format(kind))
    report_renderers(("'%s' '%s'"):format(large, small), 1.5)
    os.remove(large)
    os.remove(small)
  end
end

if (os.getenv("DISPLAY") or "") ~= "" or (os.getenv("WAYLAND_DISPLAY") or "") ~= "" then
  report_frames("")
else
  displays.with_own(report_frames)
end

measure.heading("Time to draw 10,000 boxes with 100,000 more off screen, over that without")
report(program, 1.5)
