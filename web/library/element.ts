// <ingle-picture src="falls.png" alt="A waterfall">: plays any file that Ingle reads.

import { IngleError, load } from "./index.js";
import type { Ingle, Source } from "./types.js";

const STYLE = `
  :host { display: inline-block; }
  :host([hidden]) { display: none; }
  canvas { display: block; width: 100%; height: 100%; image-rendering: pixelated; }
  canvas[hidden] { display: none; }`;

/** One for all the elements of a page. */
let shared: Promise<Ingle> | undefined;

function sharedIngle(): Promise<Ingle> {
  shared ??= load().catch((error: unknown) => {
    shared = undefined;
    throw error;
  });
  return shared;
}

/** Reads "19:30" or "19.5"; anything else is no hour. */
function parseHour(text: string | null): number | undefined {
  const [, hours, minutes = "0"] = /^\s*(\d+(?:\.\d+)?)(?::(\d\d))?\s*$/.exec(text ?? "") ?? [];
  return hours ? (Number(hours) + Number(minutes) / 60) % 24 : undefined;
}

/** So that a server can import a page's modules, though it has no elements. */
const Base = (globalThis.HTMLElement as typeof HTMLElement | undefined) ?? (Object as never);

/** Sends "load" when it has drawn its first frame, and an ErrorEvent "error" if it cannot. */
export class InglePicture extends Base {
  static readonly observedAttributes = ["src", "alt", "hour", "speed", "paused"];

  readonly #canvas = document.createElement("canvas");
  readonly #fallback = document.createElement("span");
  readonly #style = document.createElement("style");
  readonly #calm = matchMedia("(prefers-reduced-motion: reduce)");
  readonly #watcher = new IntersectionObserver((entries) => {
    this.#onScreen = entries.at(-1)?.isIntersecting ?? false;
    this.#schedule();
  });
  #source?: Source;
  #loading?: AbortController;
  #onScreen = false;
  #request = 0;
  #seconds = 0;
  /** When the frame on the canvas runs out. */
  #until = 0;
  /** The clock at the last tick, unless it has paused since. */
  #lastTick?: number;

  constructor() {
    super();
    this.#style.textContent = STYLE;
    this.#canvas.hidden = true;
    this.#canvas.setAttribute("role", "img");
    this.attachShadow({ mode: "open" }).append(this.#style, this.#canvas, this.#fallback);
  }

  get src(): string {
    return this.getAttribute("src") ?? "";
  }

  set src(url: string) {
    this.setAttribute("src", url);
  }

  get paused(): boolean {
    return this.hasAttribute("paused");
  }

  set paused(paused: boolean) {
    this.toggleAttribute("paused", paused);
  }

  /** The seconds that it has played. */
  get currentTime(): number {
    return this.#seconds;
  }

  set currentTime(seconds: number) {
    this.#seconds = Number.isFinite(seconds) ? Math.max(seconds, 0) : 0;
    this.#draw();
    this.#schedule();
  }

  connectedCallback(): void {
    this.#watcher.observe(this);
    this.#calm.addEventListener("change", this.#schedule);
    if (!this.#loading) void this.#load();
  }

  disconnectedCallback(): void {
    this.#watcher.disconnect();
    this.#calm.removeEventListener("change", this.#schedule);
    this.#onScreen = false;
    this.#unload();
  }

  attributeChangedCallback(name: string, old: string | null, value: string | null): void {
    if (old === value) return;
    if (name === "src" && this.isConnected) void this.#load();
    if (name === "alt") {
      this.#canvas.setAttribute("aria-label", value ?? "");
      this.#canvas.setAttribute("aria-hidden", String(value === ""));
    }
    if (name === "hour") this.#draw();
    this.#schedule();
  }

  #unload(): void {
    this.#loading?.abort();
    this.#source?.close();
    this.#loading = this.#source = undefined;
    this.#schedule();
  }

  async #load(): Promise<void> {
    this.#unload();
    const { signal } = (this.#loading = new AbortController());
    this.#fallback.textContent = "";
    if (!this.src) {
      this.#canvas.hidden = true;
      return;
    }
    try {
      const [ingle, response] = await Promise.all([sharedIngle(), fetch(this.src, { signal })]);
      if (!response.ok) throw new IngleError(`${this.src}: HTTP status ${String(response.status)}`);
      const bytes = new Uint8Array(await response.arrayBuffer());
      if (signal.aborted) return;
      const name = /\/([\w.][\w.-]*\.\w+)$/.exec(new URL(response.url).pathname)?.[1];
      this.#adopt(ingle.open(bytes, name));
    } catch (error) {
      if (!signal.aborted) this.#fail(error);
    }
  }

  #adopt(source: Source): void {
    this.#source = source;
    this.#seconds = 0;
    this.#canvas.width = source.width;
    this.#canvas.height = source.height;
    this.#canvas.hidden = false;
    // These are the element's own size, which any rule of the page overrides.
    const shape = `${String(source.width * source.aspect)} / ${String(source.height)}`;
    this.#style.textContent = `${STYLE} :host, canvas { aspect-ratio: ${shape}; }`;
    this.#draw();
    this.#schedule();
    if (this.#source) this.dispatchEvent(new Event("load"));
  }

  #fail(error: unknown): void {
    this.#unload();
    this.#canvas.hidden = true;
    this.#style.textContent = STYLE;
    this.#fallback.textContent = this.getAttribute("alt");
    const message = error instanceof Error ? error.message : String(error);
    this.dispatchEvent(new ErrorEvent("error", { message, error }));
  }

  #draw(): void {
    if (!this.#source) return;
    try {
      const frame = this.#source.frame(this.#seconds, parseHour(this.getAttribute("hour")));
      this.#until = frame.until;
      this.#canvas.getContext("2d")?.putImageData(new ImageData(frame.rgba, frame.width), 0, 0);
    } catch (error) {
      this.#fail(error);
    }
  }

  get #speed(): number {
    const speed = parseFloat(this.getAttribute("speed") ?? "");
    return Number.isFinite(speed) && speed >= 0 ? speed : 1;
  }

  readonly #schedule = (): void => {
    cancelAnimationFrame(this.#request);
    const moves = this.#source && this.#until < Infinity && this.#speed > 0;
    if (moves && this.#onScreen && !this.paused && !this.#calm.matches)
      this.#request = requestAnimationFrame(this.#tick);
    else this.#lastTick = undefined;
  };

  readonly #tick = (now: number): void => {
    // A tab that was in the background carries on from where it stopped.
    const passed = Math.min(now - (this.#lastTick ?? now), 250) / 1000;
    this.#lastTick = now;
    this.#seconds += passed * this.#speed;
    if (this.#seconds >= this.#until) this.#draw();
    this.#schedule();
  };
}

declare global {
  interface HTMLElementTagNameMap {
    "ingle-picture": InglePicture;
  }
}

if (typeof customElements === "object" && !customElements.get("ingle-picture"))
  customElements.define("ingle-picture", InglePicture);
