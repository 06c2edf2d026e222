-- Run `busted` in the game's folder. Each spec plays the game without a window.
local open = require("boxwood.scene").open

describe("the game", function()
  local game

  before_each(function()
    game = open("main.lua")
  end)

  after_each(function()
    game:close()
  end)

  it("drops another ball when space is pressed", function()
    game:key("space", true)
    game:step()
    local balls = game:eval([[
      local count = 0
      for _ in scene:each("ball") do count = count + 1 end
      return count
    ]])
    assert.are.equal(2, balls)
  end)

  it("remembers where the paddle was dragged", function()
    game:pointer("down", 300, 250)
    game:pointer("up", 200, 250)
    game:step()
    assert.are.equal(140, game:eval("return storage.paddle").x)
  end)
end)
