// The bars round the picture: modes and files above, tools beside it, and time and zoom below.

import { camera, fitToStage, watchCamera, zoomStep } from "./camera.js";
import { commandFor, shellLine } from "./command.js";
import {
  button,
  choice,
  enabledWhen,
  iconButton,
  pressedWhen,
  shownWhen,
  slider,
} from "./controls.js";
import { byId, icon, make, pen } from "./dom.js";
import { openOpenDialog } from "./opening.js";
import { watchPalette } from "./preview.js";
import { KINDS, clock } from "./project.js";
import type { Mode } from "./project.js";
import { openSaveDialog } from "./saving.js";
import {
  activeEffect,
  future,
  look,
  past,
  project,
  redo,
  replace,
  undo,
  view,
  watch,
  watchFor,
} from "./store.js";
import type { Tool } from "./store.js";

export const TOOLS: [tool: Tool, name: string, key: string, verb: string][] = [
  ["wand", "Magic wand", "w", "Pick"],
  ["color", "Colour", "c", "Pick a colour of"],
  ["brush", "Brush", "b", "Paint over"],
  ["rectangle", "Rectangle", "r", "Drag across"],
  ["pan", "Move the view", "h", "Choose a tool, then select"],
];

function hint(): string {
  if (project.mode === "cycle") return "Drag in the palette to make a range, or to move one.";
  if (project.mode !== "animate") return "";
  const effect = activeEffect();
  const verb = TOOLS.find(([tool]) => tool === view.tool)?.[3] ?? "";
  if (!view.adding) return `${verb} what should be left out.`;
  if (!effect)
    return project.selection
      ? "Now choose an effect for it, or select more."
      : `${verb} something that should move.`;
  const { suits, aimed, name } = KINDS[effect.kind];
  if (!effect.place) return `${verb} ${suits}.`;
  return aimed
    ? `Drag the arrow to aim the ${name.toLowerCase()}, or select more for it.`
    : "Select more for it, or press Done.";
}

function fillHeader(): void {
  const mode = {
    id: "mode",
    label: "Mode",
    get: () => project.mode,
    set: (mode: Mode) => replace({ ...project, mode }),
  };
  byId("modes").append(
    choice<Mode>(mode, "tabs", [
      ["animate", "Animate", "twinkle"],
      ["cycle", "Cycle", "cycle"],
      ["fit", "Fit", "fit"],
      ["fire", "Fire", "fire"],
    ]),
  );
  const save = button("save", "Save", openSaveDialog, "save");
  save.className = "primary";
  byId("actions").append(
    enabledWhen(() => past.length, iconButton("undo", "Undo", undo, "undo")),
    enabledWhen(() => future.length, iconButton("redo", "Redo", redo, "redo")),
    button("open", "Open", openOpenDialog, "open"),
    save,
  );
  watch(() => {
    const { name, width, height } = project.picture;
    byId("name").textContent = project.mode === "fire" ? "" : `${name} · ${width}×${height}`;
  });
}

function fillTools(): void {
  const tools = TOOLS.map(([tool, name, key]) => {
    const element = iconButton(`tool-${tool}`, name, () => look({ tool }), tool);
    element.title = `${name} (${key.toUpperCase()})`;
    return pressedWhen(() => view.tool === tool, element);
  });
  const erase = iconButton(
    "tool-subtract",
    "Take away",
    () => look({ adding: !view.adding }),
    "erase",
  );
  erase.title = "Take away from the selection (X, or hold Alt)";
  shownWhen(() => project.mode === "animate", byId("tools")).append(
    ...tools,
    make("hr"),
    pressedWhen(() => !view.adding, erase),
  );
  const brush = slider(
    { id: "brush-size", label: "Brush", get: () => view.brush, set: (brush) => look({ brush }) },
    [1, 64],
  );
  byId("guide").append(shownWhen(() => project.mode === "animate" && view.tool === "brush", brush));
  watchFor(
    () => [hint()],
    () => (byId("hint").textContent = hint()),
  );
}

function fillTransport(): void {
  const play = iconButton("play", "Pause", () => look({ playing: !view.playing }), "pause");
  watchFor(
    () => [view.playing],
    () => {
      play.title = play.ariaLabel = view.playing ? "Pause" : "Play";
      play.replaceChildren(icon(view.playing ? "pause" : "play"));
    },
  );
  const time = slider(
    { id: "time", label: "Time of day", get: () => view.minute, set: (minute) => look({ minute }) },
    [0, 1435, 5],
    clock,
  );
  time.classList.add("day");
  const fit = button("zoom-fit", "", fitToStage);
  fit.title = "Fit the picture to the window (0)";
  watchCamera(() => (fit.textContent = `${Math.round(camera.zoom * 100)}%`));
  byId("transport").append(
    play,
    shownWhen(() => view.shown?.hasDay, time),
    iconButton("zoom-out", "Zoom out", () => zoomStep(false), "minus"),
    fit,
    iconButton("zoom-in", "Zoom in", () => zoomStep(true), "plus"),
  );
  const strip = pen(byId<HTMLCanvasElement>("strip"));
  watchPalette((palette) =>
    strip.putImageData(
      new ImageData(Uint8ClampedArray.from(palette ?? { length: 1024 }), 256),
      0,
      0,
    ),
  );
}

export function startBars(): void {
  fillHeader();
  fillTools();
  fillTransport();
  byId("show-command").prepend(icon("terminal"));
  byId("show-command").onclick = openSaveDialog;
  watchFor(
    () => [project],
    () => (byId("command").textContent = shellLine(commandFor(project).args)),
  );
}
