-- The files of -o are written whole or not at all.
local host = require("spec.support.host")

local BOXES = "for i = 1, 500 do scene:add(Box(i, i, 10, 10), { fill = 'red' }) end "

-- Calls `use` in a folder with the script and an earlier picture.
local function with_old_picture(script, use)
  host.in_folder({ ["scene.lua"] = script, ["old.svg"] = "old" }, use)
end

local function assert_untouched(folder)
  assert.are.equal("old", folder:read("old.svg"))
  assert.are.same({ "old.svg", "scene.lua" }, folder:list())
end

describe("saving", function()
  it("picks each format by its ending, in any letter case", function()
    host.in_folder({ ["scene.lua"] = BOXES }, function(folder)
      host.succeeded(
        folder:shell('"$BOXWOOD" run -o a.SVG scene.lua -oa.Png --output a.pdf --output=a.JSON')
      )
      assert.matches("<svg ", folder:read("a.SVG"))
      assert.matches("^\x89PNG", folder:read("a.Png"))
      assert.matches("^%%PDF", folder:read("a.pdf"))
      assert.are.equal(500, #host.decode(folder:read("a.JSON")).entities)
      assert.are.equal(5, #folder:list())
    end)
  end)

  it("names an unwritable path before the script runs", function()
    for _, path in ipairs({ "absent/a.svg", "folder.svg", "scene.lua/a.svg" }) do
      local result = host.run("print('ran')", { "-o", path }, { ["folder.svg/file"] = "" })
      assert.are.same({ 1, "" }, { result.status, result.stdout })
      assert.matches("cannot write '" .. path .. "'", result.stderr, 1, true)
    end
  end)

  for when, script in pairs({
    ["does not compile"] = "scene:add(",
    ["raises"] = "error('no')",
    ["raises while drawing"] = "scene:on('draw', function() error('no') end)",
    ["exits while drawing"] = "scene:on('draw', function() os.exit(1, true) end)",
  }) do
    it("changes no file and prints no JSON when the script " .. when, function()
      with_old_picture(script, function(folder)
        local result = folder:shell('"$BOXWOOD" run scene.lua --trust -o new.json -o - -o old.svg')
        assert.are.same({ 1, "" }, { result.status, result.stdout })
        assert_untouched(folder)
      end)
    end)
  end

  it("changes no file when space runs out", function()
    with_old_picture(BOXES, function(folder)
      for _, name in ipairs({ "old.svg", "a.png", "a.pdf", "a.json" }) do
        local result = folder:shell('ulimit -f 1; "$BOXWOOD" run scene.lua -o ' .. name)
        assert.are.equal(1, result.status)
        assert.matches("cannot write '" .. name .. "': File too large", result.stderr, 1, true)
        assert_untouched(folder)
      end
    end)
  end)

  it("leaves nothing behind when it is told to stop", function()
    with_old_picture(
      "scene:on('draw', function() io.popen('kill $PPID'):close() end)",
      function(folder)
        local result = folder:shell('"$BOXWOOD" run scene.lua --trust -o new.json -o old.svg')
        assert.are.equal(143, result.status)
        assert_untouched(folder)
      end
    )
  end)

  it("changes no file when standard output is closed", function()
    with_old_picture(BOXES, function(folder)
      local result = folder:shell('"$BOXWOOD" run scene.lua -o old.svg -o - >&-')
      assert.are.equal(1, result.status)
      assert.matches("cannot write to standard output", result.stderr)
      assert_untouched(folder)
    end)
  end)

  it("keeps a replaced file's permissions, and follows the umask for a new one", function()
    with_old_picture(BOXES, function(folder)
      local listing = folder:shell([[
        chmod 604 old.svg; umask 027
        "$BOXWOOD" run scene.lua -o old.svg -o new.svg && ls -l new.svg old.svg]]).stdout
      assert.matches("^%-rw%-r%-%-%-%-%-.*\n%-rw%-%-%-%-r%-%-", listing)
    end)
  end)

  it("writes through symbolic links, also to a file that does not exist yet", function()
    with_old_picture(BOXES, function(folder)
      host.succeeded(folder:shell([[
        mkdir links; ln -s ../old.svg links/a.svg; ln -s ../new.svg links/b.svg
        "$BOXWOOD" run scene.lua -o links/a.svg -o links/b.svg &&
        test -L links/a.svg && test -L links/b.svg]]))
      assert.matches("<svg ", folder:read("old.svg"))
      assert.matches("<svg ", folder:read("new.svg"))
    end)
  end)

  it("writes into a named pipe", function()
    with_old_picture(BOXES, function(folder)
      local result =
        folder:shell('mkfifo a.svg; "$BOXWOOD" run scene.lua -o a.svg & cat a.svg; wait')
      assert.matches("</svg>\n$", result.stdout)
    end)
  end)

  it("refuses to overwrite the scene itself, under any name", function()
    with_old_picture(BOXES, function(folder)
      local result = folder:shell('ln -s scene.lua a.json; "$BOXWOOD" run scene.lua -o a.json')
      assert.are.equal(2, result.status)
      assert.matches("is the scene itself", result.stderr)
      assert.are.equal(BOXES, folder:read("scene.lua"))
    end)
  end)

  it("refuses a picture over 16,384 pixels a side, but not its JSON", function()
    with_old_picture("scene:setup{ width = 16385, height = 16000 }", function(folder)
      for _, name in ipairs({ "old.svg", "a.png", "a.pdf" }) do
        local result = folder:boxwood({ "run", "scene.lua", "-o", name })
        assert.are.equal(3, result.status)
        assert.matches("16384.*scene:setup.*scene.camera", result.stderr)
      end
      assert_untouched(folder)
      host.succeeded(folder:boxwood({ "run", "scene.lua", "-o", "a.json" }))
    end)
    assert.matches("^\x89PNG", host.output("scene:setup{ width = 16384, height = 1 }", "png"))
  end)
end)
