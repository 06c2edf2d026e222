const assert = require("node:assert/strict");
const { after, describe, it } = require("node:test");
const { close, play } = require("./browser.js");

const ECHO = `
  scene:setup { width = 200, height = 150, wheel = true }
  local box = scene:add(Box(10, 10, 40, 40), { fill = "teal", draggable = true })
  scene:on("key", print)
  scene:on("wheel", function(dx, dy) print("wheel", dx, dy) end)
  scene:on("pointer", function(action, point, button)
    print(("%s %.0f %.0f %d"):format(action, point.x, point.y, button))
  end)
  scene:on("drag", function(_, proposed, phase)
    print(("%s at %.0f %.0f"):format(phase, proposed.x, proposed.y))
  end)
  scene:after(0, function() print "ready" end)`;

after(close);

describe("input in an exported page", () => {
  it("names keys as the window does, and repeats none", () =>
    play(ECHO, async (tab) => {
      await tab.printed("ready");
      const { keyboard } = tab.page;
      const names = { ArrowLeft: "left", Space: "space", Enter: "return", KeyW: "w", Digit7: "7" };
      for (const [key, name] of Object.entries({ ...names, Tab: "tab", Slash: "/" })) {
        await keyboard.press(key);
        await tab.printed(`${name}\ttrue`);
        await tab.printed(`${name}\tfalse`);
      }
      for (const key of ["ShiftLeft", "ShiftRight", "Slash", "Slash", "KeyA"]) {
        await keyboard.down(key);
      }
      await keyboard.up("ShiftLeft");
      await keyboard.up("KeyA");
      await tab.printed("shift\ttrue");
      await tab.page.evaluate(() => dispatchEvent(new Event("blur")));
      const rest = ["/\ttrue", "a\ttrue", "a\tfalse", "shift\tfalse", "/\tfalse"];
      for (const line of rest) assert.equal((await tab.printed(/.+/))[0], line);
    }));

  it("drags with the mouse, and passes on its other buttons and its wheel", () =>
    play(ECHO, async (tab) => {
      await tab.printed("ready");
      const { mouse } = tab.page;
      await mouse.move(60, 60);
      await mouse.down();
      await mouse.move(260, 160, { steps: 4 });
      await mouse.up();
      await tab.printed("down 30 30 1");
      await tab.printed("end at 110 60");
      await mouse.click(20, 280, { button: "right" });
      await tab.printed("up 10 140 2");
      await mouse.wheel(0, 200);
      await tab.printed("wheel\t0.0\t2.0");
    }));

  it("drags with a finger on a phone, whose every pixel it fills", () =>
    play(
      ECHO,
      async (tab) => {
        await tab.printed("ready");
        const size = await tab.page.$eval("canvas", ({ width, height }) => [width, height]);
        assert.deepEqual(size, [1200, 2400]);
        // The picture is twice its size, and so begins 250 down.
        const device = await tab.page.context().newCDPSession(tab.page);
        const touch = (type, ...touchPoints) =>
          device.send("Input.dispatchTouchEvent", { type, touchPoints });
        await touch("touchStart", { x: 60, y: 310 });
        for (const x of [100, 180, 260]) await touch("touchMove", { x, y: 410 });
        await touch("touchEnd");
        await tab.printed("down 30 30 1");
        await tab.printed("end at 110 60");
        await tab.screenshot("phone");
      },
      {
        viewport: { width: 400, height: 800 },
        deviceScaleFactor: 3,
        isMobile: true,
        hasTouch: true,
      },
    ));

  it("reads gamepads, and releases one that is unplugged", () =>
    play(
      `scene:on("key", function(key, down)
         print(key, down, scene:axis "left_x", scene:axis("right_trigger", 2))
       end)`,
      async (tab) => {
        const plug = (pads) => tab.page.evaluate((given) => (window.pads = given), pads);
        const second = { index: 2, axes: [], buttons: [] };
        await plug([{ index: 0, axes: [0.6, 0], buttons: [{ pressed: true }] }, null, second]);
        await tab.printed(/^pad_a\ttrue\t0.5\t0/);
        await plug([null, null, { ...second, buttons: [...Array(7).fill({}), { value: 1 }] }]);
        await tab.printed(/^pad_a\tfalse\t0/);
        await tab.printed(/^pad2_right_trigger\ttrue\t0.0\t1/);
      },
      { before: () => (navigator.getGamepads = () => window.pads ?? []) },
    ));

  it("gives typed text and the window's size to a scene that asks", () =>
    play(
      `scene:setup { width = 50, height = 50, typing = true, resizable = true }
       scene:on("typed", print)
       scene:on("resize", function(width, height) print(("%d by %d"):format(width, height)) end)`,
      async (tab) => {
        await tab.printed("400 by 300");
        await tab.page.keyboard.type("Q");
        await tab.page.keyboard.insertText("日本");
        await tab.printed("Q");
        await tab.printed("日本");
        await tab.page.setViewportSize({ width: 500, height: 320 });
        await tab.printed("500 by 320");
      },
    ));
});
