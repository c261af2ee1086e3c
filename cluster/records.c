#include "cluster/records.h"

#include "messages/address.h"
#include "messages/codec.h"
#include "messages/errors.h"

#include <string.h>

static bool is_text(const char *text)
{
    return text == NULL || g_utf8_validate(text, -1, NULL);
}

static bool is_sound_cluster(const void *message)
{
    const Warren__ClusterRecord *cluster = message;
    return is_text(cluster->world_name) && is_text(cluster->greeting);
}

static bool is_sound_roster(const void *message)
{
    const Warren__Roster *roster = message;
    for (size_t i = 0; i < roster->n_members; i++) {
        if (roster->members[i]->shard >= SHARDS_MAX) {
            return false;
        }
    }
    return true;
}

static bool is_sound_listing(const void *message)
{
    const Warren__Node *node = ((const Warren__Listing *)message)->node;
    if (!node->has_shard) {
        return g_str_has_prefix(node->name, ADDRESS_GATEWAY) && is_text(node->name);
    }
    g_autofree char *name = address_of_shard(node->shard);
    return node->shard < SHARDS_MAX && strcmp(node->name, name) == 0;
}

typedef struct {
    const char *start;
    const ProtobufCMessageDescriptor *descriptor;
    bool (*is_sound)(const void *message); /* NULL if any will do. */
} kind_t;

static const kind_t kinds[] = {
    {KEY_CLUSTER, &warren__cluster_record__descriptor, is_sound_cluster},
    {KEY_ROSTER, &warren__roster__descriptor, is_sound_roster},
    {KEYS_SHARDS, &warren__shard_record__descriptor, NULL},
    {KEYS_NODES, &warren__listing__descriptor, is_sound_listing},
    {KEYS_PLACEMENTS, &warren__placements__descriptor, NULL},
};

static const kind_t *kind_of(const char *key)
{
    for (size_t i = 0; i < G_N_ELEMENTS(kinds); i++) {
        if (g_str_has_prefix(key, kinds[i].start)) {
            return &kinds[i];
        }
    }
    return NULL;
}

const char *records_shard_key(uint32_t shard, arena_t *arena)
{
    return arena_printf(arena, KEYS_SHARDS "%u", shard);
}

const char *records_node_key(const char *name, arena_t *arena)
{
    return arena_printf(arena, KEYS_NODES "%s", name);
}

const char *records_chunk_key(uint32_t chunk, arena_t *arena)
{
    return arena_printf(arena, KEYS_PLACEMENTS "%02u", chunk);
}

void *records_read(const etcd_t *etcd, const char *key, arena_t *arena)
{
    const kind_t *kind = kind_of(key);
    GBytes *value = etcd_get(etcd, key);
    if (kind == NULL || value == NULL) {
        return NULL;
    }
    void *message = codec_unpack(arena, kind->descriptor, g_bytes_get_data(value, NULL),
                                 g_bytes_get_size(value));
    return message != NULL && (kind->is_sound == NULL || kind->is_sound(message)) ? message : NULL;
}

bool records_check(const etcd_t *etcd, const char *key, GError **error)
{
    g_autoptr(arena_t) arena = arena_new();
    if (kind_of(key) == NULL || etcd_get(etcd, key) == NULL ||
        records_read(etcd, key, arena) != NULL) {
        return true;
    }
    g_autofree char *printable = g_strescape(key, NULL);
    return FAIL(error,
                "the key @%s is damaged; delete all of this prefix's keys from etcd, and the "
                "shards write them again",
                printable);
}

bool records_match(const etcd_t *etcd, const char *key, const ProtobufCMessage *value)
{
    GByteArray *packed = g_byte_array_new();
    codec_pack(packed, value);
    g_autoptr(GBytes) wanted = g_byte_array_free_to_bytes(packed);
    return etcd_get(etcd, key) != NULL && g_bytes_equal(etcd_get(etcd, key), wanted);
}

static int compare_keys(const void *left, const void *right)
{
    return strcmp(*(char *const *)left, *(char *const *)right);
}

Warren__Listing **records_listings(const etcd_t *etcd, arena_t *arena)
{
    g_autoptr(GPtrArray) keys = etcd_keys(etcd, KEYS_NODES);
    g_ptr_array_sort(keys, compare_keys);
    Warren__Listing **listings = arena_alloc(arena, (keys->len + 1) * sizeof(*listings));
    size_t count = 0;
    for (guint i = 0; i < keys->len; i++) {
        listings[count] = records_read(etcd, keys->pdata[i], arena);
        count += listings[count] != NULL;
    }
    return listings;
}

Warren__Placements *records_placements(const etcd_t *etcd, arena_t *arena)
{
    const Warren__Placements *chunks[PLACEMENT_CHUNKS];
    size_t count = 0;
    for (uint32_t i = 0; i < PLACEMENT_CHUNKS; i++) {
        chunks[i] = records_read(etcd, records_chunk_key(i, arena), arena);
        count += chunks[i] != NULL ? chunks[i]->n_placements : 0;
    }
    Warren__Placements *all = arena_alloc(arena, sizeof(*all));
    warren__placements__init(all);
    all->placements = arena_alloc(arena, count * sizeof(*all->placements));
    for (uint32_t i = 0; i < PLACEMENT_CHUNKS; i++) {
        for (size_t j = 0; chunks[i] != NULL && j < chunks[i]->n_placements; j++) {
            all->placements[all->n_placements++] = chunks[i]->placements[j];
        }
    }
    return all;
}
