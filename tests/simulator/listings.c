#include "tests/simulator/listings.h"

#include "messages/address.h"

#include <inttypes.h>

/* As its room has it, or else the mail; or NULL. */
static const Warren__Estate *find_estate(sim_t *sim, const reality_t *reality, const char *id)
{
    const char *address = arena_printf(sim->arena, ADDRESS_ROOM "%s", id);
    const Warren__RoomState *state = g_hash_table_lookup(reality->states, address);
    if (state != NULL && state->estate != NULL) {
        return state->estate;
    }
    for (guint i = 0; i < reality->charters->len; i++) {
        const Warren__Charter *charter = reality->charters->pdata[i];
        if (g_str_equal(charter->estate->id, id)) {
            return charter->estate;
        }
    }
    return NULL;
}

static void check_listing(sim_t *sim, const reality_t *reality, const Warren__Estate *listing)
{
    const Warren__Estate *estate = find_estate(sim, reality, listing->id);
    if (estate == NULL) {
        sim_fail(sim, "%s is listed, but will never be built", listing->id);
    } else if (!g_str_equal(estate->owner, listing->owner) ||
               !g_str_equal(estate->template_, listing->template_) ||
               !g_str_has_prefix(listing->id, listing->owner)) {
        sim_fail(sim, "%s is not as its listing says", listing->id);
    }
}

void listings_check(sim_t *sim, const reality_t *reality)
{
    const Warren__Rows *world = g_hash_table_lookup(reality->rows, ADDRESS_WORLD);
    g_autoptr(GHashTable) listed = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GHashTable) requests = g_hash_table_new(g_str_hash, g_str_equal);
    for (size_t i = 0; world != NULL && i < world->n_listings; i++) {
        Warren__Estate *listing = world->listings[i];
        check_listing(sim, reality, listing);
        char *request = arena_printf(sim->arena, "%s %" PRIu64, listing->owner, listing->key);
        if (!g_hash_table_add(listed, listing->id) || !g_hash_table_add(requests, request)) {
            sim_fail(sim, "%s has been built twice", listing->id);
        }
    }
    GHashTableIter all;
    g_hash_table_iter_init(&all, reality->states);
    for (Warren__RoomState *state; g_hash_table_iter_next(&all, NULL, (void **)&state);) {
        if (state->estate != NULL && !g_hash_table_contains(listed, state->estate->id)) {
            sim_fail(sim, "%s has no listing", state->estate->id);
        }
    }
}
