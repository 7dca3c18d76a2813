#include <string.h>

#include "verb.h"

const verb *const verbs[] = {&fire_verb,  &animate_verb, &play_verb, &fit_verb, &convert_verb,
                             &title_verb, &demo_verb,    &info_verb, NULL};

int option_tables(const verb *about, const option_spec *tables[2]) {
    tables[0] = about->options;
    tables[1] = playback_options;
    return about->plays ? 2 : 1;
}

int next_piece(const char **list, char separator) {
    size_t length = strcspn(*list, (char[]){separator, 0});
    *list += length + ((*list)[length] != 0);
    return (int)length;
}
