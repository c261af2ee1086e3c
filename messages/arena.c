#include "messages/arena.h"

#include <stdbool.h>
#include <stdint.h>
#include <string.h>

enum {
    BLOCK_BYTES = 32 * 1024,
    ALIGNMENT = 8,
};

/* ASan sees an overrun, or a use after a reset, only where each allocation is a block of its own.
 */
#ifdef ARENA_BLOCK_FOR_EACH
static const bool has_block_for_each = true;
#else
static const bool has_block_for_each = false;
#endif

struct arena {
    uint8_t *next;
    size_t left;
    GPtrArray *extra_blocks;
    _Alignas(ALIGNMENT) uint8_t first_block[BLOCK_BYTES];
};

arena_t *arena_new(void)
{
    arena_t *arena = g_new(arena_t, 1);
    arena->extra_blocks = g_ptr_array_new_with_free_func(g_free);
    arena_reset(arena);
    return arena;
}

void arena_free(arena_t *arena)
{
    if (arena != NULL) {
        g_ptr_array_unref(arena->extra_blocks);
        g_free(arena);
    }
}

static void *add_block(arena_t *arena, size_t size)
{
    void *block = g_malloc(size);
    g_ptr_array_add(arena->extra_blocks, block);
    return block;
}

G_GNUC_NO_INLINE static void *alloc_in_new_block(arena_t *arena, size_t size)
{
    if (size > BLOCK_BYTES / 4) {
        return add_block(arena, size);
    }
    uint8_t *block = add_block(arena, BLOCK_BYTES);
    arena->next = block + size;
    arena->left = BLOCK_BYTES - size;
    return block;
}

void *arena_alloc_raw(arena_t *arena, size_t size)
{
    if (has_block_for_each) {
        return add_block(arena, MAX(size, 1));
    }
    /* Never zero, so that each allocation has an address of its own. */
    size = (MAX(size, 1) + ALIGNMENT - 1) / ALIGNMENT * ALIGNMENT;
    if (size > arena->left) {
        return alloc_in_new_block(arena, size);
    }
    void *memory = arena->next;
    arena->next += size;
    arena->left -= size;
    return memory;
}

void *arena_alloc(arena_t *arena, size_t size)
{
    return memset(arena_alloc_raw(arena, size), 0, size);
}

char *arena_strdup(arena_t *arena, const char *text)
{
    size_t size = strlen(text) + 1;
    return memcpy(arena_alloc_raw(arena, size), text, size);
}

char *arena_printf(arena_t *arena, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    return arena_strdup(arena, text);
}

void arena_reset(arena_t *arena)
{
    if (arena->extra_blocks->len > 0) {
        g_ptr_array_set_size(arena->extra_blocks, 0);
    }
    arena->next = arena->first_block;
    arena->left = BLOCK_BYTES;
}
