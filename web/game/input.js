// A game's keys, text, pointer and gamepads, as Ingle's events. It runs before page.js.

"use strict";

// As in ingle/core/frame.h and ingle/display/input.h.
const EVENT = { keyDown: 2, keyUp: 3, down: 4, up: 5, move: 6, wheel: 7, resize: 8, drop: 10 };
Object.assign(EVENT, { text: 11, focusGained: 12, focusLost: 13 });
Object.assign(EVENT, { padAdded: 14, padRemoved: 15, padDown: 16, padUp: 17, padAxis: 18 });
const KIND = { everyKey: 1, sideButtons: 2, gamepads: 8, text: 16, relativeMouse: 32 };
const NAMED_KEYS = ["ArrowLeft", "ArrowRight", "ArrowUp", "ArrowDown", "Shift", "Control", "Alt"];
for (let n = 1; n <= 12; n++) NAMED_KEYS.push(`F${n}`);
const FIRST_NAMED_KEY = 0x110000;
const KEY_AT = 0x120000;
const CONTROL_KEYS = { Backspace: 8, Tab: 9, Enter: 13, Escape: 27, Delete: 127 };
const MAX_PADS = 8;
const AXIS_MAX = 32767;

const stage = document.getElementById("stage");
const typed = document.getElementById("typed");
const toDevice = (length) => Math.round(length * devicePixelRatio);

const events = [];
let kinds = 0; // those that the game has turned on
let stopped = false;

function post(event) {
  // Only the latest place and size matter, and a game may not be polling.
  const last = events[events.length - 1];
  if (last?.type === event.type && [EVENT.move, EVENT.resize].includes(event.type)) {
    events.pop();
    if (event.type === EVENT.move) {
      event.dx += last.dx;
      event.dy += last.dy;
    }
  }
  if (!stopped) events.push(event);
}

// Keys and text

const numbered = (prefix, names) => [...names].map((name) => prefix + name).join(" ");

/** Each `code` of a browser's key event by its number on USB's keyboard page, in runs. */
const SCANCODES = new Map(
  Object.entries({
    4: `${numbered("Key", "ABCDEFGHIJKLMNOPQRSTUVWXYZ")} ${numbered("Digit", "1234567890")}
      Enter Escape Backspace Tab Space Minus Equal BracketLeft BracketRight Backslash`,
    51: `Semicolon Quote Backquote Comma Period Slash CapsLock F1 F2 F3 F4 F5 F6 F7 F8 F9 F10 F11
      F12 PrintScreen ScrollLock Pause Insert Home PageUp Delete End PageDown ArrowRight ArrowLeft
      ArrowDown ArrowUp NumLock NumpadDivide NumpadMultiply NumpadSubtract NumpadAdd NumpadEnter
      ${numbered("Numpad", "1234567890")} NumpadDecimal IntlBackslash ContextMenu Power NumpadEqual
      F13 F14 F15 F16 F17 F18 F19 F20 F21 F22 F23 F24`,
    127: "AudioVolumeMute AudioVolumeUp AudioVolumeDown",
    133: "NumpadComma",
    135: "IntlRo KanaMode IntlYen Convert NonConvert",
    144: "Lang1 Lang2",
    224: "ControlLeft ShiftLeft AltLeft MetaLeft ControlRight ShiftRight AltRight MetaRight",
  }).flatMap(([first, run]) => run.split(/\s+/).map((code, i) => [code, Number(first) + i])),
);
// The character of a US keyboard at each scancode, or a space where all layouts are alike.
const US = "    abcdefghijklmnopqrstuvwxyz1234567890     -=[]\\\\;'`,./";

const held = new Map(); // Ingle's key and scancode for each physical key that is down
const unshifted = new Map(); // the character that each physical key gave without Shift
let latin = true; // a browser shows its layout only by the letters that it gives

