// Arrays that grow.

#ifndef INGLE_LIST_H
#define INGLE_LIST_H

#include <ingle/core/status.h>

#include <stdlib.h>

/// The type of a list. Zeroed, it is empty; `free` its items.
#define LIST(type)                                                                                 \
    struct {                                                                                       \
        type *items;                                                                               \
        int count, room;                                                                           \
    }

/// Makes room for `more` items after the last, and says whether it could. Items may move.
#define LIST_RESERVE(list, more)                                                                   \
    ((list).room - (list).count >= (more) ||                                                       \
     ((list).items = list_grown((list).items, &(list).room, (int64_t)(list).count + (more),        \
                                sizeof *(list).items),                                             \
      (list).room - (list).count >= (more)))

/// Appends an item, and says whether there was the memory.
#define LIST_ADD(list, ...)                                                                        \
    (LIST_RESERVE(list, 1) && ((list).items[(list).count++] = (__VA_ARGS__), true))

/// Gives `items` with room for `wanted`, or as they were if that cannot be had.
static inline void *list_grown(void *items, int *room, int64_t wanted, size_t size) {
    int64_t doubled = *room < 4 ? 8 : 2 * (int64_t)*room;
    if (wanted < doubled) wanted = doubled;
    if (wanted > INT_MAX || (uint64_t)wanted > SIZE_MAX / size) return items;
    void *grown = realloc(items, (size_t)wanted * size);
    if (!grown) return items;
    *room = (int)wanted;
    return grown;
}

#endif
