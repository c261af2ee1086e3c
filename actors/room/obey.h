/* The operator's orders that change a room or a player in it. Each answers the desk, and is obeyed
 * once however often it comes. NOT_FOUND means that the player is not in this room now. */
#pragma once

#include "actors/room/room.h"

/* A request, and the desk that waits for its answer. */
typedef struct {
    const char *desk;
    const Warren__AdminRequest *request;
} directive_t;

void obey_teleport(room_t *room, directive_t directive, step_t *step);
void obey_spawn_now(room_t *room, directive_t directive, step_t *step);
void obey_reset_room(room_t *room, directive_t directive, step_t *step);
void obey_give(room_t *room, directive_t directive, step_t *step);
void obey_flag_room(room_t *room, directive_t directive, step_t *step);
void obey_rights(room_t *room, directive_t directive, step_t *step);
void obey_set_variable(room_t *room, directive_t directive, step_t *step);
void obey_place_object(room_t *room, directive_t directive, step_t *step);
void obey_remove_object(room_t *room, directive_t directive, step_t *step);
void obey_list_objects(room_t *room, directive_t directive, step_t *step);

/* By its id, or by its tag among the room's objects, which it lays if need be. NULL if absent. */
entity_t *obey_find_entity(room_t *room, const char *id, step_t *step);

/* --- What the orders share. An order is the player's; or the room's, if `player` is NULL. --- */

#define OBEY_OTHER_FILES "The world's files on that shard do not have it."
#define OBEY_NO_LONGER_HERE "It is no longer in its room: it was picked up or removed."

void obey_answer(directive_t directive, Warren__Code code, const char *message, step_t *step);

/* Answers an order that has been obeyed already, and returns whether it was. */
bool obey_answers_repeat(const room_t *room, const entity_t *player, directive_t directive,
                         step_t *step);

/* Notes that it has been obeyed, and answers. */
void obey_conclude(room_t *room, entity_t *player, directive_t directive, step_t *step);

/* The same two, for an order that makes an entity. The second does not answer. */
bool obey_answers_with_made(const room_t *room, char *template, directive_t directive,
                            step_t *step);
void obey_note_made(room_t *room, directive_t directive, char *id, step_t *step);
