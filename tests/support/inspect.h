/* What the operator sees of a stage's rooms and entities. The caller owns each result. */
#pragma once

#include "tests/support/stage.h"

/* The `room` of `state room`, and the `entity` of `state entity`. Each asserts that it worked. */
json_t *inspect_room(stage_t *stage, const char *id);
json_t *inspect_entity(stage_t *stage, const char *id);

/* The ids of what stands or lies in a room and has that template, in order. */
GStrv inspect_ids(stage_t *stage, const char *room, const char *template);

/* The units of them. */
json_int_t inspect_count(stage_t *stage, const char *room, const char *template);
