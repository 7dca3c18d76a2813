#include "verb.h"

static const option_spec options[] = {{0}};

static ingle_status run(const invocation *call) {
    return ingle_fail(call->report, INGLE_UNSUPPORTED, "convert is not built yet");
}

const verb convert_verb = {.name = "convert",
                           .summary = "convert",
                           .options = options,
                           .settings_size = 1,
                           .examples = "",
                           .run = run};
