#include "actors/room/travel.h"

#include "actors/room/arrival.h"
#include "actors/room/direction.h"
#include "actors/room/dormitory.h"
#include "actors/room/errand.h"
#include "actors/room/presence.h"
#include "actors/room/story.h"
#include "actors/room/view.h"
#include "actors/scripts/scripts.h"
#include "messages/address.h"

#include <string.h>

enum {
    KNOCK_AGAIN_MS = 500,
    KNOCK_PATIENCE_MS = 3000,
};

/* To the rules for leaving, a teleport pad or a visit is an exit with no door. */
static const Warren__ExitDef OPEN_WAY = WARREN__EXIT_DEF__INIT;

typedef struct {
    entity_t *traveller;
    char *to;                    /* An address. */
    const Warren__ExitDef *exit; /* NULL for a teleport. */
    Warren__Errand *errand;
    bool is_to_dormitory;
    uint64_t number;
    int64_t knock_at_ms;
    int64_t give_up_at_ms;
} journey_t;

static void journey_free(void *data)
{
    journey_t *journey = data;
    record_free(journey->errand);
    g_free(journey->to);
    g_free(journey);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC(journey_t, journey_free)

static journey_t *find_journey(const room_t *room, const entity_t *traveller)
{
    for (GList *link = room->journeys.head; link != NULL; link = link->next) {
        journey_t *journey = link->data;
        if (journey->traveller == traveller) {
            return journey;
        }
    }
    return NULL;
}

/* The caller owns the result, which is NULL if the traveller is not waiting. */
static journey_t *take_journey(room_t *room, const entity_t *traveller)
{
    journey_t *journey = find_journey(room, traveller);
    g_queue_remove(&room->journeys, journey);
    room->plan.is_stale = true;
    return journey;
}

static journey_t *add_journey(room_t *room, entity_t *traveller, const char *to,
                              const Warren__ExitDef *exit, const Warren__Errand *errand,
                              int64_t now_ms)
{
    journey_t *journey = g_new(journey_t, 1);
    *journey = (journey_t){
        .traveller = traveller,
        .to = g_strdup(to),
        .exit = exit,
        .errand = errand != NULL ? record_copy(&errand->base) : NULL,
        .is_to_dormitory = address_is_dormitory(to),
        .knock_at_ms = now_ms + KNOCK_AGAIN_MS,
        .give_up_at_ms = now_ms + KNOCK_PATIENCE_MS,
    };
    g_queue_push_tail(&room->journeys, journey);
    room->plan.is_stale = true;
    return journey;
}

static void turn_away(room_t *room, entity_t *traveller, const Warren__Errand *errand,
                      outcome_t outcome, step_t *step)
{
    if (entity_is_player(traveller) && (errand == NULL || !errand->is_by_pad)) {
        errand_conclude(room, traveller, errand, outcome, step);
    } else {
        families_on_turned_away(room, traveller, outcome.code, step);
    }
}

static void fail_journey(room_t *room, entity_t *traveller, outcome_t outcome, step_t *step)
{
    g_autoptr(journey_t) journey = take_journey(room, traveller);
    turn_away(room, traveller, journey->errand, outcome, step);
}

static void describe_intent(const entity_t *creature, const char *to_id, Warren__Knock *knock,
                            const step_t *step)
{
    const Warren__CreatureState *state = creature_state(creature);
    const Warren__Chase *chase = state->chase;
    bool is_pursuing = chase != NULL && chase->quarry != NULL;
    bool is_on_way_back = chase != NULL && step->now_ms >= chase->ends_at_ms;
    bool is_home = strcmp(to_id, state->home) == 0;
    bool is_aggressive = creature->creature != NULL && creature->creature->aggressive;
    RECORD_SET(knock, is_pursuing, is_pursuing);
    RECORD_SET(knock, is_hostile, is_pursuing || (is_aggressive && !is_home));
    RECORD_SET(knock, is_straying, !is_pursuing && !is_on_way_back && !is_home);
}

static void send_knock(journey_t *journey, step_t *step)
{
    const entity_t *traveller = journey->traveller;
    Warren__Knock knock = WARREN__KNOCK__INIT;
    knock.traveller = traveller->record->id;
    knock.number = journey->number;
    knock.needs_place = entity_is_awake(traveller);
    if (entity_is_creature(traveller)) {
        describe_intent(traveller, address_room_id(journey->to), &knock, step);
    }
    Warren__Envelope envelope = WARREN__ENVELOPE__INIT;
    envelope.body_case = WARREN__ENVELOPE__BODY_KNOCK;
    envelope.knock = &knock;
    step_send(step, journey->to, &envelope);
    journey->knock_at_ms = step->now_ms + KNOCK_AGAIN_MS;
}

static void set_out(room_t *room, entity_t *traveller, const char *to_id,
                    const Warren__ExitDef *exit, const Warren__Errand *errand, step_t *step)
{
    travel_cancel_to_dormitory(room, traveller);
    if (strcmp(to_id, room->id) == 0) {
        outcome_t outcome = {.code = WARREN__CODE__OK};
        outcome.snapshot = entity_is_awake(traveller) ? view_snapshot(room, traveller, step) : NULL;
        turn_away(room, traveller, errand, outcome, step);
        return;
    }
    char *to = step_keep(step, address_of_room(to_id));
    if (step->is_congested || !step_can_reach(step, to)) {
        turn_away(room, traveller, errand, (outcome_t){.code = WARREN__CODE__UNAVAILABLE}, step);
        return;
    }
    journey_t *journey = add_journey(room, traveller, to, exit, errand, step->now_ms);
    journey->number = ++room->knocks;
    send_knock(journey, step);
}

/* OK, unless some rule keeps the traveller from taking the exit. */
static outcome_t ask_leave(const room_t *room, const entity_t *traveller,
                           const Warren__ExitDef *exit, step_t *step)
{
    const char *reason = exit != NULL ? families_bar_exit(room, traveller, exit, step) : NULL;
    return (outcome_t){.code = reason != NULL ? WARREN__CODE__NOT_ALLOWED : WARREN__CODE__OK,
                       .reason = reason};
}

void travel_walk(room_t *room, entity_t *traveller, const Warren__ExitDef *exit,
                 const Warren__Errand *errand, step_t *step)
{
    outcome_t leave = ask_leave(room, traveller, exit, step);
    if (leave.code == WARREN__CODE__OK) {
        set_out(room, traveller, exit->to, exit, errand, step);
    } else {
        turn_away(room, traveller, errand, leave, step);
    }
}

void travel_teleport(room_t *room, entity_t *traveller, const char *to_id,
                     const Warren__Errand *errand, step_t *step)
{
    set_out(room, traveller, to_id, NULL, errand, step);
}

const char *travel_bars_pad(const room_t *room, const entity_t *player, step_t *step)
{
    return families_bar_exit(room, player, &OPEN_WAY, step);
}

bool travel_is_waiting(const room_t *room, const entity_t *traveller)
{
    return find_journey(room, traveller) != NULL;
}

const Warren__Errand *travel_errand(const room_t *room, const entity_t *player)
{
    const journey_t *journey = find_journey(room, player);
    return journey != NULL ? journey->errand : NULL;
}

void travel_abandon_request(room_t *room, const entity_t *player)
{
    const Warren__Errand *errand = travel_errand(room, player);
    if (errand != NULL && errand->has_request) {
        journey_free(take_journey(room, player));
    }
}

void travel_cancel(room_t *room, const entity_t *creature)
{
    if (travel_is_waiting(room, creature)) {
        journey_free(take_journey(room, creature));
    }
}

void travel_cancel_to_dormitory(room_t *room, const entity_t *traveller)
{
    const journey_t *journey = find_journey(room, traveller);
    if (journey != NULL && journey->is_to_dormitory) {
        journey_free(take_journey(room, traveller));
    }
}

uint32_t travel_count_bound_for_dormitories(const room_t *room)
{
    uint32_t entities = 0;
    for (GList *link = room->journeys.head; link != NULL; link = link->next) {
        const journey_t *journey = link->data;
        entities += journey->is_to_dormitory ? journey->traveller->nested + 1 : 0;
    }
    return entities;
}

void travel_forget_since(room_t *room, uint64_t knocks)
{
    while (room->journeys.tail != NULL &&
           ((journey_t *)room->journeys.tail->data)->number > knocks) {
        journey_free(g_queue_pop_tail(&room->journeys));
    }
}

static void tell_of_creature_leaving(room_t *room, const entity_t *creature,
                                     const passage_t *passage, step_t *step)
{
    story_t story = {.kind = "leave", .pattern = "$A leaves.", .actor = creature};
    if (passage->exit != NULL) {
        story.pattern = "$A leaves $W.";
        story.words = direction_name(passage->exit->direction);
    }
    story_tell(room, &story, step);
}

/* `arrival` has its errand, and is completed here. */
static void depart(room_t *room, entity_t *traveller, const char *to, const Warren__ExitDef *exit,
                   Warren__Arrival *arrival, step_t *step)
{
    arrival->way = exit != NULL ? WARREN__PASSAGE__WAY__WALK : WARREN__PASSAGE__WAY__TELEPORT;
    passage_t passage = {.way = arrival->way, .exit = exit, .other_room = address_room_id(to)};
    bool is_player = entity_is_player(traveller);
    if (entity_is_present(traveller)) {
        families_on_leaving(room, traveller, &passage, step);
    }
    if (entity_is_awake(traveller)) {
        arrival->presence = presence_describe(traveller, step);
    }
    if (is_player && entity_is_present(traveller)) {
        presence_withdraw(room, traveller, &passage, step);
    }
    if (is_player) {
        player_edit(room, traveller)->hops++;
    } else {
        creature_edit(room, traveller)->hops++;
    }

    entity_list_t party = entity_tree(traveller, step);
    arrival->entities = step_list(step, party.count);
    for (size_t i = 0; i < party.count; i++) {
        arrival->entities[arrival->n_entities++] = party.entities[i]->record;
    }
    arrival_post(to, arrival, step);
    room_release(room, traveller, step);
    if (!is_player) {
        tell_of_creature_leaving(room, traveller, &passage, step);
    }
}

/* Scripts are asked last, and only now, so that what they do commits with the departure. */
static outcome_t ask_last_leave(room_t *room, const journey_t *journey, step_t *step)
{
    const Warren__Errand *errand = journey->errand;
    const Warren__ExitDef *exit = journey->exit;
    bool is_by_choice =
        exit == NULL && errand != NULL && (errand->is_by_pad || errand->has_request);
    outcome_t outcome = ask_leave(room, journey->traveller, is_by_choice ? &OPEN_WAY : exit, step);
    if (outcome.code == WARREN__CODE__OK && (is_by_choice || exit != NULL)) {
        passage_t passage = {.exit = exit, .other_room = address_room_id(journey->to)};
        outcome.reason = scripts_bar_leaving(room, journey->traveller, &passage, step);
        outcome.code = outcome.reason != NULL ? WARREN__CODE__NOT_ALLOWED : WARREN__CODE__OK;
        /* A pad's refusal carries only its code. */
        if (outcome.reason != NULL && errand != NULL && errand->is_by_pad) {
            story_t story = {.kind = "text", .text = outcome.reason};
            story_tell_only(journey->traveller, &story, step);
        }
    }
    return outcome;
}

void travel_on_answer(room_t *room, const char *from, const Warren__KnockAnswer *answer,
                      step_t *step)
{
    entity_t *traveller = room_entity(room, answer->traveller);
    const journey_t *waiting = find_journey(room, traveller);
    if (waiting == NULL || waiting->number != answer->number || strcmp(waiting->to, from) != 0) {
        return;
    }
    outcome_t outcome = {.code = answer->code};
    if (outcome.code == WARREN__CODE__OK) {
        outcome = ask_last_leave(room, waiting, step);
    }
    if (outcome.code != WARREN__CODE__OK) {
        fail_journey(room, traveller, outcome, step);
        return;
    }
    g_autoptr(journey_t) journey = take_journey(room, traveller);
    if (journey->is_to_dormitory) {
        dormitory_note_berth(room, traveller);
    }
    Warren__Arrival arrival = WARREN__ARRIVAL__INIT;
    arrival.errand = journey->errand;
    depart(room, traveller, journey->to, journey->exit, &arrival, step);
}

/* An exit to the room that a creature may take, or NULL. */
static const Warren__ExitDef *open_way(const room_t *room, const entity_t *creature,
                                       const char *to_id, step_t *step)
{
    const Warren__ExitDef *exit = direction_exit_to(room->def, to_id);
    return ask_leave(room, creature, exit, step).code == WARREN__CODE__OK ? exit : NULL;
}

void travel_send(room_t *room, entity_t *traveller, const char *to_id, step_t *step)
{
    if (entity_is_player(traveller) && travel_is_waiting(room, traveller)) {
        outcome_t overtaken = {.code = WARREN__CODE__BUSY, .reason = "You did not get away."};
        fail_journey(room, traveller, overtaken, step);
    }
    travel_cancel(room, traveller);
    Warren__Arrival arrival = WARREN__ARRIVAL__INIT;
    RECORD_SET(&arrival, turned_back, true);
    const Warren__ExitDef *exit =
        entity_is_creature(traveller) ? open_way(room, traveller, to_id, step) : NULL;
    depart(room, traveller, step_keep(step, address_of_room(to_id)), exit, &arrival, step);
}

void travel_wake(room_t *room, step_t *step)
{
    entity_list_t overdue = {.entities = step_list(step, room->journeys.length)};
    for (GList *link = room->journeys.head; link != NULL; link = link->next) {
        journey_t *journey = link->data;
        if (step->now_ms >= journey->give_up_at_ms) {
            overdue.entities[overdue.count++] = journey->traveller;
        } else if (step->now_ms >= journey->knock_at_ms) {
            send_knock(journey, step);
        }
    }
    for (size_t i = 0; i < overdue.count; i++) {
        if (travel_is_waiting(room, overdue.entities[i])) {
            outcome_t silence = {.code = WARREN__CODE__UNAVAILABLE};
            fail_journey(room, overdue.entities[i], silence, step);
        }
    }
}

int64_t travel_deadline_ms(const room_t *room)
{
    int64_t deadline_ms = STEP_NEVER;
    for (GList *link = room->journeys.head; link != NULL; link = link->next) {
        const journey_t *journey = link->data;
        deadline_ms = MIN(deadline_ms, journey->knock_at_ms);
    }
    return deadline_ms;
}

void travel_pack(const room_t *room, Warren__LiveRoom *live, step_t *step)
{
    live->knocks = room->knocks;
    live->journeys = step_list(step, room->journeys.length);
    for (GList *link = room->journeys.head; link != NULL; link = link->next) {
        const journey_t *journey = link->data;
        Warren__LiveRoom__Journey *packed = step_new(step, &warren__live_room__journey__descriptor);
        packed->traveller = journey->traveller->record->id;
        packed->to = journey->to;
        if (journey->exit != NULL) {
            packed->direction = (char *)direction_name(journey->exit->direction);
        }
        packed->errand = journey->errand;
        packed->number = journey->number;
        live->journeys[live->n_journeys++] = packed;
    }
}

void travel_unpack(room_t *room, const Warren__LiveRoom *live, int64_t now_ms)
{
    room->knocks = live->knocks;
    for (size_t i = 0; i < live->n_journeys; i++) {
        const Warren__LiveRoom__Journey *packed = live->journeys[i];
        entity_t *traveller = room_entity(room, packed->traveller);
        if (traveller != NULL && !entity_is_item(traveller) &&
            !travel_is_waiting(room, traveller)) {
            const Warren__ExitDef *exit = direction_exit(room->def, packed->direction);
            journey_t *journey =
                add_journey(room, traveller, packed->to, exit, packed->errand, now_ms);
            journey->number = packed->number;
        }
    }
}

void travel_take_over(room_t *room, room_t *old)
{
    room->knocks = old->knocks;
    while (old->journeys.length > 0) {
        g_autoptr(journey_t) journey = g_queue_pop_head(&old->journeys);
        const entity_t *former = journey->traveller;
        if (former->is_gone || (room->def == NULL && entity_is_creature(former))) {
            continue;
        }
        journey->traveller = room_entity(room, former->record->id);
        if (journey->exit != NULL) {
            const Warren__ExitDef *exit = direction_exit_at(room->def, journey->exit->direction);
            bool is_same = exit != NULL && g_strcmp0(exit->to, journey->exit->to) == 0;
            journey->exit = is_same ? exit : NULL;
        }
        g_queue_push_tail(&room->journeys, g_steal_pointer(&journey));
    }
}

void travel_clear(room_t *room)
{
    g_queue_clear_full(&room->journeys, journey_free);
}
