#include "actors/room/presence.h"

#include "actors/room/audience.h"
#include "actors/room/dormitory.h"
#include "actors/room/places.h"
#include "actors/room/story.h"
#include "actors/room/travel.h"
#include "actors/room/view.h"
#include "actors/room/window.h"

enum {
    PROBE_EVERY_MS = 20000
};

static const passage_t BY_SLEEP = {.way = WARREN__PASSAGE__WAY__SLEEP};

bool presence_is(const entity_t *player, const char *gateway, uint64_t session)
{
    return player != NULL && player->presence.session == session &&
           g_strcmp0(player->presence.gateway, gateway) == 0;
}

void presence_disown(const entity_t *player, const char *gateway, uint64_t session, uint64_t login,
                     step_t *step)
{
    if (player != NULL && login < player_state(player)->login) {
        Warren__Link link = WARREN__LINK__INIT;
        link.gateway = (char *)gateway;
        link.session = session;
        step_evict(step, &link, WARREN__GOODBYE__REASON__REPLACED);
        return;
    }
    Warren__Envelope envelope = WARREN__ENVELOPE__INIT;
    envelope.body_case = WARREN__ENVELOPE__BODY_NOT_HERE;
    envelope.not_here = session;
    step_send(step, gateway, &envelope);
}

static void give_presence(room_t *room, entity_t *player, presence_t presence, const step_t *step)
{
    if (room->awake.length == 0) {
        room->probe_at_ms = step->now_ms + PROBE_EVERY_MS;
    }
    room_set_presence(room, player, presence);
    window_note_activity(room, step);
}

void presence_wake(room_t *room, entity_t *player, presence_t presence, const passage_t *passage,
                   step_t *step)
{
    window_refresh(room, step);
    families_on_arriving(room, player, passage, step);
    if (room->awake.length > 0) {
        audience_broadcast(room, view_passage(player, passage, true, step), step);
    }
    give_presence(room, player, presence, step);
}

void presence_withdraw(room_t *room, entity_t *player, const passage_t *passage, step_t *step)
{
    room_set_presence(room, player, (presence_t){0});
    /* A resume needs the last request, even one that changed nothing. */
    entity_edit(room, player);
    audience_broadcast(room, view_passage(player, passage, false, step), step);
    window_note_activity(room, step);
    if (!room_is_occupied(room)) {
        room_edit(room);
    }
}

static void fall_asleep(room_t *room, entity_t *player, step_t *step)
{
    families_on_leaving(room, player, &BY_SLEEP, step);
    presence_withdraw(room, player, &BY_SLEEP, step);
}

void presence_disconnect(room_t *room, entity_t *player, step_t *step)
{
    travel_abandon_request(room, player);
    if (!entity_is_in_a_fight(room, player)) {
        fall_asleep(room, player, step);
        return;
    }
    int64_t grace_ms = room_rules(room)->combat->link_grace_millis;
    room_set_lingering(room, player, step_time_after(step->now_ms, grace_ms));
    story_t story = {.kind = "link_lost",
                     .pattern = "$A has lost touch with the world, but the fight goes on.",
                     .actor = player};
    story_tell(room, &story, step);
}

static void record_login(room_t *room, entity_t *player, const Warren__Attach *attach, step_t *step)
{
    Warren__PlayerState *state = player_edit(room, player);
    if (entity_is_awake(player)) {
        Warren__Link old = player_link(player);
        step_evict(step, &old, WARREN__GOODBYE__REASON__REPLACED);
        travel_abandon_request(room, player);
    }
    if (state->series != attach->series) {
        state->last_request = 0;
        state->last_code = WARREN__CODE__OK;
    }
    state->login = attach->login;
    state->series = attach->series;
}

/* Sends a sleeper who cannot wake here to where they can. The gateway will find them there. */
static void displace(room_t *room, entity_t *player, step_t *step)
{
    if (player_state(player)->berth != NULL) {
        travel_send(room, player, player_state(player)->berth->room, step);
        return;
    }
    Warren__PlayerState *state = player_edit(room, player);
    state->has_displaced = true;
    state->displaced = room->def == NULL ? WARREN__PLAYER_STATE__DISPLACED__ROOM_GONE
                                         : WARREN__PLAYER_STATE__DISPLACED__ROOM_FULL;
    travel_send(room, player, world_content(room->world)->world->start, step);
}

