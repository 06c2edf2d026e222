local host = require("spec.support.host")

local PRELUDE = [[
local function spin() while true do end end
local function closing(close) return setmetatable({}, { __close = close }) end
local function sparse() local t = {} for i = 50, 0, -1 do t[1 << i] = i end return t end
local function chain(links, t)
  for _ = 1, links do t = setmetatable({}, { __index = t }) end
  return t
end
local function long(length, index)
  return setmetatable({}, { __len = function() return length end,
    __index = index, __newindex = rawequal })
end
]]

-- `timeout` turns a limit that fails into a spec that fails.
local function run(script, flags, files)
  return host.in_folder(files or {}, function(folder)
    folder:write("scene.lua", PRELUDE .. script)
    return folder:shell('timeout 30 "$BOXWOOD" run scene.lua ' .. flags)
  end)
end

local function is_stopped(script, flags, message)
  local result = run(script .. " print('went on')", flags)
  assert.matches("^boxwood: scene.lua[:%d]*: the script " .. message, result.stderr)
  assert.are.same({ 3, "" }, { result.status, result.stdout })
end

local function each_is_stopped(cases, flags, message)
  for _, case in ipairs(cases) do
    it("stops " .. case[1], function()
      is_stopped(case[2], flags, message)
    end)
  end
end

-- However fast the call is, only the limit ends this. A long call that the limit cannot stop gives
-- the message for a stuck one.
local function forever(call)
  return ("while true do %s end"):format(call)
end

-- Slanted legs that lie side by side, so that the bounds of each cover those of all the others.
local COMBS = [[local list = {}
  for i = 1, 2e4 do list[2 * i - 1], list[2 * i] = i % 2 * 1e6, i % 2 * 1e6 + i end
  local a = Path(list) local b = a:offset(0, 3e4) ]]

