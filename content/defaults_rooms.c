#include "content/defaults.h"

#include "content/daytime.h"
#include "content/doorways.h"
#include "content/room_flags.h"
#include "content/world.h"
#include "messages/mapping.h"

#include <stdlib.h>
#include <string.h>

static void fill_chances(Warren__EncounterChances *chances, const Warren__EncounterChances *wider)
{
    DEFAULT_FIELD(chances, entry, wider->entry);
    DEFAULT_FIELD(chances, movement, wider->movement);
    DEFAULT_FIELD(chances, time, wider->time);
    DEFAULT_FIELD(chances, noise, wider->noise);
}

/* With no `zone`, the rules stand in for it. */
static void fill_encounters(const filler_t *filler, Warren__EncountersDef *encounters,
                            const Warren__EncountersDef *zone)
{
    const Warren__EncounterRules *rules = filler->content->rules->encounters;
    Warren__EncounterChances *chances = zone != NULL ? zone->chances : rules->chances;
    if (encounters->chances == NULL) {
        encounters->chances = chances;
    } else {
        fill_chances(encounters->chances, chances);
    }
    defaults_fill_text(&encounters->table, zone != NULL ? zone->table : NULL);
    DEFAULT_FIELD(encounters, cooldown_millis,
                  zone != NULL ? zone->cooldown_millis : rules->room_cooldown_millis);
}

void defaults_supply_zones(const filler_t *filler)
{
    Warren__WorldFile *content = filler->content;
    Warren__ZoneDef **zones =
        arena_alloc(filler->arena, (content->n_zones + content->n_rooms) * sizeof(*zones));
    content->zones = memcpy(zones, content->zones, content->n_zones * sizeof(*zones));
    for (size_t i = 0; i < content->n_rooms; i++) {
        defaults_fill_text(&content->rooms[i]->zone, DEFAULT_ZONE_ID);
        if (catalog_find(filler->catalogs->zones, content->rooms[i]->zone) == NULL) {
            Warren__ZoneDef *zone =
                mapping_new_message(filler->arena, &warren__zone_def__descriptor);
            zone->id = content->rooms[i]->zone;
            zones[content->n_zones++] = zone;
            catalog_add(filler->catalogs->zones, &zone->id, zone, filler->problems);
        }
    }
}

static void fill_zone(const filler_t *filler, Warren__ZoneDef *zone)
{
    defaults_fill_text(&zone->name, zone->id);
    DEFAULT_FIELD(zone, reset_every_millis, filler->content->rules->rooms->reset_every_millis);
    if (zone->encounters != NULL) {
        fill_encounters(filler, zone->encounters, NULL);
    }
}

static bool bars_encounters(const Warren__RoomDef *room)
{
    return room_def_has_flag(room, WARREN__ROOM_DEF__FLAG__SAFE) ||
           room_def_has_flag(room, WARREN__ROOM_DEF__FLAG__NO_ENCOUNTERS);
}

static void fill_room_encounters(const filler_t *filler, Warren__RoomDef *room,
                                 const Warren__ZoneDef *zone)
{
    if (room->encounters == NULL) {
        room->encounters = zone->encounters;
    } else {
        fill_encounters(filler, room->encounters, zone->encounters);
    }
    if (room->encounters != NULL && (room->encounters->table == NULL || bars_encounters(room))) {
        room->encounters = NULL;
    }
}

static int compare_blocks(const void *a, const void *b)
{
    const Warren__ScheduleBlockDef *const *first = a;
    const Warren__ScheduleBlockDef *const *second = b;
    return (int)daytime_of((*first)->from) - (int)daytime_of((*second)->from);
}

static void fill_spawn(const filler_t *filler, Warren__SpawnDef *spawn)
{
    DEFAULT_FIELD(spawn, cooldown_millis, filler->content->rules->rooms->spawn_cooldown_millis);
    if (spawn->n_schedule > 0) {
        qsort(spawn->schedule, spawn->n_schedule, sizeof(*spawn->schedule), compare_blocks);
    }
}

