/* Goods that an effect or a script hands out. */
#pragma once

#include "actors/room/goods.h"

/* Why they do not all fit, as a sentence for a player; or NULL. A NULL `holder` is the floor. */
const char *grant_objection(const room_t *room, const goods_t *goods, const entity_t *holder);

/* As goods_grant, and it tells the room. */
entity_list_t grant_and_tell(room_t *room, const goods_t *goods, entity_t *holder, cause_t cause,
                             chance_t *chance, step_t *step);
