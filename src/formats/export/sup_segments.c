#include "sup_segments.h"

enum { PALETTE = 0x14, OBJECT = 0x15, COMPOSITION = 0x16, WINDOWS = 0x17, END = 0x80 };
enum { HEADER_SIZE = 13, MOST_FIELDS = 2 + 5 * 256, LONGEST_PAYLOAD = 65519 };

/// A segment is gathered before it is written, since its header holds its length.
typedef struct {
    uint8_t bytes[HEADER_SIZE + MOST_FIELDS];
    size_t size;
} segment;

/// Adds the low `size` bytes of `value`, so that times and counts wrap as the format's do.
static void add(segment *to, int size, int64_t value) {
    while (size--) to->bytes[to->size++] = (uint8_t)(value >> 8 * size);
}

static void begin(segment *to, int type, int64_t shown, int64_t decoded) {
    to->size = 0;
    add(to, 2, 'P' << 8 | 'G');
    add(to, 4, shown);
    add(to, 4, decoded);
    add(to, 1, type);
    add(to, 2, 0);
}

/// Writes the segment, whose payload goes on for `more` bytes.
static void end(byte_writer *out, segment *from, size_t more) {
    size_t length = from->size - HEADER_SIZE + more;
    from->bytes[HEADER_SIZE - 2] = (uint8_t)(length >> 8);
    from->bytes[HEADER_SIZE - 1] = (uint8_t)length;
    emit(out, from->bytes, from->size);
}

int ingle_sup_rate_code(ingle_rate fps, bool *exact) {
    static const struct {
        int code, thousandths;
    } rates[] = {{0x10, 23976}, {0x20, 24000}, {0x30, 25000}, {0x40, 29970},
                 {0x60, 50000}, {0x70, 59940}, {0x80, 60000}};
    int64_t wanted = ingle_rate_count(fps, 1000 * INGLE_SECOND);
    int best = 0;
    for (int i = 1; i < COUNT_OF(rates); i++)
        if (llabs(rates[i].thousandths - wanted) < llabs(rates[best].thousandths - wanted))
            best = i;
    *exact = rates[best].thousandths == wanted;
    return rates[best].code;
}

static void emit_composition(byte_writer *out, const sup_set *set) {
    segment fields;
    begin(&fields, COMPOSITION, set->shown, set->decoded);
    add(&fields, 2, set->width);
    add(&fields, 2, set->height);
    add(&fields, 1, set->rate_code);
    add(&fields, 2, set->number);
    add(&fields, 1, set->form == SUP_EPOCH_START ? 0x80 : set->form == SUP_ACQUISITION ? 0x40 : 0);
    add(&fields, 1, set->form == SUP_PALETTE_ONLY ? 0x80 : 0);
    add(&fields, 1, 0);  // the palette's id
    add(&fields, 1, set->object_count);
    for (const sup_object *each = set->objects; each < set->objects + set->object_count; each++) {
        add(&fields, 2, each->id);
        add(&fields, 1, each->window);
        add(&fields, 1, 0);  // neither cropped nor forced
        add(&fields, 2, each->area.left);
        add(&fields, 2, each->area.top);
    }
    end(out, &fields, 0);
}

static void emit_windows(byte_writer *out, const sup_set *set) {
    segment fields;
    begin(&fields, WINDOWS, set->shown - set->drawing, set->decoded);
    add(&fields, 1, set->window_count);
    for (int id = 0; id < set->window_count; id++) {
        ingle_rect window = rect_of(set->windows[id]);
        add(&fields, 1, id);
        add(&fields, 2, window.x);
        add(&fields, 2, window.y);
        add(&fields, 2, window.width);
        add(&fields, 2, window.height);
    }
    end(out, &fields, 0);
}

/// Rows for Y, Cr and Cb in limited range, in 65536ths.
static const int bt601[3][3] = {{16829, 33039, 6416},
                                {28784, -24103, -4681},
                                {-9714, -19070, 28784}},
                 bt709[3][3] = {
                     {11966, 40254, 4064}, {28784, -26145, -2639}, {-6596, -22188, 28784}};

/// Every entry is sent each time, as some players keep none from one set to the next.
static void emit_palette(byte_writer *out, const sup_set *set) {
    const int(*matrix)[3] = set->height > 576 ? bt709 : bt601;
    const sup_shot *shot = set->step->shot;
    segment fields;
    begin(&fields, PALETTE, set->decoded, set->decoded);
    add(&fields, 1, 0);  // its id
    add(&fields, 1, set->palette_version);
    for (int entry = 0; entry < shot->entry_count; entry++) {
        ingle_color color =
            entry ? set->step->palette.colors[shot->index_of[entry]] : (ingle_color){0};
        add(&fields, 1, entry);
        for (int row = 0; row < 3; row++) {
            int sum =
                matrix[row][0] * color.r + matrix[row][1] * color.g + matrix[row][2] * color.b;
            add(&fields, 1, (sum + ((row ? 128 : 16) << 16) + 32768) >> 16);
        }
        add(&fields, 1, color.a);
    }
    end(out, &fields, 0);
}

static void emit_object(byte_writer *out, const sup_object *object, int64_t decoded) {
    for (size_t done = 0; done < object->size;) {
        size_t room = LONGEST_PAYLOAD - (done ? 4 : 11), left = object->size - done;
        size_t part = left < room ? left : room;
        segment fields;
        begin(&fields, OBJECT, decoded + object->decoding, decoded);
        add(&fields, 2, object->id);
        add(&fields, 1, object->version);
        add(&fields, 1, (done ? 0 : 0x80) | (part == left ? 0x40 : 0));
        if (!done) {
            add(&fields, 3, (int64_t)object->size + 4);
            add(&fields, 2, rect_of(object->area).width);
            add(&fields, 2, rect_of(object->area).height);
        }
        end(out, &fields, part);
        emit(out, object->code + done, part);
        done += part;
    }
}

void ingle_sup_emit_set(byte_writer *out, const sup_set *set) {
    emit_composition(out, set);
    if (set->form != SUP_PALETTE_ONLY) emit_windows(out, set);
    if (set->form != SUP_CLEAR) emit_palette(out, set);
    int64_t clock = set->decoded;
    for (int i = 0; set->form != SUP_PALETTE_ONLY && i < set->object_count; i++) {
        emit_object(out, &set->objects[i], clock);
        clock += set->objects[i].decoding;
    }
    segment fields;
    begin(&fields, END, clock, clock);
    end(out, &fields, 0);
}
