-- Plays the LÖVE example with the right arrow held, checks its score, and saves a picture.
-- Usage: love spec/ports/love EXAMPLE_FOLDER PICTURE
local example, picture = arg[2], arg[3]

-- LÖVE's own handler would show the error and wait.
function love.errorhandler(message)
  io.stderr:write(debug.traceback(message), "\n")
  os.exit(1)
end

function love.keyboard.isDown(key)
  return key == "right"
end

local caption
local draw_text = love.graphics.print
function love.graphics.print(text, ...)
  caption = text
  draw_text(text, ...)
end

dofile(example .. "/main.lua")
for _ = 1, 135 do
  love.update(1 / 60)
end
love.update = nil

love.graphics.captureScreenshot(function(image)
  local file = assert(io.open(picture, "wb"))
  assert(file:write(image:encode("png"):getString()))
  assert(file:close())
  assert(caption:find("Coins: 2$"), "expected a coin before the ramp and one after: " .. caption)
  love.event.quit()
end)
