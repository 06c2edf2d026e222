local boxwood = require "boxwood"
local cases = require "spec.support.cases"

local Box, Point, flex = boxwood.Box, boxwood.Point, boxwood.layout.flex

-- The boxes of the root's descendants, as one list of numbers.
local function numbers(node, options)
  local list = {}
  for i, box in ipairs(flex(node, options)) do
    for _, number in ipairs(i > 1 and { box:unpack() } or {}) do
      list[#list + 1] = number
    end
  end
  return table.concat(list, " "):gsub("%.0", "") .. ""
end

-- Ten words, each 10 by 10.
local function text(node)
  function node.measure(max_width)
    local across = math.max(math.min(math.floor(max_width / 10), 10), 1)
    return Point(across * 10, math.ceil(10 / across) * 10)
  end
  return node
end

local function sized(width, height, node)
  node = node or {}
  node.width, node.height = width, height
  return node
end

describe("layout.flex", function()
  cases.it("flex", "gives Chrome's answer for each of Taffy's fixtures", function(file)
    local function with_children(node)
      for i, child in ipairs(node.children or {}) do
        node[i] = with_children(child)
      end
      return node
    end
    for _, case in ipairs(file.cases) do
      local boxes = flex(with_children(case.node))
      assert.equal(#case.boxes, #boxes)
      for i, expected in ipairs(case.boxes) do
        for part, number in ipairs { boxes[i]:unpack() } do
          assert.near(expected[part], number, 1, case.name)
        end
      end
    end
  end)

  it("lists boxes depth first, maps nodes and names to them, and leaves the tree alone", function()
    local spacer = { grow = 1, name = "spacer", title = "mine" }
    local inner = { sized(5, 5), name = "inner" }
    local boxes = flex({ spacer, inner, spacer }, { x = 10, y = 20, width = 45, height = 8 })
    assert.same({ 5, Box(10, 20, 45, 8), Box(30, 20, 5, 5) }, { #boxes, boxes[1], boxes[4] })
    assert.same({ boxes[3], boxes[3] }, { boxes.inner, boxes[inner] })
    assert.same({ boxes[2], boxes[2] }, { boxes.spacer, boxes[spacer] })
    assert.same({ grow = 1, name = "spacer", title = "mine" }, spacer)
    assert.equal(Box(0, 0, 0, 0), flex({})[1])
    assert.equal(Box(1, 2, 3, 4), flex({}, Box(1, 2, 3, 4))[1])
    assert.equal(Box(2, 2, 50, 16), flex({ width = "50%", margin = 2 }, sized(100, 20))[1])
  end)

  -- stylua: ignore
  for name, case in pairs {
    ["shares free space by `grow`, within limits"] = { "0 0 20 9 20 0 20 9 40 0 60 9",
      sized(100, 9, { { grow = 5, max_width = 20 }, { grow = 1 }, { grow = 3 } }) },
    ["shrinks by size, but not below the content"] = { "0 0 20 9 20 0 80 9 20 0 80 9",
      sized(100, 9, { { basis = 100 }, { basis = 100, { width = 80 } } }) },
    ["wraps, with gaps"] = { "0 0 40 5 42 0 40 5 0 8 40 5",
      { width = 90, wrap = "wrap", gap = { 3, 2 }, sized(40, 5), sized(40, 5), sized(40, 5) } },
    ["reverses both axes"] = { "90 45 10 5", sized(100, 50,
      { direction = "column_reverse", wrap = "wrap-reverse", sized(10, 5) }) },
    ["spreads items and lines"] = { "20 20 20 10 60 20 20 10", sized(100, 50, { wrap = "wrap",
      justify_content = "space-evenly", align_content = "center", sized(20, 10), sized(20, 10) }) },
    ["reads padding in CSS's order"] = { "2 1 96 46",
      sized(100, 50, { padding = { 1, 2, 3 }, { grow = 1 } }) },
    ["gives free space to auto margins"] = { "90 20 10 10",
      sized(100, 50, { sized(10, 10, { margin = { "auto", 0, "auto", "auto" } }) }) },
    ["keeps an aspect ratio"] = { "0 0 100 50",
      { direction = "column", width = 100, { aspect_ratio = 2 } } },
    ["places absolute nodes by their insets, and shifts others"] = { "10 35 70 10 3 0 9 9",
      sized(100, 50, { { position = "absolute", left = "10%", right = 20, bottom = 5, height = 10 },
        sized(9, 9, { left = 3 }) }) },
    ["aligns baselines"] = { "0 20 5 10 5 0 5 40 5 0 5 30", { align_items = "baseline",
      sized(5, 10), { padding = { 0, 0, 10 }, sized(5, 30) } } },
    ["wraps measured content to the width that it gets"] = { "0 0 30 20 30 0 50 20",
      { width = 80, { width = 30, shrink = 0 }, text {} } },
    ["measures within the padding"] = { "0 0 50 40",
      { direction = "column", width = 50, text { padding = 5 } } },
    ["takes a measured size as two numbers"] = { "0 0 7 8",
      { { measure = function() return 7, 8 end } } },
  } do
    it(name, function()
      assert.equal(case[1], numbers(case[2]))
    end)
  end

  it("asks for few measurements, however deep the nesting", function()
    for _, wrap in ipairs { "nowrap", "wrap" } do
      local calls = 0
      local node = {
        measure = function(max_width)
          calls = calls + 1
          return text({}).measure(max_width)
        end,
      }
      for depth = 1, 199 do
        local direction = depth % 2 == 0 and "row" or "column"
        node = { node, sized(1, 1), direction = direction, wrap = wrap, padding = 1, grow = 1 }
        node.align_items = depth % 3 == 0 and "baseline" or nil
      end
      assert.equal(399, #flex(node, { width = 520 }))
      assert.is_true(calls < 200, calls)
    end
  end)

  it("names what is wrong by its path in the tree", function()
    local loop, deep = { {} }, {}
    loop[1][1] = loop
    for _ = 1, 200 do
      deep = { deep }
    end
    -- stylua: ignore
    for message, node in pairs {
      ["root: a table expected, got 5"] = 5,
      ["root[2][1]: a table expected, got \"x\""] = { { {} }, { "x" } },
      ["root[1] (\"bar\"): width must be \"auto\", or a number"] = { { name = "bar", width = -1 } },
      ["got \"5px\""] = { gap = "5px" },
      ["padding must list 1 to 4 lengths, got 5"] = { padding = { 1, 2, 3, 4, 5 } },
      ["wrap must be one of nowrap, wrap, wrap-reverse, got true"] = { wrap = true },
      ["grow must be a number of at least 0, got nan"] = { grow = 0 / 0 },
      ["name must be a string, got 1"] = { name = 1 },
      ["root[1]: a node with `measure` cannot have children"] = { text { {} } },
      ["root[2]: measure must return a size"] = { {}, { measure = function() end } },
      ["on purpose"] = { measure = function() error "on purpose" end },
      ["root[1][1]: the tree contains itself"] = loop,
      ["...[1]: the tree is over 200 deep"] = deep,
      ["too large"] = { { width = 1e308, shrink = 0 }, { width = 1e308, shrink = 0 } },
    } do
      assert.error_matches(function()
        flex(node)
      end, message, 1, true)
    end
  end)
end)
