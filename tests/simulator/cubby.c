#include "tests/simulator/cubby.h"

#include "messages/address.h"

#include <string.h>

typedef struct {
    char *owner;
    bool is_in_the_cubby;
} sock_t;

struct cubby {
    GHashTable *socks; /* sock_t, by id. */
};

static void sock_free(void *data)
{
    sock_t *sock = data;
    g_free(sock->owner);
    g_free(sock);
}

struct cubby *cubby_new(void)
{
    struct cubby *cubby = g_new(struct cubby, 1);
    cubby->socks = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, sock_free);
    return cubby;
}

void cubby_free(struct cubby *cubby)
{
    g_hash_table_unref(cubby->socks);
    g_free(cubby);
}

/* The id of the player who can get at it, or NULL. */
static const char *keeper_of(sim_t *sim, const reality_t *reality, const sighting_t *thing)
{
    const char *holder_id = thing->entity->holder;
    if (holder_id == NULL && thing->mail != NULL) {
        return thing->mail->parcel_for;
    }
    if (holder_id == NULL) {
        const char *room = address_room_id(thing->room);
        const char *mark = strchr(room, ESTATE_MARK);
        bool is_depot = mark != NULL && !estate_id_is_built(room);
        return is_depot ? arena_printf(sim->arena, "@%.*s", (int)(mark - room), room) : NULL;
    }
    const sighting_t *holder = g_hash_table_lookup(reality->entities, holder_id);
    const Warren__ObjectState *object = holder != NULL ? holder->entity->state->object : NULL;
    return object != NULL && object->rental != NULL ? object->rental->renter : holder_id;
}

static void check_sock(sim_t *sim, const reality_t *reality, const sighting_t *thing)
{
    const Warren__Entity *item = thing->entity;
    const char *keeper = keeper_of(sim, reality, thing);
    sock_t *sock = g_hash_table_lookup(sim->cubby->socks, item->id);
    if (sock == NULL) {
        sock = g_new0(sock_t, 1);
        sock->owner = g_strdup(keeper);
        g_hash_table_insert(sim->cubby->socks, g_strdup(item->id), sock);
    }
    if (keeper == NULL || g_strcmp0(keeper, sock->owner) != 0) {
        sim_fail(sim, "%s, in %s, is lost to %s", item->id, thing->room, sock->owner);
    }
    sim->result->counts[COUNT_LEAVINGS] += sock->is_in_the_cubby && item->holder == NULL;
    sock->is_in_the_cubby = item->holder != NULL && g_strcmp0(item->holder, sock->owner) != 0;
}

void cubby_check(sim_t *sim, const reality_t *reality)
{
    GHashTableIter all;
    g_hash_table_iter_init(&all, reality->entities);
    for (sighting_t *thing; g_hash_table_iter_next(&all, NULL, (void **)&thing);) {
        if (g_strcmp0(thing->entity->template_, "sock") == 0) {
            check_sock(sim, reality, thing);
        }
    }
}
