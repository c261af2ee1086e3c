/* What a kind of furniture does. A new one is a value in grid.proto, a file, and a row in
 * behavior.c. Each hook looks only at the object that it is given, so behaviors compose. */
#pragma once

#include "actors/grid/tile.h"
#include "actors/objects/object.h"
#include "actors/verbs/verb.h"

enum {
    BEHAVIOR_LIMIT = WARREN__OBJECT__BEHAVIOR__FOOTBALL_GOAL + 1
};

typedef void (*tread_hook_t)(room_t *room, entity_t *object, entity_t *being, step_t *step);

/* Any hook may be NULL. All but `use`, `shape` and `describe` get only objects that are placed. The
 * room may have no floor: then nothing has a spot, and everything is within reach. */
typedef struct {
    /* A player uses it. It is unlocked and not used up; and placed, unless `works_carried`. The
     * player is within `reach`, unless `works_from_afar`. */
    void (*use)(deed_t *deed, entity_t *object);
    reach_t reach; /* REACH_BESIDE if it is left at REACH_ON. */
    bool works_from_afar;
    bool works_carried;
    /* A player opens or closes it. It is placed, unlocked and within `reach`. */
    void (*open)(deed_t *deed, entity_t *object);
    void (*close)(deed_t *deed, entity_t *object);

    /* Changes the template's shape, as the object's state says. */
    void (*shape)(const entity_t *object, shape_t *shape);
    /* Completes what players see of it: `state`, at least. */
    void (*describe)(const entity_t *object, Warren__Object *view, step_t *step);
    /* What `map` shows for it as it now is, or 0 for the template's glyph. */
    char (*glyph)(const entity_t *object);

    /* Why a player cannot move it or pick it up just now, or NULL. */
    const char *(*bars_lifting)(const room_t *room, const entity_t *object, const entity_t *player,
                                step_t *step);
    /* Why a player cannot use it or put things in it, and why not touch what is in it; or NULL. */
    const char *(*bars_use)(const entity_t *object, const entity_t *player, step_t *step);
    const char *(*bars_taking)(const entity_t *object, const entity_t *player, step_t *step);
    /* After it is set down, and before it is lifted; by a move or a turn too, but not a roller. */
    void (*on_placed)(room_t *room, entity_t *object, step_t *step);
    void (*on_lifting)(room_t *room, entity_t *object, step_t *step);

    tread_hook_t on_step_on;
    tread_hook_t on_step_off; /* One that is leaving the room is still on the tile. */
    void (*on_walk_end)(room_t *room, entity_t *object, entity_t *being, bool has_arrived,
                        step_t *step);
    void (*on_task)(room_t *room, entity_t *object, const Warren__Task *task, step_t *step);

    /* For all the room's objects of this behavior at once, while it is occupied. The cycle runs on
     * each tick from the time that the first gives, which is STEP_NEVER while it is idle. */
    int64_t (*cycle_at_ms)(const room_t *room, entity_list_t objects);
    void (*cycle)(room_t *room, entity_list_t objects, step_t *step);
} behavior_t;

/* Never NULL: an item with no behavior has one with no hooks. */
const behavior_t *behavior_of(const entity_t *object);

/* What the piece of furniture that `item` is, or is inside, has against it; or NULL. */
const char *behavior_bar_use(const entity_t *item, const entity_t *player, step_t *step);
const char *behavior_bar_taking(const entity_t *item, const entity_t *player, step_t *step);

/* For the tick. */
int64_t behaviors_cycle_at_ms(const room_t *room);
void behaviors_cycle(room_t *room, step_t *step);
