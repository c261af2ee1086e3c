#include "content/circle/append.h"

#include <stdbool.h>
#include <string.h>

void *append_make_room(arena_t *arena, void *list, size_t count, size_t entry_size)
{
    if (count == 0) {
        return arena_alloc(arena, entry_size);
    }
    bool is_full = (count & (count - 1)) == 0;
    return is_full ? memcpy(arena_alloc(arena, 2 * count * entry_size), list, count * entry_size)
                   : list;
}
