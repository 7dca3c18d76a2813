#include "input.h"

#include "core/numbers.h"

enum { MOST_NUMBERS = 24 };

/// ESC [, perhaps a mark such as ? or <, numbers between semicolons, and a final letter.
typedef struct {
    char mark, final;
    int numbers[MOST_NUMBERS], count;
} control;

static void add_event(tty_input *input, ingle_event event) {
    if (input->event_count < MOST_EVENTS) input->events[input->event_count++] = event;
}

static void add_key(tty_input *input, int key) {
    add_event(input, (ingle_event){.type = INGLE_EVENT_KEY_DOWN, .key = key});
}

/// Reads "ESC [ < code ; column ; row", which ends in M for a press and in m for a release.
static void take_mouse(tty_input *input, const control *report) {
    enum { BUTTON = 3, MOVED = 32, WHEEL = 64, SIDE_BUTTON = 128 };
    int code = report->numbers[0], button = 1 << (code & BUTTON);
    if (code & SIDE_BUTTON) return;
    ingle_event event = {.x = report->numbers[1] - 1, .y = report->numbers[2] - 1};
    if (code & WHEEL) {
        event.type = INGLE_EVENT_WHEEL;
        event.steps = ((code & BUTTON) == 0) - ((code & BUTTON) == 1);
    } else if (code & MOVED) {
        event.type = INGLE_EVENT_POINTER_MOVE;
    } else {
        bool down = report->final == 'M';
        event.type = down ? INGLE_EVENT_POINTER_DOWN : INGLE_EVENT_POINTER_UP;
        input->buttons = down ? input->buttons | button : input->buttons & ~button;
    }
    event.buttons = input->buttons;
    add_event(input, event);
}

/// The final letter says what is answered: n a receipt; c the device attributes, among which 4 is
/// sixel; t the size of a cell; and S sixel's registers (item 1) or largest picture (item 2).
static void take_answer(tty_answers *answers, const control *reply) {
    const int *numbers = reply->numbers;
    if (reply->final == 'n' && !numbers[0]) answers->receipts++;
    if (reply->final == 'c') {
        answers->attributes = true;
        for (int i = 1; i < reply->count; i++) answers->sixel |= numbers[i] == 4;
    }
    if (reply->final == 't' && numbers[0] == 6) {
        answers->cell_height = numbers[1];
        answers->cell_width = numbers[2];
    }
    if (reply->final == 'S' && !numbers[1] && numbers[0] == 1) answers->registers = numbers[2];
    if (reply->final == 'S' && !numbers[1] && numbers[0] == 2) {
        answers->widest = numbers[2];
        answers->tallest = numbers[3];
    }
}

static void take_control(tty_input *input, const char *body, int length) {
    control parsed = {.mark = body[0], .final = body[length - 1], .count = 1};
    for (int i = 0; i < length - 1; i++) {
        int *number = &parsed.numbers[parsed.count - 1];
        if (body[i] >= '0' && body[i] <= '9')
            *number = min_int(*number * 10 + body[i] - '0', 99999);
        if (body[i] == ';' && parsed.count < MOST_NUMBERS) parsed.count++;
    }
    static const int arrows[] = {INGLE_KEY_UP, INGLE_KEY_DOWN, INGLE_KEY_RIGHT, INGLE_KEY_LEFT};
    if (parsed.final >= 'A' && parsed.final <= 'D')
        add_key(input, arrows[parsed.final - 'A']);
    else if (parsed.mark == '<')
        take_mouse(input, &parsed);
    else
        take_answer(&input->answers, &parsed);
}

/// Acts on the bytes held, if they are a whole key or sequence, and says whether they were.
static bool take_whole(tty_input *input) {
    const char *bytes = input->bytes;
    int size = input->size;
    char last = bytes[size - 1];
    if (bytes[0] != '\033') {
        if (last >= 'A' && last <= 'Z') last = (char)(last - 'A' + 'a');
        if (!(last & 0x80)) add_key(input, last);
        return true;
    }
    if (size == 1) return false;
    if (bytes[1] == '\033') {
        add_key(input, INGLE_KEY_ESCAPE);
        input->size = 1;
        return false;
    }
    // The Linux console sends F1 to F5 as "ESC [ [" and a letter, which is not a key of its own.
    if (size > 2 && bytes[1] == '[' && bytes[2] == '[') return size > 3;
    if (bytes[1] == '[' || bytes[1] == 'O') {
        if (size == 2 || last < '@') return false;
        take_control(input, bytes + 2, size - 2);
    } else if (bytes[1] == '_') {
        // Kitty's answer is a string: "ESC _ G", some keys, ";OK" and "ESC \".
        if (last != '\\' || bytes[size - 2] != '\033') return false;
        input->answers.kitty |= size > 8 && bytes[2] == 'G' && !memcmp(bytes + size - 5, ";OK", 3);
    }
    return true;
}

void ingle_input_feed(tty_input *input, const char *bytes, int count) {
    for (int i = 0; i < count; i++) {
        input->bytes[input->size++] = bytes[i];
        if (take_whole(input) || input->size == COUNT_OF(input->bytes)) input->size = 0;
    }
}

void ingle_input_expire(tty_input *input) {
    if (input->size == 1) add_key(input, INGLE_KEY_ESCAPE);
    input->size = 0;
}

bool ingle_input_next(tty_input *input, ingle_event *event) {
    if (!input->event_count) return false;
    *event = input->events[0];
    memmove(input->events, input->events + 1, (size_t)--input->event_count * sizeof *event);
    return true;
}
