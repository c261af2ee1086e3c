#include "cli/load/seating.h"

#include "messages/errors.h"

typedef struct {
    const Warren__RoomLine *room;
    int64_t order;
    uint32_t seated;
} candidate_t;

static GArray *find_candidates(const Warren__RoomList *rooms, const scenario_t *scenario)
{
    GArray *candidates = g_array_new(FALSE, FALSE, sizeof(candidate_t));
    for (size_t i = 0; i < rooms->n_rooms; i++) {
        if (scenario == NULL || scenario->rate_room(rooms->rooms[i]) > 0) {
            candidate_t candidate = {.room = rooms->rooms[i]};
            g_array_append_val(candidates, candidate);
        }
    }
    return candidates;
}

static int compare_order(const void *a, const void *b)
{
    int64_t first = ((const candidate_t *)a)->order;
    int64_t second = ((const candidate_t *)b)->order;
    return (first > second) - (first < second);
}

static void *zone_of(const Warren__RoomLine *room)
{
    return room->zone;
}

static void *shard_of(const Warren__RoomLine *room)
{
    return (void *)&room->shard;
}

static void *has_loot(const Warren__RoomLine *room)
{
    return GINT_TO_POINTER(room->loot > 0);
}

/* Puts the first of every group first, then the second of every group, and so on. */
static void interleave(GArray *candidates, void *(*group_of)(const Warren__RoomLine *room),
                       GHashFunc hash, GEqualFunc equal)
{
    g_autoptr(GHashTable) counts = g_hash_table_new(hash, equal);
    for (guint i = 0; i < candidates->len; i++) {
        candidate_t *candidate = &g_array_index(candidates, candidate_t, i);
        void *group = group_of(candidate->room);
        guint earlier = GPOINTER_TO_UINT(g_hash_table_lookup(counts, group));
        g_hash_table_insert(counts, group, GUINT_TO_POINTER(earlier + 1));
        candidate->order = earlier;
    }
    g_array_sort(candidates, compare_order);
}

/* The sorts are stable, so each breaks the ties of the next. */
static void rank(GArray *candidates, const scenario_t *scenario)
{
    interleave(candidates, zone_of, g_str_hash, g_str_equal);
    for (guint i = 0; i < candidates->len; i++) {
        candidate_t *candidate = &g_array_index(candidates, candidate_t, i);
        candidate->order = -(int64_t)scenario->rate_room(candidate->room);
    }
    g_array_sort(candidates, compare_order);
    if (scenario->alternates_loot) {
        interleave(candidates, has_loot, g_direct_hash, g_direct_equal);
    }
    interleave(candidates, shard_of, g_int_hash, g_int_equal);
}

/* Seats up to `share` more in each room in turn, and drops the rooms that are then full. */
static void deal(GArray *candidates, uint32_t share, uint32_t players, GPtrArray *seats)
{
    guint kept = 0;
    for (guint i = 0; i < candidates->len; i++) {
        candidate_t candidate = g_array_index(candidates, candidate_t, i);
        uint32_t capacity = candidate.room->has_capacity ? candidate.room->capacity : UINT32_MAX;
        for (uint32_t n = 0; n < share && candidate.seated < capacity && seats->len < players;
             n++) {
            g_ptr_array_add(seats, candidate.room->id);
            candidate.seated++;
        }
        if (candidate.seated < capacity) {
            g_array_index(candidates, candidate_t, kept++) = candidate;
        }
    }
    g_array_set_size(candidates, kept);
}

GPtrArray *seating_plan(const Warren__RoomList *rooms, const scenario_t *scenario, uint32_t players,
                        uint32_t per_room, GError **error)
{
    g_autoptr(GArray) candidates = find_candidates(rooms, scenario);
    if (candidates->len == 0 && scenario->needs != NULL) {
        error_set(error, "the %s scenario cannot be played: no room in this world has %s",
                  scenario->name, scenario->needs);
        return NULL;
    }
    if (candidates->len == 0) {
        g_array_unref(candidates);
        candidates = find_candidates(rooms, NULL);
    }
    rank(candidates, scenario);

    g_autoptr(GPtrArray) seats = g_ptr_array_sized_new(players);
    deal(candidates, per_room, players, seats);
    while (seats->len < players && candidates->len > 0) {
        deal(candidates, 1, players, seats);
    }
    if (seats->len < players) {
        error_set(error, "the rooms that suit the %s scenario hold only %u of the %u players",
                  scenario->name, seats->len, players);
        return NULL;
    }
    return g_steal_pointer(&seats);
}
