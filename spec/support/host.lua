-- Runs the built boxwood command as a user would, in scratch folders.
--
--   host.run("print(1)")                     --> { status = 0, stdout = "1\n", stderr = "" }
--   host.json("scene:add(Point(1, 2))")      --> the scene as decoded JSON
--   host.output("scene:add(...)", "svg")     --> the bytes of that picture
--   host.in_folder({ ["a/main.lua"] = "..." }, function(folder)
--     local result = folder:boxwood({ "run", "a/main.lua", "-o", "out.svg" })
--     folder:read("out.svg")
--   end)
local dkjson = require("dkjson")

local host = {}

function host.quote(word)
  return "'" .. word:gsub("'", [['\'']]) .. "'"
end

local function output_of(command)
  local pipe = assert(io.popen(command))
  local text = pipe:read("a")
  assert(pipe:close())
  return (text:gsub("\n$", ""))
end

-- The file's bytes, or nil if there is none.
function host.read(path)
  local file = io.open(path, "rb")
  if not file then
    return nil
  end
  local bytes = file:read("a")
  file:close()
  return bytes
end

local function write(path, bytes)
  local file = assert(io.open(path, "wb"))
  assert(file:write(bytes))
  assert(file:close())
end

host.root = output_of("pwd")
host.program = (os.getenv("BOXWOOD_BUILD") or host.root .. "/build") .. "/boxwood"

local Folder = {}
Folder.__index = Folder

function Folder:write(name, bytes)
  local path = self.path .. "/" .. name
  if name:find("/") then
    assert(os.execute("mkdir -p " .. host.quote(path:match("^(.*)/"))))
  end
  write(path, bytes)
end

function Folder:read(name)
  return host.read(self.path .. "/" .. name)
end

-- The names in the folder, hidden ones too, sorted.
function Folder:list()
  local names = {}
  for name in self:shell("LC_ALL=C ls -A").stdout:gmatch("[^\n]+") do
    names[#names + 1] = name
  end
  return names
end

-- Runs a shell command in the folder, with the program's path in $BOXWOOD.
function Folder:shell(command, stdin)
  local streams = { stdin = os.tmpname(), stdout = os.tmpname(), stderr = os.tmpname() }
  write(streams.stdin, stdin or "")
  local _, ending, code = os.execute(
    ("cd %s && export BOXWOOD=%s && { %s\n} <%s >%s 2>%s"):format(
      host.quote(self.path),
      host.quote(host.program),
      command,
      streams.stdin,
      streams.stdout,
      streams.stderr
    )
  )
  local result = {
    status = ending == "signal" and 128 + code or code,
    stdout = host.read(streams.stdout),
    stderr = host.read(streams.stderr),
  }
  for _, path in pairs(streams) do
    os.remove(path)
  end
  -- A sanitizer exits with 1, which would pass for an expected failure.
  assert(not result.stderr:find("%a+Sanitizer"), result.stderr)
  return result
end

-- Runs boxwood in the folder with a list of arguments.
function Folder:boxwood(arguments, stdin)
  local words = { '"$BOXWOOD"' }
  for i, argument in ipairs(arguments) do
    words[i + 1] = host.quote(argument)
  end
  return self:shell(table.concat(words, " "), stdin)
end

-- Calls `use` with a new folder that holds `files` (name to bytes), then removes the folder.
function host.in_folder(files, use)
  local folder = setmetatable({ path = output_of("mktemp -d") }, Folder)
  for name, bytes in pairs(files) do
    folder:write(name, bytes)
  end
  local ok, result = pcall(use, folder)
  os.execute("rm -rf " .. host.quote(folder.path))
  if not ok then
    error(result, 0)
  end
  return result
end

-- Runs boxwood with any arguments in an empty folder.
function host.boxwood(arguments, stdin)
  return host.in_folder({}, function(folder)
    return folder:boxwood(arguments, stdin)
  end)
end

-- Runs the text as scene.lua, with a list of further arguments and other files beside it.
function host.run(script, arguments, files)
  return host.in_folder(files or {}, function(folder)
    folder:write("scene.lua", script)
    return folder:boxwood({ "run", "scene.lua", table.unpack(arguments or {}) })
  end)
end

-- Returns the result if the command succeeded, and raises its message if not.
function host.succeeded(result)
  if result.status ~= 0 then
    error(("exit status %d: %s"):format(result.status, result.stderr), 2)
  end
  return result
end

-- What a shell command prints in an empty folder. It must succeed.
function host.shell_output(command, stdin)
  return host.in_folder({}, function(folder)
    return host.succeeded(folder:shell(command, stdin)).stdout
  end)
end

-- The bytes that the script gives in a format: "svg", "png", "pdf" or "json".
function host.output(script, format)
  return host.in_folder({ ["scene.lua"] = script }, function(folder)
    host.succeeded(folder:boxwood({ "run", "scene.lua", "-o", "out." .. format }))
    return folder:read("out." .. format)
  end)
end

function host.decode(text)
  local value, after, message = dkjson.decode(text)
  assert(not message, message)
  assert(not text:find("%S", after), "text follows the JSON")
  return value
end

-- The script's scene, saved as JSON and decoded.
function host.json(script)
  return host.decode(host.output(script, "json"))
end

return host
