// A game's page: its canvas, its input, its files and its end.

/* global createGame */
"use strict";

// As in ingle/core/frame.h.
const EVENT = { keyDown: 2, keyUp: 3, down: 4, up: 5, move: 6, wheel: 7, resize: 8, drop: 10 };
const NAMED_KEYS = ["ArrowLeft", "ArrowRight", "ArrowUp", "ArrowDown", "Shift", "Control", "Alt"];
for (let n = 1; n <= 12; n++) NAMED_KEYS.push(`F${n}`);
const FIRST_NAMED_KEY = 0x110000;
const CONTROL_KEYS = { Backspace: 8, Tab: 9, Enter: 13, Escape: 27, Delete: 127 };

const HOME = "/game";
const canvas = document.querySelector("canvas");
const context = canvas.getContext("2d", { alpha: false });
const byId = (id) => document.getElementById(id);

const events = [];
const held = new Map(); // Ingle's key for each physical key that is down
const unshifted = new Map(); // the character that each physical key gave without Shift
let pointer = { x: 0, y: 0, buttons: 0 };
let wantsFullscreen = false;
let ended = false;

const toDevice = (length) => Math.round(length * devicePixelRatio);

function post(event) {
  // Only the latest place and size matter, and a game may not be polling.
  const last = events[events.length - 1];
  if (last?.type === event.type && [EVENT.move, EVENT.resize].includes(event.type)) events.pop();
  if (!ended) events.push(event);
}

/** A browser grants the screen only just after a key or a click, so each of those asks again. */
function askForScreen() {
  if (!wantsFullscreen) return;
  document.documentElement.requestFullscreen?.().then(
    () => (wantsFullscreen = false),
    () => {},
  );
}

const page = {
  setFullscreen(fullscreen) {
    wantsFullscreen = fullscreen;
    askForScreen();
    if (!fullscreen && document.fullscreenElement) document.exitFullscreen();
  },
  measure: () => [toDevice(innerWidth), toDevice(innerHeight)],
  draw(image, changed) {
    if (canvas.width !== image.width || canvas.height !== image.height) {
      canvas.width = image.width;
      canvas.height = image.height;
    }
    context.putImageData(image, 0, 0, ...changed);
  },
  place(picture, smooth) {
    ["left", "top", "width", "height"].forEach((side, i) => {
      canvas.style[side] = `${picture[i] / devicePixelRatio}px`;
    });
    canvas.style.imageRendering = smooth ? "auto" : "pixelated";
  },
  takeEvent: () => events.shift(),
  keyHeld: (key) => [...held.values()].includes(key),
  pointer: () => pointer,
};

/** Ingle's name for a key, or 0 if it has none. */
function keyOf({ key, code, shiftKey }) {
  if (NAMED_KEYS.includes(key)) return FIRST_NAMED_KEY + NAMED_KEYS.indexOf(key);
  if ([...key].length > 1) return CONTROL_KEYS[key] ?? 0;
  if (!shiftKey) unshifted.set(code, key);
  // A browser gives only the shifted character. For a key not yet seen alone, guess a US layout.
  const guess = "`1234567890-=[]\\;',./"['~!@#$%^&*()_+{}|:"<>?'.indexOf(key)];
  return (unshifted.get(code) ?? guess ?? key).toLowerCase().codePointAt(0);
}

function release(code) {
  if (held.has(code)) post({ type: EVENT.keyUp, key: held.get(code) });
  held.delete(code);
}

addEventListener("keydown", (event) => {
  const key = held.get(event.code) ?? keyOf(event);
  if (ended || !key) return;
  // The browser keeps its shortcuts, but arrows and Space must not scroll or press a button.
  const shortcut = event.ctrlKey || event.metaKey || /^F\d/.test(event.key);
  if (!shortcut) event.preventDefault();
  held.set(event.code, key);
  post({ type: EVENT.keyDown, key });
  askForScreen();
});
addEventListener("keyup", (event) => release(event.code));
addEventListener("blur", () => [...held.keys()].forEach(release));

for (const name of ["pointerdown", "pointermove", "pointerup", "pointercancel"]) {
  byId("stage").addEventListener(name, (event) => {
    if (!event.isPrimary) return;
    if (name === "pointerdown") event.target.setPointerCapture(event.pointerId);
    if (name === "pointerup") askForScreen();
    // A browser has the right button before the middle, and calls a second button's press a move.
    const down = name === "pointerup" ? 0 : event.buttons;
    const buttons = (down & 1) | ((down & 2) << 1) | ((down & 4) >> 1);
    const change = buttons ^ pointer.buttons;
    pointer = { x: toDevice(event.clientX), y: toDevice(event.clientY), buttons };
    post({ type: !change ? EVENT.move : change & buttons ? EVENT.down : EVENT.up, ...pointer });
  });
}

