// The live palette, and its ranges.

import type { Range } from "../../library/types.js";
import { hexOf } from "../calls.js";
import {
  box,
  button,
  iconButton,
  note,
  section,
  shownWhen,
  slider,
  toggle,
  wholeNumber,
} from "../controls.js";
import { byId, clamp, make, refill } from "../dom.js";
import { tell } from "../notices.js";
import { watchPalette } from "../preview.js";
import { entriesOf } from "../project.js";
import { edit, endGesture, look, project, view, watchFor } from "../store.js";

const FIRST_RATE = 8;
const COLUMNS = 16;

const ranges = (): Range[] => project.ranges ?? project.picture.ranges;
const active = (): Range | undefined => ranges()[view.rangeAt ?? -1];
const lastEntry = (): number =>
  Math.max(project.picture.colors.length - 1, ...ranges().map(({ high }) => high));

/** The open range if it holds `entry`, or else the first that does; or -1. */
function rangeHolding(entry: number): number {
  const holds = (range?: Range) => range !== undefined && entriesOf(range).includes(entry);
  return holds(active()) ? (view.rangeAt ?? -1) : ranges().findIndex(holds);
}

function setRange(at: number, range: Range, gesture?: unknown): void {
  const next = [...ranges()];
  next[at] = range;
  edit({ ranges: next }, gesture);
  look({ rangeAt: at });
}

function setEnds(at: number, a: number, b: number, gesture?: unknown): void {
  const rate = ranges()[at]?.rate ?? FIRST_RATE;
  if (a !== b) setRange(at, { low: Math.min(a, b), high: Math.max(a, b), rate }, gesture);
}

function moved(range: Range, by: number): Range {
  const shift = clamp(by, -range.low, lastEntry() - range.high);
  const entries = range.entries && { entries: range.entries.map((entry) => entry + shift) };
  return { ...range, low: range.low + shift, high: range.high + shift, ...entries };
}

let picked = 0;

/** Marks an entry, and opens its range if it has one. */
export function pickEntry(entry: number | undefined): void {
  if (entry === undefined) return;
  picked = entry;
  const at = rangeHolding(entry);
  look({ rangeAt: at < 0 ? null : at });
}

/** What dragging from `start` does: move an end of a range, move all of it, or make a new one. */
function dragFrom(start: number): (entry: number) => void {
  const at = rangeHolding(start);
  const range = ranges()[at];
  const gesture = {};
  const fresh = ranges().length;
  if (!range) return (entry) => setEnds(fresh, start, entry, gesture);
  if (range.entries || (start !== range.low && start !== range.high))
    return (entry) => setRange(at, moved(range, entry - start), gesture);
  return (entry) => setEnds(at, start === range.low ? range.high : range.low, entry, gesture);
}

function paletteGrid(): HTMLElement {
  const label = "Palette. Arrows choose an entry; with Shift they make or change a range.";
  const grid = make("div", {
    id: "palette",
    role: "application",
    tabindex: 0,
    "aria-label": label,
  });
  const cells = Array.from({ length: 256 }, (_, entry) =>
    make("i", { "data-entry": entry, title: entry }),
  );
  grid.append(...cells);
  const entryAt = ({ clientX, clientY }: PointerEvent) => {
    const { left, top, width } = grid.getBoundingClientRect();
    const cell = (offset: number) => clamp(Math.floor((offset * COLUMNS) / width), 0, COLUMNS - 1);
    return Math.min(lastEntry(), cell(clientY - top) * COLUMNS + cell(clientX - left));
  };
  let drag: ((entry: number) => void) | undefined;
  const dragTo = (entry: number) =>
    entry !== picked && (drag ??= dragFrom(picked))((picked = entry));
  const pick = (entry: number) => {
    drag = undefined;
    pickEntry(entry);
  };
  grid.onpointerdown = (event) => {
    grid.setPointerCapture(event.pointerId);
    pick(entryAt(event));
  };
  grid.onpointermove = (event) =>
    void (grid.hasPointerCapture(event.pointerId) && dragTo(entryAt(event)));
  grid.onpointerup = endGesture;
  grid.onkeydown = (event) => {
    const step = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -COLUMNS, ArrowDown: COLUMNS }[event.key];
    if (!step) return;
    event.preventDefault();
    (event.shiftKey ? dragTo : pick)(clamp(picked + step, 0, lastEntry()));
  };
  watchFor(
    () => [ranges(), view.rangeAt, picked],
    () => {
      const cycling = new Set(ranges().flatMap(entriesOf));
      const open = new Set([active() ?? []].flat().flatMap(entriesOf));
      const firsts = new Set(ranges().map(({ low }) => low));
      const last = lastEntry();
      cells.forEach((cell, entry) => {
        cell.hidden = entry > last;
        cell.className = open.has(entry) ? "open" : cycling.has(entry) ? "cycling" : "";
        cell.classList.toggle("first", firsts.has(entry));
        cell.classList.toggle("picked", entry === picked);
      });
    },
  );
  const painted: string[] = [];
  watchPalette((palette) => {
    if (!palette || project.mode !== "cycle") return;
    cells.forEach((cell, entry) => {
      const color = hexOf(palette, entry);
      if (color !== painted[entry]) cell.style.backgroundColor = painted[entry] = color;
    });
  });
  // Another mode may have shown the same command, in which case no new frame is due.
  watchFor(
    () => [view.shown],
    () => {
      const palette = view.shown?.still.palette;
      if (palette)
        cells.forEach(
          (cell, at) => (cell.style.backgroundColor = painted[at] = hexOf(palette, at)),
        );
    },
  );
  return grid;
}

