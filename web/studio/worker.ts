// The library's thread. Its first message is the module, and each later one is a call.

import { loadFrom } from "../library/ingle.js";
import { callsOn } from "./calls.js";
import type { Calls } from "./calls.js";

export interface Request {
  id: number;
  name: keyof Calls;
  args: unknown[];
}

export type Reply =
  | { id: number; value: unknown }
  | { id: number; error: string }
  | { progress: [task: string, done: number, total: number] };

const reply = (message: Reply, transfer: Transferable[] = []) => postMessage(message, { transfer });

let loading: Promise<Calls> | undefined;

async function start(module: Uint8Array<ArrayBuffer>): Promise<Calls> {
  return callsOn(await loadFrom(module), (...progress) => reply({ progress }));
}

async function answer(loaded: Promise<Calls>, { id, name, args }: Request): Promise<void> {
  try {
    const value = ((await loaded)[name] as (...args: unknown[]) => unknown)(...args);
    reply(
      { id, value },
      name === "frame" ? [(value as ReturnType<Calls["frame"]>).rgba.buffer] : [],
    );
  } catch (error) {
    reply({ id, error: error instanceof Error ? error.message : String(error) });
  }
}

addEventListener("message", ({ data }: MessageEvent) => {
  if (loading) void answer(loading, data as Request);
  else loading = start(data as Uint8Array<ArrayBuffer>);
});
