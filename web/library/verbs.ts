// Typed calls for the command's verbs. They only spell options as arguments.

import { IngleError } from "./error.js";
import type { Ingle, Saved, SaveOptions, Verbs } from "./types.js";

export function verbs(run: Ingle["run"]): Verbs {
  function save(verb: string, usual: string, options: SaveOptions = {}, input?: Uint8Array): Saved {
    const { format = usual, args = [], files: given, onProgress, ...flags } = options;
    const files = { ...given };
    const name = `output.${format}`;
    const words = [verb, "-o", name];
    if (input) {
      files["input"] = input;
      words.push("input");
    }
    for (const [key, values] of Object.entries<unknown>(flags)) {
      const flag = `--${key.replace(/[A-Z]/g, (capital) => `-${capital.toLowerCase()}`)}`;
      for (const value of Array.isArray(values) ? (values as unknown[]) : [values]) {
        if (value instanceof Uint8Array) {
          files[key] = value;
          words.push(flag, key);
        } else if (typeof value === "string" || typeof value === "number") {
          words.push(flag, String(value));
        } else if (value === true) {
          words.push(flag);
        } else if (value !== false && value !== undefined) {
          throw new IngleError(`${key}: expected text, a number, true or false, or a Uint8Array`);
        }
      }
    }
    const result = run([...words, ...args], { files, onProgress });
    const { [name]: bytes, ...others } = result.files;
    if (!bytes) throw new IngleError("these options do not write one file, so call run");
    return { bytes, files: others, warnings: result.warnings };
  }

  return {
    animate: (picture, options) => save("animate", "png", options, picture),
    fit: (animation, options) => save("fit", "png", options, animation),
    fire: (options) => save("fire", "gif", options),
    convert: (file, options) => save("convert", "png", options, file),
  };
}
