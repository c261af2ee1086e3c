#include "content/circle/convert.h"

#include "messages/mapping.h"

/* Such as "3014-3060", and "3014-3060-2" for the room's next group of that creature. */
static char *next_id(conversion_t *conversion, GHashTable *group_counts,
                     const Warren__RoomDef *room, const Warren__SpawnDef *spawn)
{
    guint count = GPOINTER_TO_UINT(g_hash_table_lookup(group_counts, spawn->creature)) + 1;
    g_hash_table_insert(group_counts, spawn->creature, GUINT_TO_POINTER(count));
    if (count == 1) {
        return arena_printf(conversion->arena, "%s-%s", room->id, spawn->creature);
    }
    return arena_printf(conversion->arena, "%s-%s-%u", room->id, spawn->creature, count);
}

static void add_member(Warren__SpawnDef *group)
{
    group->has_max_alive = true;
    group->max_alive++;
    group->has_at_once = true;
    group->at_once++;
}

void conversion_join_spawns(conversion_t *conversion, Warren__RoomDef *room)
{
    g_autoptr(GHashTable) groups = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GHashTable) group_counts = g_hash_table_new(g_str_hash, g_str_equal);
    size_t kept = 0;
    for (size_t i = 0; i < room->n_spawns; i++) {
        Warren__SpawnDef *spawn = room->spawns[i];
        g_autofree char *text = mapping_to_yaml(&spawn->base);
        Warren__SpawnDef *alike = g_hash_table_lookup(groups, text);
        if (alike != NULL) {
            add_member(alike);
        } else {
            spawn->id = next_id(conversion, group_counts, room, spawn);
            g_hash_table_insert(groups, g_steal_pointer(&text), spawn);
            room->spawns[kept++] = spawn;
        }
    }
    room->n_spawns = kept;
}
