// Expansion to 32 bits, plain and by 4, beside every library that does it.
//
// usage: bench_expand [PICTURE...]

#include <ingle/formats.h>
#include <libswscale/swscale.h>
#include <pixman.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "demos.h"
#include "plain_pixels.h"
#include "race.h"
#include "sdl_peer.h"

/// To scale, a peer expands into `small` and then enlarges that, which is its quickest way.
typedef struct {
    const sdl_peer *sdl;
    void *source, *small, *out;
} sdl_job;

typedef struct {
    ingle_surface source;
    ingle_surface noise;  ///< Random indices, as large as the source.
    const ingle_palette *palette;
    int scale;
    uint32_t *small, *out;
    size_t out_size;
    sdl_job sdl2, sdl3;
    pixman_indexed_t indexed;  ///< Its colours serve libswscale and the plain loop too.
    pixman_image_t *pixman_source, *pixman_small, *pixman_out;
    struct SwsContext *swscale;
} job;

static void expand(const job *j, ingle_surface source) {
    ingle_expand(&(ingle_expand_desc){.source = source,
                                      .palette = j->palette,
                                      .pixels = j->out,
                                      .scale = j->scale,
                                      .order = INGLE_BGRA});
}

static void with_ingle(void *data) {
    expand(data, ((job *)data)->source);
}

/// Noise allows no shortcut, so a picture that is slower than this pays for shortcuts that fail.
static void with_ingle_on_noise(void *data) {
    expand(data, ((job *)data)->noise);
}

static void with_sdl(const sdl_job *j, int scale) {
    j->sdl->blit(j->source, scale > 1 ? j->small : j->out, 0, 0);
    if (scale > 1) j->sdl->stretch(j->small, j->out);
}

static void with_sdl2(void *data) {
    with_sdl(&((job *)data)->sdl2, ((job *)data)->scale);
}

static void with_sdl3(void *data) {
    with_sdl(&((job *)data)->sdl3, ((job *)data)->scale);
}

static void pixman_copy(pixman_image_t *from, pixman_image_t *to) {
    pixman_image_composite32(PIXMAN_OP_SRC, from, NULL, to, 0, 0, 0, 0, 0, 0,
                             pixman_image_get_width(to), pixman_image_get_height(to));
}

static void with_pixman(void *data) {
    const job *j = data;
    pixman_copy(j->pixman_source, j->scale > 1 ? j->pixman_small : j->pixman_out);
    if (j->scale > 1) pixman_copy(j->pixman_small, j->pixman_out);
}

static void with_swscale(void *data) {
    const job *j = data;
    const uint8_t *from[4] = {j->source.pixels, (const uint8_t *)j->indexed.rgba};
    sws_scale(j->swscale, from, (int[4]){j->source.width}, 0, j->source.height,
              (uint8_t *[4]){(uint8_t *)j->out}, (int[4]){4 * j->source.width});
}

static void with_plain_loop(void *data) {
    const job *j = data;
    (j->scale > 1 ? plain_expand_by_4 : plain_expand)(j->out, j->source, j->indexed.rgba);
}

static void with_memset(void *data) {
    memset(((job *)data)->out, 1, ((job *)data)->out_size);
}

static sdl_job prepare_sdl(const sdl_peer *sdl, const job *j) {
    if (!sdl) return (sdl_job){0};
    int width = j->source.width, height = j->source.height;
    return (sdl_job){sdl, sdl->wrap(j->source.pixels, width, height, j->palette),
                     sdl->wrap(j->small, width, height, NULL),
                     sdl->wrap(j->out, width * j->scale, height * j->scale, NULL)};
}

static void prepare(job *j) {
    int width = j->source.width, height = j->source.height, scale = j->scale;
    j->out_size = (size_t)width * height * scale * scale * 4;
    j->out = race_memory(j->out_size);
    j->small = race_memory((size_t)width * height * 4);
    j->noise = (ingle_surface){race_memory((size_t)width * height), width, height};
    fill_random(j->noise.pixels, (size_t)width * height);
    j->sdl2 = prepare_sdl(sdl2_peer(), j);
    j->sdl3 = prepare_sdl(sdl3_peer(), j);
    for (int i = 0; i < 256; i++) {
        ingle_color color = j->palette->colors[i];
        j->indexed.rgba[i] = (uint32_t)color.a << 24 | color.r << 16 | color.g << 8 | color.b;
    }
    j->pixman_source =
        pixman_image_create_bits(PIXMAN_c8, width, height, (void *)j->source.pixels, width);
    j->pixman_small = pixman_image_create_bits(PIXMAN_a8r8g8b8, width, height, j->small, 4 * width);
    j->pixman_out = pixman_image_create_bits(PIXMAN_a8r8g8b8, width * scale, height * scale, j->out,
                                             4 * width * scale);
    pixman_image_set_indexed(j->pixman_source, &j->indexed);
    pixman_transform_t shrink;
    pixman_transform_init_scale(&shrink, pixman_fixed_1 / scale, pixman_fixed_1 / scale);
    pixman_image_set_transform(j->pixman_small, &shrink);
    pixman_image_set_filter(j->pixman_small, PIXMAN_FILTER_NEAREST, NULL, 0);
    j->swscale = sws_getContext(width, height, AV_PIX_FMT_PAL8, width, height, AV_PIX_FMT_RGB32,
                                SWS_POINT, NULL, NULL, NULL);
    require(j->swscale, "libswscale's context");
}

static void release_sdl(const sdl_job *j) {
    if (!j->sdl) return;
    j->sdl->destroy(j->source);
    j->sdl->destroy(j->small);
    j->sdl->destroy(j->out);
}

