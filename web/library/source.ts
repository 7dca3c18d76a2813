// A source in the module's memory.

import { IngleError } from "./error.js";
import type { Glue } from "./glue.js";
import type { Frame, Source } from "./types.js";

export type Description = Omit<Source, "frame" | "close">;

export function wrapSource(glue: Glue, handle: number, about: Description): Source {
  const { width, height } = about;
  const pixels = width * height;
  // Views of the module's memory would be emptied whenever another call made it grow.
  let rgba: Uint8ClampedArray<ArrayBuffer> | undefined;
  let indices: Uint8Array | undefined;

  function frame(seconds: number, hour?: number): Frame {
    if (!handle) throw new IngleError("the source is closed");
    if (!(seconds >= 0)) throw new IngleError(`${String(seconds)} is no time: it starts at 0`);
    if (hour !== undefined && !(hour >= 0 && hour <= 24))
      throw new IngleError(`${String(hour)} is no hour: it runs from 0 to 24`);
    const at = glue._web_source_frame(handle, seconds, hour ?? -1);
    if (!at) throw new IngleError(glue.UTF8ToString(glue._web_source_message(handle)));

    const heap = glue.HEAPU8;
    const fields = new DataView(heap.buffer, at); // A web_frame.
    const view = (offset: number, size: number): Uint8Array | null => {
      const start = fields.getUint32(offset, true);
      return start ? heap.subarray(start, start + size) : null;
    };
    (rgba ??= new Uint8ClampedArray(pixels * 4)).set(view(8, pixels * 4) ?? []);
    const indexed = view(12, pixels);
    if (indexed) (indices ??= new Uint8Array(pixels)).set(indexed);
    return {
      width,
      height,
      rgba,
      indices: (indexed && indices) ?? null,
      palette: view(16, 256 * 4)?.slice() ?? null,
      until: fields.getFloat64(0, true),
    };
  }

  function close(): void {
    glue._web_source_close(handle);
    handle = 0;
  }

  return { ...about, frame, close };
}
