#include "bench/peers.h"

#define GATHER_MS "50"

static process_t *start_with(const venue_t *venue, const char *gather_ms, GError **error)
{
    const char *argv[] = {arena_printf(venue->arena, "%s/bench-floor", venue->programs), gather_ms,
                          NULL};
    return process_start(argv, venue->core, venue->log_path, error);
}

static process_t *start(const venue_t *venue, GError **error)
{
    return start_with(venue, NULL, error);
}

static process_t *start_gathered(const venue_t *venue, GError **error)
{
    return start_with(venue, GATHER_MS, error);
}

static const char *path(const venue_t *venue, uint32_t player)
{
    return arena_printf(venue->arena, "/%u", player / venue->per_room);
}

const peer_t peer_floor = {.name = "floor", .start = start, .path = path, .say = peer_warren_say};

const peer_t peer_gathered = {
    .name = "gathered", .start = start_gathered, .path = path, .say = peer_warren_say};
