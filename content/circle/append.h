/* Lists that grow in an arena: a pointer and a count, both zero at first. */
#pragma once

#include "messages/arena.h"

/* `list`, or a larger copy of it, with room for a zeroed entry after the first `count`. */
void *append_make_room(arena_t *arena, void *list, size_t count, size_t entry_size);

/* The address of a new, zeroed last entry. Earlier entries may move. */
#define APPEND(arena, list, count) \
    ((list) = append_make_room(arena, list, count, sizeof(*(list))), &(list)[(count)++])
