"""Draws assets/tower/. The sizes of the sheets' cells are repeated in demos/tower/tower.h."""

import numpy as np

import tower_rooms
import tower_sky
from fields import Field
from pixels import blank, recolor, save_letters, stand
from tower_rooms import DRAWINGS, furnish

# fmt: off
INKS = {
    "k": "20202c", "d": "44465c", "g": "7c8098", "l": "b8bccc", "w": "f8f4e8",
    "c": "f0dcb0", "t": "d0a068", "b": "98603c", "B": "583828", "f": "f0a880",
    "r": "d04038", "R": "882838", "o": "f08838", "y": "f8d850", "p": "f0c0b8",
    "G": "28683c", "e": "60b048", "m": "c0dcb8", "T": "30989c", "s": "b8d0e0",
    "u": "4078d0", "U": "283c84", "P": "8858a8", "v": "ccc0e0", "a": "88d8f8",
}
# fmt: on
BULBS = {"1": "f85030", "2": "ff7838", "3": "ffb848", "4": "fff8c0"}
# Hair, skin, top and trousers.
LOOKS = "BfrU kbyd yfuk kfUU oteB kBwR lfPd BtTk kfod RfGU kbru bfkk".split()
ROOFS = "tree,3 flowers,19", "parasol,4 palm,23", "cistern,5 vent,22", "dish,6 tree,19"


def people() -> Field:
    poses = "standing", "striding", "passing"
    return np.block([[recolor(DRAWINGS[pose], "1234", look) for pose in poses] for look in LOOKS])


def lifts() -> Field:
    """One floor of a shaft, then a car."""
    shaft, car = blank(18, 20, "k"), blank(18, 20)
    shaft[:, [0, 17]], shaft[:, [2, 15]], shaft[:, 8], shaft[18, 1:17] = "g", "d", "d", "d"
    car[2:19, 1:17], car[4:17, 2:16], car[12, 2:16], car[13:17, 2:16] = "o", "c", "y", "t"
    car[1, 6:12], car[4, 6:12], car[17, 2:16], car[2, 1:17] = "g", "w", "R", "y"
    return np.hstack([shaft, car])


def roofs() -> Field:
    """Terraces, then the stone pier that ends a floor, at the left of its cell."""
    cells = []
    for furniture in ROOFS:
        cell = blank(36, 20)
        cell[13], cell[13:17, ::4] = "g", "g"
        furnish(cell, furniture.split(), 17)
        cell[17:] = np.array(list("ctb"))[:, None]
        cells.append(cell)
    pier = blank(36, 20)
    pier[:, :4], pier[17:, :4] = list("wctb"), np.array(list("wtb"))[:, None]
    return np.hstack([*cells, pier])


def crown() -> Field:
    """The stepped top and its mast."""
    canvas = blank(98, 72)
    canvas[:30, 48:50], canvas[14:30, 47] = list("wg"), "l"
    for half, top in (6, 26), (13, 33), (22, 41), (49, 50):
        tier = canvas[top:, 49 - half : 49 + half]
        tier[:] = "c"
        tier[3:, 2::4], tier[3:, 3::4] = "U", "t"
        tier[0], tier[1], tier[:, 0], tier[:, -1] = "w", "y", "w", "b"
    canvas[53:70, 6:92], canvas[70:] = "k", np.array(list("tb"))[:, None]
    return canvas


def sign() -> Field:
    """The lights on the crown, which run by cycling."""
    canvas = blank(98, 72)
    y, x = np.mgrid[:72, :98]
    stand(canvas, DRAWINGS["name"].repeat(2, 0).repeat(3, 1), 12, 67)
    canvas[54, 8:91:2] = canvas[68, 8:91:2] = "1"
    canvas = np.where(canvas == "1", (1 + (x + y) // 6 % 4).astype(str), canvas)
    canvas[:2, 48:50] = "4"
    return canvas


def traffic() -> Field:
    cells = []
    for name, paint in ("bus", "rR"), ("car", "ob"), ("car", "uU"), ("car", "wl"), ("car", "TG"):
        cells.append(blank(36, 12))
        stand(cells[-1], recolor(DRAWINGS[name], "12", paint), 0, 12)
    return np.hstack(cells)


def street() -> Field:
    """Eight rows of ground, and a tree that stands on them."""
    canvas = blank(48, 24)
    canvas[16:] = np.array(list("lgdddddk"))[:, None]
    canvas[20, np.arange(48) % 16 < 7] = "l"
    furnish(canvas, ["tree,6", "flowers,28"], 16)
    return canvas


def airship() -> Field:
    y, x = np.mgrid[:30, :72]
    along = (x - 37) / 34
    up = (11 - y) / (10.5 * np.sqrt(np.clip(1 - along**2, 1e-6, 1)) * (1 + 0.15 * along))
    canvas = blank(72, 30)
    canvas[(x > 1) & (np.abs(y - 11) < np.minimum(11, 19 - x)) & (x > 7 - np.abs(y - 11))] = "r"
    canvas[20:27, 32:50], canvas[23:25, 35:48:3], canvas[26, 32:50] = "R", "y", "B"
    hull = np.array(list("gllrrwwwwc"))[(up * 5 + 5).clip(0, 9).astype(int)]
    return np.where(np.abs(up) < 1, hull, canvas)


def main() -> None:
    save_letters("tower/rooms.bmp", tower_rooms.sheet(), INKS)
    for draw in people, lifts, roofs, crown, traffic, street, airship:
        save_letters(f"tower/{draw.__name__}.bmp", draw(), INKS)
    save_letters("tower/sign.bmp", sign(), BULBS)
    tower_sky.paint()


if __name__ == "__main__":
    main()
