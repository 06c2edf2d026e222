-- Runs `boxwood view` on a display of its own, and works it with xdotool.
--
--   display.view({ ["scene.lua"] = "print('hello')" }, { "--seed", "1" }, function(view)
--     view:wait_for_output("hello")
--     view:xdotool("key F1")
--     view:stop("TERM")                      --> { status = 0, stdout = "hello\n", stderr = "" }
--   end)
local host = require("spec.support.host")

local display = {}

local PATIENCE_SECONDS = 30
local XVFB = "Xvfb -displayfd 1 -screen 0 1280x900x24 -nolisten tcp -noreset 2>/dev/null"

-- Returns the first true value of `condition`. `explain` says what never happened.
local function wait_until(condition, explain)
  local deadline = os.time() + PATIENCE_SECONDS
  repeat
    local value = condition()
    if value then
      return value
    end
    os.execute("sleep 0.02")
  until os.time() > deadline
  error("waited in vain for " .. explain(), 2)
end

local Process = {}
Process.__index = Process

-- `timeout` ends the process even if the specs are killed.
local function start(folder, command)
  local pipe = assert(
    io.popen(
      ("cd %s && exec timeout --foreground -s KILL 600 sh -c %s"):format(
        host.quote(folder),
        host.quote("echo $$; exec " .. command)
      )
    )
  )
  return setmetatable({ pipe = pipe, id = assert(pipe:read("l")) }, Process)
end

function Process:is_running()
  return not self.status and os.execute("kill -0 " .. self.id .. " 2>/dev/null") == true
end

-- Sends the signal, if there is one, and returns the exit status.
function Process:finish(signal)
  if signal and self:is_running() then
    os.execute(("kill -%s %s"):format(signal, self.id))
  end
  wait_until(function()
    return not self:is_running()
  end, function()
    return "the process to end"
  end)
  self.status = self.status or select(3, self.pipe:close())
  return self.status
end

-- Why the window cannot be tested here, or nil.
local function find_obstacle()
  return host.in_folder({}, function(folder)
    if folder:shell("command -v Xvfb && command -v xdotool && command -v import").status ~= 0 then
      return "needs Xvfb, xdotool and ImageMagick"
    end
    local probe = folder:shell('env -u DISPLAY -u WAYLAND_DISPLAY "$BOXWOOD" view missing.lua')
    return probe.stderr:find("without SDL2") and "needs a build with SDL2" or nil
  end)
end

local display_name

-- Gives the enclosing `describe` a display, or marks it pending and returns false.
function display.provide()
  local busted = require("busted")
  local obstacle = find_obstacle()
  if obstacle then
    busted.pending(obstacle)
    return false
  end
  local server
  busted.lazy_setup(function()
    server = start(".", XVFB)
    display_name = ":" .. assert(server.pipe:read("l"), "Xvfb did not start")
  end)
  busted.lazy_teardown(function()
    server:finish("TERM")
  end)
  return true
end

-- Goes before a command, to put it on that display and keep it away from the desktop's services.
function display.environment()
  return "SDL_VIDEODRIVER=x11 SDL_AUDIODRIVER=dummy DBUS_SESSION_BUS_ADDRESS=disabled: "
    .. "XMODIFIERS=@im=none DISPLAY="
    .. display_name
end

local View = {}
View.__index = View

function View:shell(command)
  return self.folder:shell(("export DISPLAY=%s; %s"):format(display_name, command))
end

function View:xdotool(words)
  words = words:gsub("WINDOW", self.window or "")
  return host.succeeded(self:shell("xdotool " .. words)).stdout
end

-- Moves the pointer within the window, then does any further xdotool commands.
function View:point(x, y, further)
  self:xdotool(("mousemove --window WINDOW %d %d %s"):format(x, y, further or ""))
end

function View:output()
  return self.folder:read(".stdout") or ""
end

function View:errors()
  return self.folder:read(".stderr") or ""
end

function View:wait(what, condition)
  return wait_until(condition, function()
    return ("%s\nstdout: %s\nstderr: %s"):format(what, self:output(), self:errors())
  end)
end

function View:wait_for_output(pattern)
  return self:wait(pattern, function()
    return self:output():match(pattern)
  end)
end

function View:wait_for_error(pattern)
  return self:wait(pattern, function()
    return self:errors():match(pattern)
  end)
end

function View:wait_for_title(title)
  self:wait(title, function()
    return self:xdotool("getwindowname WINDOW") == title .. "\n"
  end)
end

-- As hex digits.
function View:color_at(x, y)
  local command = "import -silent -window %s -crop 1x1+%d+%d -depth 8 rgb:-"
  return ("%02x%02x%02x"):format(
    host.succeeded(self:shell(command:format(self.window, x, y))).stdout:byte(1, 3)
  )
end

function View:wait_for_color(x, y, pattern)
  self:wait(("%s at %d, %d"):format(pattern, x, y), function()
    return self:color_at(x, y):find(pattern)
  end)
end

-- Without a signal, waits for the program to end by itself.
function View:stop(signal)
  local status = self.process:finish(signal)
  return { status = status, stdout = self:output(), stderr = self:errors() }
end

-- Waits for the window, and gives it the keyboard.
function View:attach()
  self.window = self:wait("the window", function()
    return self:shell("xdotool search --onlyvisible --name Boxwood").stdout:match("%d+")
  end)
  self:xdotool("windowfocus --sync WINDOW")
end

-- The software renderer keeps graphics drivers, with their start-up time and leaks, out of it.
local SOFTWARE = "SDL_RENDER_DRIVER=software SDL_FRAMEBUFFER_ACCELERATION=0"

-- Goes before a command whose window need not be seen.
display.unseen = SOFTWARE .. " SDL_VIDEODRIVER=dummy SDL_AUDIODRIVER=dummy"

local function launch(command, files, arguments, use, prepare, settings)
  host.in_folder(files, function(folder)
    local view = setmetatable({ folder = folder }, View)
    view:xdotool("mousemove 0 0 mouseup 1 mouseup 2 mouseup 3")
    host.succeeded(folder:shell(prepare or ":"))
    view.process = start(
      folder.path,
      ("env %s %s %s %s scene.lua %s </dev/null >.stdout 2>.stderr"):format(
        display.environment(),
        SOFTWARE .. " " .. (settings or ""),
        host.quote(host.program),
        command,
        table.concat(arguments, " ")
      )
    )
    local ok, problem = pcall(use, view)
    if not (ok and pcall(view.stop, view, "TERM")) then
      view:stop("KILL")
      error(problem or "the program ignored SIGTERM", 0)
    end
    assert(view.process.status <= 3, view:errors())
  end)
end

-- Starts viewing scene.lua among `files`, and calls `use` at once. `prepare` is a shell command,
-- and `settings` adds to the program's environment.
function display.launch(...)
  launch("view", ...)
end

-- The same, once the window is open.
function display.view(files, arguments, use, prepare, settings)
  display.launch(files, arguments, function(view)
    view:attach()
    use(view)
  end, prepare, settings)
end

-- As `view`, for `boxwood play`. Full screen takes a window manager.
function display.play(files, use, is_managed)
  local manager = is_managed
    and start(".", ("env DISPLAY=%s openbox >/dev/null 2>&1"):format(display_name))
  local is_ready =
    "for _ in $(seq 300); do DISPLAY=%s xdotool get_desktop && break; sleep 0.1; done"
  local ok, problem = pcall(launch, "play", files, { "--state state.json" }, function(view)
    view:attach()
    use(view)
  end, manager and is_ready:format(display_name))
  if manager then
    manager:finish("TERM")
  end
  assert(ok, problem)
end

return display
