/* Players waking and sleeping. A character is always in a room; it is awake while a gateway's
 * session is attached to it, and nobody sees it while it sleeps. One that loses its session in a
 * fight lingers for a grace time before it sleeps. */
#pragma once

#include "actors/room/family.h"

void presence_attach(room_t *room, const char *gateway, const Warren__Attach *attach, step_t *step);
void presence_detach(room_t *room, const char *gateway, uint64_t session, step_t *step);

/* Wakes a player before the eyes of the room. The caller sends the player's own snapshot, and then
 * tells the families. */
void presence_wake(room_t *room, entity_t *player, presence_t presence, const passage_t *passage,
                   step_t *step);

/* Puts a player who is present to sleep before the eyes of the room. The families have been told.
 */
void presence_withdraw(room_t *room, entity_t *player, const passage_t *passage, step_t *step);

/* The player's session has ended. */
void presence_disconnect(room_t *room, entity_t *player, step_t *step);

/* Whether `player`, which may be NULL, is attached to that session. */
bool presence_is(const entity_t *player, const char *gateway, uint64_t session);

/* Tells a session that it does not have the player: it has been replaced, or must look again. */
void presence_disown(const entity_t *player, const char *gateway, uint64_t session, uint64_t login,
                     step_t *step);

/* A player's presence as it travels, in the step's scratch memory, and back again. */
Warren__Presence *presence_describe(const entity_t *player, step_t *step);
presence_t presence_from(const Warren__Presence *carried);

/* Disconnects the players whose gateway cannot be reached. */
void presence_drop_unreachable(room_t *room, step_t *step);

/* Ends grace times. Now and then, finds sessions and gateways that ended without a word. */
void presence_wake_timers(room_t *room, step_t *step);
int64_t presence_deadline_ms(const room_t *room);
