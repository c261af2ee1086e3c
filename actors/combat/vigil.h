/* Idle creatures that pick fights, or join those of others. */
#pragma once

#include "actors/room/entity.h"

/* Alerts those that could find a fight here. An alert is stored, so the rest are left alone. */
void vigil_refresh(room_t *room, const step_t *step);

/* Has each whose beat has passed since its alert look about it. */
void vigil_look_about(room_t *room, step_t *step);
