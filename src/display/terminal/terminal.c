// A terminal as a sink: its size, the pacing of frames over a slow line, and its events.

#include <ingle/display/terminal.h>

#include <errno.h>
#include <stdlib.h>

#include "core/numbers.h"
#include "input.h"
#include "painters.h"

// A terminal shows all that comes between these at once.
#define BEGIN_UPDATE CSI "?2026h"
#define END_UPDATE CSI "?2026l"

// The alternate screen; no cursor; no wrapping; mouse buttons and drags, in decimal.
#define ENTER CSI "?1049h" CSI "?25l" CSI "?7l" CSI "?1002h" CSI "?1006h"
#define LEAVE END_UPDATE CSI "0m" CSI "?1006l" CSI "?1002l" CSI "?7h" CSI "?25h" CSI "?1049l"
#define CLEAR CSI "0m" CSI "2J"

enum {
    STANDARD_OUTPUT = 1,
    /// A socket's buffers can hide seconds of backlog, so only this many frames go unreceipted.
    MOST_IN_FLIGHT = 3,
    PATIENCE = 1000,      ///< Milliseconds to wait for an answer or a stalled line.
    SEQUENCE_GAP = 50,    ///< Milliseconds after which the rest of a sequence is not coming.
    GRAPHICS_WIDTH = 480  ///< A frame that fills the screen is enlarged from at most this width.
};

typedef struct {
    int columns, rows;
    int cell_width, cell_height;  ///< In the painter's pixels, so 1 by 2 for half blocks.
    int width, height;            ///< Of the largest picture.
} tty_screen;

struct ingle_terminal {
    ingle_sink sink;
    ingle_terminal_desc desc;
    tty_line line;
    tty_input input;
    tty_screen screen;
    int colors;      ///< As in `painting`.
    bool entered;    ///< The terminal is taken over, and not suspended.
    bool listening;  ///< Keys and answers can be read from it.
    int64_t receipts_asked;
    int64_t heard_at, asked_at;  ///< When input last came, and a receipt was last asked for.
    bool owed;                   ///< The screen does not show the last frame put.
    bool redraw_sent;            ///< INGLE_EVENT_REDRAW has been given for that.
    bool blank;                  ///< The screen is to be cleared before the next frame.
    int frame_width, frame_height;
    ingle_rect place;
    fitted_frame fitted, painted;     ///< The frame being painted, and the one before.
    ingle_color row[INGLE_MAX_SIDE];  ///< One row of the frame being fitted.
};

// Size and place

/// A cell's width or height in pixels. The system's figure is preferred to the terminal's answer,
/// and with neither it is `usual`, which is a VT340's.
static int cell_side(int pixels, int cells, int answered, int usual) {
    return clamp_int(or_default(pixels / max_int(cells, 1), or_default(answered, usual)), 1, 256);
}

static tty_screen measure_screen(const ingle_terminal *self) {
    ingle_terminal_mode mode = self->desc.mode;
    const tty_answers *answers = &self->input.answers;
    tty_size size = ingle_tty_size(&self->line.device);
    tty_screen screen = {or_default(size.columns, 80), or_default(size.rows, 24), 1, 2, 0, 0};
    if (mode != INGLE_TERMINAL_BLOCKS) {
        screen.cell_width = cell_side(size.width, screen.columns, answers->cell_width, 10);
        screen.cell_height = cell_side(size.height, screen.rows, answers->cell_height, 20);
    }
    screen.width = min_int(screen.columns * screen.cell_width, INGLE_MAX_SIDE);
    screen.height = min_int(screen.rows * screen.cell_height, INGLE_MAX_SIDE);
    if (mode == INGLE_TERMINAL_SIXEL) {
        // A picture that reaches the last row of text scrolls the screen.
        int above_last_row = max_int(screen.height - screen.cell_height, 1);
        screen.width = min_int(screen.width, or_default(answers->widest, INT_MAX));
        screen.height = min_int(above_last_row, or_default(answers->tallest, INT_MAX));
    }
    return screen;
}

