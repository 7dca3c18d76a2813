// All that the user has made. It is never changed in place, so undo keeps whole projects cheaply.

import type { Range } from "../library/types.js";

export type Mode = "animate" | "cycle" | "fit" | "fire";
export type EffectKind = "flow" | "ripple" | "flicker" | "twinkle" | "rain" | "snow" | "lit";

/** Words that `--flow` takes, such as "at=3:4", or else a mask as a PNG. */
export type Place = string | Uint8Array;

export interface Picture {
  name: string;
  bytes: Uint8Array;
  width: number;
  height: number;
  frames: number;
  layers: string[];
  /** "#rrggbb" for each entry; empty for true colour. */
  colors: string[];
  ranges: Range[];
  /** Whether `--cycle` can say all that its ranges do. */
  plainRanges: boolean;
}

/** Null leaves a value to the command. */
export interface Effect {
  id: number;
  kind: EffectKind;
  place: Place | null;
  shown: boolean;
  direction: number;
  rate: number | null;
  strength: number | null;
}

export interface DayKey {
  minute: number;
  colors: string[];
}

export interface Fire {
  preset: string;
  shape: string;
  text: string;
  textMask: Uint8Array | null;
  palette: string;
  width: number;
  height: number;
  decay: number | null;
  wind: number;
  sparks: number;
  pixelArt: boolean;
  transparent: boolean;
  loop: boolean;
  seconds: number;
}

export interface Project {
  mode: Mode;
  picture: Picture;
  effects: Effect[];
  /** What is selected and has no effect yet. */
  selection: Place | null;
  autoDay: boolean;
  dayKeys: DayKey[];
  /** Null for the picture's own. */
  ranges: Range[] | null;
  blend: boolean;
  fit: { colors: number; percent: number; loop: boolean };
  fire: Fire;
}

/** `rate` and `strength` are where a slider stands while the command's default applies. */
export const KINDS: Record<
  EffectKind,
  { name: string; suits: string; rate: number; strength: number; aimed: boolean }
> = {
  flow: {
    name: "Flow",
    suits: "a waterfall, a river or lava",
    rate: 13,
    strength: 55,
    aimed: true,
  },
  ripple: { name: "Ripple", suits: "a sea or a reflection", rate: 8, strength: 35, aimed: true },
  flicker: { name: "Flicker", suits: "fire or neon", rate: 13, strength: 35, aimed: true },
  twinkle: { name: "Twinkle", suits: "stars or windows", rate: 6, strength: 65, aimed: false },
  rain: { name: "Rain", suits: "where it rains", rate: 30, strength: 40, aimed: true },
  snow: { name: "Snow", suits: "where it snows", rate: 9, strength: 95, aimed: true },
  lit: { name: "Lamp", suits: "what stays bright at night", rate: 0, strength: 0, aimed: false },
};

export const DOWN = 90;

const FIRST_FIRE: Fire = {
  preset: "hearth",
  shape: "bed",
  text: "",
  textMask: null,
  palette: "",
  width: 480,
  height: 270,
  decay: null,
  wind: 0,
  sparks: 0,
  pixelArt: false,
  transparent: false,
  loop: true,
  seconds: 4,
};

export function newProject(picture: Picture, fire = FIRST_FIRE): Project {
  return {
    mode: picture.ranges.length ? "cycle" : "animate",
    picture,
    effects: [],
    selection: null,
    autoDay: false,
    dayKeys: [],
    ranges: null,
    blend: false,
    fit: { colors: 256, percent: 100, loop: false },
    fire,
  };
}

export function newEffect(id: number, kind: EffectKind, place: Place | null): Effect {
  return { id, kind, place, shown: true, direction: DOWN, rate: null, strength: null };
}

export function entriesOf({ low, high, entries }: Range): number[] {
  return entries ?? Array.from({ length: high - low + 1 }, (_, i) => low + i);
}

export function clock(minute: number): string {
  const pad = (value: number) => String(Math.floor(value)).padStart(2, "0");
  return `${pad(minute / 60)}:${pad(minute % 60)}`;
}
