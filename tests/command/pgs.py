"""Reads Blu-ray titles (.sup), and checks their structure, buffers and timing as a player would.

It follows the rules of the format and shares nothing with the writer.
"""

import struct
from dataclasses import dataclass, field
from fractions import Fraction

import numpy as np

PDS, ODS, PCS, WDS, END = 0x14, 0x15, 0x16, 0x17, 0x80
EPOCH_START, ACQUISITION = 0x80, 0x40
CLOCK, MIB = 90000, 1 << 20
RATES = {
    0x10: Fraction(24000, 1001),
    0x20: Fraction(24),
    0x30: Fraction(25),
    0x40: Fraction(30000, 1001),
    0x60: Fraction(50),
    0x70: Fraction(60000, 1001),
    0x80: Fraction(60),
}

Rect = tuple[int, int, int, int]


class Fault(Exception):
    """A rule that a track breaks."""


def need(condition: object, rule: str) -> None:
    if not condition:
        raise Fault(rule)


@dataclass
class Segment:
    pts: int
    dts: int
    type: int
    body: bytes

    def pack(self) -> bytes:
        times = self.pts % 2**32, self.dts % 2**32
        return struct.pack(">2sIIBH", b"PG", *times, self.type, len(self.body)) + self.body


@dataclass
class Shown:
    """A display set, and what is on the screen from its time on."""

    pts: int
    size: tuple[int, int]
    state: int
    palette_only: bool
    segments: list[Segment]
    windows: dict[int, Rect] = field(default_factory=dict)
    objects: list[tuple[int, int, np.ndarray]] = field(default_factory=list)
    palette: np.ndarray = field(default_factory=lambda: np.zeros((256, 4), np.uint8))

    def count(self, kind: int) -> int:
        return sum(each.type == kind for each in self.segments)

    def rgba(self) -> np.ndarray:
        kr, kb = (0.2126, 0.0722) if self.size[1] > 576 else (0.299, 0.114)
        y, cr, cb, alpha = self.palette.astype(float).T
        y = (y - 16) / 219
        r, b = y + (cr - 128) / 112 * (1 - kr), y + (cb - 128) / 112 * (1 - kb)
        g = (y - kr * r - kb * b) / (1 - kr - kb)
        colors = np.stack([r * 255, g * 255, b * 255, alpha], 1).round().clip(0, 255)
        screen = np.zeros((self.size[1], self.size[0], 4), np.uint8)
        for left, top, indices in self.objects:
            height, width = indices.shape
            screen[top : top + height, left : left + width] = colors.astype(np.uint8)[indices]
        return screen

    def seen_by_exoplayer(self) -> bool:
        """It keeps nothing from one set to the next, and knows one object."""
        firsts = [each for each in self.segments if each.type == ODS and each.body[3] & 0x80]
        palettes = [set(each.body[2::5]) for each in self.segments if each.type == PDS]
        if len(self.objects) != 1 or len(firsts) != 1 or not palettes:
            return False
        return set(np.unique(self.objects[0][2])) <= palettes[-1]


def segments(data: bytes) -> list[Segment]:
    """The segments, with the wraps of their clock undone."""
    found: list[Segment] = []
    at = clock = 0
    while at < len(data):
        need(at + 13 <= len(data), "a header is whole")
        magic, pts, dts, kind, length = struct.unpack_from(">2sIIBH", data, at)
        need(magic == b"PG", "a segment begins with PG")
        at += 13 + length
        need(at <= len(data), "a payload is whole")
        clock = clock + (dts - clock + 2**31) % 2**32 - 2**31 if found else dts
        found.append(Segment(clock + (pts - dts) % 2**32, clock, kind, data[at - length : at]))
    return found


def decode(code: bytes, width: int, height: int) -> np.ndarray:
    pixels, at = bytearray(), 0
    for row in range(1, height + 1):
        while True:
            zero = code.find(0, at)
            need(0 <= zero < len(code) - 1, "two zeros end every row")
            pixels += code[at:zero]
            flags, at = code[zero + 1], zero + 2
            if not flags:
                break
            need(at + 2 <= len(code), "two zeros end every row")
            length, index = flags & 0x3F, 0
            if flags & 0x40:
                length, at = length << 8 | code[at], at + 1
            if flags & 0x80:
                index, at = code[at], at + 1
            pixels += bytes([index]) * length
        need(len(pixels) == row * width, "a row has the object's width")
    need(at == len(code), "the code ends with the last row")
    return np.frombuffer(pixels, np.uint8).reshape(height, width)


