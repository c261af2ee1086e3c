/* Who may arrange a room. */
#pragma once

#include "actors/room/entity.h"

/* Its owner has rights, and so have those who were given them, and everyone in a sandbox. */
bool rights_has(const room_t *room, const entity_t *player);
