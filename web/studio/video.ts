// Video, recorded by the browser as the picture plays.

import type { Command, Output } from "./command.js";
import { make, pen } from "./dom.js";
import { Cancelled } from "./thread.js";
import type { Thread } from "./thread.js";

const FPS = 30;
const SHORTEST = 3;
const LONGEST = 60;

/** What this browser can record, if anything. */
export const videoType = ["video/mp4;codecs=avc1", "video/webm;codecs=vp9", "video/webm"].find(
  (type) => "MediaRecorder" in window && MediaRecorder.isTypeSupported(type),
);

/** Records for `seconds`, or if that is 0 for a day or for whole loops. */
export async function record(
  thread: Thread,
  command: Command,
  output: Output,
  seconds: number,
): Promise<Blob> {
  const dayLength = output.minute === null ? 0 : output.dayLength;
  const hourAt = (time: number) =>
    ((output.minute ?? 720) / 60 + (dayLength ? (24 * time) / dayLength : 0)) % 24;
  const { length, still } = await thread.call("show", command, 0, hourAt(0));
  const loops =
    length && length <= LONGEST ? length * Math.ceil(SHORTEST / length) : length && LONGEST;
  const total = seconds || dayLength || loops || SHORTEST;

  const { width, height } = still;
  const small = make("canvas", { width, height });
  // H.264 needs even sides.
  const even = (side: number) => side * output.scale + ((side * output.scale) & 1);
  const large = pen(make("canvas", { width: even(width), height: even(height) }));
  large.imageSmoothingEnabled = false;
  const paint = (rgba: Uint8ClampedArray<ArrayBuffer>) => {
    pen(small).putImageData(new ImageData(rgba, width, height), 0, 0);
    large.fillRect(0, 0, even(width), even(height));
    large.drawImage(small, 0, 0, width * output.scale, height * output.scale);
  };
  paint(still.rgba);

  const mimeType = videoType ?? "";
  const recorder = new MediaRecorder(large.canvas.captureStream(), {
    mimeType,
    videoBitsPerSecond: 12e6,
  });
  const chunks: Blob[] = [];
  recorder.ondataavailable = ({ data }) => chunks.push(data);
  const stopped = new Promise((resolve) => (recorder.onstop = resolve));
  recorder.start();
  try {
    const start = performance.now();
    const elapsed = () => (performance.now() - start) / 1000;
    for (let time = 0; time < total && !thread.wasStopped; time = elapsed()) {
      paint((await thread.call("frame", time, hourAt(time))).rgba);
      thread.onProgress?.("recording", time, total);
      await new Promise((resolve) => setTimeout(resolve, 1000 * (time + 1 / FPS - elapsed())));
    }
  } finally {
    recorder.stop();
  }
  await stopped;
  if (thread.wasStopped) throw new Cancelled();
  const video = new Blob(chunks, { type: mimeType });
  if (!video.size) throw new Error("The browser could not record a video of this size.");
  return video;
}
