#include "verb.h"

static const option_spec options[] = {{0}};

static ingle_status run(const invocation *call) {
    return ingle_fail(call->report, INGLE_UNSUPPORTED, "title is not built yet");
}

const verb title_verb = {.name = "title",
                         .summary = "title",
                         .options = options,
                         .settings_size = 1,
                         .examples = "",
                         .run = run};
