// The mouse, a pen or the first finger, and the wheel.
import { element, inScene, isFramed } from "./canvas.js";
import { activity, send } from "./game.js";

// As boxwood_pointer_action.
const DOWN = 0;
const UP = 1;
const MOVE = 2;
const BUTTON_COUNT = 3; // the bits of an event's `buttons` are in the order of Boxwood's numbers
const NOTCH = [100, 3, 1]; // in pixels, lines and pages

let place;
let hasMoved = false;
let heldButtons = 0;

// However often the pointer moves, the scene hears of it once a frame.
export function sendMove() {
  if (!hasMoved || !isFramed()) return;
  hasMoved = false;
  send("pointer", MOVE, ...inScene(...place), 0);
}

function setButtons(buttons) {
  if (buttons === heldButtons || !isFramed()) return;
  sendMove();
  for (let bit = 0; bit < BUTTON_COUNT; bit++) {
    if ((((buttons ^ heldButtons) >> bit) & 1) === 0) continue;
    send("pointer", (buttons >> bit) & 1 ? DOWN : UP, ...inScene(...place), bit + 1);
  }
  heldButtons = buttons;
}

// A second button comes as a move.
function follow(event) {
  if (!event.isPrimary) return;
  if (event.type === "pointerdown") element.setPointerCapture(event.pointerId);
  hasMoved ||= event.clientX !== place?.[0] || event.clientY !== place?.[1];
  place = [event.clientX, event.clientY];
  setButtons(event.buttons);
}

function turnWheel(event) {
  if (!activity.wantsWheel || event.ctrlKey) return;
  event.preventDefault();
  sendMove();
  send("wheel", event.deltaX / NOTCH[event.deltaMode], event.deltaY / NOTCH[event.deltaMode]);
}

export function listen() {
  for (const kind of ["pointerdown", "pointermove", "pointerup"]) {
    element.addEventListener(kind, follow);
  }
  element.addEventListener("pointercancel", () => setButtons(0));
  addEventListener("blur", () => setButtons(0));
  element.addEventListener("wheel", turnWheel, { passive: false });
  element.addEventListener("contextmenu", (event) => event.preventDefault());
}
