#include "actors/teleports/transit.h"

#include "actors/grid/motion.h"
#include "actors/grid/walk.h"
#include "actors/room/family.h"
#include "actors/room/story.h"
#include "actors/room/travel.h"
#include "actors/teleports/calls.h"
#include "actors/teleports/pad.h"
#include "actors/teleports/phases.h"
#include "actors/teleports/threshold.h"

#include <string.h>

const Warren__Transit *transit_of(const entity_t *being)
{
    return being != NULL && entity_is_player(being) ? player_state(being)->transit : NULL;
}

static Warren__PadTicket ticket_of(const entity_t *player, uint64_t number)
{
    Warren__PadTicket ticket = WARREN__PAD_TICKET__INIT;
    ticket.player = player->record->id;
    ticket.number = number;
    return ticket;
}

Warren__PadTicket transit_ticket(const entity_t *player)
{
    return ticket_of(player, transit_of(player)->number);
}

entity_t *transit_pad(const room_t *room, const entity_t *player)
{
    entity_t *pad = transit_of(player) != NULL ? room_entity(room, transit_of(player)->pad) : NULL;
    if (!pad_is(pad) || !object_is_placed(pad)) {
        return NULL;
    }
    Warren__PadTicket ticket = transit_ticket(player);
    return pad_is_held_for(pad, &ticket) ? pad : NULL;
}

entity_t *transit_rider(const room_t *room, const entity_t *pad)
{
    const Warren__PadTicket *ticket = pad_state(pad)->held_for;
    entity_t *player = ticket != NULL ? room_player(room, ticket->player) : NULL;
    return transit_pad(room, player) == pad ? player : NULL;
}

bool transit_make_way(room_t *room, entity_t *pad, const Warren__PadTicket *ticket, step_t *step)
{
    if (pad_is_held_for(pad, ticket)) {
        return true;
    }
    const Warren__PadTicket *holder = pad_holder(pad, step->now_ms);
    entity_t *local = holder != NULL ? room_player(room, holder->player) : NULL;
    if (transit_of(local) != NULL && !entity_is_present(local)) {
        transit_abandon(room, local, step);
        holder = pad_holder(pad, step->now_ms);
    }
    if (entity_is_present(transit_rider(room, pad))) {
        return false;
    }
    return holder == NULL ||
           (strcmp(holder->player, ticket->player) == 0 && holder->number < ticket->number);
}

snag_t transit_hindrance(const room_t *room, const entity_t *player, step_t *step)
{
    if (travel_bars_pad(room, player, step) == NULL) {
        return SNAG_NONE;
    }
    return entity_target(room, player) != NULL ? SNAG_FIGHT : SNAG_HELD_FAST;
}

static snag_t snag_of(pad_verdict_t verdict)
{
    switch (verdict) {
    case WARREN__PAD_ANSWER__VERDICT__HELD:
        return SNAG_NONE;
    case WARREN__PAD_ANSWER__VERDICT__IN_USE:
        return SNAG_FAR_PAD_IN_USE;
    case WARREN__PAD_ANSWER__VERDICT__GONE:
        return SNAG_FAR_PAD_GONE;
    default:
        return SNAG_UNREACHABLE;
    }
}

static snag_t check_player(const room_t *room, const entity_t *player, const entity_t *pad,
                           step_t *step)
{
    if (transit_pad(room, player) != NULL || walk_is_steered(player) ||
        travel_is_waiting(room, player)) {
        return SNAG_UNDER_WAY;
    }
    snag_t hindrance = transit_hindrance(room, player, step);
    if (hindrance != SNAG_NONE) {
        return hindrance;
    }
    if (families_bar_walking(room, player, step) != NULL) {
        return SNAG_HELD_FAST;
    }
    return threshold_has_path(room, player, pad) ? SNAG_NONE : SNAG_NO_PATH;
}

static void record_start(room_t *room, entity_t *player, const Warren__Transit *transit)
{
    Warren__PlayerState *state = player_edit(room, player);
    record_free(state->transit);
    state->transit = record_copy(&transit->base);
    RECORD_SET(state, transits, transit->number);
}

