#include "bench/peers.h"

static process_t *start(const venue_t *venue, GError **error)
{
    const char *argv[] = {arena_printf(venue->arena, "%s/bench-floor", venue->programs), NULL};
    return process_start(argv, venue->core, venue->log_path, error);
}

static const char *path(const venue_t *venue, uint32_t player)
{
    return arena_printf(venue->arena, "/%u", player / venue->per_room);
}

const peer_t peer_floor = {.name = "floor", .start = start, .path = path, .say = peer_warren_say};
