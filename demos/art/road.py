"""Draws assets/road/. Its pictures share one palette, whose layout demos/road.c repeats."""

import numpy as np
from PIL import Image

import road_car
import road_distance
import road_props
from fields import Field, bayer, chance, noise, rgb, tint
from files import ASSETS, save
from quantize import choose, distances, dither, perceived

SOLIDS, INKS, GLAZES = 127, 24, 80
GROUND_FIRST = 1 + SOLIDS
GLAZE_FIRST = GROUND_FIRST + 2 * INKS
HAZE = rgb("c474a8")

ASPHALT, WHITE, RED, SAND, GRASS, LAVENDER, SHALLOWS = 0, 4, 5, 7, 11, 16, 21
GROUND = (
    "544064 5a4468 62496c 6a4e70 ffd8c0 d84050 ec8c88 a06880 c88080 e09884 f0ac88 "
    "243440 304844 445c44 68703c a08848 3c3064 583c88 7c4ca4 a864b8 d888c0 4c8098 80a8b0 ffe8d8"
)


def shadow(tree: str, right: Field, nearer: Field) -> Field:
    """What a tree shades, by the columns and rows from its foot."""
    along = right / 400
    aside = nearer - along * 74
    spot = (along - 0.85) * 3.2 + 1j * aside / 22
    leafy = noise(right / 14, nearer / 3, 8, 2)
    crowns = {
        "palm": np.abs(spot) < 0.7 + 0.42 * np.sin(np.angle(spot) * 9) + 0.15 * leafy,
        "pine": np.abs(spot) < 0.72 + 0.3 * leafy,
        "cypress": np.abs(aside) < (11 + 3 * leafy) * np.sin(np.pi * along.clip(0, 1) ** 0.7) - 1,
    }
    return np.asarray(crowns[tree] | (along > 0) & (along < 0.75) & (np.abs(aside) < 2.6))


def ground(fields: bool, detail: int) -> Field:
    """Entries of a stretch that repeats, with the road's middle at column 768.

    A row is four times as long as a column is wide. Less `detail`, from 2 to 0, suits the distance.
    """
    y, x = np.mgrid[:128, -768:768].astype(float)
    side, turn = np.abs(x + 0.5), y * np.pi / 64

    def mottle(size: float, seed: int) -> Field:
        """Noise that joins up along the road, and every 256 columns."""
        around = np.sin(x * np.pi / 128) * 40 / size + np.cos(turn) * 30 / size
        along = np.cos(x * np.pi / 128) * 40 / size + np.sin(turn) * 30 / size
        return noise(around, along, seed, 2)

    grit = (chance(x % 128 / 2, y % 64, 1) - 0.5) * (detail == 2)
    wave = (np.sin(turn) + 0.4 * np.sin(2 * turn + 1)) * detail / 2
    patches = mottle(14, 3) * (detail > 0)
    picture = GRASS + (2.3 + patches * 0.9 + grit * 1.6).clip(0, 4)
    flowers = (grit > 0.44) & (patches > 0.25)
    picture = np.where(flowers, RED if fields else LAVENDER + 4, picture)
    if fields:
        # Rows of lavender lose their contrast with distance, where they would make a moiré.
        row = (x - 64 + 5 * np.sin(turn * 4) * (detail == 2)) % 128 / 52 - 1
        bloom = (1.6 - row**2 * 2.2 - row * 0.7).clip(-2) * (0.35, 0.6, 0.9)[detail] + grit * 2
        bloom += 0.7 * mottle(4, 7) * (detail == 1) - 0.2
        picture = np.where(x > 320 + 9 * patches, LAVENDER + (2.5 + bloom).clip(0, 4), picture)
        picture = np.where((x > 320) & (row > 1 + grit / 3) & (detail == 2), GRASS + 1, picture)
        edge = -x - 470 - 22 * wave + 14 * patches
        picture = np.where(edge > 0, SAND + (1.2 + mottle(5, 5) * detail).clip(0, 3), picture)
        sea = edge > 44
    else:
        shore = -x - 520 - 22 * wave
        sand = SAND + (2.7 + patches * 0.6 + grit - (shore + 70).clip(0) / 26).clip(0, 3)
        picture = np.where(-x > 250 + 14 * patches + 16 * grit, sand, picture)
        surf = shore + 9 * mottle(5, 5) * (detail > 0)
        foam = (surf < 16) | (np.abs(surf - 66) < 5)
        picture = np.where(shore > 0, SHALLOWS + np.where(foam, 2, surf < 50), picture)
        sea = surf > 96 + 50 * grit
    picture = np.where(side < 204 + 8 * grit, SAND + 1.2 + grit, picture)
    kerb = np.where(detail > 0, np.where(y % 64 < 32, WHITE, RED), RED + 1)
    picture = np.where(side < 186, kerb, picture)
    worn = 0.7 * np.cos(side * np.pi / 28) * (side > 10)
    picture = np.where(side < 170, ASPHALT + (2 + worn * 0.6 + grit * 1.3).clip(0, 3), picture)
    dashes = (np.abs(side - 55) < 2.6) & (y % 64 < 30) & (detail > 0)
    picture = np.where(dashes | (np.abs(side - 161) < 2), WHITE, picture).astype(int)
    left, right = ("pine", "cypress") if fields else ("palm", "palm")
    shaded = shadow(left, x + 250, -y % 128) | shadow(right, x - 270, (64 - y) % 128)
    picture += INKS * (shaded & (detail > 0))
    return np.where(sea, 0, GROUND_FIRST + picture)


