#include "actors/teleports/phases.h"

#include "actors/grid/grid.h"
#include "actors/grid/motion.h"
#include "actors/grid/walk.h"
#include "actors/room/story.h"
#include "actors/room/travel.h"
#include "actors/teleports/pad.h"
#include "actors/teleports/threshold.h"
#include "actors/teleports/transit.h"

#include <string.h>

#define PHASE(name) WARREN__TRANSIT__PHASE__##name

enum {
    RESOLVING_PATIENCE_MS = 3000
};

static const struct {
    const char *key;
    pad_mode_t mode;
    const char *booth_words;
    const char *tile_words;
} looks[] = {
    [PHASE(RESOLVING)] = {"resolving", PAD_BUSY, "$A {call|calls} on $I.", NULL},
    [PHASE(APPROACH)] = {"approach", PAD_BUSY, NULL, NULL},
    [PHASE(ENTER)] = {"enter", PAD_OPEN, "$A {step|steps} into $I.", NULL},
    [PHASE(CROSS)] = {"cross", PAD_BUSY, "$I hums, and $A {fade|fades} away.",
                      "$I flashes, and $A {fade|fades} away."},
    [PHASE(FORWARD)] = {"forward", PAD_BUSY, NULL, NULL},
    [PHASE(ARRIVAL)] = {"arrival", PAD_BUSY, NULL, NULL},
    [PHASE(EXIT)] = {"exit", PAD_OPEN, "$A {step|steps} out of $I.", "$A {appear|appears} on $I."},
    [PHASE(SETTLE)] = {"settle", PAD_OPEN, NULL, NULL},
};

/* A tick may run a little late. Counting from when it was due keeps that from costing another. */
static int64_t due_at_ms(const room_t *room, const entity_t *pad, transit_phase_t phase,
                         int64_t now_ms)
{
    const Warren__Rules *rules = room_rules(room);
    if (phase == PHASE(RESOLVING)) {
        return now_ms + RESOLVING_PATIENCE_MS;
    }
    int64_t from_ms = room->ticked_at_ms == now_ms
                          ? grid_tick_from(room, now_ms) - rules->grid->tick_millis
                          : now_ms;
    return step_time_after(from_ms, pad_is_tile(pad) ? 0 : rules->furniture->teleport_phase_millis);
}

void phases_enter(room_t *room, entity_t *player, transit_phase_t phase, step_t *step)
{
    entity_t *pad = transit_pad(room, player);
    Warren__Transit *transit = player_edit(room, player)->transit;
    transit->phase = phase;
    transit->due_at_ms = due_at_ms(room, pad, phase, step->now_ms);
    step->is_durable = true;
    object_set_mode(room, pad, (int32_t)looks[phase].mode, step);
    pad_wake_at(room, pad, step->now_ms);
    story_t story = {.kind = "teleport",
                     .pattern =
                         pad_is_tile(pad) ? looks[phase].tile_words : looks[phase].booth_words,
                     .actor = player,
                     .thing = pad,
                     .key = looks[phase].key};
    story_tell(room, &story, step);

    if (phase == PHASE(APPROACH) && !threshold_approach(room, player, pad, step)) {
        transit_fail(room, player, SNAG_NO_PATH, step);
    } else if (phase == PHASE(ENTER)) {
        threshold_step_in(room, player, pad, step);
    } else if (phase == PHASE(SETTLE)) {
        threshold_step_out(room, player, pad, step);
    }
}

/* Makes the far pad, which is in this room, the one in use. */
static snag_t take_far_pad(room_t *room, entity_t *player, step_t *step)
{
    entity_t *far_pad = pad_find(room, transit_of(player)->far_pad);
    Warren__PadTicket ticket = transit_ticket(player);
    if (far_pad == NULL || !transit_make_way(room, far_pad, &ticket, step)) {
        return far_pad == NULL ? SNAG_FAR_PAD_GONE : SNAG_FAR_PAD_IN_USE;
    }
    entity_t *near_pad = transit_pad(room, player);
    if (near_pad != NULL) {
        pad_release(room, near_pad, step);
    }
    pad_hold(room, far_pad, &ticket, step);
    record_set_text(&player_edit(room, player)->transit->pad, far_pad->record->id);
    return SNAG_NONE;
}

static snag_t cross_the_room(room_t *room, entity_t *player, step_t *step)
{
    snag_t snag = take_far_pad(room, player, step);
    if (snag != SNAG_NONE) {
        return snag;
    }
    if (room->ground != NULL) {
        Warren__Spot spot = threshold_landing(room, player, transit_pad(room, player));
        motion_step(room, player, &spot, WARREN__MOTION__MOVE__WAY__JUMP, step);
    }
    if (transit_pad(room, player) != NULL) {
        phases_enter(room, player, PHASE(EXIT), step);
    }
    return SNAG_NONE;
}

static void knock(room_t *room, entity_t *player, step_t *step)
{
    Warren__Errand errand = WARREN__ERRAND__INIT;
    RECORD_SET(&errand, is_by_pad, true);
    char *far_room = arena_strdup(step->scratch, transit_of(player)->far_room);
    travel_teleport(room, player, far_room, &errand, step);
}

/* What has gone wrong with a player who has yet to cross. */
static snag_t find_snag(const room_t *room, const entity_t *player, step_t *step)
{
    const Warren__Transit *transit = transit_of(player);
    const entity_t *pad = transit_pad(room, player);
    const Warren__Walk *walk = player->record->state->walk;
    if (walk != NULL) {
        bool is_led = g_strcmp0(walk->object, transit->pad) == 0;
        return is_led ? transit_hindrance(room, player, step) : SNAG_WALKED_OFF;
    }
    if (transit->phase == PHASE(RESOLVING) && transit->far_room == NULL &&
        step->now_ms >= transit->due_at_ms) {
        return SNAG_UNREACHABLE;
    }
    if (transit->phase == PHASE(APPROACH) && !threshold_is_reached(room, player, pad)) {
        return SNAG_NO_PATH;
    }
    if (transit->phase >= PHASE(ENTER) && !threshold_is_crossed(room, player, pad)) {
        return transit->phase == PHASE(ENTER) ? SNAG_NO_PATH : SNAG_PAD_MOVED;
    }
    return transit_hindrance(room, player, step);
}

