-- What `boxwood new` writes, and what it leaves alone.
local host = require("spec.support.host")

describe("boxwood new", function()
  it("writes a starter and the definitions, and says what to run next", function()
    host.in_folder({}, function(folder)
      local printed = host.succeeded(folder:boxwood({ "new", "games/it's new" })).stdout
      assert.matches("wrote   games/it's new/main.lua\n", printed, 1, true)
      assert.matches([[boxwood view 'games/it'\''s new']], printed, 1, true)
      assert.matches([[cd 'games/it'\''s new' && busted]], printed, 1, true)
      local library = host.decode(folder:read("games/it's new/.luarc.json"))["workspace.library"][1]
      local compare = ("diff -r %s games/*/%s"):format(
        host.quote(host.root .. "/src/definitions"),
        library
      )
      host.succeeded(folder:shell(compare))
    end)
  end)

  it(
    "gives a scene with a paddle that stays where it is dragged and a key that drops a ball",
    function()
      local input =
        "boxwood input 1\n1 pointer down 300 250\n2 pointer up 200 250\n3 key space down"
      host.in_folder({ ["input.txt"] = input }, function(folder)
        local function entities(...)
          local result = folder:boxwood({ "run", "main.lua", "--state", "s.json", "-o", "-", ... })
          return host.decode(host.succeeded(result).stdout).entities
        end
        folder:boxwood({ "new", "." })
        local played, reopened = entities("--input", "input.txt"), entities()
        assert.are.equal(#reopened + 1, #played)
        assert.are.same({ "paddle", 140 }, { reopened[2].name, reopened[2].x })
      end)
    end
  )

  it("writes specs that plain busted passes, until the game is broken", function()
    host.in_folder({}, function(folder)
      local busted = "env -u LUA_CPATH busted -o plainTerminal"
      folder:boxwood({ "new", "." })
      assert.matches("2 successes / 0 failures", host.succeeded(folder:shell(busted)).stdout)
      folder:write("main.lua", (folder:read("main.lua"):gsub('"space"', '"tab"')))
      local result = folder:shell(busted)
      assert.are.equal(1, result.status)
      assert.matches("1 success / 1 failure", result.stdout)
    end)
  end)

  it("sets busted up for the specs that the manual shows", function()
    local specs = host.read("docs/guides/testing.md"):gmatch("```lua fragment\n(.-)```")
    host.in_folder(
      { ["spec/a_spec.lua"] = specs(), ["spec/b_spec.lua"] = specs() },
      function(folder)
        folder:boxwood({ "new", "." })
        local command =
          "ln -s %s/scripts . && busted -o plainTerminal spec/a_spec.lua spec/b_spec.lua"
        local result = folder:shell(command:format(host.quote(host.root)))
        assert.matches("3 successes / 0 failures / 0 errors", result.stdout)
      end
    )
  end)

  it("tells busted where the modules are, whatever that folder is called", function()
    host.in_folder({ ['a"\\b/boxwood.so'] = "" }, function(folder)
      host.succeeded(folder:shell('cp "$BOXWOOD" a*b && a*b/boxwood new game'))
      local settings = load(folder:read("game/.busted"))()
      assert.matches('/a"\\b/?.so', settings._all.cpath, 1, true)
    end)
  end)

  it("overwrites nothing, nor writes through a link, and adds what is missing", function()
    host.in_folder({ ["main.lua"] = "mine" }, function(folder)
      folder:shell("ln -s elsewhere .luarc.json")
      local printed = host.succeeded(folder:boxwood({ "new", "." })).stdout
      assert.matches("skipped ./main.lua", printed, 1, true)
      assert.are.equal("mine", folder:read("main.lua"))
      assert.are.same({ ".boxwood", ".busted", ".luarc.json", "main.lua" }, folder:list())
    end)
  end)

  it("names the cause when the folder cannot be made", function()
    host.in_folder({ taken = "" }, function(folder)
      local result = folder:boxwood({ "new", "taken" })
      assert.are.equal(1, result.status)
      assert.matches("cannot write taken/.*Not a directory", result.stderr)
    end)
  end)

  it("wants exactly one folder", function()
    for _, words in ipairs({ {}, { "" }, { "a", "b" }, { "--force" } }) do
      assert.are.equal(2, host.boxwood({ "new", table.unpack(words) }).status)
    end
  end)
end)
