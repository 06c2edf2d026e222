const assert = require("node:assert/strict");
const fs = require("node:fs");
const path = require("node:path");
const { after, describe, it } = require("node:test");
const { gzipSync } = require("node:zlib");
const { ROOT, boxwood, close, exportScene, folderOf, play, withTab } = require("./browser.js");

const COUNTER = `
  storage.loads = (storage.loads or 0) + 1
  scene:on("key", function(key, down)
    if key == "r" and down then scene:restart() end
    if key == "q" then scene:quit() end
    if key == "e" then storage.loads = 99; error "broken" end
  end)
  print("load " .. storage.loads, scene:key_down "r")`;

after(close);

describe("an exported page", () => {
  it("of a small scene is under 700 KB gzipped, and carries its licences", () => {
    const page = fs.readFileSync(exportScene(folderOf("print(1)")));
    assert.ok(gzipSync(page).length < 700000, `${gzipSync(page).length} bytes`);
    for (const name of "Boxwood Lua Expat Jansson zlib Zstandard musl Emscripten".split(" ")) {
      assert.match(page.toString(), new RegExp(`= ${name} =+[^=]+(Permission|Redistribution)`));
    }
  });

  it("has the scene's files, links, mods, settings, seed and arguments", async () => {
    const folder = folderOf({
      "main.lua": `scene:on("start", function()
        print(require "lib.é", scene:read "same.txt", scene:read ".secret" == nil, scene.args[1],
          math.random(1e9), #scene:mods())
      end)`,
      "lib/é.lua": "return 'module'",
      "data/a.txt": "text",
      ".secret": "hidden",
      "mods/near/init.lua": `print(require("boxwood.mod").setting("speed", 1))`,
    });
    fs.symlinkSync("data/a.txt", path.join(folder, "same.txt"));
    const far = folderOf({ "far/init.lua": "print 'far'" });
    const flags = ["--mods", far, "--set", "near.speed=7", "--seed", "-9007199254740993"];
    const natively = boxwood("run", folder, "--mods", `${folder}/mods`, ...flags, "--", "arg");
    await withTab(exportScene(folder, ...flags, "--", "arg"), async (tab) => {
      for (const line of natively.trim().split("\n"))
        await tab.printed(line.replace("false", "true"));
    });
    assert.match(natively, /^far\n7\nmodule\ttext\tfalse\targ\t\d+\t2\n$/);
  });

  it("plays the platformer's world to the same bits as `run`", async () => {
    const folder = folderOf(`
      scene:load("level.tmx", { exact = true })
      local world = scene.world
      world.gravity = Point(0, 900)
      for i = 1, 50 do
        world:add(i, 40 * i, 0, 9, 9, { kind = "actor", velocity = { math.random(-99, 99), 0 } })
      end
      for _ = 1, 300 do world:step(1 / 60) end
      for i = 1, 50 do print(("%a %a"):format(world:rect(i))) end`);
    for (const name of ["level.tmx", "tiles.tsx"]) {
      fs.copyFileSync(path.join(ROOT, "scripts/games/platformer", name), path.join(folder, name));
    }
    const lines = boxwood("run", folder).trim().split("\n");
    assert.equal(new Set(lines).size, 50);
    await withTab(exportScene(folder), async (tab) => {
      for (const line of lines) await tab.printed(line);
    });
  });

  it("reads every kind of level, and scripts and data in other encodings", async () => {
    const script = `for _, name in ipairs { "map.tmx", "map.tmj", "art.tmx", "rooms.world", "game.ldtk" } do
        print(name, #scene:load(name, { art = true, exact = true }))
      end
      print("日本", scene:read("old.txt", { encoding = "windows-1252" }))`;
    const folder = folderOf({
      "main.lua": Buffer.from(`\ufeff${script}`, "utf16le"),
      "old.txt": Buffer.from([0x80, 0xe9]),
    });
    for (const samples of ["neighbours", "seeds/level", "seeds/world", "seeds/ldtk"]) {
      fs.cpSync(path.join(ROOT, "spec/fuzz", samples), folder, { recursive: true });
    }
    const lines = boxwood("run", folder).trim().split("\n");
    assert.equal(lines.at(-1), "日本\t€é");
    await withTab(exportScene(folder), async (tab) => {
      for (const line of lines) await tab.printed(line);
    });
  });

  it("keeps storage through a reload, a restart and quitting, for each id apart", () => {
    const folder = folderOf(COUNTER);
    const [first, again, other] = ["a", "a", "b"].map((id) => exportScene(folder, "--id", id));
    return withTab(first, async (tab) => {
      await tab.printed("load 1\tfalse");
      await tab.page.reload();
      await tab.printed("load 2\tfalse");
      await tab.page.keyboard.down("r");
      await tab.printed("load 3\ttrue");
      await tab.page.keyboard.press("q");
      await tab.page.click("text=Play again");
      await tab.printed("load 4\tfalse");
      await tab.page.keyboard.press("q");
      await tab.page.waitForSelector("text=Play again");
      await tab.page.keyboard.press("Enter");
      await tab.printed("load 5\tfalse");
      await tab.visit(other);
      await tab.printed("load 1\tfalse");
      await tab.visit(again);
      await tab.printed("load 6\tfalse");
    });
  });

  it("shows an error with its file and line, and keeps the storage from before it", () =>
    play(COUNTER, async (tab) => {
      await tab.printed("load 1\tfalse");
      await tab.page.keyboard.press("e");
      assert.match(await tab.shown("error"), /^main\.lua:6: broken/);
      await tab.screenshot("error");
      await tab.page.reload();
      await tab.printed("load 2\tfalse");
    }));

  it("leaves storage alone that it cannot read", () =>
    play(
      COUNTER,
      async (tab) => {
        assert.match(await tab.shown("error"), /storage/);
        assert.equal(await tab.page.evaluate(() => localStorage["boxwood:a"]), "{ damaged");
      },
      { flags: ["--id", "a"], before: () => (localStorage["boxwood:a"] = "{ damaged") },
    ));

  it("plays on when the browser has no room for storage, and says so", () =>
    play(
      `storage.big = ("x"):rep(6e6); scene:after(0.1, function() print "playing" end)`,
      async (tab) => {
        assert.match(await tab.shown("notice"), /^Progress cannot be saved/);
        await tab.printed("playing");
      },
    ));

  for (const [what, script, message] of [
    [
      "runs away",
      "\nwhile true do pcall(function() while true do end end) end",
      /:2: .*time limit/,
    ],
    ["fills memory", "local t = {}\nfor i = 1, 1e9 do t[i] = ('x'):rep(1e6) .. i end", /memory/],
    ["recurses", "local function f() return ('a'):gsub('.', f) end\nf()", /stack overflow/],
    ["restarts for ever", "scene:restart()", /every time that it loads/],
  ]) {
    it(`stops a script that ${what}`, () =>
      play(script, async (tab) => assert.match(await tab.shown("error"), message), {
        flags: ["--time-limit", "1", "--memory-limit", "32"],
      }));
  }

  it("switches off mods that fail, and plays on", () =>
    play(
      {
        "main.lua": `scene:after(0.1, function() print "playing" end)`,
        "mods/bad/init.lua": "error 'oops'",
        "mods/dizzy/init.lua": "scene:restart()",
      },
      async (tab) => {
        await tab.printed("playing");
        assert.match(await tab.shown("notice"), /mods\/bad\/init.lua:1: oops[^]*dizzy is switched/);
      },
    ));

  it("keeps markup in a script, a title, a name and an error as text", () => {
    const markup = "</script></title><!--<img src=x onerror=alert(1)>";
    return play(
      {
        "main.lua": `scene:setup { title = "${markup}" }
          scene:after(0.1, function() error("${markup}") end)`,
        "<script>.txt": markup,
      },
      async (tab) => {
        assert.ok((await tab.shown("error")).includes(markup));
        assert.equal(await tab.page.title(), markup);
        assert.equal(await tab.page.locator("img").count(), 0);
      },
      { flags: ["--id", "<!--<img src=x>"] },
    );
  });

  it("plays WAV and Ogg at their volume and pan, until they are stopped", () => {
    const media = (name) => fs.readFileSync(path.join(ROOT, "spec/fuzz/seeds/media", name));
    // Tells which of the speakers have sounded in the last tenth of a second.
    const eavesdrop = () => {
      const { connect } = AudioNode.prototype;
      const ears = [];
      AudioNode.prototype.connect = function (to, ...rest) {
        if (to instanceof AudioDestinationNode) {
          const sides = connect.call(this, new ChannelSplitterNode(this.context));
          const ear = (side) => connect.call(sides, new AnalyserNode(this.context), side);
          ears.splice(0, 2, ear(0), ear(1));
        }
        return connect.call(this, to, ...rest);
      };
      const samples = new Float32Array(2048);
      const hears = (ear) => (ear.getFloatTimeDomainData(samples), samples.some((at) => at > 0.01));
      setInterval(() => console.log(`hears ${ears.map(hears)}`), 50);
    };
    return play(
      {
        "main.lua": `local voice
          scene:on("key", function(key, down)
            if not down then return end
            if voice then scene:off(voice) end
            voice = key == "w" and Sound("a.wav"):play { loop = true, pan = -1 }
              or key == "o" and Sound("a.ogg"):play { loop = true, volume = 0.9 }
          end)
          print "ready"`,
        "a.wav": media("beep.wav"),
        "a.ogg": media("beep.ogg"),
      },
      async (tab) => {
        await tab.printed("ready");
        for (const [key, heard] of Object.entries({
          w: "true,false",
          o: "true,true",
          s: "false,false",
        })) {
          await tab.page.keyboard.press(key);
          await tab.printed(`hears ${heard}`);
        }
      },
      { before: eavesdrop },
    );
  });
});
