// Drawing a scene's viewports onto the textures, through the same tables as the software renderer.

#include "core/numbers.h"
#include "renderer.h"

/// The most columns or rows, of the screen or of a canvas, that are zoomed in one go.
enum { MOST_RUN = 2048 };

/// Some columns, or some rows, of a viewport that lie on one piece and need one canvas texture.
typedef struct {
    int start, count;  ///< On the screen.
    const int *table;  ///< The canvas's column or row at each of them.
    int span;          ///< How many of the canvas's columns or rows they cover.
    bool straight;     ///< It shows the canvas at 1:1.
} run;

/// The longest run from `start` to at most `end`; `table` begins at `start`.
static run run_from(const int *table, int start, int end, int side) {
    int most = min_int(side, MOST_RUN);
    int longest = min_int(min_int(end - start, side - start % side), most);
    run found = {.start = start, .count = 1, .table = table, .straight = true};
    for (; found.count < longest && table[found.count] - table[0] < most; found.count++)
        found.straight &= table[found.count] - table[0] == found.count;
    found.span = table[found.count - 1] - table[0] + 1;
    return found;
}

static void upload_table(gl_renderer *renderer, int row, run along) {
    uint8_t entries[MOST_RUN][2];
    for (int i = 0; i < along.count; i++) {
        int entry = along.table[i] - along.table[0];
        entries[i][0] = (uint8_t)entry;
        entries[i][1] = (uint8_t)(entry >> 8);
    }
    ingle_gl_upload(&renderer->device, renderer->tables, (ingle_rect){0, row, along.count, 1},
                    entries);
}

/// Copies the canvas to the target area.
static void zoom(gl_renderer *renderer, run across, run down) {
    gl_device *device = &renderer->device;
    int length = min_int(device->side, MOST_RUN);
    ingle_gl_shape(device, &renderer->tables, GL_LUMINANCE_ALPHA, length, 2);
    upload_table(renderer, 0, across);
    upload_table(renderer, 1, down);
    ingle_gl_use(device, PROGRAM_ZOOM, renderer->canvas, renderer->tables,
                 (float[]){(float)across.count / (float)length, (float)down.count / (float)length,
                           (float)renderer->canvas.width, (float)renderer->canvas.height});
    ingle_gl_cover(device);
    device->work->pixels_drawn += (uint64_t)across.count * (uint64_t)down.count;
}

static ingle_status draw_piece(gl_renderer *renderer, const ingle_scene *scene,
                               const ingle_view *shown, run across, run down,
                               ingle_report *report) {
    gl_device *device = &renderer->device;
    int side = device->side;
    const gl_texture *piece =
        &renderer->textures[down.start / side * grid_columns(renderer->grid) + across.start / side];
    ingle_rect on_piece = {across.start % side, down.start % side, across.count, down.count};
    bool straight = across.straight && down.straight;
    if (straight) {
        ingle_gl_target(device, piece, on_piece);
    } else {
        ingle_gl_reserve(device, &renderer->canvas, across.span, down.span);
        ingle_gl_target(device, &renderer->canvas, (ingle_rect){0, 0, across.span, down.span});
    }
    ingle_gl_clear(device, ingle_scene_summarize(scene).background);
    device->work->pixels_drawn += (uint64_t)across.span * (uint64_t)down.span;
    ingle_rect area = {across.table[0], down.table[0], across.span, down.span};
    ingle_status status = ingle_batch_draw(&renderer->quads, device, scene, shown, area, report);
    if (status || straight) return status;
    ingle_gl_target(device, piece, on_piece);
    zoom(renderer, across, down);
    return INGLE_OK;
}

static ingle_status draw_viewport(gl_renderer *renderer, ingle_scene *scene, int viewport,
                                  ingle_report *report) {
    ingle_view shown;
    ingle_status status = ingle_scene_view(scene, viewport, &shown, report);
    if (status || ingle_rect_empty(shown.rect)) return status;
    ingle_rect rect = shown.rect;
    int side = renderer->device.side, right = rect.x + rect.width, bottom = rect.y + rect.height;
    for (int y = rect.y; y < bottom && !status;) {
        run down = run_from(shown.rows + (y - rect.y), y, bottom, side);
        for (int x = rect.x; x < right && !status;) {
            run across = run_from(shown.columns + (x - rect.x), x, right, side);
            status = draw_piece(renderer, scene, &shown, across, down, report);
            x += across.count;
        }
        y += down.count;
    }
    return status;
}

ingle_status ingle_gl_compose(gl_renderer *renderer, ingle_scene *scene, ingle_report *report) {
    ingle_scene_summary summary = ingle_scene_summarize(scene);
    for (int i = 0; i < piece_count(renderer->grid); i++) {
        const gl_texture *piece = &renderer->textures[i];
        ingle_gl_target(&renderer->device, piece, (ingle_rect){0, 0, piece->width, piece->height});
        ingle_gl_clear(&renderer->device, summary.background);
    }
    ingle_status status = INGLE_OK;
    for (int viewport = 1; viewport <= summary.viewport_count && !status; viewport++)
        status = draw_viewport(renderer, scene, viewport, report);
    return status;
}
