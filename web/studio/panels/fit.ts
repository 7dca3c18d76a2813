// Fitting an animation into one picture.

import { fitSize } from "../command.js";
import { box, note, section, shownWhen, slider, toggle } from "../controls.js";
import type { Project } from "../project.js";
import { edit, project, view } from "../store.js";

function bound<Key extends keyof Project["fit"]>(key: Key, label: string) {
  return {
    id: `fit-${key}`,
    label,
    get: () => project.fit[key],
    set: (value: Project["fit"][Key], gesture?: unknown) =>
      edit({ fit: { ...project.fit, [key]: value } }, gesture),
  };
}

function outcome(): string {
  const count = view.shown?.ranges.length;
  const how = count
    ? `${count} cycling ${count > 1 ? "ranges" : "range"}`
    : "a palette for each frame";
  return `${project.picture.frames} frames become one picture and ${how}.`;
}

export function fitSections(): HTMLElement[] {
  const animated = () => project.picture.frames > 1;
  const settings = box(
    "stack",
    slider(bound("colors", "Colours"), [2, 256]),
    slider(bound("percent", "Size"), [10, 100, 5], () => fitSize(project).replace("x", "×")),
    toggle(bound("loop", "Fade the end into the start")),
  );
  return [
    section(
      "Fit an animation",
      note(() =>
        animated()
          ? outcome()
          : "Open a GIF or another animation, and it becomes one picture whose palette plays it.",
      ),
      shownWhen(animated, settings),
      note(
        "It suits a fixed camera and motion that repeats, such as water, fire or leaves. Things that travel leave ghosts.",
      ),
    ),
  ];
}
