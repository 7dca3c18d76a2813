// What the page may ask of a worker. Each call is a thin use of the library.

import type { Files, Ingle, Range, Source } from "../library/types.js";
import { asPath, withPicture } from "./command.js";
import type { Command, Plan } from "./command.js";
import type { Picture, Place } from "./project.js";

export type Progress = (task: string, done: number, total: number) => void;

/** A moment of the open source, in arrays of its own. */
export interface Still {
  width: number;
  height: number;
  rgba: Uint8ClampedArray<ArrayBuffer>;
  palette: Uint8Array | null;
  until: number;
}

export interface Shown {
  aspect: number;
  length: number;
  hasDay: boolean;
  warnings: string[];
  ranges: Range[];
  indices: Uint8Array | null;
  still: Still;
}

/** The members of `ingle info --json` that the studio reads. */
interface Facts {
  width: number;
  height: number;
  frames: number;
  layers: { name: string }[];
  palette: string[] | null;
  cycles: { low: number; high: number; rate: number; mode: string; cells?: (number | string)[] }[];
}

const BLACK_AND_WHITE = new Uint8Array(1024).fill(255, 3, 8);

export const hexOf = (rgba: ArrayLike<number>, entry: number): string =>
  `#${[0, 1, 2].map((c) => (rgba[4 * entry + c] ?? 0).toString(16).padStart(2, "0")).join("")}`;

function using<T>(source: Source, use: (source: Source) => T): T {
  try {
    return use(source);
  } finally {
    source.close();
  }
}

export function callsOn(ingle: Ingle, onProgress: Progress) {
  let source: Source | undefined;

  function frame(seconds: number, hour: number): Still {
    if (!source) throw new Error("Nothing is open.");
    const { width, height, rgba, palette, until } = source.frame(seconds, hour);
    return { width, height, rgba: rgba.slice(), palette: palette?.slice() ?? null, until };
  }

  function pixelsOf({ name, bytes }: Picture, place: Place): Uint8Array {
    if (typeof place === "string") return ingle.select(asPath(name), place, { [name]: bytes });
    return ingle.select(asPath(name), `mask=${name}.png`, {
      [name]: bytes,
      [`${name}.png`]: place,
    });
  }

  function encodeMask(width: number, height: number, pixels: Uint8Array): Uint8Array | null {
    return pixels.includes(1) ? ingle.encodePng(width, height, pixels, BLACK_AND_WHITE) : null;
  }

  return {
    frame,
    pixelsOf,
    encodeMask,

    describe(name: string, bytes: Uint8Array): Picture {
      const facts = ingle.info(bytes, name) as unknown as Facts;
      if (!facts.width) throw new Error(`${name} is a palette, not a picture.`);
      const ranges = facts.cycles.map(({ low, high, rate, cells }): Range => {
        const entries = cells?.filter((cell) => typeof cell === "number");
        return entries ? { low, high, rate, entries: [...new Set(entries)] } : { low, high, rate };
      });
      return {
        name,
        bytes,
        width: facts.width,
        height: facts.height,
        frames: facts.frames,
        layers: facts.layers.map((layer) => layer.name),
        colors: (facts.palette ?? []).map((color) => color.slice(0, 7)),
        ranges,
        plainRanges: facts.cycles.every(
          ({ mode, cells = [] }) => mode === "wrap" && cells.every((c) => typeof c === "number"),
        ),
      };
    },

    /** Opens the source that `frame` reads. If that fails, the last one stays. */
    show({ args, files }: Command, seconds: number, hour: number): Shown {
      const next = ingle.show(args, { files, onProgress });
      source?.close();
      source = next;
      const indices = next.frame(seconds, hour).indices?.slice() ?? null;
      const { aspect, length, hasDay, ranges, warnings } = next;
      return { aspect, length, hasDay, ranges, warnings, indices, still: frame(seconds, hour) };
    },

    run({ steps, files }: Plan): { files: Files; warnings: string[] } {
      let written: Files = {};
      const warnings: string[] = [];
      for (const args of steps) {
        const result = ingle.run(args, { files: { ...files, ...written }, onProgress });
        written = result.files;
        warnings.push(...result.warnings);
      }
      return { files: written, warnings };
    },

    colorAt(picture: Picture, at: number): string {
      return using(ingle.open(picture.bytes, picture.name), (opened) => {
        const { indices, rgba } = opened.frame(0);
        return picture.colors[indices?.[at] ?? -1] ?? hexOf(rgba, at);
      });
    },

    /** Adds words or painted pixels to a place, or takes them away. Null is nothing left. */
    combine(picture: Picture, place: Place | null, part: string | Uint8Array, add: boolean) {
      const change = typeof part === "string" ? pixelsOf(picture, part) : part;
      const pixels = place ? pixelsOf(picture, place) : new Uint8Array(change.length);
      let changed = false;
      for (let at = 0; at < pixels.length; at++) {
        const was = pixels[at] ? 1 : 0;
        const now = change[at] ? +add : was;
        changed ||= now !== was;
        pixels[at] = now;
      }
      if (!changed) return place;
      // A place stays as words, such as color=..., when it can: the command then needs no mask.
      if (add && typeof part === "string") {
        if (!place) return part;
        if (typeof place === "string" && [place, part].every((it) => it.startsWith("color=")))
          return `${place}+${part.slice("color=".length)}`;
      }
      return encodeMask(picture.width, picture.height, pixels);
    },

    /** The colours that an automatic day gives the picture's own entries at `hour`. */
    colorsAt(picture: Picture, hour: number): string[] {
      const { args, files } = withPicture("animate", picture);
      return using(ingle.show([...args, "--day", "auto"], { files }), (day) => {
        const noon = day.frame(0).palette?.slice() ?? [];
        const then = day.frame(0, hour).palette ?? [];
        const noonColors = Array.from({ length: 256 }, (_, entry) => hexOf(noon, entry));
        return picture.colors.map((color, entry) => {
          const moved = noonColors[entry] === color ? entry : noonColors.indexOf(color);
          return moved < 0 ? color : hexOf(then, moved);
        });
      });
    },

    paletteOf(name: string, bytes: Uint8Array): string[] {
      const { palette } = ingle.info(bytes, name) as unknown as Facts;
      if (!palette?.length) throw new Error(`${name} has no palette.`);
      return palette.map((color) => color.slice(0, 7));
    },
  };
}

export type Calls = ReturnType<typeof callsOn>;
