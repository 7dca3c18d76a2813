// The player inside an exported page.

"use strict";
// The arithmetic is the C library's, in the same integers, so the pixels are the same.
const SECOND = 705600000;
const FULL = 65536;
const ONE = 1n << 30n;
const [WRAP, PING_PONG, SINE] = [0, 1, 2];

const element = (id) => document.getElementById(id);
const data = JSON.parse(element("data").textContent);
const bytes = (text) => Uint8Array.from(atob(text), (letter) => letter.charCodeAt(0));
const modulo = (value, period) => ((value % period) + period) % period;

function readPalette(text) {
  const all = bytes(text);
  return Array.from({ length: 256 }, (_, i) => all.subarray(4 * i, 4 * i + 4));
}

async function readPixels(text) {
  const stream = new Blob([bytes(text)]).stream();
  const inflated = stream.pipeThrough(new DecompressionStream("deflate"));
  return new Uint8Array(await new Response(inflated).arrayBuffer());
}

function mix(from, to, part) {
  if (!part) return from;
  const weigh = (i, a, b) => Math.floor((from[i] * a + to[i] * b + ((a + b) >> 1)) / (a + b));
  const rest = FULL - part;
  const weights = from[3] === to[3] ? [rest, part] : [rest * from[3], part * to[3]];
  return [...[0, 1, 2].map((i) => weigh(i, ...weights)), weigh(3, rest, part)];
}

// Where the timeline stands: a loop runs with the clock, and a day from the slider's hour.
function timelineAt(time) {
  if (data.loops) return time % data.day;
  if (!data.dayLength) return data.timeOfDay;
  const passed = (BigInt(time % data.dayLength) * BigInt(data.day)) / BigInt(data.dayLength);
  return (data.timeOfDay + Number(passed)) % data.day;
}

function keyedPalette(time) {
  const next = Math.max(data.keys.findIndex((key) => key.time > time), 0);
  const [from, to] = [data.keys.at(next - 1), data.keys[next]];
  if (data.loops) return [...from.palette];
  const since = (moment) => BigInt(modulo(moment - from.time, data.day));
  const part = since(to.time) ? Number((since(time) * BigInt(FULL)) / since(to.time)) : 0;
  return from.palette.map((color, i) => mix(color, to.palette[i], part));
}

function sine(angle) {
  const half = ONE / 2n;
  const within = angle % half;
  const x = (4n * (within < half - within ? within : half - within) * 1686629713n) / ONE;
  let series = ONE;
  for (let power = 13n; power > 1n; power -= 2n)
    series = ONE - (series * ((x * x) / ONE)) / ONE / (power * (power - 1n));
  const size = (((x * series) / ONE + 32n) / 64n) * 64n;
  return angle < half ? size : -size;
}

// How far a range has moved, in 1/FULL of a step.
function shiftAt(range, time) {
  const [length, full] = [BigInt(range.cells.length), BigInt(FULL)];
  const ticks = BigInt(range.rate[1]) * BigInt(SECOND);
  const steps = (unit, rounding = 0n) =>
    (BigInt(time) * BigInt(Math.abs(range.rate[0])) * unit + rounding) / ticks;
  const turn = length * full;
  if (range.mode === WRAP) return steps(full) % turn;
  if (range.mode === PING_PONG) {
    const out = steps(full) % (2n * turn);
    return out < turn ? out : 2n * turn - out - (steps(full, ticks - 1n) - steps(full));
  }
  const swing = ((sine((steps(ONE) / length) % ONE) + ONE) * length) / (ONE / full);
  return swing / (range.mode === SINE ? 2n : 4n);
}

function cycle(palette, range, time, blend) {
  if (!range.cells.length) return;
  const ring = range.cells.map((cell) => (Array.isArray(cell) ? cell : palette[cell]));
  const shift = Number(shiftAt(range, time));
  const colorAt = (i, steps) => ring[modulo(i - Math.sign(range.rate[0]) * steps, ring.length)];
  const steps = Math.floor(shift / FULL);
  range.cells.forEach((cell, i) => {
    if (Array.isArray(cell)) return;
    palette[cell] = mix(colorAt(i, steps), colorAt(i, steps + 1), blend ? shift % FULL : 0);
  });
}

