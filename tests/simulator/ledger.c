#include "tests/simulator/ledger.h"

#include "messages/address.h"
#include "tests/simulator/truth.h"

#include <inttypes.h>

enum {
    PRUNING_SEED_EVERY = 5,
    PRUNED_KEEP_FOR_MS = 8000,
    PRUNED_ENTRIES_MAX = 40,
    PRUNED_ROOM_ENTRIES_MAX = 25,
};

void ledger_choose_settings(Warren__LedgerConfig *config, uint32_t seed)
{
    config->room_entries_max = config->entries_max;
    if (seed % PRUNING_SEED_EVERY == 0) {
        config->keep_for_millis = PRUNED_KEEP_FOR_MS;
        config->entries_max = PRUNED_ENTRIES_MAX;
        config->room_entries_max = PRUNED_ROOM_ENTRIES_MAX;
    }
}

/* NULL for a creature. Fails the run unless an item's entries are numbered from 1 up to the last.
 */
static const Warren__LedgerEntry *find_last_entry(sim_t *sim, const char *item)
{
    g_autoptr(GHashTable) numbers = g_hash_table_new(g_int64_hash, g_int64_equal);
    const Warren__LedgerEntry *last = NULL;
    for (size_t shard = 0; shard < SIM_SHARDS; shard++) {
        store_t *store = sim->processes[shard]->store;
        const Warren__LedgerExtract *extract =
            store != NULL ? store_history(store, item, UINT32_MAX, sim->arena, NULL) : NULL;
        for (size_t i = 0; extract != NULL && i < extract->n_entries; i++) {
            Warren__LedgerEntry *entry = extract->entries[i];
            if (!g_hash_table_add(numbers, &entry->number)) {
                sim_fail(sim, "%s has entry %" PRIu64 " twice", item, entry->number);
                return NULL;
            }
            last = last == NULL || entry->number > last->number ? entry : last;
        }
    }
    if (last == NULL && !truth_was_item(sim, item)) {
        return NULL;
    }
    if (last == NULL || last->number != g_hash_table_size(numbers)) {
        sim_fail(sim, "the ledger lacks entries of %s", item);
        return NULL;
    }
    return last;
}

/* The being that has the container that holds `entity`, or NULL. */
static const char *carrier_of(const reality_t *reality, const Warren__Entity *entity)
{
    const Warren__Entity *outermost = entity;
    while (outermost->holder != NULL) {
        const sighting_t *holder = g_hash_table_lookup(reality->entities, outermost->holder);
        outermost = holder->entity;
    }
    bool is_carried = outermost->kind != WARREN__KIND__ITEM;
    return is_carried && g_strcmp0(outermost->id, entity->holder) != 0 ? outermost->id : NULL;
}

static bool agrees(const sim_t *sim, const Warren__LedgerEntry *entry)
{
    const reality_t *reality = truth_reality(sim);
    const sighting_t *thing = g_hash_table_lookup(reality->entities, entry->item);
    if (thing == NULL) {
        return entry->ended;
    }
    const Warren__Entity *entity = thing->entity;
    const char *carrier = carrier_of(reality, entity);
    bool can_travel =
        carrier != NULL || (entity->holder != NULL && !truth_was_item(sim, entity->holder));
    return !entry->ended && entry->number == entity->state->entries &&
           entry->quantity == entity->quantity && g_strcmp0(entry->holder, entity->holder) == 0 &&
           g_strcmp0(entry->carrier, carrier) == 0 &&
           (can_travel || g_strcmp0(entry->room, address_room_id(thing->room)) == 0);
}

static void check_items_made_by(sim_t *sim, const char *room, const Warren__RoomState *state)
{
    for (uint64_t made = 1; made <= state->ids_issued; made++) {
        const char *item = arena_printf(sim->arena, "%s#%" PRIu64, room, made);
        const Warren__LedgerEntry *last = find_last_entry(sim, item);
        if (last != NULL && !agrees(sim, last)) {
            sim_fail(sim, "%s is not as its last entry, %" PRIu64 ", says", item, last->number);
        }
    }
}

void ledger_check_at_rest(sim_t *sim)
{
    if (sim->config->ledger->entries_max == PRUNED_ENTRIES_MAX) {
        return;
    }
    GHashTableIter rooms;
    g_hash_table_iter_init(&rooms, truth_reality(sim)->states);
    char *address = NULL;
    for (Warren__RoomState *state;
         g_hash_table_iter_next(&rooms, (void **)&address, (void **)&state);) {
        check_items_made_by(sim, address_room_id(address), state);
    }
}
