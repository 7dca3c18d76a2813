// The package's public types.

/** A file's name, without folders unless a map needs them, and its bytes. */
export type Files = Record<string, Uint8Array>;

/** What `ingle info --json` prints; docs/command.md lists its members. */
export type Info = Record<string, unknown>;

export interface RunOptions {
  /** Laid in the folder in which the command runs. */
  files?: Files;
  onProgress?: (task: string, done: number, total: number) => void;
}

export interface RunResult {
  /** Every file that it wrote. Those in a folder are named "folder/name". */
  files: Files;
  output: Uint8Array;
  warnings: string[];
}

/** Entries that cycle: `entries` in order, or else those from `low` to `high`. */
export interface Range {
  low: number;
  high: number;
  /** Steps a second; backward if it is negative. */
  rate: number;
  entries?: number[];
}

/** One moment of a source. Its arrays last until the source's next call. */
export interface Frame {
  width: number;
  height: number;
  rgba: Uint8ClampedArray;
  /** These two are null for true colour. The palette is 256 colours of RGBA. */
  indices: Uint8Array | null;
  palette: Uint8Array | null;
  /** The first time, in seconds, at which it may look different; or Infinity. */
  until: number;
}

export interface Source {
  readonly width: number;
  readonly height: number;
  /** A pixel's width over its height. */
  readonly aspect: number;
  /** Of one play or loop, in seconds; 0 for a still, and Infinity if it never repeats. */
  readonly length: number;
  readonly ranges: Range[];
  readonly hasDay: boolean;
  /** `hour`, from 0 to 24, is the time of day. Default: noon. */
  frame(seconds: number, hour?: number): Frame;
  /** Frees its memory. */
  close(): void;
}

/** Each call throws an `IngleError` with the library's message if it fails, and spoils nothing. */
export interface Ingle {
  readonly version: string;
  /** Runs the `ingle` command, in memory, with its arguments: `["fit", "a.gif", "-o", "a.png"]`. */
  run(args: string[], options?: RunOptions): RunResult;
  /** What the command would show for these arguments, with no -o: `["fire", "--wind", "2"]`. */
  show(args: string[], options?: RunOptions): Source;
  /** Plays any picture or animation that Ingle reads. */
  open(bytes: Uint8Array, name?: string): Source;
  info(bytes: Uint8Array, name?: string): Info;
  /** The pixels of the file `name` that `where` selects, as in `--flow`: not 0 where chosen. */
  select(name: string, where: string, files: Files): Uint8Array;
  /** An 8-bit PNG of indices through `palette`, which is RGBA. */
  encodePng(width: number, height: number, indices: Uint8Array, palette: Uint8Array): Uint8Array;
}
