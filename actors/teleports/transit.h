/* A player's teleport: how it begins, and all the ways in which it ends. phases.h has the middle.
 *
 * The record is part of the player, and the pad in use drives it with a task. Holds only keep
 * players out of each other's way: whatever becomes of one, nobody is lost or shut in. */
#pragma once

#include "actors/teleports/snag.h"

enum {
    TRANSIT_CHAIN_MAX = 8, /* Teleports in a row, each of which ends on the tile of the next. */
    TRANSIT_CALL_EVERY_MS = 500,
};

/* NULL unless `being`, which may be NULL, is a player in the middle of a teleport. */
const Warren__Transit *transit_of(const entity_t *being);

/* It borrows from the player. */
Warren__PadTicket transit_ticket(const entity_t *player);

/* The placed pad that the player is using in this room, and the reverse. Either may be NULL. */
entity_t *transit_pad(const room_t *room, const entity_t *player);
entity_t *transit_rider(const room_t *room, const entity_t *pad);

/* Whether the pad can be held for the ticket. A sleeper's teleport is ended to let it. */
bool transit_make_way(room_t *room, entity_t *pad, const Warren__PadTicket *ticket, step_t *step);

/* What keeps a player from going by a pad just now. */
snag_t transit_hindrance(const room_t *room, const entity_t *player, step_t *step);

/* On a snag the player is as before, and has not been told. */
snag_t transit_begin(room_t *room, entity_t *player, entity_t *pad, uint32_t chained, step_t *step);

/* Calls the far pad again. It may end the teleport. */
void transit_call(room_t *room, entity_t *player, step_t *step);
void transit_on_answer(room_t *room, const char *far_room, const Warren__PadAnswer *answer,
                       step_t *step);

/* Each of these frees both pads, and puts the player where they can walk. The last is for one who
 * is leaving or asleep, and says nothing. */
void transit_finish(room_t *room, entity_t *player, step_t *step);
void transit_fail(room_t *room, entity_t *player, snag_t snag, step_t *step);
void transit_abandon(room_t *room, entity_t *player, step_t *step);
