#include "shard/desk/lookout.h"

#include <string.h>

struct sight {
    arena_t *arena;
    uint64_t version;
    const known_node_t *nodes;
    size_t node_count;
    const Warren__Placements *placements;
};

static sight_t *sight_of(const directory_t *directory)
{
    sight_t *sight = g_new(sight_t, 1);
    sight->arena = arena_new();
    sight->version = directory_version(directory);
    sight->nodes = directory_nodes(directory, sight->arena, &sight->node_count);
    sight->placements = directory_export(directory, sight->arena);
    return sight;
}

static void sight_free(sight_t *sight)
{
    arena_free(sight->arena);
    g_free(sight);
}

void lookout_clear(lookout_t *lookout)
{
    journal_clear(&lookout->journal);
    g_clear_pointer(&lookout->sight, sight_free);
    memset(lookout->is_failing, 0, sizeof(lookout->is_failing));
}

int64_t lookout_tidy(lookout_t *lookout, int64_t now_ms)
{
    int64_t again_at_ms = journal_tidy(&lookout->journal, now_ms);
    if (lookout->journal.ring == NULL && lookout->sight != NULL) {
        lookout_clear(lookout);
    }
    return again_at_ms;
}

static void note(lookout_t *lookout, Warren__Happening__Event event, Warren__Happening *happening,
                 int64_t now_ms)
{
    happening->event = event;
    happening->at_ms = now_ms;
    if (!journal_skip(&lookout->journal)) {
        journal_add(&lookout->journal, happening);
    }
}

static bool is_up_in(const sight_t *sight, const Warren__Node *node)
{
    for (size_t i = 0; i < sight->node_count; i++) {
        const known_node_t *known = &sight->nodes[i];
        if (g_str_equal(known->node->name, node->name)) {
            return known->is_reachable && known->node->epoch == node->epoch;
        }
    }
    return false;
}

/* Notes the nodes that are up in `one` and not in `other`. */
static void note_nodes(lookout_t *lookout, const sight_t *one, const sight_t *other,
                       Warren__Happening__Event event, int64_t now_ms)
{
    for (size_t i = 0; i < one->node_count; i++) {
        const Warren__Node *node = one->nodes[i].node;
        if (one->nodes[i].is_reachable && !is_up_in(other, node)) {
            Warren__Happening happening = WARREN__HAPPENING__INIT;
            happening.node = node->name;
            happening.has_epoch = node->has_shard;
            happening.epoch = node->epoch;
            note(lookout, event, &happening, now_ms);
        }
    }
}

/* Both lists are sorted by address. */
static void note_relocations(lookout_t *lookout, const Warren__Placements *before,
                             const Warren__Placements *after, int64_t now_ms)
{
    for (size_t i = 0, j = 0; i < before->n_placements && j < after->n_placements;) {
        const Warren__Placement *from = before->placements[i];
        const Warren__Placement *to = after->placements[j];
        int order = strcmp(from->address, to->address);
        i += order <= 0;
        j += order >= 0;
        if (order == 0 && from->shard != to->shard) {
            Warren__Happening happening = WARREN__HAPPENING__INIT;
            happening.actor = to->address;
            happening.has_from_shard = true;
            happening.from_shard = from->shard;
            happening.has_shard = true;
            happening.shard = to->shard;
            note(lookout, WARREN__HAPPENING__EVENT__RELOCATION, &happening, now_ms);
        }
    }
}

void lookout_look(lookout_t *lookout, const directory_t *directory, int64_t now_ms)
{
    sight_t *before = lookout->sight;
    if (before != NULL && before->version == directory_version(directory)) {
        return;
    }
    sight_t *after = sight_of(directory);
    lookout->sight = after;
    if (before != NULL) {
        note_nodes(lookout, before, after, WARREN__HAPPENING__EVENT__NODE_DOWN, now_ms);
        note_nodes(lookout, after, before, WARREN__HAPPENING__EVENT__NODE_UP, now_ms);
        note_relocations(lookout, before->placements, after->placements, now_ms);
        sight_free(before);
    }
}

void lookout_take_stats(lookout_t *lookout, const Warren__Stats *stats, int64_t now_ms)
{
    for (size_t i = 0; i < stats->n_stores; i++) {
        const Warren__StoreStats *store = stats->stores[i];
        bool is_failing = store->failing != NULL;
        if (store->shard >= SHARDS_MAX || lookout->is_failing[store->shard] == is_failing) {
            continue;
        }
        lookout->is_failing[store->shard] = is_failing;
        Warren__Happening happening = WARREN__HAPPENING__INIT;
        happening.has_shard = true;
        happening.shard = store->shard;
        happening.reason = store->failing;
        note(lookout,
             is_failing ? WARREN__HAPPENING__EVENT__STORE_FAILING
                        : WARREN__HAPPENING__EVENT__STORE_RECOVERED,
             &happening, now_ms);
    }
}
