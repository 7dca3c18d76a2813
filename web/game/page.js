// A game's page: its canvas, its files and its end.

/* global createGame, EVENT, input, post, toDevice */
"use strict";

const HOME = "/game";
const canvas = document.querySelector("canvas");
const context = canvas.getContext("2d", { alpha: false });
const byId = (id) => document.getElementById(id);

let wantsFullscreen = false;
let ended = false;

/** A browser grants the screen only just after a key or a click, so each of those asks again. */
function askForScreen() {
  if (!wantsFullscreen) return;
  document.documentElement.requestFullscreen?.().then(
    () => (wantsFullscreen = false),
    () => {},
  );
}

addEventListener("keydown", askForScreen);
byId("stage").addEventListener("pointerup", askForScreen);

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
  ...input,
};

addEventListener("resize", () => {
  const [x, y] = page.measure();
  post({ type: EVENT.resize, x, y });
});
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
  input.stop();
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
