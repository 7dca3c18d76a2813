#include "verb.h"

static const option_spec options[] = {{0}};

static ingle_status run(const invocation *call) {
    return ingle_fail(call->report, INGLE_UNSUPPORTED, "demo is not built yet");
}

const verb demo_verb = {.name = "demo",
                        .summary = "demo",
                        .options = options,
                        .settings_size = 1,
                        .examples = "",
                        .run = run};
