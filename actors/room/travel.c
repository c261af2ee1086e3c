#include "actors/room/travel.h"

#include "actors/actor.h"
#include "actors/room/audience.h"
#include "actors/room/places.h"
#include "actors/room/presence.h"
#include "actors/room/view.h"
#include "messages/address.h"

#include <string.h>

enum {
    KNOCK_AGAIN_MS = 500,
    KNOCK_PATIENCE_MS = 3000,
};

typedef struct {
    entity_t *player;
    char *to;
    const char *direction;
    Warren__Errand *errand;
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

static journey_t *find_journey(const room_t *room, const entity_t *player)
{
    for (GList *link = room->journeys.head; link != NULL; link = link->next) {
        journey_t *journey = link->data;
        if (journey->player == player) {
            return journey;
        }
    }
    return NULL;
}

static journey_t *add_journey(room_t *room, entity_t *player, const char *to, const char *direction,
                              const Warren__Errand *errand, int64_t now_ms)
{
    journey_t *journey = g_new(journey_t, 1);
    *journey = (journey_t){
        .player = player,
        .to = g_strdup(to),
        .direction = direction,
        .errand = record_copy(&errand->base),
        .knock_at_ms = now_ms + KNOCK_AGAIN_MS,
        .give_up_at_ms = now_ms + KNOCK_PATIENCE_MS,
    };
    g_queue_push_tail(&room->journeys, journey);
    return journey;
}

static void forget_journey(room_t *room, journey_t *journey)
{
    g_queue_remove(&room->journeys, journey);
    journey_free(journey);
}

static const char *explain(Warren__Code code)
{
    switch (code) {
    case WARREN__CODE__OK:
        return NULL;
    case WARREN__CODE__FULL:
        return "That room is full.";
    case WARREN__CODE__BUSY:
        return "That room is too busy just now. Try again in a moment.";
    default:
        return "That room cannot be reached just now. Try again in a moment.";
    }
}

/* Tells those who wait how a journey ended. `snapshot` and `errand` may be NULL. */
static void conclude(entity_t *player, Warren__Event *snapshot, const Warren__Errand *errand,
                     Warren__Code code, step_t *step)
{
    Warren__Delivery delivery = WARREN__DELIVERY__INIT;
    delivery.events = &snapshot;
    delivery.n_events = snapshot != NULL;

    Warren__Reply reply = WARREN__REPLY__INIT;
    if (errand != NULL && errand->has_request) {
        player_state(player)->last_request = errand->request;
        player_state(player)->last_code = code;
        reply.id = errand->request;
        reply.code = code;
        reply.message = (char *)explain(code);
        delivery.reply = &reply;
    }
    if (entity_is_awake(player) && (snapshot != NULL || delivery.reply != NULL)) {
        audience_deliver(player, &delivery, step);
    }
    if (errand != NULL && errand->has_order && code == WARREN__CODE__OK) {
        player_state(player)->n_orders = 1;
        player_state(player)->orders = g_renew(uint64_t, player_state(player)->orders, 1);
        player_state(player)->orders[0] = errand->order;
    }
    if (errand != NULL && errand->desk != NULL) {
        step_report_text(step, errand->desk, errand->ticket, code, explain(code));
    }
}

static void fail_journey(room_t *room, journey_t *journey, Warren__Code code, step_t *step)
{
    conclude(journey->player, NULL, journey->errand, code, step);
    forget_journey(room, journey);
}

static void send_knock(journey_t *journey, step_t *step)
{
    Warren__Knock knock = WARREN__KNOCK__INIT;
    knock.traveller = journey->player->record->id;
    knock.number = journey->number;
    knock.needs_place = entity_is_awake(journey->player);
    Warren__Envelope envelope = WARREN__ENVELOPE__INIT;
    envelope.body_case = WARREN__ENVELOPE__BODY_KNOCK;
    envelope.knock = &knock;
    step_send(step, journey->to, &envelope);
    journey->knock_at_ms = step->now_ms + KNOCK_AGAIN_MS;
}

void travel_begin(room_t *room, entity_t *player, const char *to_id, const char *direction,
                  const Warren__Errand *errand, step_t *step)
{
    if (strcmp(to_id, room->id) == 0) {
        Warren__Event *view = entity_is_awake(player) ? view_snapshot(room, player, step) : NULL;
        conclude(player, view, errand, WARREN__CODE__OK, step);
        return;
    }
    char *to = step_keep(step, address_of_room(to_id));
    if (step->is_congested || !step_can_reach(step, to)) {
        conclude(player, NULL, errand, WARREN__CODE__UNAVAILABLE, step);
        return;
    }
    journey_t *journey = add_journey(room, player, to, direction, errand, step->now_ms);
    journey->number = ++room->knocks;
    send_knock(journey, step);
}

const Warren__Errand *travel_errand(const room_t *room, const entity_t *player)
{
    const journey_t *journey = find_journey(room, player);
    return journey != NULL ? journey->errand : NULL;
}

void travel_abandon_request(room_t *room, const entity_t *player)
{
    journey_t *journey = find_journey(room, player);
    if (journey != NULL && journey->errand->has_request) {
        forget_journey(room, journey);
    }
}

static void answer_knock(const char *from, const Warren__Knock *knock, Warren__Code code,
                         step_t *step)
{
    Warren__KnockAnswer answer = WARREN__KNOCK_ANSWER__INIT;
    answer.traveller = knock->traveller;
    answer.number = knock->number;
    answer.code = code;
    Warren__Envelope envelope = WARREN__ENVELOPE__INIT;
    envelope.body_case = WARREN__ENVELOPE__BODY_KNOCK_ANSWER;
    envelope.knock_answer = &answer;
    step_send(step, from, &envelope);
}

void travel_on_knock(room_t *room, const char *from, const Warren__Knock *knock, step_t *step)
{
    Warren__Code code = WARREN__CODE__OK;
    if (room->def == NULL || step->is_congested) {
        code = WARREN__CODE__UNAVAILABLE;
    } else if (knock->needs_place && !places_admit(room, knock->traveller, step->now_ms)) {
        code = WARREN__CODE__FULL;
    } else if (knock->needs_place) {
        places_reserve(room, knock->traveller, step->now_ms);
    }
    answer_knock(from, knock, code, step);
}

void travel_refuse_knock(const char *from, const Warren__Knock *knock, step_t *step)
{
    answer_knock(from, knock, WARREN__CODE__BUSY, step);
}

static void post_arrival(const char *to, Warren__Arrival *arrival, step_t *step)
{
    Warren__Letter letter = WARREN__LETTER__INIT;
    letter.body_case = WARREN__LETTER__BODY_ARRIVAL;
    letter.arrival = arrival;
    step_post(step, to, &letter);
}

static void depart(room_t *room, entity_t *player, const char *to, const char *direction,
                   Warren__Errand *errand, step_t *step)
{
    Warren__PlayerState *state = player_state(player);
    state->hops++;

    Warren__Arrival arrival = WARREN__ARRIVAL__INIT;
    arrival.way = direction != NULL ? WARREN__PASSAGE__WAY__WALK : WARREN__PASSAGE__WAY__TELEPORT;
    arrival.errand = errand;
    entity_list_t party = entity_tree(player, step);
    arrival.entities = step_list(step, party.count);
    for (size_t i = 0; i < party.count; i++) {
        arrival.entities[arrival.n_entities++] = party.entities[i]->record;
    }

    if (entity_is_awake(player)) {
        arrival.presence = presence_describe(player, step);
        room_set_presence(room, player, (presence_t){0});
        audience_broadcast(room, view_left(player, arrival.way, direction, step), step);
    }
    post_arrival(to, &arrival, step);
    room_release(room, player, step);
}

void travel_on_answer(room_t *room, const char *from, const Warren__KnockAnswer *answer,
                      step_t *step)
{
    journey_t *journey = find_journey(room, room_player(room, answer->traveller));
    if (journey == NULL || journey->number != answer->number || strcmp(journey->to, from) != 0) {
        return;
    }
    if (answer->code != WARREN__CODE__OK) {
        fail_journey(room, journey, answer->code, step);
        return;
    }
    depart(room, journey->player, journey->to, journey->direction, journey->errand, step);
    forget_journey(room, journey);
}

void travel_send_to_start(room_t *room, entity_t *player, step_t *step)
{
    journey_t *journey = find_journey(room, player);
    if (journey != NULL) {
        fail_journey(room, journey, WARREN__CODE__BUSY, step);
    }
    depart(room, player, room_start_address(room, step), NULL, NULL, step);
}

static bool arrival_is_sound(const room_t *room, const Warren__Arrival *arrival)
{
    for (size_t i = 0; i < arrival->n_entities; i++) {
        const Warren__Entity *record = arrival->entities[i];
        const entity_t *namesake = room_entity(room, record->id);
        bool is_player = record->kind == WARREN__KIND__PLAYER;
        if (!entity_record_is_sound(record) || is_player != (i == 0) ||
            (namesake != NULL && namesake->record->kind != record->kind)) {
            return false;
        }
    }
    return arrival->n_entities > 0;
}

/* The first refusal sends a traveller back. A second sends it to the start, which never refuses. */
static void turn_back(room_t *room, const char *from, const Warren__Arrival *arrival, step_t *step)
{
    Warren__Arrival returned = *arrival;
    returned.has_turned_back = true;
    returned.turned_back = true;
    post_arrival(arrival->turned_back ? room_start_address(room, step) : from, &returned, step);
}

static void report_sighting(const entity_t *player, step_t *step)
{
    Warren__Sighting sighting = WARREN__SIGHTING__INIT;
    sighting.key = (char *)player_name_in(player->record->id);
    sighting.hops = player_state(player)->hops;
    Warren__Envelope envelope = WARREN__ENVELOPE__INIT;
    envelope.body_case = WARREN__ENVELOPE__BODY_SIGHTING;
    envelope.sighting = &sighting;
    step_send(step, step_keep(step, address_of_account(sighting.key)), &envelope);
}

bool travel_on_arrival(room_t *room, const char *from, const Warren__Arrival *arrival, step_t *step)
{
    if (!arrival_is_sound(room, arrival)) {
        return false;
    }
    const char *id = arrival->entities[0]->id;
    const Warren__Presence *carried = arrival->presence;
    bool is_awake = carried != NULL && step_can_reach(step, carried->link->gateway);
    bool must_admit = !is_awake || (arrival->turned_back && room_is_start(room));
    if (!must_admit && !places_admit(room, id, step->now_ms)) {
        turn_back(room, from, arrival, step);
        return true;
    }
    places_release(room, id);

    entity_t *player = room_adopt(room, arrival->entities[0], step);
    for (size_t i = 1; i < arrival->n_entities; i++) {
        room_adopt(room, arrival->entities[i], step);
    }
    Warren__Event *snapshot = NULL;
    if (is_awake) {
        presence_wake(room, player, presence_from(carried),
                      view_arrived(room, player, arrival->way, from, step), step);
        snapshot = view_snapshot(room, player, step);
    }
    Warren__Code code = arrival->turned_back ? WARREN__CODE__FULL : WARREN__CODE__OK;
    conclude(player, snapshot, arrival->errand, code, step);
    report_sighting(player, step);
    return true;
}

void travel_wake(room_t *room, step_t *step)
{
    GList *next = NULL;
    for (GList *link = room->journeys.head; link != NULL; link = next) {
        next = link->next;
        journey_t *journey = link->data;
        if (step->now_ms >= journey->give_up_at_ms) {
            fail_journey(room, journey, WARREN__CODE__UNAVAILABLE, step);
        } else if (step->now_ms >= journey->knock_at_ms) {
            send_knock(journey, step);
        }
    }
}

int64_t travel_deadline_ms(const room_t *room)
{
    int64_t deadline_ms = ACTOR_NO_DEADLINE;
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
        packed->traveller = journey->player->record->id;
        packed->to = journey->to;
        packed->direction = (char *)journey->direction;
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
        entity_t *player = room_player(room, packed->traveller);
        if (player != NULL && find_journey(room, player) == NULL) {
            const char *direction = g_intern_string(packed->direction);
            journey_t *journey =
                add_journey(room, player, packed->to, direction, packed->errand, now_ms);
            journey->number = packed->number;
        }
    }
}

void travel_clear(room_t *room)
{
    g_queue_clear_full(&room->journeys, journey_free);
}
