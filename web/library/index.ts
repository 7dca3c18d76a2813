// Ingle for browsers and Node.

import { IngleError } from "./error.js";
import { loadFrom } from "./ingle.js";
import type { Ingle } from "./types.js";

export { IngleError, loadFrom };
export type * from "./types.js";

async function read(url: URL): Promise<BufferSource> {
  if (url.protocol === "file:" && typeof process === "object") {
    // Named by a variable, so that bundlers for browsers leave it alone.
    const name = "node:fs/promises";
    const fs = (await import(/* webpackIgnore: true */ /* @vite-ignore */ name)) as {
      readFile(url: URL): Promise<BufferSource>;
    };
    return fs.readFile(url);
  }
  const response = await fetch(url);
  if (!response.ok) throw new IngleError(`${url.href}: HTTP status ${String(response.status)}`);
  return response.arrayBuffer();
}

/** Makes an Ingle from `module`, or else from the ingle.wasm that lies beside this script. */
export async function load(module?: WebAssembly.Module | BufferSource): Promise<Ingle> {
  return loadFrom(module ?? (await read(new URL("ingle.wasm", import.meta.url))));
}
