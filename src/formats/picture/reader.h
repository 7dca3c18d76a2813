// What the reader of a format is given, and the helpers that all of them share.
//
// Messages made here and in the formats leave out the file's name, which open.c puts in front.

#ifndef INGLE_READER_H
#define INGLE_READER_H

#include <ingle/formats/files.h>

#include "core/list.h"
#include "core/numbers.h"
#include "formats/picture/input.h"

typedef struct reader reader;

/// The functions that draw an animation's frames, once its format's `read` has counted them.
typedef struct {
    size_t state_size;
    /// Draws frame `index`, which is a key frame or follows the frame last drawn. It may narrow the
    /// reel's `changed`, which arrives as the whole picture, to what differs from that frame.
    ingle_status (*load)(reader *in, int index);
    /// Optional. Frees what the state points to.
    void (*release)(void *state);
} animation;

/// A frame that can be drawn without those before it, so that a seek can start there.
typedef struct {
    int index;
    int64_t offset;  ///< Whatever its format needs to find it.
} key_frame;

/// What a file's author has named. The reel's tags and layers point here.
typedef struct {
    LIST(ingle_tag) tags;
    LIST(ingle_reel_layer) layers;
} named_parts;

/// A file being read. open.c frees all that it points to, after a failure too.
struct reader {
    ingle_reel reel;
    /// The pixels of a frame in true colour. If null, the frame is the reel's picture. Reducing a
    /// frame overwrites that picture's palette and indices, so an animation in true colour or with
    /// bands must not rely on them from one frame to the next.
    ingle_color *colors;
    ingle_form accepts;  ///< Frames of other forms are given one palette after the format is done.
    /// The layers asked for, while the file is being opened. A format that has layers takes them,
    /// leaving null.
    const char *const *layers;
    key_frame *keys;  ///< For each frame, the last key frame at or before it.
    named_parts parts;
    input file;
    ingle_report *report;
    const animation *animation;
    void *state;
};

#define cut_short(report, part)                                                                    \
    ingle_fail((report), INGLE_TRUNCATED, "cut short in %s; save or fetch it again", (part))

#define damaged(report, ...) ingle_fail((report), INGLE_CORRUPT, "damaged: " __VA_ARGS__)

static inline ingle_color read_rgb(cursor *in) {
    const uint8_t *rgb = take(in, 3);
    return rgb ? (ingle_color){rgb[0], rgb[1], rgb[2], 255} : (ingle_color){0, 0, 0, 255};
}

static inline ingle_status view_at(reader *in, int64_t offset, int64_t count, cursor *view) {
    return ingle_input_view(&in->file, offset, count, view, in->report);
}

/// Tells of progress at every 64th row.
static inline ingle_status ingle_reader_row_progress(int y, int height, ingle_report *report) {
    return y % 64 == 63 ? ingle_progress(report, "reading", y, height) : INGLE_OK;
}

/// As `ingle_open`, with `read` to recognise the file and read it, or count its frames.
ingle_status ingle_reader_open(const ingle_open_desc *desc, ingle_status (*read)(reader *in),
                               ingle_reel **reel);

/// Makes the file an animation, with a state of zeros.
ingle_status ingle_reader_animate(reader *in, const animation *kind);

/// Adds a frame to the reel's count and length.
ingle_status ingle_reader_count_frame(reader *in, ingle_time duration);

/// Makes the frame last counted a key frame, which the first always is. `load` finds `offset` in
/// `keys`.
void ingle_reader_mark_key(reader *in, int64_t offset);

/// These two add to the reel's tags and layers. `name` is copied, with bad UTF-8 replaced.
ingle_status ingle_reader_add_tag(reader *in, ingle_tag tag, cursor name);
ingle_status ingle_reader_add_layer(reader *in, ingle_reel_layer layer, cursor name);

/// Refuses a size that a file states, if it is empty or over the limit.
ingle_status ingle_stated_size_check(int64_t width, int64_t height, ingle_report *report);

/// Allocates clear true-colour pixels for a picture of this size.
ingle_status ingle_colors_alloc(int width, int height, ingle_color **colors, ingle_report *report);

/// Allocates `picture` at a checked size, and unless `colors` is null, true-colour pixels too,
/// with a colour count of 0.
ingle_status ingle_frame_alloc(int width, int height, ingle_picture *picture, ingle_color **colors,
                               ingle_report *report);

/// Gives `picture` `count` greys from black to white.
void ingle_set_grays(ingle_picture *picture, int count);

/// Sets the shape of a pixel from its two sides; it is square if either is 0.
void ingle_set_aspect(ingle_picture *picture, int64_t width, int64_t height);

/// The picture's colour count, or more if its pixels use entries past that.
int ingle_entries_needed(const ingle_picture *picture);

/// Spreads pixels of 1, 2, 4 or 8 `bits`, the leftmost highest in its byte, to one byte each.
void ingle_unpack_bits(uint8_t *to, int width, const uint8_t *from, int bits);

/// Gathers up to 8 bit planes, the lowest first and `stride` bytes apart, to one byte a pixel.
void ingle_unpack_planes(uint8_t *to, int width, const uint8_t *from, size_t stride, int planes);

#endif
