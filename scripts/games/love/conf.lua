-- LÖVE reads this before it opens the window.
---@diagnostic disable: undefined-global

---@param settings table
function love.conf(settings)
  settings.window.title = "Boxwood in LÖVE"
  settings.window.width, settings.window.height = 640, 360
  settings.modules.audio = false
end
