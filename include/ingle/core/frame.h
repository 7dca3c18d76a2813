// Frames, which pass from a source to a sink, and the input that passes back.

#ifndef INGLE_CORE_FRAME_H
#define INGLE_CORE_FRAME_H

#include <ingle/core/cycle.h>
#include <ingle/core/surface.h>

#ifdef __cplusplus
extern "C" {
#endif

/// What differs from the frame before. It may list more than has changed, but never less. If a
/// frame's form has changed, or its bands begin on other rows, its `damage` is null.
typedef struct {
    const ingle_rect *rects;  ///< Where indices, or true colours, changed. They may overlap.
    int rect_count;
    ingle_index_set colors;  ///< The entries that changed, in the palette or in any band's.
} ingle_damage;

/// The ways in which a frame can hold its colours. They are bits, so that they make sets.
typedef enum {
    INGLE_ONE_PALETTE = 0,  ///< Indices and one palette. It is 0, so every set includes it.
    INGLE_BANDED = 1,       ///< Indices, with a palette for each band of rows.
    INGLE_TRUE_COLOR = 2,   ///< No indices, and no palette.
    INGLE_ANY_FORM = 3,
} ingle_form;

/// One picture at one time. It borrows all that it points to.
///
/// In true colour it has `expanded` and no `palette`, and its surface has a size and no pixels.
typedef struct {
    ingle_surface surface;
    const ingle_palette *palette;
    const ingle_damage *damage;  ///< Null if everything may have changed.
    ingle_time time;
    /// From a source: the first time at which it may look different, or INGLE_FOREVER.
    /// To a file: the time at which the next frame replaces it.
    ingle_time until;
    /// The pixels as packed RGBA. With indices it is optional, for a renderer that has looked them
    /// up already.
    const ingle_color *expanded;
    ingle_bands bands;  ///< Optional: other palettes for rows of the surface.
} ingle_frame;

static inline ingle_form ingle_frame_form(const ingle_frame *frame) {
    if (!frame->palette) return INGLE_TRUE_COLOR;
    return frame->bands.count ? INGLE_BANDED : INGLE_ONE_PALETTE;
}

/// Gives INGLE_INVALID unless `frame` has a size and all that its form needs.
INGLE_API ingle_status ingle_frame_check(const ingle_frame *frame, ingle_report *report);

/// The bounds of the rectangles in the damage of `frame`; the whole frame if its `damage` is null.
INGLE_API ingle_rect ingle_frame_redrawn(const ingle_frame *frame);

/// The palette of row `y` of a frame that has indices.
INGLE_API const ingle_palette *ingle_frame_palette(const ingle_frame *frame, int y);

/// Writes the colours inside `rect`, which must lie within the frame, to `to`. The frame may have
/// any form, and must pass `ingle_frame_check`. `stride` is the number of colours from one row of
/// `to` to the next; 0 is packed.
INGLE_API void ingle_frame_read(const ingle_frame *frame, ingle_rect rect, ingle_color *to,
                                ptrdiff_t stride);

/// Whether `frame` is known to look like the one before.
static inline bool ingle_frame_unchanged(const ingle_frame *frame) {
    return frame->damage && !frame->damage->rect_count &&
           ingle_index_set_empty(&frame->damage->colors);
}

/// Running totals of the work that a source or sink has done.
typedef struct {
    uint64_t frames;           ///< Frames that a sink has taken.
    uint64_t pixels_drawn;     ///< Indices written, overdraw included.
    uint64_t pixels_expanded;  ///< Indices looked up in a palette on the CPU, before scaling.
    uint64_t bytes_uploaded;   ///< To the GPU.
    uint64_t bytes_written;    ///< To a file, pipe or terminal.
} ingle_work;

typedef enum {
    INGLE_EVENT_QUIT = 1,      ///< The window was closed or the terminal hung up.
    INGLE_EVENT_KEY_DOWN,      ///< `key`, `scancode`, `repeat`; repeated while it is held.
    INGLE_EVENT_KEY_UP,        ///< `key`, `scancode`; a terminal never sends it.
    INGLE_EVENT_POINTER_DOWN,  ///< `x`, `y`, `buttons`
    INGLE_EVENT_POINTER_UP,    ///< `x`, `y`, `buttons`
    INGLE_EVENT_POINTER_MOVE,  ///< `x`, `y`, `buttons`, `dx`, `dy`
    INGLE_EVENT_WHEEL,         ///< `x`, `y`, `steps`
    INGLE_EVENT_RESIZE,        ///< The sink now has room for `x` by `y` pixels.
    INGLE_EVENT_REDRAW,        ///< Put a frame again: the sink lost it, or has not sent it all.
    INGLE_EVENT_DROP,          ///< `path`

    // These come only to a program that asks for them with `ingle_window_set_input`.
    INGLE_EVENT_TEXT,  ///< `text`
    INGLE_EVENT_FOCUS_GAINED,
    INGLE_EVENT_FOCUS_LOST,   ///< Keys that were held have been released.
    INGLE_EVENT_PAD_ADDED,    ///< `pad`
    INGLE_EVENT_PAD_REMOVED,  ///< `pad`
    INGLE_EVENT_PAD_DOWN,     ///< `pad`, and an INGLE_PAD_ button in `control`
    INGLE_EVENT_PAD_UP,       ///< The same.
    INGLE_EVENT_PAD_AXIS,     ///< `pad`, an INGLE_AXIS_ in `control`, and `value`
} ingle_event_type;

/// A key is its Unicode character, letters in lower case, or one of these.
/// A terminal sends only ASCII and the arrows. In a window, a layout that has no Latin letters
/// gives the keys of a US keyboard. ingle/display/input.h names the other keys.
enum {
    INGLE_KEY_BACKSPACE = '\b',
    INGLE_KEY_TAB = '\t',
    INGLE_KEY_ENTER = '\r',
    INGLE_KEY_ESCAPE = 27,
    INGLE_KEY_DELETE = 127,
    INGLE_KEY_LEFT = 0x110000,
    INGLE_KEY_RIGHT,
    INGLE_KEY_UP,
    INGLE_KEY_DOWN,
    INGLE_KEY_SHIFT,
    INGLE_KEY_CONTROL,
    INGLE_KEY_ALT,
    INGLE_KEY_F1,  ///< F2 to F12 follow it.
};

enum {
    INGLE_BUTTON_LEFT = 1,
    INGLE_BUTTON_MIDDLE = 2,
    INGLE_BUTTON_RIGHT = 4,
    INGLE_BUTTON_BACK = 8,  ///< This and the next need INGLE_INPUT_SIDE_BUTTONS.
    INGLE_BUTTON_FORWARD = 16,
};

typedef struct {
    ingle_event_type type;
    int key;
    int x, y;          ///< The pointer, in the frame's pixels; it may lie outside them.
    int buttons;       ///< The buttons held after the event.
    int steps;         ///< Notches of the wheel, positive away from the user.
    const char *path;  ///< Valid until the next poll.
    const char *text;  ///< UTF-8, valid until the next poll.
    int scancode;      ///< The physical key, whatever the layout: an INGLE_SCAN_. 0 in a terminal.
    bool repeat;       ///< The key was down already. A terminal cannot tell.
    int dx, dy;        ///< How far the mouse moved, in its own units, whatever the frame's scale.
    int pad;           ///< Which gamepad, from 0.
    int control;       ///< Which of its buttons or axes.
    int value;         ///< Where that axis now stands.
} ingle_event;

#ifdef __cplusplus
}
#endif

#endif
