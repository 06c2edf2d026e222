-- Commands, options, exit statuses and the standard streams.
local host = require("spec.support.host")

describe("the boxwood command", function()
  it("prints its version", function()
    assert.matches(
      "^boxwood %d+%.%d+%.%d+\n$",
      host.succeeded(host.boxwood({ "--version" })).stdout
    )
  end)

  it("prints help, also after run", function()
    for _, arguments in ipairs({ { "--help" }, { "-h" }, { "run", "--help" } }) do
      assert.matches(
        "^Usage: boxwood run.*%-%-output FILE",
        host.succeeded(host.boxwood(arguments)).stdout
      )
    end
  end)

  for message, arguments in pairs({
    ["no command given"] = {},
    ["unknown command 'walk'"] = { "walk" },
    ["did you mean 'boxwood run scene.lua'"] = { "scene.lua" },
    ["no scene given"] = { "run" },
    ["unknown option '--fast'"] = { "run", "scene.lua", "--fast" },
    ["unknown option '-output'"] = { "run", "scene.lua", "-output", "a.svg" },
    ["-o needs a FILE"] = { "run", "scene.lua", "-o" },
    ["--trust takes no value"] = { "run", "scene.lua", "--trust=no" },
    ["unexpected 'a.svg'"] = { "run", "scene.lua", "a.svg" },
    ["cannot tell the format of 'a.jpg'"] = { "run", "scene.lua", "-o", "a.jpg" },
  }) do
    it("exits with 2, running nothing, and says: " .. message, function()
      host.in_folder({ ["scene.lua"] = "print('ran')" }, function(folder)
        local result = folder:boxwood(arguments)
        assert.are.same({ 2, "" }, { result.status, result.stdout })
        assert.matches(message, result.stderr, 1, true)
      end)
    end)
  end

  it("names a scene that is missing", function()
    local result = host.boxwood({ "run", "absent.lua" })
    assert.are.equal(1, result.status)
    assert.matches("absent.lua", result.stderr, 1, true)
  end)

  it("starts a scene without drawing it when no picture is asked for", function()
    local script = [[
      scene:on("start", function() print("start") end)
      scene:on("draw", function() print("draw") end)]]
    assert.are.same({ status = 0, stdout = "start\n", stderr = "" }, host.run(script))
    assert.are.equal("start\n", host.run(script, { "-o", "a.json" }).stdout)
    assert.are.equal("start\ndraw\n", host.run(script, { "-o", "a.svg", "-o", "a.png" }).stdout)
  end)

  it("passes on everything after -- untouched", function()
    local result = host.run("print(table.concat(scene.args, '|'))", { "--", "-o", "a b", "--" })
    assert.are.equal("-o|a b|--\n", result.stdout)
  end)

  it("notes that options go before --, when -o follows it and nothing is saved", function()
    for _, late in ipairs({ "-o", "--output", "--output=a.pdf" }) do
      local result = host.succeeded(host.run("", { "--", "a.csv", late, "a.pdf" }))
      assert.matches("options go before --", result.stderr, 1, true)
    end
    assert.are.equal("", host.run("", { "-o", "a.svg", "--", "-o" }).stderr)
    assert.are.equal("", host.run("", { "--", "-other" }).stderr)
  end)

  it("reads a script or a saved scene from standard input", function()
    local script = ("-- padding\n"):rep(20000) .. "scene:add(Box(1, 2, 3, 4))"
    local saved = host.succeeded(host.boxwood({ "run", "-", "-o", "-" }, script)).stdout
    assert.are.equal(3, host.decode(saved).entities[1].width)
    for _, input in ipairs({
      saved,
      "\xEF\xBB\xBF\r\n" .. saved,
      "\xFF\xFE" .. saved:gsub(".", "%0\0"),
    }) do
      assert.are.equal(saved, host.boxwood({ "run", "-", "-o", "-" }, input).stdout)
    end
  end)

  it("refuses empty standard input, which a failed command in a pipeline leaves", function()
    local result = host.boxwood({ "run", "-", "-o", "-" }, "")
    assert.are.same({ 1, "" }, { result.status, result.stdout })
    assert.matches("standard input is empty", result.stderr)
  end)

  it("keeps standard output for JSON alone under -o -, even from a trusted script", function()
    local result = host.run("print('a') io.stdout:write('b')", { "--trust", "-o", "-" })
    assert.are.same({}, host.decode(result.stdout).entities)
    assert.are.equal("a\nb", result.stderr)
  end)

  it("stops a script that prints into a closed pipe", function()
    host.in_folder({ ["scene.lua"] = "for i = 1, 1e7 do print(i) end" }, function(folder)
      local result = folder:shell('{ "$BOXWOOD" run scene.lua; echo "status $?" >&2; } | head -1')
      assert.matches("cannot write to standard output: Broken pipe\nstatus 1", result.stderr)
    end)
  end)
end)
