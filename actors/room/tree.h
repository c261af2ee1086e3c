/* Which entity holds which, and the queues and counts that follow from that. It is for room.c and
 * room_rows.c, and marks nothing for saving. */
#pragma once

#include "actors/room/room.h"

/* Adds a copy of `record`. The new entity has no holder, whichever its record names. */
entity_t *tree_add(room_t *room, const Warren__Entity *record);
void tree_free_entity(void *data);

/* With a NULL `holder`, the entity joins whichever of the room's queues its state calls for. So
 * unlink it before that state changes. */
void tree_link(room_t *room, entity_t *entity, entity_t *holder);
void tree_unlink(room_t *room, entity_t *entity);

/* An item whose holder is missing, or is inside it, gets NULL: it falls rather than be lost. */
entity_t *tree_named_holder(const room_t *room, const entity_t *entity);

/* Puts each of `entities`, which are linked and hold nothing, under the holder that it names. */
void tree_nest(room_t *room, GPtrArray *entities);
