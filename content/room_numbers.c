#include "content/room_numbers.h"

#include "messages/address.h"

#include <string.h>

enum {
    HASHED_COUNT = ROOM_NUMBERS_BUILT_FROM - ROOM_NUMBERS_HASHED_FROM,
    OWN_DIGITS_MAX = 9,
};

static uint32_t in_hashed_range(uint64_t hash)
{
    return ROOM_NUMBERS_HASHED_FROM + (uint32_t)(hash % HASHED_COUNT);
}

/* "007" is not the number 7, as another room may be "7". */
static uint32_t first_choice(const char *id)
{
    size_t digits = strspn(id, G_CSET_DIGITS);
    bool is_number =
        id[digits] == '\0' && digits <= OWN_DIGITS_MAX && (id[0] != '0' || digits == 1);
    return is_number ? (uint32_t)g_ascii_strtoull(id, NULL, 10) : in_hashed_range(address_hash(id));
}

static int compare_ids(const void *left, const void *right)
{
    return strcmp(*(char *const *)left, *(char *const *)right);
}

GHashTable *room_numbers_settle(const Warren__WorldFile *content)
{
    g_autoptr(GHashTable) holders = g_hash_table_new(NULL, NULL);
    g_autoptr(GPtrArray) losers = g_ptr_array_new();
    for (size_t i = 0; i < content->n_rooms; i++) {
        char *id = content->rooms[i]->id;
        void *number = GUINT_TO_POINTER(first_choice(id));
        char *rival = g_hash_table_lookup(holders, number);
        bool wins = rival == NULL || strcmp(id, rival) < 0;
        g_hash_table_insert(holders, number, wins ? id : rival);
        if (rival != NULL) {
            g_ptr_array_add(losers, wins ? rival : id);
        }
    }
    g_ptr_array_sort(losers, compare_ids);
    GHashTable *displaced = g_hash_table_new(g_str_hash, g_str_equal);
    for (guint i = 0; i < losers->len; i++) {
        uint32_t number = first_choice(losers->pdata[i]);
        while (g_hash_table_contains(holders, GUINT_TO_POINTER(number))) {
            number = in_hashed_range(number - ROOM_NUMBERS_HASHED_FROM + 1);
        }
        g_hash_table_insert(holders, GUINT_TO_POINTER(number), losers->pdata[i]);
        g_hash_table_insert(displaced, losers->pdata[i], GUINT_TO_POINTER(number));
    }
    return displaced;
}

uint32_t room_numbers_find(GHashTable *displaced, const char *id)
{
    uint32_t number = GPOINTER_TO_UINT(g_hash_table_lookup(displaced, id));
    return number != 0 ? number : first_choice(id);
}
