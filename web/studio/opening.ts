// Ways in: the open dialog with its examples, dropping and pasting.

import { commandFor } from "./command.js";
import { box, button, filePicker } from "./controls.js";
import { byId, bytesOf, download, inlined, make, pen } from "./dom.js";
import { EXAMPLES, exampleProject } from "./examples.js";
import type { Example } from "./examples.js";
import { attempt, tell } from "./notices.js";
import { newProject } from "./project.js";
import type { Mode, Project } from "./project.js";
import { edit, look, project } from "./store.js";
import { helper } from "./thread.js";

/** The earlier project stays one undo away. */
function begin(next: Project, minute = 720): void {
  byId<HTMLDialogElement>("open-dialog").close();
  tell("");
  edit(next);
  const { width, height } = next.picture;
  look({
    effectId: null,
    rangeAt: null,
    minute,
    brush: Math.min(64, Math.ceil(Math.max(width, height) / 24)),
  });
}

export async function openPicture(name: string, bytes: Uint8Array, mode?: Mode): Promise<void> {
  const picture = await helper.call("describe", name, bytes);
  const next = newProject(picture, project.fire);
  const fits = picture.frames > 1 && !picture.layers.length;
  begin({ ...next, mode: mode ?? (fits ? "fit" : next.mode) });
}

/** Ingle reads no photographs, but the browser can make a PNG of one. */
async function photoAsPng(file: File): Promise<Blob | null> {
  if (!["image/jpeg", "image/webp", "image/avif"].includes(file.type)) return null;
  const image = await createImageBitmap(file).catch(() => null);
  if (!image) return null;
  const canvas = make("canvas", { width: image.width, height: image.height });
  pen(canvas).drawImage(image, 0, 0);
  return new Promise((resolve) => canvas.toBlob(resolve));
}

async function openFile(file: File): Promise<void> {
  const png = await photoAsPng(file);
  const name = png ? file.name.replace(/(\.[^.]*)?$/, ".png") : file.name;
  await openPicture(name || "pasted.png", await bytesOf(png ?? file));
}

function take(event: Event, transfer: DataTransfer | null): void {
  const file = transfer?.files[0];
  if (!file) return;
  event.preventDefault();
  attempt(() => openFile(file));
}

async function drawThumbnail(example: Example, canvas: HTMLCanvasElement): Promise<void> {
  const command = commandFor(await exampleProject(example));
  const { width, height, rgba } = (await helper.call("show", command, 0, example.minute / 60))
    .still;
  Object.assign(canvas, { width, height });
  pen(canvas).putImageData(new ImageData(rgba, width, height), 0, 0);
}

function card(example: Example): HTMLElement {
  const open = async () => begin(await exampleProject(example, project.fire), example.minute);
  const element = button(`example-${example.id}`, example.title, open);
  const canvas = make("canvas");
  element.prepend(canvas);
  const draw = () => attempt(() => drawThumbnail(example, canvas));
  byId("open-dialog").addEventListener("focusin", draw, { once: true });
  return element;
}

export function openOpenDialog(): void {
  if (document.querySelector("dialog[open]")) return;
  byId<HTMLDialogElement>("open-dialog").showModal();
  byId("choose-file").focus();
}

export function startOpening(): void {
  const picker = filePicker("file", openFile);
  const choose = button(
    "choose-file",
    "Choose a file, or drop or paste one",
    () => picker.click(),
    "open",
  );
  choose.append(
    make("small", {}, "PNG, GIF, Aseprite, ILBM, JPEG and more. It never leaves this device."),
  );
  byId("open-body").append(
    picker,
    choose,
    make("h2", {}, "Examples"),
    box("examples", ...EXAMPLES.map(card)),
  );
  const licences = async () => download("licences.txt", await inlined("licences"));
  byId("open-body").append(button("licences", "Licences", licences));

  const hover = (over: boolean) => document.body.classList.toggle("dropping", over);
  addEventListener("paste", (event) => take(event, event.clipboardData));
  addEventListener("dragleave", () => hover(false));
  addEventListener("dragover", (event) => {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    hover(true);
  });
  addEventListener("drop", (event) => {
    hover(false);
    take(event, event.dataTransfer);
  });
}
