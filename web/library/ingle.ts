// The package's calls, over one instance of the module.

import { IngleError } from "./error.js";
import { Process } from "./process.js";
import { type Description, wrapSource } from "./source.js";
import type { Info, Ingle, RunOptions, RunResult, Source } from "./types.js";
import { verbs } from "./verbs.js";

const text = (bytes: Uint8Array): string => new TextDecoder().decode(bytes);

/** Makes an Ingle from the bytes of ingle.wasm, or from a module compiled from them. */
export async function loadFrom(module: WebAssembly.Module | BufferSource): Promise<Ingle> {
  const process = await Process.start(
    module instanceof WebAssembly.Module
      ? module
      : await WebAssembly.compile(module),
  );
  const { glue } = process;

  function command(args: string[], options?: RunOptions): RunResult {
    if (args.some((word) => word.includes("\0")))
      throw new IngleError("an argument cannot hold a zero character");
    const words = ["ingle", ...args];
    return process.call((lend) => glue._web_run(words.length, lend(words.join("\0"))), options);
  }

  function run(args: string[], options?: RunOptions): RunResult {
    try {
      const result = command(args, options);
      const shown = glue._web_source_take();
      if (!shown) return result;
      glue._web_source_close(shown);
      throw new IngleError("there is no display here: give -o FILE, or call show");
    } finally {
      glue._web_source_close(glue._web_source_take());
    }
  }

  function show(args: string[], options?: RunOptions): Source {
    try {
      const { output, warnings } = command(args, options);
      const shown = glue._web_source_take();
      if (!shown) throw new IngleError("these arguments show nothing: leave out -o, or call run");
      const about = JSON.parse(text(output).split("\n").pop() ?? "") as Description;
      return wrapSource(glue, shown, { ...about, warnings });
    } finally {
      glue._web_source_close(glue._web_source_take());
    }
  }

  function encodePng(width: number, height: number, indices: Uint8Array, palette: Uint8Array) {
    if (!Number.isInteger(width) || !Number.isInteger(height) || indices.length !== width * height)
      throw new IngleError("expected an index for each pixel");
    if (!palette.length || palette.length % 4 || palette.length > 256 * 4)
      throw new IngleError("expected a palette of 1 to 256 colours, of four bytes each");
    return process.call((lend) =>
      glue._web_encode(lend("a.png"), width, height, lend(indices), lend(palette), palette.length / 4),
    ).files["a.png"];
  }

  return {
    version: text(run(["--version"]).output).replace(/^ingle |\n$/g, ""),
    run,
    show,
    open: (bytes, name = "picture") => show(["play", "--", name], { files: { [name]: bytes } }),
    info: (bytes, name = "picture") =>
      JSON.parse(
        text(run(["info", "--json", "--", name], { files: { [name]: bytes } }).output),
      ) as Info,
    select: (name, where, files) =>
      process.call((lend) => glue._web_select(lend(name), lend(where)), { files }).output,
    encodePng,
    ...verbs(run),
  };
}
