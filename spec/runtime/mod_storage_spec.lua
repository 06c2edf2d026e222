local host = require("spec.support.host")

describe("a mod whose storage cannot be saved", function()
  it("is switched off, keeps what it had, and costs the scene nothing", function()
    local files = {
      ["scene.lua"] = "storage.score = 2",
      ["mods/bad/init.lua"] = "storage.level, storage.hook = 9, print",
      ["state.json"] = '{"format": 1, "storage": {"score": 1}, "mods": {"bad": {"level": 3}}}',
    }
    host.in_folder(files, function(folder)
      local result =
        folder:boxwood({ "run", "scene.lua", "--mods", "mods", "--state", "state.json" })
      assert.equal(0, result.status)
      assert.matches("bad.*cannot save storage.hook", result.stderr)
      local state = host.decode(folder:read("state.json"))
      assert.same({ 2, { level = 3 } }, { state.storage.score, state.mods.bad })
    end)
  end)
end)
