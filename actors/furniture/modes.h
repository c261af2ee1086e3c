/* What the basic behaviors share: a mode, and telling the room of a new one. */
#pragma once

#include "actors/objects/object.h"
#include "actors/room/story.h"

/* From 0, and below the template's `modes`, whatever is stored. */
int32_t modes_current(const entity_t *object);
int32_t modes_next(const entity_t *object);

/* Sets the mode durably, and tells the story, whose `thing` is the object. */
void modes_change(room_t *room, entity_t *object, int32_t mode, story_t story, step_t *step);

/* A height in units, as in "1.25". */
char *modes_height_words(int32_t steps, step_t *step);
