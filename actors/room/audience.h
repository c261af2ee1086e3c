/* Sends a room's events and replies to the gateways of its players. */
#pragma once

#include "actors/room/entity.h"

/* Sends the events and reply in `delivery` to one player, who is awake. */
void audience_deliver(entity_t *player, Warren__Delivery *delivery, step_t *step);

/* Sends one event to all who are awake, once per gateway. A NULL event only checks that their
 * sessions still exist. */
void audience_broadcast(room_t *room, Warren__Event *event, step_t *step);
