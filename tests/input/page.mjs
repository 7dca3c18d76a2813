// A game page's input, given the events and gamepads that a browser would give it.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { runInNewContext } from "node:vm";

const source = readFileSync(new URL("../../web/game/input.js", import.meta.url), "utf8");

function openPage(kind) {
  const listeners = {};
  const addEventListener = (name, listener) => (listeners[name] = listener);
  const element = { addEventListener, focus() {} };
  const devices = [];
  const input = runInNewContext(`${source}; input`, {
    addEventListener,
    devicePixelRatio: 1,
    document: { getElementById: () => element },
    navigator: { getGamepads: () => devices },
  });
  if (kind) assert.ok(input.setInput(kind, true));
  const send = (name, event) => listeners[name]({ preventDefault() {}, isPrimary: true, ...event });
  function heard() {
    const events = [];
    for (let event; (event = input.takeEvent()); ) events.push({ ...event });
    return events;
  }
  return { input, element, devices, send, heard };
}

test("keys have their USB numbers, and a Russian layout gives US keys", () => {
  const { input, send, heard } = openPage();
  const keys = [
    ["KeyQ", "a", 97, 0x14],
    ["KeyF", "а", 102, 0x09],
    ["Slash", ".", 47, 0x38],
    ["KeyW", "z", 122, 0x1a],
    ["Numpad0", "0", 48, 0x62],
    ["F24", "F24", 0x120073, 0x73],
    ["MetaRight", "Meta", 0x1200e7, 0xe7],
  ];
  for (const [code, label, key, scancode] of keys) {
    send("keydown", { code, key: label, repeat: true });
    assert.deepEqual(heard(), [{ type: 2, key, scancode, repeat: true }]);
    assert.ok(input.keyHeld(key) && input.scancodeHeld(scancode));
  }
  send("blur");
  assert.deepEqual(
    heard().map((event) => event.type),
    [...keys.map(() => 3), 13],
  );
});

test("text comes when it is composed, and movement adds up", () => {
  const { element, send, heard } = openPage(16);
  element.value = "é";
  send("input", { isComposing: true });
  assert.deepEqual(heard(), []);
  send("compositionend");
  send("input");
  assert.deepEqual(heard(), [{ type: 11, text: "é" }]);
  for (const movementX of [0.5, 0.5, 7])
    send("pointermove", { clientX: 1, clientY: 2, buttons: 0, movementX, movementY: -1 });
  assert.deepEqual(heard(), [{ type: 6, x: 1, y: 2, buttons: 0, dx: 8, dy: -3 }]);
});

test("a standard gamepad is plugged in, played and unplugged", () => {
  const { input, devices, heard } = openPage(8);
  const buttons = Array.from({ length: 17 }, () => ({ pressed: false, value: 0 }));
  devices.push(null, { index: 1, id: "Pad", connected: true, buttons, axes: [0, 0, 0, 0] });
  assert.deepEqual(heard(), [{ type: 14, pad: 0 }]);
  buttons[14].pressed = true; // left on the cross
  buttons[7].value = 1; // the right trigger
  assert.deepEqual(heard(), [
    { type: 16, pad: 0, control: 1 << 13 },
    { type: 18, pad: 0, control: 5, value: 32767 },
  ]);
  assert.equal(input.gamepad(0).buttons, 1 << 13);
  assert.equal(input.rumble(0, 1, 1, 100), false);
  devices.pop();
  assert.deepEqual(heard(), [
    { type: 17, pad: 0, control: 1 << 13 },
    { type: 18, pad: 0, control: 5, value: 0 },
    { type: 15, pad: 0 },
  ]);
  assert.equal(input.gamepad(0), null);
});
