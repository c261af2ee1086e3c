/* Objects. There is one kind: an item that may be placed, as furniture, and may be used. */
#pragma once

#include "actors/grid/tile.h"
#include "actors/room/items.h"

/* An object's bulk, as it is turned and as its state has it. Heights are in steps, from 0. */
typedef struct {
    int32_t base;
    int32_t top;
    Warren__Object__Surface surface;
    bool supports;
    bool blocks_sight;
} shape_t;

const Warren__ObjectState *object_state(const entity_t *item); /* Never NULL. */
Warren__ObjectState *object_edit(room_t *room, entity_t *item);

/* Whether it is set up in this room, rather than carried, lying loose or gone. */
bool object_is_placed(const entity_t *entity);
/* Whether its template has that behavior; and whether it is placed too. */
bool object_is_a(const entity_t *entity, Warren__Object__Behavior behavior);
bool object_is_a_placed(const entity_t *entity, Warren__Object__Behavior behavior);

/* Whether `player` has placed it or bought it out; and whether it is placed and nobody's. */
bool object_is_placed_by(const entity_t *item, const entity_t *player);
bool object_is_the_worlds(const entity_t *item);

/* Whether `player` has placed it, or carries it. */
bool object_belongs_to(const entity_t *item, const entity_t *player);

bool object_is_locked(const entity_t *item);

/* Whether all that using it does is to open it, as with a gate or a lockable box. */
bool object_is_a_door(const entity_t *item);

/* One that has only been unlocked is not open before its first use. */
bool object_is_open(const entity_t *item);

/* The items that are in no locked container. It reuses their list. */
entity_list_t object_unsealed(entity_list_t items);

/* The tiles that anything with a spot covers. It is one, for all but placed furniture. */
area_t object_footprint(const entity_t *entity);

/* Those that furniture would cover at a spot. */
area_t object_footprint_at(const Warren__ItemDef *def, const Warren__Spot *spot);

/* The tile before an object that has a spot. */
tile_t object_front(const entity_t *object);

shape_t object_shape(const entity_t *object);

/* Sets a behavior's state, lazily, and tells nobody. Those who stand on it are re-seated. */
void object_set_mode(room_t *room, entity_t *object, int32_t mode, step_t *step);

/* The item on the floor that has the tag; or NULL. It looks at the whole floor. */
entity_t *object_with_tag(const room_t *room, const char *tag);

/* These two are durable, write the ledger and tell the behavior. Neither checks that it may, nor
 * tells players. `spot` is NULL without a floor and on the wall; its `z` is taken as given. */
void object_set_down(room_t *room, entity_t *object, const Warren__Spot *spot, cause_t cause,
                     step_t *step);
void object_pick_up(room_t *room, entity_t *object, entity_t *holder, cause_t cause, step_t *step);

/* Sets up an item that already lies on the floor, as a new one does. */
void object_set_up(room_t *room, entity_t *object, const Warren__Spot *spot, step_t *step);

/* Makes placed furniture a loose item where it stands, as before its end. */
void object_take_down(room_t *room, entity_t *object, step_t *step);

/* The height at which furniture would rest at a spot: the highest summit of its footprint. */
int32_t object_resting_height(const room_t *room, const entity_t *object, const Warren__Spot *spot);
