/* A world's templates, checked and complete.
 *
 * Defaults are filled in, so the rules never ask whether a field was given:
 * - The world has a name, a start and every part of `rules`, with all six roles complete.
 * - Every definition has a name. Every zone that a room names exists.
 * - A room has a zone and `reset_every_millis`. It has `encounters`, with a table, all four chances
 *   and a cooldown, if and only if its own or its zone's apply to it.
 * - Loot groups and spawn groups have ids, and spawn groups a cooldown. Every `max` is set.
 * - A creature has all that its role supplies, `experience`, and a `pursuit` with a mode, a radius
 *   and a time. Its `wander`, if any, has `every_millis`; its `shop` has rates, hours and a
 *   currency. A schedule is sorted by time of day.
 * - A weapon has a slot, and so has armour. Currency is stackable.
 * - `objects` are items too, with `furniture` set. Furniture has a `size`, a `height`, a `surface`,
 *   `supports`, `passable_when_opened` and `modes`, and a rentable has its `rent`. An item has
 *   `max_uses` if and only if it has effects, a lock or a limit: then it is an interactable.
 * - A room with a floor has an `entry` that is a tile. Every placement has an id, and in such a
 *   room `at`, unless it hangs on the wall. Both pads of a pair name each other.
 * - Every `script` is a path from the world's folder, to a file that compiles.
 * - In `art`, colours are #rrggbb and an `image` is its path on the web port. A room has what its
 *   zone's art adds to its own.
 * - A room template is `safe` and `storage`, has an exit that leads to a room, and has no loot,
 *   spawns, encounters or doors.
 * - Both sides of a door have it, though only one need declare it.
 *
 * Every reference resolves, all dice and times of day parse, and every string is valid UTF-8 with
 * no control characters but newline and tab. No text is empty or ends in a newline, and ids, names
 * and keywords are single lines.
 *
 * Threads: immutable once loaded, so any thread may read it. */
#pragma once

#include "content/floor.h"
#include "content/lua/script_file.h"
#include "messages/content.pb-c.h"
#include "messages/problems.h"

#include <glib.h>

enum {
    CONTAINER_DEPTH_MAX = 8, /* Containers around any one thing. */
    STACK_QUANTITY_MAX = 1000000000,
    ROOM_ITEMS_MAX = 5000, /* On one room's floor, the contents of containers included. */
    CARRIED_MAX = 500,     /* By a player or a creature, nested things included. */
    ROOM_CREATURES_MAX = 500,
    LOOT_DEPTH_MAX = 8, /* Tables within tables. */
    CONTENT_ID_BYTES_MAX = 64,
    CONTENT_LINE_BYTES_MAX = 512, /* A name or a keyword. */
    CONTENT_TEXT_BYTES_MAX = 32768,
    RESET_EVERY_MIN_MS = 1000,
};

/* The zone of the rooms that name none. */
#define DEFAULT_ZONE_ID "default"

typedef struct world world_t;

/* Loads a folder or one file. On failure the error gives every problem, one
 * `file:line: message` a line. */
world_t *world_load(const char *path, GError **error);

/* As world_load, but it always returns what it could read, and adds the problems to `problems`.
 * If there are any, the world is good only for counting what is in it. */
world_t *world_read(const char *path, problems_t *problems);

/* A loaded world has one holder, and this adds another. Each lets go with world_free, and the last
 * frees it. */
world_t *world_hold(const world_t *world);

void world_free(world_t *world);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(world_t, world_free)

/* All files merged, in the order of their paths. */
const Warren__WorldFile *world_content(const world_t *world);

/* NULL for an unknown id. */
const Warren__ZoneDef *world_zone(const world_t *world, const char *id);
const Warren__RoomDef *world_room(const world_t *world, const char *id);
const Warren__ItemDef *world_item(const world_t *world, const char *id);
const Warren__CreatureDef *world_creature(const world_t *world, const char *id);
const Warren__ModifierDef *world_modifier(const world_t *world, const char *id);
const Warren__StatusDef *world_status(const world_t *world, const char *id);
const Warren__LootTableDef *world_loot_table(const world_t *world, const char *id);
const Warren__EncounterTableDef *world_encounter_table(const world_t *world, const char *id);

const Warren__Rules *world_rules(const world_t *world);

/* The money that `rules.loot.currency` names. */
const Warren__ItemDef *world_currency(const world_t *world);

/* Of the shops that sell an item, the one with the lowest rate; or NULL. */
const Warren__ShopDef *world_cheapest_shop(const world_t *world, const char *item_id);

/* A spawn group, and the room that has it. */
typedef struct {
    const Warren__RoomDef *home;
    const Warren__SpawnDef *def;
} spawn_site_t;

/* NULL for an unknown id. */
const spawn_site_t *world_spawn(const world_t *world, const char *id);

/* The spawn groups whose schedules name the room, each once. */
const spawn_site_t *const *world_scheduled_in(const world_t *world, const char *room_id,
                                              size_t *count);

/* The exit of the next room that is the other side of this exit's door, or NULL. */
const Warren__ExitDef *world_other_side(const world_t *world, const Warren__RoomDef *room,
                                        const Warren__ExitDef *exit);

const Warren__DialogueDef *world_dialogue(const world_t *world, const char *id);
const Warren__RoomDef *world_room_template(const world_t *world, const char *id);

/* Of a room or a room template, or a copy of one. NULL if it has none, or `room` is NULL. */
const floor_t *world_floor(const world_t *world, const Warren__RoomDef *room);

/* An object that a room starts with, and that room. */
typedef struct {
    const Warren__RoomDef *home;
    const Warren__PlacementDef *def;
} placement_site_t;

/* NULL for an unknown id. Those of room templates are not among them. */
const placement_site_t *world_placement(const world_t *world, const char *id);

/* The file that a definition's `script` names. NULL if `name` is NULL or unknown. */
const script_file_t *world_script(const world_t *world, const char *name);

/* Every script, each once. */
const script_file_t *const *world_scripts(const world_t *world, size_t *count);
