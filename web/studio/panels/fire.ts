// The fire maker.

import { box, choice, menu, section, shownWhen, slider, toggle, wholeNumber } from "../controls.js";
import { make, pen } from "../dom.js";
import { attempt } from "../notices.js";
import type { Fire } from "../project.js";
import { edit, endGesture, project, watchFor } from "../store.js";
import { helper } from "../thread.js";

const FONT = "900 160px system-ui, sans-serif";
const LINE = 180;
const LOWEST = 12;

/** How many masks are being drawn. Until the last is done, the project's text is out of date. */
let drawing = 0;

function change(fire: Partial<Fire>, gesture?: unknown): void {
  edit({ fire: { ...project.fire, ...fire } }, gesture);
}

function bound<Key extends keyof Fire>(key: Key, label: string) {
  return {
    id: `fire-${key}`,
    label,
    get: () => project.fire[key],
    set: (value: Fire[Key], gesture?: unknown) => change({ [key]: value }, gesture),
  };
}

/** The module has no fonts, so the browser draws the words for `--mask`. */
function textMask(text: string): Promise<Uint8Array | null> {
  const lines = text.split("\n");
  const canvas = make("canvas");
  const context = pen(canvas);
  context.font = FONT;
  const width = Math.ceil(Math.max(...lines.map((line) => context.measureText(line).width))) + LINE;
  const height = LINE * (lines.length + 1);
  Object.assign(canvas, { width, height });
  Object.assign(context, { font: FONT, textAlign: "center", textBaseline: "middle" });
  lines.forEach((line, at) => context.fillText(line, width / 2, LINE * (at + 1)));
  const { data } = context.getImageData(0, 0, width, height);
  const pixels = new Uint8Array(width * height).map((_, at) => (data[4 * at + 3] ?? 0) >> 7);
  return helper.call("encodeMask", width, height, pixels);
}

async function burnText(text: string, gesture?: unknown): Promise<void> {
  drawing++;
  const mask = await textMask(text).finally(() => drawing--);
  if (!drawing) change({ shape: "text", text, textMask: mask }, gesture);
}

function textField(): HTMLElement {
  const input = make("textarea", {
    id: "fire-text",
    rows: 2,
    maxlength: 80,
    "aria-label": "Words to burn",
  });
  input.oninput = () => attempt(() => burnText(input.value, input));
  input.onchange = endGesture;
  watchFor(
    () => [project.fire.text],
    () => !drawing && (input.value = project.fire.text),
  );
  return shownWhen(() => project.fire.shape === "text", input);
}

export function fireSections(): HTMLElement[] {
  const shape = {
    ...bound("shape", "Shape"),
    set: (shape: string) =>
      shape === "text" ? attempt(() => burnText(project.fire.text || "FIRE")) : change({ shape }),
  };
  const preset = {
    ...bound("preset", "Style"),
    set: (preset: string) => change({ preset, decay: null }),
  };
  const height = {
    id: "fire-flames",
    label: "Flames",
    get: () => LOWEST + 1 - (project.fire.decay ?? (project.fire.preset === "hearth" ? 4 : 1)),
    set: (value: number, gesture: unknown) => change({ decay: LOWEST + 1 - value }, gesture),
  };
  return [
    section(
      "Shape",
      choice(shape, "tiles five", [
        ["bed", "Bed", "bed"],
        ["campfire", "Camp", "campfire"],
        ["torch", "Torch", "torch"],
        ["candle", "Candle", "candle"],
        ["text", "Text", "text"],
      ]),
      textField(),
      slider(height, [1, LOWEST]),
      slider(bound("wind", "Wind"), [-16, 16]),
      slider(bound("sparks", "Sparks"), [0, 200, 5]),
    ),
    section(
      "Look",
      choice(
        {
          ...bound("palette", "Palette"),
          get: () => project.fire.palette || "own",
          set: (name) => change({ palette: name === "own" ? "" : name }),
        },
        "ramps",
        [
          ["own", "Natural"],
          ["red", "Red"],
          ["doom", "Rust"],
          ["blue", "Blue"],
          ["green", "Green"],
          ["smoke", "Smoke"],
        ],
      ),
      menu(preset, [
        ["hearth", "Hearth"],
        ["doom", "Doom"],
        ["mac", "Mac"],
        ["vga", "VGA"],
      ]),
      toggle(bound("pixelArt", "Pixel art, in flat bands")),
      toggle(bound("transparent", "Clear background")),
    ),
    section(
      "Size and length",
      box(
        "pair",
        wholeNumber(bound("width", "Width"), 8, 3840),
        wholeNumber(bound("height", "Height"), 8, 2160),
      ),
      slider(bound("seconds", "Length"), [1, 20, 0.5], (value) => `${value} s`),
      toggle(bound("loop", "Seamless loop")),
    ),
  ];
}
