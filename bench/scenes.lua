-- How building, saving, loading and drawing a scene grow with its entities.
local host = require("spec.support.host")
local measure = require("bench.measure")

local script = [[
  local count = tonumber(scene.args[1])
  local side = 20 * math.sqrt(count)
  for i = 1, count do
    local box = Box(math.random() * side, math.random() * side, 8, 8)
    scene:add(box, { name = "e" .. i, fill = "red", tags = { "a" }, body = i % 2 == 0, hp = i })
  end
]]

local jobs = {
  { "build", "scene.lua -- N" },
  { "build and save as JSON", "scene.lua -o N.json -- N" },
  { "load from JSON", "N.json" },
  { "build and draw as SVG", "scene.lua -o N.svg -- N" },
}

measure.heading("Scenes: time for 100,000 entities over time for 10,000")
host.in_folder({ ["scene.lua"] = script }, function(folder)
  ---@param arguments string
  ---@param count integer
  ---@return fun(): number run gives the processor seconds of the command
  local function runner(arguments, count)
    local command = '"$BOXWOOD" run ' .. arguments:gsub("%f[%w]N%f[%W]", tostring(count))
    return function()
      local seconds = 0
      local times = host.succeeded(folder:shell(command .. " && times")).stdout
      for minutes, rest in times:gmatch("(%d+)m([%d.]+)s") do
        seconds = seconds + 60 * tonumber(minutes) + tonumber(rest)
      end
      return seconds
    end
  end

  for _, job in ipairs(jobs) do
    local small, large = measure.best(2, runner(job[2], 10000), runner(job[2], 100000))
    local detail = ("(%s against %s)"):format(measure.duration(large), measure.duration(small))
    measure.report(job[1], large / small, "x", detail, { at_most = 15 })
  end
end)
