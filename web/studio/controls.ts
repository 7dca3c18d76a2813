// Controls that are built once and then follow the store.

import { clamp, icon, make } from "./dom.js";
import type { Child } from "./dom.js";
import type { Icon } from "./icons.js";
import { attempt } from "./notices.js";
import { endGesture, watch } from "./store.js";

interface Bound<T> {
  id: string;
  label: string;
  get: () => T;
  /** `gesture` is for `edit`. */
  set: (value: T, gesture?: unknown) => void;
}

type Action = () => unknown;

export function button(id: string, label: string, action: Action, drawing?: Icon) {
  const element = make("button", { id, type: "button" }, make("span", {}, label));
  if (drawing) element.prepend(icon(drawing));
  element.onclick = () => attempt(action);
  return element;
}

export function iconButton(id: string, label: string, action: Action, drawing: Icon) {
  const attributes = { id, type: "button", class: "icon", title: label, "aria-label": label };
  const element = make("button", attributes, icon(drawing));
  element.onclick = () => attempt(action);
  return element;
}

export function pressedWhen<T extends HTMLElement>(pressed: () => boolean, element: T): T {
  watch(() => (element.ariaPressed = String(pressed())));
  return element;
}

export function shownWhen<T extends HTMLElement>(shown: () => unknown, element: T): T {
  watch(() => (element.hidden = !shown()));
  return element;
}

export function enabledWhen(enabled: () => unknown, element: HTMLButtonElement) {
  watch(() => (element.disabled = !enabled()));
  return element;
}

export const box = (kind: string, ...children: Child[]) =>
  make("div", { class: kind }, ...children);

export const section = (title: string, ...children: Child[]) =>
  make("section", { "aria-label": title }, make("h2", {}, title), ...children);

export function note(text: string | (() => string)) {
  const element = make("p", { class: "note" });
  watch(() => (element.textContent = typeof text === "string" ? text : text()));
  return element;
}

const field = (id: string, label: string, ...children: Child[]) =>
  box("field", make("label", { for: id }, label), ...children);

export function slider(
  { id, label, get, set }: Bound<number>,
  [min, max, step = 1]: [number, number, number?],
  format: (value: number) => string = String,
) {
  const input = make("input", { id, type: "range", min, max, step });
  const shown = make("span", { class: "value", "aria-hidden": "true" });
  input.oninput = () => set(input.valueAsNumber, input);
  input.onchange = endGesture;
  watch(() => {
    input.value = String(get());
    input.ariaValueText = shown.textContent = format(get());
    input.style.setProperty("--filled", `${(100 * (input.valueAsNumber - min)) / (max - min)}%`);
  });
  return field(id, label, input, shown);
}

export function wholeNumber({ id, label, get, set }: Bound<number>, min: number, max: number) {
  const input = make("input", { id, type: "number", min, max });
  let last: number | undefined;
  input.onchange = () => {
    if (input.value) set(clamp(Math.round(input.valueAsNumber), min, max));
    input.value = String(get());
  };
  // Only a new value may overwrite what is being typed.
  watch(() => get() !== last && (input.value = String((last = get()))));
  return field(id, label, input);
}

export function toggle({ id, label, get, set }: Bound<boolean>) {
  const input = make("input", { id, type: "checkbox", role: "switch" });
  input.onchange = () => set(input.checked);
  watch(() => (input.checked = get()));
  return make("label", { class: "toggle" }, label, input);
}

export function menu({ id, label, get, set }: Bound<string>, choices: [string, string][]) {
  const options = choices.map(([value, name]) => make("option", { value }, name));
  const select = make("select", { id }, ...options);
  select.onchange = () => set(select.value);
  watch(() => (select.value = get()));
  return field(id, label, select);
}

/** Buttons of which one is pressed. Each has the id `${id}-${value}`. */
export function choice<T extends string>(
  { id, label, get, set }: Bound<T>,
  kind: string,
  choices: [value: T, name: string, drawing?: Icon][],
) {
  const buttons = choices.map(([value, name, drawing]) =>
    pressedWhen(
      () => get() === value,
      button(`${id}-${value}`, name, () => get() !== value && set(value), drawing),
    ),
  );
  return make("div", { id, class: kind, role: "group", "aria-label": label }, ...buttons);
}

/** A hidden input whose `click()` asks for a file. */
export function filePicker(id: string, take: (file: File) => Promise<void>) {
  const input = make("input", { id, type: "file", hidden: "" });
  input.onchange = () =>
    attempt(async () => {
      const file = input.files?.[0];
      input.value = "";
      if (file) await take(file);
    });
  return input;
}