static void greet(room_t *room, entity_t *player, step_t *step)
{
    const Warren__PlayerState *state = player_state(player);
    Warren__Event *events[2];
    Warren__Delivery delivery = WARREN__DELIVERY__INIT;
    delivery.events = events;
    events[delivery.n_events++] = view_snapshot(room, player, step);
    if (state->has_displaced) {
        const char *reason = state->displaced == WARREN__PLAYER_STATE__DISPLACED__ROOM_GONE
                                 ? "The place where you slept is gone, so you wake here."
                                 : "The place where you slept is full, so you wake here.";
        events[delivery.n_events++] = view_notice(reason, step);
        player_edit(room, player)->has_displaced = false;
    }
    delivery.has_last_request = true;
    delivery.last_request = state->last_request;
    delivery.preferences = state->preferences;
    audience_deliver(player, &delivery, step);
}

static void admit(room_t *room, entity_t *player, presence_t presence, step_t *step)
{
    if (entity_is_awake(player)) {
        player->presence = presence;
        greet(room, player, step);
    } else if (entity_is_present(player)) {
        give_presence(room, player, presence, step);
        greet(room, player, step);
        story_t story = {
            .kind = "link_back", .pattern = "$A {are|is} back in the fight.", .actor = player};
        story_tell(room, &story, step);
    } else {
        presence_wake(room, player, presence, &BY_SLEEP, step);
        greet(room, player, step);
        families_on_entered(room, player, &BY_SLEEP, step);
    }
}

static bool has_place(room_t *room, const entity_t *player, const step_t *step)
{
    return (entity_is_present(player) && room->def != NULL) || room_is_start(room) ||
           places_admit(room, player->record->id, step->now_ms);
}

void presence_attach(room_t *room, const char *gateway, const Warren__Attach *attach, step_t *step)
{
    entity_t *player = room_player(room, attach->player);
    if (player == NULL || attach->login < player_state(player)->login) {
        presence_disown(player, gateway, attach->session, attach->login, step);
        return;
    }
    if (attach->login > player_state(player)->login) {
        record_login(room, player, attach, step);
    } else if (attach->serial <= player_state(player)->attached_at) {
        return; /* A late copy of one that was answered. */
    }

    Warren__PlayerState *state = player_edit(room, player);
    RECORD_SET(state, attached_at, attach->serial);
    step->is_durable = true;
    if (attach->answered > state->last_request) {
        state->last_request = attach->answered;
        state->last_code = WARREN__CODE__ALREADY_HANDLED;
    }
    presence_t presence = {.gateway = g_intern_string(gateway),
                           .session = attach->session,
                           .serial = attach->serial - 1};
    if (has_place(room, player, step)) {
        admit(room, player, presence, step);
    } else {
        displace(room, player, step);
        presence_disown(NULL, gateway, attach->session, attach->login, step);
    }
}

void presence_detach(room_t *room, const char *gateway, uint64_t session, step_t *step)
{
    for (GList *link = room->awake.head; link != NULL; link = link->next) {
        if (presence_is(link->data, gateway, session)) {
            presence_disconnect(room, link->data, step);
            return;
        }
    }
}

Warren__Presence *presence_describe(const entity_t *player, step_t *step)
{
    Warren__Presence *presence = step_new(step, &warren__presence__descriptor);
    presence->link = step_new(step, &warren__link__descriptor);
    *presence->link = player_link(player);
    presence->serial = player->presence.serial;
    return presence;
}

presence_t presence_from(const Warren__Presence *carried)
{
    return (presence_t){.gateway = g_intern_string(carried->link->gateway),
                        .session = carried->link->session,
                        .serial = carried->serial};
}

void presence_drop_unreachable(room_t *room, step_t *step)
{
    entity_list_t awake = entity_list(&room->awake, step);
    for (size_t i = 0; i < awake.count; i++) {
        if (!step_can_reach(step, awake.entities[i]->presence.gateway)) {
            presence_disconnect(room, awake.entities[i], step);
        }
    }
}

void presence_wake_timers(room_t *room, step_t *step)
{
    if (room->awake.length > 0 && step->now_ms >= room->probe_at_ms) {
        room->probe_at_ms = step->now_ms + PROBE_EVERY_MS;
        presence_drop_unreachable(room, step);
        audience_broadcast(room, NULL, step);
    }
    entity_list_t lingering = entity_list(&room->lingering, step);
    for (size_t i = 0; i < lingering.count; i++) {
        if (step->now_ms >= player_state(lingering.entities[i])->lingers_until_ms) {
            fall_asleep(room, lingering.entities[i], step);
        }
    }
}

int64_t presence_deadline_ms(const room_t *room)
{
    int64_t deadline_ms = room->awake.length > 0 ? room->probe_at_ms : STEP_NEVER;
    for (GList *link = room->lingering.head; link != NULL; link = link->next) {
        deadline_ms = MIN(deadline_ms, player_state(link->data)->lingers_until_ms);
    }
    return deadline_ms;
}
