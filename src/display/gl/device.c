// Textures, targets and drawing.

#include "device.h"

#include <stdlib.h>

#include "core/numbers.h"

ingle_status ingle_gl_check(gl_device *device, ingle_report *report) {
    // A context that has been reset knows none of its objects.
    device->lost = device->lost || !device->gl.IsProgram(device->programs[0].name);
    if (device->lost)
        return ingle_fail(report, INGLE_UNAVAILABLE,
                          "OpenGL's context was lost, as when a GPU is reset");
    GLenum error = device->gl.GetError();
    if (error == GL_NO_ERROR) return INGLE_OK;
    if (error == GL_OUT_OF_MEMORY)
        return ingle_fail(report, INGLE_NO_MEMORY,
                          "the GPU is out of memory; use the software renderer");
    return ingle_fail(report, INGLE_UNAVAILABLE,
                      "OpenGL failed with error 0x%x; use the software renderer", error);
}

void ingle_gl_shape(gl_device *device, gl_texture *texture, GLenum format, int width, int height) {
    if (texture->width == width && texture->height == height && texture->format == format) return;
    const gl_functions *gl = &device->gl;
    if (!texture->name) gl->GenTextures(1, &texture->name);
    *texture = (gl_texture){texture->name, width, height, format};
    gl->BindTexture(GL_TEXTURE_2D, texture->name);
    gl->TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
    gl->TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
    gl->TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
    gl->TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
    gl->TexImage2D(GL_TEXTURE_2D, 0, (GLint)format, width, height, 0, format, GL_UNSIGNED_BYTE,
                   NULL);
}

void ingle_gl_reserve(gl_device *device, gl_texture *texture, int width, int height) {
    ingle_gl_shape(device, texture, GL_RGBA, max_int(width, texture->width),
                   max_int(height, texture->height));
}

void ingle_gl_drop(gl_device *device, gl_texture *texture) {
    if (!device->lost) device->gl.DeleteTextures(1, &texture->name);
    *texture = (gl_texture){0};
}

static uint64_t texel_size(GLenum format) {
    if (format == GL_RGBA) return 4;
    return format == GL_LUMINANCE_ALPHA ? 2 : 1;
}

void ingle_gl_upload(gl_device *device, gl_texture texture, ingle_rect rect, const void *texels) {
    device->gl.BindTexture(GL_TEXTURE_2D, texture.name);
    device->gl.TexSubImage2D(GL_TEXTURE_2D, 0, rect.x, rect.y, rect.width, rect.height,
                             texture.format, GL_UNSIGNED_BYTE, texels);
    device->work->bytes_uploaded +=
        (uint64_t)rect.width * (uint64_t)rect.height * texel_size(texture.format);
}

static uint8_t *stage(gl_device *device, size_t size) {
    if (size <= device->staging_size) return device->staging;
    free(device->staging);
    device->staging = malloc(size);
    device->staging_size = device->staging ? size : 0;
    return device->staging;
}

ingle_status ingle_gl_upload_indices(gl_device *device, gl_texture texture, int x, int y,
                                     ingle_surface indices, ingle_report *report) {
    ingle_surface packed = indices;
    if (indices.stride && indices.stride != indices.width) {
        packed.stride = 0;
        packed.pixels = stage(device, (size_t)indices.width * (size_t)indices.height);
        if (!packed.pixels) return ingle_no_memory(report);
        ingle_surface_stretch(packed, indices);
    }
    ingle_gl_upload(device, texture, (ingle_rect){x, y, packed.width, packed.height},
                    packed.pixels);
    return INGLE_OK;
}

ingle_status ingle_gl_upload_colors(gl_device *device, gl_texture texture, int x, int y,
                                    const ingle_frame *frame, ingle_rect rect,
                                    ingle_report *report) {
    const ingle_color *texels = frame->expanded + (ptrdiff_t)rect.y * frame->surface.width;
    if (rect.width != frame->surface.width) {
        void *packed = stage(device, (size_t)rect.width * (size_t)rect.height * sizeof *texels);
        if (!packed) return ingle_no_memory(report);
        ingle_frame_read(frame, rect, packed, 0);
        texels = packed;
    }
    ingle_gl_upload(device, texture, (ingle_rect){x, y, rect.width, rect.height}, texels);
    return INGLE_OK;
}

const ingle_color *ingle_gl_read(gl_device *device, int width, int height) {
    uint8_t *bytes = stage(device, (size_t)width * (size_t)height * sizeof(ingle_color));
    if (bytes) device->gl.ReadPixels(0, 0, width, height, GL_RGBA, GL_UNSIGNED_BYTE, bytes);
    return (const ingle_color *)bytes;
}

void ingle_gl_target(gl_device *device, const gl_texture *texture, ingle_rect area) {
    const gl_functions *gl = &device->gl;
    gl->BindFramebuffer(GL_FRAMEBUFFER, texture ? device->framebuffer : 0);
    if (texture)
        gl->FramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, texture->name,
                                 0);
    gl->Viewport(area.x, area.y, area.width, area.height);
    gl->Scissor(area.x, area.y, area.width, area.height);
}

void ingle_gl_clear(gl_device *device, uint8_t index) {
    device->gl.ClearColor((float)index / 255, 0, 0, 1);
    device->gl.Clear(GL_COLOR_BUFFER_BIT);
}

void ingle_gl_use(gl_device *device, gl_program program, gl_texture first, gl_texture second,
                  const float numbers[4]) {
    const gl_functions *gl = &device->gl;
    gl->UseProgram(device->programs[program].name);
    gl->Uniform4f(device->programs[program].numbers, numbers[0], numbers[1], numbers[2],
                  numbers[3]);
    gl->ActiveTexture(GL_TEXTURE1);
    gl->BindTexture(GL_TEXTURE_2D, second.name);
    gl->ActiveTexture(GL_TEXTURE0);
    gl->BindTexture(GL_TEXTURE_2D, first.name);
}

void ingle_gl_cover(gl_device *device) {
    const gl_functions *gl = &device->gl;
    gl->BindBuffer(GL_ARRAY_BUFFER, device->corners);
    gl->VertexAttribPointer(ATTRIBUTE_PLACE, 2, GL_FLOAT, GL_FALSE, 0, NULL);
    gl->DrawArrays(GL_TRIANGLE_STRIP, 0, 4);
}
