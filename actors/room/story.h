/* Tells players what has happened, as one event that has the words and the new state of things.
 *
 * The pattern is always Warren's own text, never a player's or a world's. In it:
 *
 *   $A $T   the actor and the target: a name, or "you"     $a $t   "the rat's", or "your"
 *   $I      the thing, with its quantity                   $N      the amount
 *   $W      `words`, as they are
 *   {x|y}   x if the reader is the actor, else y           [x|y]   the same for the target
 *
 * So "$A {hit|hits} $T for $N." reads "You hit a rat for 3." and "A rat hits you for 3." */
#pragma once

#include "actors/room/entity.h"

/* Only `kind` is needed. Every entity named goes out in its new state, or as removed if it is gone,
 * so tell a story after the change. */
typedef struct {
    const char *kind;    /* docs/protocol.md lists them. */
    const char *pattern; /* NULL to say nothing. */
    const char *text;    /* Or else a script's words, which all read just as they are. */
    const char *data;    /* JSON. */
    const entity_t *actor;
    const entity_t *target;
    const entity_t *thing;
    entity_list_t others;
    int64_t amount;
    const char *words;
    const char *key;
    Warren__ExitView *exit;
    Warren__GameView *game;
} story_t;

/* To all who are awake. */
void story_tell(room_t *room, const story_t *story, step_t *step);

/* To one player, if awake. */
void story_tell_only(entity_t *player, const story_t *story, step_t *step);

/* An item's name with its modifier, as in "a keen dagger"; or a being's name. */
char *story_name(const entity_t *entity, step_t *step);

/* `text`, which is not empty, with its first letter in upper case. */
char *story_capitalize(const char *text, step_t *step);
