/* Rendered text, with marks that say how each stretch of its lines should look. The marks are kept
 * beside the text, so nothing that a player or a world writes can pass for one. */
#pragma once

#include <glib.h>

typedef enum {
    TINT_NONE,
    TINT_TITLE,
    TINT_EXITS,
    TINT_SPEECH,
    TINT_TELL,
    TINT_CHANNEL,
    TINT_FIGHT,
    TINT_DANGER,
    TINT_REFUSAL,
    TINT_NOTICE,
    TINT_COUNT,
} tint_t;

/* What becomes of a line that is too wide. */
typedef enum {
    WRAP_LINES, /* It wraps, and keeps its indent. */
    WRAP_PROSE, /* It wraps, and its paragraph's next lines run on. Drawings are left alone. */
    WRAP_TABLE, /* It wraps within its second column, which follows two spaces. */
    WRAP_NEVER, /* Nothing. */
} wrapping_t;

enum {
    GALLEY_MARKS_MAX = 8
};

typedef struct {
    size_t start;
    tint_t tint;
    wrapping_t wrapping;
} mark_t;

typedef struct {
    GString *text;
    mark_t marks[GALLEY_MARKS_MAX];
    size_t count;
} galley_t;

/* For the lines that are appended from now on. */
void galley_mark(galley_t *galley, tint_t tint, wrapping_t wrapping);
