/* A home room's record of where its pads stand, for those that are placed in other rooms.
 *
 * A room that reports a pad as placed later reports it as lifted, and its mail keeps that order.
 * So a lifted pad needs no record: a late report of an earlier site has its own undoing behind it.
 */
#pragma once

#include "actors/room/entity.h"

enum {
    PAD_SITES_MAX = 4096,
    /* From here on a room makes no new pairs, to leave space for those that are being carried. */
    PAD_SITES_FOR_PAIRING_MAX = 1024,
};

/* These tell the pad's home, by durable mail. */
void pad_sites_report_placed(room_t *room, entity_t *pad, step_t *step);
void pad_sites_report_lifted(room_t *room, entity_t *pad, step_t *step);

void pad_sites_note(room_t *room, const Warren__PadSite *site);

/* The id of the room where one of this room's pads was last placed, or NULL. */
const char *pad_sites_find(const room_t *room, const char *tag);
