#include "stored.h"

ingle_status put_stored_frames(ingle_reel *reel, ingle_sink *sink, ingle_rate steady, int passes,
                               ingle_report *report) {
    ingle_frame frame = {0};
    int64_t count = sink->single ? 1 : (int64_t)reel->frame_count * passes;
    for (int64_t number = 0; number < count; number++) {
        ingle_status status = ingle_reel_seek(reel, (int)(number % reel->frame_count), report);
        if (status) return status;
        frame = (ingle_frame){.surface = reel->picture.surface,
                              .palette = &reel->picture.palette,
                              .time = frame.until};
        frame.until = steady.num ? ingle_rate_time(steady, number + 1)
                                 : frame.time + (reel->duration ? reel->duration : INGLE_SECOND);
        status = ingle_sink_put(sink, &frame, report);
        if (!status) status = ingle_progress(report, "writing", number + 1, count);
        if (status) return status;
    }
    return ingle_sink_finish(sink, report);
}
