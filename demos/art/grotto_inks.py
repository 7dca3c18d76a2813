"""The grotto's palette, as ramps. demos/grotto.c knows where they lie.

A shade or blend table can only answer with entries that the palette has. So beside the ramps that
are painted with, it holds what they become: stone in less and less light, haze in the lantern's
glow, and stone behind the ghost.
"""

from dataclasses import dataclass

import numpy as np

from fields import Amount, Field, bayer, mix, ramp, rgb

NIGHT = rgb("2a4cf0")  # What stone is multiplied by where no light falls.
RAMPS = [rgb("ff00ff")[None]]


@dataclass
class Ink:
    first: int
    colors: Field

    def __call__(self, tone: Field, softness: Amount = 0.4) -> Field:
        """The entries for tones from 0 to 1, dithered."""
        y, x = np.indices(tone.shape)
        last = len(self.colors) - 1
        places = np.round(tone * last + (bayer(x, y) - 0.5) * softness)
        return np.asarray(self.first + places.clip(0, last).astype(int))

    def ring(self, phase: Field) -> Field:
        """The entries of a cycling ramp, which goes round once as `phase` rises by 1."""
        return np.asarray(self.first + np.floor(phase % 1 * len(self.colors)).astype(int))


def add(colors: Field) -> Ink:
    RAMPS.append(colors)
    return Ink(sum(map(len, RAMPS[:-1])), colors)


def ink(stops: str, count: int) -> Ink:
    return add(ramp(stops, np.linspace(0, 1, count)))


def ring(stops: str) -> Ink:
    return add(ramp(f"{stops} {stops.split()[0]}", np.arange(8) / 8))


def shaded(stops: str, count: int, levels: int) -> Ink:
    """A ramp in the lantern's full light, followed by copies of it down to the dark."""
    lit = ink(stops, count)
    for level in np.linspace(1, 0, levels)[1:]:
        add(lit.colors * mix(NIGHT, 1.0, level**1.15))
    return lit


def screen(under: Field, light: Field) -> Field:
    return 1 - (1 - under) * (1 - light)


ROCK = shaded("200e18 562630 964c40 d4824c f8b860 ffe898", 10, 8)
MOSS = shaded("303c28 688034 c0c448", 4, 4)
AMETHYST = ink("0a0a26 221a58 4c2890 9440c4 e474e4 ffdcff", 12)
JADE = ink("060a22 0a3048 0c6668 22a884 7ceeb0 e8ffe0", 12)
HAZE = ink("060a1e 0e1c42 16386a 1e6088 3896a8 84d4cc e8fff4", 26)
for glow in "281404", "583008", "a06018":
    add(screen(HAZE.colors[:24:2][:10], rgb(glow)))
for veil in "143458", "246c90", "58b4c0":
    add(screen(np.vstack([ROCK.colors[2::2], ROCK.colors[3::2] * mix(NIGHT, 1.0, 0.4)]), rgb(veil)))
SPARKLE = ring("ffeaff e888ec b858d8 9a44c8 9a44c8 b858d8")
SPORES = ring("e8ffd8 7ceeb0 2cb88c 1c9078 2cb88c 7ceeb0")
WORMS = ring("d8fff8 58d0e0 2478a8 184878 184878 2478a8")
FALL = ring("f4fffa b4ecdc 84d0cc a0e0d4 6cc0c4 c8f4e4")
WOOD = ink("120a14 3c1c1c 7c4024 c47c34 ffc860", 7)
CLOAK = ink("200c24 5c142c a82830 f06038", 6)
FLAME = ink("ff9028 ffd860 fffce0", 3)
SHADOW = ink("02040c 08102a 14284c", 4)
PALETTE = np.vstack(RAMPS)
