#include "tests/simulator/truth.h"

#include "messages/address.h"
#include "messages/codec.h"
#include "messages/record.h"
#include "tests/simulator/aims.h"
#include "tests/simulator/coverage.h"
#include "tests/simulator/invariants.h"

#include <string.h>

enum {
    ALARM_LATENESS_MS_MAX = 1000
};

struct truth {
    GHashTable *files[SIM_SHARDS]; /* Rows by address. */
    GHashTable *changed[SIM_SHARDS];
    reality_t reality;
    arena_t *arena; /* For `reality`. */
    invariants_t *invariants;
};

static GHashTable *new_table(void)
{
    return g_hash_table_new(g_str_hash, g_str_equal);
}

truth_t *truth_new(void)
{
    truth_t *truth = g_new0(truth_t, 1);
    for (size_t i = 0; i < SIM_SHARDS; i++) {
        truth->files[i] = g_hash_table_new_full(g_str_hash, g_str_equal, NULL, record_free);
        truth->changed[i] = new_table();
    }
    truth->reality = (reality_t){.rows = new_table(),
                                 .owners = new_table(),
                                 .entities = new_table(),
                                 .states = new_table(),
                                 .item_tallies = new_table(),
                                 .creature_tallies = new_table(),
                                 .vacancies = g_ptr_array_new(),
                                 .effects = g_ptr_array_new(),
                                 .charters = g_ptr_array_new()};
    truth->arena = arena_new();
    truth->invariants = invariants_new();
    return truth;
}

void truth_free(truth_t *truth)
{
    for (size_t i = 0; i < SIM_SHARDS; i++) {
        g_hash_table_unref(truth->files[i]);
        g_hash_table_unref(truth->changed[i]);
    }
    g_hash_table_unref(truth->reality.rows);
    g_hash_table_unref(truth->reality.owners);
    g_hash_table_unref(truth->reality.entities);
    g_hash_table_unref(truth->reality.states);
    g_hash_table_unref(truth->reality.item_tallies);
    g_hash_table_unref(truth->reality.creature_tallies);
    g_ptr_array_unref(truth->reality.vacancies);
    g_ptr_array_unref(truth->reality.effects);
    g_ptr_array_unref(truth->reality.charters);
    arena_free(truth->arena);
    invariants_free(truth->invariants);
    g_free(truth);
}

static uint64_t generation_of(const Warren__Rows *rows)
{
    return rows->residence != NULL ? rows->residence->generation : 0;
}

bool truth_has_left(const Warren__Rows *rows)
{
    return rows->residence != NULL && rows->residence->has_moved_to;
}

/* A departure's rows stand for the actor until its destination has had that generation. */
static bool stands_for_actor(sim_t *sim, const char *address, const Warren__Rows *rows)
{
    if (!truth_has_left(rows)) {
        return true;
    }
    const Warren__Rows *there =
        g_hash_table_lookup(sim->truth->files[rows->residence->moved_to], address);
    bool has_arrived = there != NULL && generation_of(there) >= generation_of(rows);
    if (rows->residence->is_confirmed && !has_arrived) {
        sim_fail(sim, "%s was purged, but shard %u never had it", address,
                 rows->residence->moved_to);
    }
    return !has_arrived;
}

static void find_owners(sim_t *sim, reality_t *reality)
{
    for (guint shard = 0; shard < SIM_SHARDS; shard++) {
        GHashTableIter actors;
        g_hash_table_iter_init(&actors, sim->truth->files[shard]);
        char *address = NULL;
        for (Warren__Rows *rows;
             g_hash_table_iter_next(&actors, (void **)&address, (void **)&rows);) {
            if (!stands_for_actor(sim, address, rows)) {
                continue;
            }
            if (!g_hash_table_insert(reality->rows, address, rows)) {
                sim_fail(sim, "%s has two owners", address);
            }
            g_hash_table_insert(reality->owners, address, GUINT_TO_POINTER(shard));
        }
    }
}

static void add_sighting(sim_t *sim, reality_t *reality, sighting_t sighting)
{
    const sighting_t *other = g_hash_table_lookup(reality->entities, sighting.entity->id);
    if (other != NULL) {
        sim_fail(sim, "%s is in two places: %s%s and %s%s", sighting.entity->id,
                 other->mail != NULL ? "the mail to " : "", other->room,
                 sighting.mail != NULL ? "the mail to " : "", sighting.room);
    }
    sighting_t *kept = arena_alloc_raw(sim->truth->arena, sizeof(sighting));
    *kept = sighting;
    g_hash_table_insert(reality->entities, sighting.entity->id, kept);
}

const Warren__Channel *truth_channel(const Warren__Rows *rows, const char *peer)
{
    for (size_t i = 0; rows != NULL && i < rows->n_channels; i++) {
        if (strcmp(rows->channels[i]->peer, peer) == 0) {
            return rows->channels[i];
        }
    }
    return NULL;
}

