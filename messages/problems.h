/* What is wrong with some files, and where each value that was read from them came from.
 *
 * A value is known by its address: that of a message, or of a field or list entry inside one. */
#pragma once

#include <glib.h>
#include <jansson.h>
#include <stdbool.h>
#include <stdint.h>

enum {
    PROBLEMS_MAX = 100000 /* One more says that the list stops there. */
};

typedef struct {
    const char *file;
    uint32_t line; /* From 1. It is 0 for a file or folder as a whole. */
} place_t;

typedef struct problems problems_t;

problems_t *problems_new(void);
void problems_free(problems_t *problems);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(problems_t, problems_free)

/* A copy of `path` that lasts as long as `problems`, as the file of every place must. */
const char *problems_keep_path(problems_t *problems, const char *path);

void problems_add(problems_t *problems, place_t place, const char *format, ...) G_GNUC_PRINTF(3, 4);

/* A value that is not `sound` has had its problem reported, and holds nothing of use. */
void problems_set_origin(problems_t *problems, const void *value, place_t place, bool sound);
place_t problems_origin(problems_t *problems, const void *value);
bool problems_is_sound(problems_t *problems, const void *value);

/* Adds a problem at the origin of `value`, unless the value has one already. */
void problems_add_at(problems_t *problems, const void *value, const char *format, ...)
    G_GNUC_PRINTF(3, 4);

size_t problems_count(const problems_t *problems);

/* An array of objects with `file`, `line` and `message`, in order. The caller owns it. */
json_t *problems_to_json(problems_t *problems);

/* True if there are none. Otherwise the error has them all, one `file:line: message` a line. */
bool problems_none(problems_t *problems, GError **error);

/* A copy of `text` that is safe to show: valid UTF-8, with control characters spelled out. */
char *problems_printable(const char *text);
