#include "content/circle/convert.h"

#include "content/circle/append.h"
#include "messages/mapping.h"

enum {
    ROOM_DEATH = 1 << 1,
    ROOM_NO_MOB = 1 << 2,
    ROOM_PEACEFUL = 1 << 4,
};

static const Warren__Direction directions[CIRCLE_DIRECTIONS] = {
    WARREN__DIRECTION__NORTH,     WARREN__DIRECTION__EAST,      WARREN__DIRECTION__SOUTH,
    WARREN__DIRECTION__WEST,      WARREN__DIRECTION__UP,        WARREN__DIRECTION__DOWN,
    WARREN__DIRECTION__NORTHWEST, WARREN__DIRECTION__NORTHEAST, WARREN__DIRECTION__SOUTHEAST,
    WARREN__DIRECTION__SOUTHWEST,
};

Warren__ExitDef *conversion_exit(const conversion_t *conversion, int room_number, int direction)
{
    const Warren__RoomDef *room = conversion_find(conversion->rooms, room_number);
    if (room == NULL || direction < 0 || direction >= CIRCLE_DIRECTIONS) {
        return NULL;
    }
    for (size_t i = 0; i < room->n_exits; i++) {
        if (room->exits[i]->direction == directions[direction]) {
            return room->exits[i];
        }
    }
    return NULL;
}

static void convert_exit(conversion_t *conversion, const circle_room_t *from, size_t direction,
                         Warren__RoomDef *room)
{
    const circle_exit_t *source = from->exits[direction];
    plain_text_t plain = conversion_text(conversion, &from->record);
    Warren__ExitDef *exit = mapping_new_message(conversion->arena, &warren__exit_def__descriptor);
    exit->direction = directions[direction];
    exit->description = plain_text_block(&plain, source->description);
    plain_text_add_words(&plain, source->keywords, &exit->keywords, &exit->n_keywords);
    if (circle_world_find(conversion->source, CIRCLE_ROOMS, source->to) != NULL) {
        exit->to = conversion_id(conversion, source->to);
    } else if (source->to != CIRCLE_NOTHING) {
        conversion->omitted[OMITTED_DEAD_EXITS]++;
    }
    if (exit->to != NULL && source->door != CIRCLE_NO_DOOR) {
        exit->door = conversion_door(conversion, source, exit);
    }
    if (exit->to != NULL || exit->description != NULL) {
        *APPEND(conversion->arena, room->exits, room->n_exits) = exit;
    }
}

static void convert_flags(conversion_t *conversion, const circle_room_t *source,
                          Warren__RoomDef *room)
{
    static const struct {
        uint64_t from_any;
        Warren__RoomDef__Flag flag;
    } flags[] = {
        {ROOM_PEACEFUL, WARREN__ROOM_DEF__FLAG__SAFE},
        {ROOM_NO_MOB | ROOM_DEATH, WARREN__ROOM_DEF__FLAG__NO_WANDER},
        {ROOM_NO_MOB | ROOM_DEATH, WARREN__ROOM_DEF__FLAG__NO_PURSUIT},
    };
    uint64_t given = source->flags.words[0];
    for (size_t i = 0; i < G_N_ELEMENTS(flags); i++) {
        if ((given & flags[i].from_any) != 0) {
            *APPEND(conversion->arena, room->flags, room->n_flags) = flags[i].flag;
        }
    }
    conversion->omitted[OMITTED_ROOM_FLAGS] +=
        source->sector != 0 || (given & ~(uint64_t)(ROOM_PEACEFUL | ROOM_NO_MOB)) != 0;
}

void conversion_add_room(conversion_t *conversion, const circle_room_t *source)
{
    arena_t *arena = conversion->arena;
    plain_text_t plain = conversion_text(conversion, &source->record);
    Warren__WorldFile *file = conversion_file(conversion, source->record.number);
    Warren__RoomDef *room = mapping_new_message(arena, &warren__room_def__descriptor);
    room->id = conversion_id(conversion, source->record.number);
    room->zone = file->n_zones > 0 ? file->zones[0]->id : conversion_id(conversion, source->zone);
    room->name = plain_text_line(&plain, source->name);
    room->description = plain_text_block(&plain, source->description);
    convert_flags(conversion, source, room);
    for (size_t direction = 0; direction < CIRCLE_DIRECTIONS; direction++) {
        if (source->exits[direction] != NULL) {
            convert_exit(conversion, source, direction, room);
        }
    }
    for (size_t i = 0; i < source->extra_count; i++) {
        Warren__DetailDef *detail = conversion_detail(conversion, &plain, &source->extras[i]);
        if (detail != NULL) {
            *APPEND(arena, room->details, room->n_details) = detail;
        }
    }
    *APPEND(arena, file->rooms, file->n_rooms) = room;
    g_hash_table_insert(conversion->rooms, GINT_TO_POINTER(source->record.number), room);
}
