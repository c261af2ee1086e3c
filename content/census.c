#include "content/census.h"

census_t census_take(const world_t *world)
{
    const Warren__WorldFile *content = world_content(world);
    census_t census = {.zones = content->n_zones,
                       .rooms = content->n_rooms,
                       .items = content->n_items,
                       .objects = content->n_objects,
                       .creatures = content->n_creatures};
    for (size_t i = 0; i < content->n_rooms; i++) {
        const Warren__RoomDef *room = content->rooms[i];
        for (size_t j = 0; j < room->n_exits; j++) {
            census.exits += world_room(world, room->exits[j]->to) != NULL;
        }
    }
    return census;
}

json_t *census_to_json(const census_t *census)
{
    return json_pack("{sI sI sI sI sI sI}", "zones", (json_int_t)census->zones, "rooms",
                     (json_int_t)census->rooms, "exits", (json_int_t)census->exits, "items",
                     (json_int_t)census->items, "objects", (json_int_t)census->objects, "creatures",
                     (json_int_t)census->creatures);
}

static const char *plural(size_t count)
{
    return count == 1 ? "" : "s";
}

char *census_describe(const census_t *census)
{
    GString *text = g_string_new(NULL);
    g_string_printf(text, "%zu zone%s, %zu room%s, %zu exit%s, %zu item%s, %zu creature%s",
                    census->zones, plural(census->zones), census->rooms, plural(census->rooms),
                    census->exits, plural(census->exits), census->items, plural(census->items),
                    census->creatures, plural(census->creatures));
    if (census->objects > 0) {
        g_string_append_printf(text, ", %zu object%s", census->objects, plural(census->objects));
    }
    return g_string_free(text, false);
}
