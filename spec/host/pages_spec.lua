-- Pages, paper, --scale and --draw.
local Picture = require("spec.render.picture")
local host = require("spec.support.host")

local BOOK = [[
scene:setup { paper = "A5" }
for number = 1, 3 do
  scene:page(Box(number * 1000, 0, 420, 595))
  scene:add(Box(number * 1000, 0, 420, 100), { label = "Chapter " .. number })
end
scene:on("draw", function(_, page) print(page) end)
]]

local function with_run(script, arguments, check)
  host.in_folder({ ["scene.lua"] = script }, function(folder)
    check(folder, folder:shell('"$BOXWOOD" run scene.lua ' .. arguments))
  end)
end

describe("a scene with pages", function()
  it("gives one PDF, and a numbered file for each page in other formats", function()
    with_run(BOOK, "-o a.pdf -o a.SVG -o b.png -o a.json", function(folder, result)
      assert.equal("1\n2\n3\n", host.succeeded(result).stdout)
      assert.equal(
        "a-1.SVG a-2.SVG a-3.SVG a.json a.pdf b-1.png b-2.png b-3.png scene.lua",
        table.concat(folder:list(), " ")
      )
      assert.matches(
        "^Chapter 1%s+Chapter 2%s+Chapter 3%s+$",
        folder:shell("pdftotext a.pdf -").stdout
      )
      assert.matches(
        'width="148mm" height="210mm" viewBox="0 0 420 595".*Chapter 2<',
        folder:read("a-2.SVG")
      )
    end)
  end)

  it("saves no page if a later one fails", function()
    with_run(
      BOOK .. "scene:on('draw', function(_, page) assert(page < 3) end)",
      "-o a.png -o a.pdf",
      function(folder, result)
        assert.equal(1, result.status)
        assert.same({ "scene.lua" }, folder:list())
      end
    )
  end)
end)

describe("a PDF page", function()
  it("over 14,400 points has a UserUnit, and one within them has none", function()
    local script =
      "scene:setup { width = %d, height = 100 } scene:add(Box(0, 0, 90, 90), { label = 'far' })"
    with_run(script:format(16000), "-o a.pdf", function(folder)
      assert.matches(
        "^%%PDF%-1%.7.*/MediaBox %[ 0 0 8000 50 %].*/UserUnit 2\n",
        folder:read("a.pdf")
      )
      local read = folder:shell("pdftotext a.pdf -")
      assert.same({ "far", "" }, { read.stdout:match("%a+"), read.stderr })
    end)
    assert.is_nil(host.output(script:format(14400), "pdf"):find("UserUnit"))
  end)
end)

describe("--scale", function()
  local SCENE =
    "scene:setup { width = 30, height = 20 } scene:add(Box(10, 5, 10, 10), { fill = 'red' })"

  it("multiplies a PNG's pixels, and leaves other formats alone", function()
    with_run(SCENE, "-o a.png -o a.svg --scale 2.5", function(folder)
      local picture = Picture.decode(folder:read("a.png"))
      assert.same({ 75, 50 }, { picture.width, picture.height })
      assert.same({ "ffffff", "ff0000" }, { picture:at(24, 20), picture:at(25, 20) })
      assert.equal(host.output(SCENE, "svg"), folder:read("a.svg"))
    end)
  end)

  it("refuses what is no scale, and a picture that would be too large", function()
    for value, status in pairs({ ["0"] = 2, ["-1"] = 2, ["2x"] = 2, nan = 2, ["1000"] = 3 }) do
      local result = host.run(SCENE, { "-o", "a.png", "--scale", value })
      assert.equal(status, result.status)
      assert.matches("--scale", result.stderr, 1, true)
    end
  end)
end)

describe("--draw", function()
  it("fires draw in every frame, and so finds an error in one", function()
    local script =
      "scene:on('draw', function() print(scene.frame) assert(scene.frame < 4, 'slip') end)"
    assert.equal("", host.run(script, { "--frames", "9" }).stdout)
    assert.equal(
      "1\n2\n3\n",
      host.succeeded(host.run(script, { "--frames", "3", "--draw" })).stdout
    )
    assert.matches(
      "scene.lua:1: slip",
      host.run(script, { "--frames", "9", "--draw" }).stderr,
      1,
      true
    )
  end)
end)
