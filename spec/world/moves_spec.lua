local boxwood = require("boxwood")
local Point, World = boxwood.Point, boxwood.World

describe("a move", function()
  local world
  before_each(function()
    world = World()
    world:add("mover", 0, 0, 10, 10, { kind = "actor" })
    world:add("wall", 20, -100, 10, 200)
  end)

  local function move(x, y, filter)
    return { world:move("mover", x, y, filter) }
  end

  local function contact(i)
    return { world:contact("mover", i) }
  end

  it("takes its goal as a point too, as do check, drive and set_velocity", function()
    local function bounce()
      return "bounce"
    end
    assert.same({ -10, 30, 1 }, { world:check("mover", Point(30, 30), bounce) })
    assert.same({ 10, 30, 1 }, { world:move("mover", { x = 30, y = 30 }) })
    assert.same({ 40, 0 }, { world:drive("wall", Point(40, 0)) })
    world:set_velocity("mover", { 1, 2 })
    assert.same({ 1, 2 }, { world:velocity("mover") })
    assert.error_matches(function()
      world:move("mover", Point(1, 2, 3))
    end, "a world is 2D")
    assert.error_matches(function()
      world:move("mover", Point(1, 2), 3)
    end, "function expected, got 3")
  end)

  it("names the line of a filter that gives a wrong answer", function()
    world:configure(
      "mover",
      { filter = load("\n\nreturn function() return 'cross' end", "=rules")() }
    )
    assert.error_matches(function()
      world:move("mover", 30, 0)
    end, 'rules:3: a filter must return .*, got "cross"')
  end)

  local ENDS = { slide = { 10, 30, 1 }, stop = { 10, 10, 1 }, bounce = { -10, 30, 1 } }
  for response, ends in pairs(ENDS) do
    it("can " .. response .. ", by the body's word or a filter's", function()
      assert.same(
        ends,
        { world:check("mover", 30, 30, function()
          return response
        end) }
      )
      world:configure("mover", { response = response })
      assert.same(ends, move(30, 30))
      assert.same({ "wall", -1, 0 }, contact(1))
    end)
  end

  it("meets only the layers in the mover's mask", function()
    world:configure("wall", { layer = 6, mask = 0 })
    world:configure("mover", { mask = 9 })
    assert.same({ 50, 0, 0 }, { world:check("mover", 50, 0) })
    assert.is_true(world:fits("mover", 20, 0, 10, 10))
    world:configure("mover", { mask = 4 })
    assert.same({ 10, 0, 1 }, move(50, 0))
  end)

  it("lists its contacts in the order met, until the next move", function()
    world:add("floor", -100, 30, 120, 10)
    assert.same({ 10, 20, 2 }, move(40, 40))
    world:check("mover", 0, 0)
    assert.same(
      { { "wall", -1, 0 }, { "floor", 0, -1 }, {} },
      { contact(1), contact(2), contact(3) }
    )
    assert.same({ {}, {} }, { contact(0), contact(-1) })
    move(0, 0)
    assert.same({}, contact(1))
  end)

  it("leaves the mover touching on that side alone", function()
    assert.is_nil(world:touching("mover", "right"))
    move(50, 0)
    assert.equal("wall", world:touching("mover", "right"))
    for _, side in ipairs { "left", "top", "bottom" } do
      assert.is_nil(world:touching("mover", side))
    end
  end)

  it("is blocked in y by an exact corner, and in x if a neighbour covers that face", function()
    world:add("tile", -20, 20, 10, 10)
    assert.same({ -20, 10, 1 }, { world:check("mover", -20, 20) })
    world:add("cover", -20, 10, 10, 10)
    assert.same({ -10, 20, 1 }, move(-20, 20))
  end)

  it("is blocked by a one-way from above only", function()
    world:configure("wall", { kind = "one_way" })
    assert.same({ 20, 0, 0 }, move(20, 0))
    assert.same({ 20, 50, 0 }, move(20, 50))
    assert.same({ 20, -200, 0 }, move(20, -200))
    assert.same({ 20, -110, 1 }, move(20, 0))
  end)

  it("counts a push-out as a contact, which resolve does not", function()
    world:set("mover", 12, 0, 10, 10)
    assert.same({ 10, 0 }, { world:resolve "mover" })
    assert.same({}, contact(1))
    world:set("mover", 12, 0, 10, 10)
    assert.same({ 5, 0, 1 }, move(5, 0))
    assert.same({ "wall", -1, 0 }, contact(1))
  end)

  describe("with a nudge", function()
    before_each(function()
      world:configure("mover", { nudge = 2 })
    end)

    it("slips round a corner missed by that much and no more", function()
      world:add("ledge", 8, -20, 5, 5)
      assert.same({ -2, -30, 0 }, { world:check("mover", 0, -30) })
      world:set("ledge", 7.5, -20, 5, 5)
      assert.same({ 0, -15, 1 }, move(0, -30))
    end)

    it("does not slip against its own sideways motion, nor into a blocker", function()
      world:add("ledge", 9, -15, 5, 5)
      assert.same({ 0.5, -10, 1 }, { world:check("mover", 0.5, -15) })
      world:add("post", -5, -10, 5, 10)
      assert.same({ 0, -10, 1 }, move(0, -30))
    end)

    it("does not slip off a ledge that gravity holds it on", function()
      world.gravity = { x = 0, y = 10 }
      world:add("ledge", 9, 10, 5, 5)
      assert.same({ 0, 0, 1 }, move(0, 5))
    end)
  end)

  it("ends at its 32nd deflection", function()
    world:add("other wall", -11, -100, 10, 200)
    world:configure("mover", { response = "bounce" })
    assert.same({ -1, 0, 32 }, move(1e12, 0))
  end)

  it("keeps the first 64 contacts", function()
    for i = 1, 100 do
      world:add(i, 0, 20, 10, 10)
    end
    assert.same({ 0, 10, 64 }, move(0, 50))
    assert.same({ { 64, 0, -1 }, {} }, { contact(64), contact(65) })
  end)

  it("follows at most 1,024 slopes", function()
    world:remove "wall"
    for i = 1, 1100 do
      world:add(i, 10 * i, 10 - 10 * i, 10, 10, { slope = { 0, 1 } })
    end
    assert.same({ 10240, -10240, 64 }, move(20000, 0))
  end)

  it("refuses bad arguments and changes nothing", function()
    move(50, 0)
    local calls = {
      { "move", "ghost", 0, 0 },
      { "move", "mover", 0 / 0, 0 },
      { "move", "mover", 0, math.huge },
      { "move", "mover", 0 },
      { "move", "mover", 0, 0, "slide" },
      { "check", "mover", {}, 0 },
      { "touching", "mover", "up" },
      { "fits", "mover", 0, 0, -1, 1 },
      { "resolve", "ghost" },
      { "contact", "mover", 1.5 },
    }
    for _, call in ipairs(calls) do
      assert.error_matches(function()
        world[call[1]](world, call[2], call[3], call[4], call[5], call[6])
      end, "bad argument")
      assert.same({ 10, 0, 10, 10 }, { world:rect "mover" })
      assert.same({ "wall", -1, 0 }, contact(1))
    end
  end)
end)
