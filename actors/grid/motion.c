#include "actors/grid/motion.h"

#include "actors/grid/column.h"
#include "actors/grid/layout.h"
#include "actors/objects/behavior.h"
#include "actors/objects/object.h"
#include "actors/room/audience.h"

typedef struct {
    entity_t *entity;
    Warren__Spot to;
    way_t way;
} move_t;

static Warren__Spot spot_on(tile_t tile, const section_t *section, uint32_t heading)
{
    Warren__Spot spot = WARREN__SPOT__INIT;
    spot.x = tile.x;
    spot.y = tile.y;
    RECORD_SET(&spot, z, section->height);
    RECORD_SET(&spot, heading, heading % HEADINGS);
    bool is_seat = section->surface == WARREN__OBJECT__SURFACE__SIT;
    if (is_seat || section->surface == WARREN__OBJECT__SURFACE__LAY) {
        RECORD_SET(&spot, posture,
                   is_seat ? WARREN__SPOT__POSTURE__SITTING : WARREN__SPOT__POSTURE__LYING);
        spot.heading = entity_spot(section->object)->heading;
    }
    return spot;
}

/* A being that is steered into a booth or a gate stands at its foot. */
static section_t foot_of(const room_t *room, tile_t tile)
{
    summit_t summit = column_summit(room, tile, NULL);
    int32_t height = summit.object != NULL ? entity_spot(summit.object)->z : summit.height;
    return (section_t){.height = MAX(height, 0), .surface = WARREN__OBJECT__SURFACE__WALKABLE};
}

Warren__Spot motion_footing(const room_t *room, tile_t tile, int32_t height, uint32_t heading)
{
    column_t column;
    column_read(room, tile, &column);
    const section_t *nearest = column_nearest(&column, height);
    section_t section = nearest != NULL ? *nearest : foot_of(room, tile);
    return spot_on(tile, &section, heading);
}

void motion_gather(room_t *room)
{
    room->moves = g_array_new(false, false, sizeof(move_t));
}

static void tell_of_moves(room_t *room, const move_t *moves, size_t count, step_t *step)
{
    Warren__Motion motion = WARREN__MOTION__INIT;
    motion.moves = step_list(step, count);
    for (size_t i = 0; i < count; i++) {
        const entity_t *entity = moves[i].entity;
        bool is_seen = entity_is_item(entity) ? !entity->is_gone : entity_is_present(entity);
        if (is_seen && entity_spot(entity) != NULL) {
            Warren__Motion__Move *move = step_new(step, &warren__motion__move__descriptor);
            move->id = entity->record->id;
            move->to = (Warren__Spot *)&moves[i].to;
            move->has_way = moves[i].way != move->way;
            move->way = moves[i].way;
            motion.moves[motion.n_moves++] = move;
        }
    }
    if (motion.n_moves > 0) {
        Warren__Event event = WARREN__EVENT__INIT;
        event.body_case = WARREN__EVENT__BODY_MOTION;
        event.motion = &motion;
        audience_broadcast(room, &event, step);
    }
}

void motion_publish(room_t *room, step_t *step)
{
    g_autoptr(GArray) moves = g_steal_pointer(&room->moves);
    tell_of_moves(room, (const move_t *)(void *)moves->data, moves->len, step);
}

void motion_put(room_t *room, entity_t *entity, const Warren__Spot *to, way_t way, step_t *step)
{
    if (entity_is_item(entity)) {
        room->things_version++;
    } else if (entity_is_present(entity) && entity_spot(entity) != NULL) {
        layout_note_step(room, tile_of(entity_spot(entity)), tile_of(to));
    } else {
        room->beings_version++;
    }
    room_set_spot(room, entity, to);
    move_t move = {entity, *entity_spot(entity), way};
    if (room->moves != NULL) {
        g_array_append_val(room->moves, move);
    } else {
        tell_of_moves(room, &move, 1, step);
    }
}

static void tread_on(room_t *room, entity_t *being, tile_t tile, const tile_t *other, bool is_on,
                     step_t *step)
{
    entity_list_t things = entity_list_copy(layout_things_at(room, tile), step);
    for (size_t i = 0; i < things.count; i++) {
        entity_t *object = things.entities[i];
        const behavior_t *behavior = behavior_of(object);
        tread_hook_t hook = is_on ? behavior->on_step_on : behavior->on_step_off;
        if (hook != NULL && !being->is_gone && object_is_placed(object) &&
            (other == NULL || !area_is_reached(object_footprint(object), *other, REACH_ON))) {
            hook(room, object, being, step);
        }
    }
}

void motion_tread(room_t *room, entity_t *being, const tile_t *from, const tile_t *to, step_t *step)
{
    if (room->has_behaviors && from != NULL) {
        tread_on(room, being, *from, to, false, step);
    }
    if (room->has_behaviors && to != NULL) {
        tread_on(room, being, *to, from, true, step);
    }
}

void motion_step(room_t *room, entity_t *being, const Warren__Spot *to, way_t way, step_t *step)
{
    tile_t from_tile = tile_of(entity_spot(being));
    tile_t to_tile = tile_of(to);
    motion_put(room, being, to, way, step);
    motion_tread(room, being, &from_tile, &to_tile, step);
}

Warren__Spot motion_stated_spot(const room_t *room, const uint32_t *at, size_t count)
{
    Warren__Spot spot = room_entry(room);
    if (count == 2 && floor_height(room->ground, (int32_t)at[0], (int32_t)at[1]) != FLOOR_NO_TILE) {
        spot.x = (int32_t)at[0];
        spot.y = (int32_t)at[1];
    }
    spot.z = column_summit(room, tile_of(&spot), NULL).height;
    return spot;
}

static bool is_free(const room_t *room, tile_t tile, Warren__Spot *spot)
{
    column_t column;
    column_read(room, tile, &column);
    const section_t *section = column_nearest(&column, 0);
    if (section == NULL || section->surface != WARREN__OBJECT__SURFACE__WALKABLE ||
        layout_crowd_at(room, tile) > 0) {
        return false;
    }
    bool is_trap = section->object != NULL && behavior_of(section->object)->on_step_on != NULL;
    *spot = spot_on(tile, section, 0);
    return !is_trap;
}

Warren__Spot motion_free_spot_near(const room_t *room, tile_t tile)
{
    Warren__Spot spot = room_entry(room);
    int32_t widest = MAX(room->ground->width, room->ground->depth);
    for (int32_t radius = 0; radius < widest; radius++) {
        for (int32_t y = -radius; y <= radius; y++) {
            int32_t stride = y == -radius || y == radius ? 1 : 2 * radius;
            for (int32_t x = -radius; x <= radius; x += stride) {
                if (is_free(room, (tile_t){tile.x + x, tile.y + y}, &spot)) {
                    return spot;
                }
            }
        }
    }
    return room_entry(room);
}

void motion_reseat(room_t *room, area_t area, step_t *step)
{
    entity_list_t beings = layout_beings_in(room, area, step);
    for (size_t i = 0; i < beings.count; i++) {
        Warren__Spot old = *entity_spot(beings.entities[i]);
        column_t column;
        column_read(room, tile_of(&old), &column);
        const section_t *section = column_nearest(&column, old.z);
        Warren__Spot spot = section != NULL ? spot_on(tile_of(&old), section, old.heading)
                                            : motion_free_spot_near(room, tile_of(&old));
        if (section == NULL || spot.z != old.z || spot.posture != old.posture ||
            spot.heading != old.heading) {
            motion_step(room, beings.entities[i], &spot, WARREN__MOTION__MOVE__WAY__JUMP, step);
        }
    }
}
