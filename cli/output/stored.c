#include "stored.h"

ingle_status put_stored_frames(ingle_reel *reel, ingle_sink *sink, ingle_report *report) {
    ingle_frame frame = {0};
    int count = sink->single ? 1 : reel->frame_count;
    for (int index = 0; index < count; index++) {
        ingle_status status = ingle_reel_seek(reel, index, report);
        if (status) return status;
        frame =
            (ingle_frame){.surface = reel->picture.surface,
                          .palette = &reel->picture.palette,
                          .time = frame.until,
                          .until = frame.until + (reel->duration ? reel->duration : INGLE_SECOND)};
        status = ingle_sink_put(sink, &frame, report);
        if (!status) status = ingle_progress(report, "writing", index + 1, count);
        if (status) return status;
    }
    return ingle_sink_finish(sink, report);
}
