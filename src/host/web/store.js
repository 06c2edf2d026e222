// Keeps the scene's storage in the browser, as the text of a state file.
import { notify } from "./messages.js";

const LEAST_INTERVAL = 1000; // in milliseconds
const TIME_PER_SAVING_TIME = 100;

export class Store {
  #key;
  #saved = null;
  #nextSave = 0;
  #problem = "";

  // Pages that are opened from files share one origin, so each game needs a key of its own.
  constructor(id) {
    this.#key = `boxwood:${id}`;
  }

  load() {
    try {
      this.#saved = localStorage.getItem(this.#key);
    } catch (error) {
      this.#report(error);
    }
    return this.#saved;
  }

  isDue() {
    return performance.now() >= this.#nextSave;
  }

  // Only a change is written, so that an idle tab does not undo what was played in another.
  save(readState) {
    const started = performance.now();
    try {
      const state = readState();
      if (state !== this.#saved) localStorage.setItem(this.#key, state);
      this.#saved = state;
    } catch (error) {
      this.#report(error);
    }
    const taken = performance.now() - started;
    this.#nextSave = started + Math.max(LEAST_INTERVAL, taken * TIME_PER_SAVING_TIME);
  }

  #report({ message }) {
    if (message !== this.#problem) notify(`Progress cannot be saved: ${message}`);
    this.#problem = message;
  }
}
