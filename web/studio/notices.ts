// Messages, and the progress of long jobs.

import { byId, make } from "./dom.js";
import { Cancelled } from "./thread.js";
import type { Thread } from "./thread.js";

const PATIENCE = 350;
let fading: number | undefined;

export function tell(text: string, isError = false): void {
  const notice = byId("notice");
  // An open dialog covers the page and makes it inert.
  (document.querySelector("dialog[open]") ?? byId("notices")).append(notice);
  byId("message").textContent = text;
  notice.classList.toggle("error", isError);
  notice.hidden = !text;
  clearTimeout(fading);
  if (!isError) fading = window.setTimeout(() => (notice.hidden = true), 3000 + 50 * text.length);
}

export function report(error: unknown): void {
  if (!(error instanceof Cancelled))
    tell(error instanceof Error ? error.message : String(error), true);
}

/** Runs an action of the user's, and reports its failure. */
export function attempt(action: () => unknown): void {
  (async () => await action())().catch(report);
}

/** Awaits `job`. If that takes long, shows its progress and a button that stops `thread`. */
export async function withProgress<T>(
  title: string,
  thread: Thread,
  job: () => Promise<T>,
  onCancel?: () => void,
): Promise<T> {
  const bar = make("progress", { "aria-label": title });
  const cancel = make("button", { type: "button", class: "cancel" }, "Cancel");
  const card = make("div", { class: "job", role: "status" }, make("span", {}, title), bar, cancel);
  cancel.onclick = () => {
    onCancel?.();
    thread.stop();
  };
  thread.onProgress = (_task, done, total) => {
    if (total > 0) bar.value = done / total;
  };
  const timer = setTimeout(() => byId("notices").append(card), PATIENCE);
  try {
    return await job();
  } finally {
    clearTimeout(timer);
    card.remove();
  }
}
