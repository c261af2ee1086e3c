/* One teleport pad: what it is called, which is its partner, and for whom it is held. */
#pragma once

#include "actors/objects/object.h"

/* An object's `mode`. */
typedef enum {
    PAD_IDLE,
    PAD_OPEN,
    PAD_BUSY,
} pad_mode_t;

/* `entity` may be NULL. A booth and a tile are both pads. */
bool pad_is(const entity_t *entity);
bool pad_is_tile(const entity_t *pad);

const Warren__PadState *pad_state(const entity_t *pad); /* Never NULL. */
Warren__PadState *pad_edit(room_t *room, entity_t *pad);

bool pad_name_equals(const Warren__PadName *name, const Warren__PadName *other);

/* The placed pad that has the name, or NULL. */
entity_t *pad_find(const room_t *room, const Warren__PadName *name);

/* Names a pad that a room starts with. It leaves any other pad alone. */
void pad_christen(room_t *room, entity_t *pad);

/* The result borrows from the pad and the world. False if the pad is not paired. */
bool pad_partner(const room_t *room, const entity_t *pad, Warren__PadName *partner);

/* Whose hold has not yet lapsed, or NULL. */
const Warren__PadTicket *pad_holder(const entity_t *pad, int64_t now_ms);
bool pad_is_held_for(const entity_t *pad, const Warren__PadTicket *ticket);

/* Begins or renews a hold, which lapses after `teleport_patience`. It is saved lazily. */
void pad_hold(room_t *room, entity_t *pad, const Warren__PadTicket *ticket, step_t *step);
void pad_release(room_t *room, entity_t *pad, step_t *step);

/* Has the pad's task run on the first tick from that time. */
void pad_wake_at(room_t *room, entity_t *pad, int64_t at_ms);
