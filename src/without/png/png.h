// Stands in for libpng where art.c reads a font's channels. It takes no file for a PNG, so each
// goes to the usual reader, which says what is left out.

#ifndef INGLE_WITHOUT_PNG_H
#define INGLE_WITHOUT_PNG_H

enum { PNG_IMAGE_VERSION, PNG_FORMAT_RGBA };

typedef struct {
    unsigned version, width, height, format;
    char message[64];
} png_image;

#define png_sig_cmp(bytes, start, count) 1
#define png_image_begin_read_from_memory(image, bytes, size) ((void)(bytes), 0)
#define png_image_finish_read(image, background, pixels, stride, colormap) 0
#define png_image_free(image) (void)(image)

#endif
