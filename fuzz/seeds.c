#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>

#include "fuzz.h"

void save_seed(const char *target, const char *name, const void *data, size_t size) {
    char path[512];
    snprintf(path, sizeof path, "%s/%s", target, name);
    mkdir(target, 0777);
    FILE *stream = fopen(path, "wb");
    if (stream && fwrite(data, 1, size, stream) == size && !fclose(stream)) return;
    perror(path);
    exit(1);
}
