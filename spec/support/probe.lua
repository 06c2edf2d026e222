-- Runs the steps of probe.c on a scene, and gives a table for each.
local host = require("spec.support.host")

local probe = {}

local PROGRAM = host.program:gsub("[^/]*$", "spec/support/probe")

-- `prefix` goes before the command, to give it a display.
function probe.in_folder(folder, steps, prefix)
  local command = ("%s %s scene.lua %s"):format(prefix or "", host.quote(PROGRAM), steps)
  local answers = host.succeeded(folder:shell(command)).stdout
  return table.unpack(assert(load("return {" .. answers .. "}"))())
end

function probe.run(script, steps)
  return table.unpack(host.in_folder({ ["scene.lua"] = script }, function(folder)
    return { probe.in_folder(folder, steps) }
  end))
end

function probe.draw_in(width, height, options)
  options = options or {}
  return ("draw_in %s %s %s %s %s %d %d "):format(
    width,
    height,
    options.zoom or 1,
    options.pan_x or 0,
    options.pan_y or 0,
    options.keep_framing and 1 or 0,
    options.show_bodies and 1 or 0
  )
end

return probe
