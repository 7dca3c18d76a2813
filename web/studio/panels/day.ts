// The day: automatic, with palettes of the user's own at any times.

import { box, button, filePicker, iconButton, section, shownWhen, toggle } from "../controls.js";
import { bytesOf, make, refill } from "../dom.js";
import { clock } from "../project.js";
import type { DayKey } from "../project.js";
import { edit, endGesture, look, project, view, watch, watchFor } from "../store.js";
import { helper } from "../thread.js";
import { addEffect } from "./effects.js";

const keyNow = (): DayKey | undefined =>
  project.dayKeys.find(({ minute }) => minute === view.minute);
const without = (minute: number) => project.dayKeys.filter((key) => key.minute !== minute);
const hasDay = () => project.autoDay || project.dayKeys.length > 0;

function setKey(key: DayKey, gesture?: unknown): void {
  edit({ dayKeys: [...without(key.minute), key].sort((a, b) => a.minute - b.minute) }, gesture);
}

async function addKey(): Promise<void> {
  const [{ minute }, { picture }] = [view, project];
  const colors = await helper.call("colorsAt", picture, minute / 60);
  if (picture === project.picture) setKey({ minute, colors });
}

async function loadKey(file: File): Promise<void> {
  const { minute } = view;
  const colors = await helper.call("paletteOf", file.name, await bytesOf(file));
  setKey({ minute, colors: project.picture.colors.map((color, entry) => colors[entry] ?? color) });
}

function swatch(entry: number): HTMLInputElement {
  const label = `Entry ${entry}`;
  const input = make("input", {
    id: `day-color-${entry}`,
    type: "color",
    "aria-label": label,
    title: label,
  });
  input.oninput = () => {
    const key = keyNow();
    if (key)
      setKey(
        { ...key, colors: key.colors.map((it, at) => (at === entry ? input.value : it)) },
        input,
      );
  };
  input.onchange = endGesture;
  return input;
}

function colorEditor(): HTMLElement {
  const swatches = box("swatches");
  let inputs: HTMLInputElement[] = [];
  watchFor(
    () => [project.picture],
    () =>
      swatches.replaceChildren(
        ...(inputs = project.picture.colors.map((_, entry) => swatch(entry))),
      ),
  );
  watchFor(
    () => [keyNow()],
    () => inputs.forEach((input, entry) => (input.value = keyNow()?.colors[entry] ?? "#000000")),
  );
  const picker = filePicker("day-palette-file", loadKey);
  return box(
    "settings",
    swatches,
    picker,
    box(
      "buttons",
      button("day-load", "Load a palette", () => picker.click()),
    ),
  );
}

function row({ minute }: DayKey, editor: HTMLElement): HTMLElement {
  const time = clock(minute);
  const title = button(`day-key-${minute}`, time, () => look({ minute }), "sun");
  title.append(make("small", {}, "your colours"));
  title.ariaExpanded = String(minute === view.minute);
  const remove = () => edit({ dayKeys: without(minute) });
  const head = box(
    "head",
    title,
    iconButton(`day-key-${minute}-remove`, `Remove ${time}`, remove, "close"),
  );
  return make("li", {}, head, ...(minute === view.minute ? [editor] : []));
}

export function daySection(): HTMLElement {
  const list = make("ol", { id: "day-keys", class: "list", "aria-label": "Your palettes" });
  const editor = colorEditor();
  watchFor(
    () => [keyNow()?.minute, ...project.dayKeys.map(({ minute }) => minute)],
    () =>
      refill(
        list,
        project.dayKeys.map((key) => row(key, editor)),
      ),
  );
  const add = button("day-add", "", addKey, "color");
  watch(() => add.lastChild && (add.lastChild.textContent = `Edit ${clock(view.minute)}`));
  add.title = "Choose your own colours for this time of day";
  const lamp = button("add-lit", "Add a lamp", () => addEffect("lit"), "lit");
  lamp.title = "Keep a place bright at night";
  return section(
    "Day",
    toggle({
      id: "day-auto",
      label: "Dawn, sunset and night",
      get: () => project.autoDay,
      set: (autoDay) => edit({ autoDay }),
    }),
    list,
    shownWhen(
      hasDay,
      box(
        "pair",
        lamp,
        shownWhen(() => project.picture.colors.length && !keyNow(), add),
      ),
    ),
  );
}
