local embedding = require("spec.support.embedding")

local files = {
  ["scene.lua"] = [[
    local speed, frames = tonumber(scene.args[1]), 0
    local hero = scene:add(Box(0, 0, 8, 8), { label = "hero", body = { kind = "actor" } })
    scene:on("update", function()
      scene.world:move(hero, hero.shape.x + speed, 0)
      frames = frames + 1
      if frames == 100 then print(hero.shape.x) end
    end)]],
  -- ThreadSanitizer holds a signal back until the C library is called, so the loop allocates.
  ["mods/spin/init.lua"] = [[scene:after(0.5, function() while true do local _ = {} end end)]],
}

describe("two runtimes on two threads", function()
  for way, argument in pairs({ ["the count hook"] = "", ["the timer signal"] = "timer" }) do
    it("keep their own scenes, and each stops its own runaway mod with " .. way, function()
      assert.equal(
        "mod spin: status 3\n100.0\nmod spin: status 3\n200.0\n",
        embedding.run("threads", argument, files)
      )
    end)
  end
end)
