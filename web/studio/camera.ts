// Where the picture stands on the stage.

import { byId, clamp } from "./dom.js";
import { view } from "./store.js";

export interface Point {
  x: number;
  y: number;
}

const ZOOMS = [0.125, 0.25, 0.5, 1, 2, 3, 4, 6, 8, 12, 16, 24, 32, 48, 64];

/** `x` and `y` are the picture's top left on the stage; `zoom` is a pixel's height there. */
export const camera = { x: 0, y: 0, zoom: 1 };
const watchers: (() => void)[] = [];
let fitted = true;

export const watchCamera = (watcher: () => void): void => void watchers.push(watcher);
export const pixelWidth = (): number => camera.zoom * (view.shown?.aspect ?? 1);

export const toStage = ({ x, y }: Point): Point => ({
  x: camera.x + x * pixelWidth(),
  y: camera.y + y * camera.zoom,
});

export const toPixel = ({ x, y }: Point): Point => ({
  x: Math.floor((x - camera.x) / pixelWidth()),
  y: Math.floor((y - camera.y) / camera.zoom),
});

export function onStage({ clientX, clientY }: MouseEvent): Point {
  const { left, top } = byId("stage").getBoundingClientRect();
  return { x: clientX - left, y: clientY - top };
}

function size(): { width: number; height: number } {
  const { width = 1, height = 1 } = view.shown?.still ?? {};
  return { width: width * pixelWidth(), height: height * camera.zoom };
}

function place(): void {
  const { width, height } = size();
  const { clientWidth, clientHeight } = byId("stage");
  // Some of the picture always stays in sight.
  camera.x = clamp(camera.x, 32 - width, clientWidth - 32);
  camera.y = clamp(camera.y, 32 - height, clientHeight - 32);
  Object.assign(byId("frame").style, {
    left: `${camera.x}px`,
    top: `${camera.y}px`,
    width: `${width}px`,
    height: `${height}px`,
    imageRendering: camera.zoom * devicePixelRatio < 1 ? "auto" : "pixelated",
  });
  for (const watcher of watchers) watcher();
}

export function fitToStage(): void {
  const { clientWidth, clientHeight } = byId("stage");
  const margin = clientWidth < 600 ? 0 : 16;
  const now = size();
  const room = Math.min((clientWidth - margin) / now.width, (clientHeight - margin) / now.height);
  // Whole screen pixels keep the art even, where that does not waste much of the stage.
  const dots = clamp(camera.zoom * room, 0.01, 64) * devicePixelRatio;
  camera.zoom =
    (Math.floor(dots) > (dots < 3 ? 0.75 : 0.9) * dots ? Math.floor(dots) : dots) /
    devicePixelRatio;
  camera.x = Math.round((clientWidth - size().width) / 2);
  camera.y = Math.round((clientHeight - size().height) / 2);
  fitted = true;
  place();
}

export function stageResized(): void {
  if (fitted) fitToStage();
  else place();
}

export function pan(dx: number, dy: number): void {
  camera.x += dx;
  camera.y += dy;
  fitted = false;
  place();
}

export function zoomBy(factor: number, about: Point): void {
  const zoom = clamp(camera.zoom * factor, 0.05, 64);
  const growth = zoom / camera.zoom - 1;
  camera.zoom = zoom;
  pan((camera.x - about.x) * growth, (camera.y - about.y) * growth);
}

export function zoomStep(closer: boolean): void {
  const { zoom } = camera;
  const next = closer
    ? ZOOMS.find((z) => z > zoom * 1.01)
    : ZOOMS.filter((z) => z < zoom * 0.99).pop();
  const { clientWidth, clientHeight } = byId("stage");
  if (next) zoomBy(next / zoom, { x: clientWidth / 2, y: clientHeight / 2 });
}
