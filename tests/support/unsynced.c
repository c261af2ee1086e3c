#include "tests/support/unsynced.h"

#include <fcntl.h>
#include <stdbool.h>
#include <sys/stat.h>
#include <unistd.h>

typedef struct {
    int64_t offset;
    GBytes *after; /* NULL for a truncation. */
    GBytes *before;
    int64_t size_before;
} change_t;

struct unsynced {
    int descriptor;
    GArray *changes;
};

static void change_clear(void *data)
{
    change_t *change = data;
    g_clear_pointer(&change->after, g_bytes_unref);
    g_bytes_unref(change->before);
}

unsynced_t *unsynced_new(const char *path)
{
    unsynced_t *writes = g_new(unsynced_t, 1);
    writes->descriptor = open(path, O_RDWR | O_CLOEXEC);
    g_assert(writes->descriptor >= 0);
    writes->changes = g_array_new(false, false, sizeof(change_t));
    g_array_set_clear_func(writes->changes, change_clear);
    return writes;
}

void unsynced_free(unsynced_t *writes)
{
    close(writes->descriptor);
    g_array_unref(writes->changes);
    g_free(writes);
}

void unsynced_note(unsynced_t *writes, int64_t offset, const void *bytes, size_t size)
{
    struct stat status;
    fstat(writes->descriptor, &status);
    size_t beyond = (size_t)MAX(status.st_size - offset, 0);
    size_t overwritten = bytes != NULL ? MIN(size, beyond) : beyond;
    void *before = g_malloc(overwritten);
    g_assert(overwritten == 0 ||
             pread(writes->descriptor, before, overwritten, offset) == (ssize_t)overwritten);
    change_t change = {.offset = offset,
                       .after = bytes != NULL ? g_bytes_new(bytes, size) : NULL,
                       .before = g_bytes_new_take(before, overwritten),
                       .size_before = status.st_size};
    g_array_append_val(writes->changes, change);
}

static void put(const unsynced_t *writes, int64_t offset, GBytes *bytes)
{
    size_t size = 0;
    const void *data = g_bytes_get_data(bytes, &size);
    g_assert(size == 0 || pwrite(writes->descriptor, data, size, offset) == (ssize_t)size);
}

size_t unsynced_lose_some(unsynced_t *writes, GRand *random)
{
    for (guint i = writes->changes->len; i > 0; i--) {
        const change_t *change = &g_array_index(writes->changes, change_t, i - 1);
        g_assert(ftruncate(writes->descriptor, change->size_before) == 0);
        put(writes, change->offset, change->before);
    }
    /* The disk may have stored none, all, or any of them, in no particular order. */
    double share_kept = g_rand_int_range(random, 0, 5) / 4.0;
    size_t lost = 0;
    for (guint i = 0; i < writes->changes->len; i++) {
        const change_t *change = &g_array_index(writes->changes, change_t, i);
        if (g_rand_double(random) >= share_kept) {
            lost++;
        } else if (change->after != NULL) {
            put(writes, change->offset, change->after);
        } else {
            g_assert(ftruncate(writes->descriptor, change->offset) == 0);
        }
    }
    return lost;
}
