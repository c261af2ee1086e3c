#include "actors/teleports/calls.h"

#include "actors/objects/laying.h"
#include "actors/teleports/pad.h"
#include "actors/teleports/sites.h"
#include "actors/teleports/transit.h"
#include "messages/address.h"

#include <string.h>

/* Of two players who call each other's pads at once, the first by name goes. */
static void settle_rivalry(room_t *room, entity_t *pad, const char *caller, step_t *step)
{
    entity_t *rival = transit_rider(room, pad);
    if (rival != NULL && transit_of(rival)->phase == WARREN__TRANSIT__PHASE__RESOLVING &&
        strcmp(caller, rival->record->id) < 0) {
        transit_fail(room, rival, SNAG_FAR_PAD_IN_USE, step);
    }
}

static pad_verdict_t claim(room_t *room, entity_t *pad, const Warren__PadTicket *ticket,
                           step_t *step)
{
    settle_rivalry(room, pad, ticket->player, step);
    if (!transit_make_way(room, pad, ticket, step)) {
        return WARREN__PAD_ANSWER__VERDICT__IN_USE;
    }
    pad_hold(room, pad, ticket, step);
    return WARREN__PAD_ANSWER__VERDICT__HELD;
}

/* A room that nobody has visited has yet to make its pads. */
static entity_t *find_or_lay(room_t *room, const Warren__PadName *name, step_t *step)
{
    entity_t *pad = pad_find(room, name);
    if (pad != NULL || room->def == NULL || strcmp(name->home, room->id) != 0) {
        return pad;
    }
    laying_complete(room, step);
    return pad_find(room, name);
}

static bool send_call(const char *to_id, Warren__PadCall *call, step_t *step)
{
    char *to = step_keep(step, address_of_room(to_id));
    if (!step_can_reach(step, to)) {
        return false;
    }
    Warren__Envelope envelope = WARREN__ENVELOPE__INIT;
    envelope.body_case = WARREN__ENVELOPE__BODY_PAD_CALL;
    envelope.pad_call = call;
    step_send(step, to, &envelope);
    return true;
}

/* Decides a call here, or else passes it on and returns false. */
static bool route(room_t *room, Warren__PadCall call, const char *far_room, pad_verdict_t *verdict,
                  step_t *step)
{
    entity_t *pad = far_room == NULL ? find_or_lay(room, call.pad, step) : NULL;
    if (pad != NULL) {
        *verdict = room->def != NULL ? claim(room, pad, call.ticket, step)
                                     : WARREN__PAD_ANSWER__VERDICT__GONE;
        return true;
    }
    bool is_home = strcmp(call.pad->home, room->id) == 0;
    const char *next = far_room;
    if (next == NULL && !call.is_direct) {
        next = is_home ? pad_sites_find(room, call.pad->tag) : call.pad->home;
    }
    if (next == NULL) {
        *verdict = WARREN__PAD_ANSWER__VERDICT__GONE;
        return true;
    }
    RECORD_SET(&call, is_direct, is_home || far_room != NULL);
    *verdict = WARREN__PAD_ANSWER__VERDICT__UNREACHABLE;
    return !send_call(next, &call, step);
}

bool pad_call(room_t *room, const Warren__PadName *name, const char *far_room,
              const Warren__PadTicket *ticket, pad_verdict_t *verdict, step_t *step)
{
    Warren__PadCall call = WARREN__PAD_CALL__INIT;
    call.pad = (Warren__PadName *)name;
    call.ticket = (Warren__PadTicket *)ticket;
    call.room = room->id;
    call.is_direct = g_strcmp0(far_room, room->id) == 0;
    return route(room, call, call.is_direct ? NULL : far_room, verdict, step);
}

void pad_calls_on_call(room_t *room, const Warren__PadCall *call, step_t *step)
{
    Warren__PadAnswer answer = WARREN__PAD_ANSWER__INIT;
    if (!route(room, *call, NULL, &answer.verdict, step)) {
        return;
    }
    answer.pad = call->pad;
    answer.ticket = call->ticket;
    if (strcmp(call->room, room->id) == 0) {
        transit_on_answer(room, room->id, &answer, step);
        return;
    }
    Warren__Envelope envelope = WARREN__ENVELOPE__INIT;
    envelope.body_case = WARREN__ENVELOPE__BODY_PAD_ANSWER;
    envelope.pad_answer = &answer;
    step_send(step, step_keep(step, address_of_room(call->room)), &envelope);
}

/* A pad that its player has reached is theirs, whatever the room that they left says. */
void pad_calls_on_release(room_t *room, const Warren__PadRelease *release, step_t *step)
{
    entity_t *pad = pad_find(room, release->pad);
    if (pad != NULL && pad_is_held_for(pad, release->ticket) && transit_rider(room, pad) == NULL) {
        pad_release(room, pad, step);
    }
}

void pad_call_off(room_t *room, const Warren__PadName *name, const char *far_room,
                  const Warren__PadTicket *ticket, step_t *step)
{
    Warren__PadRelease release = WARREN__PAD_RELEASE__INIT;
    release.pad = (Warren__PadName *)name;
    release.ticket = (Warren__PadTicket *)ticket;
    if (strcmp(far_room, room->id) == 0) {
        pad_calls_on_release(room, &release, step);
        return;
    }
    Warren__Letter letter = WARREN__LETTER__INIT;
    letter.body_case = WARREN__LETTER__BODY_PAD_RELEASE;
    letter.pad_release = &release;
    step_post(step, step_keep(step, address_of_room(far_room)), &letter);
}
