/* What the keepsakes share. Each `check` and `find` that fails has refused the deed. */
#pragma once

#include "actors/interactables/reach.h"
#include "actors/objects/object.h"
#include "actors/room/story.h"

/* Whether `id`, which may be NULL, is the player's. */
bool keepsake_is_player(const char *id, const entity_t *player);

/* What the action's target names, if it passes `suits` and is within reach. `noun` says what would
 * pass, as in "a trophy". */
entity_t *keepsake_find(deed_t *deed, reach_test_t suits, const char *noun);

/* Whether it is the player's own, or is placed in a room where the player has rights. */
bool keepsake_check_editing(deed_t *deed, const entity_t *item);

/* As object_edit, and it makes the step durable. */
Warren__ObjectState *keepsake_edit(deed_t *deed, entity_t *item);

/* Tells the room a story whose actor is the player, and whose thing is `item`. */
void keepsake_tell(deed_t *deed, const entity_t *item, story_t story);

/* Such as "2031-05-17" and "2031-05-17 09:30:00 UTC". */
char *keepsake_date(int64_t at_ms, step_t *step);
char *keepsake_moment(int64_t at_ms, step_t *step);
