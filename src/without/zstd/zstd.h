// Stands in for zstd in tiled/cells.c, the one file that includes it. That file's entry is renamed,
// so that without/zstd.c can refuse a layer in zstd before it gets there.

#ifndef INGLE_WITHOUT_ZSTD_H
#define INGLE_WITHOUT_ZSTD_H

#define ingle_tiled_read_cells ingle_tiled_read_other_cells

#define ZSTD_decompress(to, room, from, size) ((void)(from), (size))

#endif
