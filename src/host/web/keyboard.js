// Keys under the names that the window gives them, and typed text.
import { send, setKey } from "./game.js";

const RENAMED = {
  " ": "space",
  ArrowLeft: "left",
  ArrowRight: "right",
  ArrowUp: "up",
  ArrowDown: "down",
  Enter: "return",
  Control: "ctrl",
  AltGraph: "alt",
  Meta: "super",
};
const NAMED_ALIKE = /^(Escape|Tab|Backspace|Insert|Delete|Home|End|PageUp|PageDown|Shift|Alt)$/;
// By their places on a US keyboard.
const MARKS = {
  Minus: "-",
  Equal: "=",
  BracketLeft: "[",
  BracketRight: "]",
  Backslash: "\\",
  Semicolon: ";",
  Quote: "'",
  Backquote: "`",
  Comma: ",",
  Period: ".",
  Slash: "/",
};

const field = document.getElementById("typing");
const held = new Map(); // names, by place; two places may share one

function nameOf({ code, key, shiftKey, altKey }) {
  if (/^(Digit|Numpad)\d$/.test(code)) return code.at(-1);
  if (code === "NumpadDecimal") return ".";
  if (RENAMED[key]) return RENAMED[key];
  if (NAMED_ALIKE.test(key) || /^[a-z]$/i.test(key)) return key.toLowerCase();
  const isPlain = (!shiftKey && !altKey) || code.startsWith("Numpad");
  if (isPlain && /^[!-~]$/.test(key)) return key;
  return /^Key[A-Z]$/.test(code) ? code.at(-1).toLowerCase() : MARKS[code];
}

function release(place) {
  const name = held.get(place);
  if (held.delete(place)) setKey(name, [...held.values()].includes(name));
}

function releaseAll() {
  for (const place of [...held.keys()]) release(place);
}

function press(event) {
  const name = event.isComposing ? undefined : nameOf(event);
  if (!name) return;
  // The browser keeps its shortcuts, and the field gets what is typed.
  const isTyped = !field.disabled && name !== "tab";
  if (!event.ctrlKey && !event.metaKey && !isTyped) event.preventDefault();
  if (held.has(event.code)) return;
  held.set(event.code, name);
  setKey(name, true);
}

function sendTyped(event) {
  if (event.isComposing) return;
  if (field.value) send("text", field.value);
  field.value = "";
}

// Only while the scene asks for it, or an input method would take keys for itself.
export function allowTyping(isWanted) {
  if (field.disabled !== Boolean(isWanted)) return;
  if (!isWanted) field.blur();
  field.disabled = !isWanted;
  field.focus();
}

export function listen() {
  addEventListener("keydown", press);
  // A Mac tells of no key that is let go while Command is held.
  addEventListener("keyup", (event) => (event.key === "Meta" ? releaseAll() : release(event.code)));
  addEventListener("blur", releaseAll);
  // A phone shows its keyboard only in answer to a tap.
  document.querySelector("canvas").addEventListener("click", () => field.focus());
  field.addEventListener("input", sendTyped);
  field.addEventListener("compositionend", sendTyped);
}
