// The canvas: its size, what it shows of the scene, and the painting of shapes.
import { ask } from "./game.js";
import { textAt, wasm } from "./wasm.js";

const CAPS = ["butt", "round", "square"];
const JOINS = ["miter", "round", "bevel"];

export const element = document.querySelector("canvas");
export const pen = element.getContext("2d");

let area; // in the scene's coordinates; unknown until a scene's first picture
let hasPainted = false;
let lastFill;

// From 0xRRGGBBAA, which arrives with a sign.
function cssColor(color) {
  return `#${(color >>> 0).toString(16).padStart(8, "0")}`;
}

// Parsing a colour costs more than filling a small box.
export function setFill(color) {
  if (color !== lastFill) pen.fillStyle = cssColor(color);
  lastFill = color;
}

// One pixel of the canvas for each of the screen's, so that the browser never resamples it.
export function fitToWindow() {
  const width = Math.max(Math.ceil(innerWidth * devicePixelRatio), 1);
  const height = Math.max(Math.ceil(innerHeight * devicePixelRatio), 1);
  element.style.width = `${width / devicePixelRatio}px`;
  element.style.height = `${height / devicePixelRatio}px`;
  if (width === element.width && height === element.height) return false;
  Object.assign(element, { width, height });
  return true;
}

export function frameAfresh() {
  area = undefined;
}

export function isFramed() {
  return area !== undefined;
}

export function inScene(windowX, windowY) {
  const { left, top, right, bottom } = area;
  return [
    left + windowX * devicePixelRatio * ((right - left) / element.width),
    top + windowY * devicePixelRatio * ((bottom - top) / element.height),
  ];
}

// Returns whether the picture has changed.
export function draw(isBlank) {
  hasPainted = false;
  ask("bw_web_draw", element.width, element.height, isFramed(), isBlank);
  return hasPainted;
}

export const callbacks = {
  takeView(title, left, top, right, bottom) {
    if (title && document.title !== textAt(title)) document.title = textAt(title);
    area = { left, top, right, bottom };
  },
  clear(background) {
    hasPainted = true;
    lastFill = undefined;
    pen.miterLimit = 4;
    if ((background & 0xff) !== 0xff) callbacks.fillBox(0, 0, element.width, element.height, -1);
    callbacks.fillBox(0, 0, element.width, element.height, background);
  },
  fillBox(left, top, right, bottom, color) {
    setFill(color);
    pen.fillRect(left, top, right - left, bottom - top);
  },
  beginPath: () => pen.beginPath(),
  addCorner: (x, y, isFirst) => (isFirst ? pen.moveTo(x, y) : pen.lineTo(x, y)),
  addBox(left, top, right, bottom, radius) {
    pen.roundRect(left, top, right - left, bottom - top, radius);
  },
  addCircle: (x, y, radius) => pen.arc(x, y, radius, 0, 2 * Math.PI),
  closePath: () => pen.closePath(),
  fillPath(color) {
    setFill(color);
    pen.fill();
  },
  strokePath(color, width, cap, join, dashes, dashCount, dashPhase) {
    pen.strokeStyle = cssColor(color);
    pen.lineWidth = width;
    pen.lineCap = CAPS[cap];
    pen.lineJoin = JOINS[join];
    pen.setLineDash(wasm.HEAPF64.subarray(dashes / 8, dashes / 8 + dashCount));
    pen.lineDashOffset = dashPhase;
    pen.stroke();
  },
  clipToPath() {
    pen.save();
    pen.clip();
  },
  endClip() {
    pen.restore();
    lastFill = undefined;
  },
};