/// Gives a frame's size in the screen's pixels, and as x and y the column and row that centre it.
static ingle_rect place_frame(const tty_screen *screen, int width, int height, ingle_rate aspect,
                              int most_scale) {
    // In square pixels, the frame is `across / parts` wide and `height` tall.
    int64_t across = aspect.num > 0 ? (int64_t)width * aspect.num : width;
    int64_t parts = aspect.num > 0 ? max_int(aspect.den, 1) : 1;
    int64_t scale = min_i64(screen->width * parts / across, screen->height / height);
    int64_t tall =
        scale ? height * min_i64(scale, or_default(most_scale, INT_MAX))
              : min_i64(ingle_muldiv(screen->width * parts, height, across, NULL), screen->height);
    tall = max_i64(tall, 1);
    int64_t wide = (ingle_muldiv(2 * tall, across, parts * height, NULL) + 1) / 2;
    ingle_rect place = {.width = (int)max_i64(min_i64(wide, screen->width), 1),
                        .height = (int)tall};
    place.x = (screen->columns - (place.width + screen->cell_width - 1) / screen->cell_width) / 2;
    place.y = (screen->rows - (place.height + screen->cell_height - 1) / screen->cell_height) / 2;
    return place;
}

// The line

/// Waits for input or for room on the line, and deals with either. Gives false on a signal.
static bool exchange(ingle_terminal *self, int64_t milliseconds) {
    const tty_device *device = &self->line.device;
    int wanted = (self->listening ? TTY_INPUT : 0) | (line_busy(&self->line) ? TTY_ROOM : 0);
    if (self->input.size) milliseconds = min_i64(milliseconds, SEQUENCE_GAP);
    int came = ingle_tty_wait(device, wanted, (int)min_i64(max_i64(milliseconds, 0), PATIENCE));
    if (came & TTY_SIGNALLED) return false;
    if (came & TTY_INPUT) {
        char bytes[MOST_EVENTS];
        int count = ingle_tty_read(device, bytes, sizeof bytes);
        self->listening = count >= 0;
        self->heard_at = ingle_tty_clock();
        ingle_input_feed(&self->input, bytes, count);
    } else if (ingle_tty_clock() - self->heard_at >= SEQUENCE_GAP) {
        ingle_input_expire(&self->input);
    }
    if (came & TTY_HUNG_UP) self->line.error = EPIPE;
    ingle_line_send(&self->line);
    return true;
}

/// Frames that the terminal has not said it has read; 0 for a terminal that never says.
static int64_t in_flight(const ingle_terminal *self) {
    int64_t receipts = self->input.answers.receipts;
    return receipts && self->listening ? self->receipts_asked - receipts : 0;
}

static bool backed_up(const ingle_terminal *self) {
    bool waiting =
        in_flight(self) >= MOST_IN_FLIGHT && ingle_tty_clock() - self->asked_at < 2 * PATIENCE;
    return waiting || line_busy(&self->line);
}

static void ask_receipt(ingle_terminal *self) {
    ingle_line_print(&self->line, ASK_RECEIPT);
    self->receipts_asked++;
    self->asked_at = ingle_tty_clock();
}

static void owe_frame(ingle_terminal *self, bool blank) {
    self->owed = true;
    self->redraw_sent = false;
    self->blank |= blank;
}

/// xterm limits a sixel picture to the size of its window, so the limit is asked for again whenever
/// that may have changed.
static void ask_sizes(ingle_terminal *self) {
    if (self->entered && self->listening && self->desc.mode != INGLE_TERMINAL_BLOCKS)
        ingle_line_print(&self->line, ASK_SIZES);
}

void ingle_terminal_resume(ingle_terminal *terminal) {
    ingle_tty_take(&terminal->line.device);
    ingle_line_print(&terminal->line, ENTER);
    terminal->entered = true;
    ask_sizes(terminal);
    owe_frame(terminal, true);
}

/// Waits until the terminal has read everything, or has long been silent. Once its old modes are
/// back, a late receipt would be typed at the shell, and another Ctrl-C would throw away the
/// unread bytes that restore the screen.
static void linger(ingle_terminal *self, bool stalled) {
    bool unknown = stalled && self->line.device.raw && !self->input.answers.receipts;
    self->heard_at = ingle_tty_clock();
    int64_t deadline = self->heard_at + 5 * PATIENCE;
    while ((unknown || in_flight(self) > 0) && !self->line.error &&
           ingle_tty_clock() < min_i64(self->heard_at + PATIENCE, deadline))
        exchange(self, SEQUENCE_GAP);
    self->receipts_asked = self->input.answers.receipts;
}

