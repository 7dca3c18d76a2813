"""Paints assets/falls/: one picture with its ranges, and a palette for each hour."""

import numpy as np

from falls_land import build
from falls_light import HOURS, light
from falls_motion import PATTERN, animate
from files import save, save_key
from quantize import choose, dither
from stage import Part

# Each part's number of entries, and how softly it is dithered.
SHARES = {
    Part.SKY: (18, 1.0),
    Part.CLOUD: (10, 0.7),
    Part.MOON: (2, 0.1),
    Part.PEAK: (15, 0.7),
    Part.RIDGE: (7, 0.9),
    Part.CLIFF: (28, 0.7),
    Part.LEAF: (19, 0.3),
    Part.SHORE: (24, 0.5),
    Part.CAMP: (13, 0.7),
    Part.LAKE: (9, 0.6),
}


def main() -> None:
    stage = build()
    picture = light(stage)
    rings = animate(stage, picture)
    still = ~np.any([ring.pixels for ring in rings], 0)
    pixels = picture.reshape(*still.shape, -1)
    parts = {part: still & (stage.part == part) for part in Part}
    entries = np.vstack([choose(pixels[parts[part]], SHARES[part][0]) for part in Part])

    indices = np.zeros(still.shape, int)
    for part, where in parts.items():
        offered = entries[: SHARES[part][0]] if part == Part.SKY else entries
        indices[where] = dither(pixels[where], offered, PATTERN[where], SHARES[part][1])
    palettes = entries.reshape(len(entries), -1, 3)
    ranges = []
    for ring in rings:
        indices[ring.pixels] = len(palettes) + ring.places()
        ranges.append((len(palettes), len(palettes) + len(ring.colors) - 1, ring.rate))
        palettes = np.concatenate([palettes, ring.colors])
    assert len(palettes) == 256, len(palettes)

    save("falls/picture.png", indices, palettes[:, 4], ranges)
    for number, hour in enumerate(HOURS):
        for time in hour.times.split():
            save_key("falls/day", time, palettes[:, number])


if __name__ == "__main__":
    main()
