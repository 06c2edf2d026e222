-- A display for the benchmarks that open a window.
local displays = {}

---@param use fun(display: string) is given an assignment for the shell
function displays.with_own(use)
  local command = "Xvfb -displayfd 1 -screen 0 1280x720x24 -nolisten tcp -noreset 2>/dev/null"
  local server = assert(io.popen("echo $$; exec " .. command))
  local process, number = server:read("l", "l")
  assert(number, "Xvfb did not start")
  local done, problem = pcall(use, "SDL_VIDEODRIVER=x11 DISPLAY=:" .. number)
  os.execute("kill " .. process)
  server:close()
  assert(done, problem)
end

return displays
