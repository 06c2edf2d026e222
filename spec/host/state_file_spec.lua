-- The state file is saved with the outputs, outlasts a power cut, and serves one run at a time.
local host = require("spec.support.host")

local SAVED = '{"format": 1, "storage": {"runs": 5}}'
local COUNT = "storage.runs = (storage.runs or 0) + 1 "
local SAVE = '"$BOXWOOD" run scene.lua --state s.json -o out/o.json'

local function with_old_files(script, use)
  host.in_folder({ ["scene.lua"] = script, ["s.json"] = SAVED, ["out/o.json"] = "old" }, use)
end

local function assert_no_litter(folder)
  assert.equal("", folder:shell("find . -name '.?*'").stdout)
end

describe("saving the state with an output", function()
  for when, case in pairs({
    ["the state does not fit"] = { "storage.a = ('x'):rep(1e5)", "'s.json': File too large" },
    ["the state cannot hold a value"] = { "storage.a = print", "'s.json': cannot save storage.a" },
  }) do
    it("changes neither file, and prints no JSON, when " .. when, function()
      with_old_files(COUNT .. case[1], function(folder)
        local result = folder:shell("ulimit -f 20; " .. SAVE .. " -o -")
        assert.same({ 1, "" }, { result.status, result.stdout })
        assert.matches(case[2], result.stderr, 1, true)
        assert.same({ SAVED, "old" }, { folder:read("s.json"), folder:read("out/o.json") })
        assert_no_litter(folder)
      end)
    end)
  end

  it("saves the state alone when the output does not fit", function()
    with_old_files(COUNT .. "scene:add(Point(1, 2)).a = ('x'):rep(1e5)", function(folder)
      local result = folder:shell("ulimit -f 20; " .. SAVE .. " -o -")
      assert.same({ 1, "", "old" }, { result.status, result.stdout, folder:read("out/o.json") })
      assert.matches("'out/o.json'", result.stderr, 1, true)
      assert.equal(6, host.decode(folder:read("s.json")).storage.runs)
      assert_no_litter(folder)
    end)
  end)

  -- The leak checker cannot work under a tracer.
  local function traced(options, use)
    with_old_files(COUNT, function(folder)
      if folder:shell("strace true").status ~= 0 then
        pending("needs strace, and leave to use it")
      end
      local command = "ASAN_OPTIONS=detect_leaks=0 strace -o log %s %s"
      use(folder, folder:shell(command:format(options, SAVE)))
      assert_no_litter(folder)
    end)
  end

  it("changes neither file when it is told to stop between writing the two", function()
    traced("-e inject=fsync:signal=TERM:when=2", function(folder, result)
      assert.equal(143, result.status)
      assert.same({ SAVED, "old" }, { folder:read("s.json"), folder:read("out/o.json") })
    end)
  end)

  it("replaces both files when it is told to stop between renaming the two", function()
    traced("-e inject=/^rename:signal=TERM:when=1", function(folder, result)
      assert.equal(143, result.status)
      assert.equal(6, host.decode(folder:read("s.json")).storage.runs)
      assert.same({}, host.decode(folder:read("out/o.json")).entities)
    end)
  end)

  it("syncs both files, renames them, and then syncs their folders", function()
    traced("-y -e trace=fsync,/^rename", function(folder)
      local file, top = "fsync[^\n]*%.boxwood%-[^\n]*\n", folder.path:match("%w+$")
      local steps = "^%s%srename[^\n]*\nrename[^\n]*\nfsync[^\n]*/out>[^\n]*\nfsync[^\n]*%s>"
      assert.matches(steps:format(file, file, top), folder:read("log"))
    end)
  end)
end)

describe("a run with --state", function()
  -- Runs a shell command from inside a first run, and gives what that printed.
  local function during_a_run(state, command, use)
    local files = { ["scene.lua"] = COUNT, ["first.lua"] = COUNT .. "os.execute(scene.args[1])" }
    host.in_folder(files, function(folder)
      folder:write("old.json", SAVED)
      folder:shell("mkdir links; ln -s ../old.json ../new.json links; ln -s . here")
      use(
        folder,
        folder:boxwood({ "run", "first.lua", "--trust", "--state", state, "--", command })
      )
      assert_no_litter(folder)
    end)
  end

  local function second(state)
    return ('"$BOXWOOD" run scene.lua --state %s; echo $?'):format(state)
  end

  for state, runs in pairs({ ["old.json"] = 6, ["new.json"] = 1 }) do
    for _, name in ipairs({ state, "links/" .. state, "here/" .. state }) do
      it(("on %s has a second on %s refused by name"):format(state, name), function()
        during_a_run(state, second(name), function(folder, result)
          assert.same({ 0, "1\n" }, { result.status, result.stdout })
          assert.matches("'" .. name .. "' is in use by another run", result.stderr, 1, true)
          assert.equal(runs, host.decode(folder:read(state)).storage.runs)
        end)
      end)
    end
  end

  it("leaves other state files in its folder free", function()
    during_a_run("old.json", second("new.json"), function(_, result)
      assert.same({ status = 0, stdout = "0\n", stderr = "" }, result)
    end)
  end)

  it("holds nothing once it is killed", function()
    during_a_run("old.json", "kill -KILL $PPID", function(folder, result)
      assert.equal(137, result.status)
      assert.equal("0\n", folder:shell(second("old.json")).stdout)
    end)
  end)

  it("loses no update among many that start at once", function()
    host.in_folder({ ["scene.lua"] = COUNT }, function(folder)
      local command = ("{ %s; } & "):format(second("s.json")):rep(12)
        .. "wait; "
        .. second("s.json")
      local _, successes = folder:shell(command).stdout:gsub("0\n", "")
      assert.equal(successes, host.decode(folder:read("s.json")).storage.runs)
    end)
  end)
end)

describe("scene:save()", function()
  local function run(text)
    return host.in_folder({ ["scene.lua"] = text }, function(folder)
      local result = folder:boxwood({ "run", "scene.lua", "--state", "s.json", "--frames", "5" })
      result.state = folder:read("s.json")
      return result
    end)
  end

  it("writes storage as that frame leaves it, which outlasts a later error", function()
    local result = run([[scene:on("update", function()
      if scene.frame == 2 then scene:save() end
      storage.frame = scene.frame
      assert(scene.frame < 4)
    end)]])
    assert.same({ 1, { frame = 2 } }, { result.status, host.decode(result.state).storage })
  end)

  it("counts while the script loads, and before a restart", function()
    local result = run([[
      if storage.saved then return scene:after(0, error) end
      storage.saved = true
      scene:save()
      scene:restart()]])
    assert.same({ 1, { saved = true } }, { result.status, host.decode(result.state).storage })
  end)

  it("writes nothing for a frame that fails, or for a value that cannot be stored", function()
    assert.is_nil(run("scene:after(0, function() scene:save() error('no') end)").state)
    local result = run("storage.bad = print scene:save()")
    assert.same({ 1 }, { result.status, result.state })
    assert.matches("cannot write 's.json'.*storage.bad", result.stderr)
  end)

  it("does nothing without a state file", function()
    assert.same({ status = 0, stdout = "", stderr = "" }, host.run("scene:save()"))
  end)
end)