describe("the time limit", function()
  -- stylua: ignore
  each_is_stopped({
    { "a loop", "spin()" },
    { "endless tail calls", "local function f() return f() end f()" },
    { "a loop in a handler", "scene:on('start', spin) do return end" },
    { "a loop in a coroutine", "coroutine.resume(coroutine.create(spin))" },
    { "retried coroutines", "while true do pcall(coroutine.wrap(spin)) end" },
    { "a retried pcall", "while true do pcall(spin) end" },
    { "an xpcall handler that loops on an error", "xpcall(error, spin)" },
    { "an xpcall handler that loops on the limit", "xpcall(spin, spin)" },
    { "a __close that loops on the way out", "do local x <close> = closing(spin) spin() end" },
    { "a __close in a coroutine that is ended",
      "coroutine.wrap(function() local x <close> = closing(spin) spin() end)()" },
    { "a __close under coroutine.close", [[
      local co = coroutine.create(function() local x <close> = closing(spin) coroutine.yield() end)
      coroutine.resume(co) coroutine.close(co)]] },
    { "a reader for load", "load(spin)" },
    { "find", forever "('a'):rep(99):find(('(a*)'):rep(20) .. '%1b')" },
    { "match", forever "(' '):rep(1e6):match(('%s*'):rep(150) .. 'x')" },
    { "gmatch", forever "('a'):rep(99):gmatch(('(a-)'):rep(20) .. '%1b')()" },
    { "gsub", forever "('a'):rep(99):gsub('(a)' .. ('a?'):rep(60) .. '%1b', '')" },
    { "a huge set", forever "('a'):rep(1e6):find('[' .. ('b'):rep(1e6) .. ']')" },
    { "a balance that never closes", forever "('('):rep(1e7):find('%b()')" },
    { "a huge replacement that adds nothing", forever "('a'):rep(1e6):gsub('', ('%0'):rep(1e6))" },
    { "a plain find", forever "('a'):rep(1e7):find(('a'):rep(5e6) .. 'b', 1, true)" },
    { "table.move over a huge range", forever "table.move({}, 1, 1e15, 2)" },
    { "table.insert in a sparse table", forever "table.insert(sparse(), 1, 0)" },
    { "table.remove from a sparse table", forever "table.remove(sparse(), 1)" },
    { "table.concat through metamethods", forever "table.concat(long(1e15, rawlen))" },
    { "table.unpack through a chain of metatables",
      forever "table.unpack(chain(1900, {}), 1, 9e5)" },
    { "table.sort through metamethods",
      forever "table.sort(long(1e6, chain(1900, long(0, rawlen))))" },
    { "table.sort with an order function in C",
      forever "table.sort(long(1e6, chain(1900, long(0, rawlen))), math.ult)" },
    { "table.sort of huge strings", [[
      local t, s = {}, ('a'):rep(1e6) local both = { s .. 'a', s .. 'b' }
      for i = 1, 1e5 do t[i] = both[i % 2 + 1] end ]] .. forever "table.sort(t)" },
    { "making a long polygon", "local list = long(2e5, chain(1900, long(0, rawlen))) " ..
      forever "pcall(Polygon, list)" },
    { "the distance between two long paths", COMBS .. forever "a:distance(b)" },
    { "whether two long paths overlap", COMBS .. forever "a:overlaps(b)" },
    { "resolving two long paths", COMBS .. forever "a:resolve(b, 1)" },
    { "sweeping two long paths", COMBS .. forever "a:sweep({ 0, 1e-3 }, b)" },
    { "a query of a world for a long path",
      COMBS .. "local w = World() w:add(1, b) " .. forever "w:query(a)" },
    { "the overlapping pairs of long paths",
      COMBS .. "local w = World() w:add(1, a) w:add(2, b) " .. forever "w:overlapping_pairs()" },
    { "sweeping a long path through a world",
      COMBS .. "local w = World() w:add(1, b) " .. forever "w:sweep(a, 0, 1e-3)" },
    { "a path among long paths",
      COMBS .. "local w = World() w:add(1, a) w:add(2, Circle(-9, 0, 0.1)) "
        .. forever "w:set(1, a) w:path(2, 0, 1e4, { within = 1 })" },
    { "what is visible of a long path",
      COMBS .. "local w = World() w:add(1, a) " .. forever "w:visible({ -9, -9 }, 1e6)" },
    { "a long step of a world", [[
      local world, body = World(), { kind = 'actor', velocity = { 60, 0 } }
      for part = 0, 19 do scene:on('start', function()
        for i = 1, 1000 do world:add(part * 1000 + i, 0, 0, 1, 1, body) end
      end) end
      scene:on('start', function() while true do world:step(1 / 60) end end) do return end]] },
    { "a long layout", [[
      local blocks = {}
      for _ = 1, 100 do scene:on('start', function()
        for _ = 1, 2000 do
          local top = math.random(1e4)
          blocks[#blocks + 1] = { top = top, bottom = top + 2500, sort_field = math.random(1e6) }
        end
      end) end
      scene:on('start', function() while true do layout.columns(blocks) end end) do return end]] },
  }, "--time-limit 0.05", "ran for more than the time limit of 0.05 s")

  it("has no need to stop a repeat of nothing", function()
    assert.equal("0\n", run("print(#(''):rep(1e15))", "--time-limit 0.05").stdout)
  end)

  it("is for each call, not for the whole run", function()
    local script = "scene:on('update', function() local t = os.clock() "
      .. "repeat until os.clock() > t + 0.02 end)"
    host.succeeded(run(script, "--time-limit 0.1 --frames 12"))
  end)

  it("does not count time spent waiting", function()
    -- The child ends when its own limit has passed, which is several times that of the scene.
    local script = "io.popen('\"$BOXWOOD\" run child.lua --time-limit 0.2 2>&1'):read('a')"
    local files = { ["child.lua"] = "while true do end" }
    host.succeeded(run(script, "--time-limit 0.05 --trust", files))
  end)
end)

describe("the memory limit", function()
  -- stylua: ignore
  each_is_stopped({
    { "a table that grows", "local t = {} for i = 1, 1e9 do t[i] = {} end" },
    { "a string that doubles", "local s = 'x' while true do s = s .. s end" },
    { "paths that pile up", COMBS .. "for i = 1, 100 do list[i] = a:offset(i) end" },
    { "one huge request under pcall", "pcall(string.rep, 'x', 1e9)" },
    { "one huge request under xpcall", "xpcall(string.rep, spin, 'x', 1e9)" },
    { "one huge request in a coroutine",
      "coroutine.resume(coroutine.create(string.rep), 'x', 1e9)" },
    { "a retried pcall", "local t = {} while true do pcall(function() t = { t } end) end" },
  }, "--memory-limit 8", "needs more than the memory limit of 8 MB")

  it("counts what a world holds in C", function()
    local script = "local w, b = World(), Box(0, 0, 1, 1) for i = 1, 2e5 do w:add(i, b) end "
    local result = run(script .. "collectgarbage() print(collectgarbage('count') // 1024)", "")
    local in_lua = tonumber(host.succeeded(result).stdout)
    is_stopped(script, "--memory-limit " .. in_lua + 6, "needs more than the memory limit")
  end)

  it("does not count garbage", function()
    host.succeeded(run("for i = 1, 100 do local s = ('x'):rep(2e6) end", "--memory-limit 8"))
  end)
end)

describe("the flags for limits", function()
  it("take 0 and none for no limit", function()
    for _, value in ipairs({ "0", "none" }) do
      local flags = "--time-limit 0.01 --memory-limit 1 --time-limit %s --memory-limit %s"
      local script = "local s = ('x'):rep(4e6) repeat until os.clock() > 0.1"
      host.succeeded(run(script, flags:format(value, value)))
    end
  end)

  it("refuse what is not an amount", function()
    for _, flag in ipairs({ "--time-limit", "--memory-limit" }) do
      for _, value in ipairs({ "", "''", "-1", "nan", "5s", "1,5" }) do
        local result = run("", flag .. " " .. value)
        assert.equal(2, result.status)
        assert.matches(flag .. " needs a number", result.stderr, 1, true)
      end
    end
  end)
end)

describe("coroutines that close one another", function()
  it("raise an error when nested too deeply, and do not crash", function()
    local result = run(
      [[
      local last = coroutine.create(print)
      for _ = 1, 20000 do
        local inner = last
        last = coroutine.create(function()
          local x <close> = closing(function() assert(coroutine.close(inner)) end)
          coroutine.yield()
        end)
        coroutine.resume(last)
      end
      print(coroutine.close(last))]],
      ""
    )
    -- Later releases of Lua count the depth too, and reach their own limit first.
    local why = host.succeeded(result).stdout:gsub("C stack overflow", "nested over 160 deep")
    assert.matches("^false.*nested over 160 deep", why)
  end)
end)

-- load asks its reader for more until it gives nothing, and collectgarbage always gives 0.
local STUCK = "load(collectgarbage)"

describe("a call that is stuck in C", function()
  it("ends the run, naming the script and leaving the files as they were", function()
    local script = ("scene:on('draw', function() %s end)"):format(STUCK)
    host.in_folder({ ["scene.lua"] = script, ["out.json"] = "old" }, function(folder)
      local result =
        folder:shell('timeout 30 "$BOXWOOD" run scene.lua --time-limit 0.05 -o out.json -o out.svg')
      assert.equal(3, result.status)
      assert.matches("^boxwood: scene.lua: the script was stuck", result.stderr)
      assert.are.same({ "out.json", "scene.lua" }, folder:list())
      assert.equal("old", folder:read("out.json"))
    end)
  end)
end)

describe("a confined script", function()
  it("has no way to a process, native code or a binary chunk", function()
    for _, script in ipairs({
      "os.execute('true')",
      "io.popen('true')",
      "os.exit(0)",
      "package.loadlib('libm.so.6', 'sin')",
      "require('os').remove('scene.lua')",
      "require('debug').sethook()",
      "loadfile('scene.lua')",
      "require('compiled')",
      "local s = scene:read('compiled.lua') assert(load(s:gmatch('.+'), 'c', 'b'))",
    }) do
      local result = run(script, "", { ["compiled.lua"] = string.dump(load("print('ran')")) })
      assert.are.same({ 1, "" }, { result.status, result.stdout })
      local why = result.stderr
      assert.is_truthy(
        why:find("%-%-trust") or why:find("binary chunk") or why:find("compiled Lua")
      )
    end
  end)

  it("cannot require a file outside its folder", function()
    host.in_folder({ ["secret.lua"] = "print('ran')" }, function(folder)
      folder:write("game/main.lua", "require(scene.args[1])")
      folder:shell("ln -s ../secret.lua game/link.lua && ln -s .. game/up")
      for _, name in ipairs({ "../secret", folder.path .. "/secret", "link", "up.secret" }) do
        local result = folder:boxwood({ "run", "game/main.lua", "--", name })
        assert.are.same({ 1, "" }, { result.status, result.stdout })
      end
    end)
  end)
end)
