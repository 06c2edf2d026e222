-- Starts lattice_worker.lua, so that other interpreters and builds can take turns in one run.
local measure = require "bench.support.measure"

local workers = {}

---@param build string a build folder
---@return string command for this Lua, with that build's module
function workers.lua_with(build)
  return ("LUA_CPATH='%s/?.so' %s"):format(build, arg[-1])
end

workers.LUAJIT = ("LUA_CPATH='%s/lua-jit/?.so' luajit"):format(measure.BUILD)

---@class workers.Job
---@field lua? string the interpreter's command; this one by default
---@field contender string as lattice_worker.lua names it
---@field frames string[] functions of lattice.lua; the first also warms the worker up

---@param job workers.Job
---@param movers integer
---@param runs (fun(): number)[] gains one for each frame of the job
---@return file* orders closing it ends the worker
local function start(job, movers, runs)
  local pipe, lua = os.tmpname(), job.lua or arg[-1]
  assert(os.remove(pipe) and os.execute(("mkfifo '%s'"):format(pipe)))
  local command = ("%s bench/support/lattice_worker.lua %s %d %d %s > '%s'"):format(
    lua,
    job.contender,
    movers,
    workers.frames_for(movers),
    job.frames[1],
    pipe
  )
  local orders, answers = assert(io.popen(command, "w")), assert(io.open(pipe))
  os.remove(pipe)
  local function answer()
    return tonumber(answers:read("l")) or error(job.contender .. " did not run on " .. lua)
  end
  answer()
  for _, frame in ipairs(job.frames) do
    runs[#runs + 1] = function()
      orders:write(frame, "\n"):flush()
      return answer()
    end
  end
  return orders
end

---@param movers integer
---@return integer frames in one round
function workers.frames_for(movers)
  return math.max(math.floor(50000 / movers), 1)
end

---As measure.best, with the frames of each job taking their turns after the functions given.
---@param rounds integer
---@param movers integer
---@param jobs workers.Job[]
---@param ... fun(): number
---@return number ... the least seconds for each mover and frame
function workers.best(rounds, movers, jobs, ...)
  local runs, started = { ... }, {}
  for i, job in ipairs(jobs) do
    started[i] = start(job, movers, runs)
  end
  local best = { measure.best(rounds, table.unpack(runs)) }
  for _, orders in ipairs(started) do
    orders:close()
  end
  return table.unpack(best)
end

return workers
