-- How the boxwood command's time grows with the scene, for each format that it writes or reads.
local measure = require("bench.support.measure")

local PROGRAM = measure.BUILD .. "/boxwood"
local SMALL, LARGE = 10000, 100000

-- The picture grows with the count, so that it hides no cost. Names repeat, as they do in real
-- scenes, and one entity in ten has a label.
local SCENE = [[
local count = tonumber(scene.args[1])
local columns = math.ceil(math.sqrt(count))
for i = 0, count - 1 do
  scene:add(Box(i % columns * 12.25, i // columns * 12.25, 11, 11), {
    name = i % 2 == 0 and "tile" or "tile " .. i,
    fill = "skyblue",
    stroke = "navy",
    label = i % 10 == 0 and tostring(i % 7) or nil,
    font_size = 6,
    tags = { "tile" },
    body = i % 3 == 0,
    number = i,
  })
end
]]

local script = measure.temporary_file(SCENE)
local created = { script }

---@param suffix string
---@return string
local function scratch(suffix)
  created[#created + 1] = script .. suffix
  return script .. suffix
end

---@param arguments string
---@param runs integer
---@param program? string
---@return fun(): number run gives the processor time of one run, as the shell reports it
local function contender(arguments, runs, program)
  local command = ("'%s' run %s && "):format(program or PROGRAM, arguments):rep(runs) .. "times"
  return function()
    local shell = assert(io.popen(command))
    local report, seconds = shell:read("a"), 0
    assert(shell:close(), "boxwood failed")
    for minutes, rest in report:gmatch("(%d+)m([%d.,]+)s") do
      seconds = seconds + tonumber(minutes) * 60 + tonumber((rest:gsub(",", ".")))
    end
    return seconds / runs
  end
end

---@param name string
---@param arguments_for fun(count: integer): string
local function report_growth(name, arguments_for)
  -- The shell's clock is coarse, so the small scene is timed over several runs.
  local small, large =
    measure.best(3, contender(arguments_for(SMALL), 5), contender(arguments_for(LARGE), 1))
  measure.slowdown(name, large, small, 15)
end

measure.heading("The command's time for 100,000 entities against 10,000")
for _, format in ipairs({ "svg", "png", "pdf", "json" }) do
  report_growth("writing " .. format:upper(), function(count)
    return ("'%s' -o '%s' -- %d"):format(script, scratch(count .. "." .. format), count)
  end)
end
report_growth("reading JSON", function(count)
  return ("'%s%d.json'"):format(script, count)
end)

local LABELS = [[
scene:setup { width = 1600, height = 1400 }
for i = 0, 9999 do
  scene:add(Box(i % 100 * 16, i // 100 * 14, 48, 14),
    { label = "n " .. i, font_size = 10, fill = "white" })
end
]]

if measure.EARLIER_BUILD then
  measure.heading("The command's time, over that of the earlier build")
  for _, case in ipairs({
    { "10,000 short labels to PNG", LABELS, runs = 1, at_most = 2 },
    { "a scene without text to SVG", "scene:add(Box(0, 0, 9, 9))", runs = 100, at_most = 1 },
  }) do
    created[#created + 1] = measure.temporary_file(case[2])
    local arguments = ("'%s' -o '%s'"):format(
      created[#created],
      scratch("." .. case[1]:match("%u+$"))
    )
    local now, earlier = measure.best(
      7,
      contender(arguments, case.runs),
      contender(arguments, case.runs, measure.EARLIER_BUILD .. "/boxwood")
    )
    measure.slowdown(case[1], now, earlier, case.at_most)
  end
end

for _, path in ipairs(created) do
  os.remove(path)
end
