// A self-contained web page that plays real indices.

#ifndef INGLE_FORMATS_PAGE_H
#define INGLE_FORMATS_PAGE_H

#include <ingle/core/fire.h>
#include <ingle/formats/output.h>

#ifdef __cplusplus
extern "C" {
#endif

/// The fire that a page's frames are of, and how they were recorded.
///
/// The page then burns that fire itself, with the same pixels, and its sink is `single`: the first
/// frame is only the still for a browser that cannot. A library that was built without
/// INGLE_WEB_FIRE stores the frames as usual, and warns of the page's size.
typedef struct {
    const ingle_fire_desc *desc;
    const ingle_color *artwork;  ///< Optional, as in `ingle_over_desc`.
    ingle_time loop;  ///< The source's length after `ingle_source_loop`. Default: no loop.
    ingle_time start;
    ingle_time length;  ///< After which the page starts again. Default: one loop, or else a day.
    ingle_rate fps;     ///< Default: 60.
    ingle_rate speed;   ///< Default: 1.
} ingle_page_fire;

typedef struct {
    const char *path;         ///< The file to write, whole or not at all.
    const char *title;        ///< Any UTF-8; it stays text. Default: the file's own name.
    int scale;                ///< Used where it fits. Default: what fills the browser's window.
    ingle_rate aspect;        ///< A pixel's width over its height. Default: square.
    ingle_ranges ranges;      ///< Cycled by the page, over each frame's palette.
    ingle_timeline timeline;  ///< Replaces the frames' palettes; a day gets a slider.
    ingle_time time_of_day;   ///< Where that slider starts.
    bool blend;               ///< Whether blending starts switched on.
    ingle_rate speed;         ///< Default: 1.
    ingle_report *report;
    ingle_writer writer;          ///< Takes the page in place of the file; `path` is then optional.
    ingle_time day_length;        ///< How long the day takes to pass. Default: it stands still.
    const ingle_page_fire *fire;  ///< Optional. Needed only while the page is opened.
} ingle_page_desc;

typedef ingle_page_desc ingle_html_desc;

/// Makes a sink for frames of one size, each with its `time` and `until`; the page loops them.
/// For a cycling picture, put its one frame with no cycling applied.
INGLE_API ingle_status ingle_html_open(const ingle_html_desc *desc, ingle_sink **sink);

/// Another name for `ingle_html_open`.
INGLE_API ingle_status ingle_page_open(const ingle_page_desc *desc, ingle_sink **sink);

#ifdef __cplusplus
}
#endif

#endif
