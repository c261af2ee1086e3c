/* Finding the far pad, and having it held. A call goes to the pad's home, which has the pad, passes
 * the call on to the room that does, or says that it is gone. Calls and answers may be lost or
 * repeated, so the caller calls again until it crosses, which also renews the hold. */
#pragma once

#include "actors/room/entity.h"

typedef Warren__PadAnswer__Verdict pad_verdict_t;

/* `far_room` is NULL until it is known. Returns false if an answer is to come from another room.
 * Any verdict but HELD has changed nothing. */
bool pad_call(room_t *room, const Warren__PadName *name, const char *far_room,
              const Warren__PadTicket *ticket, pad_verdict_t *verdict, step_t *step);

/* Ends a hold in any room, if it is still that ticket's. */
void pad_call_off(room_t *room, const Warren__PadName *name, const char *far_room,
                  const Warren__PadTicket *ticket, step_t *step);

void pad_calls_on_call(room_t *room, const Warren__PadCall *call, step_t *step);
void pad_calls_on_release(room_t *room, const Warren__PadRelease *release, step_t *step);
