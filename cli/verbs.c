#include "verb.h"

const verb *const verbs[] = {&fire_verb, &play_verb, &convert_verb, &title_verb,
                             &demo_verb, &info_verb, NULL};
