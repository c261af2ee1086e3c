#include "content/catalogs.h"

#include "content/world.h"
#include "messages/field.h"

/* The definitions in one top-level list, each of which has an `id`. */
static catalog_t *catalog_of_list(const Warren__WorldFile *content, const char *key,
                                  const char *noun, problems_t *problems)
{
    catalog_t *catalog = catalog_new(noun);
    const ProtobufCFieldDescriptor *list =
        protobuf_c_message_descriptor_get_field_by_name(content->base.descriptor, key);
    const ProtobufCFieldDescriptor *id =
        protobuf_c_message_descriptor_get_field_by_name(list->descriptor, "id");
    for (size_t i = 0; i < field_count(&content->base, list); i++) {
        ProtobufCMessage *definition = *(ProtobufCMessage **)field_value(&content->base, list, i);
        catalog_add(catalog, field_member(definition, id), definition, problems);
    }
    return catalog;
}

void catalogs_add_spawn(const catalogs_t *catalogs, const Warren__RoomDef *home,
                        const Warren__SpawnDef *spawn, arena_t *arena, problems_t *problems)
{
    spawn_site_t *site = arena_alloc(arena, sizeof(*site));
    *site = (spawn_site_t){home, spawn};
    catalog_add(catalogs->spawns, &spawn->id, site, problems);
}

void catalogs_add_placement(const catalogs_t *catalogs, const Warren__RoomDef *home,
                            const Warren__PlacementDef *placement, arena_t *arena,
                            problems_t *problems)
{
    placement_site_t *site = arena_alloc(arena, sizeof(*site));
    *site = (placement_site_t){home, placement};
    catalog_add(catalogs->placements, &placement->id, site, problems);
}

void catalogs_fill(catalogs_t *catalogs, const Warren__WorldFile *content, arena_t *arena,
                   problems_t *problems)
{
    catalogs->zones = catalog_of_list(content, "zones", "zone", problems);
    catalogs->rooms = catalog_of_list(content, "rooms", "room", problems);
    catalogs->items = catalog_of_list(content, "items", "item", problems);
    catalogs->modifiers = catalog_of_list(content, "modifiers", "modifier", problems);
    catalogs->statuses = catalog_of_list(content, "statuses", "status", problems);
    catalogs->loot_tables = catalog_of_list(content, "loot_tables", "loot table", problems);
    catalogs->creatures = catalog_of_list(content, "creatures", "creature", problems);
    catalogs->encounter_tables =
        catalog_of_list(content, "encounter_tables", "encounter table", problems);
    catalogs->dialogues = catalog_of_list(content, "dialogues", "dialogue", problems);
    catalogs->room_templates =
        catalog_of_list(content, "room_templates", "room template", problems);
    for (size_t i = 0; i < content->n_objects; i++) {
        catalog_add(catalogs->items, &content->objects[i]->id, content->objects[i], problems);
    }
    catalogs->spawns = catalog_new("spawn group");
    catalogs->placements = catalog_new("placed object");
    for (size_t i = 0; i < content->n_rooms; i++) {
        const Warren__RoomDef *room = content->rooms[i];
        for (size_t j = 0; j < room->n_objects; j++) {
            catalogs_add_placement(catalogs, room, room->objects[j], arena, problems);
        }
        for (size_t j = 0; j < room->n_spawns; j++) {
            if (room->spawns[j]->id != NULL) {
                catalogs_add_spawn(catalogs, room, room->spawns[j], arena, problems);
            }
        }
    }
}

void catalogs_clear(catalogs_t *catalogs)
{
    catalog_free(catalogs->zones);
    catalog_free(catalogs->rooms);
    catalog_free(catalogs->items);
    catalog_free(catalogs->modifiers);
    catalog_free(catalogs->statuses);
    catalog_free(catalogs->loot_tables);
    catalog_free(catalogs->creatures);
    catalog_free(catalogs->encounter_tables);
    catalog_free(catalogs->dialogues);
    catalog_free(catalogs->room_templates);
    catalog_free(catalogs->spawns);
    catalog_free(catalogs->placements);
}