static void release(job *j) {
    sws_freeContext(j->swscale);
    pixman_image_unref(j->pixman_source);
    pixman_image_unref(j->pixman_small);
    pixman_image_unref(j->pixman_out);
    release_sdl(&j->sdl2);
    release_sdl(&j->sdl3);
    free(j->noise.pixels);
    free(j->small);
    free(j->out);
    ingle_surface_free(&j->source);
}

/// A picture repeated or cut to a size. Stretching it would make its runs longer than they are.
static ingle_surface tiled(ingle_surface picture, int width, int height) {
    ingle_surface surface;
    require(!ingle_surface_alloc(width, height, &surface, NULL), "out of memory");
    for (int y = 0; y < height; y += picture.height)
        for (int x = 0; x < width; x += picture.width)
            ingle_blit(&(ingle_blit_desc){.target = surface, .source = picture, .x = x, .y = y});
    return surface;
}

static void race_picture(const char *name, const ingle_frame *picture, ingle_rect size, int scale) {
    char title[160];
    snprintf(title, sizeof title, "expand%s, %s, %dx%d", scale > 1 ? " x4" : "", name, size.width,
             size.height);
    if (!race_wanted(title)) return;
    job j = {.source = tiled(picture->surface, size.width / scale, size.height / scale),
             .palette = picture->palette,
             .scale = scale};
    prepare(&j);
    bool is_noise = !strcmp(name, "random");
    // libswscale scales by way of YUV, which changes the colours.
    contender contenders[] = {
        {"Ingle", with_ingle},
        {"SDL2", with_sdl2},
        {"SDL3", j.sdl3.sdl ? with_sdl3 : NULL},
        {"pixman", with_pixman},
        {"libswscale", scale == 1 ? with_swscale : NULL},
        {"plain loop", with_plain_loop},
        {"memset", with_memset, .yardstick = true},
        {"Ingle on noise", is_noise ? NULL : with_ingle_on_noise, .yardstick = true},
        {0}};
    require_same_output(contenders, &j, j.out, j.out_size);
    race(title, contenders, &j);
    release(&j);
}

static void race_noise(void) {
    ingle_palette palette;
    fill_random(&palette, sizeof palette);
    for (int i = 0; i < 256; i++) palette.colors[i].a = 255;
    ingle_frame noise = {.surface = {race_memory(3840 * 2160), 3840, 2160}, .palette = &palette};
    fill_random(noise.surface.pixels, 3840 * 2160);
    for (int scale = 1; scale <= 4; scale += 3)
        for (const ingle_rect *size = race_sizes; size->width; size++)
            race_picture("random", &noise, *size, scale);
    free(noise.surface.pixels);
}

static void with_bands(void *desc) {
    ingle_expand(desc);
}

static void without_bands(void *data) {
    ingle_expand_desc desc = *(ingle_expand_desc *)data;
    desc.bands.count = 0;
    ingle_expand(&desc);
}

/// A new palette on every row, beside one for the whole picture.
static void race_bands(int colors, int scale) {
    enum { WIDTH = 320, HEIGHT = 256 };
    char title[80];
    snprintf(title, sizeof title, "expand bands x%d, %d colours, %dx%d", scale, colors, WIDTH,
             HEIGHT);
    if (!race_wanted(title)) return;
    static ingle_band bands[HEIGHT];
    static uint8_t pixels[WIDTH * HEIGHT];
    fill_random(bands, sizeof bands);
    fill_random(pixels, sizeof pixels);
    for (int y = 0; y < HEIGHT; y++) bands[y].top = y;
    for (int i = 0; i < WIDTH * HEIGHT; i++) pixels[i] %= colors;
    ingle_expand_desc desc = {.source = {pixels, WIDTH, HEIGHT},
                              .palette = &bands[0].palette,
                              .pixels = race_memory(sizeof pixels * scale * scale * 4),
                              .scale = scale,
                              .order = INGLE_BGRA,
                              .bands = {bands, HEIGHT}};
    race(title, (contender[]){{"Ingle", with_bands}, {"one palette", without_bands}, {0}}, &desc);
    free(desc.pixels);
}

static void race_demo(const char *name, demo_creator *create) {
    ingle_report report = {0};
    ingle_source *source;
    ingle_frame frame;
    demo_options noon = {.time_of_day = 12 * 3600 * INGLE_SECOND, .report = &report};
    require(!create(&noon, &source) && !ingle_source_frame(source, 0, &frame, &report),
            report.message);
    for (const ingle_rect *size = race_sizes; size->width; size++)
        race_picture(name, &frame, *size, 1);
    ingle_source_destroy(source);
}

static void race_file(const char *path) {
    ingle_report report = {0};
    ingle_picture picture;
    require(!ingle_load(&(ingle_open_desc){.path = path, .report = &report}, &picture),
            report.message);
    // The peers disagree on what becomes of a palette's alpha.
    for (int i = 0; i < 256; i++) picture.palette.colors[i].a = 255;
    const char *slash = strrchr(path, '/');
    race_picture(slash ? slash + 1 : path,
                 &(ingle_frame){.surface = picture.surface, .palette = &picture.palette},
                 (ingle_rect){0, 0, 800, 600}, 1);
    ingle_picture_free(&picture);
}

int main(int count, char **arguments) {
    race_noise();
    for (int colors = 16; colors <= 256; colors *= 4) race_bands(colors, 1);
    race_bands(16, 4);
    race_demo("falls", falls_create);
    race_demo("tower", tower_create);
    for (int i = 1; i < count; i++) race_file(arguments[i]);
    return 0;
}
