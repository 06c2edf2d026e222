local host = require("spec.support.host")

-- Plays the lines of a recording. Returns the scene's entities, its SVG and what it printed.
local function play(name, input, ...)
  local script = ("%s/scripts/%s.lua"):format(host.root, name)
  local arguments = { "run", script, "--input", "a.txt", "-o", "a.json", "-o", "a.svg", "--", ... }
  return table.unpack(host.in_folder({ ["a.txt"] = "boxwood input 1\n" .. input }, function(folder)
    local printed = host.succeeded(folder:boxwood(arguments)).stdout
    return { host.decode(folder:read("a.json")).entities, folder:read("a.svg"), printed }
  end))
end

local function run(name, ...)
  return play(name, "", ...)
end

local function drag(from, to)
  return ("1 pointer down %s\n2 pointer move %s\n3 pointer up %s\n"):format(from, to, to)
end

local function having(entities, field, value)
  local found = {}
  for _, entity in ipairs(entities) do
    if (field == "tag" and entity.tags and entity.tags[1] or entity[field]) == value then
      found[#found + 1] = entity
    end
  end
  return found
end

local function overlap(a, b)
  return a.x < b.right and b.x < a.right and a.y < b.bottom and b.y < a.bottom
end

local function overlapping_pairs(boxes)
  local count, involved = 0, {}
  for i, a in ipairs(boxes) do
    for j = i + 1, #boxes do
      if overlap(a, boxes[j]) then
        count, involved[a], involved[boxes[j]] = count + 1, true, true
      end
    end
  end
  return count, involved
end

describe("scripts/geometry/point_and_box.lua", function()
  it("shows the four distances and the box moved down onto the point", function()
    local _, svg = run("geometry/point_and_box")
    assert.matches(">50<.*>120<.*>110<.*>240<", svg)
    assert.matches('<rect x="140" y="130" width="360" height="160"', svg, 1, true)
    assert.matches("The top side is closest, so the box moves by 50.", svg, 1, true)
  end)

  it("leaves the box alone for a point outside it", function()
    local _, svg = run("geometry/point_and_box", "20", "300")
    assert.matches("The point is outside", svg)
    assert.is_nil(svg:find("<line"))
  end)

  it("follows the point as it is dragged", function()
    local _, svg = play("geometry/point_and_box", drag("380 130", "170 160"))
    assert.matches("The left side is closest, so the box moves by 30.", svg, 1, true)
  end)

  it("follows the box as it is dragged", function()
    local _, svg = play("geometry/point_and_box", drag("200 80", "200 120"))
    assert.matches("The top side is closest, so the box moves by 10.", svg, 1, true)
  end)
end)

describe("scripts/drawing/calendar.lua", function()
  it("lays out a week without overlaps, and shows every word of each title", function()
    local entities, svg = run("drawing/calendar")
    local events = having(entities, "tag", "event")
    assert.are.equal(25, #events)
    assert.are.equal(0, (overlapping_pairs(events)))
    for _, event in ipairs(events) do
      for word in event.label:gmatch("%a+") do
        assert.matches("<text[^<]*" .. word, svg)
      end
    end
  end)

  it("moves a dragged event to another day and a quarter hour, and reflows both days", function()
    local before = run("drawing/calendar")
    local after = play("drawing/calendar", drag("220 180", "900 117"))
    local function widening(name)
      return having(after, "name", name)[1].width - having(before, "name", name)[1].width
    end
    assert.are.same(
      { day = 5, from = 9.75, to = 10.75 },
      having(after, "name", "Art review")[1].fields
    )
    assert.is_true(widening("Level design") > 0)
    assert.is_true(widening("Polish") < 0)
    assert.are.equal(0, (overlapping_pairs(having(after, "tag", "event"))))
  end)

  it("keeps a dragged event within the week", function()
    local event =
      having(play("drawing/calendar", drag("220 180", "-50 900")), "name", "Art review")[1]
    assert.are.same({ day = 1, from = 16, to = 17 }, event.fields)
  end)
end)

describe("scripts/drawing/timetable.lua", function()
  it("makes three A4 pages, with every name whole and searchable", function()
    host.in_folder({}, function(folder)
      host.succeeded(
        folder:boxwood({ "run", host.root .. "/scripts/drawing/timetable.lua", "-o", "a.pdf" })
      )
      assert.matches("Pages: +3\n.*%(A4%)", folder:shell("pdfinfo a.pdf").stdout)
      local text = folder:shell("pdftotext a.pdf -").stdout
      for _, name in ipairs({ "Wednesday", "Ольга Иванова", "さくら", "Νίκος" }) do
        assert.matches(name, text, 1, true)
      end
      assert.is_nil(text:find("…", 1, true))
    end)
  end)
end)

describe("scripts/geometry/swarm.lua", function()
  it("has 10,000 bodies by default", function()
    local result = host.boxwood({
      "run",
      host.root .. "/scripts/geometry/swarm.lua",
      "--frames",
      "2",
      "-o",
      "-",
    })
    assert.are.equal(10000, select(2, host.succeeded(result).stdout:gsub('"mote"', "")))
  end)

  it("keeps its bodies moving, apart and in the room while the block is dragged through", function()
    local start = having(run("geometry/swarm", "500"), "tag", "mote")
    local entities = play("geometry/swarm", drag("600 360", "800 400") .. "120 end", "500")
    local motes, block = having(entities, "tag", "mote"), having(entities, "name", "block")[1]
    assert.are.same({ 752, 376 }, { block.x, block.y })
    assert.are.equal(0, (overlapping_pairs({ block, table.unpack(motes) })))
    for i, mote in ipairs(motes) do
      assert.is_true(mote.x ~= start[i].x or mote.y ~= start[i].y)
      assert.is_true(mote.x >= 0 and mote.y >= 0 and mote.right <= 1200 and mote.bottom <= 720)
    end
  end)
end)

describe("scripts/geometry/aabb_tour.lua", function()
  local entities
  setup(function()
    entities = run("geometry/aabb_tour")
  end)

  local function named(name)
    return having(entities, "name", name)
  end

  it("wraps two boxes in their union", function()
    local a, b, union = named("a")[1], named("b")[1], named("union")[1]
    assert.are.same(
      { a.x, a.y, b.right, b.bottom },
      { union.x, union.y, union.right, union.bottom }
    )
  end)

  it("clamps points onto the box's edge", function()
    local box = named("clamping")[1]
    assert.are.equal(12, #named("clamped"))
    for _, p in ipairs(named("clamped")) do
      assert.are.equal(0, math.min(p.x - box.x, box.right - p.x, p.y - box.y, box.bottom - p.y))
    end
  end)

  it("halves the cell at each of four levels", function()
    local quarters = named("quarter")
    assert.are.equal(16, #quarters)
    assert.are.equal(quarters[1].width / 8, quarters[16].width)
  end)

  it("marks where segments enter and leave", function()
    assert.are.same({ 2, 1 }, { #named("enter_exit"), #named("exit") })
    assert.are.equal(2, #having(entities, "tag", "enter"))
    assert.are.equal(3, #having(entities, "tag", "exit"))
  end)
end)

describe("scripts/geometry/overlaps.lua", function()
  it("marks exactly the boxes that comparing all pairs finds", function()
    local boxes, _, printed = run("geometry/overlaps", "2000")
    local count, involved = overlapping_pairs(boxes)
    assert.is_true(count > 0)
    assert.are.equal(("2000 boxes, %d overlapping pairs\n"):format(count), printed)
    for _, box in ipairs(boxes) do
      assert.are.equal(involved[box] and "#fb7185" or "#38bdf8", box.fill)
    end
  end)

  it("makes 100,000 boxes by default", function()
    local result = host.boxwood({ "run", host.root .. "/scripts/geometry/overlaps.lua" })
    assert.matches("^100000 boxes, %d+ overlapping pairs\n$", host.succeeded(result).stdout)
  end)
end)
