// The same scripts in an exported page and in `boxwood run`, by turns. Each prints a line before
// and after its work, and the time between the two lines is taken.
const { spawn } = require("node:child_process");
const path = require("node:path");
const readline = require("node:readline");
const { close, exportScene, folderOf, withTab } = require("../spec/web/browser.js");

const ROUNDS = 5;

const crowd = (count, body) => `
  local world = World { gravity = { 0, ${body.includes("bounce") ? 0 : 600} } }
  local side = math.sqrt(${count}) * 30
  for i, wall in ipairs { { 0, side, side, 9 }, { 0, -9, side, 9 }, { -9, 0, 9, side }, { side, 0, 9, side } } do
    world:add(-i, table.unpack(wall))
  end
  for i = 0, ${count} - 1 do
    world:add(i, i * 30 % (side - 10), i * 30 // side * 30, 8, 8,
      { kind = "actor", ${body}, velocity = { math.random(-90, 90), math.random(-90, 90) } })
  end
  local function work() for _ = 1, 2e6 / ${count} do world:step(1 / 60) end end`;

const CASES = [
  ["step, 10,000 bouncing", 3, crowd(10000, `response = "bounce"`)],
  ["step, 1,000 falling", 3, crowd(1000, `response = "slide"`)],
  [
    "arithmetic in Lua",
    "",
    "local function work() local x = 0 for i = 1, 3e7 do x = x + i % 7 end end",
  ],
];

// Output to a pipe waits in a buffer, and a warning does not.
async function timeNatively(folder) {
  const program = path.join(process.env.BOXWOOD_BUILD, "boxwood");
  const { stderr } = spawn(program, ["run", folder, "--frames", "40", "--time-limit", "100"]);
  const times = [];
  for await (const line of readline.createInterface(stderr)) {
    if (/(start|end)$/.test(line)) times.push(performance.now());
  }
  return times[1] - times[0];
}

function timeInPage(file) {
  const before = () => {
    window.times = [];
    console.warn = () => window.times.push(performance.now());
  };
  const use = async ({ page }) => {
    await page.waitForFunction(() => window.times.length === 2);
    return page.evaluate(() => window.times[1] - window.times[0]);
  };
  return withTab(file, use, { before });
}

(async () => {
  for (const [name, target, script] of CASES) {
    const folder = folderOf(
      `${script}\nscene:after(0.5, function() warn "start" work() warn "end" end)`,
    );
    const file = exportScene(folder, "--time-limit", "100");
    let native = Infinity;
    let page = Infinity;
    for (let round = 0; round < ROUNDS; round++) {
      native = Math.min(native, await timeNatively(folder));
      page = Math.min(page, await timeInPage(file));
    }
    const figures = `${page.toFixed(0)} ms / ${native.toFixed(0)} ms = ${(page / native).toFixed(2)}`;
    console.log(`${name.padEnd(24)}page / native: ${figures}${target && `, target ${target}`}`);
  }
  await close();
})();
