#include "actors/room/live.h"

#include "actors/room/places.h"
#include "actors/room/presence.h"
#include "actors/room/travel.h"
#include "messages/codec.h"

static Warren__LiveRoom__Awake *describe_awake(const entity_t *player, step_t *step)
{
    Warren__LiveRoom__Awake *awake = step_new(step, &warren__live_room__awake__descriptor);
    awake->player = player->record->id;
    awake->presence = presence_describe(player, step);
    return awake;
}

GBytes *live_pack(room_t *room, step_t *step)
{
    Warren__LiveRoom live = WARREN__LIVE_ROOM__INIT;
    live.awake = step_list(step, room->awake.length);
    for (GList *link = room->awake.head; link != NULL; link = link->next) {
        live.awake[live.n_awake++] = describe_awake(link->data, step);
        entity_edit(room, link->data); /* For its last request. */
    }
    travel_pack(room, &live, step);
    places_pack(room, &live, step);

    ProtobufCBinaryData packed = codec_pack_in(step->scratch, &live.base);
    return g_bytes_new(packed.data, packed.len);
}

void live_unpack(room_t *room, const ProtobufCBinaryData *packed, int64_t now_ms)
{
    Warren__LiveRoom *live = warren__live_room__unpack(NULL, packed->len, packed->data);
    if (live == NULL || room->def == NULL) {
        record_free(live);
        return;
    }
    for (size_t i = 0; i < live->n_awake; i++) {
        entity_t *player = room_player(room, live->awake[i]->player);
        if (player != NULL) {
            room_set_presence(room, player, presence_from(live->awake[i]->presence));
        }
    }
    for (size_t i = 0; i < live->n_reservations; i++) {
        places_reserve(room, live->reservations[i], now_ms);
    }
    travel_unpack(room, live, now_ms);
    record_free(live);
}
