-- Repeatable runs: --input, --seed and --state, and the progress of a long one.
local host = require("spec.support.host")
local script = require("spec.support.scene_script")

local HEAD = "boxwood input 1\n"
local REPLAY = { "--input", "input.txt" }
local KEYS = [[scene:on("key", function(key, down) print(scene.frame, key, down) end)]]

local function replayed(text, recording, ...)
  return script.printed(text, { "--input", "input.txt", ... }, { ["input.txt"] = recording })
end

describe("--input", function()
  local FRAMES = [[scene:on("update", function() io.write(scene.frame) end)]]

  it("runs to the recording's end, or to its last event", function()
    assert.are.equal("1234", replayed(FRAMES, HEAD .. "2 key a down\n4 end\n"))
    assert.are.equal("12", replayed(FRAMES, HEAD .. "2 key a down"))
  end)

  it("leaves the length to --frames when that is given", function()
    assert.are.equal("12", replayed(FRAMES, HEAD .. "4 end", "--frames", "2"))
    assert.are.equal("12345", replayed(FRAMES, HEAD .. "4 end", "--frames", "5"))
  end)

  it("holds the keys of frame 0 from the start, without an event", function()
    local text = KEYS .. "print(scene:key_down('a'))"
    assert.are.equal("true\n2 a false", replayed(text, HEAD .. "0 key a down\n2 key a up"))
  end)

  it("reads names in lower case, with escapes", function()
    assert.are.equal(
      "1 left shift true\n1 # true",
      replayed(KEYS, HEAD .. "1 key Left%20Shift down\n1 key %23 down")
    )
  end)

  local PLAIN = "# a jump\n" .. HEAD .. "\n1\tkey  a down # now\n3 key a up \n"
  for name, recording in pairs({
    ["comments and blanks"] = PLAIN,
    ["a byte order mark"] = "\239\187\191" .. PLAIN,
    ["no-break spaces"] = PLAIN:gsub(" ", "\194\160"),
    ["CRLF"] = PLAIN:gsub("\n", "\r\n"),
    ["CR"] = PLAIN:gsub("\n", "\r"),
    ["UTF-16LE"] = "\255\254" .. PLAIN:gsub("\n", "\r\n"):gsub(".", "%0\0"),
    ["UTF-16BE"] = "\254\255" .. PLAIN:gsub(".", "\0%0"),
    ["unmarked UTF-16"] = PLAIN:gsub(".", "%0\0"),
  }) do
    it("reads a recording with " .. name, function()
      assert.are.equal("1 a true\n3 a false", replayed(KEYS, recording))
    end)
  end

  for _, case in ipairs({
    { "", "1: a recording begins with the line 'boxwood input 1'" },
    { "boxwood input 3", "1: format 3 needs a newer Boxwood" },
    { HEAD .. "\r\n1 key a on", "3: expected 'down' or 'up' after the key's name, got 'on'" },
    { HEAD .. "1.5 key a down", "2: expected a frame number, got '1.5'" },
    { HEAD .. "1 mouse", "2: expected 'key', 'pointer', 'axis', 'wheel', 'typed', 'resize' or" },
    { HEAD .. "1 axis left 1", "2: expected an axis, such as left_x or right_trigger, got 'left'" },
    { HEAD .. "1 axis left_x 1.5", "2: expected a number from -1 to 1, got '1.5'" },
    { HEAD .. "1 axis left_x 1 9", "2: expected a pad from 1 to 8, got '9'" },
    { HEAD .. "1 resize 0 10", "2: a size must be above 0" },
    { HEAD .. "1 typed two words", "2: expected the end of the line; a space is %20" },
    { HEAD .. "1 typed %FF", "2: expected valid UTF-8" },
    { HEAD .. "0 wheel 0 1", "2: the first frame is 1" },
    { HEAD .. "1 key %2 down", "2: expected two hexadecimal digits" },
    { HEAD .. "1 pointer down 1,5 2", "2: expected a number for x and for y, got '1,5'" },
    { HEAD .. "1 pointer down 1e999 2", "2: expected a number for x and for y" },
    { HEAD .. "1 pointer down 1 2 0", "2: expected a button" },
    { HEAD .. "5 key a down\n4 key a up", "3: frame 4 comes after frame 5" },
    { HEAD .. "1 end\n2 key a up", "3: only comments may follow the end" },
    { HEAD .. "1 key a up\nseed 1", "3: 'seed' must come before the first frame" },
  }) do
    it("names the file, line and cause in input.txt:" .. case[2], function()
      script.fails("error('ran')", "input.txt:" .. case[2], REPLAY, { ["input.txt"] = case[1] })
    end)
  end

  it("refuses to be an output too", function()
    local result = host.run("", { "--input", "a.json", "-o", "a.json" }, { ["a.json"] = HEAD })
    assert.are.equal(2, result.status)
    assert.matches("'a.json' is named twice", result.stderr, 1, true)
  end)

  it("names a recording that is missing", function()
    script.fails("", "cannot read 'input.txt'", REPLAY)
  end)
end)