static void mirror_door(const filler_t *filler, const Warren__RoomDef *room,
                        const Warren__ExitDef *exit)
{
    Warren__ExitDef *other = doorway_other_side(filler->catalogs->rooms, room, exit);
    if (other != NULL && other->door == NULL) {
        other->door = exit->door;
    } else if (other != NULL && exit->door->has_starts) {
        DEFAULT_FIELD(other->door, starts, exit->door->starts);
    }
}

static void fill_art(Warren__RoomDef *room, const Warren__ZoneDef *zone)
{
    if (room->art == NULL) {
        room->art = zone->art;
    } else if (zone->art != NULL) {
        defaults_fill_text(&room->art->shape, zone->art->shape);
        defaults_fill_text(&room->art->colour, zone->art->colour);
        defaults_fill_text(&room->art->accent, zone->art->accent);
        defaults_fill_text(&room->art->image, zone->art->image);
    }
}

static void fill_room(const filler_t *filler, Warren__RoomDef *room)
{
    const Warren__ZoneDef *zone = catalog_find(filler->catalogs->zones, room->zone);
    defaults_fill_text(&room->name, room->id);
    DEFAULT_FIELD(room, reset_every_millis, zone->reset_every_millis);
    fill_art(room, zone);
    fill_room_encounters(filler, room, zone);
    for (size_t i = 0; i < room->n_spawns; i++) {
        fill_spawn(filler, room->spawns[i]);
    }
    for (size_t i = 0; i < room->n_exits; i++) {
        mirror_door(filler, room, room->exits[i]);
    }
}

static void add_flag(const filler_t *filler, Warren__RoomDef *room, Warren__RoomDef__Flag flag)
{
    if (room_def_has_flag(room, flag)) {
        return;
    }
    Warren__RoomDef__Flag *flags = arena_alloc(filler->arena, (room->n_flags + 1) * sizeof(*flags));
    for (size_t i = 0; i < room->n_flags; i++) {
        flags[i] = room->flags[i];
    }
    flags[room->n_flags++] = flag;
    room->flags = flags;
}

/* If no exit leads anywhere, `out` leads to the start. */
static void supply_way_out(const filler_t *filler, Warren__RoomDef *room)
{
    Warren__ExitDef **exits = arena_alloc(filler->arena, (room->n_exits + 1) * sizeof(*exits));
    Warren__ExitDef *out = NULL;
    for (size_t i = 0; i < room->n_exits; i++) {
        exits[i] = room->exits[i];
        if (exits[i]->to != NULL) {
            return;
        }
        out = exits[i]->direction == WARREN__DIRECTION__OUT ? exits[i] : out;
    }
    if (out == NULL) {
        out = mapping_new_message(filler->arena, &warren__exit_def__descriptor);
        out->direction = WARREN__DIRECTION__OUT;
        exits[room->n_exits++] = out;
    }
    out->to = filler->content->world->start;
    room->exits = exits;
}

static void fill_template(const filler_t *filler, Warren__RoomDef *room)
{
    const Warren__RoomDef *start =
        catalog_find(filler->catalogs->rooms, filler->content->world->start);
    defaults_fill_text(&room->zone, start->zone);
    const Warren__ZoneDef *zone = catalog_find(filler->catalogs->zones, room->zone);
    defaults_fill_text(&room->name, room->id);
    DEFAULT_FIELD(room, reset_every_millis, zone->reset_every_millis);
    fill_art(room, zone);
    add_flag(filler, room, WARREN__ROOM_DEF__FLAG__SAFE);
    add_flag(filler, room, WARREN__ROOM_DEF__FLAG__STORAGE);
    supply_way_out(filler, room);
}

void defaults_fill_rooms(const filler_t *filler)
{
    /* Zones and rooms share these, so they count as given, like chances of their own. */
    Warren__EncounterChances *usual = filler->content->rules->encounters->chances;
    fill_chances(usual, usual);
    for (size_t i = 0; i < filler->content->n_zones; i++) {
        fill_zone(filler, filler->content->zones[i]);
    }
    for (size_t i = 0; i < filler->content->n_rooms; i++) {
        fill_room(filler, filler->content->rooms[i]);
    }
    for (size_t i = 0; i < filler->content->n_room_templates; i++) {
        fill_template(filler, filler->content->room_templates[i]);
    }
}
