// The list of effects, and the settings of the open one.

import {
  box,
  button,
  enabledWhen,
  iconButton,
  menu,
  note,
  section,
  shownWhen,
  slider,
} from "../controls.js";
import { make, refill } from "../dom.js";
import { KINDS, newEffect } from "../project.js";
import type { Effect, EffectKind, Place } from "../project.js";
import { currentPlace, select, selectionSettled, setPlace } from "../selection.js";
import { activeEffect, edit, editEffect, look, project, view, watch, watchFor } from "../store.js";

const MOTIONS: EffectKind[] = ["flow", "ripple", "flicker", "twinkle", "rain", "snow"];

export async function addEffect(kind: EffectKind): Promise<void> {
  await selectionSettled();
  const id = Math.max(0, ...project.effects.map((effect) => effect.id)) + 1;
  const place = project.selection ?? (kind === "rain" || kind === "snow" ? "all" : null);
  edit({ effects: [...project.effects, newEffect(id, kind, place)], selection: null });
  look({ effectId: id, adding: true });
}

export function removeEffect(id: number | null): void {
  edit({ effects: project.effects.filter((effect) => effect.id !== id) });
}

function move(by: number): void {
  const effects = [...project.effects];
  const at = effects.findIndex(({ id }) => id === view.effectId);
  effects.splice(at + by, 0, ...effects.splice(at, 1));
  edit({ effects });
}

function describe(place: Place | null): string {
  if (!place) return "nowhere yet";
  if (typeof place !== "string") return "your selection";
  const [word, value = ""] = place.split(/=(.*)/);
  const count = value.split("+").length;
  if (word === "color") return count > 1 ? `${count} colours` : "1 colour";
  return { at: "a patch", rect: "a rectangle", layer: value }[word ?? ""] ?? "everywhere";
}

function settings(): HTMLElement {
  const now = () => activeEffect() ?? newEffect(0, "flow", null);
  const bound = (key: "rate" | "strength" | "direction", label: string) => ({
    id: `effect-${key}`,
    label,
    get: () => now()[key] ?? KINDS[now().kind][key === "rate" ? key : "strength"],
    set: (value: number, gesture: unknown) => editEffect(view.effectId, { [key]: value }, gesture),
  });
  const kind = {
    id: "effect-kind",
    label: "Effect",
    get: () => now().kind,
    set: (kind: string) => editEffect(view.effectId, { kind: kind as EffectKind }),
  };
  const moves = () => now().kind !== "lit";
  return box(
    "settings",
    menu(
      kind,
      Object.entries(KINDS).map(([value, { name }]) => [value, name]),
    ),
    shownWhen(moves, slider(bound("rate", "Speed"), [1, 60])),
    shownWhen(
      moves,
      slider(bound("strength", "Strength"), [0, 100], (value) => `${value}%`),
    ),
    shownWhen(
      () => KINDS[now().kind].aimed,
      slider(bound("direction", "Direction"), [0, 355, 5], (value) => `${value}°`),
    ),
    box(
      "buttons",
      enabledWhen(
        () => project.effects[0] !== activeEffect(),
        iconButton("effect-up", "Move up", () => move(-1), "up"),
      ),
      enabledWhen(
        () => project.effects.at(-1) !== activeEffect(),
        iconButton("effect-down", "Move down", () => move(1), "down"),
      ),
      button("effect-done", "Done", () => look({ effectId: null })),
    ),
  );
}

function row({ id, kind, place, shown }: Effect, opened: HTMLElement): HTMLElement {
  const { name } = KINDS[kind];
  const isOpen = id === view.effectId;
  const title = button(`effect-${id}`, name, () => look({ effectId: isOpen ? null : id }), kind);
  title.append(make("small", {}, describe(place)));
  title.ariaExpanded = String(isOpen);
  const hide = () => editEffect(id, { shown: !shown });
  const head = box(
    "head",
    title,
    iconButton(
      `effect-${id}-hide`,
      `${shown ? "Hide" : "Show"} ${name}`,
      hide,
      shown ? "shown" : "hidden",
    ),
    iconButton(`effect-${id}-remove`, `Remove ${name}`, () => removeEffect(id), "close"),
  );
  return make("li", { class: shown ? "" : "off" }, head, ...(isOpen ? [opened] : []));
}

function places(): HTMLElement {
  const layers = make("select", { id: "select-layer", "aria-label": "Select a layer" });
  layers.onchange = () => {
    void select(`layer=${layers.value}`, view.adding);
    layers.selectedIndex = 0;
  };
  watchFor(
    () => [project.picture],
    () => {
      const options = project.picture.layers.map((value) => make("option", { value }, value));
      layers.replaceChildren(make("option", { value: "", hidden: "" }, "Layer"), ...options);
      layers.hidden = !options.length;
    },
  );
  return box(
    "places",
    make("span", {}, "Select"),
    layers,
    enabledWhen(
      () => currentPlace() !== "all",
      button("select-all", "All", () => setPlace("all")),
    ),
    enabledWhen(
      currentPlace,
      button("select-none", "None", () => setPlace(null)),
    ),
  );
}

export function effectSections(): HTMLElement[] {
  const tiles = box(
    "tiles",
    ...MOTIONS.map((kind) => {
      const tile = button(`add-${kind}`, KINDS[kind].name, () => addEffect(kind), kind);
      tile.title = `For ${KINDS[kind].suits}`;
      return tile;
    }),
  );
  watch(() => tiles.classList.toggle("inviting", project.selection !== null && !activeEffect()));
  const list = make("ol", { id: "effects", class: "list", "aria-label": "Effects" });
  const opened = settings();
  watchFor(
    () => [
      view.effectId,
      ...project.effects.flatMap(({ id, kind, place, shown }) => [id, kind, place, shown]),
    ],
    () =>
      refill(
        list,
        project.effects.map((effect) => row(effect, opened)),
      ),
  );
  watchFor(
    () => [view.effectId],
    () => opened.parentElement?.scrollIntoView({ block: "nearest" }),
  );
  const firstFrame = note("Effects use only the first frame. Fit keeps the whole animation.");
  return [
    section(
      "Add an effect",
      tiles,
      places(),
      shownWhen(() => project.picture.frames > 1, firstFrame),
    ),
    shownWhen(() => project.effects.length, section("Effects", list)),
  ];
}
