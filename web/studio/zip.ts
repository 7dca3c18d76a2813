// A zip archive with nothing compressed, as PKWARE's APPNOTE lays it out.

import type { Files } from "../library/types.js";

const UTF8_NAMES = 0x800;
const FIRST_OF_1980 = 0x21;

function crc32(bytes: Uint8Array): number {
  let crc = ~0;
  for (const byte of bytes) {
    crc ^= byte;
    for (let bit = 0; bit < 8; bit++) crc = (crc >>> 1) ^ (crc & 1 ? 0xedb88320 : 0);
  }
  return ~crc;
}

const u16 = (...values: number[]) => values.flatMap((value) => [value & 255, (value >> 8) & 255]);
const u32 = (...values: number[]) => values.flatMap((value) => u16(value, value >>> 16));

export function zip(files: Files): Blob {
  const parts: BlobPart[] = [];
  const directory: number[] = [];
  let offset = 0;
  for (const [path, bytes] of Object.entries(files)) {
    const name = new TextEncoder().encode(path);
    const facts = [
      ...u16(10, UTF8_NAMES, 0, 0, FIRST_OF_1980),
      ...u32(crc32(bytes), bytes.length, bytes.length),
      ...u16(name.length, 0),
    ];
    const header = Uint8Array.from([...u32(0x04034b50), ...facts, ...name]);
    directory.push(
      ...u32(0x02014b50),
      ...u16(10),
      ...facts,
      ...u16(0, 0, 0),
      ...u32(0, offset),
      ...name,
    );
    parts.push(header, bytes.slice());
    offset += header.length + bytes.length;
  }
  const count = Object.keys(files).length;
  const end = [
    ...u32(0x06054b50),
    ...u16(0, 0, count, count),
    ...u32(directory.length, offset),
    ...u16(0),
  ];
  return new Blob([...parts, Uint8Array.from([...directory, ...end])], { type: "application/zip" });
}
