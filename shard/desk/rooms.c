#include "shard/desk/rooms.h"

#include "content/room_flags.h"
#include "messages/address.h"
#include "messages/record.h"

#include <string.h>

static bool is_on_other_shard(const desk_t *desk, const char *room, uint32_t shard)
{
    g_autofree char *address = address_of_room(room);
    uint32_t its_shard = 0;
    return directory_shard_of(desk->directory, address, &its_shard) && its_shard != shard;
}

/* Whether the table can yield something to pick up. `seen` has the tables already looked into. */
static bool can_yield(const world_t *world, const char *table_id, GHashTable *seen)
{
    const Warren__LootTableDef *table = world_loot_table(world, table_id);
    if (!g_hash_table_add(seen, (void *)table)) {
        return false;
    }
    for (size_t i = 0; i < table->n_entries; i++) {
        const Warren__LootEntryDef *entry = table->entries[i];
        if (entry->currency != NULL ||
            (entry->item != NULL && !world_item(world, entry->item)->fixed) ||
            (entry->table != NULL && can_yield(world, entry->table, seen))) {
            return true;
        }
    }
    return false;
}

/* A roll of a table counts as one thing. */
static uint32_t things_of(const world_t *world, const Warren__LootDef *group)
{
    if (group->table != NULL) {
        g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
        return can_yield(world, group->table, seen) ? group->quantity : 0;
    }
    const Warren__ItemDef *item = world_item(world, group->item);
    if (item->fixed) {
        return 0;
    }
    return item->stackable ? 1 : group->quantity;
}

static void count_loot(Warren__RoomLine *line, const world_t *world, const Warren__RoomDef *room)
{
    for (size_t i = 0; i < room->n_loot; i++) {
        line->loot += room->loot[i]->inside == NULL ? things_of(world, room->loot[i]) : 0;
    }
}

/* A table that has creatures counts as one foe, as it may or may not yield any. */
static bool can_ambush(const world_t *world, const Warren__EncounterTableDef *table)
{
    for (size_t i = 0; i < table->n_entries; i++) {
        for (size_t j = 0; j < table->entries[i]->n_creatures; j++) {
            if (!world_creature(world, table->entries[i]->creatures[j]->creature)->protected_) {
                return true;
            }
        }
    }
    return false;
}

static void count_foes(Warren__RoomLine *line, const world_t *world, const Warren__RoomDef *room)
{
    RECORD_SET(line, foes, 0);
    RECORD_SET(line, pursuers, 0);
    if (room_def_has_flag(room, WARREN__ROOM_DEF__FLAG__SAFE)) {
        return;
    }
    for (size_t i = 0; i < room->n_spawns; i++) {
        const Warren__CreatureDef *creature = world_creature(world, room->spawns[i]->creature);
        uint32_t foes = creature->protected_ ? 0 : room->spawns[i]->max_alive;
        line->foes += foes;
        line->pursuers += creature->pursuit->mode != WARREN__PURSUIT_DEF__MODE__NONE ? foes : 0;
    }
    if (room->encounters != NULL) {
        line->foes += can_ambush(world, world_encounter_table(world, room->encounters->table));
    }
}

static void count_tiles(Warren__RoomLine *line, const floor_t *floor)
{
    RECORD_SET(line, tiles, 0);
    for (int32_t i = 0; floor != NULL && i < floor->width * floor->depth; i++) {
        line->tiles += floor->heights[i] != FLOOR_NO_TILE;
    }
}

static void count_furniture(Warren__RoomLine *line, const desk_t *desk, const Warren__RoomDef *room)
{
    RECORD_SET(line, pads, 0);
    RECORD_SET(line, pads_across, 0);
    bool has_seat = false;
    bool has[WARREN__OBJECT__BEHAVIOR__ROLLER + 1] = {false};
    for (size_t i = 0; i < room->n_objects; i++) {
        const Warren__PlacementDef *placement = room->objects[i];
        const Warren__ItemDef *def = world_item(desk->world, placement->template_);
        has_seat |= def->surface == WARREN__OBJECT__SURFACE__SIT;
        if (def->has_behavior && (size_t)def->behavior < G_N_ELEMENTS(has)) {
            has[def->behavior] = true;
        }
        if (placement->pair != NULL) {
            const char *far_room = world_placement(desk->world, placement->pair)->home->id;
            line->pads++;
            line->pads_across += is_on_other_shard(desk, far_room, line->shard);
        }
    }
    RECORD_SET(line, pastimes,
               (uint32_t)has_seat + has[WARREN__OBJECT__BEHAVIOR__ROLLER] +
                   has[WARREN__OBJECT__BEHAVIOR__DICE] + has[WARREN__OBJECT__BEHAVIOR__TOGGLE]);
}

static Warren__RoomLine *describe_room(const desk_t *desk, const Warren__RoomDef *room)
{
    Warren__RoomLine *line = arena_alloc_raw(desk->scratch, sizeof(*line));
    warren__room_line__init(line);
    line->id = room->id;
    line->name = room->name;
    line->zone = room->zone;
    line->has_capacity = room->has_capacity;
    line->capacity = room->capacity;
    g_autofree char *address = address_of_room(room->id);
    directory_shard_of(desk->directory, address, &line->shard);
    line->has_crossings = true;
    for (size_t i = 0; i < room->n_exits; i++) {
        const Warren__DoorDef *door = room->exits[i]->door;
        bool is_locked = door != NULL && door->starts == WARREN__DOOR_STATUS__LOCKED;
        const char *to = is_locked ? NULL : room->exits[i]->to;
        line->exits += to != NULL;
        line->crossings += to != NULL && is_on_other_shard(desk, to, line->shard);
    }
    count_loot(line, desk->world, room);
    count_foes(line, desk->world, room);
    count_tiles(line, world_floor(desk->world, room));
    count_furniture(line, desk, room);
    return line;
}

/* The desk knows such a room only by its placement. */
static Warren__RoomLine *describe_estate(const desk_t *desk, const Warren__Placement *placement)
{
    Warren__RoomLine *line = arena_alloc_raw(desk->scratch, sizeof(*line));
    warren__room_line__init(line);
    line->id = (char *)address_room_id(placement->address);
    line->zone = "(players)";
    line->shard = placement->shard;
    line->owner = arena_strdup(desk->scratch, line->id);
    *strchr(line->owner, ESTATE_MARK) = '\0';
    return line;
}

void rooms_start(job_t *job)
{
    const Warren__WorldFile *content = world_content(job->desk->world);
    Warren__RoomList list = WARREN__ROOM_LIST__INIT;
    list.start = content->world->start;
    const Warren__Placements *placed = directory_export(job->desk->directory, job->desk->scratch);
    list.rooms = arena_alloc_raw(job->desk->scratch,
                                 (content->n_rooms + placed->n_placements) * sizeof(*list.rooms));
    for (size_t i = 0; i < content->n_rooms; i++) {
        list.rooms[list.n_rooms++] = describe_room(job->desk, content->rooms[i]);
    }
    for (size_t i = 0; i < placed->n_placements; i++) {
        const char *id = address_room_id(placed->placements[i]->address);
        if (id != NULL && estate_id_is_built(id)) {
            list.rooms[list.n_rooms++] = describe_estate(job->desk, placed->placements[i]);
        }
    }
    Warren__AdminReply reply = WARREN__ADMIN_REPLY__INIT;
    reply.body_case = WARREN__ADMIN_REPLY__BODY_ROOMS;
    reply.rooms = &list;
    job_finish(job, &reply);
}