const picture = Object.assign(element("picture"), { width: data.width, height: data.height });
const image = new ImageData(data.width, data.height);
const swatches = new ImageData(64, 4);
const shown = { packed: null, indices: null };
const clock = { time: 0, since: null };

async function draw(time) {
  const frame = data.frames.findLast((each) => each.time <= time % data.length);
  const moved = frame.pixels !== shown.packed;
  if (moved) [shown.indices, shown.packed] = [await readPixels(frame.pixels), frame.pixels];
  const palette = data.keys.length ? keyedPalette(timelineAt(time)) : readPalette(frame.palette);
  if (data.dayLength) showHour(timelineAt(time));
  for (const range of data.ranges) cycle(palette, range, time, element("blend").checked);
  const colors = palette.flatMap((color) => [...color]);
  if (!moved && colors.every((value, i) => value === swatches.data[i])) return;
  swatches.data.set(colors);
  const table = new Uint32Array(swatches.data.buffer);
  const out = new Uint32Array(image.data.buffer);
  const indices = shown.indices;
  for (let i = 0; i < out.length; i++) out[i] = table[indices[i]];
  picture.getContext("2d").putImageData(image, 0, 0);
  element("palette").getContext("2d").putImageData(swatches, 0, 0);
}

function now() {
  const running = clock.since === null ? 0 : (performance.now() - clock.since) / 1000;
  return clock.time + Math.floor((running * SECOND * data.speed[0]) / data.speed[1]);
}

// Draws queue up, since inflating a frame takes a moment.
let drawing = Promise.resolve();
const redraw = () => (drawing = drawing.then(() => draw(now())));

async function animate(since) {
  await redraw();
  if (clock.since === since) requestAnimationFrame(() => animate(since));
}

function setPaused(paused) {
  Object.assign(clock, { time: now(), since: paused ? null : performance.now() });
  element("pause").textContent = paused ? "Play" : "Pause";
  if (!paused) animate(clock.since);
}

function showHour(time) {
  const minutes = Math.floor((time / data.day) * 1440 + 1e-9);
  element("hour").value = minutes;
  const parts = [Math.floor(minutes / 60), minutes % 60];
  element("clock").value = parts.map((part) => String(part).padStart(2, "0")).join(":");
}

function setHour(time) {
  data.timeOfDay = modulo(data.timeOfDay + time - timelineAt(now()), data.day);
  showHour(time);
}

// Each pixel gets a whole number of the screen's own, where there is room for that.
function fit() {
  const room = picture.parentElement.getBoundingClientRect();
  const width = (data.width * data.aspect[0]) / data.aspect[1];
  const most = Math.min(room.width / width, room.height / data.height);
  const whole = Math.floor(most * devicePixelRatio) / devicePixelRatio;
  const scale = data.scale || whole || most;
  picture.style.width = `${width * scale}px`;
  picture.style.height = `${data.height * scale}px`;
}

// Pauses at a time in seconds, as a link that ends in #t=1.5 does. Resolves once drawn.
function seek(seconds) {
  setPaused(true);
  clock.time = Math.max(Math.round(seconds * SECOND), 0);
  return redraw();
}

data.frames.reduce((last, frame) => Object.assign(frame, { ...last, ...frame }));
for (const key of data.keys) key.palette = readPalette(key.palette);
element("name").textContent = document.title;
element("blending").hidden = !data.ranges.length;
element("day").hidden = !data.keys.length || Boolean(data.loops);
Object.assign(element("blend"), { checked: data.blend, onchange: redraw });
Object.assign(element("hour"), { min: 0, max: 1439 });
element("hour").oninput = (event) => {
  setHour(Math.round((event.target.valueAsNumber * data.day) / 1440));
  redraw();
};
element("pause").onclick = () => setPaused(clock.since !== null);
new ResizeObserver(fit).observe(picture.parentElement);
data.timeOfDay = modulo(data.timeOfDay, data.day);
showHour(data.timeOfDay);

const asked = parseFloat(new URLSearchParams(location.hash.slice(1)).get("t"));
if (Number.isFinite(asked)) seek(asked);
else if (matchMedia("(prefers-reduced-motion: reduce)").matches) seek(0);
else setPaused(false);
