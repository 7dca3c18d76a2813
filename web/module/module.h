// What web/library/glue.d.ts declares for JavaScript.
//
// A call that fails gives a status or a null, and has said why on standard error.

#ifndef WEB_MODULE_H
#define WEB_MODULE_H

#include <ingle/ingle.h>

#define EXPORTED __attribute__((used, visibility("default")))

/// Sends standard output and standard error to new files of these names, and forgets the last run.
EXPORTED bool web_begin(const char *output, const char *errors);

/// Flushes those files.
EXPORTED void web_end(void);

/// Runs the command, and gives its exit status. `words` are `count` strings, end to end.
EXPORTED int web_run(int count, char *words);

/// Writes to standard output a byte for each pixel of a picture: not 0 where `where` selects it.
EXPORTED ingle_status web_select(const char *path, const char *where);

/// Writes a PNG at `path`.
EXPORTED ingle_status web_encode(const char *path, int width, int height, uint8_t *indices,
                                 const ingle_color *colors, int color_count);

/// A source that the command would have shown live.
typedef struct web_source web_source;

/// Hands over the source of the last run, or null if it showed none. That run described it in JSON
/// on standard output.
EXPORTED web_source *web_source_take(void);

typedef struct {
    double until;  ///< In seconds.
    ingle_color *rgba;
    uint8_t *indices;  ///< Packed. This and `palette` are null unless it has one palette.
    const ingle_palette *palette;
} web_frame;

/// The frame lasts until the source's next call. A negative `hour` leaves the day as it was asked.
/// If it fails, `web_source_message` says why.
EXPORTED const web_frame *web_source_frame(web_source *self, double seconds, double hour);

EXPORTED const char *web_source_message(const web_source *self);

EXPORTED void web_source_close(web_source *self);

#endif
