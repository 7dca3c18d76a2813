// What a terminal sends back. The parser is compiled in, since this build has no display library.

#include <stdlib.h>

#include "../src/display/terminal/input.c"  // NOLINT(bugprone-suspicious-include)
#include "fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    tty_input input = {0};
    ingle_input_feed(&input, (const char *)data, (int)size);
    ingle_input_expire(&input);
    for (ingle_event event; ingle_input_next(&input, &event);)
        if (!event.type) abort();
    return 0;
}
