#include "cli/chaos/mover.h"

#include "cli/admin_client.h"
#include "cli/load/routine.h"

#include <stdatomic.h>

enum {
    REST_MS = 200,
    ZONE_ONE_IN = 4,
};

struct mover {
    const nodes_t *nodes;
    uint32_t shards;
    GRand *dice;
    routine_t *routine;
    const Warren__RoomDef *_Atomic suggested;
    _Atomic uint32_t moves;
};

static uint32_t pick_shard(mover_t *mover)
{
    return (uint32_t)g_rand_int_range(mover->dice, 0, (int32_t)mover->shards);
}

static bool order(mover_t *mover, const Warren__AdminRequest *request)
{
    admin_target_t desk = {.bus = (char *)nodes_bus(mover->nodes, pick_shard(mover)),
                           .key_file = nodes_target(mover->nodes)->key_file};
    g_autoptr(admin_client_t) admin = admin_client_connect_to(&desk, NULL);
    g_autoptr(arena_t) arena = arena_new();
    const Warren__AdminReply *reply =
        admin != NULL ? admin_client_call(admin, request, arena, NULL) : NULL;
    return reply != NULL && reply->body_case == WARREN__ADMIN_REPLY__BODY_MOVES &&
           reply->moves->moved > 0;
}

static void move_something(void *context)
{
    mover_t *mover = context;
    const Warren__RoomDef *room = atomic_exchange(&mover->suggested, NULL);
    if (room == NULL) {
        return;
    }
    Warren__Move move = WARREN__MOVE__INIT;
    move.shard = pick_shard(mover);
    Warren__AdminRequest request = WARREN__ADMIN_REQUEST__INIT;
    if (g_rand_int_range(mover->dice, 0, ZONE_ONE_IN) == 0) {
        move.id = room->zone;
        request.body_case = WARREN__ADMIN_REQUEST__BODY_MOVE_ZONE;
        request.move_zone = &move;
    } else {
        move.id = room->id;
        request.body_case = WARREN__ADMIN_REQUEST__BODY_MOVE_ROOM;
        request.move_room = &move;
    }
    mover->moves += order(mover, &request);
}

mover_t *mover_start(const nodes_t *nodes, uint32_t shards, uint32_t seed, GError **error)
{
    g_autofree mover_t *mover = g_new0(mover_t, 1);
    mover->nodes = nodes;
    mover->shards = shards;
    mover->dice = g_rand_new_with_seed(seed);
    mover->routine = routine_start(move_something, mover, REST_MS, error);
    if (mover->routine == NULL) {
        g_rand_free(mover->dice);
        return NULL;
    }
    return g_steal_pointer(&mover);
}

uint32_t mover_stop(mover_t *mover)
{
    routine_stop(mover->routine);
    uint32_t moves = mover->moves;
    g_rand_free(mover->dice);
    g_free(mover);
    return moves;
}

void mover_suggest(mover_t *mover, const Warren__RoomDef *room)
{
    mover->suggested = room;
}

uint32_t mover_moves(const mover_t *mover)
{
    return mover->moves;
}
