#include "shard/placement.h"

#include "messages/address.h"

typedef struct {
    size_t unplaced;
    bool is_wanted;
    bool has_shard;
    uint32_t shard;
    size_t lead; /* Of `shard` in a running majority vote among the zone's placed rooms. */
} zone_t;

typedef struct {
    const directory_t *directory;
    const world_t *world;
    arena_t *arena;
    GArray *active; /* Shards. */
    size_t rooms_by_shard[SHARDS_MAX];
    zone_t *zones;
    GHashTable *zones_by_id;
    GPtrArray *proposed;
} plan_t;

static uint32_t active_shard(const plan_t *plan, size_t turn)
{
    return g_array_index(plan->active, uint32_t, turn % plan->active->len);
}

static void vote(zone_t *zone, uint32_t shard)
{
    if (zone->lead == 0) {
        zone->shard = shard;
    }
    zone->lead = zone->shard == shard ? zone->lead + 1 : zone->lead - 1;
    zone->has_shard = true;
}

static void survey_rooms(plan_t *plan, const GPtrArray *wanted)
{
    const Warren__WorldFile *content = world_content(plan->world);
    for (size_t i = 0; i < content->n_zones; i++) {
        g_hash_table_insert(plan->zones_by_id, content->zones[i]->id, &plan->zones[i]);
    }
    for (size_t i = 0; i < content->n_rooms; i++) {
        zone_t *zone = g_hash_table_lookup(plan->zones_by_id, content->rooms[i]->zone);
        g_autofree char *address = address_of_room(content->rooms[i]->id);
        uint32_t shard = 0;
        if (!directory_shard_of(plan->directory, address, &shard)) {
            zone->unplaced++;
        } else if (directory_is_active(plan->directory, shard)) {
            plan->rooms_by_shard[shard % SHARDS_MAX]++;
            vote(zone, shard);
        }
    }
    for (guint i = 0; i < wanted->len; i++) {
        const char *id = address_room_id(wanted->pdata[i]);
        const Warren__RoomDef *room = id != NULL ? world_room(plan->world, id) : NULL;
        if (room != NULL) {
            ((zone_t *)g_hash_table_lookup(plan->zones_by_id, room->zone))->is_wanted = true;
        }
    }
}

static int compare_largest_first(const void *left, const void *right)
{
    size_t left_rooms = (*(zone_t *const *)left)->unplaced;
    size_t right_rooms = (*(zone_t *const *)right)->unplaced;
    return (left_rooms < right_rooms) - (left_rooms > right_rooms);
}

static uint32_t emptiest(const plan_t *plan)
{
    uint32_t best = active_shard(plan, 0);
    for (guint i = 1; i < plan->active->len; i++) {
        if (plan->rooms_by_shard[active_shard(plan, i)] < plan->rooms_by_shard[best]) {
            best = active_shard(plan, i);
        }
    }
    return best;
}

static void assign(plan_t *plan, zone_t *zone, uint32_t shard)
{
    zone->has_shard = true;
    zone->shard = shard;
    plan->rooms_by_shard[shard % SHARDS_MAX] += zone->unplaced;
}

static void place_zones(plan_t *plan, bool may_wait)
{
    g_autoptr(GPtrArray) free_zones = g_ptr_array_new();
    const Warren__WorldFile *content = world_content(plan->world);
    for (size_t i = 0; i < content->n_zones; i++) {
        zone_t *zone = &plan->zones[i];
        const Warren__ZoneDef *def = content->zones[i];
        if (zone->has_shard) {
            assign(plan, zone, zone->shard);
        } else if (!def->has_shard) {
            g_ptr_array_add(free_zones, zone);
        } else if (directory_is_active(plan->directory, def->shard)) {
            assign(plan, zone, def->shard);
        } else if (zone->is_wanted || !may_wait) {
            assign(plan, zone, active_shard(plan, def->shard));
        }
    }
    g_ptr_array_sort(free_zones, compare_largest_first);
    for (guint i = 0; i < free_zones->len; i++) {
        assign(plan, free_zones->pdata[i], emptiest(plan));
    }
}