void ingle_terminal_suspend(ingle_terminal *terminal) {
    if (!terminal->entered) return;
    terminal->entered = false;
    tty_line *line = &terminal->line;
    if (line->error == ENOMEM) {
        line->error = 0;
        line->size = line->sent;
    }
    bool stalled = line_busy(line);
    // The rest of a half-sent frame is dropped, and with it the request for its receipt.
    if (ingle_line_shorten(line)) terminal->receipts_asked--;
    for (int attempt = 0; attempt < 2; attempt++) {
        // ST ends a sixel or kitty picture that was cut short.
        ingle_line_print(line, ST "%s",
                         terminal->desc.mode == INGLE_TERMINAL_KITTY ? KITTY_DELETE : "");
        if (terminal->input.answers.receipts) ask_receipt(terminal);
        ingle_line_print(line, LEAVE);
        if (ingle_line_drain(line, PATIENCE)) break;
        // Nobody is reading. Dropping the backlog makes room; CAN ends a sequence cut by that.
        if (!attempt) ingle_tty_discard(&line->device);
        line->size = line->sent = 0;
        if (!attempt) ingle_line_print(line, "\030");
    }
    linger(terminal, stalled);
    ingle_tty_give_back(&line->device);
}

static ingle_status line_status(const ingle_terminal *self, ingle_report *report) {
    int error = self->line.error;
    if (!error) return INGLE_OK;
    if (error == ENOMEM) return ingle_no_memory(report);
    return ingle_fail(report, error == EPIPE ? INGLE_CLOSED : INGLE_IO,
                      "cannot write to the terminal: %s", strerror(error));
}

// Frames

static void free_fitted(fitted_frame *frame) {
    ingle_surface_free(&frame->surface);
    free(frame->colors);
    *frame = (fitted_frame){0};
}

static ingle_status alloc_fitted(const ingle_terminal *self, fitted_frame *frame,
                                 ingle_report *report) {
    int width = self->place.width, height = self->place.height;
    if (self->desc.mode == INGLE_TERMINAL_SIXEL)
        return ingle_surface_alloc(width, height, &frame->surface, report);
    ingle_status status = ingle_size_check(width, height, report);
    if (status) return status;
    frame->colors = malloc((size_t)width * (size_t)height * sizeof *frame->colors);
    if (!frame->colors) return ingle_no_memory(report);
    frame->surface = (ingle_surface){.width = width, .height = height};
    return INGLE_OK;
}

/// Finds the frame's place on the screen, and makes surfaces of that size.
static ingle_status lay_out(ingle_terminal *self, ingle_surface surface, ingle_report *report) {
    ingle_rect place = place_frame(&self->screen, surface.width, surface.height, self->desc.aspect,
                                   self->desc.scale);
    self->frame_width = surface.width;
    self->frame_height = surface.height;
    if (self->painted.surface.width && !memcmp(&place, &self->place, sizeof place)) return INGLE_OK;
    self->place = place;
    self->blank = true;
    free_fitted(&self->fitted);
    free_fitted(&self->painted);
    ingle_status status = alloc_fitted(self, &self->fitted, report);
    return status ? status : alloc_fitted(self, &self->painted, report);
}

/// Gives each of `count` pixels the colour under its centre, in a row of `from_count`.
static void stretch_row(ingle_color *to, int count, const ingle_color *from, int from_count) {
    int at = from_count / (2 * count), rest = from_count % (2 * count);
    int step = from_count / count, part = from_count % count * 2;
    for (int x = 0; x < count; x++) {
        to[x] = from[at];
        bool carry = rest + part >= 2 * count;
        at += step + carry;
        rest += part - (carry ? 2 * count : 0);
    }
}

static void fit(ingle_terminal *self, const ingle_frame *frame) {
    fitted_frame *fitted = &self->fitted;
    if (!fitted->colors) {
        ingle_surface_stretch(fitted->surface, frame->surface);
        fitted->palette = *frame->palette;
        return;
    }
    int width = fitted->surface.width, height = fitted->surface.height;
    ingle_rect row = {0, -1, frame->surface.width, 1};
    ingle_color *to = fitted->colors;
    for (int y = 0; y < height; y++, to += width) {
        int under = (2 * y + 1) * frame->surface.height / (2 * height);
        if (under == row.y) {
            memcpy(to, to - width, (size_t)width * sizeof *to);
            continue;
        }
        row.y = under;
        ingle_frame_read(frame, row, self->row, 0);
        stretch_row(to, width, self->row, row.width);
        if (!frame->expanded) self->sink.work.pixels_expanded += (uint64_t)row.width;
    }
}

