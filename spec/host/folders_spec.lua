-- A folder as the SCENE of a command.
local host = require("spec.support.host")

describe("a folder for a scene", function()
  local GAME = { ["game/main.lua"] = "print((require 'part'))", ["game/part.lua"] = "return 7" }

  it("stands for its main.lua", function()
    host.in_folder(GAME, function(folder)
      for _, command in ipairs({ "$b run game", "$b run game/", "cd game && $b run ." }) do
        local result = folder:shell((command:gsub("%$b", '"$BOXWOOD"')))
        assert.equal("7\n", host.succeeded(result).stdout)
      end
    end)
  end)

  it("has that file named in errors, and kept from being overwritten", function()
    host.in_folder({ ["game/main.lua"] = "\nerror('no')" }, function(folder)
      assert.matches("boxwood: game/main.lua:2: no", folder:boxwood({ "run", "game/" }).stderr)
      local result = folder:boxwood({ "run", "game", "--state", "game/main.lua" })
      assert.matches("named twice", result.stderr)
    end)
  end)

  it("is refused if it has none", function()
    host.in_folder({ ["game/other.lua"] = "" }, function(folder)
      for _, command in ipairs({ "run", "view" }) do
        local result = folder:boxwood({ command, "game" })
        assert.same(
          { 1, "boxwood: cannot run 'game': it is a folder without a main.lua\n" },
          { result.status, result.stderr }
        )
      end
    end)
  end)
end)
