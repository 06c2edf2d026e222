// Exports scenes with the built boxwood, and opens the pages from their files in headless Chromium.
const assert = require("node:assert/strict");
const { execFileSync } = require("node:child_process");
const fs = require("node:fs");
const os = require("node:os");
const path = require("node:path");
const { pathToFileURL } = require("node:url");
const { chromium } = require("playwright-core");

const ROOT = path.resolve(__dirname, "../..");
const BUILD = process.env.BOXWOOD_BUILD ?? path.join(ROOT, "build");
const PICTURES = path.join(BUILD, "web/pictures");
const PATIENCE = 30000; // in milliseconds

const scratch = fs.mkdtempSync(path.join(os.tmpdir(), "boxwood-"));
let browser;

function boxwood(...words) {
  return execFileSync(path.join(BUILD, "boxwood"), words, { cwd: ROOT, encoding: "utf8" });
}

// A new folder of files, given by name, or of just a main.lua.
function folderOf(files) {
  const folder = fs.mkdtempSync(path.join(scratch, "game-"));
  for (const [name, bytes] of Object.entries(files.length ? { "main.lua": files } : files)) {
    fs.mkdirSync(path.dirname(path.join(folder, name)), { recursive: true });
    fs.writeFileSync(path.join(folder, name), bytes);
  }
  return folder;
}

function exportScene(scene, ...flags) {
  const file = path.join(fs.mkdtempSync(path.join(scratch, "page-")), "game.html");
  boxwood("export", scene, "-o", file, ...flags);
  return file;
}

class Tab {
  lines = []; // that the scene has printed
  faults = []; // of the page itself

  constructor(page) {
    this.page = page;
    page.setDefaultTimeout(PATIENCE);
    page.on("console", (message) => message.type() === "log" && this.lines.push(message.text()));
    page.on("pageerror", (error) => this.faults.push(error.stack));
    page.on("request", (request) => {
      if (!request.isNavigationRequest()) this.faults.push(`asked for ${request.url()}`);
    });
  }

  async visit(file) {
    this.lines = [];
    await this.page.goto(pathToFileURL(file).href);
  }

  // Waits for a line, and forgets it and those before it. Gives the pattern's match.
  async printed(wanted) {
    const matches = (line) => (wanted.exec ? wanted.exec(line) : line === wanted);
    for (const deadline = Date.now() + PATIENCE; !this.lines.some(matches);) {
      const error = await this.page.textContent("#error");
      assert.ok(Date.now() < deadline && !error, `no ${wanted} in ${this.lines}. ${error}`);
      await this.page.waitForTimeout(10);
    }
    return matches(this.lines.splice(0, this.lines.findIndex(matches) + 1).at(-1));
  }

  shown(id) {
    return this.page.locator(`#${id}:not(:empty)`).textContent();
  }

  // Keeps it among the build's files, to be looked at, and gives its path.
  async screenshot(name) {
    const file = path.join(PICTURES, `${name}.png`);
    await this.page.waitForFunction(() => document.querySelector("canvas").style.width);
    await this.page.evaluate(async () => {
      for (let frame = 0; frame < 5; frame++) await new Promise(requestAnimationFrame);
    });
    await this.page.screenshot({ path: file });
    return file;
  }
}

// Calls `use` with a tab of a fresh profile. `before` runs in the page ahead of its own scripts.
async function withTab(file, use, { before, ...options } = {}) {
  const program = process.env.CHROMIUM ?? "chromium";
  browser ??= await chromium.launch({
    executablePath: execFileSync("which", [program], { encoding: "utf8" }).trim(),
    args: ["--disable-gpu", "--disable-quic"],
  });
  const viewport = { width: 400, height: 300 };
  const context = await browser.newContext({ viewport, offline: true, ...options });
  try {
    if (before) await context.addInitScript(before);
    const tab = new Tab(await context.newPage());
    await tab.visit(file);
    const result = await use(tab);
    assert.deepEqual(tab.faults, []);
    return result;
  } finally {
    await context.close();
  }
}

function play(files, use, { flags = [], ...options } = {}) {
  return withTab(exportScene(folderOf(files), ...flags), use, options);
}

async function close() {
  await browser?.close();
  fs.rmSync(scratch, { recursive: true });
}

module.exports = { PICTURES, ROOT, boxwood, close, exportScene, folderOf, play, withTab };
