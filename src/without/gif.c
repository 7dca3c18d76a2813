// A build without giflib recognises a GIF and writes one, but does not read it.

#include "formats/picture/registry.h"
#include "without.h"

bool ingle_is_gif(cursor head) {
    return has_text(head, 0, "GIF87a") || has_text(head, 0, "GIF89a");
}

ingle_status ingle_gif_read(reader *in) {
    return left_out(in->report, "reading GIF", "INGLE_WITH_GIF");
}
