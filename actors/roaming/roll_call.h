/* Asking other rooms for a spawn group's creatures. Questions and answers may be lost, and a room
 * remembers them only in memory: forgetting costs one more question.
 *
 * A roll call for an NPC is open until it comes, every room has declined, or a second has passed.
 * Players who knock meanwhile wait. After each that fails the next is put off for twice as long, up
 * to `recheck_every`, so that a dead NPC costs little. */
#pragma once

#include "actors/room/room.h"

/* Asks the NPC's home and the other rooms of its schedule, unless it is too soon. A new `block`
 * makes it never too soon. */
void roll_call_open(room_t *room, const spawn_site_t *site, int64_t block, step_t *step);
bool roll_call_is_open(const room_t *room);

/* Asks the rooms next door for a group's wanderers, at most once in `recheck_every`. */
void roll_call_beckon(room_t *room, const Warren__SpawnDef *spawn, step_t *step);

void roll_call_decline(const char *caller, const Warren__SpawnDef *spawn, step_t *step);

void roll_call_on_no_show(room_t *room, const char *sender, const char *spawn_id, step_t *step);
void roll_call_on_arrival(room_t *room, const Warren__SpawnDef *spawn, step_t *step);

void roll_call_wake(room_t *room, step_t *step);
int64_t roll_call_deadline_ms(const room_t *room);
