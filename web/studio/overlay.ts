// What is drawn over the picture: the selected place, and the arrow of its direction.

import { camera, onStage, pixelWidth, toStage, watchCamera } from "./camera.js";
import type { Point } from "./camera.js";
import { byId, clamp, pen } from "./dom.js";
import { attempt } from "./notices.js";
import { KINDS, entriesOf } from "./project.js";
import { currentPlace } from "./selection.js";
import { activeEffect, editEffect, endGesture, project, view, watch, watchFor } from "./store.js";
import { helper } from "./thread.js";

/** An outline with more edges than this is only noise. */
const MOST_EDGES = 40_000;

let outline: Path2D | null = null;
let middle: Point | null = null;

/** Clears a canvas that covers the stage, and sets it to draw in the picture's pixels. */
export function stagePen(id: string): CanvasRenderingContext2D {
  const canvas = byId<HTMLCanvasElement>(id);
  const dots = devicePixelRatio;
  canvas.width = canvas.clientWidth * dots;
  canvas.height = canvas.clientHeight * dots;
  const context = pen(canvas);
  context.setTransform(
    pixelWidth() * dots,
    0,
    0,
    camera.zoom * dots,
    camera.x * dots,
    camera.y * dots,
  );
  return context;
}

/** Light on dark, so that it shows on any colour. */
export function strokeClearly(context: CanvasRenderingContext2D, path: Path2D): void {
  for (const [color, width] of [["#0008", 3] as const, ["#fff", 1.25] as const]) {
    context.strokeStyle = color;
    context.lineWidth = width / camera.zoom;
    context.stroke(path);
  }
}

function drawOutline(): void {
  const context = stagePen("outline");
  if (outline) strokeClearly(context, outline);
}

function placeArrow(): void {
  const effect = activeEffect();
  const arrow = byId("arrow");
  arrow.hidden = !(middle && project.mode === "animate" && effect && KINDS[effect.kind].aimed);
  if (!middle || !effect) return;
  const { x, y } = toStage(middle);
  const { clientWidth, clientHeight } = byId("stage");
  arrow.style.left = `${clamp(x, 70, clientWidth - 70)}px`;
  arrow.style.top = `${clamp(y, 70, clientHeight - 70)}px`;
  arrow.style.rotate = `${effect.direction}deg`;
  byId("arrow-head").ariaValueNow = String(effect.direction);
}

function mark(pixels: Uint8Array | null): void {
  const { width, height } = project.picture;
  const shade = byId<HTMLCanvasElement>("shade");
  Object.assign(shade, pixels ? { width, height } : { width: 1, height: 1 });
  outline = middle = null;
  if (pixels) {
    const image = new ImageData(width, height);
    const path = new Path2D();
    const sum = { x: 0, y: 0, count: 0, edges: 0 };
    const edge = (x: number, y: number, dx: number, dy: number) => {
      if (++sum.edges > MOST_EDGES) return;
      path.moveTo(x, y);
      path.lineTo(x + dx, y + dy);
    };
    for (let y = 0, at = 0; y < height; y++)
      for (let x = 0; x < width; x++, at++) {
        if (!pixels[at]) {
          image.data[4 * at + 3] = 130;
          continue;
        }
        sum.x += x;
        sum.y += y;
        sum.count++;
        if (!pixels[at - width]) edge(x, y, 1, 0);
        if (!pixels[at + width]) edge(x, y + 1, 1, 0);
        if (x === 0 || !pixels[at - 1]) edge(x, y, 0, 1);
        if (x === width - 1 || !pixels[at + 1]) edge(x + 1, y, 0, 1);
      }
    pen(shade).putImageData(image, 0, 0);
    if (sum.edges <= MOST_EDGES) outline = path;
    if (sum.count) middle = { x: sum.x / sum.count + 0.5, y: sum.y / sum.count + 0.5 };
  }
  drawOutline();
  placeArrow();
  // A place that moves is shown for a moment, and then gets out of the way.
  const faint = project.mode === "animate" ? 0.22 : 0;
  const stays = project.mode === "animate" && !activeEffect();
  for (const [element, rest] of [[shade, 0] as const, [byId("outline"), faint] as const]) {
    for (const animation of element.getAnimations()) animation.cancel();
    if (!stays)
      element.animate({ opacity: [1, rest] }, { delay: 500, duration: 500, fill: "both" });
  }
}

/** The place or the entries that should be marked. */
function subject() {
  if (project.mode === "animate") return currentPlace();
  const range = (project.ranges ?? project.picture.ranges)[view.rangeAt ?? -1];
  return project.mode === "cycle" && range ? entriesOf(range).join() : null;
}

async function markSubject(): Promise<void> {
  const wanted = subject();
  if (!wanted) return mark(null);
  if (project.mode === "cycle") {
    const entries = new Set(String(wanted).split(",").map(Number));
    return mark(view.shown?.indices?.map((index) => +entries.has(index)) ?? null);
  }
  const { picture } = project;
  const pixels = await helper.call("pixelsOf", picture, wanted);
  if (wanted === subject() && picture === project.picture) mark(pixels);
}

function startArrow(): void {
  const head = byId("arrow-head");
  const aim = (degrees: number) => {
    const direction = (degrees + 360) % 360;
    if (direction !== activeEffect()?.direction) editEffect(view.effectId, { direction }, head);
  };
  head.onpointerdown = (event) => {
    event.stopPropagation();
    head.setPointerCapture(event.pointerId);
  };
  head.onpointermove = (event) => {
    if (!head.hasPointerCapture(event.pointerId)) return;
    const { x, y } = onStage(event);
    const { offsetLeft, offsetTop } = byId("arrow");
    aim(Math.round((Math.atan2(y - offsetTop, x - offsetLeft) * 36) / Math.PI) * 5);
  };
  head.onpointerup = head.onblur = endGesture;
  head.onkeydown = (event) => {
    const turn = { ArrowLeft: -15, ArrowDown: -15, ArrowRight: 15, ArrowUp: 15 }[event.key];
    if (!turn) return;
    event.preventDefault();
    aim((activeEffect()?.direction ?? 0) + turn);
  };
}

export function startOverlay(): void {
  startArrow();
  watchCamera(drawOutline);
  watchCamera(placeArrow);
  watch(placeArrow);
  watchFor(
    () => [subject(), project.picture, activeEffect()?.id],
    () => attempt(markSubject),
  );
}
