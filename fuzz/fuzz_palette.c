#include <ingle/formats.h>

#include <stdlib.h>

#include "fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    ingle_report report = {0};
    ingle_palette_file file;
    // Pictures have targets of their own.
    if (ingle_recognize(data, size)) return -1;
    if (ingle_palette_load(&(ingle_open_desc){.data = data, .size = size, .report = &report},
                           &file)) {
        if (!report.message[0]) abort();
    } else if (file.count < 1 || file.count > 256 || !file.format) {
        abort();
    }
    return 0;
}
