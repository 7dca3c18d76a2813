// Calling the module as one would run a program: in a folder of its own, with what it prints kept.

import { IngleError } from "./error.js";
import createGlue, { type Glue } from "./glue.js";
import type { Files, RunOptions, RunResult } from "./types.js";

const FOLDER = "/work";
const OUTPUT = "/tmp/output";
const ERRORS = "/tmp/errors";

/** Copies bytes, or text and a zero, into the module's memory for the length of a call. */
export type Lend = (data: string | Uint8Array) => number;

export class Process {
  private onProgress: RunOptions["onProgress"];
  private busy = false;
  /** What `onProgress` threw. It cannot pass through C, so it waits for the call to end. */
  private thrown: unknown[] = [];

  private constructor(readonly glue: Glue) {}

  static async start(module: WebAssembly.Module): Promise<Process> {
    const glue = await new Promise<Glue>((resolve, reject) => {
      createGlue({
        hear: (task, done, total) => process.hear(task, done, total),
        instantiateWasm(imports, receive) {
          WebAssembly.instantiate(module, imports).then(receive, reject);
          return {};
        },
      }).then(resolve, reject);
    });
    const process: Process = new Process(glue);
    return process;
  }

  /** Runs `work`, which gives 0 for success, among the files of `options`. */
  call(work: (lend: Lend) => number, options: RunOptions = {}): RunResult {
    if (this.busy) throw new IngleError("a command cannot be run from another's onProgress");
    const { glue } = this;
    const stack = glue.stackSave();
    const lent: number[] = [];
    const lend: Lend = (data) => {
      const bytes = typeof data === "string" ? new TextEncoder().encode(`${data}\0`) : data;
      const at = glue._malloc(bytes.length + 1);
      if (!at) throw new IngleError("out of memory");
      lent.push(at);
      glue.HEAPU8.set(bytes, at);
      return at;
    };
    this.busy = true;
    this.onProgress = options.onProgress;
    this.thrown = [];
    try {
      const given = this.lay(options.files ?? {});
      if (!glue._web_begin(lend(OUTPUT), lend(ERRORS))) throw new IngleError("out of memory");
      const failed = work(lend);
      glue._web_end();
      if (this.thrown.length) throw this.thrown[0];
      const warnings = this.said();
      if (failed) throw new IngleError(warnings.pop() ?? "the command failed", warnings);
      return { files: this.written(given), output: glue.FS.readFile(OUTPUT), warnings };
    } finally {
      glue.stackRestore(stack);
      for (const at of lent) glue._free(at);
      this.busy = false;
      this.clear();
    }
  }

  /** Says whether to go on. */
  private hear(task: number, done: number, total: number): boolean {
    try {
      if (!this.thrown.length) this.onProgress?.(this.glue.UTF8ToString(task), done, total);
    } catch (error) {
      this.thrown.push(error);
    }
    return !this.thrown.length;
  }

  /** Enters a new folder of these files, and gives the node of each. */
  private lay(files: Files): Set<object> {
    const { FS } = this.glue;
    const nodes = new Set<object>();
    FS.mkdirTree(FOLDER);
    FS.chdir(FOLDER);
    for (const [name, bytes] of Object.entries(files)) {
      if (name.split("/").some((part) => part === "" || part === ".."))
        throw new IngleError(`'${name}' is no name for a file in the command's folder`);
      if (!ArrayBuffer.isView(bytes)) throw new IngleError(`${name}: expected a Uint8Array`);
      const path = `${FOLDER}/${name}`;
      try {
        FS.mkdirTree(path.slice(0, path.lastIndexOf("/")));
        FS.writeFile(path, bytes);
      } catch {
        throw new IngleError(`${name}: cannot be put in the command's folder`);
      }
      nodes.add(FS.lookupPath(path).node);
    }
    return nodes;
  }

  /** All that is in a folder, each folder after its contents. */
  private *walk(folder: string): Generator<{ path: string; node: object; isFolder: boolean }> {
    const { FS } = this.glue;
    for (const name of FS.readdir(folder)) {
      if (name === "." || name === "..") continue;
      const path = `${folder}/${name}`;
      const { node } = FS.lookupPath(path);
      const isFolder = FS.isDir(node.mode);
      if (isFolder) yield* this.walk(path);
      yield { path, node, isFolder };
    }
  }

  /** The command replaces a file by renaming another over it, so what it wrote has a new node. */
  private written(given: Set<object>): Files {
    return Object.fromEntries(
      [...this.walk(FOLDER)]
        .filter(({ node, isFolder }) => !isFolder && !given.has(node))
        .map(({ path }) => [path.slice(FOLDER.length + 1), this.glue.FS.readFile(path)]),
    );
  }

  private said(): string[] {
    const lines = new TextDecoder().decode(this.glue.FS.readFile(ERRORS)).split("\n");
    return lines.filter(Boolean).map((line) => line.replace(/^ingle: /, ""));
  }

  /** A source that streams from a file keeps it open, and so still has it. */
  private clear(): void {
    const { FS } = this.glue;
    for (const { path, isFolder } of [...this.walk(FOLDER), ...this.walk("/tmp")]) {
      if (isFolder) FS.rmdir(path);
      else FS.unlink(path);
    }
  }
}
