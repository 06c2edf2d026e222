-- What the C API tells a tool: the inspector's details, and the digest of the state.
local embedding = require("spec.support.embedding")

local function play(steps, scene)
  return embedding.run("steps", "create load start " .. steps, { ["scene.lua"] = scene })
end

describe("an inspector", function()
  it("is given the body behind a decoration, with its velocity, contacts and fields", function()
    local scene = [[
      scene.world.gravity = Point(0, 100)
      scene:add(Box(0, 10, 90, 10), { name = "floor", body = true })
      local hero = scene:add(Box(0, 0, 10, 10), {
        name = "hero", body = { kind = "actor" }, visible = false, lives = 3, home = Point(1, 2) })
      scene.world:set_velocity(hero, 60, 0)
      scene:add(Box(0, 0, 50, 50), { name = "fog", fill = "gray" })]]
    assert.equal(
      "hero 1 0 11 10 -1 -\nbody\tactor\nvelocity\t60, 0\ncontact\tfloor, normal 0, -1\n"
        .. "home\tPoint(1, 2)\nlives\t3\n",
      play("frame inspect", scene)
    )
  end)

  it("is given the front one of decorations, and nothing where there is none", function()
    local scene = "for _, name in ipairs { 'back', 'front' } do "
      .. "scene:add(Box(0, 0, 9, 9), { name = name }) end"
    assert.matches("^front ", play("inspect", scene))
    assert.equal("none\nno details\n", play("inspect", ""))
  end)

  it("runs no script, and gets one line of valid text for each field", function()
    local scene = [[scene:add(Box(0, 0, 9, 9), { note = "a\nb\t\255",
      trap = setmetatable({}, { __tostring = error, __pairs = error, __len = error }) })]]
    local printed = play("inspect", scene)
    assert.matches("^[^\n]*\nnote\t[^\n\t]*\ntrap\t[^\n\t]*\n$", printed)
    assert.is_number(utf8.len(printed))
  end)
end)

describe("boxwood_digest", function()
  local SCENE = "local e = scene:add(Box(0, 0, 9, 9), { own = { 1 }, body = { kind = 'actor' } }) "

  it("is the same in every run, and changes nothing", function()
    assert.equal(play("digest", SCENE):rep(2), play("digest digest", SCENE))
  end)

  for _, change in ipairs({
    "e.shape = e.shape:offset(1e-9, 0)",
    "e.own[1] = 2",
    "storage.best = 1",
    "scene.shared.score = 1",
    "math.random()",
  }) do
    it("differs after " .. change, function()
      assert.not_equal(play("digest", SCENE), play("digest", SCENE .. change))
    end)
  end
end)