let rolled = 0; // notches of the wheel not yet posted, since a touchpad sends fractions
addEventListener("wheel", (event) => {
  rolled -= event.deltaY / [100, 3, 1][event.deltaMode];
  const steps = Math.trunc(rolled);
  rolled -= steps;
  if (steps) post({ type: EVENT.wheel, ...pointer, steps });
});

addEventListener("resize", () => {
  const [x, y] = page.measure();
  post({ type: EVENT.resize, x, y });
});
byId("stage").addEventListener("contextmenu", (event) => event.preventDefault());
addEventListener("dragover", (event) => event.preventDefault());

byId("fullscreen").hidden = !document.fullscreenEnabled;
byId("fullscreen").onclick = () => page.setFullscreen(!document.fullscreenElement);
byId("again").onclick = () => location.reload();

function takeDrops(FS) {
  FS.mkdir("/dropped");
  addEventListener("drop", async (event) => {
    event.preventDefault();
    for (const file of [...event.dataTransfer.files]) {
      const path = `/dropped/${file.name}`;
      FS.writeFile(path, new Uint8Array(await file.arrayBuffer()));
      post({ type: EVENT.drop, path });
    }
  });
}

const known = new Map(); // for each path, when its file was written, and the link that saves it

/** Gives a link to each file in or under `folder` that the game has written. */
function offerFiles(FS, folder = HOME) {
  // The library's unfinished files begin with a dot.
  for (const name of FS.readdir(folder).filter((name) => name[0] !== ".")) {
    const path = `${folder}/${name}`;
    const { mode, mtime } = FS.lstat(path);
    if (FS.isDir(mode)) offerFiles(FS, path);
    if (!FS.isFile(mode) || known.get(path)?.written === +mtime) continue;
    const link = known.get(path)?.link ?? byId("bar").appendChild(document.createElement("a"));
    URL.revokeObjectURL(link.href);
    link.href = URL.createObjectURL(new Blob([FS.readFile(path)]));
    link.download = name;
    link.textContent = `Save ${name}`;
    known.set(path, { written: +mtime, link });
  }
}

function unpackFiles(FS, files) {
  FS.mkdir(HOME);
  FS.chdir(HOME);
  for (const [name, bytes] of files) {
    const path = `${HOME}/${name}`;
    FS.mkdirTree(path.slice(0, path.lastIndexOf("/")));
    FS.writeFile(path, bytes);
    FS.utime(path, 0, 0);
    known.set(path, { written: 0 });
  }
  // The library finishes a file, such as a recording, by renaming it.
  const rename = FS.rename;
  FS.rename = (from, to) => {
    rename(from, to);
    setTimeout(() => offerFiles(FS));
  };
}

const lastLines = [];

function say(line) {
  console.log(line);
  if (lastLines.push(line) > 12) lastLines.shift();
}

function end(failure) {
  if (ended) return;
  ended = true;
  if (failure) say(`The game has stopped: ${failure}`);
  byId("said").textContent = lastLines.join("\n");
  byId("end").hidden = false;
  byId("again").focus();
}

/** The program and then its files, as pairs of a name and bytes. */
async function unpack() {
  const { sizes, gzip } = JSON.parse(byId("contents").textContent);
  const packed = new Blob([Uint8Array.from(atob(gzip), (byte) => byte.charCodeAt(0))]);
  const stream = packed.stream().pipeThrough(new DecompressionStream("gzip"));
  const bytes = new Uint8Array(await new Response(stream).arrayBuffer());
  let at = 0;
  return sizes.map(([name, size]) => [name, bytes.subarray(at, (at += size))]);
}

async function start() {
  const [[, wasmBinary], ...files] = await unpack();
  // Emscripten adds its own members, such as FS, to this.
  const game = { page, wasmBinary, print: say, printErr: say };
  game.preRun = () => {
    unpackFiles(game.FS, files);
    takeDrops(game.FS);
  };
  game.onExit = () => {
    offerFiles(game.FS);
    end();
  };
  await createGame(game);
}

addEventListener("error", (event) => end(event.message));
start().catch((error) => end(error.message));
