// The runtime: loading the scene, loading it again when it restarts, its input and its frames.
import { notify } from "./messages.js";
import { byteLength, bytesAt, call, textAt } from "./wasm.js";

const WISH_QUIT = 1;
const WISH_RESTART = 2;
const MOST_RESTARTS = 100; // in a row, without a frame between

// As boxwood_activity. `isFresh` says that the scene has just been loaded.
export const activity = {};

let pack;
let runtime = 0;
let hasInput = false;
let toldSize = "";
let statePieces = [];
const held = new Map(); // the calls that tell a fresh runtime of held keys and tilted sticks
const leftOutMods = [];
const stateDecoder = new TextDecoder();

export const callbacks = {
  takeState(address, length) {
    statePieces.push(stateDecoder.decode(bytesAt(address, length), { stream: true }));
  },
  takeActivity(wish, mod, isAtRest, wantsSaving, wantsWheel, wantsTyping, isResizable) {
    Object.assign(activity, { isAtRest, wantsSaving, wantsWheel, wantsTyping, isResizable });
    activity.wantsToQuit = wish === WISH_QUIT;
    activity.wantsRestart = wish === WISH_RESTART;
    activity.wishingMod = textAt(mod);
  },
};

// Calls a C function on the runtime, and throws its error if it gives a status other than 0.
export function ask(name, ...values) {
  if (call(name, runtime, ...values)) throw new Error(textAt(call("boxwood_error", runtime)));
}

export function readState() {
  statePieces = [];
  ask("bw_web_pass_state");
  return statePieces.join("");
}

function start(state) {
  const seed = BigInt(pack.seed);
  const halves = [seed >> 32n, seed].map((half) => Number(BigInt.asIntN(32, half)));
  const limits = [pack.time_limit, pack.memory_limit].map((limit) => limit ?? Infinity);
  const hasMods = pack.mods.length > 0;
  call("boxwood_destroy", runtime);
  runtime = call("bw_web_create", pack.args, pack.settings, hasMods, ...halves, ...limits);
  if (!runtime) throw new Error("out of memory");
  if (state) ask("boxwood_read_state", "storage", state, byteLength(state));
  for (const input of held.values()) send(...input);
  ask("boxwood_load_file", pack.scene);
  if (hasMods) ask("boxwood_load_mods", pack.mods, leftOutMods);
  ask("boxwood_start");
  ask("bw_web_pass_activity");
  activity.isFresh = true;
  toldSize = "";
}

// A mod that never stops asking for a restart is left out, and the scene starts from `origin`.
function followRestarts(origin) {
  for (let count = 1; activity.wantsRestart; count++) {
    const isEndless = count % (MOST_RESTARTS + 1) === 0;
    if (isEndless) {
      const fault = "calls scene:restart() every time that it loads";
      if (!activity.wishingMod) throw new Error(`the scene ${fault}`);
      leftOutMods.push(activity.wishingMod);
      notify(`mod ${activity.wishingMod} is switched off: it ${fault}`);
    }
    start(isEndless ? origin : readState());
  }
}

export function load(unpacked, state) {
  pack = unpacked;
  start(state);
  followRestarts(state);
}

export function runFrame() {
  hasInput = activity.isFresh = false;
  ask("boxwood_run_frame");
  ask("bw_web_pass_activity");
  if (activity.wantsRestart) followRestarts(readState());
}

export function isIdle() {
  return activity.isAtRest && !hasInput;
}

// Calls boxwood_send_KIND. Input that the runtime refuses never happened.
export function send(kind, ...values) {
  hasInput = true;
  call(`boxwood_send_${kind}`, runtime, ...values);
}

function sendLasting(name, value, input) {
  if ((held.get(name)?.at(-1) ?? 0) === value) return;
  if (value) held.set(name, input);
  else held.delete(name);
  send(...input);
}

// These two send only a change.
export function setKey(name, isDown) {
  sendLasting(name, Number(isDown), ["key", name, Number(isDown)]);
}

export function setAxis(pad, name, value) {
  sendLasting(`${pad} ${name}`, value, ["axis", pad, name, value]);
}

export function tellSize(width, height) {
  if (!activity.isResizable || toldSize === `${width} ${height}`) return;
  toldSize = `${width} ${height}`;
  send("size", width, height);
}
