// The mouse, fingers and keys on the picture.

import { fitToStage, onStage, pan, stageResized, toPixel, zoomBy } from "./camera.js";
import type { Point } from "./camera.js";
import { byId, clamp } from "./dom.js";
import { stagePen, startOverlay, strokeClearly } from "./overlay.js";
import { pickEntry } from "./panels/cycle.js";
import { brushed, rectangleWords, select } from "./selection.js";
import { project, view, watchFor } from "./store.js";
import type { Tool } from "./store.js";
import { helper } from "./thread.js";

interface Stroke {
  points: [Point, ...Point[]];
  add: boolean;
}

/** Pointers that are down, on the stage. */
const pointers = new Map<number, Point>();
let stroke: Stroke | null = null;
/** The pixel under the mouse, or that the arrow keys have moved to. */
let cursor: Point | null = null;

const tool = (): Tool =>
  project.mode === "animate" ? view.tool : project.mode === "cycle" ? "color" : "pan";

function drawStroke(withCursor = tool() === "brush"): void {
  const context = stagePen("stroke");
  const path = new Path2D();
  if (stroke && tool() === "brush") {
    for (const { x, y } of [stroke.points[0], ...stroke.points]) context.lineTo(x + 0.5, y + 0.501);
    context.strokeStyle = stroke.add ? "#ffb45c99" : "#000a";
    context.lineWidth = view.brush;
    context.lineCap = context.lineJoin = "round";
    context.stroke();
  } else if (stroke && cursor && tool() === "rectangle") {
    const [a, b] = [stroke.points[0], cursor];
    path.rect(
      Math.min(a.x, b.x),
      Math.min(a.y, b.y),
      Math.abs(a.x - b.x) + 1,
      Math.abs(a.y - b.y) + 1,
    );
  }
  if (cursor && withCursor) {
    const radius = tool() === "brush" ? view.brush / 2 : 2.5;
    path.moveTo(cursor.x + 0.5 + radius, cursor.y + 0.5);
    path.arc(cursor.x + 0.5, cursor.y + 0.5, radius, 0, 2 * Math.PI);
  }
  strokeClearly(context, path);
}

function finish({ points, add }: Stroke): void {
  const { picture } = project;
  const { x, y } = points.at(-1) ?? points[0];
  const inside = x >= 0 && y >= 0 && x < picture.width && y < picture.height;
  const at = y * picture.width + x;
  if (tool() === "brush") {
    void select(brushed(points, view.brush), add);
  } else if (tool() === "rectangle") {
    const words = rectangleWords(points[0], { x, y });
    if (words) void select(words, add);
  } else if (inside && project.mode === "cycle") {
    pickEntry(view.shown?.indices?.[at]);
  } else if (inside && tool() === "wand") {
    void select(`at=${x}:${y}`, add);
  } else if (inside && tool() === "color") {
    const color = helper.call("colorAt", picture, at);
    void select(
      color.then((hex) => `color=${hex.slice(1)}`),
      add,
    );
  }
}

function pointerDown(event: PointerEvent): void {
  byId("stage").setPointerCapture(event.pointerId);
  pointers.set(event.pointerId, onStage(event));
  cursor = toPixel(onStage(event));
  const pans = pointers.size > 1 || event.button === 1 || tool() === "pan";
  stroke = pans
    ? null
    : { points: [cursor], add: view.adding !== (event.altKey || event.button === 2) };
  drawStroke();
}

function pointerMove(event: PointerEvent): void {
  const [now, before] = [onStage(event), pointers.get(event.pointerId)];
  cursor = toPixel(now);
  if (before) {
    const other = [...pointers].find(([id]) => id !== event.pointerId)?.[1];
    pointers.set(event.pointerId, now);
    if (stroke) stroke.points.push(cursor);
    else pan((now.x - before.x) / pointers.size, (now.y - before.y) / pointers.size);
    if (other) {
      const gap = ({ x, y }: Point) => Math.hypot(x - other.x, y - other.y) || 1;
      zoomBy(gap(now) / gap(before), { x: (now.x + other.x) / 2, y: (now.y + other.y) / 2 });
    }
  }
  if (stroke || tool() === "brush") drawStroke();
}

function pointerUp(event: PointerEvent): void {
  if (!pointers.delete(event.pointerId)) return;
  if (stroke && event.type === "pointerup") finish(stroke);
  stroke = null;
  drawStroke(false);
}

/** Arrows move a cursor and Enter uses the tool there. A brush or a rectangle takes two presses. */
function keyDown(event: KeyboardEvent): void {
  if (event.target !== event.currentTarget) return;
  const { width, height } = project.picture;
  const dx = +(event.key === "ArrowRight") - +(event.key === "ArrowLeft");
  const dy = +(event.key === "ArrowDown") - +(event.key === "ArrowUp");
  const { x, y } = cursor ?? { x: width >> 1, y: height >> 1 };
  const step = event.shiftKey ? 10 : 1;
  if ((dx || dy) && tool() === "pan") {
    pan(-40 * dx, -40 * dy);
  } else if (dx || dy) {
    cursor = { x: clamp(x + dx * step, 0, width - 1), y: clamp(y + dy * step, 0, height - 1) };
    stroke?.points.push(cursor);
  } else if (event.key === "Enter") {
    const ends = stroke !== null || !["brush", "rectangle"].includes(tool());
    stroke ??= { points: [(cursor = { x, y })], add: view.adding };
    if (ends) finish(stroke);
    if (ends) stroke = null;
  } else if (event.key === "Escape" && stroke) {
    stroke = null;
    event.stopPropagation();
  } else {
    return;
  }
  event.preventDefault();
  drawStroke(tool() !== "pan");
}

export function startStage(): void {
  const stage = byId("stage");
  stage.onpointerdown = pointerDown;
  stage.onpointermove = pointerMove;
  stage.onpointerup = stage.onpointercancel = pointerUp;
  stage.onpointerleave = stage.onblur = () => drawStroke(false);
  stage.onkeydown = keyDown;
  stage.oncontextmenu = (event) => event.preventDefault();
  const wheel = (event: WheelEvent) => {
    event.preventDefault();
    zoomBy(
      Math.exp(-clamp(event.deltaY * (event.ctrlKey ? 4 : 1), -100, 100) / 400),
      onStage(event),
    );
  };
  stage.addEventListener("wheel", wheel, { passive: false });
  new ResizeObserver(stageResized).observe(stage);
  watchFor(
    () => [view.shown?.still.width, view.shown?.still.height, view.shown?.aspect],
    fitToStage,
  );
  watchFor(
    () => [tool()],
    () => {
      stage.dataset["tool"] = tool();
      stroke = null;
      drawStroke(false);
    },
  );
  startOverlay();
}
