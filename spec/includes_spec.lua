local host = require("spec.support.host")

-- Each file under src/ is given as its only line. Returns the status and the complaints.
local function check(lines)
  local files = {}
  for name, line in pairs(lines) do
    files["src/" .. name] = "\n" .. line .. "\n"
  end
  local result = host.in_folder(files, function(folder)
    return folder:shell(("sh %s/tools/check_includes.sh"):format(host.quote(host.root)))
  end)
  return { result.status, result.stderr }
end

-- Each link is a file and the header that it includes.
local function check_links(links)
  local lines = {}
  for _, link in ipairs(links) do
    lines[link[1]] = ('#include "%s"'):format(link[2])
  end
  return check(lines)
end

describe("the check on includes", function()
  it("accepts those that point down, ISO C anywhere, and the system's in platform", function()
    local result = check({
      ["base/a.c"] = "#include <time.h>",
      ["platform/a.c"] = "#define _GNU_SOURCE\n#include <sys/stat.h>",
      ["geometry/a.c"] = '#include "base/sort.h"',
      ["world/a.c"] = "#include <immintrin.h>",
      ["scene/a.c"] = '#include "world/world.h"\n#include "boxwood.h"',
      ["picture/a.c"] = '#include "scene/scene.h"',
      ["bindings/a.c"] = '#include "layout/pack.h"\n#include <lua.h>',
      ["formats/a.c"] = '#include "picture/a.h"\n#include "bindings/a.h"\n#include <zlib.h>',
      ["runtime/a.c"] = '#include "formats/a.h"\n#include "platform/a.h"',
      ["render/a.c"] = '#include "platform/a.h"\n#include <cairo-pdf.h>',
      ["host/window/a.c"] = '#include "boxwood.h"\n#include "render/a.h"\n#include <SDL.h>',
    })
    assert.same({ 0, "" }, result)
  end)

  for _, case in ipairs({
    { "base", "<lua.h>", '"geometry/box.h"', "<strings.h>" },
    { "platform", "<lua.h>", '"world/index.h"' },
    { "geometry", "<lua.h>", '"world/index.h"' },
    { "layout", "<lauxlib.h>", '"scene/scene.h"' },
    { "world", "<lua.h>", "<bindings/values.h>", '"world/../bindings/values.h"' },
    { "scene", "<lua.h>", '"picture/view.h"', '"platform/files.h"' },
    { "picture", "<lua.h>", '"bindings/values.h"', '"platform/files.h"' },
    { "bindings", "<jansson.h>", '"scene/scene.h"', '"platform/files.h"' },
    { "formats", '"runtime/state.h"', "<iconv.h>" },
    { "runtime", "<cairo.h>", "<unistd.h>" },
    { "render", '"picture/marks.h"', "<SDL.h>" },
    { "host", '"runtime/state.h"', '"scene/scene.h"', "<lua.h>", "<sys/stat.h>" },
    { "unheard_of", '"geometry/box.h"' },
  }) do
    local folder = case[1]
    for i = 2, #case do
      it(("refuses %s in %s"):format(case[i], folder), function()
        local message = ("%s/a.c:2: %s may not include "):format(folder, folder)
        assert.same(
          { 1, message .. case[i]:sub(2, -2) .. "\n" },
          check({ [folder .. "/a.c"] = "#include " .. case[i] })
        )
      end)
    end
  end

  for _, macro in ipairs({ "_GNU_SOURCE", "_XOPEN_SOURCE", "_POSIX_C_SOURCE" }) do
    it(("refuses %s outside platform"):format(macro), function()
      assert.same(
        { 1, "host/a.c:2: host may not define " .. macro .. "\n" },
        check({ ["host/a.c"] = "#define " .. macro .. " 700" })
      )
    end)
  end

  for name, links in pairs({
    ["two subfolders"] = { { "world/a/x.c", "world/b/y.h" }, { "world/b/y.c", "world/a/x.h" } },
    ["a folder and its subfolder"] = {
      { "world/a/x.c", "world/y.h" },
      { "world/y.c", "world/a/z.h" },
    },
    ["what lies under two subfolders"] = {
      { "world/a/c/x.c", "world/b/d/y.h" },
      { "world/b/e/y.c", "world/a/f/x.h" },
    },
    ["three folders deep down"] = {
      { "world/m/a/x.c", "world/m/b/x.h" },
      { "world/m/b/x.c", "world/m/c/x.h" },
      { "world/m/c/x.c", "world/m/a/x.h" },
    },
  }) do
    it(("refuses a circle of %s, naming its includes, and accepts it cut"):format(name), function()
      local message = "These includes form a circle of folders:\n"
      for _, link in ipairs(links) do
        message = message .. ("  %s:2: %s\n"):format(link[1], link[2])
      end
      assert.same({ 1, message }, check_links(links))
      assert.same({ 0, "" }, check_links({ table.unpack(links, 2) }))
    end)
  end

  it("refuses headers that include each other", function()
    local result = check_links({ { "world/a.h", "world/b.h" }, { "world/b.h", "world/a.h" } })
    assert.equal(1, result[1])
    assert.matches("world/b.h", result[2], 1, true)
  end)
end)
