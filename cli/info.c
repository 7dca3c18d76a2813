#include "verb.h"

static const option_spec options[] = {{0}};

static ingle_status run(const invocation *call) {
    return ingle_fail(call->report, INGLE_UNSUPPORTED, "info is not built yet");
}

const verb info_verb = {.name = "info",
                        .summary = "info",
                        .options = options,
                        .settings_size = 1,
                        .examples = "",
                        .run = run};
