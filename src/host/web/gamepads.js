// Gamepads in the browser's standard layout, with the window's names and dead zones.
import { setAxis, setKey } from "./game.js";

const MOST_PADS = 8;
const STICK_DEAD_ZONE = 0.2;
const TRIGGER_DEAD_ZONE = 0.05;
const TRIGGER_PRESSED = 0.5;
const STEPS = 1000;
const BUTTONS = `a b x y left_shoulder right_shoulder left_trigger right_trigger back start
  left_stick right_stick up down left right guide`.split(/\s+/);
const UNPLUGGED = { buttons: [], axes: [] };

const places = []; // the browser's index of each pad, by its number less 1

function pastDeadZone(tilt, zone) {
  return Math.min(Math.max((tilt - zone) / (1 - zone), 0), 1);
}

function read({ buttons, axes }, number) {
  const tilt = (name, value) => setAxis(number, name, Math.round(value * STEPS) / STEPS + 0);
  for (const [index, name] of BUTTONS.entries()) {
    const isTrigger = name.endsWith("trigger");
    const pull = pastDeadZone(buttons[index]?.value ?? 0, TRIGGER_DEAD_ZONE);
    if (isTrigger) tilt(name, pull);
    const isDown = isTrigger ? pull > TRIGGER_PRESSED : Boolean(buttons[index]?.pressed);
    setKey(`pad${number > 1 ? number : ""}_${name}`, isDown);
  }
  for (const [index, side] of ["left", "right"].entries()) {
    const [x = 0, y = 0] = axes.slice(2 * index);
    const reach = Math.max(Math.hypot(x, y), STICK_DEAD_ZONE);
    const gain = pastDeadZone(reach, STICK_DEAD_ZONE) / reach;
    tilt(`${side}_x`, x * gain);
    tilt(`${side}_y`, y * gain);
  }
}

// A page in a frame, or one that came over plain HTTP, may be refused them.
function connectedPads() {
  try {
    return navigator.getGamepads();
  } catch {
    return [];
  }
}

// Each pad takes the lowest free number.
export function poll() {
  const pads = connectedPads();
  for (let at = 0; at < MOST_PADS; at++) {
    places[at] ??= pads.find((pad) => pad && !places.includes(pad.index))?.index;
    if (places[at] === undefined) continue;
    const pad = pads[places[at]];
    read(pad ?? UNPLUGGED, at + 1);
    if (!pad) places[at] = undefined;
  }
}

// For after the game: a button that is still held from it does not count.
export function awaitPress(act, wasDown = true) {
  const isDown = connectedPads().some((pad) => pad?.buttons.some((button) => button.pressed));
  if (isDown && !wasDown) act();
  else requestAnimationFrame(() => awaitPress(act, isDown));
}
