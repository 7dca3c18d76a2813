// The package's public types.

/** A file's name, without folders unless a map needs them, and its bytes. */
export type Files = Record<string, Uint8Array>;

/** What `ingle info --json` prints; docs/command.md lists its members. */
export type Info = Record<string, unknown>;

export interface RunOptions {
  /** Laid in the folder in which the command runs. */
  files?: Files;
  /** `total` is 0 if it is not known. If this throws, the call stops and throws the same. */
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
  rgba: Uint8ClampedArray<ArrayBuffer>;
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
  /** What was said while it was opened. */
  readonly warnings: string[];
  /** `hour`, from 0 to 24, is the time of day. Default: noon, or what `show` was asked. */
  frame(seconds: number, hour?: number): Frame;
  /** Frees its memory. */
  close(): void;
}

/** The ending of a file that Ingle writes, such as "png", "gif", "apng", "webp" or "html". */
export type Format = string;

/** Each member is the command's option of that name: `dayLength` is `--day-length`. */
export interface SaveOptions extends RunOptions {
  format?: Format;
  scale?: number;
  /** Columns of a sprite sheet. */
  sheet?: number;
  repeat?: number;
  /** Bytes, or a size such as "500K". */
  maxSize?: number | string;
  /** Any other arguments of the command. */
  args?: string[];
}

export interface PlaybackOptions extends SaveOptions {
  fps?: number | string;
  start?: number;
  frames?: number;
  seconds?: number;
  loop?: boolean;
  speed?: number;
}

/** Where an effect acts and how, such as "all" or "at=70:75,to=left,rate=12"; or several places. */
export type Where = string | string[];

/** Effects apply in the order in which they are written. */
export interface AnimateOptions extends PlaybackOptions {
  flow?: Where;
  ripple?: Where;
  flicker?: Where;
  twinkle?: Where;
  rain?: Where;
  snow?: Where;
  lit?: Where;
  /** "auto", or times and palettes such as "21:00=night.gpl". */
  day?: string | string[];
  /** "HH:MM". */
  time?: string;
  dayLength?: number;
}

export interface FitOptions extends PlaybackOptions {
  colors?: number;
  /** "WxH". */
  size?: string;
}

export interface FireOptions extends PlaybackOptions {
  preset?: "hearth" | "mac" | "vga" | "doom";
  shape?: "bed" | "torch" | "candle" | "campfire";
  /** "WxH". */
  size?: string;
  /** A name such as "blue", one of `files`, or a ramp such as "#000,#f00,#fff". */
  palette?: string;
  decay?: number;
  wind?: number;
  seed?: number;
  sparks?: number;
  transparent?: boolean;
  /** A picture whose artwork burns. */
  mask?: Uint8Array;
  /** A picture to put the fire on, with its foot `at` "X:Y". */
  over?: Uint8Array;
  at?: string;
}

export interface ConvertOptions extends SaveOptions {
  colors?: number;
  palette?: string;
  dither?: boolean;
  tag?: string;
  layer?: string | string[];
  /** "RRGGBB". */
  key?: string;
  /** Ranges such as "16-31@8". */
  cycle?: string | string[];
}

export interface Saved {
  bytes: Uint8Array;
  /** Any other files that were written. */
  files: Files;
  warnings: string[];
}

/** The command's verbs, from bytes to bytes. */
export interface Verbs {
  /** Makes a still picture move by its palette alone. Default format: a cycling PNG. */
  animate(picture: Uint8Array, options: AnimateOptions): Saved;
  /** Fits one cycling picture to an animation. Default format: a cycling PNG. */
  fit(animation: Uint8Array, options?: FitOptions): Saved;
  /** Default format: a GIF of one loop. */
  fire(options?: FireOptions): Saved;
  /** Default format: PNG. */
  convert(file: Uint8Array, options?: ConvertOptions): Saved;
}

/** Each call throws an `IngleError` with the library's message if it fails, and spoils nothing. */
export interface Ingle extends Verbs {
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
