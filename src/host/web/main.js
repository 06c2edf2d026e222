// Starts the game that is packed into this page, and paces its frames.
import * as canvas from "./canvas.js";
import * as game from "./game.js";
import * as gamepads from "./gamepads.js";
import * as images from "./images.js";
import * as keyboard from "./keyboard.js";
import * as messages from "./messages.js";
import { unpackGame, unpackWasm } from "./pack.js";
import * as pointer from "./pointer.js";
import * as sound from "./sound.js";
import { Store } from "./store.js";
import * as text from "./text.js";
import { startWasm } from "./wasm.js";

// In milliseconds.
const STEP = 1000 / 60;
const LONGEST_CATCH_UP = 100; // beyond it, the scene slows down instead

let store;
let nextFrame = 0;
let isMoving = true;
let lacksImages = false;
let isOver = false;

function end() {
  isOver = true;
  sound.stop();
}

// Wraps whatever runs the scene. What was stored before an error stays as it is.
function guarded(job) {
  return async (...values) => {
    try {
      if (!isOver) await job(...values);
    } catch (error) {
      end();
      messages.showError(error.message);
    }
  };
}

function afterFrame() {
  const { isFresh, wantsSaving, wantsToQuit } = game.activity;
  if (isFresh) {
    canvas.frameAfresh();
    sound.stop();
  }
  if (wantsSaving || wantsToQuit || isFresh || store.isDue()) store.save(game.readState);
  if (wantsToQuit) {
    end();
    const button = messages.offerToPlayAgain();
    gamepads.awaitPress(() => button.click());
  } else {
    sound.follow();
    keyboard.allowTyping(game.activity.wantsTyping);
  }
}

function runDueFrames(now) {
  const started = performance.now();
  nextFrame = Math.max(nextFrame, now - LONGEST_CATCH_UP);
  // Being a little late earns no second frame, or a 60 Hz display would get two and none.
  do {
    pointer.sendMove();
    game.runFrame();
    afterFrame();
    nextFrame += STEP;
  } while (nextFrame + STEP / 2 < now && performance.now() - started < 2 * STEP && !isOver);
}

const tick = guarded(async (now) => {
  const isResized = canvas.fitToWindow();
  game.tellSize(innerWidth, innerHeight);
  gamepads.poll();
  pointer.sendMove();
  // A scene at rest may still draw by the clock, so its picture has to hold still too.
  const isAwake = isMoving || !game.isIdle();
  const isDue = isAwake && now >= nextFrame && canvas.isFramed();
  if (!isAwake) nextFrame = now;
  if (isDue) runDueFrames(now);
  await images.decoded();
  if (isDue || isResized || !canvas.isFramed()) {
    isMoving = canvas.draw(isResized || lacksImages);
    lacksImages = images.areDecoding();
  }
  requestAnimationFrame(tick);
});

guarded(async () => {
  const [binary, pack] = await Promise.all([unpackWasm(), unpackGame()]);
  const parts = [canvas, game, images, messages, sound, text];
  const callbacks = Object.assign({}, ...parts.map((part) => part.callbacks));
  await Promise.all([startWasm(binary, callbacks, pack.files), text.loadFonts(pack.files)]);
  document.title = pack.id;
  store = new Store(pack.id);
  game.load(pack, store.load());
  afterFrame();
  keyboard.listen();
  pointer.listen();
  // A phone gives no further warning before it drops a hidden page.
  const save = guarded(() => store.save(game.readState));
  addEventListener("pagehide", save);
  document.addEventListener("visibilitychange", save);
  requestAnimationFrame((now) => tick((nextFrame = now)));
})();
