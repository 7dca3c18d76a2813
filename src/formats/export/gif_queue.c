#include "gif_queue.h"

#include <stdlib.h>
#include <string.h>

#include "gif_blocks.h"

enum {
    /// More than a batch, so that the least recently used is never one that the batch needs.
    CACHED = 2 * MAX_BATCH,
    /// Longer codes are not kept, which bounds the cache.
    MAX_CACHED_SIZE = 1 << 20,
    /// A larger image is compressed on the caller's thread, where progress can cancel it.
    MAX_QUICK_PIXELS = 1 << 24,
};

/// The codes of an image in which only colours changed.
typedef struct {
    int64_t still, used;
    ingle_rect rect;
    gif_coding coding;
    lzw_stream codes;
} cached_codes;

typedef struct {
    gif_image image;
    lzw_encoder *encoder;
    lzw_stream own_codes;
    cached_codes *cached;
    bool known;  ///< `cached` holds its codes already, or will once an earlier entry is compressed.
    ingle_status status;
} entry;

struct gif_queue {
    exporter *owner;
    int count;
    int64_t pushed;
    cached_codes cache[CACHED];
    entry entries[];
};

gif_queue *ingle_gif_queue_new(exporter *owner) {
    gif_queue *queue = calloc(1, sizeof *queue + (size_t)owner->batch * sizeof(entry));
    if (queue) queue->owner = owner;
    return queue;
}

gif_image *ingle_gif_queue_next(gif_queue *queue) {
    const exporter *owner = queue->owner;
    gif_image *image = &queue->entries[queue->count].image;
    size_t count = (size_t)owner->width * (size_t)owner->height;
    if (!image->pixels) image->pixels = malloc(2 * count);
    if (!image->pixels) return NULL;
    image->shown = image->pixels + count;
    image->scale = owner->scale;
    return image;
}

static bool holds(const cached_codes *cached, const gif_image *image) {
    return cached->still == image->still &&
           !memcmp(&cached->rect, &image->rect, sizeof cached->rect) &&
           !memcmp(&cached->coding, &image->coding, sizeof cached->coding);
}

/// Finds the entry's codes in the cache, or a place there for them.
static void look_up(gif_queue *queue, entry *next) {
    const gif_image *image = &next->image;
    cached_codes *found = queue->cache;
    for (cached_codes *each = queue->cache; !next->known && each < queue->cache + CACHED; each++) {
        next->known = holds(each, image);
        if (next->known || each->used < found->used) found = each;
    }
    found->still = image->still;
    found->used = queue->pushed;
    found->rect = image->rect;
    found->coding = image->coding;
    next->cached = found;
}

ingle_status ingle_gif_queue_push(gif_queue *queue, ingle_report *report) {
    entry *next = &queue->entries[queue->count++];
    queue->pushed++;
    next->known = false;
    next->cached = NULL;
    if (next->image.still) look_up(queue, next);
    return queue->count < queue->owner->batch ? INGLE_OK : ingle_gif_queue_flush(queue, report);
}

static lzw_stream *codes_of(entry *each) {
    return each->cached ? &each->cached->codes : &each->own_codes;
}

static bool is_quick(const gif_image *image) {
    return (int64_t)image->rect.width * image->rect.height * image->scale * image->scale <=
           MAX_QUICK_PIXELS;
}

static ingle_status compress(entry *each, ingle_report *report) {
    if (each->known) return INGLE_OK;
    if (!each->encoder) each->encoder = ingle_lzw_new();
    if (!each->encoder) return ingle_no_memory(report);
    return ingle_gif_compress(&each->image, each->encoder, codes_of(each), report);
}

static void compress_entry(void *job, int index) {
    entry *each = &((gif_queue *)job)->entries[index];
    each->status = is_quick(&each->image) ? compress(each, NULL) : INGLE_OK;
}

ingle_status ingle_gif_queue_flush(gif_queue *queue, ingle_report *report) {
    entry *end = queue->entries + queue->count;
    ingle_workers_run(queue->owner->workers, compress_entry, queue, queue->count);
    queue->count = 0;
    for (entry *each = queue->entries; each < end; each++) {
        if (each->status) return ingle_no_memory(report);
        ingle_status status = is_quick(&each->image) ? INGLE_OK : compress(each, report);
        if (status) return status;
        ingle_gif_emit_image(&queue->owner->out, &each->image, codes_of(each));
    }
    for (entry *each = queue->entries; each < end; each++) {
        if (!each->cached || each->cached->codes.size <= MAX_CACHED_SIZE) continue;
        free(each->cached->codes.bytes);
        *each->cached = (cached_codes){0};
    }
    return INGLE_OK;
}

void ingle_gif_queue_free(gif_queue *queue) {
    if (!queue) return;
    for (int i = 0; i < CACHED; i++) free(queue->cache[i].codes.bytes);
    for (int i = 0; i < queue->owner->batch; i++) {
        free(queue->entries[i].image.pixels);
        free(queue->entries[i].encoder);
        free(queue->entries[i].own_codes.bytes);
    }
    free(queue);
}
