// The page's end of a worker.

import type { Calls, Progress } from "./calls.js";
import { inlined } from "./dom.js";
import type { Reply, Request } from "./worker.js";

export class Cancelled extends Error {}

const script = inlined("worker").then((code) =>
  URL.createObjectURL(new Blob([code], { type: "text/javascript" })),
);
const module = inlined("module");

export class Thread {
  onProgress: Progress | undefined;
  wasStopped = false;
  #worker: Promise<Worker> | undefined;
  #waiting = new Map<number, { resolve(value: unknown): void; reject(error: Error): void }>();
  #lastId = 0;

  call<Name extends keyof Calls>(
    name: Name,
    ...args: Parameters<Calls[Name]>
  ): Promise<ReturnType<Calls[Name]>> {
    const request: Request = { id: ++this.#lastId, name, args };
    return new Promise((resolve, reject) => {
      this.#waiting.set(request.id, { resolve, reject });
      (this.#worker ??= this.#start()).then((worker) => worker.postMessage(request), reject);
    });
  }

  /** Fails every call in progress. The next call starts a new worker. */
  stop(reason: Error = new Cancelled()): void {
    void this.#worker?.then((worker) => worker.terminate());
    this.#worker = undefined;
    this.wasStopped = true;
    for (const call of this.#waiting.values()) call.reject(reason);
    this.#waiting.clear();
  }

  async #start(): Promise<Worker> {
    const worker = new Worker(await script);
    worker.postMessage(await module);
    worker.onerror = ({ message }) => this.stop(new Error(message || "The worker stopped."));
    worker.onmessage = ({ data }: MessageEvent<Reply>) => {
      if ("progress" in data) return this.onProgress?.(...data.progress);
      const call = this.#waiting.get(data.id);
      this.#waiting.delete(data.id);
      if ("error" in data) call?.reject(new Error(data.error));
      else call?.resolve(data.value);
    };
    return worker;
  }
}

/** For quick questions, so that they never wait for the preview or a save. */
export const helper = new Thread();
