// Starts the studio.

import { TOOLS, startBars } from "./bars.js";
import { fitToStage, zoomStep } from "./camera.js";
import { isAnimated } from "./command.js";
import { box, button, iconButton, note, shownWhen } from "./controls.js";
import { byId, make } from "./dom.js";
import { FIRST_EXAMPLE, exampleProject } from "./examples.js";
import { attempt, tell } from "./notices.js";
import { openOpenDialog, openPicture, startOpening } from "./opening.js";
import { cycleSections } from "./panels/cycle.js";
import { daySection } from "./panels/day.js";
import { effectSections, removeEffect } from "./panels/effects.js";
import { fireSections } from "./panels/fire.js";
import { fitSections } from "./panels/fit.js";
import { startPreview } from "./preview.js";
import type { Mode } from "./project.js";
import { flatten, openSaveDialog, startSaving } from "./saving.js";
import { startStage } from "./stage.js";
import { keepStoring, recall } from "./storage.js";
import { activeEffect, edit, look, project, redo, replace, undo, view, watchFor } from "./store.js";

/** Each mode starts from the picture as it was opened. This offers the result of `from` instead. */
function carryOver(from: Mode, edited: () => unknown, what: string): HTMLElement {
  const carry = async () =>
    openPicture(...(await flatten({ ...project, mode: from })), project.mode);
  const offer = button(`carry-${from}`, `Bring in your ${what}`, carry);
  offer.title = `Make the picture with your ${what} the one to work on`;
  return shownWhen(
    edited,
    make("section", {}, note(`This is the picture without your ${what}.`), box("pair", offer)),
  );
}

function fillPanel(): void {
  // The command's advice to use --day-length is left out, since a slider moves the day here.
  const warnings = () =>
    view.shown?.warnings.filter((text) => !text.includes("--day-length")).join("\n") ?? "";
  const remarks = make("section", { id: "warnings", role: "status" }, note(warnings));
  const panels: Record<Mode, HTMLElement[]> = {
    animate: [
      carryOver("cycle", () => project.ranges?.length, "ranges"),
      ...effectSections(),
      daySection(),
    ],
    cycle: [carryOver("animate", () => isAnimated(project), "effects"), ...cycleSections()],
    fit: fitSections(),
    fire: fireSections(),
  };
  for (const [mode, sections] of Object.entries(panels))
    byId("panel").append(
      shownWhen(() => project.mode === mode, make("div", { id: `panel-${mode}` }, ...sections)),
    );
  byId("panel").append(shownWhen(warnings, remarks));
  watchFor(
    () => [project.mode, project.picture],
    () => byId("panel").scrollTo(0, 0),
  );
}

function shortcut(event: KeyboardEvent): (() => void) | undefined {
  const target = event.target as Element;
  const key = event.key.toLowerCase();
  const typing = target.matches("textarea, select, input[type=number]");
  if (event.ctrlKey || event.metaKey) {
    return { s: openSaveDialog, o: openOpenDialog, z: event.shiftKey ? redo : undo, y: redo }[key];
  }
  if (typing || event.altKey || document.querySelector("dialog[open]")) return undefined;
  if (key === " " && !target.matches("button, input"))
    return () => look({ playing: !view.playing });
  const zoom = {
    "+": () => zoomStep(true),
    "=": () => zoomStep(true),
    "-": () => zoomStep(false),
    "0": fitToStage,
  }[key];
  if (zoom || project.mode !== "animate") return zoom;
  const tool = TOOLS.find((it) => it[2] === key)?.[0];
  if (tool) return () => look({ tool });
  return {
    x: () => look({ adding: !view.adding }),
    "[": () => look({ brush: Math.max(1, view.brush - 1) }),
    "]": () => look({ brush: Math.min(64, view.brush + 1) }),
    delete: () => activeEffect() && removeEffect(view.effectId),
    escape: () =>
      activeEffect() ? look({ effectId: null }) : project.selection && edit({ selection: null }),
  }[key];
}

function startDialogs(): void {
  byId("notice").append(iconButton("dismiss", "Dismiss", () => tell(""), "close"));
  for (const dialog of document.querySelectorAll("dialog")) {
    dialog
      .querySelector("header")
      ?.append(iconButton(`${dialog.id}-close`, "Close", () => dialog.close(), "close"));
    dialog.onpointerdown = ({ target }) => void (target === dialog && dialog.close());
    dialog.onclose = () => byId("notices").append(byId("notice"));
  }
}

async function start(): Promise<void> {
  startDialogs();
  replace((await recall().catch(() => undefined)) ?? (await exampleProject(FIRST_EXAMPLE)));
  startBars();
  fillPanel();
  startStage();
  startOpening();
  startSaving();
  startPreview();
  addEventListener("keydown", (event) => {
    const action = shortcut(event);
    if (action) event.preventDefault();
    action?.();
  });
  await keepStoring();
}

attempt(start);
