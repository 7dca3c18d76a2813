#include "formats/picture/png.h"
#include "formats/picture/registry.h"

bool ingle_is_png(cursor head) {
    return has_text(head, 0, "\x89PNG");
}

ingle_status ingle_png_read(reader *in) {
    cursor bytes;
    ingle_status status = view_at(in, 0, in->file.size, &bytes);
    return status ? status : ingle_png_decode(bytes, &in->reel.picture, &in->colors, in->report);
}
