#include "budget.h"

#include <string.h>

#include "export.h"
#include "messages.h"
#include "threads.h"

enum { LARGE_GIF = 10000000 };

static bool is_gif(const playback *options) {
    const ingle_kind *kind = output_kind(options);
    return kind && !strcmp(kind->name, "gif");
}

/// What else would make the file smaller.
static const char *remedy(const playback *options, const ingle_export_desc *output) {
    if (output->canvas_width) return "a smaller --canvas, fewer --seconds";
    if (output->scale > 1) return "a smaller --scale, fewer --seconds";
    if (output_holds(options, INGLE_HOLDS_RATE | INGLE_HOLDS_ALPHA))
        return "an .mp4, a smaller picture, fewer --seconds";
    return is_gif(options) ? "a .webp or .mp4, a smaller picture, fewer --seconds"
                           : "a smaller picture, fewer --seconds";
}

ingle_status budget_export(const playback *options, const ingle_source *source,
                           ingle_export_desc output, ingle_budget_desc job) {
    output.workers = pool_workers();
    job.output = &output;
    job.max_size = options->max_size;
    ingle_budget_result result;
    ingle_status status = ingle_export_within(&job, &result);
    if (status == INGLE_TOO_LARGE)
        ingle_explain(output.report, "%s; try %s or a larger --max-size", output.report->message,
                      remedy(options, &output));
    if (!status && options->stats)
        print_stats(source, &(ingle_sink){.work = {.frames = (uint64_t)result.frames,
                                                   .bytes_written = (uint64_t)result.size}});
    return status;
}

void budget_hint(const playback *options, const ingle_sink *sink, ingle_report *report) {
    if (is_gif(options) && sink->work.bytes_written > LARGE_GIF)
        ingle_warn(report, "%s is %.0f MB, which few sites take; try --max-size 8M",
                   options->output, (double)sink->work.bytes_written / 1e6);
}
