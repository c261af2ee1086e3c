/* Which two exits are the sides of one door. */
#pragma once

#include "content/catalog.h"
#include "messages/content.pb-c.h"

/* The exit that leads back through the door of `exit`, whether or not it has that door yet. NULL
 * if `exit` has no door, nothing leads back, or either side is `one_sided`.
 *
 * Opposite directions pair first. The other exits between two rooms then pair in the order of
 * their directions, so that each exit is the other side of its own other side. */
Warren__ExitDef *doorway_other_side(const catalog_t *rooms, const Warren__RoomDef *room,
                                    const Warren__ExitDef *exit);