/** Ingle's name for a key, or 0 if it has none. */
function keyOf({ key, code, shiftKey }, scancode) {
  if (NAMED_KEYS.includes(key)) return FIRST_NAMED_KEY + NAMED_KEYS.indexOf(key);
  if (code.startsWith("Key") && /^\p{L}$/u.test(key))
    latin = key < "\u0370" || /\p{sc=Latn}/u.test(key);
  const foreign = !latin || /^[\u0370-\u1dff]/.test(key);
  if (foreign && US[scancode]?.trim()) return US.charCodeAt(scancode);
  if ([...key].length > 1) return CONTROL_KEYS[key] ?? (scancode && KEY_AT + scancode);
  if (!shiftKey) unshifted.set(code, key);
  // A browser gives only the shifted character. For a key not yet seen alone, guess a US layout.
  const guess = "`1234567890-=[]\\;',./"['~!@#$%^&*()_+{}|:"<>?'.indexOf(key)];
  return (unshifted.get(code) ?? guess ?? key).toLowerCase().codePointAt(0);
}

function release(code) {
  if (held.has(code)) post({ type: EVENT.keyUp, ...held.get(code) });
  held.delete(code);
}

/** The browser keeps its shortcuts, but arrows and Space must not scroll or press a button. */
function browserKeeps(event, key) {
  if (event.ctrlKey || event.metaKey || /^F\d/.test(event.key)) return true;
  if (kinds & KIND.text) return key !== CONTROL_KEYS.Tab;
  return key >= KEY_AT && !(kinds & KIND.everyKey);
}

addEventListener("keydown", (event) => {
  if (stopped || !event.key) return;
  const scancode = SCANCODES.get(event.code) ?? 0;
  const key = held.get(event.code)?.key ?? keyOf(event, scancode);
  if (!key) return;
  if (!browserKeeps(event, key)) event.preventDefault();
  held.set(event.code, { key, scancode });
  post({ type: EVENT.keyDown, key, scancode, repeat: event.repeat });
});
addEventListener("keyup", (event) => release(event.code));
addEventListener("focus", () => post({ type: EVENT.focusGained }));
addEventListener("blur", () => {
  [...held.keys()].forEach(release);
  post({ type: EVENT.focusLost });
});

// Only a field gets accents, an input method and a phone's keyboard, so text goes through one.
for (const name of ["input", "compositionend"]) {
  typed.addEventListener(name, (event) => {
    if (event.isComposing) return;
    // In pieces that fit the buffer of canvas.c, since a paste may be long.
    for (const text of typed.value.match(/.{1,200}/gu) ?? []) post({ type: EVENT.text, text });
    typed.value = "";
  });
}

// The pointer

let pointer = { x: 0, y: 0, buttons: 0 };
const unsent = { dx: 0, dy: 0, steps: 0 }; // a touchpad sends fractions

function wholePart(name, amount) {
  const whole = Math.trunc((unsent[name] += amount || 0));
  unsent[name] -= whole;
  return whole;
}

/** A browser grants the mouse only just after a click, so each click asks again. */
function claimDevices() {
  if (kinds & KIND.text) typed.focus();
  if (kinds & KIND.relativeMouse && !document.pointerLockElement)
    stage.requestPointerLock()?.catch(() => {});
}

for (const name of ["pointerdown", "pointermove", "pointerup", "pointercancel"]) {
  stage.addEventListener(name, (event) => {
    if (!event.isPrimary) return;
    if (name === "pointerdown" && !document.pointerLockElement)
      event.target.setPointerCapture(event.pointerId);
    // A browser has the right button before the middle, and calls a second button's press a move.
    const down = name === "pointerup" ? 0 : event.buttons;
    const side = kinds & KIND.sideButtons ? down & 24 : 0;
    const buttons = (down & 1) | ((down & 2) << 1) | ((down & 4) >> 1) | side;
    const change = buttons ^ pointer.buttons;
    pointer = { x: toDevice(event.clientX), y: toDevice(event.clientY), buttons };
    if (change) return post({ type: change & buttons ? EVENT.down : EVENT.up, ...pointer });
    const [dx, dy] = [wholePart("dx", event.movementX), wholePart("dy", event.movementY)];
    post({ type: EVENT.move, ...pointer, dx, dy });
  });
}
stage.addEventListener("click", claimDevices);
stage.addEventListener("contextmenu", (event) => event.preventDefault());
// A side button would otherwise leave the page.
stage.addEventListener("mouseup", (event) => {
  if (event.button > 2 && kinds & KIND.sideButtons) event.preventDefault();
});

