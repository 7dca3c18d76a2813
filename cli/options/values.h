// Parsers for the values of options. Each comment names the type of the field that it fills.

#ifndef CLI_VALUES_H
#define CLI_VALUES_H

#include "options.h"

typedef struct {
    int width, height;
} size_value;

typedef struct {
    ingle_time time;
    bool given;
} time_value;

typedef struct {
    ingle_color color;
    bool given;
} color_value;

typedef struct {
    ingle_palette palette;
    int count;  ///< 0 if none was given.
} palette_value;

typedef struct {
    ingle_range items[INGLE_MAX_RANGES];
    int count;
    ingle_cell cells[1024];  ///< Of all the ranges that are lists, which point into it.
    int cell_count;
} range_list;

option_parser parse_flag;         ///< bool
option_parser parse_text;         ///< const char *
option_parser parse_int;          ///< int, from `low` to `high`
option_parser parse_int_or_none;  ///< the same, with INGLE_NONE for 0
option_parser parse_bytes;        ///< int64_t, from a size such as 8M, 2.5MB or 500k, in thousands
option_parser parse_seed;         ///< uint64_t
option_parser parse_choice;       ///< int or enum: 1 for the first of "a|b", plus `low`
option_parser parse_size;         ///< size_value, from WxH
option_parser parse_rate;         ///< ingle_rate, above 0 and at most `high`: 12, 29.97, 30000/1001
option_parser parse_seconds;      ///< time_value, from seconds or [HH:]MM:SS; above 0 if `low` is 1
option_parser parse_clock;        ///< time_value, from HH:MM[:SS]
option_parser parse_color;        ///< color_value, from [#]RGB, RGBA, RRGGBB or RRGGBBAA
option_parser parse_palette;      ///< palette_value, from a name, a file or a ramp
option_parser parse_cycle;        ///< range_list, which gains LO-HI@RATE or 3,10-14,7@RATE

/// Whether `text` is a built-in palette's name, or is meant as a ramp.
bool is_palette_text(const char *text);

/// Reads a signed whole number from `*text` and moves past it. False if none is there, or too big.
bool scan_int(const char **text, int *value);

/// Reads a colour from `*text`, as `parse_color` does, and moves past it. False if none is there.
bool scan_color(const char **text, ingle_color *color);

/// Moves past `expected` if `*text` starts with it.
bool scan_char(const char **text, char expected);

#endif
