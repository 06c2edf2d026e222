-- What `boxwood export` packs and refuses. spec/web plays the pages.
local host = require("spec.support.host")

local TEMPLATE = host.read("src/host/web/page.html")

-- A copy of the program, installed with the page's markup alone for a template.
local function with_program(files, use)
  files["prefix/share/boxwood/page.html"] = TEMPLATE
  files["game/main.lua"] = files["game/main.lua"] or "print(1)"
  host.in_folder(files, function(folder)
    host.succeeded(folder:shell('mkdir prefix/bin && cp "$BOXWOOD" prefix/bin'))
    use(folder, function(arguments)
      return folder:shell("prefix/bin/boxwood export " .. arguments)
    end)
  end)
end

local function assert_refused(result, status, text)
  assert.matches(text, result.stderr, 1, true)
  assert.equal(status, result.status)
end

describe("boxwood export", function()
  it("lists what it packs, and why it leaves the rest out", function()
    local files = {
      ["game/art/a.txt"] = "abc",
      ["game/.git/config"] = "secret",
      ["game/about.html"] = "<!doctype html>",
      ["private/key"] = "secret",
      ["more/jump/init.lua"] = "--",
    }
    with_program(files, function(folder, export)
      host.succeeded(folder:shell([[
        cd game && ln -s ../private out && ln -s ../private/key key && ln -s art/a.txt same &&
        ln -s . loop && ln -s .git/config config && ln -s gone nowhere && mkfifo pipe &&
        ln -s ../private mods && touch "$(printf 'caf\351')"]]))
      host.succeeded(export("game -o game/old.html"))
      local expected = [[
  left out  .git: it is hidden
        15  about.html
         3  art/a.txt
  left out  caf]] .. "\233" .. [[: its name is not UTF-8
  left out  config: it is a link to something hidden
  left out  key: it is a link out of the folder
      link  loop
         8  main.lua
  left out  mods: it is a link out of the folder
  left out  nowhere: it leads nowhere
  left out  old.html: it is an export
  left out  out: it is a link out of the folder
  left out  pipe: it is not an ordinary file
      link  same
         2  more/jump/init.lua
Wrote game/new.html: 3 KB, with 4 files. Its storage has the id 'game-main'.
]]
      assert.equal(expected, host.succeeded(export("game -o game/new.html --mods more")).stdout)
      local first = folder:read("game/new.html")
      host.succeeded(export("game -o game/new.html --mods more"))
      assert.equal(first, folder:read("game/new.html"))
    end)
  end)

  it("adds nothing to the template but base 64", function()
    with_program({ ["game/main.lua"] = "-- </script><b>" }, function(folder, export)
      host.succeeded(export("game -o a.html --id '<b>' -- '</script>'"))
      local added = folder:read("a.html"):sub(#TEMPLATE + 1)
      assert.matches('^<script id="game" type="text/plain">[%w+/=]+</script>\n$', added)
    end)
  end)

  it("says how to get the template", function()
    with_program({}, function(folder, export)
      folder:shell("rm -r prefix/share")
      assert_refused(export("game -o a.html"), 1, "run 'make web'")
      assert.is_nil(folder:read("a.html"))
    end)
  end)

  it("refuses wrong usage, and a scene that it would leave out", function()
    with_program({ ["game/.draft.lua"] = "", ["elsewhere.lua"] = "" }, function(folder, export)
      folder:shell("ln -s ../elsewhere.lua game/linked.lua")
      assert_refused(export("game"), 2, "name one page to write")
      assert_refused(export("game -o a.png"), 2, "name one page to write")
      assert_refused(export("game -o a.html --trust"), 2, "--trust is not for 'boxwood export'")
      assert_refused(export("game -o a.html --id a/b"), 2, "without a slash")
      assert_refused(export("- -o a.html"), 2, "needs a file")
      assert_refused(export("game/absent.lua -o a.html"), 1, "cannot read 'game/absent.lua'")
      assert_refused(export("game -o a.html --mods absent"), 1, "cannot read 'absent'")
      assert_refused(export("game -o absent/a.html"), 1, "cannot write 'absent/a.html'")
      assert_refused(export("game/.draft.lua -o a.html"), 1, "neither hidden nor a link out")
      assert_refused(export("game/linked.lua -o a.html"), 1, "neither hidden nor a link out")
      assert.is_nil(folder:read("a.html"))
    end)
  end)

  it("refuses a folder that is too large or too full for a page", function()
    with_program({}, function(folder, export)
      host.succeeded(folder:shell("truncate -s 257M game/film"))
      assert_refused(export("game -o a.html"), 3, "at most 256 MB")
      host.succeeded(folder:shell("cd game && rm film && seq 10000 | xargs touch"))
      assert_refused(export("game -o a.html"), 3, "at most 10000 files and folders")
    end)
  end)
end)
