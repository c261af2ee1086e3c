/* What the verbs that arrange furniture share. Each function that fails has refused the deed. */
#pragma once

#include "actors/objects/object.h"
#include "actors/verbs/verb.h"

/* The placed piece that the action's target names: by words, by id, or as a tile such as "3 4".
 * With `at_tile`, the action's own tile says where to look. The highest piece of a tile is first.
 */
entity_t *pieces_find(deed_t *deed, bool at_tile);

bool pieces_check_rights(deed_t *deed);

/* Whether its behavior lets it be lifted just now. */
bool pieces_check_lifting(deed_t *deed, const entity_t *piece);

/* Where a piece stood, for settling what stood on it once it has gone. */
typedef struct {
    area_t area; /* Empty if it had no spot. */
    int32_t height;
} vacancy_t;

vacancy_t pieces_vacancy(const entity_t *piece);
void pieces_settle(room_t *room, vacancy_t vacancy, step_t *step);

/* As object_take_down, and what stood on it settles. */
void pieces_take_down(room_t *room, entity_t *piece, step_t *step);
