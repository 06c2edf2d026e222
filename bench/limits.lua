-- What the limits cost a script: the same work in a scene and in Lua's own interpreter.
local measure = require("bench.support.measure")

local PROGRAM = measure.BUILD .. "/boxwood"
local ROUNDS = 5

local WORDS = "local text = ('the quick brown fox, 42 times; '):rep(2000)"
local NUMBERS = "local t = {} for i = 1, %d do t[i] = i * 7919 %% 100003 end"

---@type { [1]: string, [2]: string, [3]: string, at_most?: number }[] name, set-up and timed part
local CASES = {
  { "a numeric loop", "", "local x = 0 for i = 1, 3e7 do x = x + i * 0.5 end", at_most = 1.05 },
  { "gmatch", WORDS, "for _ = 1, 50 do for _ in text:gmatch('%a+') do end end" },
  { "gsub", WORDS, "for _ = 1, 50 do text:gsub('([%w_]+),', '%1') end" },
  { "match", "", "for _ = 1, 3e5 do ('  key = some value '):match('^%s*(%w+) = (.-)%s*$') end" },
  { "plain find", WORDS, "for _ = 1, 2000 do text:find('times!', 1, true) end" },
  {
    "insert and remove",
    NUMBERS:format(100),
    "for i = 1, 5e4 do table.insert(t, 1, table.remove(t)) end",
  },
  { "sort of 100,000 numbers", NUMBERS:format(100000), "table.sort(t)" },
  { "sort of 300,000 numbers", NUMBERS:format(300000), "table.sort(t)" },
}

---@param command string runs the script whose path follows it
---@param path string
---@return fun(): number
local function timed(command, path)
  return function()
    return measure.numbers_from(("%s '%s'"):format(command, path))
  end
end

measure.heading("Time under the limits, against plain Lua")
for _, case in ipairs(CASES) do
  local timed_script = "%s local start = os.clock() %s print(os.clock() - start)"
  local path = measure.temporary_file(timed_script:format(case[2], case[3]))
  local ours, theirs =
    measure.best(ROUNDS, timed(("'%s' run"):format(PROGRAM), path), timed(arg[-1], path))
  measure.slowdown(case[1], ours, theirs, case.at_most)
  os.remove(path)
end
