// The scenes behind `ingle demo`. Each is a source, built on the public API alone.

#ifndef DEMOS_H
#define DEMOS_H

#include <ingle/ingle.h>

typedef struct {
    ingle_time time_of_day;  ///< Since midnight, at time 0.
    ingle_rate zoom;         ///< The camera's, at first; 0 reads as 1.
    ingle_report *report;
} demo_options;

/// Makes a demo's source. On failure `*source` is null.
typedef ingle_status demo_creator(const demo_options *options, ingle_source **source);

demo_creator falls_create, tower_create, scroller_create, pages_create, road_create, grotto_create;

/// The falls as a picture, with its ranges and its timeline. On failure it is all zeros.
ingle_status falls_picture(const demo_options *options, ingle_picture *picture);

typedef struct {
    const char *name;
    const char *title;  ///< For the window.
    demo_creator *create;
    /// Optional. For a demo that is one picture, which can be saved as such.
    ingle_status (*picture)(const demo_options *options, ingle_picture *picture);
    ingle_time time_of_day;  ///< When it starts unless told; 0 if it has no day.
    bool zooms;
} demo;

/// Every demo, then one with no name.
extern const demo demos[];

#endif
