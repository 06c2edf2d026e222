// Measures, breaks and paints text in the browser's fonts, or in those of the game.
import { pen, setFill } from "./canvas.js";
import { byteLength, bytesAt, textAt, wasm } from "./wasm.js";

// All text is set at one size and then scaled, so that it fits alike at every zoom.
const SET_SIZE = 100;
const MOST_KEPT_WIDTHS = 20000;
const FONT_SIGNATURES = ["\0\x01\0\0", "true", "OTTO"];
const GENERIC_FAMILY = /^(serif|sans-serif|monospace|cursive|fantasy|system-ui)$/i;
const RIGHT_TO_LEFT = 1;
const EITHER_DIRECTION = 2;
const BEGINS_RIGHT_TO_LEFT = /^\P{L}*(?=\p{L})[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufeff]/u;
const BREAKS_AFTER = /[ \u00ad\u200b\u3000\u2010\u2013\u2014、。，！？）」』-]$/u;
const SOFT_HYPHEN = "\u00ad";

const ruler = new OffscreenCanvas(1, 1).getContext("2d");
const words = new Intl.Segmenter(undefined, { granularity: "word" });
const characters = new Intl.Segmenter();
const widths = new Map();
const packedFonts = [];
const familiesOfFiles = new Map();
let spans = []; // that the C side has handed over, each with its `start` in the whole text

// A script measures as it runs, and a browser loads fonts only between scripts.
export function loadFonts(files) {
  const isFont = ({ bytes }) =>
    bytes && FONT_SIGNATURES.includes(String.fromCharCode(...bytes.subarray(0, 4)));
  const load = async ({ bytes }, index) => {
    const family = `boxwood-font-${index}`;
    document.fonts.add(await new FontFace(family, bytes).load());
    packedFonts.push({ family, bytes });
  };
  return Promise.allSettled(files.filter(isFont).map(load));
}

function familyOfFile(key, bytes) {
  const isSame = (font) =>
    font.bytes.length === bytes.length && font.bytes.every((byte, at) => byte === bytes[at]);
  if (!familiesOfFiles.has(key)) familiesOfFiles.set(key, packedFonts.find(isSame)?.family);
  return familiesOfFiles.get(key);
}

function cssFont(family, bold, italic) {
  const name = family && (GENERIC_FAMILY.test(family) ? family : `"${CSS.escape(family)}"`);
  const style = `${italic ? "italic " : ""}${bold ? "bold " : ""}`;
  return `${style}${SET_SIZE}px ${name ? `${name}, ` : ""}sans-serif`;
}

function widthOf({ font, size }, text) {
  const key = `${font}\n${text}`;
  if (!widths.has(key)) {
    if (widths.size >= MOST_KEPT_WIDTHS) widths.clear();
    Object.assign(ruler, { font, textRendering: "geometricPrecision" });
    widths.set(key, ruler.measureText(text).width);
  }
  return (widths.get(key) * size) / SET_SIZE;
}

function widthBetween(from, to, ending = "") {
  let width = 0;
  for (const span of spans) {
    const end = span.start + span.text.length;
    if (span.start >= to || end <= from) continue;
    const piece = span.text.slice(Math.max(from - span.start, 0), to - span.start);
    width += widthOf(span, to <= end ? piece + ending : piece);
  }
  return width;
}

// Without the spaces at its end, and with a hyphen in place of a soft one.
function widthOfLine(text, from, to, mayHyphenate) {
  if (mayHyphenate && to < text.length && text[to - 1] === SOFT_HYPHEN) {
    return widthBetween(from, to - 1, "-");
  }
  let end = to;
  while (end > from && text[end - 1] === " ") end--;
  return widthBetween(from, end);
}

// Where lines may end. Words that touch are those of Thai, Chinese and their like.
function placesToBreak(text, withinWords) {
  const places = [];
  let last;
  for (const piece of (withinWords ? characters : words).segment(text)) {
    const isFree = withinWords || (last?.isWordLike && piece.isWordLike);
    if (last && piece.segment[0] !== " " && (isFree || BREAKS_AFTER.test(last.segment))) {
      places.push(piece.index);
    }
    last = piece;
  }
  return [...places, text.length];
}

// Gives the end and the width of each line. A word that is too long for one is broken within.
function* linesOf(text, room, withinWords) {
  const whole =
    room === Infinity ? widthBetween(0, text.length) : widthOfLine(text, 0, text.length);
  if (whole <= room) return yield [text.length, whole];
  const finest = placesToBreak(text, true);
  const kinds = withinWords ? [finest] : [placesToBreak(text, false), finest];
  for (let from = 0; from < text.length;) {
    const widthTo = (to) => widthOfLine(text, from, to, !withinWords);
    let end;
    for (const places of kinds) {
      let at = places.findIndex((place) => place > from);
      if (places !== finest && widthTo(places[at]) > room) continue;
      while (at + 1 < places.length && widthTo(places[at + 1]) <= room) at++;
      end = places[at];
      break;
    }
    yield [end, widthTo(end)];
    from = end;
  }
}

export const callbacks = {
  takeSpan(address, length, family, fontKey, font, fontLength, size, color, bold, italic) {
    const name = fontKey ? familyOfFile(fontKey, bytesAt(font, fontLength)) : textAt(family);
    const last = spans.at(-1);
    const start = last ? last.start + last.text.length : 0;
    const text = textAt(address, length);
    spans.push({ text, start, size, color, font: cssFont(name, bold, italic) });
  },
  breakLines(paragraph, room, withinWords, wanted) {
    const text = spans.map((span) => span.text).join("");
    const direction = wanted === EITHER_DIRECTION ? BEGINS_RIGHT_TO_LEFT.test(text) : wanted;
    let from = 0;
    for (const [end, width] of linesOf(text, room, withinWords)) {
      const length = byteLength(text.slice(from, end));
      if (!wasm._bw_web_take_line(paragraph, length, width, direction)) break;
      from = end;
    }
    spans = [];
  },
  paintText(x, y, angle, shareBefore, direction) {
    let left = -shareBefore * widthBetween(0, Infinity);
    pen.textAlign = "left";
    pen.textRendering = "geometricPrecision";
    pen.direction = direction === RIGHT_TO_LEFT ? "rtl" : "ltr";
    for (const span of direction === RIGHT_TO_LEFT ? spans.reverse() : spans) {
      pen.translate(x, y);
      pen.rotate(angle);
      pen.translate(left, 0);
      pen.scale(span.size / SET_SIZE, span.size / SET_SIZE);
      pen.font = span.font;
      setFill(span.color);
      pen.fillText(span.text, 0, 0);
      pen.resetTransform();
      left += widthOf(span, span.text);
    }
    spans = [];
  },
};
