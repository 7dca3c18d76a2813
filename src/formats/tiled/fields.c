// The values in a node, which JSON gives as they are and XML as strings.

#include <string.h>

#include "formats/tiled/loader.h"

const char *ingle_tiled_text(json_t *node, const char *name, const char *fallback) {
    const char *text = json_string_value(json_object_get(node, name));
    return text && *text ? text : fallback;
}

static bool parse_number(json_t *field, double *number) {
    const char *text = json_string_value(field);
    // Jansson reads numbers alike in every locale, which strtod does not.
    json_t *value = text ? json_loads(text, JSON_DECODE_ANY, NULL) : json_incref(field);
    bool valid = json_is_number(value) || json_is_boolean(value);
    *number = json_is_true(value) ? 1 : json_number_value(value);
    json_decref(value);
    return valid;
}

double ingle_tiled_number(json_t *value, double fallback) {
    double number;
    return parse_number(value, &number) ? number : fallback;
}

/// Reads a field into `number`, and says whether it is there and is one.
static bool read_number(loader *in, json_t *node, const char *name, double *number) {
    json_t *field = json_object_get(node, name);
    if (!field || json_is_null(field)) return false;
    if (parse_number(field, number)) return true;
    const char *text = json_string_value(field);
    return text ? refuse(in, INGLE_CORRUPT, "%s is \"%.40s\", which is not a number", name, text)
                : refuse(in, INGLE_CORRUPT, "%s is not a number", name);
}

static bool check_range(loader *in, const char *name, double number, int64_t low, int64_t high) {
    return (number >= (double)low && number <= (double)high) ||
           refuse(in, number > (double)high ? INGLE_TOO_LARGE : INGLE_CORRUPT,
                  "%s is %.10g, and must be from %lld to %lld", name, number, (long long)low,
                  (long long)high);
}

bool ingle_tiled_flag(loader *in, json_t *node, const char *name, bool fallback) {
    double number;
    return read_number(in, node, name, &number) ? number != 0 : fallback;
}

int64_t ingle_tiled_whole(loader *in, json_t *node, const char *name, int64_t fallback, int64_t low,
                          int64_t high) {
    double number;
    if (!read_number(in, node, name, &number) || !check_range(in, name, number, low, high))
        return fallback;
    if (number == (double)(int64_t)number) return (int64_t)number;
    refuse(in, INGLE_CORRUPT, "%s is %.10g, which is not a whole number", name, number);
    return fallback;
}

int ingle_tiled_size(loader *in, json_t *node, const char *name, int high) {
    int size = (int)ingle_tiled_whole(in, node, name, 0, 1, high);
    if (!size) refuse(in, INGLE_CORRUPT, "a %s is missing; save the file again in Tiled", name);
    return size ? size : 1;
}

int64_t ingle_tiled_fixed(loader *in, json_t *node, const char *name, int64_t fallback, int limit) {
    double number;
    if (!read_number(in, node, name, &number) || !check_range(in, name, number, -limit, limit))
        return fallback;
    // Scaling by a power of two is exact, so every CPU rounds alike.
    return floor_div((int64_t)(number * (2 * INGLE_ONE)) + (number > 0), 2);
}

bool ingle_tiled_parse_color(const char *text, ingle_color *color) {
    const char *digits = text + (*text == '#');
    size_t count = strspn(digits, "0123456789abcdefABCDEF");
    if (digits[count] || (count != 6 && count != 8)) return false;
    unsigned long bits = strtoul(digits, NULL, 16);
    *color = (ingle_color){(uint8_t)(bits >> 16), (uint8_t)(bits >> 8), (uint8_t)bits,
                           count == 8 ? (uint8_t)(bits >> 24) : 255};
    return true;
}

ingle_color ingle_tiled_color(loader *in, json_t *node, const char *name, ingle_color fallback) {
    const char *text = ingle_tiled_text(node, name, NULL);
    if (text && !ingle_tiled_parse_color(text, &fallback))
        refuse(in, INGLE_CORRUPT, "%s is \"%.40s\", which is not #RRGGBB or #AARRGGBB", name, text);
    return fallback;
}
