-- The status bar, and the banner that ends the game.

local STATUS = { patrol = "All quiet", chase = "Seen! Run!", search = "The guard is searching" }

---@param screen boxwood.Box
---@param guard boxwood.Entity
return function(screen, guard)
  local cells = layout.split(screen:with { height = 28 }, { "1fr", "1fr", "1fr" })
  local title = ("Level %d: find the exit"):format(storage.level)

  scene:on("draw", function(pen)
    local texts = { title, STATUS[guard.mood], ("%.1f s"):format(scene.time) }
    for i, cell in ipairs(cells) do
      pen:draw(cell, { screen = true, fill = "#1e1b2e", label = texts[i] })
    end
  end)

  scene:on("over", function(message)
    scene:add(Box { center = screen.center + Point(0, 120), size = { 380, 56 } }, {
      name = "banner",
      screen = true,
      label = message,
      fill = "#1e1b2e",
      font_size = 18,
      radius = 8,
    })
  end)
end
