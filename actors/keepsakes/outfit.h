/* What players and mannequins wear, for the look of it. An outfit may be NULL, for a bare one. */
#pragma once

#include "actors/room/entity.h"

const char *outfit_gender(const Warren__Outfit *outfit);

/* Such as "a red coat, boots"; or NULL if there are none. */
char *outfit_clothes(const Warren__Outfit *outfit, step_t *step);

/* A line for `look`, or NULL if the player has never chosen anything. */
char *outfit_describe(const entity_t *player, step_t *step);

/* A copy in the step's scratch memory, or NULL. */
Warren__Outfit *outfit_view(const Warren__Outfit *outfit, step_t *step);

/* Replaces the outfit of a record with a copy of `model`, which is another. */
void outfit_store(Warren__Outfit **field, const Warren__Outfit *model);