static void paint(ingle_terminal *self, const ingle_frame *frame) {
    static painter *const painters[] = {[INGLE_TERMINAL_BLOCKS] = ingle_paint_blocks,
                                        [INGLE_TERMINAL_SIXEL] = ingle_paint_sixel,
                                        [INGLE_TERMINAL_KITTY] = ingle_paint_kitty};
    tty_line *line = &self->line;
    fit(self, frame);
    painting job = {&self->fitted, self->blank ? NULL : &self->painted, self->place.x,
                    self->place.y, self->colors};
    ingle_line_print(line, BEGIN_UPDATE);
    size_t opening = line->size;
    if (self->blank) ingle_line_print(line, CLEAR);
    painters[self->desc.mode](line, &job);
    if (line->size == opening) {
        line->size = line->sent;  // Nothing changed, so not even BEGIN_UPDATE is sent.
    } else {
        ingle_line_print(line, END_UPDATE);
        if (self->input.answers.receipts) ask_receipt(self);
    }
    fitted_frame spare = self->painted;
    self->painted = self->fitted;
    self->fitted = spare;
    self->owed = self->blank = false;
}

static ingle_status terminal_put(ingle_sink *sink, const ingle_frame *frame, ingle_report *report) {
    ingle_terminal *self = (ingle_terminal *)sink;
    ingle_line_send(&self->line);
    if (!self->owed && ingle_frame_unchanged(frame)) return line_status(self, report);
    if (backed_up(self) || !self->entered) {
        owe_frame(self, false);
        return line_status(self, report);
    }
    ingle_status status = lay_out(self, frame->surface, report);
    if (status) return status;
    paint(self, frame);
    ingle_line_send(&self->line);
    sink->work.bytes_written = self->line.written;
    return line_status(self, report);
}

// Events

/// Turns a pointer's cell into the frame's pixel at the middle of that cell.
static void locate_pointer(const ingle_terminal *self, ingle_event *event) {
    if (event->type == INGLE_EVENT_KEY_DOWN || ingle_rect_empty(self->place)) return;
    int64_t x = (2 * (event->x - self->place.x) + 1) * self->screen.cell_width;
    int64_t y = (2 * (event->y - self->place.y) + 1) * self->screen.cell_height;
    event->x = (int)floor_div(x * self->frame_width, 2 * self->place.width);
    event->y = (int)floor_div(y * self->frame_height, 2 * self->place.height);
}

static bool next_event(ingle_terminal *self, ingle_event *event) {
    *event = (ingle_event){0};
    tty_screen screen = measure_screen(self);
    if (self->line.error == EPIPE) {
        event->type = INGLE_EVENT_QUIT;
    } else if (memcmp(&screen, &self->screen, sizeof screen) != 0) {
        self->screen = screen;
        ask_sizes(self);
        owe_frame(self, true);
        event->type = INGLE_EVENT_RESIZE;
        ingle_terminal_room(self, &event->x, &event->y);
    } else if (ingle_input_next(&self->input, event)) {
        locate_pointer(self, event);
    } else if (self->owed && !self->redraw_sent && !backed_up(self)) {
        self->redraw_sent = true;
        event->type = INGLE_EVENT_REDRAW;
    }
    return event->type;
}

static bool terminal_poll(ingle_sink *sink, ingle_time wait, ingle_event *event) {
    ingle_terminal *self = (ingle_terminal *)sink;
    int64_t deadline =
        ingle_tty_clock() + wait / INGLE_MILLISECOND + (wait % INGLE_MILLISECOND > 0);
    for (bool waiting = true; !next_event(self, event);) {
        if (!waiting) return false;
        waiting = exchange(self, deadline - ingle_tty_clock()) && ingle_tty_clock() < deadline;
        sink->work.bytes_written = self->line.written;
    }
    return true;
}

// Opening and closing

static ingle_status terminal_finish(ingle_sink *sink, ingle_report *report) {
    ingle_terminal *self = (ingle_terminal *)sink;
    ingle_line_drain(&self->line, PATIENCE);
    ingle_terminal_suspend(self);
    sink->work.bytes_written = self->line.written;
    return line_status(self, report);
}