describe("--seed", function()
  local ROLL = "print(math.random(1 << 40))"
  local function rolled(seed)
    return script.printed(ROLL, { "--seed", seed })
  end

  it("decides math.random, and is 0 by default", function()
    assert.are.equal(rolled("7"), rolled("7"))
    assert.are_not.equal(rolled("7"), rolled("-7"))
    assert.are.equal(rolled("0"), script.printed(ROLL))
  end)

  it("comes from the recording unless it is given", function()
    assert.are.equal(rolled("7"), replayed(ROLL, HEAD .. "seed 7"))
    assert.are.equal(rolled("0"), replayed(ROLL, HEAD .. "seed 7", "--seed", "0"))
  end)

  it("gives the same JSON for the same input", function()
    local text = [[
      scene:setup{ gravity = { 0, 300 } }
      scene:add(Box(0, 50, 100, 10), { body = true })
      scene:every(0.05, function()
        if not scene:key_down("a") then return end
        scene:add(Box(math.random(90), 0, 4, 4), { body = { kind = "actor" } })
      end)]]
    local function json()
      return replayed(text, HEAD .. "seed 3\n1 key a down\n61 key a up\n120 end", "-o", "-")
    end
    assert.are.equal(21, #host.decode(json()).entities)
    assert.are.equal(json(), json())
  end)

  it("must be a whole number, as must --frames", function()
    assert.are.equal(2, host.run("", { "--seed", "1.5" }).status)
    assert.are.equal(2, host.run("", { "--frames", "-1" }).status)
  end)
end)

describe("--state", function()
  local COUNT = "storage.runs = (storage.runs or 0) + 1 print(storage.runs) "
  local SAVED = '{"format": 1, "storage": {"runs": 5}}'

  -- Gives the run's result, with the state file as it is afterwards.
  local function run_with(text, state)
    return host.in_folder({ ["scene.lua"] = text, ["save.json"] = state }, function(folder)
      local result = folder:boxwood({ "run", "scene.lua", "--state", "save.json" })
      result.state = folder:read("save.json")
      return result
    end)
  end

  it("carries storage from one run to the next", function()
    local first = run_with(COUNT)
    assert.are.equal("1\n", first.stdout)
    assert.are.equal("2\n", run_with(COUNT .. "scene:quit()", first.state).stdout)
  end)

  it("reads a file with a byte order mark or in UTF-16", function()
    assert.are.equal("6\n", run_with(COUNT, "\239\187\191" .. SAVED .. "\r\n").stdout)
    assert.are.equal("6\n", run_with(COUNT, "\255\254" .. SAVED:gsub(".", "%0\0")).stdout)
  end)

  for name, case in pairs({
    ["is newer"] = { COUNT, SAVED:gsub("1", "3"), says = "save.json" },
    ["is damaged"] = { COUNT, SAVED:sub(1, -4), says = "save.json" },
    ["is Windows-1252"] = { COUNT, SAVED:gsub("5", '"caf\233"'), says = "save the file as UTF-8" },
    ["is empty"] = { COUNT, "", says = "save.json" },
    ["meets a script that fails"] = { COUNT .. "error('no')", SAVED, says = "scene.lua:1" },
    ["cannot hold a value"] = { "storage.a = { print }", SAVED, says = "storage.a[1]" },
  }) do
    it("fails and leaves the file untouched when it " .. name, function()
      local result = run_with(case[1], case[2])
      assert.are.same({ 1, case[2] }, { result.status, result.state })
      assert.matches(case.says, result.stderr, 1, true)
    end)
  end

  it("is checked under --memory-limit", function()
    local files = { ["save.json"] = SAVED:gsub("5", "[" .. ("{},"):rep(7e5) .. "1]") }
    local function run(limit)
      return host.run("", { "--state", "save.json", "--memory-limit", limit }, files)
    end
    host.succeeded(run("256"))
    local refused = run("2")
    assert.are.equal(3, refused.status)
    assert.matches("save.json.*limit of 2 MB", refused.stderr)
  end)

  it("overrides the storage that a recording begins with", function()
    local files = { ["input.txt"] = HEAD .. "storage " .. SAVED, ["s"] = SAVED:gsub("5", "8") }
    assert.are.equal("6", script.printed(COUNT, REPLAY, files))
    assert.are.equal("9", script.printed(COUNT, { "--input", "input.txt", "--state", "s" }, files))
  end)

  it("refuses to be the scene itself", function()
    assert.are.equal(2, host.run("", { "--state", "./scene.lua" }).status)
  end)

  it("refuses to be the scene on standard input, or an output that is yet to be written", function()
    host.in_folder({ ["scene.lua"] = "" }, function(folder)
      folder:shell("ln -s a.json link")
      for _, words in ipairs({
        "- --state scene.lua <scene.lua",
        "scene.lua -o a.json --state ./a.json",
        "scene.lua -o a.json --state link",
      }) do
        local result = folder:shell('"$BOXWOOD" run ' .. words)
        assert.are.equal(2, result.status)
        assert.matches("is named twice", result.stderr)
      end
      host.succeeded(folder:shell('mkdir b; "$BOXWOOD" run scene.lua -o a.json --state b/a.json'))
    end)
  end)
end)

describe("the progress of a long run", function()
  local SLOW = [[scene:after(0, function() while os.clock() < 1.3 do end end)]]

  it("stays out of files and pipes", function()
    assert.are.same({ status = 0, stdout = "", stderr = "" }, host.run(SLOW, { "--frames", "2" }))
  end)

  it("shows on a terminal, and is wiped at the end", function()
    local result = host.in_folder({ ["scene.lua"] = SLOW }, function(folder)
      if folder:shell("script -qec true /dev/null").status ~= 0 then
        return nil
      end
      return folder:shell([[script -qec '"$BOXWOOD" run scene.lua --frames 2' /dev/null]])
    end)
    if not result then
      pending("needs the script command, and a system that can give it a terminal")
    end
    assert.matches("^\rframe 1 of 2 %(50%%%)\r +\r$", result.stdout)
  end)
end)
