-- The index against Boost.Geometry's packed R-tree, from C, and a world's memory.
local measure = require "bench.support.measure"

measure.heading("Index against Boost's packed R-tree, 128 x 128 windows")
local program = assert(io.popen(("'%s/bench/index'"):format(measure.BUILD)))
for line in program:lines() do
  local name, figures = line:match("^(%a+ %d+) (.*)")
  local numbers = {}
  for figure in figures:gmatch("%S+") do
    numbers[#numbers + 1] = tonumber(figure)
  end
  local hits, ours, portable, theirs, add, load = table.unpack(numbers)
  measure.speedup(("%s: query, %.0f hits"):format(name, hits), ours, theirs, 3)
  measure.speedup(name .. ": AVX2 against portable", ours, portable)
  measure.speedup(name .. ": adding all", add, load, name:find("uniform") and 2 or 1)
end
assert(program:close())

measure.heading("Memory of a world of 100,000 static bodies, C and Lua together")
local bytes = measure.world_memory(measure.BUILD)
for _, items in ipairs({ "tables", "strings", "integers" }) do
  local name = "bytes a body, with " .. items .. " as items"
  measure.report(name, bytes[items], "", "", { at_most = 200 })
end
