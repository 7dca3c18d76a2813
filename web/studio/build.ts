// Makes the studio as one file: tsx build.ts MODULE.wasm PAGE.html
// The licences of the module's libraries are in NOTICES, beside it.

import { buildSync } from "esbuild";
import { createHash } from "node:crypto";
import { readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { gzipSync } from "node:zlib";

const [modulePath, pagePath] = process.argv.slice(2);
if (!modulePath || !pagePath) throw new Error("Usage: tsx build.ts MODULE.wasm PAGE.html");

const beside = (path: string): string => fileURLToPath(new URL(path, import.meta.url));

function bundle(entry: string): string {
  const { outputFiles } = buildSync({
    entryPoints: [beside(entry)],
    bundle: true,
    minify: true,
    format: "iife",
    target: "es2022",
    write: false,
    // The module is handed to the worker, so nothing is ever looked for beside the script.
    define: { "import.meta.url": '"file:///"' },
  });
  return outputFiles.map((file) => file.text).join("");
}

const hash = (text: string): string =>
  `'sha256-${createHash("sha256").update(text).digest("base64")}'`;

const script = bundle("main.ts");
const style = bundle("style.css");
const files = {
  worker: bundle("worker.ts"),
  module: readFileSync(modulePath),
  licences: [beside("../../LICENSE"), join(dirname(modulePath), "NOTICES")]
    .map((path) => readFileSync(path, "utf8"))
    .join("\n"),
  "mill.png": readFileSync(beside("../../docs/images/mill.png")),
  "falls.png": readFileSync(beside("../../assets/falls/picture.png")),
};

// No source here names a host, so the page can neither fetch nor send anything.
const policy = [
  "default-src 'none'",
  `script-src ${hash(script)} 'wasm-unsafe-eval'`,
  `style-src ${hash(style)}`,
  "worker-src blob:",
  "img-src data:",
  "base-uri 'none'",
  "form-action 'none'",
].join("; ");

const inlined = Object.entries(files).map(([name, bytes]) => {
  const text = gzipSync(bytes, { level: 9 }).toString("base64");
  return `<script id="file-${name}" type="application/gzip">${text}</script>\n`;
});

const parts: Record<string, string> = {
  policy: `<meta http-equiv="Content-Security-Policy" content="${policy}" />`,
  style: `<style>${style}</style>`,
  script: `${inlined.join("")}<script>${script}</script>`,
};
const template = readFileSync(beside("index.html"), "utf8");
writeFileSync(
  pagePath,
  template.replace(/<!-- (\w+) -->/g, (_, name: string) => parts[name]),
);