def shrink(picture: Field, times: int) -> Field:
    """Averages squares of pixels, and keeps those that are mostly covered."""
    height, width = picture.shape[0] // times, picture.shape[1] // times
    mean = picture.reshape(height, times, width, times, 4).mean((1, 3))
    return np.dstack([mean[..., :3] / mean[..., 3:].clip(1e-6), mean[..., 3] > 0.42])


def solid_colors(props: Field, cars: Field) -> Field:
    """Most for what is near, and the rest for the props as the haze takes them."""
    near = props[props[..., 3] > 0][:, :3]
    hazy = np.vstack([tint(near, HAZE, amount) for amount in np.linspace(0.1, 0.8, 8)])
    return np.vstack(
        [choose(near, 52), choose(cars[cars[..., 3] > 0][:, :3], 28), choose(hazy, 47)]
    )


def solid_indices(picture: Field, colors: Field) -> Field:
    nearest = distances(perceived(picture[..., :3].reshape(-1, 3)), perceived(colors)).argmin(1)
    return np.asarray((1 + nearest.reshape(picture.shape[:2])) * (picture[..., 3] > 0))


def over_air(glazes: Field) -> Field:
    """What glazes look like over a dark sky and a bright one."""
    return np.hstack(
        [glazes[:, :3] + (1 - glazes[:, 3:]) * rgb(air) for air in ("40308c", "ffa070")]
    )


def main() -> None:
    props = road_props.sheet()
    cars = shrink(np.hstack([road_car.car(turn / 3) for turn in range(-3, 4)]), road_car.FINE)
    solids = solid_colors(props, cars)
    inks = np.array([rgb(each) for each in GROUND.split()])
    palette = np.vstack([rgb("ff00ff"), solids, inks, inks * (0.6, 0.6, 0.76)])

    backdrops = road_distance.backdrops()
    everything = np.vstack([each[each[..., 3] > 0.004] for each in backdrops.values()])
    looks = np.vstack([over_air(np.zeros((1, 4))), choose(over_air(everything), GLAZES - 1)])
    # The less a glaze's red differs between the two skies, the more opaque it is.
    alpha = (1 - (looks[:, 3] - looks[:, 0]) / (1 - 0x40 / 255)).clip(0, 1)[:, None]
    straight = (looks[:, :3] - (1 - alpha) * rgb("40308c")) / alpha.clip(1e-3)
    glazes = np.hstack([straight, alpha]).clip(0, 1)
    colors = np.vstack([np.column_stack([palette, np.ones(len(palette))]), glazes])

    pictures = {"car": solid_indices(cars, solids)}
    for times in 1, 2, 4:
        pictures[f"props{times}"] = solid_indices(shrink(props, times), solids[:52])
    pictures["ground"] = np.vstack(
        [ground(kind, detail) for kind in (False, True) for detail in (2, 1, 0)]
    )
    x, y = np.meshgrid(np.linspace(-1, 1, 128), np.linspace(-1, 1, 28))
    pictures["shadow"] = np.abs(x - y * 0.1) ** 4 + np.abs(y) ** 3 < 0.72
    for name, picture in backdrops.items():
        y, x = np.indices(picture.shape[:2])
        chosen = dither(over_air(picture.reshape(-1, 4)), looks, bayer(x, y).ravel(), 0.9)
        drawn = (picture[..., 3] > 0) | (name == "sky")
        pictures[name] = (GLAZE_FIRST + chosen.reshape(x.shape)) * drawn
    for name, indices in pictures.items():
        save(f"road/{name}.png", indices, colors[:, :3])

    # Only the sky's palette is read, so only it needs the glazes' alphas.
    path, alphas = ASSETS / "road/sky.png", np.round(colors[:, 3] * 255).astype(np.uint8)
    Image.open(path).save(path, optimize=True, transparency=alphas.tobytes())


if __name__ == "__main__":
    main()
