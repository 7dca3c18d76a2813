#include "options.h"

#include <getopt.h>
#include <string.h>

enum { MOST_OPTIONS = 64, FIRST_CODE = 256 };

/// The groups' options as getopt_long wants them.
typedef struct {
    struct option names[MOST_OPTIONS + 1];
    char letters[2 * MOST_OPTIONS + 2];
    const option_spec *specs[MOST_OPTIONS];
    void *fields[MOST_OPTIONS];
    int count;
} option_index;

static void index_group(option_index *index, option_group group) {
    for (const option_spec *spec = group.options; spec->name && index->count < MOST_OPTIONS;
         spec++) {
        int at = index->count++;
        index->names[at] =
            (struct option){spec->name, spec->value ? required_argument : no_argument, NULL,
                            spec->letter ? spec->letter : FIRST_CODE + at};
        index->specs[at] = spec;
        index->fields[at] = (char *)group.settings + spec->offset;
        if (!spec->letter) continue;
        char *end = strchr(index->letters, 0);
        end[0] = spec->letter;
        end[1] = spec->value ? ':' : 0;
    }
}

static int find_code(const option_index *index, int code) {
    for (int at = 0; at < index->count; at++)
        if (index->names[at].val == code) return at;
    return -1;
}

static ingle_status refuse(const option_index *index, char **argv, ingle_report *report) {
    int at = find_code(index, optopt);
    const option_spec *spec = at < 0 ? NULL : index->specs[at];
    if (spec && spec->value)
        return ingle_fail(report, INGLE_INVALID, "--%s needs a value: %s", spec->name, spec->value);
    if (spec) return ingle_fail(report, INGLE_INVALID, "--%s takes no value", spec->name);
    char letter[] = {'-', (char)optopt, 0};
    return ingle_fail(report, INGLE_INVALID, "%s has no option %s; see 'ingle %s --help'", argv[0],
                      optopt ? letter : argv[optind - 1], argv[0]);
}

ingle_status options_parse(int argc, char **argv, const option_group *groups, int group_count,
                           int *first, ingle_report *report) {
    option_index index = {.letters = ":"};
    for (int i = 0; i < group_count; i++) index_group(&index, groups[i]);
    for (int code; (code = getopt_long(argc, argv, index.letters, index.names, NULL)) != -1;) {
        int at = find_code(&index, code);
        if (at < 0) return refuse(&index, argv, report);
        const option_spec *spec = index.specs[at];
        ingle_status status = spec->parse(spec, optarg, index.fields[at], report);
        if (status == INGLE_INVALID)
            ingle_explain(report, "--%s '%.200s': %s", spec->name, optarg, report->message);
        if (status) return status;
    }
    *first = optind;
    return INGLE_OK;
}
