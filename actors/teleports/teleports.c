/* What a room's comings, goings and mail mean for a teleport. */
#include "actors/teleports/teleports.h"

#include "actors/teleports/calls.h"
#include "actors/teleports/pad.h"
#include "actors/teleports/phases.h"
#include "actors/teleports/sites.h"
#include "actors/teleports/transit.h"
#include "messages/address.h"

static void on_turned_away(room_t *room, entity_t *being, Warren__Code code, step_t *step)
{
    if (transit_of(being) == NULL) {
        return;
    }
    snag_t snag = transit_hindrance(room, being, step);
    if (code == WARREN__CODE__FULL) {
        snag = SNAG_FULL;
    } else if (snag == SNAG_NONE) {
        snag = code == WARREN__CODE__NOT_ALLOWED ? SNAG_CLOSED : SNAG_UNREACHABLE;
    }
    transit_fail(room, being, snag, step);
}

static const char *bars_walking(const room_t *room, const entity_t *being,
                                step_t *step G_GNUC_UNUSED)
{
    const entity_t *pad = transit_pad(room, being);
    if (pad == NULL || transit_of(being)->phase < WARREN__TRANSIT__PHASE__CROSS) {
        return NULL;
    }
    bool has_appeared =
        pad_is_tile(pad) && transit_of(being)->phase == WARREN__TRANSIT__PHASE__SETTLE;
    return has_appeared ? NULL : "You are in the middle of a teleport.";
}

static void on_arriving(room_t *room, entity_t *being, const passage_t *passage G_GNUC_UNUSED,
                        step_t *step)
{
    if (transit_of(being) != NULL && room->def != NULL) {
        phases_position(room, being, step);
    }
}

static void on_entered(room_t *room, entity_t *being, const passage_t *passage, step_t *step)
{
    if (transit_of(being) != NULL) {
        phases_resume(room, being, passage->way == WARREN__PASSAGE__WAY__SLEEP, step);
    }
}

static void on_leaving(room_t *room, entity_t *being, const passage_t *passage, step_t *step)
{
    const Warren__Transit *transit = transit_of(being);
    if (transit == NULL) {
        return;
    }
    if (transit->phase == WARREN__TRANSIT__PHASE__FORWARD &&
        passage->way == WARREN__PASSAGE__WAY__TELEPORT &&
        g_strcmp0(passage->other_room, transit->far_room) == 0) {
        phases_depart(room, being, step);
    } else {
        transit_abandon(room, being, step);
    }
}

static void on_death(room_t *room, entity_t *victim, entity_t *killer G_GNUC_UNUSED, step_t *step)
{
    if (transit_of(victim) != NULL) {
        transit_finish(room, victim, step);
    }
}

static bool receive(room_t *room, const Warren__Envelope *envelope, step_t *step)
{
    if (envelope->body_case == WARREN__ENVELOPE__BODY_PAD_CALL) {
        pad_calls_on_call(room, envelope->pad_call, step);
        return true;
    }
    const char *sender = address_room_id(envelope->from);
    if (envelope->body_case == WARREN__ENVELOPE__BODY_PAD_ANSWER && sender != NULL) {
        transit_on_answer(room, sender, envelope->pad_answer, step);
        return true;
    }
    return false;
}

static bool open_letter(room_t *room, const char *from G_GNUC_UNUSED, const Warren__Letter *letter,
                        step_t *step)
{
    if (letter->body_case == WARREN__LETTER__BODY_PAD_SITE) {
        pad_sites_note(room, letter->pad_site);
        return true;
    }
    if (letter->body_case == WARREN__LETTER__BODY_PAD_RELEASE) {
        pad_calls_on_release(room, letter->pad_release, step);
        return true;
    }
    return false;
}

/* A room that has left the world still knows where its pads were carried to. */
const family_t teleports_family = {
    .outlives_template = true,
    .on_turned_away = on_turned_away,
    .bars_walking = bars_walking,
    .on_arriving = on_arriving,
    .on_entered = on_entered,
    .on_leaving = on_leaving,
    .on_death = on_death,
    .receive = receive,
    .open_letter = open_letter,
};
