#include "batch.h"

static void make_buffers(batch *quads, gl_device *device) {
    static const uint8_t triangles[6] = {0, 1, 2, 2, 1, 3};
    const gl_functions *gl = &device->gl;
    GLushort order[BATCH_QUADS * 6];
    for (int i = 0; i < BATCH_QUADS * 6; i++) order[i] = (GLushort)(i / 6 * 4 + triangles[i % 6]);
    gl->GenBuffers(1, &quads->corner_buffer);
    gl->GenBuffers(1, &quads->order_buffer);
    gl->BindBuffer(GL_ELEMENT_ARRAY_BUFFER, quads->order_buffer);
    gl->BufferData(GL_ELEMENT_ARRAY_BUFFER, sizeof order, order, GL_STATIC_DRAW);
    device->work->bytes_uploaded += sizeof order;
}

static void flush(batch *quads, gl_device *device) {
    if (!quads->count) return;
    if (!quads->corner_buffer) make_buffers(quads, device);
    const gl_functions *gl = &device->gl;
    gl_texture page = quads->art.pages[quads->page];
    ingle_gl_use(
        device, PROGRAM_QUADS, page, quads->art.pages[quads->remap_page],
        (float[]){(float)quads->area.width, (float)quads->area.height, (float)page.width, 0});
    size_t size = (size_t)quads->count * sizeof *quads->corners;
    gl->BindBuffer(GL_ARRAY_BUFFER, quads->corner_buffer);
    gl->BufferData(GL_ARRAY_BUFFER, (GLsizeiptr)size, quads->corners, GL_STREAM_DRAW);
    gl->VertexAttribPointer(ATTRIBUTE_PLACE, 4, GL_SHORT, GL_FALSE, sizeof(quad_corner), NULL);
    // NOLINTNEXTLINE(performance-no-int-to-ptr): GL takes an offset in a buffer as a pointer.
    const void *style = (const void *)offsetof(quad_corner, remap_u);
    gl->VertexAttribPointer(ATTRIBUTE_STYLE, 4, GL_SHORT, GL_FALSE, sizeof(quad_corner), style);
    gl->EnableVertexAttribArray(ATTRIBUTE_STYLE);
    gl->DrawElements(GL_TRIANGLES, quads->count * 6, GL_UNSIGNED_SHORT, NULL);
    gl->DisableVertexAttribArray(ATTRIBUTE_STYLE);
    device->work->bytes_uploaded += size;
    quads->count = 0;
}

/// Where `part` of the picture, which is within the quad's rectangle, lands on the canvas.
static ingle_rect landing(const ingle_quad *quad, ingle_rect part) {
    ingle_rect to = {part.x - quad->rect.x, part.y - quad->rect.y, part.width, part.height};
    int width = quad->rect.width, height = quad->rect.height;
    if (quad->flip & INGLE_FLIP_DIAGONAL) {
        to = (ingle_rect){to.y, to.x, to.height, to.width};
        width = quad->rect.height;
        height = quad->rect.width;
    }
    if (quad->flip & INGLE_FLIP_X) to.x = width - to.x - to.width;
    if (quad->flip & INGLE_FLIP_Y) to.y = height - to.y - to.height;
    return (ingle_rect){quad->x + to.x, quad->y + to.y, to.width, to.height};
}

static void add_corners(batch *quads, quad_corner style, int flip, ingle_rect from, ingle_rect to) {
    for (int i = 0; i < 4; i++) {
        bool right = i & 1, bottom = i & 2;
        bool across = right != !!(flip & INGLE_FLIP_X), down = bottom != !!(flip & INGLE_FLIP_Y);
        bool diagonal = flip & INGLE_FLIP_DIAGONAL;
        style.x = (GLshort)(to.x - quads->area.x + right * to.width);
        style.y = (GLshort)(to.y - quads->area.y + bottom * to.height);
        style.u = (GLshort)(from.x + (diagonal ? down : across) * from.width);
        style.v = (GLshort)(from.y + (diagonal ? across : down) * from.height);
        quads->corners[quads->count][i] = style;
    }
    quads->count++;
}

/// Adds what shows of each piece that the quad is cut from.
static void add_pieces(batch *quads, gl_device *device, const ingle_quad *quad,
                       const atlas_entry *picture, quad_corner style) {
    for (int i = 0; i < piece_count(picture->grid); i++) {
        ingle_rect piece = piece_rect(picture->grid, i);
        ingle_rect from = ingle_rect_intersect(piece, quad->rect);
        ingle_rect to = landing(quad, from);
        ingle_rect shows = ingle_rect_intersect(to, quads->area);
        if (ingle_rect_empty(shows)) continue;
        atlas_spot spot = picture->spots[i];
        if (spot.page != quads->page || quads->count == BATCH_QUADS) flush(quads, device);
        quads->page = spot.page;
        from.x += spot.x - piece.x;
        from.y += spot.y - piece.y;
        add_corners(quads, style, quad->flip, from, to);
        device->work->pixels_drawn += (uint64_t)shows.width * (uint64_t)shows.height;
    }
}

static ingle_status use_remap(batch *quads, gl_device *device, const ingle_scene *scene, int id,
                              quad_corner *style, ingle_report *report) {
    atlas_entry *entry = &quads->art.remaps.entries[id - 1];
    ingle_surface table = {(uint8_t *)ingle_scene_remap(scene, id), 256, 1, 0};
    ingle_status status = ingle_atlas_keep(&quads->art, device, entry, table, 1, report);
    if (status) return status;
    atlas_spot spot = *entry->spots;
    if (spot.page != quads->remap_page) flush(quads, device);
    quads->remap_page = spot.page;
    style->remap_u = (GLshort)spot.x;
    style->remap_v = (GLshort)spot.y;
    return INGLE_OK;
}

static ingle_status add(batch *quads, gl_device *device, const ingle_scene *scene,
                        const ingle_quad *quad, ingle_report *report) {
    uint64_t revision;
    ingle_art art = ingle_scene_picture(scene, quad->picture, &revision);
    atlas_entry *picture = &quads->art.pictures.entries[quad->picture - 1];
    quad_corner style = {
        .remap_u = -1, .key = (GLshort)(art.keyed ? art.key : -1), .offset = quad->offset};
    ingle_status status =
        ingle_atlas_keep(&quads->art, device, picture, art.surface, revision, report);
    if (!status && quad->remap)
        status = use_remap(quads, device, scene, quad->remap, &style, report);
    if (!status) add_pieces(quads, device, quad, picture, style);
    return status;
}

ingle_status ingle_batch_draw(batch *quads, gl_device *device, const ingle_scene *scene,
                              const ingle_view *shown, ingle_rect area, ingle_report *report) {
    quads->area = area;
    quads->remap_page = 0;
    ingle_status status = ingle_atlas_list(&quads->art, ingle_scene_summarize(scene), report);
    for (int i = 0; i < shown->quad_count && !status; i++)
        status = add(quads, device, scene, &shown->quads[i], report);
    flush(quads, device);
    return status;
}
