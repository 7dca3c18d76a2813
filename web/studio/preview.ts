// Plays the project's command. Only the latest edit is made, however fast they come.

import type { Still } from "./calls.js";
import { commandFor, sameCommand } from "./command.js";
import type { Command } from "./command.js";
import { byId, pen } from "./dom.js";
import { report, tell, withProgress } from "./notices.js";
import { newProject } from "./project.js";
import type { Project } from "./project.js";
import { edit, look, project, view, watchFor } from "./store.js";
import { Cancelled, Thread } from "./thread.js";

/** Work that has taken this many milliseconds is dropped for a newer edit, not waited for. */
const STALE = 700;

const thread = new Thread();
const paletteWatchers: ((palette: Uint8Array | null) => void)[] = [];
let wanted: Command | undefined;
let lastShown: Project | undefined;
let busySince: number | null = null;
let failed = false;
let isOpen = false;
let seconds = 0;
let drawn = { until: 0, minute: 0 };

export function watchPalette(watcher: (palette: Uint8Array | null) => void): void {
  paletteWatchers.push(watcher);
}

function draw({ width, height, rgba, palette, until }: Still, minute: number): void {
  const canvas = byId<HTMLCanvasElement>("picture");
  if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
  pen(canvas).putImageData(new ImageData(rgba, width, height), 0, 0);
  drawn = { until, minute };
  for (const watcher of paletteWatchers) watcher(palette);
}

/** Goes back to what was last shown, leaving the cancelled edit one undo away. */
function retreat(): void {
  wanted = undefined;
  const { picture, fire } = project;
  edit(lastShown?.picture === picture ? lastShown : newProject(picture, fire));
}

async function show(command: Command): Promise<void> {
  const made = project;
  const { minute } = view;
  const start = performance.now();
  // A fire may have to burn through all the time so far.
  if (made.mode === "fire" && !made.fire.loop) seconds = 0;
  try {
    const title = command.args[0] === "fit" ? "Fitting" : "Working";
    const job = () => thread.call("show", command, seconds, minute / 60);
    const shown = await withProgress(title, thread, job, retreat);
    if (failed) tell("");
    [lastShown, isOpen, failed] = [made, true, false];
    draw(shown.still, minute);
    look({ shown });
    performance.measure("preview", { start });
  } catch (error) {
    if (error instanceof Cancelled) isOpen = false;
    else failed = true;
    report(error);
  }
}

async function catchUp(): Promise<void> {
  const stage = byId("stage");
  stage.ariaBusy = "true";
  for (let done; wanted && done !== wanted;) {
    busySince = performance.now();
    await show((done = wanted));
  }
  busySince = null;
  stage.ariaBusy = "false";
}

function follow(): void {
  const command = commandFor(project);
  if (wanted && sameCommand(command, wanted)) {
    if (busySince === null && !failed) lastShown = project;
    return;
  }
  wanted = command;
  if (busySince === null) void catchUp();
  else if (lastShown && performance.now() - busySince > STALE) thread.stop();
}

export function startPreview(): void {
  watchFor(() => [project], follow);
  let last = performance.now();
  let asking = false;
  const tick = (now: number) => {
    requestAnimationFrame(tick);
    // Time does not jump after a hidden tab or a long job.
    if (view.playing) seconds += Math.max(0, Math.min(now - last, 100)) / 1000;
    last = now;
    const { minute, playing } = view;
    const due = (playing && seconds >= drawn.until) || minute !== drawn.minute;
    if (!due || !isOpen || asking || busySince !== null) return;
    asking = true;
    thread
      .call("frame", seconds, minute / 60)
      .then((still) => draw(still, minute))
      .catch((error: unknown) => {
        isOpen = false;
        report(error);
      })
      .finally(() => (asking = false));
  };
  requestAnimationFrame(tick);
}