static uint64_t received_by(const reality_t *reality, const char *receiver, const char *sender)
{
    const Warren__Channel *channel =
        truth_channel(g_hash_table_lookup(reality->rows, receiver), sender);
    return channel != NULL ? channel->received : 0;
}

static void add_tallies(reality_t *reality, Warren__Tally *const *tallies, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        Warren__Tally *own = tallies[i];
        GHashTable *sums = own->is_creature ? reality->creature_tallies : reality->item_tallies;
        Warren__Tally *sum = g_hash_table_lookup(sums, own->template_);
        if (sum == NULL) {
            g_hash_table_insert(sums, own->template_, own);
        } else {
            sum->created += own->created;
            sum->destroyed += own->destroyed;
        }
    }
}

static void add_letter(sim_t *sim, reality_t *reality, const Warren__StoredMail *mail)
{
    const Warren__Letter *letter = codec_unpack(sim->truth->arena, &warren__letter__descriptor,
                                                mail->letter.data, mail->letter.len);
    if (letter->body_case == WARREN__LETTER__BODY_TALLIES) {
        add_tallies(reality, letter->tallies->tallies, letter->tallies->n_tallies);
    } else if (letter->body_case == WARREN__LETTER__BODY_VACANCY) {
        g_ptr_array_add(reality->vacancies, letter->vacancy);
    } else if (letter->body_case == WARREN__LETTER__BODY_EFFECT) {
        g_ptr_array_add(reality->effects, letter->effect);
    } else if (letter->body_case == WARREN__LETTER__BODY_CHARTER) {
        g_ptr_array_add(reality->charters, letter->charter);
    } else if (letter->body_case == WARREN__LETTER__BODY_ARRIVAL) {
        for (size_t i = 0; i < letter->arrival->n_entities; i++) {
            add_sighting(sim, reality,
                         (sighting_t){letter->arrival->entities[i], mail->peer, letter->arrival});
        }
    }
}

static void add_state(sim_t *sim, reality_t *reality, char *address, ProtobufCBinaryData packed)
{
    arena_t *arena = sim->truth->arena;
    if (address_room_id(address) != NULL) {
        Warren__RoomState *state =
            codec_unpack(arena, &warren__room_state__descriptor, packed.data, packed.len);
        g_hash_table_insert(reality->states, address, state);
        add_tallies(reality, state->tallies, state->n_tallies);
    } else if (strcmp(address, ADDRESS_WORLD) == 0) {
        const Warren__WorldState *state =
            codec_unpack(arena, &warren__world_state__descriptor, packed.data, packed.len);
        add_tallies(reality, state->tallies, state->n_tallies);
    }
}

static void add_actor(sim_t *sim, reality_t *reality, char *address, const Warren__Rows *rows)
{
    for (size_t i = 0; i < rows->n_entities; i++) {
        add_sighting(sim, reality, (sighting_t){.entity = rows->entities[i], .room = address});
    }
    for (size_t i = 0; i < rows->n_mail; i++) {
        if (rows->mail[i]->number > received_by(reality, rows->mail[i]->peer, address)) {
            add_letter(sim, reality, rows->mail[i]);
        }
    }
    if (rows->has_state) {
        add_state(sim, reality, address, rows->state);
    }
}

static void rebuild_reality(sim_t *sim)
{
    reality_t *reality = &sim->truth->reality;
    g_hash_table_remove_all(reality->rows);
    g_hash_table_remove_all(reality->owners);
    g_hash_table_remove_all(reality->entities);
    g_hash_table_remove_all(reality->states);
    g_hash_table_remove_all(reality->item_tallies);
    g_hash_table_remove_all(reality->creature_tallies);
    g_ptr_array_set_size(reality->vacancies, 0);
    g_ptr_array_set_size(reality->effects, 0);
    g_ptr_array_set_size(reality->charters, 0);
    arena_reset(sim->truth->arena);
    find_owners(sim, reality);

    GHashTableIter actors;
    g_hash_table_iter_init(&actors, reality->rows);
    char *address = NULL;
    for (Warren__Rows *rows; g_hash_table_iter_next(&actors, (void **)&address, (void **)&rows);) {
        add_actor(sim, reality, address, rows);
    }
    invariants_check(sim->truth->invariants, sim, reality);
    sim->stirred_at_ms = sim->now_ms;
    SIM_COUNT(sim, COMMITS);
}

static void read_actor(sim_t *sim, const sim_process_t *shard, const char *address)
{
    g_autoptr(GError) error = NULL;
    const Warren__Rows *rows = store_load(shard->store, address, sim->arena, &error);
    if (rows == NULL) {
        sim_fail(sim, "shard %u cannot load %s: %s", shard->index, address, error->message);
        return;
    }
    GHashTable *file = sim->truth->files[shard->index];
    coverage_note_rows(sim, shard->index, g_hash_table_lookup(file, address), rows, address);
    g_hash_table_insert(file, (char *)g_intern_string(address), record_copy(&rows->base));
}

