#include "messages/nearest.h"

#include <glib.h>
#include <stdbool.h>
#include <string.h>

enum {
    WORD_BYTES_MAX = 128,
    SHORT_WORD_BYTES = 4,
};

static bool same_letter(char a, char b)
{
    return g_ascii_tolower(a) == g_ascii_tolower(b);
}

/* Counts insertions, deletions, changes and swaps of neighbours, and gives up past `limit`. */
static size_t edit_distance(const char *a, size_t a_size, const char *b, size_t b_size,
                            size_t limit)
{
    size_t rows[3][WORD_BYTES_MAX + 1];
    for (size_t j = 0; j <= b_size; j++) {
        rows[0][j] = j;
    }
    for (size_t i = 1; i <= a_size; i++) {
        size_t *row = rows[i % 3];
        const size_t *above = rows[(i - 1) % 3];
        size_t least = i;
        row[0] = i;
        for (size_t j = 1; j <= b_size; j++) {
            size_t changed = above[j - 1] + (same_letter(a[i - 1], b[j - 1]) ? 0 : 1);
            row[j] = MIN(changed, MIN(above[j], row[j - 1]) + 1);
            if (i > 1 && j > 1 && same_letter(a[i - 1], b[j - 2]) &&
                same_letter(a[i - 2], b[j - 1])) {
                row[j] = MIN(row[j], rows[(i - 2) % 3][j - 2] + 1);
            }
            least = MIN(least, row[j]);
        }
        if (least > limit) {
            return least;
        }
    }
    return rows[a_size % 3][b_size];
}

void nearest_offer(nearest_t *nearest, const char *candidate)
{
    size_t typed_size = strnlen(nearest->typed, WORD_BYTES_MAX + 1);
    size_t size = strnlen(candidate, WORD_BYTES_MAX + 1);
    if (typed_size == 0 || typed_size > WORD_BYTES_MAX || size > WORD_BYTES_MAX) {
        return;
    }
    size_t limit = typed_size <= SHORT_WORD_BYTES ? 1 : 2;
    size_t distance = 0;
    if (g_ascii_strncasecmp(nearest->typed, candidate, typed_size) == 0) {
        distance = size - typed_size;
    } else {
        distance = edit_distance(nearest->typed, typed_size, candidate, size, limit);
        if (distance > limit) {
            return;
        }
    }
    /* People seldom get the first letter wrong, so it settles a tie. */
    distance = 2 * distance + (same_letter(nearest->typed[0], candidate[0]) ? 0 : 1);
    if (nearest->best == NULL || distance < nearest->distance) {
        nearest->best = candidate;
        nearest->distance = distance;
    }
}
