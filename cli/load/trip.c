#include "cli/load/trip.h"

#include "messages/record.h"

#include <glib.h>
#include <string.h>

void trip_clear(trip_t *trip)
{
    g_free(trip->pad);
    g_free(trip->origin);
}

static bool is_in_phase(const Warren__Occurrence *occurrence, const char *phase)
{
    return g_strcmp0(occurrence->key, phase) == 0;
}

news_t trip_hear(trip_t *trip, const Warren__Occurrence *occurrence, const char *room)
{
    if (strcmp(occurrence->kind, "teleport_end") == 0) {
        trip_see_room(trip, NULL);
    }
    if (strcmp(occurrence->kind, "teleport") != 0) {
        return NEWS_NONE;
    }
    record_set_text(&trip->pad, occurrence->thing);
    trip->is_forwarded = is_in_phase(occurrence, "forward") || is_in_phase(occurrence, "arrival");
    if (is_in_phase(occurrence, "resolving") || is_in_phase(occurrence, "cross")) {
        record_set_text(&trip->origin, room);
        trip->has_come_out = false;
    }
    /* A phase is told again after a crash. */
    if (!is_in_phase(occurrence, "exit") || trip->has_come_out || trip->origin == NULL) {
        return NEWS_NONE;
    }
    trip->has_come_out = true;
    return NEWS_TELEPORT;
}

void trip_see_free_pad(trip_t *trip, const char *pad)
{
    if (!trip->is_forwarded && g_strcmp0(trip->pad, pad) == 0) {
        record_set_text(&trip->pad, NULL);
    }
}

void trip_see_room(trip_t *trip, const char *pad)
{
    record_set_text(&trip->pad, pad);
    trip->is_forwarded = false;
}
