local host = require("spec.support.host")

local function check(files)
  return host.in_folder(files, function(folder)
    return folder:shell(("sh %s/tools/check_includes.sh"):format(host.quote(host.root)))
  end)
end

describe("the check on includes", function()
  it("accepts those that point down", function()
    local result = check({
      ["src/bindings/a.c"] = '#include "world/world.h"\n#include <lua.h>\n#include <math.h>\n',
      ["src/host/window/a.c"] = '#include "boxwood.h"\n#include <SDL.h>\n',
    })
    assert.same({ 0, "" }, { result.status, result.stderr })
  end)

  for _, case in ipairs({
    { "geometry", '"world/index.h"' },
    { "layout", '"world/index.h"' },
    { "world", "<lua.h>" },
    { "world", "<bindings/values.h>" },
    { "world", '"world/../bindings/values.h"' },
    { "bindings", "<jansson.h>" },
    { "runtime", "<cairo.h>" },
    { "host", '"runtime/state.h"' },
    { "unheard_of", '"geometry/box.h"' },
  }) do
    local folder, header = case[1], case[2]
    it(("refuses %s in %s"):format(header, folder), function()
      local result = check({ ["src/" .. folder .. "/a.c"] = "\n#include " .. header .. "\n" })
      local message = ("%s/a.c:2: %s may not include %s\n"):format(
        folder,
        folder,
        header:sub(2, -2)
      )
      assert.same({ 1, message }, { result.status, result.stderr })
    end)
  end

  it("refuses headers that include each other", function()
    local result = check({
      ["src/world/a.h"] = '#include "world/b.h"\n',
      ["src/world/b.h"] = '#include "world/a.h"\n',
    })
    assert.equal(1, result.status)
    assert.matches("world/b.h", result.stderr, 1, true)
  end)
end)