static void terminal_destroy(ingle_sink *sink) {
    ingle_terminal *self = (ingle_terminal *)sink;
    ingle_terminal_suspend(self);
    free_fitted(&self->fitted);
    free_fitted(&self->painted);
    free(self->line.queue);
    free(self);
}

/// Terminals differ on what becomes of pixels whose sixel register is defined again, so a picture
/// can count on only one palette.
static ingle_form terminal_accepts(const ingle_sink *sink) {
    bool sixel = ((const ingle_terminal *)sink)->desc.mode == INGLE_TERMINAL_SIXEL;
    return sixel ? INGLE_ONE_PALETTE : INGLE_ANY_FORM;
}

static bool variable_starts(const char *name, const char *prefix) {
    const char *value = getenv(name);
    return value && !strncmp(value, prefix, strlen(prefix));
}

/// Asks what the terminal can do, and settles the way of drawing.
static void negotiate(ingle_terminal *self) {
    ingle_terminal_mode *mode = &self->desc.mode;
    const tty_answers *answers = &self->input.answers;
    // A multiplexer answers for itself, whatever the terminal outside it can show.
    if (!*mode &&
        (getenv("TMUX") || variable_starts("TERM", "tmux") || variable_starts("TERM", "screen")))
        *mode = INGLE_TERMINAL_BLOCKS;
    if (self->listening) {
        if (*mode != INGLE_TERMINAL_BLOCKS) ingle_line_print(&self->line, ASK_GRAPHICS);
        ask_receipt(self);
        ingle_line_print(&self->line, ASK_ATTRIBUTES);
    }
    for (int64_t left = PATIENCE; left > 0 && self->listening && !answers->attributes &&
                                  !self->line.error && exchange(self, left);)
        left = self->asked_at + PATIENCE - ingle_tty_clock();

    int registers = or_default(answers->registers, 256);
    if (!*mode && answers->kitty) *mode = INGLE_TERMINAL_KITTY;
    if (!*mode)
        *mode = answers->sixel && registers >= 256 ? INGLE_TERMINAL_SIXEL : INGLE_TERMINAL_BLOCKS;
    bool true_color = ingle_tty_true_color(&self->line.device) ||
                      variable_starts("COLORTERM", "truecolor") ||
                      variable_starts("COLORTERM", "24bit");
    self->colors = *mode == INGLE_TERMINAL_SIXEL ? registers : true_color ? 0 : 256;
    self->screen = measure_screen(self);
    self->sink.refresh = (ingle_rate){*mode == INGLE_TERMINAL_BLOCKS ? 60 : 30, 1};
}

ingle_status ingle_terminal_open(const ingle_terminal_desc *desc, ingle_terminal **terminal) {
    static const ingle_sink_ops ops = {.put = terminal_put,
                                       .poll = terminal_poll,
                                       .finish = terminal_finish,
                                       .destroy = terminal_destroy,
                                       .accepts = terminal_accepts};
    *terminal = NULL;
    if ((unsigned)desc->mode > INGLE_TERMINAL_KITTY || desc->scale < 0)
        return ingle_fail(desc->report, INGLE_INVALID, "a terminal's mode or scale is not valid");
    ingle_terminal *self = calloc(1, sizeof *self);
    if (!self) return ingle_no_memory(desc->report);
    self->sink.ops = &ops;
    self->desc = *desc;
    self->line.device.fd = or_default(desc->fd, STANDARD_OUTPUT);
    ingle_terminal_resume(self);
    self->listening = self->line.device.raw;
    negotiate(self);
    ingle_status status = line_status(self, desc->report);
    if (status)
        terminal_destroy(&self->sink);
    else
        *terminal = self;
    return status;
}

ingle_sink *ingle_terminal_sink(ingle_terminal *terminal) {
    return &terminal->sink;
}

void ingle_terminal_room(const ingle_terminal *terminal, int *width, int *height) {
    const tty_screen *screen = &terminal->screen;
    int usual =
        terminal->desc.mode == INGLE_TERMINAL_BLOCKS ? 1 : (screen->width - 1) / GRAPHICS_WIDTH + 1;
    int scale = max_int(or_default(terminal->desc.scale, usual), 1);
    *width = max_int(screen->width / scale, 1);
    *height = max_int(screen->height / scale, 1);
}

void ingle_terminal_set_aspect(ingle_terminal *terminal, ingle_rate aspect) {
    terminal->desc.aspect = aspect;
    owe_frame(terminal, false);
}