void truth_expect_changes(sim_t *sim, const sim_process_t *shard, const Warren__Write *write)
{
    for (size_t i = 0; i < write->n_actors; i++) {
        g_hash_table_add(sim->truth->changed[shard->index],
                         (char *)g_intern_string(write->actors[i]->actor));
    }
}

void truth_read_changes(sim_t *sim, const sim_process_t *shard)
{
    GHashTable *changed = sim->truth->changed[shard->index];
    if (g_hash_table_size(changed) == 0) {
        return;
    }
    GHashTableIter actors;
    g_hash_table_iter_init(&actors, changed);
    for (char *address; g_hash_table_iter_next(&actors, (void **)&address, NULL);) {
        read_actor(sim, shard, address);
    }
    g_hash_table_remove_all(changed);
    uint64_t boxes_before = sim->result->counts[COUNT_BOXES];
    rebuild_reality(sim);
    aims_note_commit(sim, shard->index, sim->result->counts[COUNT_BOXES] > boxes_before);
}

void truth_read_all(sim_t *sim, const sim_process_t *shard)
{
    const Warren__Placements *holdings = store_holdings(shard->store, sim->arena, NULL);
    g_autoptr(GHashTable) held = new_table();
    for (size_t i = 0; holdings != NULL && i < holdings->n_placements; i++) {
        read_actor(sim, shard, holdings->placements[i]->address);
        g_hash_table_add(held, holdings->placements[i]->address);
    }
    GHashTableIter actors;
    g_hash_table_iter_init(&actors, sim->truth->files[shard->index]);
    for (char *address; g_hash_table_iter_next(&actors, (void **)&address, NULL);) {
        if (!g_hash_table_contains(held, address)) {
            sim_fail(sim, "shard %u has forgotten %s", shard->index, address);
        }
    }
    g_hash_table_remove_all(sim->truth->changed[shard->index]);
    rebuild_reality(sim);
}

const reality_t *truth_reality(const sim_t *sim)
{
    return &sim->truth->reality;
}

uint64_t truth_destroyed(const sim_t *sim, const char *template)
{
    const Warren__Tally *tally = g_hash_table_lookup(sim->truth->reality.item_tallies, template);
    return tally != NULL ? tally->destroyed : 0;
}

bool truth_has_had(const sim_t *sim, const char *id)
{
    const reality_t *reality = &sim->truth->reality;
    const char *mark = strchr(id, '#');
    if (mark == NULL) {
        return g_hash_table_contains(reality->entities, id);
    }
    const char *maker = arena_printf(sim->arena, ADDRESS_ROOM "%.*s", (int)(mark - id), id);
    const Warren__RoomState *state = g_hash_table_lookup(reality->states, maker);
    return state != NULL && g_ascii_strtoull(mark + 1, NULL, 10) <= state->ids_issued;
}

bool truth_was_item(const sim_t *sim, const char *id)
{
    return invariants_saw_item(sim->truth->invariants, id);
}

const char *truth_find_owned_by(const sim_t *sim, uint32_t shard)
{
    GHashTableIter actors;
    g_hash_table_iter_init(&actors, sim->truth->reality.owners);
    void *owner = NULL;
    for (char *address; g_hash_table_iter_next(&actors, (void **)&address, &owner);) {
        if (GPOINTER_TO_UINT(owner) == shard) {
            return address;
        }
    }
    return NULL;
}

const char *truth_find_unrest(sim_t *sim)
{
    for (guint shard = 0; shard < SIM_SHARDS; shard++) {
        if (g_hash_table_size(sim->truth->changed[shard]) > 0) {
            return arena_printf(sim->arena, "shard %u is still writing", shard);
        }
        int64_t overdue_ms = sim_process_now_ms(sim->processes[shard]) - ALARM_LATENESS_MS_MAX;
        GHashTableIter actors;
        g_hash_table_iter_init(&actors, sim->truth->files[shard]);
        char *address = NULL;
        for (Warren__Rows *rows;
             g_hash_table_iter_next(&actors, (void **)&address, (void **)&rows);) {
            if (!truth_has_left(rows) && rows->has_alarm_at_ms && rows->alarm_at_ms < overdue_ms) {
                return arena_printf(sim->arena, "the alarm of %s stays in the past", address);
            }
            if (truth_has_left(rows) && !rows->residence->is_confirmed) {
                return arena_printf(sim->arena, "shard %u is still sending %s", shard, address);
            }
            if (rows->n_mail > 0) {
                return arena_printf(sim->arena, "%s still has mail for %s", address,
                                    rows->mail[0]->peer);
            }
        }
    }
    return NULL;
}
