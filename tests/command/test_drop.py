"""Files dropped on the window of `ingle play`."""

from pathlib import Path

import numpy as np
from PIL import Image
from support import INGLE, tool, unsanitized, wait_for
from windows import NO_GPU, window_of

# Stands in for a file manager: the target of a link called "drop" arrives as SDL's drop event.
DROPPER = """#include <SDL.h>
#include <stdio.h>
#include <unistd.h>
static int watch(void *unused) {
    for (char path[64];; SDL_Delay(20)) {
        ssize_t length = readlink("drop", path, sizeof path - 1);
        if (length < 0) continue;
        path[length] = 0;
        SDL_PushEvent(&(SDL_Event){.drop = {.type = SDL_DROPFILE, .file = SDL_strdup(path)}});
        unlink("drop");
    }
}
__attribute__((constructor)) static void start(void) { SDL_CreateThread(watch, "drop", NULL); }
"""


def save(name, color):
    Image.new("RGB", (64, 48), color).save(name)
    return np.full((48, 64, 3), color, np.uint8)


def drop(name):
    Path("drop").symlink_to(name)
    wait_for(lambda: not Path("drop").is_symlink())


@unsanitized
def test_dropped_file_is_shown_and_then_watched_and_a_bad_one_is_not(display):
    Path("dropper.c").write_text(DROPPER)
    sdl = tool("pkg-config", "--cflags", "--libs", "sdl2").decode().split()
    tool("cc", "-shared", "-fPIC", "dropper.c", "-o", "dropper.so", *sdl)
    first, second = save("first.png", (200, 0, 0)), save("second.png", (0, 200, 0))
    Path("notes.txt").write_text("not a picture")
    environment = {**NO_GPU, "LD_PRELOAD": "./dropper.so"}
    with window_of(INGLE, "play", "first.png", "--scale", 1, env=environment) as window:
        window.wait_to_show(first)
        drop("notes.txt")
        window.wait_to_show(first)
        drop("second.png")
        window.wait_to_show(second)
        window.wait_to_show(save("second.png", (0, 0, 200)))
