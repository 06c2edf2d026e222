-- Resuming five minutes of the platformer in the window, against `boxwood run` on that recording.
local displays = require("bench.support.displays")
local measure = require("bench.support.measure")

local PROGRAM = measure.BUILD .. "/boxwood"
local FRAMES = 5 * 60 * 60

---@return string recording the playthrough over and over, with a restart after each
local function five_minutes()
  local lines, start = { "boxwood input 1" }, 0
  while start < FRAMES do
    for line in io.lines("scripts/games/platformer/playthrough.txt") do
      local frame, event = line:match("^(%d+) (.*)")
      if frame and event == "end" then
        start = start + frame + 2
        if start < FRAMES then
          lines[#lines + 1] = ("%d key r down\n%d key r up"):format(start - 1, start)
        end
      elseif frame and start + frame < FRAMES then
        lines[#lines + 1] = ("%d %s"):format(start + frame, event)
      end
    end
  end
  return table.concat(lines, "\n") .. ("\n%d end\n"):format(FRAMES)
end

-- Pauses, goes to the timeline's end, and then takes turns: a save, and the command.
local RACE = [[
  folder=$(mktemp -d) && cp -R scripts/games/platformer/. "$folder" && mkfifo "$folder/.said"
  "$PROGRAM" view "$folder" --input "$INPUT" --resume 2>"$folder/.said" &
  trap 'kill $!; wait; rm -r "$folder"' EXIT
  exec <"$folder/.said"
  window=$(xdotool search --sync --onlyvisible --name Platformer)
  eval "$(xdotool getwindowgeometry --shell "$window")"
  xdotool windowfocus --sync "$window" sleep 0.5 key F6 sleep 0.5 \
    mousemove --window "$window" $((WIDTH - 1)) $((HEIGHT - 3)) click 1 sleep 10
  for round in 1 2 3 4 5; do
    echo "-- $round" >>"$folder/main.lua"
    timeout 60 sed -n '/resumed/{s/[^0-9.]/ /gp;q}'
    began=$(date +%s.%N)
    "$PROGRAM" run "$folder" --input "$INPUT"
    echo "$began $(date +%s.%N)"
  done]]

local input, script = measure.temporary_file(five_minutes()), measure.temporary_file(RACE)
displays.with_own(function(display)
  local command = "%s SDL_AUDIODRIVER=dummy PROGRAM='%s' INPUT='%s' sh '%s'"
  local numbers = { measure.numbers_from(command:format(display, PROGRAM, input, script)) }
  local resuming, running = math.huge, math.huge
  for i = 1, 5 * 4, 4 do
    assert(numbers[i] == FRAMES, "the window did not resume at the recording's end")
    resuming = math.min(resuming, numbers[i + 1])
    running = math.min(running, numbers[i + 3] - numbers[i + 2])
  end
  measure.heading("Time to resume in the window, over that of boxwood run")
  measure.slowdown("five minutes of the platformer", resuming, running, 1.3)
end)
os.remove(input)
os.remove(script)
