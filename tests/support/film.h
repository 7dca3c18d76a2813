// Random animations, for tests of the sinks that write them.

#ifndef TESTS_FILM_H
#define TESTS_FILM_H

#include <ingle/formats.h>

#include "check.h"

enum { FILM_FRAMES = 12 };

typedef struct {
    ingle_surface surface;
    ingle_palette palette;
    ingle_rect rect;
    ingle_damage damage;
    ingle_time time, until;
} film_frame;

typedef struct {
    int width, height;
    film_frame frames[FILM_FRAMES];
} film;

typedef struct {
    int width, height;
    int colors;        ///< The indices in use.
    bool clear;        ///< Some of their entries are clear.
    bool one_palette;  ///< Otherwise colours turn and are replaced.
    int shortest;      ///< Each frame lasts from this to 50 ms, in whole centiseconds.
} film_desc;

/// Frames of flat patches and noise, some unchanged, each with its true damage. Give it to
/// `film_free`.
film *film_make(uint64_t *seed, film_desc desc);

void film_free(film *self);

/// Opens a sink for the film, puts each frame, finishes and destroys it.
ingle_status film_export(const film *self, ingle_export_desc desc);

/// The colour at (x, y) in frame `index`; all zeros if it is clear.
ingle_color film_color(const film *self, int index, int x, int y);

#endif