def inside(inner: Rect, outer: Rect) -> bool:
    return all(
        outer[i] <= inner[i] and inner[i] + inner[i + 2] <= outer[i] + outer[i + 2] for i in (0, 1)
    )


def disjoint(a: Rect, b: Rect) -> bool:
    return any(a[i] + a[i + 2] <= b[i] or b[i] + b[i + 2] <= a[i] for i in (0, 1))


def ticks(area: int, rate: int) -> int:
    return -(-CLOCK * area // rate)


@dataclass
class Object:
    version: int
    code: bytes
    indices: np.ndarray
    used: set[int]


class Player:
    def __init__(self) -> None:
        self.last: Shown | None = None
        self.number = self.clock = 0
        self.buffered = Fraction(MIB)
        self.placements = b""
        self.empty()

    def empty(self) -> None:
        self.windows: dict[int, Rect] = {}
        self.objects: dict[int, Object] = {}
        self.palettes: dict[int, dict[int, bytes]] = {}
        self.versions: dict[int, int] = {}

    def take_windows(self, body: bytes, plane: Rect) -> None:
        need(body and body[0] in (1, 2) and len(body) == 1 + 9 * body[0], "one or two windows")
        windows = {each[0]: each[1:] for each in struct.iter_unpack(">B4H", body[1:])}
        need(all(inside(each, plane) for each in windows.values()), "windows are on screen")
        need(body[0] == 1 or disjoint(*windows.values()), "windows are disjoint")
        need(self.windows in ({}, windows), "windows are fixed for the epoch")
        self.windows = windows

    def take_palette(self, body: bytes) -> None:
        need(len(body) % 5 == 2 and body[0] < 8, "8 palettes of whole entries")
        need(body[1] == (self.versions.get(body[0], -1) + 1) % 256, "palette versions rise by one")
        self.versions[body[0]] = body[1]
        for at in range(2, len(body), 5):
            index, y, cr, cb, alpha = body[at : at + 5]
            need(16 <= y <= 235 and 16 <= min(cr, cb) <= max(cr, cb) <= 240, "limited range")
            need(index != 255 or not alpha, "index 255 stays transparent")
            self.palettes.setdefault(body[0], {})[index] = body[at + 1 : at + 5]

    def take_object(self, parts: list[Segment]) -> int:
        """Gives its area."""
        head = parts[0].body
        for i, part in enumerate(parts):
            flags = (i == 0) << 7 | (i == len(parts) - 1) << 6
            need(part.body[:4] == head[:3] + bytes([flags]), "fragments share an id and version")
            need(len(part.body) <= 65519, "fragments are short enough")
        ident, version, _, length, width, height = struct.unpack_from(">HBB3sHH", head)
        code = head[11:] + b"".join(part.body[4:] for part in parts[1:])
        need(int.from_bytes(length, "big") == len(code) + 4, "an object states its length")
        need(len(code) < MIB, "an object fits the coded buffer")
        need(ident < 64, "64 object ids")
        need(8 <= min(width, height) <= max(width, height) <= 4096, "sides are 8 to 4096")
        old = self.objects.get(ident)
        need(not old or old.indices.shape == (height, width), "an id keeps its size")
        if old and old.code == code:
            old.version = version
        else:
            need(not old or old.version != version, "a changed object has a new version")
            indices = decode(code, width, height)
            used = set(np.flatnonzero(np.bincount(indices.ravel())).tolist())
            self.objects[ident] = Object(version, code, indices, used)
        total = sum(each.indices.size for each in self.objects.values())
        need(total <= 4 * MIB, "objects fit the decoded buffer")
        return width * height

    def compose(self, shown: Shown, body: bytes) -> set[int]:
        """Gives the ids of the objects."""
        need(body[10] <= 2 and len(body) == 11 + 8 * body[10], "two objects at most")
        palette, idents = self.palettes.get(body[9], {}), set()
        for ident, window, flags, x, y in struct.iter_unpack(">HBBHH", body[11:]):
            need(not flags & 0x80, "this reader knows no cropping")
            need(ident in self.objects and window in self.windows, "what is shown has been sent")
            each = self.objects[ident]
            height, width = each.indices.shape
            need(inside((x, y, width, height), self.windows[window]), "objects are in windows")
            need(each.used - {255} <= palette.keys(), "every index used is defined")
            shown.objects.append((x, y, each.indices))
            idents.add(ident)
        shown.palette[list(palette)] = np.frombuffer(b"".join(palette.values()), np.uint8).reshape(
            -1, 4
        )
        shown.windows = self.windows
        return idents

    def check_times(self, shown: Shown, decoding: list[tuple[list[Segment], int]]) -> None:
        first = shown.segments[0]
        draw = sum(ticks(each[2] * each[3], 32_000_000) for each in self.windows.values())
        decode_all = sum(ticks(area, 16_000_000) for _, area in decoding)
        if shown.state == EPOCH_START:
            lead = max(ticks(shown.size[0] * shown.size[1], 32_000_000), decode_all) + draw
            need(not self.last or first.dts > self.last.pts, "an epoch begins after the last")
        else:
            lead = decode_all + draw if decoding else draw + 1
        need(first.pts - first.dts == lead, "decoding begins in time")
        clock = first.dts
        for parts, area in decoding:
            done = clock + ticks(area, 16_000_000)
            need(all((p.dts, p.pts) == (clock, done) for p in parts), "an object's times")
            clock = done
        expected = {WDS: (first.dts, first.pts - draw), PDS: (first.dts,) * 2, END: (clock,) * 2}
        for each in shown.segments:
            times = each.dts, each.pts
            need(times == expected.get(each.type, times), "a segment's times")
            need(each.dts >= self.clock, "DTS never falls")
            need(each.pts - each.dts < CLOCK, "DTS trails PTS by under a second")
            self.clock = each.dts
        if self.last:
            gap = shown.pts - self.last.pts
            if shown.palette_only:
                need(gap >= int(CLOCK / RATES[first.body[4]]), "palettes come a frame apart")
            else:
                need(gap > draw, "windows have time to be drawn")
            idle = first.dts - self.last.segments[0].dts
            self.buffered = min(Fraction(MIB), self.buffered + Fraction(idle * 2_000_000, CLOCK))
        self.buffered -= sum(13 + len(each.body) for each in shown.segments)
        need(self.buffered >= 0, "input arrives in time")

    def play(self, parts: list[Segment]) -> Shown:
        order = [[PCS, WDS, PDS, ODS, END].index(each.type) for each in parts]
        need(order == sorted(order) and order.count(0) == 1, "PCS, WDS, PDS, ODS, END")
        need(len(parts[0].body) >= 11 and not parts[-1].body, "a PCS is whole, an END empty")
        body = parts[0].body
        width, height, rate, number, state, flag = struct.unpack_from(">HHBHBB", body)
        need(rate in RATES and state in (0, 0x40, 0x80) and flag in (0, 0x80), "known codes")
        need(self.last or state == EPOCH_START, "a track begins with an epoch")
        need(not self.last or number == (self.number + 1) % 65536, "compositions rise by one")
        shown = Shown(parts[0].pts, (width, height), state, bool(flag), parts)
        if state == EPOCH_START:
            self.empty()
        if flag:
            need(not state and order == [0, 2, 4], "a palette-only set is PCS, PDS, END")
            need(body[10:] == self.placements, "a palette-only set keeps its objects")
        else:
            need(shown.count(WDS) == 1, "other sets have windows")
        fragments: list[list[Segment]] = []
        for each in parts:
            if each.type == WDS:
                self.take_windows(each.body, (0, 0, width, height))
            elif each.type == PDS:
                self.take_palette(each.body)
            elif each.type == ODS and fragments and not each.body[3] & 0x80:
                fragments[-1].append(each)
            elif each.type == ODS:
                fragments.append([each])
        decoding = [(each, self.take_object(each)) for each in fragments]
        idents = self.compose(shown, body)
        sent = {int.from_bytes(each[0].body[:2], "big") for each in fragments}
        need(not state or (idents <= sent and shown.count(PDS)), "a player can join here")
        self.check_times(shown, decoding)
        self.last, self.number, self.placements = shown, number, body[10:]
        return shown


def check(data: bytes) -> list[Shown]:
    """The display sets of a track that breaks no rule. Otherwise it raises a Fault."""
    player, sets = Player(), []
    waiting: list[Segment] = []
    for each in segments(data):
        need(each.type in (PCS, WDS, PDS, ODS, END), "known types of segment")
        waiting.append(each)
        if each.type == END:
            sets.append(player.play(waiting))
            waiting = []
    need(not waiting, "the last set has its END")
    need(not sets or not sets[-1].objects, "the last set clears the screen")
    return sets
