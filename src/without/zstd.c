// A build without zstd reads a map's layers in every other encoding.

#include <string.h>

#include "formats/tiled/loader.h"
#include "without.h"

/// The function of cells.c, as zstd/zstd.h renames it.
bool ingle_tiled_read_other_cells(loader *in, json_t *layer, json_t *holder, uint32_t *cells,
                                  int count);

bool ingle_tiled_read_cells(loader *in, json_t *layer, json_t *holder, uint32_t *cells, int count) {
    if (strcmp(ingle_tiled_text(layer, "compression", ""), "zstd") != 0)
        return ingle_tiled_read_other_cells(in, layer, holder, cells, count);
    return stick(in, left_out(in->report, "reading a layer in zstd", "INGLE_WITH_ZSTD"));
}
