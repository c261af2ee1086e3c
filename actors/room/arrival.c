#include "actors/room/arrival.h"

#include "actors/room/direction.h"
#include "actors/room/dormitory.h"
#include "actors/room/errand.h"
#include "actors/room/goods.h"
#include "actors/room/places.h"
#include "actors/room/presence.h"
#include "actors/room/story.h"
#include "actors/room/view.h"
#include "messages/address.h"

enum {
    HELD_KNOCKS_MAX = 4096 /* Any more are answered at once. */
};

typedef struct {
    char *from;
    Warren__Knock *knock;
} held_knock_t;

static void held_knock_free(void *data)
{
    held_knock_t *held = data;
    record_free(held->knock);
    g_free(held->from);
    g_free(held);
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

static Warren__Code judge_knock(room_t *room, const Warren__Knock *knock, const step_t *step)
{
    if (step->is_congested || (room->def == NULL && !dormitory_id_is_valid(room->id))) {
        return WARREN__CODE__UNAVAILABLE;
    }
    if (families_bar_entry(room, knock)) {
        return WARREN__CODE__NOT_ALLOWED;
    }
    bool is_creature = knock->has_is_hostile;
    bool is_full = is_creature
                       ? room->creatures.length >= ROOM_CREATURES_MAX
                       : knock->needs_place && !places_admit(room, knock->traveller, step->now_ms);
    return is_full ? WARREN__CODE__FULL : WARREN__CODE__OK;
}

static void decide_knock(room_t *room, const char *from, const Warren__Knock *knock, step_t *step)
{
    Warren__Code code = judge_knock(room, knock, step);
    if (code == WARREN__CODE__OK && knock->needs_place) {
        places_reserve(room, knock->traveller, step->now_ms);
    }
    answer_knock(from, knock, code, step);
}

void arrival_on_knock(room_t *room, const char *from, const Warren__Knock *knock, step_t *step)
{
    bool may_wait = knock->needs_place && room->held_knocks.length < HELD_KNOCKS_MAX;
    if (!may_wait || !families_delay_entry(room, step)) {
        decide_knock(room, from, knock, step);
        return;
    }
    held_knock_t *held = g_new(held_knock_t, 1);
    *held = (held_knock_t){.from = g_strdup(from), .knock = record_copy(&knock->base)};
    g_queue_push_tail(&room->held_knocks, held);
}

void arrival_release(room_t *room, step_t *step)
{
    while (room->held_knocks.length > 0) {
        held_knock_t *held = g_queue_pop_head(&room->held_knocks);
        decide_knock(room, held->from, held->knock, step);
        held_knock_free(held);
    }
}

void arrival_clear(room_t *room)
{
    g_queue_clear_full(&room->held_knocks, held_knock_free);
}

void arrival_refuse_knock(const char *from, const Warren__Knock *knock, step_t *step)
{
    answer_knock(from, knock, WARREN__CODE__BUSY, step);
}

void arrival_post(const char *to, Warren__Arrival *arrival, step_t *step)
{
    Warren__Letter letter = WARREN__LETTER__INIT;
    letter.body_case = WARREN__LETTER__BODY_ARRIVAL;
    letter.arrival = arrival;
    step_post(step, to, &letter);
}

static bool is_sound(const room_t *room, const Warren__Arrival *arrival)
{
    for (size_t i = 0; i < arrival->n_entities; i++) {
        const Warren__Entity *record = arrival->entities[i];
        const entity_t *namesake = room_entity(room, record->id);
        bool is_item = record->kind == WARREN__KIND__ITEM;
        if (!entity_record_is_sound(record) || is_item == (i == 0) ||
            (namesake != NULL && namesake->record->kind != record->kind)) {
            return false;
        }
    }
    return arrival->n_entities > 0;
}

static entity_t *adopt_party(room_t *room, const Warren__Arrival *arrival, step_t *step)
{
    entity_t *traveller = room_adopt(room, arrival->entities[0], step);
    for (size_t i = 1; i < arrival->n_entities; i++) {
        room_adopt(room, arrival->entities[i], step);
    }
    return traveller;
}

static void admit_creature(room_t *room, const Warren__Arrival *arrival, const passage_t *passage,
                           step_t *step)
{
    entity_t *creature = adopt_party(room, arrival, step);
    families_on_arriving(room, creature, passage, step);
    story_t story = {.kind = "arrive", .pattern = "$A arrives.", .actor = creature};
    if (passage->exit != NULL) {
        story.pattern = "$A arrives $W.";
        story.words = direction_origin(passage->exit->direction);
    }
    story_tell(room, &story, step);
    families_on_entered(room, creature, passage, step);
}

/* The first refusal sends a traveller back. A second sends it to the start, which never refuses. */
static void turn_back(room_t *room, const char *from, const Warren__Arrival *arrival, step_t *step)
{
    Warren__Arrival returned = *arrival;
    RECORD_SET(&returned, turned_back, true);
    char *start = step_keep(step, address_of_room(world_content(room->world)->world->start));
    arrival_post(arrival->turned_back ? start : from, &returned, step);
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

static void outfit_newcomer(room_t *room, entity_t *player, step_t *step)
{
    const Warren__PlayerRules *rules = room_rules(room)->players;
    Warren__EntityState *state = entity_edit(room, player);
    RECORD_SET(state, created_at_ms, step->now_ms);
    chance_t chance = chance_for(step->setting->seed, player->record->id, 0);
    goods_grant_kit(room, rules->carries, rules->n_carries, player, &chance, step);
    goods_t money = {.def = world_currency(room->world), .quantity = rules->money};
    cause_t cause = {.kind = WARREN__LEDGER_ENTRY__CAUSE__KIT};
    goods_grant(room, &money, player, cause, NULL, step);
}

static void admit_player(room_t *room, const Warren__Arrival *arrival, const passage_t *passage,
                         bool is_awake, step_t *step)
{
    places_release(room, arrival->entities[0]->id);
    entity_t *player = adopt_party(room, arrival, step);
    dormitory_on_arrival(room, player);
    if (arrival->entities[0]->state->fighter == NULL) {
        outfit_newcomer(room, player, step);
    }
    outcome_t outcome = {.code = arrival->turned_back ? WARREN__CODE__FULL : WARREN__CODE__OK};
    if (is_awake) {
        presence_wake(room, player, presence_from(arrival->presence), passage, step);
        outcome.snapshot = view_snapshot(room, player, step);
    }
    errand_conclude(room, player, arrival->errand, outcome, step);
    report_sighting(player, step);
    if (is_awake) {
        families_on_entered(room, player, passage, step);
    }
}

bool arrival_open(room_t *room, const char *from, const Warren__Arrival *arrival, step_t *step)
{
    if (!is_sound(room, arrival)) {
        return false;
    }
    passage_t passage = {.way = arrival->way, .other_room = address_room_id(from)};
    if (arrival->way == WARREN__PASSAGE__WAY__WALK) {
        passage.exit = direction_exit_to(room->def, passage.other_room);
    }
    if (arrival->entities[0]->kind != WARREN__KIND__PLAYER) {
        admit_creature(room, arrival, &passage, step);
        return true;
    }
    const Warren__Presence *carried = arrival->presence;
    bool is_awake = carried != NULL && step_can_reach(step, carried->link->gateway);
    bool must_admit = !is_awake || (arrival->turned_back && room_is_start(room));
    if (must_admit || places_admit(room, arrival->entities[0]->id, step->now_ms)) {
        admit_player(room, arrival, &passage, is_awake, step);
    } else {
        turn_back(room, from, arrival, step);
    }
    return true;
}
