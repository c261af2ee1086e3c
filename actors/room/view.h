/* A room as players see it. Views are in the step's scratch memory. */
#pragma once

#include "actors/room/entity.h"

/* It stays valid when the entity changes or is freed. */
Warren__Thing *view_thing(const entity_t *entity, step_t *step);
Warren__Thing **view_things(entity_list_t list, step_t *step);

Warren__RoomView *view_of_room(const room_t *room, step_t *step);
Warren__Inventory *view_inventory(const entity_t *player, step_t *step);
Warren__Event *view_snapshot(const room_t *room, const entity_t *player, step_t *step);

/* `other_room` is the address that the player came from or goes to, and may be NULL. */
Warren__Event *view_arrived(const room_t *room, const entity_t *player, Warren__Passage__Way way,
                            const char *other_room, step_t *step);

/* `direction` may be NULL. */
Warren__Event *view_left(const entity_t *player, Warren__Passage__Way way, const char *direction,
                         step_t *step);

Warren__Event *view_notice(const char *text, step_t *step);

/* The caller completes the event's `item`. */
Warren__Event *view_item_change(Warren__ItemChange__Cause cause, step_t *step);
