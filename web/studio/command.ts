// From a project to the `ingle` command that makes it. The studio shows and saves nothing else.

import type { Files } from "../library/types.js";
import { DOWN, KINDS, clock } from "./project.js";
import type { Effect, Fire, Picture, Project } from "./project.js";

export interface Command {
  args: string[];
  files: Files;
}

export type Format = "png" | "gif" | "apng" | "sheet" | "html" | "engine" | "video";

export interface Output {
  format: Format;
  scale: number;
  /** These three are 0 for the command's default. */
  fps: number;
  dayLength: number;
  columns: number;
  engine: string;
  videoEnding: string;
  /** The time of day, or null if there is no day. */
  minute: number | null;
}

/** Commands to run in turn, and the file or folder that the last one writes. */
export interface Plan {
  steps: string[][];
  files: Files;
  name: string;
}

/** A name that starts with a dash would be taken for an option. */
export const asPath = (name: string): string => (name.startsWith("-") ? `./${name}` : name);

const stemOf = (picture: Picture): string =>
  picture.name.replace(/\.[^.]*$/, "").replace(/^-+|%/g, "") || "picture";

const option = (name: string, value: string | number | boolean | null): string[] =>
  value === true ? [name] : value ? [name, String(value)] : [];

export function withPicture(verb: string, picture: Picture): Command {
  return { args: [verb, asPath(picture.name)], files: { [picture.name]: picture.bytes } };
}

function manner({ kind, direction, rate, strength }: Effect): string[] {
  if (kind === "lit") return [];
  return [
    ...(KINDS[kind].aimed && direction !== DOWN ? [`to=${direction}`] : []),
    ...(rate === null ? [] : [`rate=${rate}`]),
    ...(strength === null ? [] : [`strength=${strength}`]),
  ];
}

/** Whether `ingle animate` would have anything to do. */
export function isAnimated({ effects, autoDay, dayKeys }: Project): boolean {
  const moves = effects.some((effect) => effect.shown && effect.place && effect.kind !== "lit");
  return moves || autoDay || dayKeys.length > 0;
}

function animate(project: Project): Command {
  const { picture, effects, autoDay, dayKeys } = project;
  if (!isAnimated(project)) return withPicture("play", picture);
  const { args, files } = withPicture("animate", picture);
  for (const effect of effects) {
    const { kind, place, shown, id } = effect;
    if (!shown || !place || (kind === "lit" && !autoDay && !dayKeys.length)) continue;
    if (typeof place === "string") {
      args.push(`--${kind}`, [place, ...manner(effect)].join());
    } else {
      const name = `${stemOf(picture)}-mask-${id}.png`;
      files[name] = place;
      args.push(`--${kind}`, [...manner(effect), `mask=${name}`].join());
    }
  }
  if (autoDay) args.push("--day", "auto");
  for (const { minute, colors } of dayKeys) {
    const name = `${stemOf(picture)}-${clock(minute).replace(":", "")}.hex`;
    files[name] = new TextEncoder().encode(colors.map((color) => `${color.slice(1)}\n`).join(""));
    args.push("--day", `${clock(minute)}=${name}`);
  }
  return { args, files };
}

function cycle({ picture, ranges, blend }: Project): Command {
  const command = withPicture("play", picture);
  for (const { low, high, entries, rate } of ranges ?? [])
    command.args.push("--cycle", `${entries?.join() ?? `${low}-${high}`}@${+rate.toFixed(4)}`);
  command.args.push(...option("--blend", blend));
  return command;
}

export function fitSize({ picture, fit }: Project): string {
  const scaled = (side: number) => Math.max(1, Math.round((side * fit.percent) / 100));
  return `${scaled(picture.width)}x${scaled(picture.height)}`;
}

function fit(project: Project): Command {
  const { colors, percent, loop } = project.fit;
  if (project.picture.frames < 2) return withPicture("play", project.picture);
  const command = withPicture("fit", project.picture);
  command.args.push(
    ...option("--colors", colors < 256 && colors),
    ...option("--size", percent < 100 && fitSize(project)),
    ...option("--loop", loop),
  );
  return command;
}

