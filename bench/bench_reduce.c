// Colour reduction beside libimagequant at its default and its fastest speed, with no dithering.
//
// usage: bench_reduce [PICTURE...]
//
// With no arguments it races a picture of its own, and a frame of video from INGLE_SAMPLES. The
// error is the PSNR of RGB over black; libimagequant itself aims at a measure that weighs channels.

#include <ingle/formats.h>

#include <dlfcn.h>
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

static void quantize(job *self, int speed) {
    ingle_surface surface = self->picture.surface;
    liq_attr *settings = liq_attr_create();
    liq_set_speed(settings, speed);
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

static void with_libimagequant(void *user) {
    quantize(user, 4);
}

static void with_fastest_libimagequant(void *user) {
    quantize(user, 10);
}

/// A libimagequant built with OpenMP would work on threads whose time a race does not count.
static void keep_to_one_thread(void) {
    void (*set_threads)(int);
    *(void **)&set_threads = dlsym(dlopen(NULL, RTLD_NOW), "omp_set_num_threads");
    if (set_threads) set_threads(1);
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
        snprintf(title, sizeof title, "reduce %s to %d colours, CPU", name, self.colors);
        if (!race_wanted(title)) continue;
        contender contenders[] = {{"Ingle", with_ingle},
                                  {"libimagequant", with_libimagequant},
                                  {"libimagequant, fastest", with_fastest_libimagequant},
                                  {0}};
        race(title, contenders, &self);
        snprintf(title, sizeof title, "reduce %s to %d colours, PSNR", name, self.colors);
        double ours = psnr(with_ingle, &self);
        for (const contender *entry = contenders; entry->name; entry++)
            print_figure(title, entry->name, psnr(entry->run, &self), "dB", ours);
    }
    ingle_picture_free(&self.picture);
    free(self.pixels);
}

static void race_ramps(void) {
    enum { WIDTH = 320, HEIGHT = 200 };
    static ingle_color ramps[WIDTH * HEIGHT];
    fill_random(ramps, sizeof ramps);
    for (int i = 0; i < WIDTH * HEIGHT; i++) {
        int x = i % WIDTH, y = i / WIDTH;
        ramps[i] = (ingle_color){x * 3 / 4 + ramps[i].r % 8, y + ramps[i].g % 8, x * y / 256, 255};
    }
    race_frame("noisy ramps", (ingle_frame){{.width = WIDTH, .height = HEIGHT}, .expanded = ramps});
}

static void race_file(const char *path) {
    ingle_report report = {0};
    ingle_picture picture;
    ingle_open_desc desc = {.path = path, .accepts = INGLE_ANY_FORM, .report = &report};
    require(!ingle_load(&desc, &picture), report.message);
    race_frame(path, ingle_picture_frame(&picture));
    ingle_picture_free(&picture);
}

static void race_video(void) {
    enum { WIDTH = 800, HEIGHT = 640 };
    static ingle_color pixels[WIDTH * HEIGHT];
    FILE *ffmpeg = popen("ffmpeg -nostdin -v quiet -ss 1 -i \"$INGLE_SAMPLES/loops/bunny.mp4\" "
                         "-frames:v 1 -s 800x640 -pix_fmt rgba -f rawvideo -",
                         "r");
    bool decoded = ffmpeg && fread(pixels, sizeof pixels, 1, ffmpeg) == 1;
    if (ffmpeg) pclose(ffmpeg);
    if (decoded)
        race_frame("a frame of video",
                   (ingle_frame){{.width = WIDTH, .height = HEIGHT}, .expanded = pixels});
    else
        fputs("bench_reduce skips: it needs ffmpeg, and loops/bunny.mp4 in INGLE_SAMPLES\n",
              stderr);
}

int main(int count, char **paths) {
    keep_to_one_thread();
    for (int i = 1; i < count; i++) race_file(paths[i]);
    if (count == 1) {
        race_ramps();
        race_video();
    }
    return 0;
}
