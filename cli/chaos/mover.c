#include "cli/chaos/mover.h"

#include "cli/admin_client.h"
#include "cli/load/routine.h"

#include <stdatomic.h>

enum {
    REST_MS = 200,
    ZONE_ONE_IN = 4,
};

/* One thread, with one kind of order. */
typedef struct {
    const nodes_t *nodes;
    uint32_t shards;
    GRand *dice;
    routine_t *routine;
    const Warren__RoomDef *_Atomic suggested;
    _Atomic uint32_t confirmed;
} clerk_t;

struct mover {
    clerk_t moves;
    clerk_t resets;
};

static uint32_t pick_shard(clerk_t *clerk)
{
    return (uint32_t)g_rand_int_range(clerk->dice, 0, (int32_t)clerk->shards);
}

static void order(clerk_t *clerk, const Warren__AdminRequest *request)
{
    admin_target_t desk = {.bus = (char *)nodes_bus(clerk->nodes, pick_shard(clerk)),
                           .key_file = nodes_target(clerk->nodes)->key_file};
    g_autoptr(admin_client_t) admin = admin_client_connect_to(&desk, NULL);
    g_autoptr(arena_t) arena = arena_new();
    const Warren__AdminReply *reply =
        admin != NULL ? admin_client_call(admin, request, arena, NULL) : NULL;
    clerk->confirmed += reply != NULL && (reply->body_case != WARREN__ADMIN_REPLY__BODY_MOVES ||
                                          reply->moves->moved > 0);
}

static void move_something(void *context)
{
    clerk_t *clerk = context;
    const Warren__RoomDef *room = atomic_exchange(&clerk->suggested, NULL);
    if (room == NULL) {
        return;
    }
    Warren__Move move = WARREN__MOVE__INIT;
    move.shard = pick_shard(clerk);
    Warren__AdminRequest request = WARREN__ADMIN_REQUEST__INIT;
    if (g_rand_int_range(clerk->dice, 0, ZONE_ONE_IN) == 0) {
        move.id = room->zone;
        request.body_case = WARREN__ADMIN_REQUEST__BODY_MOVE_ZONE;
        request.move_zone = &move;
    } else {
        move.id = room->id;
        request.body_case = WARREN__ADMIN_REQUEST__BODY_MOVE_ROOM;
        request.move_room = &move;
    }
    order(clerk, &request);
}

static void reset_something(void *context)
{
    clerk_t *clerk = context;
    const Warren__RoomDef *room = atomic_exchange(&clerk->suggested, NULL);
    if (room != NULL) {
        Warren__AdminRequest request = WARREN__ADMIN_REQUEST__INIT;
        request.body_case = WARREN__ADMIN_REQUEST__BODY_RESET_ROOM;
        request.reset_room = room->id;
        order(clerk, &request);
    }
}

static bool start_clerk(clerk_t *clerk, void (*chore)(void *context), uint32_t seed, GError **error)
{
    clerk->dice = g_rand_new_with_seed(seed);
    clerk->routine = routine_start(chore, clerk, REST_MS, error);
    return clerk->routine != NULL;
}

static void stop_clerk(clerk_t *clerk)
{
    g_clear_pointer(&clerk->routine, routine_stop);
    g_clear_pointer(&clerk->dice, g_rand_free);
}

mover_t *mover_start(const nodes_t *nodes, uint32_t shards, uint32_t seed, GError **error)
{
    mover_t *mover = g_new(mover_t, 1);
    *mover = (mover_t){.moves = {.nodes = nodes, .shards = shards},
                       .resets = {.nodes = nodes, .shards = shards}};
    if (!start_clerk(&mover->moves, move_something, seed, error) ||
        !start_clerk(&mover->resets, reset_something, ~seed, error)) {
        mover_stop(mover);
        return NULL;
    }
    return mover;
}

mover_counts_t mover_stop(mover_t *mover)
{
    stop_clerk(&mover->moves);
    stop_clerk(&mover->resets);
    mover_counts_t counts = mover_counts(mover);
    g_free(mover);
    return counts;
}

void mover_suggest(mover_t *mover, const Warren__RoomDef *room)
{
    mover->moves.suggested = room;
    if (room == NULL || room->n_spawns > 0) {
        mover->resets.suggested = room;
    }
}

mover_counts_t mover_counts(const mover_t *mover)
{
    return (mover_counts_t){.moves = mover->moves.confirmed, .resets = mover->resets.confirmed};
}
