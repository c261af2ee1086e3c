/* What a bot knows of its room and belongings, kept from the events that it is sent. */
#pragma once

#include "messages/client.pb-c.h"

#include <glib.h>
#include <stdbool.h>

typedef enum {
    SHELF_EXITS,   /* The id is the direction, and the link the room that it leads to. */
    SHELF_PLAYERS, /* The others in the room. */
    SHELF_FLOOR,   /* What can be picked up. */
    SHELF_HELD,    /* Carried, and not a container. */
    SHELF_BAGS,    /* Carried containers. */
    SHELF_PACKED,  /* Directly inside one of those, which is the link. */
    SHELF_COUNT,
} shelf_t;

/* Lasts until the next outlook_apply. */
typedef struct {
    char *id;
    char *link;
} sight_t;

typedef struct outlook outlook_t;

/* `player` is the viewer's id. */
outlook_t *outlook_new(const char *player);
void outlook_free(outlook_t *outlook);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(outlook_t, outlook_free)

void outlook_apply(outlook_t *outlook, const Warren__Event *event);

/* The room's id, or NULL before the first snapshot. */
const char *outlook_room(const outlook_t *outlook);

uint32_t outlook_count(const outlook_t *outlook, shelf_t shelf);
const sight_t *outlook_at(const outlook_t *outlook, shelf_t shelf, uint32_t index);

/* NULL if it is not on that shelf. */
const sight_t *outlook_find(const outlook_t *outlook, shelf_t shelf, const char *id);
