local open = require("boxwood.scene").open

local ARENA = "scripts/games/arena"

describe("scripts/games/arena", function()
  local game

  before_each(function()
    game = open(ARENA)
  end)

  local function state()
    return game:eval("return scene.shared.game")
  end

  local function centers(tag)
    return game:eval(
      [[
      local found = {}
      for entity in scene:each(...) do found[#found + 1] = entity.shape.center end
      return found
    ]],
      tag
    )
  end

  local function tap(key)
    game:key(key, true)
    game:key(key, false)
    game:step()
  end

  local function shown(words)
    for _, mark in ipairs(game:draw()) do
      if mark.text == words then
        return mark
      end
    end
  end

  it("moves by one stick and fires by the other, and walls stop ship and shots", function()
    game:axis("left_x", 1)
    game:axis("right_y", -1)
    game:step(5)
    assert.is_true(centers("shot")[1].y < 240)
    game:axis("right_y", 0)
    game:step(115)
    assert.near(736, game:eval("return scene:find('player').shape.bounds.right"), 0.001)
    assert.same({}, centers("shot"))
  end)

  it("sends an enemy round a pillar", function()
    game:step(50)
    local pillar = centers("pillar")[1]
    game:eval(
      [[
      local pillar = ...
      scene:find("player").shape = Circle(pillar:offset(60, 0), 16)
      scene:each("enemy")().shape = Circle(pillar:offset(-60, 0), 16)
    ]],
      pillar
    )
    game:step(90)
    assert.is_true(centers("enemy")[1].x > pillar.x + 32)
  end)

  it("scores a cleared wave, sends the next and keeps the best score", function()
    for _ = 1, 600 do
      local target = centers("enemy")[1]
      if target then
        game:pointer("down", target.x, target.y)
      end
      game:step()
      if state().wave == 2 then
        break
      end
    end
    assert.same({ 2, 60 }, { state().wave, state().score })
    for _, key in ipairs { "escape", "down", "return" } do
      tap(key)
    end
    assert.truthy(shown("Score 0   Best 60"))
  end)

  it("ends with the last life, and a pad starts a new game", function()
    game:step(900)
    tap("pad_start")
    assert.truthy(shown("Game over"))
    assert.equal("Quit", table.remove(game:draw()).text) -- no sprite lies over the menu
    tap("pad_a")
    assert.equal(3, state().lives)
  end)

  it("holds still in a pause, until a click on Resume, which fires no shot", function()
    game:step(90)
    tap("pad_start")
    local before = centers("enemy")
    game:step(30)
    assert.same(before, centers("enemy"))
    local label = assert(shown("Resume"))
    game:pointer("down", label.x1, label.y1)
    game:step(3)
    game:pointer("up", label.x1, label.y1)
    game:step()
    assert.are_not.same(before, centers("enemy"))
    assert.same({}, centers("shot"))
  end)

  it("is still going at the end of its demo", function()
    game:replay(ARENA .. "/demo.txt")
    assert.equal(2, state().wave)
    assert.is_true(state().lives > 0)
  end)

  local function volley_size(options)
    game = open(ARENA, options)
    game:key("up", true)
    game:step()
    return #centers("shot")
  end

  it("fires a fan with the spread mod, of the size that its setting gives", function()
    assert.equal(1, volley_size {})
    assert.equal(3, volley_size { mods = ARENA .. "/mods" })
    assert.equal(5, volley_size { mods = ARENA .. "/mods", set = { "spread.shots=5" } })
  end)
end)
