// The cross targets have no library but libc. This takes the place of the files that need another:
// PNG and GIF are never recognised, and stb_image inflates.

#include "formats/picture/inflate.h"
#include "formats/picture/registry.h"

#ifndef __clang_analyzer__
#define STB_IMAGE_IMPLEMENTATION
#endif
#define STBI_ONLY_ZLIB
#define STBI_SUPPORT_ZLIB
#define STBI_NO_LINEAR
#include <stb/stb_image.h>

ingle_status ingle_inflate(cursor packed, uint8_t *to, size_t size) {
    int made =
        stbi_zlib_decode_buffer((char *)to, (int)size, (const char *)packed.at, (int)packed.left);
    return made == (int)size ? INGLE_OK : INGLE_CORRUPT;
}

bool ingle_is_png(cursor head) {
    return false;
}

bool ingle_is_gif(cursor head) {
    return false;
}

ingle_status ingle_png_read(reader *in) {
    return INGLE_UNSUPPORTED;
}

ingle_status ingle_gif_read(reader *in) {
    return INGLE_UNSUPPORTED;
}