function fire(fire: Fire): Command {
  const words = fire.shape === "text" && fire.textMask;
  const args = [
    "fire",
    ...option("--preset", fire.preset !== "hearth" && fire.preset),
    ...option("--shape", !["bed", "text"].includes(fire.shape) && fire.shape),
    ...option("--mask", words ? "fire-text.png" : null),
    ...option("--size", `${fire.width}x${fire.height}`),
    ...(fire.pixelArt
      ? ["--ramp-from", fire.palette || "ember"]
      : option("--palette", fire.palette)),
    ...option("--decay", fire.decay),
    ...option("--wind", fire.wind),
    ...option("--sparks", fire.sparks),
    ...option("--transparent", fire.transparent),
    ...option("--loop", fire.loop),
    ...option("--seconds", (!fire.loop || fire.seconds !== 4) && fire.seconds),
  ];
  return { args, files: words ? { "fire-text.png": words } : {} };
}

/** The command with no -o, which shows the project. */
export function commandFor(project: Project): Command {
  return project.mode === "fire"
    ? fire(project.fire)
    : { animate, cycle, fit }[project.mode](project);
}

/** The arguments that write the picture itself, with all that moves it. */
function storing(args: string[]): string[] {
  if (args[0] === "play") return ["convert", ...args.slice(1).filter((arg) => arg !== "--blend")];
  if (args[0] !== "fire") return args;
  const loop = args.findIndex((arg) => arg === "--loop" || arg === "--seconds");
  return args.slice(0, loop);
}

export function planFor(project: Project, output: Output): Plan {
  const { args, files } = commandFor(project);
  const suffix = { animate: "moving", cycle: "cycling", fit: "fitted", fire: "" }[project.mode];
  const stem = suffix ? `${stemOf(project.picture)}-${suffix}` : "fire";
  const plan = (name: string, ...steps: string[][]): Plan => {
    steps.push([...(steps.pop() ?? []), "-o", name]);
    return { steps, files, name };
  };
  const { format, minute } = output;
  if (format === "png") return plan(`${stem}.png`, storing(args));

  const playing = option("--scale", format !== "html" && output.scale > 1 && output.scale);
  if (minute !== null) {
    playing.push(...option("--time", clock(minute)));
    playing.push(...option("--day-length", output.dayLength));
  }
  if (format === "engine") {
    // Only `play` writes engine files, so what another verb makes goes through a PNG.
    const name = `${stem}-${output.engine}`;
    playing.push("--engine", output.engine);
    if (args[0] === "play") return plan(name, [...args, ...playing]);
    return plan(name, [...args, "-o", `${stem}.png`], ["play", `${stem}.png`, ...playing]);
  }
  if (format === "video") return plan(`${stem}.${output.videoEnding}`, [...args, ...playing]);
  if (format !== "html" && args[0] !== "fit") playing.push(...option("--fps", output.fps));
  if (format !== "sheet") return plan(`${stem}.${format}`, [...args, ...playing]);
  return plan(`${stem}-sheet.png`, [...args, ...playing, "--sheet", String(output.columns || 8)]);
}

/** Quoted for a POSIX shell. */
export function shellLine(args: string[]): string {
  const quote = (arg: string) =>
    /^[\w@%+=:,./-]+$/.test(arg) ? arg : `'${arg.replaceAll("'", "'\\''")}'`;
  return ["ingle", ...args.map(quote)].join(" ");
}

export function sameCommand(a: Command, b: Command): boolean {
  const sameBytes = (x: Uint8Array, y?: Uint8Array) =>
    x === y || (x.length === y?.length && x.every((byte, at) => byte === y[at]));
  return (
    shellLine(a.args) === shellLine(b.args) &&
    Object.entries(a.files).every(([name, bytes]) => sameBytes(bytes, b.files[name]))
  );
}
