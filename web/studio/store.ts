// The project with its history, and the state of the view, which undo leaves alone.

import type { Shown } from "./calls.js";
import type { Effect, Project } from "./project.js";

export type Tool = "wand" | "color" | "brush" | "rectangle" | "pan";

interface View {
  tool: Tool;
  adding: boolean;
  brush: number;
  effectId: number | null;
  rangeAt: number | null;
  minute: number;
  playing: boolean;
  shown: Shown | null;
}

const MOST_UNDOS = 200;

export let project: Project;
export const view: View = {
  tool: "wand",
  adding: true,
  brush: 8,
  effectId: null,
  rangeAt: null,
  minute: 720,
  playing: !matchMedia("(prefers-reduced-motion: reduce)").matches,
  shown: null,
};

export const past: Project[] = [];
export const future: Project[] = [];
const watchers: (() => void)[] = [];
let lastGesture: unknown;

function notify(): void {
  for (const watcher of watchers) watcher();
}

/** Calls `watcher` now and after every change. */
export function watch(watcher: () => void): void {
  watchers.push(watcher);
  watcher();
}

/** Calls `watcher` now and whenever one of the values that `read` lists is another. */
export function watchFor(read: () => unknown[], watcher: () => void): void {
  let last: unknown[] | undefined;
  watch(() => {
    const now = read();
    if (now.length === last?.length && now.every((value, at) => value === last?.[at])) return;
    last = now;
    watcher();
  });
}

/** Changes the project with no step to undo. */
export function replace(next: Project): void {
  project = next;
  notify();
}

/** Edits with the same `gesture`, such as a slider's, are one step to undo until `endGesture`. */
export function edit(change: Partial<Project>, gesture?: unknown): void {
  if (gesture === undefined || gesture !== lastGesture) past.push(project);
  if (past.length > MOST_UNDOS) past.shift();
  lastGesture = gesture;
  future.length = 0;
  replace({ ...project, ...change });
}

export function endGesture(): void {
  lastGesture = undefined;
}

export function look(change: Partial<View>): void {
  Object.assign(view, change);
  notify();
}

function travel(from: Project[], to: Project[]): void {
  const next = from.pop();
  if (!next) return;
  to.push(project);
  endGesture();
  replace(next);
}

export const undo = (): void => travel(past, future);
export const redo = (): void => travel(future, past);

export const activeEffect = (): Effect | undefined =>
  project.effects.find(({ id }) => id === view.effectId);

export function editEffect(id: number | null, change: Partial<Effect>, gesture?: unknown): void {
  const effects = project.effects.map((it) => (it.id === id ? { ...it, ...change } : it));
  edit({ effects }, gesture);
}
