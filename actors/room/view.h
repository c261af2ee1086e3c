/* A room as players see it. Views are in the step's scratch memory. */
#pragma once

#include "actors/room/family.h"

/* It stays valid when the entity changes or is gone. */
Warren__Thing *view_thing(const entity_t *entity, step_t *step);
Warren__Thing **view_things(entity_list_t list, step_t *step);

/* For one of the room's exits that leads somewhere. */
Warren__ExitView *view_exit(const room_t *room, const Warren__ExitDef *exit, step_t *step);

Warren__RoomView *view_of_room(const room_t *room, step_t *step);
Warren__Inventory *view_inventory(const entity_t *player, step_t *step);
Warren__Event *view_snapshot(const room_t *room, const entity_t *player, step_t *step);

Warren__Event *view_passage(const entity_t *player, const passage_t *way, bool is_arrival,
                            step_t *step);

Warren__Event *view_notice(const char *text, step_t *step);

/* The caller completes the event's `item`. */
Warren__Event *view_item_change(Warren__ItemChange__Cause cause, step_t *step);
