local host = require("spec.support.host")
local trials = require("spec.support.library_trials")

describe("a scene's string and table libraries", function()
  it("give the results and messages of Lua's own", function()
    local rounds = 3000 * (tonumber(os.getenv("SEEDS") or "") or 1)
    local files = {}
    for _, path in ipairs({ "spec/support/library_trials.lua", "spec/support/random.lua" }) do
      files[path] = host.read(path)
    end
    local script = "print(table.concat(require('spec.support.library_trials')(%d), '\\n'))"
    local result = host.run(script:format(rounds), { "--time-limit", "none" }, files)
    local next_line = host.succeeded(result).stdout:gmatch("[^\n]+")
    for _, expected in ipairs(trials(rounds)) do
      local line = next_line()
      if line ~= expected then
        assert.equal(expected, line)
      end
    end
    assert.is_nil(next_line())
  end)
end)
