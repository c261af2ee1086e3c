#include "messages/address.h"

#include <glib.h>
#include <string.h>

char *address_of_room(const char *room_id)
{
    return g_strconcat(ADDRESS_ROOM, room_id, NULL);
}

char *address_of_bucket(uint32_t bucket)
{
    return g_strdup_printf(ADDRESS_ACCOUNTS "%u", bucket);
}

char *address_of_worker(uint32_t shard, uint32_t worker)
{
    return g_strdup_printf(ADDRESS_WORKER "%u.%u", shard, worker);
}

char *address_of_store(uint32_t shard)
{
    return g_strdup_printf("store:%u", shard);
}

char *address_of_desk(uint32_t shard)
{
    return g_strdup_printf(ADDRESS_DESK "%u", shard);
}

char *address_of_shard(uint32_t shard)
{
    return g_strdup_printf("shard:%u", shard);
}

bool address_is_actor(const char *address)
{
    return g_str_has_prefix(address, ADDRESS_ROOM) || g_str_has_prefix(address, ADDRESS_ACCOUNTS) ||
           strcmp(address, ADDRESS_WORLD) == 0;
}

char *address_of_account(const char *name)
{
    g_autofree char *key = g_ascii_strdown(player_name_in(name), -1);
    return address_of_bucket((uint32_t)(address_hash(key) % ACCOUNT_BUCKETS));
}

const char *address_room_id(const char *address)
{
    return g_str_has_prefix(address, ADDRESS_ROOM) ? address + strlen(ADDRESS_ROOM) : NULL;
}

uint64_t address_hash(const char *text)
{
    /* FNV-1a, with the high half folded in because callers take small remainders. */
    uint64_t hash = 0xcbf29ce484222325U;
    for (; *text != '\0'; text++) {
        hash = (hash ^ (uint8_t)*text) * 0x100000001b3U;
    }
    return hash ^ (hash >> 32);
}

uint32_t address_worker_index(const char *address, uint32_t workers)
{
    return (uint32_t)(address_hash(address) % workers);
}

bool player_name_is_valid(const char *name)
{
    size_t length = strspn(name, G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS "_-");
    return g_ascii_isalpha(name[0]) && name[length] == '\0' && length <= PLAYER_NAME_BYTES_MAX;
}

char *player_id_of(const char *name)
{
    g_autofree char *key = g_ascii_strdown(player_name_in(name), -1);
    return g_strconcat("@", key, NULL);
}

const char *player_name_in(const char *name)
{
    return name[0] == '@' ? name + 1 : name;
}

char *estate_id_of(const char *name, uint32_t number)
{
    g_autofree char *key = g_ascii_strdown(player_name_in(name), -1);
    return g_strdup_printf("%s%c%u", key, ESTATE_MARK, number);
}

bool estate_id_parse(const char *room_id, uint32_t *number)
{
    const char *mark = strchr(room_id, ESTATE_MARK);
    guint64 read = 0;
    if (mark == NULL || mark == room_id ||
        !g_ascii_string_to_unsigned(mark + 1, 10, 0, UINT32_MAX, &read, NULL)) {
        return false;
    }
    if (number != NULL) {
        *number = (uint32_t)read;
    }
    return true;
}

bool estate_id_is_built(const char *room_id)
{
    uint32_t number = 0;
    return estate_id_parse(room_id, &number) && number > 0;
}

char *dormitory_id_of(const char *player_id)
{
    unsigned number = (unsigned)(address_hash(player_id) % DORMITORIES);
    return g_strdup_printf(DORMITORY_PREFIX "%u%c0", number, ESTATE_MARK);
}

bool dormitory_id_is_valid(const char *room_id)
{
    return g_str_has_prefix(room_id, DORMITORY_PREFIX) && estate_id_parse(room_id, NULL);
}

bool address_is_dormitory(const char *address)
{
    const char *room_id = address_room_id(address);
    return room_id != NULL && dormitory_id_is_valid(room_id);
}

bool address_is_counted_room(const char *address)
{
    return address_room_id(address) != NULL && !address_is_dormitory(address);
}