addEventListener("wheel", (event) => {
  const steps = wholePart("steps", -event.deltaY / [100, 3, 1][event.deltaMode]);
  if (steps) post({ type: EVENT.wheel, ...pointer, steps });
});

// Gamepads

// The standard gamepad's button for each of Ingle's bits. Its buttons 6 and 7 are the triggers.
const PAD_BUTTONS = [0, 1, 2, 3, 8, 16, 9, 10, 11, 4, 5, 12, 13, 14, 15];
const pads = new Array(MAX_PADS).fill(null); // each as the game last heard of it

/** Posts what has changed in gamepad number `pad`. One that has gone is at rest. */
function updatePad(pad, device) {
  const known = pads[pad];
  PAD_BUTTONS.forEach((button, bit) => {
    const [control, down] = [1 << bit, Boolean(device?.buttons[button]?.pressed)];
    if (down === Boolean(known.buttons & control)) return;
    known.buttons ^= control;
    post({ type: down ? EVENT.padDown : EVENT.padUp, pad, control });
  });
  known.axes.forEach((old, control) => {
    const place = control < 4 ? device?.axes[control] : device?.buttons[control + 2]?.value;
    const value = (known.axes[control] = Math.round((place ?? 0) * AXIS_MAX));
    if (value !== old) post({ type: EVENT.padAxis, pad, control, value });
  });
  known.motors = device?.vibrationActuator;
}

/** A browser has no events for buttons and sticks, so they are compared with what they were. */
function pollPads() {
  const devices = [...navigator.getGamepads()].filter((device) => device?.connected);
  const same = (known, device) => known?.index === device.index && known.name === device.id;
  pads.forEach((known, pad) => {
    if (!known) return;
    const device = devices.find((device) => same(known, device));
    updatePad(pad, device);
    if (device) return;
    pads[pad] = null;
    post({ type: EVENT.padRemoved, pad });
  });
  for (const device of devices) {
    const pad = pads.indexOf(null);
    if (pad < 0 || pads.some((known) => same(known, device))) continue;
    pads[pad] = { index: device.index, name: device.id, buttons: 0, axes: [0, 0, 0, 0, 0, 0] };
    post({ type: EVENT.padAdded, pad });
    updatePad(pad, device);
  }
}

/** A page that is not secure, or is in another's frame, may be refused them. */
function padsAllowed() {
  try {
    return Boolean(navigator.getGamepads());
  } catch {
    return false;
  }
}

/** What page.js and imports.js call. */
const input = {
  /** The game is over, and its keys and pointer are the page's again. */
  stop() {
    stopped = true;
    input.setInput(kinds, false);
  },
  setInput(kind, on) {
    if (on && kind === KIND.gamepads && !padsAllowed()) return false;
    if (on && kind === KIND.relativeMouse && !stage.requestPointerLock) return false;
    kinds = on ? kinds | kind : kinds & ~kind;
    typed.hidden = !(kinds & KIND.text);
    if (!(kinds & KIND.gamepads)) pads.fill(null);
    if (!(kinds & KIND.relativeMouse) && document.pointerLockElement) document.exitPointerLock();
    claimDevices();
    return true;
  },
  takeEvent() {
    if (!events.length && kinds & KIND.gamepads) pollPads();
    return events.shift();
  },
  keyHeld: (key) => [...held.values()].some((each) => each.key === key),
  scancodeHeld: (code) => code > 0 && [...held.values()].some((each) => each.scancode === code),
  pointer: () => pointer,
  gamepad: (pad) => pads[pad],
  rumble(pad, strongMagnitude, weakMagnitude, duration) {
    const effect = { strongMagnitude, weakMagnitude, duration };
    return Boolean(pads[pad]?.motors?.playEffect?.("dual-rumble", effect).catch(() => {}));
  },
};
