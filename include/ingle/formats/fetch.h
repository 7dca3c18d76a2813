// Files that come from somewhere other than the file system, such as a game's archive.

#ifndef INGLE_FORMATS_FETCH_H
#define INGLE_FORMATS_FETCH_H

#include <ingle/core/status.h>

#ifdef __cplusplus
extern "C" {
#endif

/// Gives the bytes of a file. They must last until the call that asked for them returns.
typedef ingle_status ingle_fetcher(void *user, const char *path, const void **data, size_t *size,
                                   ingle_report *report);

#ifdef __cplusplus
}
#endif

#endif
