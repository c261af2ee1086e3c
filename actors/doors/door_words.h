/* How doors are spoken of. Every `exit` has a door, and texts are in the step's scratch memory. */
#pragma once

#include "actors/room/room.h"

/* One way for a door to change. */
typedef struct {
    const char *pattern; /* Of a story, whose words are the door's name. */
    const char *participle;
} door_deed_t;

/* What takes a door from one status to another. */
const door_deed_t *door_words_deed(Warren__DoorStatus before, Warren__DoorStatus after);

const char *door_words_status(Warren__DoorStatus status);

/* The door's name, with its direction if another of the room's doors has the same. */
const char *door_words_name(const room_t *room, const Warren__ExitDef *exit, step_t *step);

/* "The gate is `how`." */
const char *door_words_sentence(const room_t *room, const Warren__ExitDef *exit, const char *how,
                                step_t *step);

/* Such as "The gate is locked." */
const char *door_words_state(const room_t *room, const Warren__ExitDef *exit, step_t *step);
