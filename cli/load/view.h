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

/* Lasts until the next view_apply. */
typedef struct {
    char *id;
    char *link;
} sight_t;

typedef struct view view_t;

/* `player` is the viewer's id. */
view_t *view_new(const char *player);
void view_free(view_t *view);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(view_t, view_free)

void view_apply(view_t *view, const Warren__Event *event);

/* The room's id, or NULL before the first snapshot. */
const char *view_room(const view_t *view);

uint32_t view_count(const view_t *view, shelf_t shelf);
const sight_t *view_at(const view_t *view, shelf_t shelf, uint32_t index);

/* NULL if it is not on that shelf. */
const sight_t *view_find(const view_t *view, shelf_t shelf, const char *id);
