"""`ingle fire --over` and `--show-mask`."""

import numpy as np
import pytest
from decoders import by_pillow, save_art
from PIL import Image
from support import SAMPLES, ingle, needs_samples, refusal, rgba

SIZE = (90, 50)
TORCH = ("fire", "--shape", "torch", "--size", "12x18", "--at", "20:40", "--over")


@pytest.mark.parametrize("count", [16, 256])
def test_the_picture_cycles_on_beyond_the_light_and_loops_with_the_fire(count):
    save_art(size=SIZE, count=count)
    burning = rgba(SIZE, *TORCH, "art.lbm", "--frames", 30)
    plain = rgba(SIZE, "play", "art.lbm", "--frames", 30)
    assert np.array_equal(burning[:, :, 45:], plain[:, :, 45:])
    assert (burning[:, 30:40, 12:28] != plain[:, 30:40, 12:28]).any(axis=3).mean() > 0.9
    loop = rgba(SIZE, *TORCH, "art.lbm", "--loop", "--repeat", 2)
    assert len(loop) == 480 and np.array_equal(loop[:240], loop[240:])


def test_light_on_black_is_warm_falls_off_in_a_few_steps_and_wavers():
    Image.new("RGB", SIZE).save("black.png")
    frames = rgba(SIZE, *TORCH, "black.png", "--frames", 60).astype(int)
    beside = frames[:, 35, 26:]
    assert (beside[:, 0, 0] > beside[:, 0, 2]).all() and not beside[:, -1, :3].any()
    assert 2 < len(np.unique(beside[..., 0])) <= 5 and (beside != beside[0]).any()


def test_a_ramp_s_flames_stand_at_the_point_given_in_their_exact_colours():
    Image.new("RGB", SIZE, "navy").save("navy.png")
    ramp = ("--ramp-from", "doom", "--frames", 3)
    alone = rgba((12, 18), *TORCH[:5], "--transparent", *ramp)
    placed = rgba(SIZE, *TORCH, "navy.png", *ramp)[:, 23:41, 14:26]
    flames = alone[..., 3] > 0
    assert flames.any() and np.array_equal(placed[flames], alone[flames])


@pytest.mark.parametrize("more", [(), ("--transparent",), ("--over", "navy.png", "--loop")])
def test_artwork_keeps_its_colours_at_a_whole_scale_under_its_flames(more):
    logo = np.random.default_rng(1).integers(0, 3, (8, 20, 4), np.uint8) * 100
    logo[..., 3] = 255
    Image.fromarray(np.pad(logo, ((2, 2), (2, 2), (0, 0)))).save("logo.png")
    Image.new("RGB", SIZE, "navy").save("navy.png")
    burning = ("--mask", "logo.png", "--show-mask", "--size", "90x50", "--frames", 40)
    frames = rgba(SIZE, "fire", *burning, *more)
    assert (frames[:, 20:44, 15:75] == logo.repeat(3, 0).repeat(3, 1)).all()
    assert frames[:, 17:20, 15:75, 0].mean() > 100


def test_a_fire_is_clipped_at_the_edge_and_refused_beyond_it():
    save_art(size=SIZE)
    assert len(rgba(SIZE, *TORCH, "art.lbm", "--at", "-2:3", "--frames", 1)) == 1
    assert "wholly off" in refusal(*TORCH, "art.lbm", "--at", "200:3", "-o", "a.gif", status=2)
    assert "--over" in refusal("fire", "--at", "1:1", "-o", "a.gif", status=2)
    assert "--mask" in refusal("fire", "--show-mask", "-o", "a.gif", status=2)


@needs_samples
@pytest.mark.parametrize("name", ["beach", "city", "field", "night", "seabed", "snow", "volcano"])
def test_a_campfire_on_pixel_art_makes_an_exact_gif(name):
    camp = ("fire", "--shape", "campfire", "--over", SAMPLES / "art" / f"{name}.png")
    camp += ("--fps", 10, "--frames", 5)
    assert not ingle(*camp, "-o", "camp.gif").stderr
    assert np.array_equal(by_pillow("camp.gif")[0], rgba((137, 89), *camp))
