#include "cli/load/seating.h"

#include "messages/errors.h"

typedef struct {
    const Warren__RoomLine *room;
    int64_t order;
} candidate_t;

/* One plan in the making. */
typedef struct {
    const Warren__RoomList *rooms;
    uint32_t per_room;
    GHashTable *seated; /* How many, by RoomLine. */
} usher_t;

static bool suits(const Warren__RoomLine *room, const scenario_t *scenario)
{
    if (scenario == NULL || scenario->start_room_count == 0) {
        return room->owner == NULL && (scenario == NULL || scenario->rate_room(room) > 0);
    }
    for (size_t i = 0; i < scenario->start_room_count; i++) {
        if (g_str_equal(scenario->start_rooms[i], room->id)) {
            return true;
        }
    }
    return false;
}

static GArray *find_candidates(const Warren__RoomList *rooms, const scenario_t *scenario)
{
    GArray *candidates = g_array_new(FALSE, FALSE, sizeof(candidate_t));
    for (size_t i = 0; i < rooms->n_rooms; i++) {
        if (suits(rooms->rooms[i], scenario)) {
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

static bool seat_in(const usher_t *usher, const Warren__RoomLine *room, GPtrArray *seats)
{
    guint seated = GPOINTER_TO_UINT(g_hash_table_lookup(usher->seated, room));
    if (room->has_capacity && seated >= room->capacity) {
        return false;
    }
    g_hash_table_insert(usher->seated, (void *)room, GUINT_TO_POINTER(seated + 1));
    g_ptr_array_add(seats, room->id);
    return true;
}

/* Seats up to `share` more in each room in turn, and drops the rooms that turn out full. */
static void deal(const usher_t *usher, GArray *candidates, uint32_t share, uint32_t players,
                 GPtrArray *seats)
{
    guint kept = 0;
    for (guint i = 0; i < candidates->len; i++) {
        candidate_t candidate = g_array_index(candidates, candidate_t, i);
        bool has_space = true;
        for (uint32_t n = 0; n < share && has_space && seats->len < players; n++) {
            has_space = seat_in(usher, candidate.room, seats);
        }
        if (has_space) {
            g_array_index(candidates, candidate_t, kept++) = candidate;
        }
    }
    g_array_set_size(candidates, kept);
}

/* Adds to `seats` until it has `players`, or the rooms are full. */
static void fill(const usher_t *usher, const scenario_t *scenario, bool any_room_will_do,
                 uint32_t players, GPtrArray *seats)
{
    g_autoptr(GArray) candidates =
        find_candidates(usher->rooms, any_room_will_do ? NULL : scenario);
    rank(candidates, scenario);
    deal(usher, candidates, usher->per_room, players, seats);
    while (seats->len < players && candidates->len > 0) {
        deal(usher, candidates, 1, players, seats);
    }
}

/* Gives a seat to every player whose part is the same as that of `first`. Returns how many. */
static uint32_t seat_part(const usher_t *usher, const scenario_t *scenario, const atlas_t *atlas,
                          uint32_t first, GPtrArray *plan)
{
    const scenario_t *part = scenario_part(scenario, atlas, first);
    uint32_t players = 0;
    for (uint32_t i = first; i < plan->len; i++) {
        players += scenario_part(scenario, atlas, i) == part;
    }
    g_autoptr(GPtrArray) seats = g_ptr_array_sized_new(players);
    fill(usher, part, false, players, seats);
    if (seats->len < players && part->rate_spare_room != NULL) {
        fill(usher, &(scenario_t){.rate_room = part->rate_spare_room}, false, players, seats);
    }
    if (seats->len < players && scenario->needs == NULL && part->start_room_count == 0) {
        fill(usher, part, true, players, seats);
    }
    for (uint32_t i = first, given = 0; given < seats->len; i++) {
        if (scenario_part(scenario, atlas, i) == part) {
            plan->pdata[i] = seats->pdata[given++];
        }
    }
    return seats->len;
}

/* Parts that name their own starting rooms, which others must not fill first. */
static bool seat_the_choosy(const usher_t *usher, const scenario_t *scenario, const atlas_t *atlas,
                            GPtrArray *plan, uint32_t *seated, GError **error)
{
    g_autoptr(GHashTable) tried = g_hash_table_new(NULL, NULL);
    for (uint32_t i = 0; i < plan->len; i++) {
        const scenario_t *part = scenario_part(scenario, atlas, i);
        if (part->start_room_count == 0) {
            continue;
        }
        if (g_hash_table_add(tried, (void *)part)) {
            *seated += seat_part(usher, scenario, atlas, i, plan);
        }
        if (plan->pdata[i] == NULL) {
            return FAIL(error, "the starting rooms of '%s' cannot hold its share of %u players",
                        part->name, plan->len);
        }
    }
    return true;
}

GPtrArray *seating_plan(const Warren__RoomList *rooms, const scenario_t *scenario, uint32_t players,
                        uint32_t per_room, GError **error)
{
    g_autoptr(atlas_t) atlas = atlas_new(rooms);
    g_autoptr(GHashTable) seated_by_room = g_hash_table_new(NULL, NULL);
    const usher_t usher = {rooms, per_room, seated_by_room};
    g_autoptr(GPtrArray) plan = g_ptr_array_new();
    g_ptr_array_set_size(plan, (gint)players);
    uint32_t seated = 0;
    if (!seat_the_choosy(&usher, scenario, atlas, plan, &seated, error)) {
        return NULL;
    }
    for (uint32_t i = 0; i < players; i++) {
        if (plan->pdata[i] == NULL) {
            seated += seat_part(&usher, scenario, atlas, i, plan);
        }
        if (plan->pdata[i] == NULL) {
            break;
        }
    }
    if (seated == 0 && scenario->needs != NULL) {
        error_set(error, "the %s scenario cannot be played: no room in this world has %s",
                  scenario->name, scenario->needs);
        return NULL;
    }
    if (seated < players) {
        error_set(error, "the rooms that suit the %s scenario hold only %u of the %u players",
                  scenario->name, seated, players);
        return NULL;
    }
    return g_steal_pointer(&plan);
}
