// Reads what the build and `boxwood export` have put into the page, compressed and in base 64.

async function contentsOf(id, compression) {
  const element = document.getElementById(id);
  if (!element) throw new Error("This page holds no game, or it has been cut short.");
  const letters = atob(element.textContent);
  const bytes = new Uint8Array(letters.length);
  for (let i = 0; i < bytes.length; i++) bytes[i] = letters.charCodeAt(i);
  element.remove();
  const stream = new Blob([bytes]).stream().pipeThrough(new DecompressionStream(compression));
  return new Uint8Array(await new Response(stream).arrayBuffer());
}

export function unpackWasm() {
  return contentsOf("wasm", "gzip");
}

// A line of JSON, and then the bytes of each file that it lists.
export async function unpackGame() {
  const bytes = await contentsOf("game", "deflate");
  let at = bytes.indexOf(10) + 1;
  const pack = JSON.parse(new TextDecoder().decode(bytes.subarray(0, at)));
  for (const file of pack.files) {
    if ("size" in file) file.bytes = bytes.subarray(at, (at += file.size));
  }
  return pack;
}
