// Options as tables, from which come parsing, --help, the manual page and the completions.

#ifndef CLI_OPTIONS_H
#define CLI_OPTIONS_H

#include <ingle/ingle.h>

typedef struct option_spec option_spec;

/// Stores `text` in `field`. On failure it explains what was expected; its caller names the option.
typedef ingle_status option_parser(const option_spec *option, const char *text, void *field,
                                   ingle_report *report);

/// A table of these ends with one that has no name.
struct option_spec {
    const char *name;
    const char *value;  ///< What --help calls its value, "a|b" for choices, or null for a flag.
    const char *help;
    option_parser *parse;
    size_t offset;  ///< Of its field in the settings.
    int low, high;  ///< Bounds, for the parsers that take them.
    char letter;
};

/// The first fields of an `option_spec`, for `field` of the struct that SETTINGS names.
#define OPTION(name_, value_, parse_, field, help_)                                                \
    .name = (name_), .value = (value_), .help = (help_), .parse = (parse_),                        \
    .offset = offsetof(SETTINGS, field)

/// Options, and the settings that they fill.
typedef struct {
    const option_spec *options;
    void *settings;
} option_group;

/// Parses the options of `groups` from `argv`, leaving the other arguments from `argv[*first]` on.
ingle_status options_parse(int argc, char **argv, const option_group *groups, int group_count,
                           int *first, ingle_report *report);

#endif
