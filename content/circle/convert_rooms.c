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

static bool is_on_border(conversion_t *conversion, const circle_room_t *room)
{
    const Warren__WorldFile *own_file = conversion_file(conversion, room->record.number);
    for (size_t direction = 0; direction < CIRCLE_DIRECTIONS; direction++) {
        const circle_exit_t *exit = room->exits[direction];
        if (exit != NULL && circle_world_find(conversion->source, CIRCLE_ROOMS, exit->to) != NULL &&
            conversion_file(conversion, exit->to) != own_file) {
            return true;
        }
    }
    return false;
}

/* Builders fence their zones with no-mob rooms to keep wanderers apart. If those stopped pursuers
 * too, hardly a chase would leave its zone. */
static void convert_flags(conversion_t *conversion, const circle_room_t *source,
                          Warren__RoomDef *room)
{
    arena_t *arena = conversion->arena;
    uint64_t given = source->flags.words[0];
    if ((given & ROOM_PEACEFUL) != 0) {
        *APPEND(arena, room->flags, room->n_flags) = WARREN__ROOM_DEF__FLAG__SAFE;
    }
    if ((given & (ROOM_NO_MOB | ROOM_DEATH)) != 0) {
        *APPEND(arena, room->flags, room->n_flags) = WARREN__ROOM_DEF__FLAG__NO_WANDER;
        if ((given & ROOM_DEATH) != 0 || !is_on_border(conversion, source)) {
            *APPEND(arena, room->flags, room->n_flags) = WARREN__ROOM_DEF__FLAG__NO_PURSUIT;
        }
    }
    conversion->omitted[OMITTED_ROOM_FLAGS] +=
        source->sector != 0 || (given & ~(uint64_t)(ROOM_PEACEFUL | ROOM_NO_MOB)) != 0;
}

/* NULL past these, where the variants of CircleMUD disagree. */
static char *environment_of(int sector)
{
    static char *const names[] = {"indoors", "city",      "field", "forest",
                                  "hills",   "mountains", "water", "deep water"};
    return (size_t)sector < G_N_ELEMENTS(names) ? names[sector] : NULL;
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
    room->environment = environment_of(source->sector);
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
