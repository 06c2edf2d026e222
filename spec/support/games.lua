-- Shorthands for specs that play a scene through boxwood.scene.
local host = require("spec.support.host")
local open = require("boxwood.scene").open

local games = {}

-- A game of that script, with a mod if its code is given.
function games.open(script, mod)
  local files = { ["main.lua"] = script, ["mods/extra/init.lua"] = mod }
  return host.in_folder(files, function(folder)
    return open(folder.path, { mods = mod and folder.path .. "/mods" })
  end)
end

-- Plays the lines of a recording, and returns the game.
function games.play(game, lines)
  host.in_folder({ ["a.txt"] = "boxwood input 1\n" .. lines }, function(folder)
    game:replay(folder.path .. "/a.txt")
  end)
  return game
end

-- The platformer, with those of its own mods that are named and then `code` as one more.
function games.platformer(code, mods)
  return host.in_folder({ ["watcher/init.lua"] = code }, function(folder)
    for _, mod in ipairs(mods or {}) do
      local path = ("%s/scripts/games/platformer/mods/%s"):format(host.root, mod)
      host.succeeded(folder:shell("cp -R " .. host.quote(path) .. " ."))
    end
    return open("scripts/games/platformer", { mods = folder.path })
  end)
end

-- All the text that is drawn, with "|" around each line.
function games.text(game)
  local lines = {}
  for _, mark in ipairs(game:draw()) do
    lines[#lines + 1] = mark.text
  end
  return "|" .. table.concat(lines, "|") .. "|"
end

return games
