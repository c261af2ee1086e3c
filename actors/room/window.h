/* Reset windows. A room has none until a player first comes, and each has a seed of its own. */
#pragma once

#include "actors/room/room.h"

/* When the next reset is due. It may be past: rooms with nobody in them do not reset. */
int64_t window_ends_at_ms(const room_t *room);

/* The seed of the window that is open, or else of the next. */
uint64_t window_seed(const room_t *room, const step_t *step);

/* Begins a new window now. The room must be in the world. */
void window_reset(room_t *room, step_t *step);

/* Brings the room up to date for its players, with a reset first if one is due. */
void window_refresh(room_t *room, step_t *step);

/* Notes that a player has done something. It is saved with the room's next change. */
void window_note_activity(room_t *room, const step_t *step);

/* Forgets the window. The next one follows on from it. */
void window_close(room_t *room);