function settings(): HTMLElement {
  const now = () => active() ?? { low: 0, high: 1, rate: FIRST_RATE };
  const at = () => view.rangeAt ?? 0;
  const setRate = (rate: number, gesture?: unknown) => setRange(at(), { ...now(), rate }, gesture);
  return box(
    "settings",
    box(
      "pair",
      wholeNumber(
        {
          id: "range-low",
          label: "From",
          get: () => now().low,
          set: (low) => setEnds(at(), low, now().high),
        },
        0,
        255,
      ),
      wholeNumber(
        {
          id: "range-high",
          label: "To",
          get: () => now().high,
          set: (high) => setEnds(at(), now().low, high),
        },
        0,
        255,
      ),
    ),
    slider(
      {
        id: "range-rate",
        label: "Speed",
        get: () => Math.abs(now().rate),
        set: (rate, gesture) => setRate(rate * Math.sign(now().rate), gesture),
      },
      [0.5, 60, 0.5],
      (rate) => String(+rate.toFixed(1)),
    ),
    toggle({
      id: "range-reverse",
      label: "Backward",
      get: () => now().rate < 0,
      set: () => setRate(-now().rate),
    }),
  );
}

function removeRange(at: number): void {
  // With no --cycle at all, the command would play the file's own ranges again.
  if (ranges().length === 1 && project.picture.ranges.length)
    return tell("A picture that came with ranges keeps at least one.");
  edit({ ranges: ranges().filter((_, other) => other !== at) });
  look({ rangeAt: null });
}

function row(range: Range, at: number, opened: HTMLElement): HTMLElement {
  const name = `${range.low}–${range.high}`;
  const isOpen = at === view.rangeAt;
  const title = button(`range-${at}`, name, () => look({ rangeAt: isOpen ? null : at }), "cycle");
  title.append(make("small"));
  title.ariaExpanded = String(isOpen);
  const head = box(
    "head",
    title,
    iconButton(`range-${at}-remove`, `Remove ${name}`, () => removeRange(at), "close"),
  );
  return make("li", {}, head, ...(isOpen ? [opened] : []));
}

function addRange(): void {
  const low = clamp(picked, 0, lastEntry() - 1);
  setEnds(ranges().length, low, Math.min(low + 3, lastEntry()));
  byId("range-low").focus();
}

export function cycleSections(): HTMLElement[] {
  const list = make("ol", { id: "ranges", class: "list", "aria-label": "Ranges" });
  const opened = settings();
  watchFor(
    () => [view.rangeAt, ...ranges().flatMap(({ low, high }) => [low, high])],
    () =>
      refill(
        list,
        ranges().map((range, at) => row(range, at, opened)),
      ),
  );
  watchFor(
    () => [view.rangeAt],
    () => {
      // Scrolling the whole panel would take the palette from under a finger.
      const own = list.parentElement && getComputedStyle(list.parentElement).overflowY === "auto";
      if (own) opened.parentElement?.scrollIntoView({ block: "nearest" });
    },
  );
  watchFor(
    () => [ranges(), view.rangeAt],
    () =>
      list.querySelectorAll(".head small").forEach((label, at) => {
        label.textContent = `${+(ranges()[at]?.rate ?? 0).toFixed(1)} steps a second`;
      }),
  );
  const indexed = () => project.picture.colors.length > 1;
  const blend = toggle({
    id: "blend",
    label: "Blend between steps",
    get: () => project.blend,
    set: (blend) => edit({ blend }),
  });
  const plain = note(
    "Any edit here makes this picture's ranges plain ones, with no ping-pong or hidden colours.",
  );
  return [
    shownWhen(
      () => !indexed(),
      section("Palette", note("This picture has no palette to cycle. Animate can give it one.")),
    ),
    shownWhen(indexed, section("Palette", paletteGrid(), blend)),
    shownWhen(
      indexed,
      section(
        "Ranges",
        shownWhen(() => !project.picture.plainRanges, plain),
        list,
        box("pair", button("range-add", "Add a range", addRange, "plus")),
      ),
    ),
  ];
}
