// The compiled library, its files, and the passing of strings to and from it.
/* global createBoxwood */

// Emscripten's module: each C function is a member, with an underscore before its name.
export let wasm;

// `callbacks` are the functions that the C side declares with FROM_PAGE.
export async function startWasm(binary, callbacks, files) {
  const compiled = await WebAssembly.compile(binary);
  wasm = await new Promise((resolve, reject) => {
    const instantiateWasm = (imports, done) => {
      WebAssembly.instantiate(compiled, { ...imports, page: callbacks }).then(done, reject);
      return {};
    };
    createBoxwood({ instantiateWasm }).then(resolve, reject);
  });
  const { FS } = wasm;
  for (const { path, bytes, link } of files) {
    if (bytes) FS.writeFile(path, bytes, { canOwn: true });
    else if (link) FS.symlink(link, path);
    else FS.mkdir(path);
  }
  FS.chdir(files[0].path);
}

// A view, which is good until the next call into C.
export function bytesAt(address, length) {
  return wasm.HEAPU8.subarray(address, address + length);
}

const decoder = new TextDecoder("utf-8", { ignoreBOM: true });
const encoder = new TextEncoder();

export function byteLength(text) {
  return encoder.encode(text).length;
}

// Without a length, up to a NUL. NULL gives "".
export function textAt(address, length = wasm.HEAPU8.indexOf(0, address) - address) {
  return address ? decoder.decode(bytesAt(address, length)) : "";
}

// Calls a C function. A string is passed as such, and an array as strings that end with NULL.
export function call(name, ...values) {
  const blocks = [];
  const place = (bytes) => {
    const address = wasm._calloc(bytes.length + 4, 1);
    if (!address) throw new Error("out of memory");
    wasm.HEAPU8.set(bytes, address);
    blocks.push(address);
    return address;
  };
  const pass = (value) => {
    if (Array.isArray(value)) return place(new Uint8Array(Uint32Array.from(value, pass).buffer));
    return typeof value === "string" ? place(encoder.encode(value)) : value;
  };
  const result = wasm[`_${name}`](...values.map(pass));
  for (const address of blocks) wasm._free(address);
  return result;
}
