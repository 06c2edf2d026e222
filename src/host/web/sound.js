// Plays the scene's voices through Web Audio.
import { ask } from "./game.js";
import { notify } from "./messages.js";
import { bytesAt, textAt } from "./wasm.js";

let audio;
const buffers = new Map(); // promises, by the keys of files
let playing = new Map(); // by the ids of voices
let listed;

// A browser keeps a page silent until the player has done something.
function openAudio() {
  audio = new AudioContext();
  for (const kind of ["keydown", "pointerdown", "pointerup"]) {
    addEventListener(kind, () => audio.resume(), true);
  }
  // A hidden page runs no frames.
  document.addEventListener("visibilitychange", () =>
    document.hidden ? audio.suspend() : audio.resume(),
  );
}

function decode(key, name, bytes) {
  if (!buffers.has(key)) {
    const failed = () => notify(`This browser cannot play ${name}`);
    buffers.set(key, audio.decodeAudioData(bytes.slice().buffer).catch(failed));
  }
  return buffers.get(key);
}

// The side that a voice leans away from is that much quieter, which no stock node does.
function connect(source, volume, pan) {
  const stereo = new GainNode(audio, { gain: volume, channelCountMode: "explicit" });
  const sides = new ChannelSplitterNode(audio, { numberOfOutputs: 2 });
  const speakers = new ChannelMergerNode(audio, { numberOfInputs: 2 });
  source.connect(stereo).connect(sides);
  for (const [side, gain] of [1 - pan, 1 + pan].entries()) {
    sides
      .connect(new GainNode(audio, { gain: Math.min(gain, 1) }), side)
      .connect(speakers, 0, side);
  }
  speakers.connect(audio.destination);
}

async function play(voice, decoding, volume, pan, loop) {
  const buffer = await decoding;
  if (!buffer || voice.isStopped) return;
  voice.source = new AudioBufferSourceNode(audio, { buffer, loop });
  connect(voice.source, volume, pan);
  voice.source.start();
}

function keepOnly(voices) {
  for (const [id, voice] of playing) {
    if (voices.has(id)) continue;
    voice.isStopped = true;
    voice.source?.stop();
  }
  playing = voices;
}

// Starts the voices that are new, and stops those that the scene no longer lists.
export function follow() {
  listed = new Map();
  ask("bw_web_pass_voices");
  keepOnly(listed);
}

export function stop() {
  keepOnly(new Map());
}

export const callbacks = {
  takeVoice(id, key, name, address, length, volume, pan, loop) {
    listed.set(id, playing.get(id) ?? {});
    if (playing.has(id)) return;
    if (!audio) openAudio();
    play(listed.get(id), decode(key, textAt(name), bytesAt(address, length)), volume, pan, loop);
  },
};