/* Takes `address`. */
static void propose_if_new(plan_t *plan, char *address, uint32_t shard)
{
    placement_t known;
    if (!directory_placement(plan->directory, address, &known)) {
        Warren__Placement *placement = arena_alloc_raw(plan->arena, sizeof(*placement));
        warren__placement__init(placement);
        placement->address = arena_strdup(plan->arena, address);
        placement->shard = shard;
        g_ptr_array_add(plan->proposed, placement);
    }
    g_free(address);
}

static void propose_all(plan_t *plan, bool may_wait)
{
    g_autoptr(GPtrArray) wanted = directory_wanted(plan->directory);
    survey_rooms(plan, wanted);
    place_zones(plan, may_wait);

    const Warren__WorldFile *content = world_content(plan->world);
    for (size_t i = 0; i < content->n_rooms; i++) {
        const zone_t *zone = g_hash_table_lookup(plan->zones_by_id, content->rooms[i]->zone);
        if (zone->has_shard) {
            propose_if_new(plan, address_of_room(content->rooms[i]->id), zone->shard);
        }
    }
    propose_if_new(plan, g_strdup(ADDRESS_WORLD), active_shard(plan, 0));
    for (uint32_t bucket = 0; bucket < ACCOUNT_BUCKETS; bucket++) {
        propose_if_new(plan, address_of_bucket(bucket), active_shard(plan, bucket));
    }
    /* Players' rooms are spread out. And mail can still be on its way to a room that is gone. */
    for (guint i = 0; i < wanted->len; i++) {
        const char *id = address_room_id(wanted->pdata[i]);
        if (id != NULL && world_room(plan->world, id) == NULL) {
            size_t turn = estate_id_parse(id, NULL) ? address_hash(id) : 0;
            propose_if_new(plan, g_strdup(wanted->pdata[i]), active_shard(plan, turn));
        }
    }
}

static GArray *list_active_shards(const directory_t *directory, arena_t *arena)
{
    GArray *active = g_array_new(false, false, sizeof(uint32_t));
    const Warren__Roster *roster = directory_roster(directory, arena);
    for (size_t i = 0; i < roster->n_members; i++) {
        if (!roster->members[i]->drained && roster->members[i]->shard < SHARDS_MAX) {
            g_array_append_val(active, roster->members[i]->shard);
        }
    }
    return active;
}

void placement_settle_estate(directory_t *directory, const char *address)
{
    const char *id = address_room_id(address);
    uint32_t shard = 0;
    if (id == NULL || !estate_id_parse(id, NULL) ||
        directory_record_state(directory) != RECORD_EMBEDDED ||
        directory_shard_of(directory, address, &shard)) {
        return;
    }
    g_autoptr(arena_t) arena = arena_new();
    g_autoptr(GArray) active = list_active_shards(directory, arena);
    if (active->len > 0) {
        shard = g_array_index(active, uint32_t, address_hash(id) % active->len);
        directory_learn(directory, address, (placement_t){.shard = shard});
    }
}

Warren__Placements *placement_propose(const directory_t *directory, const world_t *world,
                                      bool may_wait, arena_t *arena)
{
    g_autoptr(GArray) active = list_active_shards(directory, arena);
    g_autofree zone_t *zones = g_new0(zone_t, world_content(world)->n_zones);
    g_autoptr(GHashTable) zones_by_id = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GPtrArray) proposed = g_ptr_array_new();
    plan_t plan = {.directory = directory,
                   .world = world,
                   .arena = arena,
                   .active = active,
                   .zones = zones,
                   .zones_by_id = zones_by_id,
                   .proposed = proposed};
    if (active->len > 0) {
        propose_all(&plan, may_wait);
    }

    Warren__Placements *placements = arena_alloc(arena, sizeof(*placements));
    warren__placements__init(placements);
    placements->placements = arena_alloc(arena, proposed->len * sizeof(*placements->placements));
    for (guint i = 0; i < proposed->len; i++) {
        placements->placements[placements->n_placements++] = proposed->pdata[i];
    }
    return placements;
}
