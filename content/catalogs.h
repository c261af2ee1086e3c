/* Every definition of a world, by kind and id. */
#pragma once

#include "content/catalog.h"
#include "messages/arena.h"
#include "messages/content.pb-c.h"

typedef struct {
    catalog_t *zones;
    catalog_t *rooms;
    catalog_t *items; /* Objects too. */
    catalog_t *modifiers;
    catalog_t *statuses;
    catalog_t *loot_tables;
    catalog_t *creatures;
    catalog_t *encounter_tables;
    catalog_t *dialogues;
    catalog_t *room_templates;
    catalog_t *spawns;     /* Of spawn_site_t. */
    catalog_t *placements; /* Of placement_site_t. */
} catalogs_t;

/* Adds all that has an id, and reports the duplicates. */
void catalogs_fill(catalogs_t *catalogs, const Warren__WorldFile *content, arena_t *arena,
                   problems_t *problems);
void catalogs_clear(catalogs_t *catalogs);

void catalogs_add_spawn(const catalogs_t *catalogs, const Warren__RoomDef *home,
                        const Warren__SpawnDef *spawn, arena_t *arena, problems_t *problems);
void catalogs_add_placement(const catalogs_t *catalogs, const Warren__RoomDef *home,
                            const Warren__PlacementDef *placement, arena_t *arena,
                            problems_t *problems);
