-- separate against WebCola, the quality of each search, and how each grows with its input.
local cases = require "spec.support.cases"
local inputs = require "bench.support.layout_inputs"
local measure = require "bench.support.measure"
local Box, layout = require("boxwood").Box, require("boxwood").layout

local WEBCOLA = measure.BUILD .. "/webcola"

---@param before boxwood.Box[]
---@return number squares the summed squared movement
---@return number seconds
local function separate(before)
  local start, squares = os.clock(), 0
  local after = assert(layout.separate(before))
  local seconds = os.clock() - start
  for i, box in ipairs(before) do
    squares = squares + box.min:distance(after[i].min) ^ 2
  end
  return squares, seconds
end

---@param scenes boxwood.Box[][]
---@return number[][] results for each scene, seconds and summed squared movement
local function run_webcola(scenes)
  local path, results = os.tmpname(), {}
  local file = assert(io.open(path, "w"))
  for _, scene in ipairs(scenes) do
    for i, box in ipairs(scene) do
      file:write(i > 1 and " " or "", ("%.17g %.17g %.17g %.17g"):format(box:unpack()))
    end
    file:write("\n")
  end
  file:close()
  local command = "NODE_PATH='%s/node_modules' node bench/support/webcola.js < '%s'"
  local node = assert(io.popen(command:format(WEBCOLA, path)))
  for seconds, squares in node:lines("n", "n") do
    results[#results + 1] = { seconds, squares }
  end
  assert(node:close(), "WebCola did not run")
  os.remove(path)
  return results
end

---@param name string
---@param ratios number[] of our movement to WebCola's
local function report_movement(name, ratios)
  local logs = 0
  for _, ratio in ipairs(ratios) do
    logs = logs + math.log(ratio)
  end
  local detail = ("(%d scenes)"):format(#ratios)
  measure.report(
    name .. ": mean movement",
    math.exp(logs / #ratios),
    "x",
    detail,
    { at_most = 0.63 }
  )
  measure.report(
    name .. ": worst movement",
    math.max(table.unpack(ratios)),
    "x",
    detail,
    { at_most = 1.01 }
  )
end

local function compare_with_webcola()
  local scenes, ratios, ours, theirs = {}, {}, 0, 0
  for _, count in ipairs { 10, 30, 100, 300, 1000 } do
    for _ = 1, 2 do
      for _, kind in ipairs(inputs.kinds) do
        scenes[#scenes + 1] = inputs.boxes(kind, count, #scenes + 1)
      end
    end
  end
  for i, result in ipairs(run_webcola(scenes)) do
    local squares, seconds = separate(scenes[i])
    ratios[#ratios + 1] = squares > 0 and squares / result[2] or nil
    if #scenes[i] == 1000 then
      ours = ours
        + math.min(seconds, select(2, separate(scenes[i])), (select(2, separate(scenes[i]))))
      theirs = theirs + result[1]
    end
  end
  measure.speedup("all the 1,000-box scenes", ours, theirs, 1)
  report_movement("generated scenes", ratios)
end

---@param days table[]
local function report_fill(days)
  local fill, bound = 0, 0
  for _, day in ipairs(days) do
    local blocks, area, rows, reached = {}, 0, 0, -math.huge
    for i, block in ipairs(day.blocks) do
      blocks[i] = { top = block[1], bottom = block[2] }
    end
    local boxes = layout.columns(blocks, { width = 1, order = "fill" })
    table.sort(boxes, function(a, b)
      return a.top < b.top
    end)
    for _, box in ipairs(boxes) do
      area, rows = area + box:area(), rows + math.max(box.bottom - math.max(box.top, reached), 0)
      reached = math.max(reached, box.bottom)
    end
    fill, bound = fill + area / rows, bound + day.fill_bound
  end
  measure.report(
    "columns: fill, of the upper bound",
    100 * fill / bound,
    "%",
    "",
    { at_least = 97.5 }
  )
end

local function report_cases()
  local ratios, fill, sets = {}, 0, assert(cases.read("pack")).sets
  for i, scene in ipairs(assert(cases.read("separate")).scenes) do
    local boxes = {}
    for j, box in ipairs(scene.boxes) do
      boxes[j] = Box(table.unpack(box))
    end
    ratios[i] = separate(boxes) / scene.peers.webcola_jitter.ssd
  end
  report_movement("separate", ratios)
  for _, set in ipairs(sets) do
    local _, bounds = layout.pack(set.sizes)
    fill = fill + set.area / (bounds --[[@as boxwood.Box]]):area()
  end
  measure.report("pack: mean fill", 100 * fill / #sets, "%", "", { at_least = 94 })
  report_fill(assert(cases.read("columns")).days)
end

---@param name string
---@param kind inputs.Kind
---@param call function
---@param options? table
local function report_growth(name, kind, call, options)
  local few, many = inputs.boxes(kind, 10000, 1), inputs.boxes(kind, 100000, 1)
  local short, long = measure.best(2, function()
    assert(call(few, options))
  end, function()
    assert(call(many, options))
  end)
  measure.slowdown(name .. ", " .. kind.name, long, short, 20)
end

measure.heading("layout.separate against WebCola's removeOverlaps")
if io.open(WEBCOLA .. "/node_modules/webcola/package.json") then
  compare_with_webcola()
else
  print("left out: it needs Node.js and npm")
end

if cases.read("pack") then
  measure.heading("Quality on the files of cases")
  report_cases()
end

measure.heading("Time for 100,000 boxes over time for 10,000")
for _, kind in ipairs { inputs.kinds[2], inputs.one_spot } do
  report_growth("separate", kind, layout.separate)
  report_growth("fill", kind, layout.columns, { order = "fill" })
end
report_growth("pack", inputs.kinds[2], layout.pack)
