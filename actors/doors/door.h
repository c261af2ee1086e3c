/* The doors of exits. Each room keeps its own side, and mails every change to the other.
 *
 * Of two changes, both sides keep the one with the higher version, and then the higher author. So
 * they agree once their mail has arrived. The door's letter goes before that of a traveller who
 * walks through it afterwards.
 *
 * Every `exit` here is one of the room's, and has a door. */
#pragma once

#include "actors/room/family.h"

extern const family_t doors_family;

/* For a number from storage or from mail. */
bool door_status_is_known(Warren__DoorStatus status);

Warren__DoorStatus door_status(const room_t *room, const Warren__ExitDef *exit);

/* Changes both sides durably, whatever the key, and tells their players. `player` is NULL if
 * nobody did it by hand. Nothing happens if the door has that status already. */
void door_set(room_t *room, const Warren__ExitDef *exit, Warren__DoorStatus status,
              const entity_t *player, step_t *step);
