-- Runs each ```lua block of the manual as a scene, and checks its `print(...) --> text` lines.
local host = require("spec.support.host")

local function pages()
  local paths = { "README.md", "scripts/README.md" }
  local listing = assert(io.popen("find docs -name '*.md' | sort"))
  for path in listing:lines() do
    paths[#paths + 1] = path
  end
  listing:close()
  return paths
end

local function examples_in(page)
  local examples, open, number = {}, nil, 0
  for line in (page .. "\n"):gmatch("(.-)\n") do
    number = number + 1
    if open and line:find("^%s*```") then
      examples[#examples + 1], open = open, nil
    elseif open then
      open[#open + 1] = line
    elseif line:find("^%s*```lua%s*$") then
      open = { fence = number }
    end
  end
  assert(not open, "a block is never closed")
  return examples
end

-- A checked print starts with its line's number, so that other output cannot stand in for it.
local TAGGED_PRINT =
  [[local function print_at(n) return function(...) print("\1" .. n, ...) io.write("\2") end end ]]

local function check(example)
  local lines, expected, printed = {}, {}, {}
  for i, line in ipairs(example) do
    local code, text = line:match("^(.-)%s*%-%-> ?(.-)%s*$")
    lines[i] = line
    if code then
      local number, calls = example.fence + i
      lines[i], calls = code:gsub("%f[%w_]print%(", "print_at(" .. number .. ")(", 1)
      assert(calls == 1, ("line %d has --> without a print"):format(number))
      expected[tostring(number)] = text
    end
  end
  -- The padding makes an error's line number that of the page.
  local script = TAGGED_PRINT .. ("\n"):rep(example.fence) .. table.concat(lines, "\n")
  local output = host.succeeded(host.run(script, { "-o", "example.svg" })).stdout
  for number, text in output:gmatch("\1(%d+)\t?(.-)\n\2") do
    printed[number] = (printed[number] and printed[number] .. " " or "") .. text:gsub("\t", " ")
  end
  assert.are.same(expected, printed)
end

describe("the manual", function()
  it("has examples, and a wrong result in one would be noticed", function()
    assert.is_true(#examples_in(host.read("README.md")) > 0)
    check({ "print(1, 2) --> 1 2", fence = 1 })
    assert.has_error(function()
      check({ "print(3)", "print(1 + 1) --> 3", fence = 1 })
    end)
  end)

  for _, path in ipairs(pages()) do
    local page = host.read(path)

    for _, example in ipairs(examples_in(page)) do
      it(("is right in the example at %s:%d"):format(path, example.fence), function()
        check(example)
      end)
    end

    it("links only to files that exist from " .. path, function()
      local missing = {}
      for target in page:gsub("```.-```", ""):gsub("`.-`", ""):gmatch("%]%(([^)#:]+)[)#]") do
        local file = io.open((path:match("^.*/") or "") .. target)
        if file then
          file:close()
        else
          missing[#missing + 1] = target
        end
      end
      assert.are.same({}, missing)
    end)
  end
end)
