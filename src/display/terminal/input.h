// What comes back from a terminal: keys, the mouse, and answers to questions.

#ifndef INGLE_TERMINAL_INPUT_H
#define INGLE_TERMINAL_INPUT_H

#include "line.h"

/// Asks for a status report. The answer is a receipt: it shows that the terminal has read this far.
#define ASK_RECEIPT CSI "5n"

/// Asks for the largest sixel picture and the size of a cell, which change with the window.
#define ASK_SIZES CSI "?2;1;0S" CSI "16t"

/// Asks whether kitty graphics work, how many sixel registers there are, and for the sizes.
#define ASK_GRAPHICS "\033_Ga=q,i=1,s=1,v=1,f=24;AAAA" ST CSI "?1;1;0S" ASK_SIZES

/// Every terminal answers this. It is asked last, so its answer means that no others are coming.
#define ASK_ATTRIBUTES CSI "c"

typedef struct {
    bool attributes;  ///< ASK_ATTRIBUTES has been answered.
    bool sixel, kitty;
    int registers, widest, tallest;  ///< Sixel's limits, or 0.
    int cell_width, cell_height;     ///< In pixels, or 0.
    int64_t receipts;
} tty_answers;

enum { MOST_EVENTS = 64 };

typedef struct {
    tty_answers answers;
    char bytes[256];  ///< A sequence whose end has not come yet.
    int size;
    ingle_event events[MOST_EVENTS];  ///< A pointer's place is in cells, from 0.
    int event_count;
    int buttons;
} tty_input;

/// Takes `count` more bytes from the terminal.
void ingle_input_feed(tty_input *input, const char *bytes, int count);

/// Gives up on an unfinished sequence. An escape with nothing after it was the Esc key.
void ingle_input_expire(tty_input *input);

/// Takes the oldest event, if there is one.
bool ingle_input_next(tty_input *input, ingle_event *event);

#endif
