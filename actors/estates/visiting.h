/* Going to a player's room. The world actor says which room is meant, and only then does the
 * player's own room knock, so a name that means nothing leaves no trace. */
#pragma once

#include "actors/room/entity.h"

void visiting_on_referral(room_t *room, const Warren__Referral *referral, step_t *step);
