#include "hash.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

// FNV-1a
#define BASIS UINT64_C(0xcbf29ce484222325)
#define PRIME UINT64_C(0x100000001b3)

static uint64_t hash = BASIS;

ingle_report report;

void hash_bytes(const void *bytes, size_t count) {
    uint64_t running = hash;
    for (size_t i = 0; i < count; i++) running = (running ^ ((const uint8_t *)bytes)[i]) * PRIME;
    hash = running;
}

void hash_number(int64_t number) {
    for (int shift = 0; shift < 64; shift += 8)
        hash_bytes(&(uint8_t){(uint64_t)number >> shift}, 1);
}

void hash_surface(ingle_surface surface) {
    hash_number(surface.width);
    hash_number(surface.height);
    for (int y = 0; y < surface.height; y++)
        hash_bytes(ingle_surface_row(surface, y), surface.width);
}

void hash_palette(const ingle_palette *palette) {
    hash_bytes(palette, sizeof *palette);
}

void print_hash(const char *name) {
    printf("%016" PRIx64 " %s\n", hash, name);
    hash = BASIS;
}

void must(ingle_status status) {
    if (!status) return;
    fprintf(stderr, "%s: %s\n", ingle_status_text(status), report.message);
    exit(EXIT_FAILURE);
}
