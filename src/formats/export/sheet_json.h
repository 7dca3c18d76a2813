// A sprite sheet's layout, in the array form of the JSON that Aseprite exports.

#ifndef INGLE_EXPORT_SHEET_JSON_H
#define INGLE_EXPORT_SHEET_JSON_H

#include "exporter.h"

/// Zeroed, it is not wanted, and its functions do nothing.
typedef struct {
    ingle_output file;
    byte_writer out;
    ingle_buffer tags;  ///< As JSON, since the caller's last only while the sheet is opened.
    ingle_rate speed;
} sheet_json;

/// Begins the file that the sheet's descriptor names, if it names one.
ingle_status ingle_sheet_json_open(sheet_json *self, const exporter *sheet, ingle_report *report);

/// Describes the sheet's next cell, which holds `frame`.
ingle_status ingle_sheet_json_put(sheet_json *self, const exporter *sheet, const ingle_frame *frame,
                                  ingle_report *report);

/// Ends the layout of a sheet that has been written in full, and puts both files in place.
ingle_status ingle_sheet_json_finish(sheet_json *self, exporter *sheet, int width, int height,
                                     bool indexed, ingle_report *report);

void ingle_sheet_json_close(sheet_json *self);

#endif
