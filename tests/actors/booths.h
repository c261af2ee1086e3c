/* A world of teleport pads, in which everybody has rights and carries two pads.
 *
 * The `hall`, where players start, has a red booth. Its partner, the blue booth, is in the `tower`,
 * on the other shard. Both are at 4,0 and face west. From the hall the tower is north, and the
 * `den`, on the hall's shard, is south. The `loft` is up from the tower, and has no floor.
 *
 * `spawn now` brings a creature to the hall or the tower: `hall-moth` is harmless, `hall-wasp`
 * attacks, and `tower-ogre` kills at once. The dead return to the den. */
#pragma once

#include "tests/support/inspect.h"
#include "tests/support/pit.h"

enum {
    BOOTHS_LEASE_MS = 30000,
    BOOTHS_TRIP_MS = 10000, /* More than any one teleport takes. */
};

/* Each part is YAML for the inside of a flow collection, or NULL. */
typedef struct {
    const char *hall_objects; /* Beside the red booth. */
    const char *tower;        /* More of the room's fields. */
    const char *tower_objects;
    const char *blue; /* Where the blue booth is, in place of the usual. */
    const char *loft_objects;
} booths_t;

stage_t *booths_new(booths_t booths);

/* From `state entity`, in lower case. It is empty when the player is not teleporting. */
char *booths_phase(stage_t *stage, const char *player_id);
void booths_await_phase(stage_t *stage, const char *player_id, const char *phase);
bool booths_is_in(stage_t *stage, const char *player_id, const char *room);

/* Has the operator move a player. */
void booths_send(puppet_t *player, const char *room);

/* Uses a pad, waits until the teleport is over, and asserts that it ended in `room`. Returns what
 * the player read. */
const char *booths_ride(puppet_t *player, const char *pad, const char *room);

/* Asserts that the player can walk, and does. */
void booths_assert_free_to_walk(puppet_t *player);