static bool is_over(const room_t *room, const entity_t *player, int64_t now_ms)
{
    const Warren__Transit *transit = transit_of(player);
    switch (transit->phase) {
    case PHASE(RESOLVING):
        return transit->far_room != NULL;
    case PHASE(APPROACH):
    case PHASE(ENTER):
        return !walk_is_under_way(player);
    case PHASE(SETTLE):
        return !walk_is_under_way(player) ||
               g_strcmp0(player->record->state->walk->object, transit->pad) != 0;
    default:
        return now_ms >= transit->due_at_ms && !travel_is_waiting(room, player);
    }
}

static snag_t leave_phase(room_t *room, entity_t *player, step_t *step)
{
    const Warren__Transit *transit = transit_of(player);
    if (transit->phase == PHASE(CROSS) && strcmp(transit->far_room, room->id) == 0) {
        return cross_the_room(room, player, step);
    }
    if (transit->phase == PHASE(FORWARD)) {
        knock(room, player, step);
    } else if (transit->phase == PHASE(SETTLE)) {
        transit_finish(room, player, step);
    } else {
        phases_enter(room, player, transit->phase + 1, step);
    }
    return SNAG_NONE;
}

/* Returns whether the player has come to another phase. */
static bool advance_once(room_t *room, entity_t *player, step_t *step)
{
    transit_phase_t phase = transit_of(player)->phase;
    snag_t snag = phase <= PHASE(FORWARD) ? find_snag(room, player, step) : SNAG_NONE;
    if (snag == SNAG_NONE && is_over(room, player, step->now_ms)) {
        snag = leave_phase(room, player, step);
    }
    if (snag != SNAG_NONE) {
        transit_fail(room, player, snag, step);
    }
    return transit_pad(room, player) != NULL && transit_of(player)->phase != phase;
}

void phases_advance(room_t *room, entity_t *player, step_t *step)
{
    bool goes_on = true;
    while (goes_on) {
        goes_on = advance_once(room, player, step) && pad_is_tile(transit_pad(room, player));
    }
    entity_t *pad = transit_pad(room, player);
    if (pad == NULL) {
        return;
    }
    Warren__PadTicket ticket = transit_ticket(player);
    pad_hold(room, pad, &ticket, step);
    pad_wake_at(room, pad, step->now_ms + 1);
    const Warren__Transit *transit = transit_of(player);
    if (transit->phase <= PHASE(FORWARD) && step->now_ms >= transit->call_at_ms &&
        !travel_is_waiting(room, player)) {
        transit_call(room, player, step);
    }
}

void phases_depart(room_t *room, entity_t *player, step_t *step)
{
    entity_t *pad = transit_pad(room, player);
    if (pad != NULL) {
        pad_release(room, pad, step);
    }
    Warren__Transit *transit = player_edit(room, player)->transit;
    transit->phase = PHASE(ARRIVAL);
    record_set_text(&transit->pad, NULL);
}

static bool is_in_the_mail(const Warren__Transit *transit)
{
    return transit->pad == NULL;
}

/* The pad at which a teleport can go on, or NULL. */
static entity_t *pad_to_resume_at(const room_t *room, const entity_t *player, int64_t now_ms)
{
    const Warren__Transit *transit = transit_of(player);
    if (is_in_the_mail(transit)) {
        bool has_arrived = g_strcmp0(transit->far_room, room->id) == 0;
        return has_arrived ? pad_find(room, transit->far_pad) : NULL;
    }
    entity_t *pad = transit_pad(room, player);
    bool is_sound = transit->phase >= PHASE(RESOLVING) && transit->phase <= PHASE(SETTLE) &&
                    (transit->phase == PHASE(RESOLVING) || transit->far_room != NULL);
    return is_sound && pad != NULL && pad_holder(pad, now_ms) != NULL ? pad : NULL;
}

void phases_position(room_t *room, entity_t *player, const step_t *step)
{
    const entity_t *pad = pad_to_resume_at(room, player, step->now_ms);
    if (pad != NULL && room->ground != NULL && transit_of(player)->phase >= PHASE(CROSS)) {
        Warren__Spot spot = threshold_landing(room, player, pad);
        room_set_spot(room, player, &spot);
    }
}

static snag_t find_footing(room_t *room, entity_t *player, bool has_slept, step_t *step)
{
    const Warren__Transit *transit = transit_of(player);
    if (!is_in_the_mail(transit)) {
        return pad_to_resume_at(room, player, step->now_ms) != NULL ? SNAG_NONE : SNAG_LAPSED;
    }
    if (g_strcmp0(transit->far_room, room->id) != 0) {
        return has_slept ? SNAG_LAPSED : SNAG_FULL;
    }
    return take_far_pad(room, player, step);
}

void phases_resume(room_t *room, entity_t *player, bool has_slept, step_t *step)
{
    snag_t snag = find_footing(room, player, has_slept, step);
    if (snag != SNAG_NONE) {
        transit_fail(room, player, snag, step);
        return;
    }
    /* A walk does not outlast sleep. */
    transit_phase_t phase = transit_of(player)->phase;
    phases_enter(room, player, phase == PHASE(ENTER) ? PHASE(APPROACH) : phase, step);
}
