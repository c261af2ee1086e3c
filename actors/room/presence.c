#include "actors/room/presence.h"

#include "actors/room/audience.h"
#include "actors/room/loot.h"
#include "actors/room/places.h"
#include "actors/room/travel.h"
#include "actors/room/view.h"

enum {
    PROBE_EVERY_MS = 20000
};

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

void presence_wake(room_t *room, entity_t *player, presence_t presence, Warren__Event *arrived,
                   step_t *step)
{
    if (room->awake.length == 0) {
        room->probe_at_ms = step->now_ms + PROBE_EVERY_MS;
    }
    loot_reset_if_due(room, step);
    audience_broadcast(room, arrived, step);
    room_set_presence(room, player, presence);
}

void presence_sleep(room_t *room, entity_t *player, step_t *step)
{
    travel_abandon_request(room, player);
    room_set_presence(room, player, (presence_t){0});
    /* A resume needs the last request, even one that changed nothing. */
    room_touch(room, player);
    audience_broadcast(room, view_left(player, WARREN__PASSAGE__WAY__SLEEP, NULL, step), step);
}

static void record_login(room_t *room, entity_t *player, const Warren__Attach *attach, step_t *step)
{
    Warren__PlayerState *state = player_state(player);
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

/* Sends a sleeper who cannot wake here to the start, where the gateway will find them. */
static void displace(room_t *room, entity_t *player, step_t *step)
{
    Warren__PlayerState *state = player_state(player);
    state->has_displaced = true;
    state->displaced = room->def == NULL ? WARREN__PLAYER_STATE__DISPLACED__ROOM_GONE
                                         : WARREN__PLAYER_STATE__DISPLACED__ROOM_FULL;
    travel_send_to_start(room, player, step);
}

static void greet(room_t *room, entity_t *player, step_t *step)
{
    Warren__PlayerState *state = player_state(player);
    Warren__Event *events[2];
    Warren__Delivery delivery = WARREN__DELIVERY__INIT;
    delivery.events = events;
    events[delivery.n_events++] = view_snapshot(room, player, step);
    if (state->has_displaced) {
        const char *reason = state->displaced == WARREN__PLAYER_STATE__DISPLACED__ROOM_GONE
                                 ? "The place where you slept is gone, so you wake here."
                                 : "The place where you slept is full, so you wake here.";
        events[delivery.n_events++] = view_notice(reason, step);
        state->has_displaced = false;
        room_touch(room, player);
    }
    delivery.has_last_request = true;
    delivery.last_request = state->last_request;
    audience_deliver(player, &delivery, step);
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

    Warren__PlayerState *state = player_state(player);
    state->has_attached_at = true;
    state->attached_at = attach->serial;
    room_touch(room, player);
    step->is_durable = true;
    if (attach->answered > state->last_request) {
        state->last_request = attach->answered;
        state->last_code = WARREN__CODE__ALREADY_HANDLED;
    }
    presence_t presence = {.gateway = g_intern_string(gateway),
                           .session = attach->session,
                           .serial = attach->serial - 1};
    if (entity_is_awake(player)) {
        player->presence = presence;
    } else if (room_is_start(room) || places_admit(room, attach->player, step->now_ms)) {
        Warren__Event *woke = view_arrived(room, player, WARREN__PASSAGE__WAY__SLEEP, NULL, step);
        presence_wake(room, player, presence, woke, step);
    } else {
        displace(room, player, step);
        presence_disown(NULL, gateway, attach->session, attach->login, step);
        return;
    }
    greet(room, player, step);
}

void presence_detach(room_t *room, const char *gateway, uint64_t session, step_t *step)
{
    for (GList *link = room->awake.head; link != NULL; link = link->next) {
        if (presence_is(link->data, gateway, session)) {
            presence_sleep(room, link->data, step);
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
            presence_sleep(room, awake.entities[i], step);
        }
    }
}

void presence_probe_if_due(room_t *room, step_t *step)
{
    if (step->now_ms >= room->probe_at_ms) {
        room->probe_at_ms = step->now_ms + PROBE_EVERY_MS;
        presence_drop_unreachable(room, step);
        audience_broadcast(room, NULL, step);
    }
}
