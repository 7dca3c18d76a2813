// The save dialog, which also shows the command that does the same.

import { commandFor, planFor, shellLine } from "./command.js";
import type { Format, Output, Plan } from "./command.js";
import { box, button, choice, iconButton, menu, note, shownWhen, wholeNumber } from "./controls.js";
import { byId, download, make, refill } from "./dom.js";
import { tell, withProgress } from "./notices.js";
import { look, project, view, watch } from "./store.js";
import { Thread } from "./thread.js";
import { record, videoType } from "./video.js";
import { zip } from "./zip.js";

const ABOUT: Record<Format, string> = {
  png: "One small picture that keeps all its motion and its day. Ingle plays it; most programs show a still.",
  gif: "One loop that plays anywhere.",
  apng: "One loop, with soft transparency and exact times.",
  sheet: "Every frame of the loop in one PNG, for a game.",
  html: "One page that plays it, with nothing to fetch.",
  engine: "A zip of textures and a shader, ready to run.",
  video:
    "Your browser records it as it plays, so keep this tab in front. The command uses ffmpeg instead.",
};

const chosen: Output = {
  format: "png",
  scale: 1,
  fps: 0,
  dayLength: 0,
  columns: 8,
  engine: "godot",
  videoEnding: videoType?.includes("mp4") ? "mp4" : "webm",
  minute: null,
};

/** A fire has no cycling picture to keep. */
const offered = (format: Format) =>
  format === "video"
    ? videoType !== undefined
    : project.mode !== "fire" || !["png", "engine"].includes(format);

function output(): Output {
  const format = offered(chosen.format) ? chosen.format : "gif";
  return { ...chosen, format, minute: view.shown?.hasDay ? view.minute : null };
}

/** Runs a long job on a thread of its own, so that the picture goes on playing. */
async function inBackground<T>(title: string, job: (thread: Thread) => Promise<T>): Promise<T> {
  const thread = new Thread();
  try {
    return await withProgress(title, thread, () => job(thread));
  } finally {
    thread.stop();
  }
}

const run = (title: string, plan: Plan) =>
  inBackground(title, (thread) => thread.call("run", plan));

/** The project as a cycling PNG. */
export async function flatten(made: typeof project): Promise<[name: string, bytes: Uint8Array]> {
  const plan = planFor(made, { ...chosen, format: "png" });
  const { files } = await run("Working", plan);
  return [plan.name, files[plan.name] ?? new Uint8Array()];
}

async function save(): Promise<void> {
  const wanted = output();
  const plan = planFor(project, wanted);
  const name = wanted.format === "engine" ? `${plan.name}.zip` : plan.name;
  byId<HTMLDialogElement>("save-dialog").close();
  tell("");
  if (wanted.format === "video") {
    const [command, seconds] = [
      commandFor(project),
      project.mode === "fire" ? project.fire.seconds : 0,
    ];
    download(
      name,
      await inBackground(`Recording ${name}`, (thread) => record(thread, command, wanted, seconds)),
    );
    return tell(`Saved ${name}.`);
  }
  const { files, warnings } = await run(`Saving ${name}`, plan);
  download(name, files[name] ?? zip(files));
  tell([`Saved ${name}.`, ...warnings].join("\n"));
}

async function copy(element: HTMLElement): Promise<void> {
  getSelection()?.selectAllChildren(element);
  await navigator.clipboard.writeText(element.textContent ?? "");
  tell("Copied the command.");
}

function bound<Key extends keyof Output>(key: Key, label: string) {
  return {
    id: `save-${key}`,
    label,
    get: () => output()[key],
    set: (value: Output[Key]) => {
      chosen[key] = value;
      look({});
    },
  };
}

function numberMenu(
  key: "scale" | "fps" | "dayLength",
  label: string,
  values: number[],
  name: (value: number) => string,
) {
  const { id, get, set } = bound(key, label);
  return menu(
    { id, label, get: () => String(get()), set: (text) => set(Number(text)) },
    values.map((value) => [String(value), name(value)]),
  );
}

function commandBox(): HTMLElement {
  const text = make("code", { id: "save-command" });
  const needs = make("div", {
    id: "save-files",
    class: "chips",
    role: "group",
    "aria-label": "Files that it reads",
  });
  watch(() => {
    if (!byId<HTMLDialogElement>("save-dialog").open) return;
    const { steps, files } = planFor(project, output());
    // Each word is a box, so that no line breaks at a hyphen.
    const words = steps.map(shellLine).join("\n").split(/(\s)/);
    text.replaceChildren(...words.map((word, at) => (at % 2 ? word : make("span", {}, word))));
    refill(
      needs,
      Object.entries(files).map(([name, bytes], at) =>
        button(`save-file-${at}`, name, () => download(name, bytes), "save"),
      ),
    );
  });
  return box(
    "stack",
    make("h2", {}, "The same from a terminal"),
    box(
      "command",
      text,
      iconButton("copy-command", "Copy the command", () => copy(text), "copy"),
    ),
    needs,
  );
}

export function openSaveDialog(): void {
  const dialog = byId<HTMLDialogElement>("save-dialog");
  if (!document.querySelector("dialog[open]")) dialog.showModal();
  look({});
  byId("save-confirm").focus();
}

export function startSaving(): void {
  const formats = choice<Format>(bound("format", "Format"), "tiles four", [
    ["png", "Cycling PNG", "picture"],
    ["gif", "GIF", "frames"],
    ["apng", "APNG", "frames"],
    ["video", "Video", "video"],
    ["sheet", "Sprite sheet", "sheet"],
    ["html", "Web page", "page"],
    ["engine", "Game engine", "engine"],
  ]);
  const is = (...some: Format[]) => some.includes(output().format);
  const confirm = button("save-confirm", "Save", save, "save");
  confirm.className = "primary";
  byId("save-body").append(
    formats,
    note(() => ABOUT[output().format]),
    box(
      "options",
      shownWhen(
        () => is("engine"),
        menu(bound("engine", "Engine"), [
          ["godot", "Godot"],
          ["love", "LÖVE"],
          ["glsl", "GLSL"],
        ]),
      ),
      shownWhen(
        () => !is("png", "html"),
        numberMenu("scale", "Scale", [1, 2, 3, 4, 6, 8], (scale) => `${scale}×`),
      ),
      shownWhen(
        () => is("gif", "apng", "sheet") && project.mode !== "fit",
        numberMenu("fps", "Frames", [0, 8, 12, 20, 25, 50], (fps) =>
          fps ? `${fps} a second` : "Automatic",
        ),
      ),
      shownWhen(() => is("sheet"), wholeNumber(bound("columns", "Columns"), 1, 256)),
      shownWhen(
        () => !is("png") && view.shown?.hasDay,
        numberMenu("dayLength", "Day", [0, 10, 20, 60], (length) =>
          length ? `Passes in ${length} s` : "Stays at this hour",
        ),
      ),
    ),
    commandBox(),
    confirm,
  );
  for (const format of Object.keys(ABOUT) as Format[])
    shownWhen(() => offered(format), byId(`save-format-${format}`));
  watch(
    () =>
      confirm.lastChild &&
      (confirm.lastChild.textContent = `Save ${planFor(project, output()).name}`),
  );
}
