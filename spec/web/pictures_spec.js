const assert = require("node:assert/strict");
const { execFileSync } = require("node:child_process");
const fs = require("node:fs");
const path = require("node:path");
const { after, describe, it } = require("node:test");
const browser = require("./browser.js");

const TOLERANCE = 64; // of 255, as two libraries smooth an edge differently

function pixelsOf(file) {
  return execFileSync("convert", [file, "-depth", "8", "rgb:-"], { maxBuffer: Infinity });
}

// The share of the pixels in which the page differs from the picture of `boxwood run`.
async function difference(name, scene, density = 1) {
  const expected = path.join(browser.PICTURES, `${name}-run.png`);
  fs.mkdirSync(browser.PICTURES, { recursive: true });
  browser.boxwood("run", scene, "--frames", "1", "--scale", `${density}`, "-o", expected);
  const png = fs.readFileSync(expected);
  const [width, height] = [16, 20].map((at) => png.readUInt32BE(at) / density);
  const options = { viewport: { width, height }, deviceScaleFactor: density };
  const shot = await browser.withTab(
    browser.exportScene(scene),
    (tab) => tab.screenshot(name),
    options,
  );
  const [ours, theirs] = [shot, expected].map(pixelsOf);
  assert.equal(ours.length, theirs.length);
  let count = 0;
  for (let at = 0; at < ours.length; at += 3) {
    count += [0, 1, 2].some((i) => Math.abs(ours[at + i] - theirs[at + i]) > TOLERANCE);
  }
  return count / (ours.length / 3);
}

function withArt(script) {
  const read = (name) => fs.readFileSync(path.join(browser.ROOT, name));
  const font = execFileSync("fc-match", ["-f", "%{file}", "DejaVu Serif"], { encoding: "utf8" });
  const art = fs
    .readdirSync(path.join(browser.ROOT, "scripts/games/platformer"))
    .filter((name) => /\.(png|t[ms]x)$/.test(name));
  return browser.folderOf({
    ...Object.fromEntries(art.map((name) => [name, read(`scripts/games/platformer/${name}`)])),
    "main.lua": `scene:setup { width = 400, height = 300, background = "#fed" }\n${script}`,
    "turned.jpg": read("spec/fuzz/seeds/media/turned.jpg"),
    "own.ttf": fs.readFileSync(font),
  });
}

const SHAPES = `
  for i = 0, 9 do scene:add(Box(10.3 + i * 17.7, 10.6, 17.7, 30), { fill = "navy", stroke = "none" }) end
  scene:add(Box(210, 10, 80, 40), { fill = "gold", stroke = "black", radius = 12 })
  scene:add(Box(300, 10, 80, 40), { fill = "#f008", stroke = Stroke { color = "black", dash = { 9, 5 } } })
  scene:add(Circle(50, 100, 30), { fill = "teal", stroke = Stroke { color = "red", dash = { 12, 6 } }, stroke_width = 5 })
  scene:add(Polygon { 100, 70, 180, 80, 150, 100, 170, 140, 110, 120 }, { fill = "plum", stroke = "black", stroke_width = 6 })
  scene:add(Path { 200, 80, 280, 80, 280, 140, 380, 140 }, { stroke = Stroke { color = "green", arrow = "both" }, stroke_width = 3, radius = 14 })
  scene:add(Box(20, 160, 90, 50), { body = { slope = { 0, 1 } }, fill = "brown" })
  scene:add(Circle(200, 1e9 + 270, 1e9), { fill = "black" })
  scene:on("draw", function(pen)
    pen:clip(Box(200, 170, 60, 40), function() pen:draw(Circle(200, 170, 55), { fill = "blue" }) end)
  end)`;

const IMAGES = `
  local sheet = Image "sprites.png"
  local part = sheet:crop(Box(0, 0, 16, 16))
  for i, look in ipairs {
    {}, { flip_x = true }, { flip_y = true, tint = "#0f08" }, { angle = math.pi / 2 }, { angle = 0.5 },
    { smooth = true }, { tile = true }, { tile = Point(32, 48), flip_x = true },
  } do
    scene:add(Box(20 + (i - 1) % 4 * 90, 20 + (i - 1) // 4 * 90, 64, 64), { fill = part:with(look) })
  end
  scene:add(Circle(60, 240, 32), { fill = part })
  scene:add(Box(120, 200, 96, 96), { fill = Image "turned.jpg" })`;

const TEXTS = `
  local prose = "A long line of plain words, hy\\u{AD}phen\\u{AD}ated here and Unbrokenforfartoolongtofit."
  scene:add(Box(10, 10, 150, 130), { label = Text(prose, { font = "own.ttf" }), fill = "white" })
  scene:add(Box(170, 10, 220, 130), { fill = "white", label = Text({
    Text("Bold", { bold = true, size = 30 }), " and ", Text("red words that wrap round", { color = "red" }),
  }, { font = "DejaVu Sans", size = 20 }) })
  scene:add(Box(10, 150, 150, 140), { fill = "white", label = Text("Turned", { font = "own.ttf", size = 24, angle = -0.6 }) })
  scene:add(Box(170, 150, 220, 140), { fill = "white", label = Text("שלום עולם, 123!", { font = "DejaVu Sans", size = 24 }) })`;

const LEVEL = `
  scene:load("level.tmx", { art = true, exact = true })
  scene.camera, scene.paused = Box(300, 200, 400, 300), true`;

after(browser.close);

describe("an exported page's picture is that of `boxwood run`", () => {
  for (const [name, scene, density, most] of [
    ["shapes", () => withArt(SHAPES), 1, 0.001],
    ["shapes-dense", () => withArt(SHAPES), 2, 0.001],
    ["images", () => withArt(IMAGES), 1, 0.001],
    ["texts", () => withArt(TEXTS), 2, 0.005],
    ["level", () => withArt(LEVEL), 1, 0.001],
    ["calendar", () => "scripts/drawing/calendar.lua", 1, 0.03],
  ]) {
    it(`for the ${name}`, async (test) => {
      const share = await difference(name, scene(), density);
      test.diagnostic(`${(share * 100).toFixed(3)}% of the pixels differ`);
      assert.ok(share <= most, `see ${browser.PICTURES}/${name}.png`);
    });
  }
});
