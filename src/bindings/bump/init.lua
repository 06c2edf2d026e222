-- What require "boxwood.bump" returns: a stand-in for bump.lua 3.1.7.
local responses = require("responses")
local state = require("state")

local world_metatable = { __index = require("world") }

local bump = {
  _VERSION = "bump v3.1.7",
  _URL = "https://github.com/kikito/bump.lua",
  _DESCRIPTION = "Boxwood's stand-in for bump.lua",
  _LICENSE = "MIT",
  rect = {},
  responses = {},
}

-- Copies, so that a game which alters them does not alter its worlds.
for name, members in pairs({ rect = require("rect"), responses = responses }) do
  for key, member in pairs(members) do
    bump[name][key] = member
  end
end

---@param cell_size? number
---@return table
function bump.newWorld(cell_size)
  cell_size = cell_size or 64
  state.check_size(2, "cellSize", cell_size)
  local world = { cellSize = cell_size, rects = {}, responses = {}, _state = state.new() }
  for name, response in pairs(responses) do
    world.responses[name] = response
  end
  return setmetatable(world, world_metatable)
end

return bump
