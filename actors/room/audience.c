#include "actors/room/audience.h"

static void send_delivery(const char *gateway, Warren__Delivery *delivery, step_t *step)
{
    Warren__Envelope envelope = WARREN__ENVELOPE__INIT;
    envelope.body_case = WARREN__ENVELOPE__BODY_DELIVERY;
    envelope.delivery = delivery;
    step_send(step, gateway, &envelope);
}

void audience_deliver(entity_t *player, Warren__Delivery *delivery, step_t *step)
{
    player->presence.serial++;
    delivery->n_sessions = 1;
    delivery->sessions = &player->presence.session;
    delivery->n_serials = 1;
    delivery->serials = &player->presence.serial;
    send_delivery(player->presence.gateway, delivery, step);
}

/* Addresses `delivery` to those of `waiting` who are on `gateway`, and takes them off the list. */
static void address_to_gateway(Warren__Delivery *delivery, entity_list_t *waiting,
                               const char *gateway)
{
    size_t addressed = 0;
    size_t left = 0;
    for (size_t i = 0; i < waiting->count; i++) {
        presence_t *presence = &waiting->entities[i]->presence;
        if (presence->gateway == gateway) {
            delivery->sessions[addressed] = presence->session;
            delivery->serials[addressed++] = ++presence->serial;
        } else {
            waiting->entities[left++] = waiting->entities[i];
        }
    }
    delivery->n_sessions = addressed;
    delivery->n_serials = addressed;
    waiting->count = left;
}

void audience_broadcast(room_t *room, Warren__Event *event, step_t *step)
{
    if (room->audience == NULL) {
        return;
    }
    entity_list_t all = {(entity_t **)room->audience->pdata, room->audience->len};
    entity_list_t waiting = entity_list_copy(all, step);
    Warren__Delivery delivery = WARREN__DELIVERY__INIT;
    delivery.sessions = arena_alloc_raw(step->scratch, waiting.count * sizeof(uint64_t));
    delivery.serials = arena_alloc_raw(step->scratch, waiting.count * sizeof(uint64_t));
    delivery.events = &event;
    delivery.n_events = event != NULL;
    while (waiting.count > 0) {
        const char *gateway = waiting.entities[0]->presence.gateway;
        address_to_gateway(&delivery, &waiting, gateway);
        delivery.elsewhere = (uint32_t)(all.count - delivery.n_sessions);
        delivery.has_elsewhere = delivery.elsewhere > 0;
        send_delivery(gateway, &delivery, step);
    }
}
