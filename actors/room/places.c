#include "actors/room/places.h"

#include "actors/actor.h"

#include <string.h>

enum {
    RESERVATION_MS = 5000
};

/* They are queued in the order in which they expire. */
typedef struct {
    int64_t expires_at_ms;
    char player[];
} reservation_t;

static GList *find_reservation(const room_t *room, const char *id)
{
    GList *link = room->reservations.head;
    while (link != NULL && strcmp(((reservation_t *)link->data)->player, id) != 0) {
        link = link->next;
    }
    return link;
}

bool places_admit(room_t *room, const char *id, int64_t now_ms)
{
    if (room->def == NULL || !room->def->has_capacity) {
        return room->def != NULL;
    }
    places_expire(room, now_ms);
    guint promised_to_others = room->reservations.length - (find_reservation(room, id) != NULL);
    return room->awake.length + room->lingering.length + promised_to_others < room->def->capacity;
}

void places_reserve(room_t *room, const char *id, int64_t now_ms)
{
    if (!room->def->has_capacity) {
        return;
    }
    places_release(room, id);
    size_t size = strlen(id) + 1;
    reservation_t *reservation = g_malloc(sizeof(reservation_t) + size);
    reservation->expires_at_ms = now_ms + RESERVATION_MS;
    memcpy(reservation->player, id, size);
    g_queue_push_tail(&room->reservations, reservation);
}

void places_release(room_t *room, const char *id)
{
    GList *link = find_reservation(room, id);
    if (link != NULL) {
        g_free(link->data);
        g_queue_delete_link(&room->reservations, link);
    }
}

void places_expire(room_t *room, int64_t now_ms)
{
    while (room->reservations.length > 0 && places_deadline_ms(room) <= now_ms) {
        g_free(g_queue_pop_head(&room->reservations));
    }
}

int64_t places_deadline_ms(const room_t *room)
{
    const GList *first = room->reservations.head;
    return first == NULL ? ACTOR_NO_DEADLINE : ((reservation_t *)first->data)->expires_at_ms;
}

void places_pack(const room_t *room, Warren__LiveRoom *live, step_t *step)
{
    live->reservations = step_list(step, room->reservations.length);
    for (GList *link = room->reservations.head; link != NULL; link = link->next) {
        live->reservations[live->n_reservations++] = ((reservation_t *)link->data)->player;
    }
}
