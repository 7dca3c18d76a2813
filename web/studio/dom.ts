// Small helpers for the page. Text always goes in as text, never as markup.

import { ICONS } from "./icons.js";
import type { Icon } from "./icons.js";

export type Child = Node | string;

export function byId<T extends HTMLElement = HTMLElement>(id: string): T {
  const element = document.getElementById(id);
  if (!element) throw new Error(`The page has no #${id}.`);
  return element as T;
}

export function make<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  attributes: Record<string, string | number> = {},
  ...children: Child[]
): HTMLElementTagNameMap[Tag] {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
  element.append(...children);
  return element;
}

export function icon(name: Icon): SVGElement {
  const space = "http://www.w3.org/2000/svg";
  const svg = document.createElementNS(space, "svg");
  svg.setAttribute("viewBox", "0 0 24 24");
  svg.setAttribute("aria-hidden", "true");
  svg.appendChild(document.createElementNS(space, "path")).setAttribute("d", ICONS[name]);
  return svg;
}

/** Refills `parent`, and gives the focus back to the element with the id that had it. */
export function refill(parent: HTMLElement, children: Child[]): void {
  const focused = parent.contains(document.activeElement) && document.activeElement?.id;
  parent.replaceChildren(...children);
  if (focused) document.getElementById(focused)?.focus();
}

export function pen(canvas: HTMLCanvasElement): CanvasRenderingContext2D {
  const context = canvas.getContext("2d");
  if (!context) throw new Error("The browser cannot draw a picture of this size.");
  return context;
}

export function download(name: string, content: Blob | Uint8Array): void {
  const blob = content instanceof Blob ? content : new Blob([content.slice()]);
  const href = URL.createObjectURL(blob);
  make("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

export const bytesOf = async (blob: Blob) => new Uint8Array(await blob.arrayBuffer());

/** A file that build.ts put in the page. */
export async function inlined(name: string): Promise<Uint8Array<ArrayBuffer>> {
  const text = atob(byId(`file-${name}`).textContent ?? "");
  const packed = new Uint8Array(text.length);
  for (let at = 0; at < text.length; at++) packed[at] = text.charCodeAt(at);
  const stream = new Blob([packed]).stream().pipeThrough(new DecompressionStream("gzip"));
  return new Uint8Array(await new Response(stream).arrayBuffer());
}

export const clamp = (value: number, low: number, high: number): number =>
  Math.min(high, Math.max(low, value));
