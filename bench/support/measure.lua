-- Side-by-side timing and the table that every benchmark prints.
local measure = {}

measure.BUILD = os.getenv("BOXWOOD_BUILD") or "build"
-- The build folder of another commit, for the rows that compare with it.
measure.EARLIER_BUILD = os.getenv("EARLIER_BUILD")

---@param text string
---@return string path for the caller to remove
function measure.temporary_file(text)
  local path = os.tmpname()
  local file = assert(io.open(path, "w"))
  assert(file:write(text))
  assert(file:close())
  return path
end

---@param command string
---@return number ... all that it prints
function measure.numbers_from(command)
  local pipe, numbers = assert(io.popen(command)), {}
  for number in pipe:lines("n") do
    numbers[#numbers + 1] = number
  end
  assert(pipe:close(), command .. " failed")
  return table.unpack(numbers)
end

---@param build string the folder of the module to measure
---@return table<string, number> bytes a body, in each world of world_memory.lua
function measure.world_memory(build)
  local command = "LUA_CPATH='%s/?.so' '%s/bench/world_memory' bench/support/world_memory.lua"
  local tables, strings, integers, lattice =
    measure.numbers_from(command:format(build, measure.BUILD))
  return { tables = tables, strings = strings, integers = integers, lattice = lattice }
end

---Runs the contenders in turn for several rounds, so that a noisy moment hits them alike.
---@param rounds integer
---@param ... fun(): number? may return the seconds to count, to leave its own set-up out
---@return number ... the least processor time of each, in seconds
function measure.best(rounds, ...)
  local contenders, best = { ... }, {}
  for _ = 1, rounds do
    for i, contender in ipairs(contenders) do
      collectgarbage()
      local start = os.clock()
      local seconds = contender() or os.clock() - start
      best[i] = math.min(best[i] or math.huge, seconds)
    end
  end
  return table.unpack(best)
end

---@param seconds number
---@return string
function measure.duration(seconds)
  if seconds < 1e-5 then
    return ("%.0f ns"):format(seconds * 1e9)
  elseif seconds < 1e-2 then
    return ("%.0f us"):format(seconds * 1e6)
  end
  return ("%.0f ms"):format(seconds * 1e3)
end

---@param title string
function measure.heading(title)
  print(("\n%s\n%s"):format(title, ("-"):rep(#title)))
end

---@class measure.Target
---@field at_least? number
---@field at_most? number

---Prints one figure, and whether it meets its target if it has one.
---@param name string
---@param figure number
---@param unit string
---@param detail string
---@param target? measure.Target
function measure.report(name, figure, unit, detail, target)
  local verdict = ""
  if target then
    local met = figure >= (target.at_least or -math.huge)
      and figure <= (target.at_most or math.huge)
    local bound = target.at_least and ">= " .. target.at_least or "<= " .. target.at_most
    verdict = ("  target %s: %s"):format(bound, met and "met" or "MISSED")
  end
  print(("%-46s %8.2f%-2s %s%s"):format(name, figure, unit, detail, verdict))
  io.stdout:flush()
end

---@param first number seconds
---@param second number
---@return string
local function against(first, second)
  return ("(%s against %s)"):format(measure.duration(first), measure.duration(second))
end

---Prints how many times as long the first took.
---@param name string
---@param first number seconds
---@param second number seconds
---@param at_most? number
function measure.slowdown(name, first, second, at_most)
  measure.report(
    name,
    first / second,
    "x",
    against(first, second),
    at_most and { at_most = at_most }
  )
end

---Prints how many times as fast Boxwood is.
---@param name string
---@param ours number seconds
---@param theirs number seconds
---@param at_least? number
function measure.speedup(name, ours, theirs, at_least)
  measure.report(
    name,
    theirs / ours,
    "x",
    against(ours, theirs),
    at_least and { at_least = at_least }
  )
end

return measure
