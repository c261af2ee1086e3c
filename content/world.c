#include "content/world.h"

#include "content/checks.h"
#include "content/texts.h"

#include <string.h>

struct world {
    arena_t *arena;
    Warren__WorldFile content;
    catalog_t *zones;
    catalog_t *items;
    catalog_t *rooms;
};

static void index_definitions(world_t *world, problems_t *problems)
{
    const Warren__WorldFile *content = &world->content;
    for (size_t i = 0; i < content->n_zones; i++) {
        catalog_add(world->zones, &content->zones[i]->id, content->zones[i], problems);
    }
    for (size_t i = 0; i < content->n_items; i++) {
        catalog_add(world->items, &content->items[i]->id, content->items[i], problems);
    }
    for (size_t i = 0; i < content->n_rooms; i++) {
        catalog_add(world->rooms, &content->rooms[i]->id, content->rooms[i], problems);
    }
}

static void default_to(char **value, char *fallback)
{
    if (*value == NULL) {
        *value = fallback;
    }
}

static void complete_zones(world_t *world, problems_t *problems)
{
    Warren__WorldFile *content = &world->content;
    Warren__ZoneDef **zones =
        arena_alloc(world->arena, (content->n_zones + content->n_rooms) * sizeof(*zones));
    content->zones = memcpy(zones, content->zones, content->n_zones * sizeof(*zones));
    for (size_t i = 0; i < content->n_rooms; i++) {
        default_to(&content->rooms[i]->zone, DEFAULT_ZONE_ID);
        if (world_zone(world, content->rooms[i]->zone) == NULL) {
            Warren__ZoneDef *zone = arena_alloc(world->arena, sizeof(*zone));
            warren__zone_def__init(zone);
            zone->id = content->rooms[i]->zone;
            zones[content->n_zones++] = zone;
            catalog_add(world->zones, &zone->id, zone, problems);
        }
    }
    for (size_t i = 0; i < content->n_zones; i++) {
        default_to(&zones[i]->name, zones[i]->id);
        if (!zones[i]->has_reset_every_millis) {
            zones[i]->reset_every_millis = 3600000;
        }
    }
}

static void complete_rooms_and_items(world_t *world)
{
    for (size_t i = 0; i < world->content.n_rooms; i++) {
        Warren__RoomDef *room = world->content.rooms[i];
        default_to(&room->name, room->id);
        if (!room->has_reset_every_millis) {
            room->has_reset_every_millis = true;
            room->reset_every_millis = world_zone(world, room->zone)->reset_every_millis;
        }
    }
    for (size_t i = 0; i < world->content.n_items; i++) {
        default_to(&world->content.items[i]->name, world->content.items[i]->id);
    }
}

static void complete_heading(world_t *world)
{
    Warren__WorldFile *content = &world->content;
    if (content->world == NULL) {
        content->world = arena_alloc(world->arena, sizeof(*content->world));
        warren__world_def__init(content->world);
    }
    default_to(&content->world->name, "Warren");
    if (content->n_rooms > 0) {
        default_to(&content->world->start, content->rooms[0]->id);
    }
}

world_t *world_read(const char *path, problems_t *problems)
{
    world_t *world = g_new(world_t, 1);
    world->arena = arena_new();
    world->zones = catalog_new("zone");
    world->items = catalog_new("item");
    world->rooms = catalog_new("room");
    warren__world_file__init(&world->content);

    g_autoptr(sources_t) sources = sources_read(path, world->arena, &world->content, problems);
    if (world->content.n_rooms == 0 && problems_count(problems) == 0) {
        place_t place = {problems_keep_path(problems, path),
                         g_file_test(path, G_FILE_TEST_IS_DIR) ? 0 : 1};
        problems_add(problems, place,
                     "the world has no rooms; list some under 'rooms' in a .yaml, .yml or .json "
                     "file");
    }
    texts_check(&world->content.base, problems);
    index_definitions(world, problems);
    checks_run(&(checker_t){world->rooms, world->items, sources, problems}, &world->content);

    complete_zones(world, problems);
    complete_rooms_and_items(world);
    complete_heading(world);
    return world;
}

world_t *world_load(const char *path, GError **error)
{
    g_autoptr(problems_t) problems = problems_new();
    g_autoptr(world_t) world = world_read(path, problems);
    return problems_none(problems, error) ? g_steal_pointer(&world) : NULL;
}

void world_free(world_t *world)
{
    if (world != NULL) {
        catalog_free(world->zones);
        catalog_free(world->items);
        catalog_free(world->rooms);
        arena_free(world->arena);
        g_free(world);
    }
}

const Warren__WorldFile *world_content(const world_t *world)
{
    return &world->content;
}

const Warren__ZoneDef *world_zone(const world_t *world, const char *id)
{
    return catalog_find(world->zones, id);
}

const Warren__RoomDef *world_room(const world_t *world, const char *id)
{
    return catalog_find(world->rooms, id);
}

const Warren__ItemDef *world_item(const world_t *world, const char *id)
{
    return catalog_find(world->items, id);
}
