// What the tools do: they change the place of the open effect, or else the loose selection.

import type { Point } from "./camera.js";
import { report } from "./notices.js";
import type { Place } from "./project.js";
import { activeEffect, edit, editEffect, project } from "./store.js";
import { helper } from "./thread.js";

let queue = Promise.resolve();

export function currentPlace(): Place | null {
  const effect = activeEffect();
  return effect ? effect.place : project.selection;
}

export function setPlace(place: Place | null, effect = activeEffect()): void {
  if (effect) editEffect(effect.id, { place });
  else edit({ selection: place });
}

/** Resolves once every change asked for so far has been made. */
export const selectionSettled = (): Promise<void> => queue;

/** Adds or removes words for `--flow`, or pixels. Changes are made in the order asked. */
export function select(part: string | Uint8Array | Promise<string>, add: boolean): Promise<void> {
  const { picture } = project;
  const change = async () => {
    const given = await part;
    const [effect, before] = [activeEffect(), currentPlace()];
    // Nothing could be added to the whole picture, so that starts afresh.
    const from = add && before === "all" ? null : before;
    const place = await helper.call("combine", picture, from, given, add);
    if (project.picture === picture && place !== before) setPlace(place, effect ?? activeEffect());
  };
  return (queue = queue.then(change).catch(report));
}

export function rectangleWords(a: Point, b: Point): string | null {
  const { width, height } = project.picture;
  const [left, top] = [Math.max(0, Math.min(a.x, b.x)), Math.max(0, Math.min(a.y, b.y))];
  const right = Math.min(width, Math.max(a.x, b.x) + 1);
  const bottom = Math.min(height, Math.max(a.y, b.y) + 1);
  return right > left && bottom > top
    ? `rect=${right - left}x${bottom - top}+${left}+${top}`
    : null;
}

/** The pixels under a round brush drawn through `points`. */
export function brushed(points: Point[], diameter: number): Uint8Array {
  const { width, height } = project.picture;
  const pixels = new Uint8Array(width * height);
  const radius = diameter / 2;
  const dab = (cx: number, cy: number) => {
    for (let y = Math.max(0, Math.ceil(cy - radius)); y <= cy + radius && y < height; y++) {
      const reach = Math.sqrt(radius ** 2 - (y - cy) ** 2);
      const [from, to] = [
        Math.max(0, Math.ceil(cx - reach)),
        Math.min(width - 1, Math.floor(cx + reach)),
      ];
      if (from <= to) pixels.fill(1, y * width + from, y * width + to + 1);
    }
  };
  points.forEach((to, at) => {
    const from = points[at - 1] ?? to;
    const steps = Math.max(1, Math.abs(to.x - from.x), Math.abs(to.y - from.y));
    for (let step = 1; step <= steps; step++)
      dab(
        Math.round(from.x + ((to.x - from.x) * step) / steps),
        Math.round(from.y + ((to.y - from.y) * step) / steps),
      );
  });
  return pixels;
}
