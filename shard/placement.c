#include "shard/placement.h"

#include "messages/address.h"

typedef struct {
    const Warren__ZoneDef *def;
    size_t rooms;
    uint32_t shard;
} zone_t;

static int compare_largest_first(const void *left, const void *right)
{
    size_t left_rooms = (*(zone_t *const *)left)->rooms;
    size_t right_rooms = (*(zone_t *const *)right)->rooms;
    return (left_rooms < right_rooms) - (left_rooms > right_rooms);
}

static uint32_t emptiest(const size_t *rooms_by_shard, uint32_t shards)
{
    uint32_t best = 0;
    for (uint32_t shard = 1; shard < shards; shard++) {
        if (rooms_by_shard[shard] < rooms_by_shard[best]) {
            best = shard;
        }
    }
    return best;
}

static void place_zones(directory_t *directory, zone_t *zones, size_t count)
{
    uint32_t shards = directory_shard_count(directory);
    g_autofree size_t *rooms_by_shard = g_new0(size_t, shards);
    g_autoptr(GPtrArray) free_zones = g_ptr_array_new();
    for (zone_t *zone = zones; zone < zones + count; zone++) {
        g_autofree char *address = g_strconcat(ADDRESS_ZONE, zone->def->id, NULL);
        zone->shard = zone->def->shard % shards;
        if (directory_shard_of(directory, address, &zone->shard) || zone->def->has_shard) {
            rooms_by_shard[zone->shard] += zone->rooms;
        } else {
            g_ptr_array_add(free_zones, zone);
        }
    }
    g_ptr_array_sort(free_zones, compare_largest_first);
    for (guint i = 0; i < free_zones->len; i++) {
        zone_t *zone = free_zones->pdata[i];
        zone->shard = emptiest(rooms_by_shard, shards);
        rooms_by_shard[zone->shard] += zone->rooms;
    }
}

/* Takes `address`. */
static void place_if_new(directory_t *directory, char *address, uint32_t shard)
{
    uint32_t placed = 0;
    if (!directory_shard_of(directory, address, &placed)) {
        directory_place(directory, address, shard);
    }
    g_free(address);
}

void placement_complete(directory_t *directory, const world_t *world)
{
    const Warren__WorldFile *content = world_content(world);
    g_autofree zone_t *zones = g_new0(zone_t, content->n_zones);
    g_autoptr(GHashTable) zones_by_id = g_hash_table_new(g_str_hash, g_str_equal);
    for (size_t i = 0; i < content->n_zones; i++) {
        zones[i].def = content->zones[i];
        g_hash_table_insert(zones_by_id, content->zones[i]->id, &zones[i]);
    }
    for (size_t i = 0; i < content->n_rooms; i++) {
        zone_t *zone = g_hash_table_lookup(zones_by_id, content->rooms[i]->zone);
        zone->rooms++;
    }
    place_zones(directory, zones, content->n_zones);

    for (size_t i = 0; i < content->n_zones; i++) {
        place_if_new(directory, g_strconcat(ADDRESS_ZONE, zones[i].def->id, NULL), zones[i].shard);
    }
    for (size_t i = 0; i < content->n_rooms; i++) {
        const zone_t *zone = g_hash_table_lookup(zones_by_id, content->rooms[i]->zone);
        place_if_new(directory, address_of_room(content->rooms[i]->id), zone->shard);
    }
    for (uint32_t bucket = 0; bucket < ACCOUNT_BUCKETS; bucket++) {
        place_if_new(directory, address_of_bucket(bucket),
                     bucket % directory_shard_count(directory));
    }
}
