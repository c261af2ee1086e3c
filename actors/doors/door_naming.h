/* Which doors a player means: "north", "gate", "gate north", "north gate" or "2.gate".
 *
 * A door answers to its name and its exit's keywords. If none does, any answers to "door". */
#pragma once

#include "actors/verbs/naming.h"

/* In a step's scratch memory. */
typedef struct {
    const Warren__ExitDef **exits;
    size_t count;
} door_list_t;

/* More than one if the phrase does not tell them apart. */
door_list_t doors_named(const phrase_t *phrase, const room_t *room);
