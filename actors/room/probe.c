#include "actors/room/probe.h"

#include "messages/address.h"

#include <string.h>

/* Multiplying by this scatters the bits of a number upward. */
#define SCATTER UINT64_C(0x9e3779b97f4a7c15)

/* A room's id, or NULL at a dead end. The choice varies with the probe and with each hop. */
static const char *choose_way(const Warren__RoomDef *def, const Warren__Probe *probe)
{
    size_t count = def != NULL ? def->n_exits : 0;
    uint64_t draw = ((probe->number * SCATTER + probe->leg) * SCATTER + probe->hops_left) * SCATTER;
    size_t first = count > 1 ? ((draw ^ draw >> 32) * SCATTER >> 32) % count : 0;
    for (size_t i = first; i < first + count; i++) {
        const char *to = def->exits[i < count ? i : i - count]->to;
        if (to != NULL) {
            return to;
        }
    }
    return NULL;
}

static const char *address_of(const char *room_id, step_t *step)
{
    size_t id_size = strlen(room_id) + 1;
    char *address = arena_alloc_raw(step->scratch, strlen(ADDRESS_ROOM) + id_size);
    memcpy(address, ADDRESS_ROOM, sizeof(ADDRESS_ROOM));
    memcpy(address + strlen(ADDRESS_ROOM), room_id, id_size);
    return address;
}

void probe_pass_on(const room_t *room, const Warren__Probe *probe, step_t *step)
{
    bool has_hops = probe->hops_left > 0 && probe->hops_left <= PROBE_LEG_HOPS_MAX;
    const char *way = has_hops ? choose_way(room->def, probe) : NULL;
    if (way == NULL && !g_str_has_prefix(probe->desk, ADDRESS_DESK)) {
        return; /* A room that posed as its desk would pass it round for ever. */
    }
    Warren__Probe onward = *probe;
    onward.hops_left -= way != NULL;
    Warren__Envelope envelope = WARREN__ENVELOPE__INIT;
    envelope.body_case = WARREN__ENVELOPE__BODY_PROBE;
    envelope.probe = &onward;
    step_send(step, way != NULL ? address_of(way, step) : probe->desk, &envelope);
}
