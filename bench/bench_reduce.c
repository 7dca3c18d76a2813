// Colour reduction against libimagequant at its default speed, neither dithering. It races the
// pictures named as arguments, or else one of its own. Each title has both RGB PSNRs, over black.

#include <ingle/formats.h>

#include <libimagequant.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#include "race.h"

typedef struct {
    ingle_color *pixels;
    ingle_picture picture;
    int colors;
} job;

static void with_ingle(void *user) {
    job *self = user;
    require(!ingle_reduce(&(ingle_reduce_desc){self->pixels, &self->picture, self->colors}),
            "a reduction failed");
}

static void with_libimagequant(void *user) {
    job *self = user;
    ingle_surface surface = self->picture.surface;
    liq_attr *settings = liq_attr_create();
    liq_set_max_colors(settings, self->colors);
    liq_image *image =
        liq_image_create_rgba(settings, self->pixels, surface.width, surface.height, 0);
    liq_result *result;
    require(!liq_image_quantize(image, settings, &result), "libimagequant failed");
    liq_set_dithering_level(result, 0);
    liq_write_remapped_image(result, image, surface.pixels, (size_t)surface.width * surface.height);
    const liq_palette *found = liq_get_palette(result);
    for (unsigned i = 0; i < found->count; i++) {
        liq_color color = found->entries[i];
        self->picture.palette.colors[i] = (ingle_color){color.r, color.g, color.b, color.a};
    }
    liq_result_destroy(result);
    liq_image_destroy(image);
    liq_attr_destroy(settings);
}

static double psnr(void (*reduce)(void *), job *self) {
    reduce(self);
    ingle_surface surface = self->picture.surface;
    double error = 0;
    for (int i = 0; i < surface.width * surface.height; i++) {
        ingle_color a = self->pixels[i], b = self->picture.palette.colors[surface.pixels[i]];
        error += pow(a.r * a.a - b.r * b.a, 2) + pow(a.g * a.a - b.g * b.a, 2) +
                 pow(a.b * a.a - b.b * b.a, 2);
    }
    return 10 * log10(pow(255, 4) * 3 * surface.width * surface.height / error);
}

static void race_frame(const char *name, ingle_frame frame) {
    ingle_rect whole = ingle_surface_rect(frame.surface);
    job self = {race_memory((size_t)whole.width * whole.height * sizeof *self.pixels)};
    ingle_frame_read(&frame, whole, self.pixels, 0);
    require(!ingle_picture_alloc(whole.width, whole.height, &self.picture, NULL), "out of memory");
    for (self.colors = 256; self.colors >= 16; self.colors /= 4) {
        char title[256];
        snprintf(title, sizeof title, "reduce %s to %d (%.2f dB, peer %.2f)", name, self.colors,
                 psnr(with_ingle, &self), psnr(with_libimagequant, &self));
        if (race_wanted(title))
            race(title,
                 (contender[]){{"ingle", with_ingle}, {"libimagequant", with_libimagequant}, {0}},
                 &self);
    }
    ingle_picture_free(&self.picture);
    free(self.pixels);
}

int main(int count, char **paths) {
    enum { WIDTH = 320, HEIGHT = 200 };
    static ingle_color ramps[WIDTH * HEIGHT];
    fill_random(ramps, sizeof ramps);
    for (int i = 0; i < WIDTH * HEIGHT; i++) {
        int x = i % WIDTH, y = i / WIDTH;
        ramps[i] = (ingle_color){x * 3 / 4 + ramps[i].r % 8, y + ramps[i].g % 8, x * y / 256, 255};
    }
    if (count == 1)
        race_frame("noisy ramps",
                   (ingle_frame){{.width = WIDTH, .height = HEIGHT}, .expanded = ramps});
    for (int i = 1; i < count; i++) {
        ingle_picture picture;
        require(
            !ingle_load(&(ingle_open_desc){.path = paths[i], .accepts = INGLE_ANY_FORM}, &picture),
            "a picture could not be read");
        race_frame(paths[i], ingle_picture_frame(&picture));
        ingle_picture_free(&picture);
    }
}
