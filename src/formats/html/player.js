// The player inside an exported page.

"use strict";
// The arithmetic is the C library's, in the same integers, so the pixels are the same.
// The clock's times are BigInts, so that no moment is too late to show.
const SECOND = 705600000;
const FULL = 65536;
const ONE = 1n << 30n;
const [WRAP, PING_PONG, SINE] = [0, 1, 2];

const element = (id) => document.getElementById(id);
const data = JSON.parse(element("data").textContent);
const modulo = (value, period) => ((value % period) + period) % period;

function bytes(text) {
  const letters = atob(text);
  const all = new Uint8Array(letters.length);
  for (let i = 0; i < all.length; i++) all[i] = letters.charCodeAt(i);
  return all;
}

async function inflate(text) {
  const stream = new DecompressionStream("deflate");
  const writer = stream.writable.getWriter();
  writer.write(bytes(text));
  writer.close();
  const pieces = [];
  for (let reader = stream.readable.getReader(), read; !(read = await reader.read()).done; )
    pieces.push(read.value);
  const all = new Uint8Array(pieces.reduce((size, piece) => size + piece.length, 0));
  pieces.reduce((at, piece) => (all.set(piece, at), at + piece.length), 0);
  return all;
}

function readPalette(text) {
  const all = bytes(text);
  return Array.from({ length: 256 }, (_, i) => all.subarray(4 * i, 4 * i + 4));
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
  if (data.loops) return Number(time % BigInt(data.day));
  if (!data.dayLength) return data.timeOfDay;
  const passed = ((time % BigInt(data.dayLength)) * BigInt(data.day)) / BigInt(data.dayLength);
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
    (time * BigInt(Math.abs(range.rate[0])) * unit + rounding) / ticks;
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

// The picture

const [width, height] = ["width", "height"].map((side) => +element("still").getAttribute(side));
const picture = Object.assign(element("picture"), { width, height });
const swatches = new ImageData(16, 16);
const clock = { time: 0n, running: false, tick: null };
const film = [];
let duration = null; // Until the whole page has arrived.

function paint(image) {
  picture.getContext("2d").putImageData(image, 0, 0);
  document.body.className = "playing";
  if (!element("colors").hidden) showPalette();
}

function frameNumberAt(time) {
  let [low, high] = [0, film.length - 1];
  while (low < high) {
    const middle = (low + high + 1) >> 1;
    if (film[middle].time <= time) low = middle;
    else high = middle - 1;
  }
  return low;
}

function storedFrames() {
  const image = new ImageData(width, height);
  let [inflated, shown] = [new Map(), null];
  return async (time) => {
    if (!film.length) return;
    const number = frameNumberAt(duration ? time % duration : time);
    // The next frame is inflated while this one is on show.
    const wanted = [number, (number + 1) % film.length].map((each) => film[each].owner);
    const before = inflated;
    inflated = new Map();
    for (const owner of new Set(wanted))
      inflated.set(owner, before.get(owner) ?? inflate(owner.pixels));
    const indices = await inflated.get(wanted[0]);

    const palette = data.keys.length
      ? keyedPalette(timelineAt(time))
      : readPalette(film[number].palette);
    for (const range of data.ranges) cycle(palette, range, time, element("blend").checked);
    const colors = new Uint8Array(1024);
    palette.forEach((color, i) => colors.set(color, 4 * i));
    if (indices === shown && colors.every((value, i) => value === swatches.data[i])) return;
    shown = indices;
    swatches.data.set(colors);
    const [table, out] = [new Int32Array(colors.buffer), new Int32Array(image.data.buffer)];
    for (let i = 0; i < out.length; i++) out[i] = table[indices[i]];
    paint(image);
  };
}

// Rejects in a browser that lacks WebAssembly or its vectors, where the still then stays.
async function carriedFire() {
  const [code, recipe] = await Promise.all([data.module, data.recipe].map(inflate));
  const module = await WebAssembly.compile(code);
  // The C library asks for an environment and the like, and is told that there is none.
  const NOT_SUPPORTED = 52;
  const imports = {};
  for (const each of WebAssembly.Module.imports(module))
    (imports[each.module] ??= {})[each.name] = () => NOT_SUPPORTED;
  const fire = (await WebAssembly.instantiate(module, imports)).exports;
  const view = (at, size) => new Uint8ClampedArray(fire.memory.buffer, at, size);
  fire._initialize();
  const room = fire.reserve(recipe.length);
  if (room) view(room, recipe.length).set(recipe);
  const colors = room && fire.light();
  if (!colors) throw new Error("there is not enough memory for the fire");
  return (time) => {
    if (!fire.draw(Number(duration ? time % duration : time))) return;
    element("swatch").hidden = !fire.palette();
    if (fire.palette()) swatches.data.set(view(fire.palette(), 1024));
    paint(new ImageData(view(colors, 4 * width * height), width, height));
  };
}

// Draws wait their turn, and those that are asked for meanwhile become one.
let drawing = Promise.resolve();
let waiting = false;
const painter = data.module ? carriedFire() : Promise.resolve(storedFrames());

function redraw() {
  if (waiting) return drawing;
  waiting = true;
  return (drawing = drawing.then(async () => {
    const draw = await painter;
    waiting = false;
    showHour(timelineAt(clock.time));
    await draw(clock.time);
  }));
}

// The page's own scripts call these two, as they arrive.
/* exported addFrame, setLength */
function addFrame(frame) {
  frame.palette ??= film.at(-1).palette;
  frame.owner = frame.pixels ? frame : film.at(-1).owner;
  film.push(frame);
  if (film.length === 2) showControls();
  if (film.length === 1 || !clock.running) redraw();
}

function setLength(time) {
  duration = time;
  if (!moves()) setPaused(true);
  redraw();
}

// The clock

function moves() {
  const timed = data.keys.length > 1 && (data.loops || data.dayLength);
  const cycles = data.ranges.some((range) => range.rate[0] && range.cells.length > 1);
  return Boolean(data.module || film.length > 1 || timed || cycles);
}

async function animate(tick, stamp, last = stamp) {
  if (clock.tick !== tick) return;
  // A fire pays for each step that it skips, so on a slow machine it burns more slowly instead.
  const passed = Math.min(stamp - last, data.module ? 67 : Infinity) / 1000;
  const time = clock.time + BigInt(Math.round((passed * SECOND * data.speed[0]) / data.speed[1]));
  // It waits for frames that have yet to arrive.
  const latest = duration ? time : film.at(-1)?.time;
  if (latest > clock.time) clock.time = time < latest ? time : latest;
  await redraw();
  requestAnimationFrame((next) => animate(tick, next, stamp));
}

function setPaused(paused) {
  const tick = (clock.tick = Symbol());
  clock.running = !paused;
  element("pause").setAttribute("aria-label", paused ? "Play" : "Pause");
  element("pause").title = `${paused ? "Play" : "Pause"} (Space)`;
  if (paused) return;
  // Starting halfway through a 60th keeps the screen's jitter from dropping or doubling frames.
  const frame = BigInt(SECOND / 60);
  if (data.speed[0] === data.speed[1]) clock.time += frame / 2n - (clock.time % frame);
  requestAnimationFrame((stamp) => animate(tick, stamp));
}

// Pauses at a time in seconds. Resolves once drawn.
function seek(seconds) {
  setPaused(true);
  const from = Math.max(seconds, 0);
  clock.time = BigInt(Math.floor(from)) * BigInt(SECOND) + BigInt(Math.round((from % 1) * SECOND));
  return redraw();
}

// Goes to the moment that the address names, as #t=90, #t=1:30, #t=0:01:30 or #t=1m30s.
function followLink() {
  const text = new URLSearchParams(location.hash.slice(1).replaceAll("+", "%2B")).get("t");
  if (!text) return false;
  const units = text.match(/^(?:([\d.]+)h)?(?:([\d.]+)m)?(?:([\d.]+)s)?$/i);
  const parts = units ? units.slice(1) : text.split(":");
  const seconds = parts.reduce((sum, part) => sum * 60 + Number(part ?? 0), 0);
  if (Number.isFinite(seconds)) seek(seconds);
  return Number.isFinite(seconds);
}

// The controls

function showHour(time) {
  const minutes = Math.floor((time / data.day) * 1440 + 1e-9);
  const parts = [Math.floor(minutes / 60), minutes % 60];
  const text = parts.map((part) => String(part).padStart(2, "0")).join(":");
  if (element("clock").textContent === text && element("hour").valueAsNumber === minutes) return;
  element("hour").value = minutes;
  element("hour").setAttribute("aria-valuetext", text);
  element("clock").textContent = text;
}

function setHour(time) {
  data.timeOfDay = modulo(data.timeOfDay + time - timelineAt(clock.time), data.day);
  showHour(time);
  redraw();
}

// The unused black at the palette's end is left out, in whole rows.
let rows = 1;
function showPalette() {
  const used = (value, i) => i % 4 < 3 && value;
  rows = Math.max(rows, (swatches.data.findLastIndex(used) >> 6) + 1);
  if (element("palette").height !== rows) element("palette").height = rows;
  element("palette").getContext("2d").putImageData(swatches, 0, 0);
}

function nameColor(event) {
  const size = element("palette").clientWidth / 16;
  const cell = (offset, count) => Math.max(Math.min(Math.floor(offset / size), count - 1), 0);
  const index = 16 * cell(event.offsetY, rows) + cell(event.offsetX, 16);
  const color = [...swatches.data.subarray(4 * index, 4 * index + 4)];
  const digits = color.map((value) => value.toString(16).padStart(2, "0"));
  element("entry").textContent = `${index} · #${digits.slice(0, color[3] < 255 ? 4 : 3).join("")}`;
}

function openPalette(open) {
  element("colors").hidden = !open;
  element("swatch").setAttribute("aria-expanded", open);
  showPalette();
}

function showControls() {
  element("pause").hidden = !moves();
  element("blending").hidden = !data.ranges.length;
  element("day").hidden = !data.keys.length || Boolean(data.loops);
}

// Each pixel gets a whole number of the screen's own, unless that would waste much of the room.
// In a small space, where all of it matters, the picture fills it whatever its scale.
function fit() {
  const room = picture.parentElement.getBoundingClientRect();
  const across = (width * data.aspect[0]) / data.aspect[1];
  const most = Math.min(room.width / across, room.height / height);
  const whole = Math.floor(most * devicePixelRatio + 1e-6) / devicePixelRatio;
  const small = innerWidth <= 600 || innerHeight <= 450;
  let scale = whole >= most * (small ? 0.97 : 0.75) ? whole : most;
  if (data.scale && data.scale <= most && !small) scale = data.scale;
  for (const { style } of [picture, element("still")]) {
    style.width = `${across * scale}px`;
    style.height = `${height * scale}px`;
  }
  picture.style.imageRendering = scale * devicePixelRatio < 1 ? "auto" : "";
}

function takeKey(event) {
  if (event.ctrlKey || event.metaKey || event.altKey) return;
  if (event.key === "Escape") openPalette(false);
  // Space works a button or box that the keyboard has reached.
  const taken = event.target.matches?.("button, [type=checkbox]");
  if (event.key !== " " || taken || !moves()) return;
  event.preventDefault();
  if (!event.repeat) setPaused(clock.running);
}

// Going back to the page finds it as it was left.
const remember = () =>
  history.replaceState({ timeOfDay: data.timeOfDay, blend: element("blend").checked }, "");

for (const key of data.keys) key.palette = readPalette(key.palette);
data.timeOfDay = modulo(history.state?.timeOfDay ?? data.timeOfDay, data.day);
element("blend").checked = history.state?.blend ?? data.blend;
element("name").textContent = document.title;
element("blend").oninput = redraw;
element("hour").oninput = (event) =>
  setHour(Math.round((event.target.valueAsNumber * data.day) / 1440));
element("pause").onclick = () => setPaused(clock.running);
element("swatch").onclick = () => openPalette(element("colors").hidden);
element("close").onclick = () => openPalette(false);
element("palette").onpointermove = element("palette").onpointerdown = nameColor;
addEventListener("change", remember);
addEventListener("keydown", takeKey);
// A control that was clicked lets go of the keyboard, so that Space still pauses.
addEventListener("click", (event) => {
  if (event.detail && event.target.closest("button, #blending"))
    setTimeout(() => document.activeElement.blur());
});
addEventListener("hashchange", followLink);
addEventListener("resize", fit);
new ResizeObserver(fit).observe(picture.parentElement);
showControls();
showHour(data.timeOfDay);
if (!followLink()) setPaused(matchMedia("(prefers-reduced-motion: reduce)").matches);
