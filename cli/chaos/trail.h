/* Where one bot can be, and after how many hops and deaths, by the world's map and the replies to
 * its moves.
 *
 * There may be several answers: a move or a teleport may be under way, and a room with a capacity
 * may turn a traveller back or send a sleeper to the start, and a bot that hears nothing for a
 * while may have died. A sighting only ever narrows them. One that fits none is a finding, and the
 * trail then goes on from there, so that a fault counts once. */
#pragma once

#include "cli/chaos/findings.h"
#include "content/world.h"
#include "messages/client.pb-c.h"

#include <stdbool.h>

typedef struct trail trail_t;

/* Borrows `world`, `findings` and `player`. */
trail_t *trail_new(const world_t *world, findings_t *findings, const char *player, const char *room,
                   uint64_t hops);
void trail_free(trail_t *trail);

void trail_begin_move(trail_t *trail, const char *direction);

/* Takes the move's reply. True if it acknowledges a change of room. */
bool trail_end_move(trail_t *trail, Warren__Code code);

/* The bot asks to use a pad, or else to walk, which may take it over one. Either can bring one
 * teleport, at any time until it leaves the room. */
void trail_begin_walk(trail_t *trail, bool is_to_a_pad);

/* The bot is told of its death. */
void trail_die(trail_t *trail);

/* The bot is shown to be in `room`. Only the admin desk shows `hops`, which is otherwise NULL.
 * True if it may have died, untold, since the last sighting. */
bool trail_see(trail_t *trail, const char *room, const uint64_t *hops);

/* The bot is shown how often it has ever died, which settles whether it did so untold. */
void trail_count_deaths(trail_t *trail, uint64_t deaths);

/* Where it was last seen. */
const Warren__RoomDef *trail_room(const trail_t *trail);
