#include <ingle/formats/export.h>
#include <ingle/formats/recording.h>

ingle_status ingle_open_recording(const ingle_sink_desc *desc, ingle_sink **sink) {
    return ingle_export_open(&(ingle_export_desc){.path = desc->path,
                                                  .width = desc->width,
                                                  .height = desc->height,
                                                  .aspect = desc->aspect,
                                                  .fps = desc->fps,
                                                  .report = desc->report},
                             sink);
}
