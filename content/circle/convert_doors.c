/* In CircleMUD each side of a door is a record of its own, and the two need not agree. */
#include "content/circle/convert.h"

#include "content/world.h"
#include "messages/mapping.h"

#include <string.h>

enum {
    DOOR_PICKPROOF = 2,
    DOOR_HIDDEN_PICKPROOF = 4,
};

static const int opposites[CIRCLE_DIRECTIONS] = {2, 3, 0, 1, 5, 4, 8, 9, 6, 7};

Warren__DoorDef *conversion_door(conversion_t *conversion, const circle_exit_t *source,
                                 const Warren__ExitDef *exit)
{
    Warren__DoorDef *door = mapping_new_message(conversion->arena, &warren__door_def__descriptor);
    if (exit->n_keywords > 0) {
        char *name = arena_printf(conversion->arena, "the %s", exit->keywords[0]);
        door->name = strlen(name) <= CONTENT_LINE_BYTES_MAX ? name : door->name;
    }
    door->has_starts = true;
    door->starts = WARREN__DOOR_STATUS__OPEN;
    const Warren__ItemDef *key = conversion_find(conversion->items, source->key);
    door->key = key != NULL ? key->id : NULL;
    return door;
}

static Warren__DoorDef *door_at(const conversion_t *conversion, int room_number, int direction)
{
    const Warren__ExitDef *exit = conversion_exit(conversion, room_number, direction);
    return exit != NULL ? exit->door : NULL;
}

/* NULL if the opposite exit of the next room leads elsewhere, or has no door. */
static Warren__DoorDef *other_side(const conversion_t *conversion, const circle_room_t *room,
                                   int direction)
{
    int to = room->exits[direction]->to;
    const circle_room_t *next = circle_world_find(conversion->source, CIRCLE_ROOMS, to);
    const circle_exit_t *back = next->exits[opposites[direction]];
    if (back == NULL || back->to != room->record.number || next == room) {
        return NULL;
    }
    return door_at(conversion, to, opposites[direction]);
}

static bool is_locked(const Warren__DoorDef *door)
{
    return door->starts == WARREN__DOOR_STATUS__LOCKED;
}

/* Nobody picks locks here, so what a thief could have opened would be shut for good. */
static void supply_key(conversion_t *conversion, const circle_room_t *room, int direction,
                       Warren__DoorDef *door)
{
    const Warren__DoorDef *other = other_side(conversion, room, direction);
    if (door->key == NULL && other != NULL) {
        door->key = other->key;
    }
    int kind = room->exits[direction]->door;
    bool is_pickproof = kind == DOOR_PICKPROOF || kind == DOOR_HIDDEN_PICKPROOF;
    if (is_locked(door) && door->key == NULL && !is_pickproof) {
        door->starts = WARREN__DOOR_STATUS__CLOSED;
        conversion->omitted[OMITTED_KEYLESS_LOCKS]++;
    }
}

/* A door that is locked from one side only may well be meant so. */
static void join_sides(conversion_t *conversion, const circle_room_t *room, int direction,
                       Warren__DoorDef *door)
{
    const Warren__DoorDef *other = other_side(conversion, room, direction);
    if (other == NULL || is_locked(door) != is_locked(other)) {
        door->has_one_sided = true;
        door->one_sided = true;
    } else if (other->starts == WARREN__DOOR_STATUS__CLOSED) {
        door->starts = WARREN__DOOR_STATUS__CLOSED;
    }
}

typedef void door_visitor_t(conversion_t *conversion, const circle_room_t *room, int direction,
                            Warren__DoorDef *door);

static void visit_doors(conversion_t *conversion, door_visitor_t *visit)
{
    const GPtrArray *rooms = conversion->source->records[CIRCLE_ROOMS];
    for (guint i = 0; i < rooms->len; i++) {
        const circle_room_t *room = rooms->pdata[i];
        for (int direction = 0; direction < CIRCLE_DIRECTIONS; direction++) {
            Warren__DoorDef *door = door_at(conversion, room->record.number, direction);
            if (door != NULL) {
                visit(conversion, room, direction, door);
            }
        }
    }
}

void conversion_settle_doors(conversion_t *conversion)
{
    visit_doors(conversion, supply_key);
    visit_doors(conversion, join_sides);
}
