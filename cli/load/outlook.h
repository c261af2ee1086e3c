/* What a bot knows of its room and belongings, kept from the events that it is sent. */
#pragma once

#include "cli/load/plot.h"
#include "messages/address.h"

#include <glib.h>
#include <stdbool.h>

#define BOT_ID_PREFIX "@" BOT_NAME_PREFIX

typedef enum {
    SHELF_EXITS,   /* Those that are not locked. The id is the direction, and the link the room. */
    SHELF_PLAYERS, /* The others in the room, while they have a link. */
    SHELF_FOES,    /* Creatures that can be attacked. The link is their target, if any. */
    SHELF_ATTACKERS, /* Those in the room whose target is the viewer. */
    SHELF_FLOOR,     /* What can be picked up. */
    SHELF_SPOILS,    /* Those of them that the viewer has the claim to. */
    SHELF_HELD,      /* Carried, and neither a container nor equipped. */
    SHELF_BAGS,      /* Carried containers that are not equipped. */
    SHELF_PACKED,    /* Directly inside one of those, which is the link. */
    SHELF_GEAR,      /* What is held and could be equipped. */
    SHELF_WORN,      /* What is equipped. */
    SHELF_SEATS,     /* The rest are furniture that is placed. */
    SHELF_ROLLERS,
    SHELF_TOYS, /* Dice, lamps and the like, whose use does no harm. */
    SHELF_PADS, /* Teleport pads that are paired. */
    SHELF_COUNT,
} shelf_t;

/* Lasts until the next outlook_apply. */
typedef struct {
    char *id;
    char *link;
    bool is_closed;    /* An exit's door. */
    Warren__Slot slot; /* Of gear, and of what is worn. */
    uint32_t hp;       /* These two are of a foe. */
    bool may_chase;
    bool is_busy;      /* A die that is rolling, or a pad in use. */
    reach_t reach;     /* From which a toy can be used. */
    bool is_underfoot; /* These two are of a pad. */
    uint32_t heading;
} sight_t;

typedef struct outlook outlook_t;

/* `player` is the viewer's id. */
outlook_t *outlook_new(const char *player);
void outlook_free(outlook_t *outlook);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(outlook_t, outlook_free)

news_t outlook_apply(outlook_t *outlook, const Warren__Event *event);

/* The room's id, or NULL before the first snapshot. */
const char *outlook_room(const outlook_t *outlook);

uint32_t outlook_count(const outlook_t *outlook, shelf_t shelf);
const sight_t *outlook_at(const outlook_t *outlook, shelf_t shelf, uint32_t index);

/* Any one, or NULL if the shelf is empty. */
const sight_t *outlook_pick(const outlook_t *outlook, shelf_t shelf, GRand *dice);

/* NULL if it is not on that shelf. */
const sight_t *outlook_find(const outlook_t *outlook, shelf_t shelf, const char *id);

/* Whether the viewer has a target, and so must disengage before leaving. */
bool outlook_is_engaged(const outlook_t *outlook);

Warren__Vitals__Stance outlook_stance(const outlook_t *outlook);
bool outlook_has_fallen(const outlook_t *outlook); /* It has no health, and is about to die. */
bool outlook_has_died(const outlook_t *outlook);   /* Since the last snapshot. */

/* It has fallen, or is pinned or staggered. */
bool outlook_is_hampered(const outlook_t *outlook);

/* It plays in a room's game, whose rules may hold it still. */
bool outlook_is_in_a_team(const outlook_t *outlook);

const plot_t *outlook_plot(const outlook_t *outlook);
bool outlook_is_teleporting(const outlook_t *outlook);

/* The room where its latest teleport began, or NULL. */
const char *outlook_teleported_from(const outlook_t *outlook);

/* The nearest pad that is in use, or NULL. */
const sight_t *outlook_busy_pad(const outlook_t *outlook);

/* Some foe that is attacking the viewer, or NULL. */
const sight_t *outlook_attacker(const outlook_t *outlook);

bool occurrence_is_death_of(const Warren__Occurrence *occurrence, const char *player);
bool occurrence_is_kill_by(const Warren__Occurrence *occurrence, const char *player);
