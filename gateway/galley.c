#include "gateway/galley.h"

#include <assert.h>

void galley_mark(galley_t *galley, tint_t tint, wrapping_t wrapping)
{
    assert(galley->count < GALLEY_MARKS_MAX); /* No renderer marks in a loop. */
    galley->marks[galley->count++] = (mark_t){galley->text->len, tint, wrapping};
}
