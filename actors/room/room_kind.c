/* A room as an actor: which part of its rules takes which message. */
#include "actors/actor.h"
#include "actors/estates/salvage.h"
#include "actors/grid/seating.h"
#include "actors/room/arrival.h"
#include "actors/room/commands.h"
#include "actors/room/dormitory.h"
#include "actors/room/family.h"
#include "actors/room/live.h"
#include "actors/room/operator.h"
#include "actors/room/places.h"
#include "actors/room/plan.h"
#include "actors/room/presence.h"
#include "actors/room/probe.h"
#include "actors/room/renewal.h"
#include "actors/room/travel.h"
#include "actors/scripts/scripts.h"
#include "messages/address.h"

static void *load(const setting_t *setting, const char *address, const Warren__Rows *rows)
{
    return room_load(setting->world, address_room_id(address), rows);
}

static void free_room(void *room)
{
    travel_clear(room);
    arrival_clear(room);
    places_expire(room, ACTOR_NO_DEADLINE);
    room_free(room);
}

/* The first step after a load is the first with no plan. */
static void begin(room_t *room, step_t *step)
{
    if (room->plan.made_at_ms == 0) {
        seating_repair(room, step);
        salvage_if_removed(room, step);
    }
}

static void finish(room_t *room, step_t *step)
{
    scripts_settle(room, step);
    room_bury(room);
    plan_update(room, step);
}

static void receive(void *room, const Warren__Envelope *envelope, step_t *step)
{
    begin(room, step);
    switch (envelope->body_case) {
    case WARREN__ENVELOPE__BODY_COMMAND:
        commands_run(room, envelope->from, envelope->command, step);
        break;
    case WARREN__ENVELOPE__BODY_ATTACH:
        presence_attach(room, envelope->from, envelope->attach, step);
        break;
    case WARREN__ENVELOPE__BODY_DETACH:
        presence_detach(room, envelope->from, envelope->detach, step);
        break;
    case WARREN__ENVELOPE__BODY_KNOCK:
        arrival_on_knock(room, envelope->from, envelope->knock, step);
        break;
    case WARREN__ENVELOPE__BODY_KNOCK_ANSWER:
        travel_on_answer(room, envelope->from, envelope->knock_answer, step);
        break;
    case WARREN__ENVELOPE__BODY_ADMIN_REQUEST:
        operator_serve(room, envelope->from, envelope->admin_request, step);
        break;
    case WARREN__ENVELOPE__BODY_PROBE:
        probe_pass_on(room, envelope->probe, step);
        break;
    case WARREN__ENVELOPE__BODY_ALARM:
        plan_wake(room, step);
        break;
    default:
        families_receive(room, envelope, step);
    }
    finish(room, step);
}

static bool open_letter(void *room, const char *from, const Warren__Letter *letter, step_t *step)
{
    begin(room, step);
    bool is_traveller =
        letter->body_case == WARREN__LETTER__BODY_ARRIVAL && letter->arrival->parcel_for == NULL;
    bool is_understood = is_traveller ? arrival_open(room, from, letter->arrival, step)
                                      : families_open_letter(room, from, letter, step);
    finish(room, step);
    return is_understood;
}

static void refuse(void *room, const Warren__Envelope *envelope, step_t *step)
{
    if (envelope->body_case == WARREN__ENVELOPE__BODY_COMMAND) {
        commands_refuse(room, envelope->from, envelope->command, step);
    } else if (envelope->body_case == WARREN__ENVELOPE__BODY_KNOCK) {
        arrival_refuse_knock(envelope->from, envelope->knock, step);
    }
}

static void wake(void *room, step_t *step)
{
    begin(room, step);
    plan_wake(room, step);
    finish(room, step);
}

static void *renew(void *old, step_t *step)
{
    room_t *room = renewal_succeed(old, step);
    free_room(old);
    plan_wake(room, step);
    finish(room, step);
    return room;
}

static int64_t deadline_ms(const void *room)
{
    return plan_deadline_ms(room);
}

static void save(void *room, step_t *step)
{
    room_save(room, step);
}

static bool has_unsaved(const void *room)
{
    return room_has_unsaved(room);
}

static bool has_only_fleeting_unsaved(const void *room)
{
    return room_has_only_motion_unsaved(room);
}

static bool is_busy(const void *actor)
{
    const room_t *room = actor;
    return room_is_occupied(room) || room->journeys.length > 0 || room->reservations.length > 0 ||
           dormitory_is_needed(room);
}

static GBytes *pack_live(void *room, step_t *step)
{
    return live_pack(room, step);
}

static void unpack_live(void *room, const ProtobufCBinaryData *live, int64_t now_ms)
{
    live_unpack(room, live, now_ms);
}

static void on_gateway_lost(void *room, step_t *step)
{
    begin(room, step);
    presence_drop_unreachable(room, step);
    finish(room, step);
}

static uint32_t count_players(const void *room)
{
    return ((const room_t *)room)->awake.length;
}

const actor_kind_t room_kind = {
    .prefix = ADDRESS_ROOM,
    .load = load,
    .free = free_room,
    .receive = receive,
    .open_letter = open_letter,
    .refuse = refuse,
    .wake = wake,
    .deadline_ms = deadline_ms,
    .save = save,
    .has_unsaved = has_unsaved,
    .has_only_fleeting_unsaved = has_only_fleeting_unsaved,
    .renew = renew,
    .is_busy = is_busy,
    .pack_live = pack_live,
    .unpack_live = unpack_live,
    .on_gateway_lost = on_gateway_lost,
    .count_players = count_players,
};
