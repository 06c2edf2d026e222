// What the page tells the player, always as plain text, and what it leaves in the console.
import { bytesAt, textAt } from "./wasm.js";

const NOTICE_TIME = 12000; // in milliseconds

const printDecoder = new TextDecoder();
let unfinishedLine = "";
let noticeTimer;

export function showError(message) {
  console.error(message);
  document.getElementById("error").textContent = message;
}

// Shows the first line for a while.
export function notify(message) {
  console.warn(message);
  const notice = document.getElementById("notice");
  const line = `${message.split("\n", 1)[0]}\n`;
  if (!notice.textContent.includes(line)) notice.append(line);
  clearTimeout(noticeTimer);
  noticeTimer = setTimeout(() => notice.replaceChildren(), NOTICE_TIME);
}

export function offerToPlayAgain() {
  const button = document.getElementById("again");
  button.hidden = false;
  button.focus();
  button.addEventListener("click", () => location.reload());
  addEventListener("keydown", ({ key, repeat }) => {
    if (!repeat && (key === "Enter" || key === " ")) button.click();
  });
  return button;
}

export const callbacks = {
  print(address, length) {
    const text = printDecoder.decode(bytesAt(address, length), { stream: true });
    const lines = (unfinishedLine + text).split("\n");
    unfinishedLine = lines.pop();
    for (const line of lines) console.log(line);
  },
  warn: (message) => console.warn(textAt(message)),
  modFailed: (report) => notify(textAt(report)),
};
