#include "cli/load/atlas.h"

struct atlas {
    GHashTable *rooms;
    bool has_prey[PREY_COUNT];
};

static bool offers(const Warren__RoomLine *room, prey_t prey)
{
    const uint32_t counts[PREY_COUNT] = {[PREY_FOES] = room->foes,
                                         [PREY_PURSUERS] = room->pursuers,
                                         [PREY_FLOORS] = room->tiles,
                                         [PREY_PADS] = room->pads};
    return counts[prey] > 0;
}

atlas_t *atlas_new(const Warren__RoomList *rooms)
{
    atlas_t *atlas = g_new0(atlas_t, 1);
    atlas->rooms = g_hash_table_new(g_str_hash, g_str_equal);
    for (size_t i = 0; i < rooms->n_rooms; i++) {
        g_hash_table_insert(atlas->rooms, rooms->rooms[i]->id, rooms->rooms[i]);
        for (prey_t prey = 0; prey < PREY_COUNT; prey++) {
            atlas->has_prey[prey] |= offers(rooms->rooms[i], prey);
        }
    }
    return atlas;
}

void atlas_free(atlas_t *atlas)
{
    g_hash_table_unref(atlas->rooms);
    g_free(atlas);
}

bool atlas_has_prey(const atlas_t *atlas, prey_t prey)
{
    return atlas->has_prey[prey];
}

bool atlas_is_lair(const atlas_t *atlas, prey_t prey, const char *room)
{
    const Warren__RoomLine *line = g_hash_table_lookup(atlas->rooms, room);
    return line != NULL && offers(line, prey);
}

bool atlas_is_dead_end(const atlas_t *atlas, const char *room)
{
    const Warren__RoomLine *line = g_hash_table_lookup(atlas->rooms, room);
    return line != NULL && line->exits == 0;
}

bool atlas_shards_differ(const atlas_t *atlas, const char *room, const char *other_room)
{
    const Warren__RoomLine *line = g_hash_table_lookup(atlas->rooms, room);
    const Warren__RoomLine *other = g_hash_table_lookup(atlas->rooms, other_room);
    return line != NULL && other != NULL && line->shard != other->shard;
}
