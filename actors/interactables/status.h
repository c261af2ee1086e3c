/* An object's status, lock and uses. */
#pragma once

#include "actors/room/story.h"

/* Such as "open" or "used up". NULL for a number that is no status. */
const char *status_name(Warren__Object__Status status);

/* Whether it is used up or broken. */
bool status_is_spent(const entity_t *object);

/* These two are durable, and tell nobody. */
void status_set(room_t *room, entity_t *object, Warren__Object__Status status, step_t *step);
void status_set_lock(room_t *room, entity_t *object, bool is_locked, step_t *step);

/* Tells a story whose `thing` has changed, with its new status as the amount. What an unlocked
 * container holds comes into view, and those who stand on the object are re-seated. */
void status_tell(room_t *room, story_t story, step_t *step);

/* A word or two for a list of things. NULL if there is nothing to remark on. */
const char *status_in_brief(const entity_t *object);

/* Its status, lock and uses as a sentence. NULL if there is nothing to say. */
char *status_describe(const entity_t *object, step_t *step);
