// Has the browser decode images, and paints parts of them.
import { pen } from "./canvas.js";
import { notify } from "./messages.js";
import { bytesAt, textAt } from "./wasm.js";

const WHITE = 0xffffff;
const BUDGET = 32 << 20; // in pixels, for the copies of parts
const COST_OF_A_PART = 16 << 10;

const images = new Map();
const copies = new Map();
let decoding = [];
let copiedPixels = 0;
let chosen;

// Frames wait for this, so that no picture lacks an image.
export function decoded() {
  const all = Promise.all(decoding);
  decoding = [];
  return all;
}

function recolor(context, width, height, tint, transparent) {
  const pixels = context.getImageData(0, 0, width, height);
  const { data } = pixels;
  for (let at = 0; at < data.length; at += 4) {
    const color = (data[at] << 24) | (data[at + 1] << 16) | (data[at + 2] << 8) | data[at + 3];
    if (color === transparent) data[at + 3] = 0;
    for (let i = 0; i < 3; i++) data[at + i] *= ((tint >> (16 - 8 * i)) & 0xff) / 0xff;
  }
  context.putImageData(pixels, 0, 0);
}

// A part on a canvas of its own can be tinted or repeated, and no filter reaches its neighbours.
function copyOfPart({ key, image, x, y, width, height, tint }) {
  const name = [key, x, y, width, height, tint].join();
  if (copies.has(name)) return copies.get(name);
  if (copiedPixels > BUDGET) {
    copies.clear();
    copiedPixels = 0;
  }
  copiedPixels += width * height + COST_OF_A_PART;
  const copy = new OffscreenCanvas(width, height);
  const context = copy.getContext("2d");
  context.drawImage(image.bitmap, -x, -y);
  if (tint !== WHITE || image.transparent) recolor(context, width, height, tint, image.transparent);
  copies.set(name, copy);
  return copy;
}

// These two paint about the origin.
function paintRepeated(width, height, signX, signY, tileWidth, tileHeight) {
  const pattern = pen.createPattern(copyOfPart(chosen), "repeat");
  const across = (signX * Math.max(tileWidth, 1)) / chosen.width;
  const down = (signY * Math.max(tileHeight, 1)) / chosen.height;
  pattern.setTransform({ a: across, d: down, e: -width / 2, f: -height / 2 });
  const { fillStyle } = pen;
  pen.fillStyle = pattern;
  pen.fillRect(-width / 2, -height / 2, width, height);
  pen.fillStyle = fillStyle;
}

function paintStretched(width, height, signX, signY) {
  const { image, x, y, tint, smooth } = chosen;
  const isPlain = !smooth && tint === WHITE && !image.transparent;
  const source = isPlain ? [image.bitmap, x, y] : [copyOfPart(chosen), 0, 0];
  pen.scale(signX, signY);
  pen.drawImage(...source, chosen.width, chosen.height, -width / 2, -height / 2, width, height);
}

export const callbacks = {
  openImage(key, nameAddress, address, length, transparent) {
    if (images.has(key)) return;
    const image = { transparent };
    const name = textAt(nameAddress);
    const file = new Blob([bytesAt(address, length)]);
    images.set(key, image);
    decoding.push(
      createImageBitmap(file, { colorSpaceConversion: "none" }).then(
        (bitmap) => (image.bitmap = bitmap),
        () => notify(`This browser cannot decode ${name}`),
      ),
    );
  },
  chooseImage(key, x, y, width, height, color, smooth) {
    const image = images.get(key);
    chosen = { key, image, x, y, width, height, smooth, tint: color >>> 8, alpha: color & 0xff };
  },
  paintImage(left, top, right, bottom, angle, flipX, flipY, tileWidth, tileHeight) {
    if (!chosen.image?.bitmap) return;
    pen.translate((left + right) / 2, (top + bottom) / 2);
    pen.rotate(angle);
    pen.globalAlpha = chosen.alpha / 0xff;
    pen.imageSmoothingEnabled = chosen.smooth;
    pen.imageSmoothingQuality = "medium";
    const paint = tileWidth > 0 ? paintRepeated : paintStretched;
    paint(right - left, bottom - top, flipX ? -1 : 1, flipY ? -1 : 1, tileWidth, tileHeight);
    pen.globalAlpha = 1;
    pen.resetTransform();
  },
};

// Whether an image was opened while the latest picture was being drawn.
export function areDecoding() {
  return decoding.length > 0;
}
