/* Changes that can be taken back. If a draft is dropped, the room and the outbox are as they were
 * when it began: entities, state, dice, events, mail, ledger and knocks.
 *
 * Drafts nest. No player may arrive, leave, wake or sleep inside one. */
#pragma once

#include "actors/room/room.h"

/* It lives on the caller's stack, and its fields are draft.c's own. */
struct draft {
    draft_t *outer;
    room_t *room;
    step_t *step;

    GHashTable *entities;     /* What each was like before its first change. NULL while none. */
    Warren__RoomState *state; /* NULL until it changes. */
    bool was_state_changed;
    guint changed_ids;
    uint64_t knocks;
    uint64_t placed;
    guint moves;
    guint cues;
    uint64_t *serials;

    guint envelopes;
    guint letters;
    guint rows;
    size_t output_bytes;
    bool was_durable;
};

void draft_begin(draft_t *draft, room_t *room, step_t *step);

/* Each ends the innermost draft. After a drop, an entity that the draft made is gone, and pointers
 * into the records of those that it changed are stale. */
void draft_keep(draft_t *draft);
void draft_drop(draft_t *draft);

/* For room.c, which calls these before each change. `draft` may be NULL. */
void draft_note_entity(draft_t *draft, entity_t *entity, bool is_new);
void draft_note_state(draft_t *draft);