snag_t transit_begin(room_t *room, entity_t *player, entity_t *pad, uint32_t chained, step_t *step)
{
    Warren__PadName partner;
    if (!pad_partner(room, pad, &partner)) {
        return SNAG_NOT_PAIRED;
    }
    snag_t snag = check_player(room, player, pad, step);
    if (snag != SNAG_NONE) {
        return snag;
    }
    Warren__PadTicket ticket = ticket_of(player, player_state(player)->transits + 1);
    /* The letter that frees a sleeper's far pad is slower than a call, so the call waits. */
    bool ousts_sleeper = transit_rider(room, pad) != NULL;
    if (!transit_make_way(room, pad, &ticket, step)) {
        return SNAG_PAD_IN_USE;
    }
    pad_verdict_t verdict;
    bool is_decided = !ousts_sleeper && pad_call(room, &partner, NULL, &ticket, &verdict, step);
    if (is_decided && snag_of(verdict) != SNAG_NONE) {
        return snag_of(verdict);
    }

    Warren__Transit transit = WARREN__TRANSIT__INIT;
    transit.number = ticket.number;
    transit.pad = pad->record->id;
    transit.far_pad = &partner;
    transit.far_room = is_decided ? room->id : NULL;
    RECORD_SET(&transit, call_at_ms, step->now_ms + TRANSIT_CALL_EVERY_MS);
    RECORD_SET(&transit, chained, chained);
    walk_stop(room, player, step);
    record_start(room, player, &transit);
    pad_hold(room, pad, &ticket, step);
    phases_enter(room, player, WARREN__TRANSIT__PHASE__RESOLVING, step);
    return SNAG_NONE;
}

static void take_verdict(room_t *room, entity_t *player, const char *far_room,
                         pad_verdict_t verdict, step_t *step)
{
    if (snag_of(verdict) != SNAG_NONE) {
        transit_fail(room, player, snag_of(verdict), step);
    } else if (transit_of(player)->far_room == NULL) {
        record_set_text(&player_edit(room, player)->transit->far_room, far_room);
    }
}

void transit_call(room_t *room, entity_t *player, step_t *step)
{
    Warren__Transit *transit = player_edit(room, player)->transit;
    RECORD_SET(transit, call_at_ms, step->now_ms + TRANSIT_CALL_EVERY_MS);
    Warren__PadTicket ticket = transit_ticket(player);
    pad_verdict_t verdict;
    if (pad_call(room, transit->far_pad, transit->far_room, &ticket, &verdict, step)) {
        take_verdict(room, player, room->id, verdict, step);
    }
}

void transit_on_answer(room_t *room, const char *far_room, const Warren__PadAnswer *answer,
                       step_t *step)
{
    entity_t *player = room_player(room, answer->ticket->player);
    const Warren__Transit *transit = transit_of(player);
    bool is_awaited = transit != NULL && transit->number == answer->ticket->number &&
                      transit->phase <= WARREN__TRANSIT__PHASE__FORWARD &&
                      (transit->far_room == NULL || strcmp(transit->far_room, far_room) == 0);
    if (!is_awaited) {
        if (answer->verdict == WARREN__PAD_ANSWER__VERDICT__HELD) {
            pad_call_off(room, answer->pad, far_room, answer->ticket, step);
        }
        return;
    }
    take_verdict(room, player, far_room, answer->verdict, step);
    if (transit_pad(room, player) != NULL && entity_is_awake(player) &&
        transit_of(player)->phase == WARREN__TRANSIT__PHASE__RESOLVING) {
        phases_advance(room, player, step);
    }
}

static void let_out(room_t *room, entity_t *player, const entity_t *pad, bool is_staying,
                    step_t *step)
{
    const Warren__Walk *walk = player->record->state->walk;
    if (walk != NULL && pad != NULL && g_strcmp0(walk->object, pad->record->id) == 0) {
        walk_stop(room, player, step);
    }
    Warren__Spot spot;
    if (room->ground == NULL || entity_spot(player) == NULL ||
        !threshold_find_escape(room, player, pad, &spot)) {
        return;
    }
    if (is_staying) {
        motion_step(room, player, &spot, WARREN__MOTION__MOVE__WAY__JUMP, step);
    } else {
        motion_put(room, player, &spot, WARREN__MOTION__MOVE__WAY__JUMP, step);
    }
}

static void end(room_t *room, entity_t *player, bool is_staying, step_t *step)
{
    entity_t *pad = transit_pad(room, player);
    Warren__PadTicket ticket = transit_ticket(player);
    Warren__Transit *transit = g_steal_pointer(&player_edit(room, player)->transit);
    step->is_durable = true;
    const Warren__Errand *errand = travel_errand(room, player);
    if (errand != NULL && errand->is_by_pad) {
        travel_cancel(room, player);
    }
    if (pad != NULL) {
        pad_release(room, pad, step);
    }
    if (transit->far_room != NULL) {
        pad_call_off(room, transit->far_pad, transit->far_room, &ticket, step);
    }
    let_out(room, player, pad, is_staying, step);
    record_free(transit);
}

void transit_finish(room_t *room, entity_t *player, step_t *step)
{
    end(room, player, true, step);
    story_tell(room, &(story_t){.kind = "teleport_end", .actor = player}, step);
}

void transit_fail(room_t *room, entity_t *player, snag_t snag, step_t *step)
{
    if (!entity_is_present(player)) {
        transit_abandon(room, player, step);
        return;
    }
    snag_tell(player, snag, step);
    transit_finish(room, player, step);
}

void transit_abandon(room_t *room, entity_t *player, step_t *step)
{
    end(room, player, false, step);
}
