#include "actors/teleports/sites.h"

#include "actors/teleports/pad.h"
#include "messages/address.h"

#include <string.h>

static void report(room_t *room, entity_t *pad, char *where, step_t *step)
{
    Warren__PadState *state = pad_edit(room, pad);
    RECORD_SET(state, version, state->version + 1);
    if (state->name == NULL || strcmp(state->name->home, room->id) == 0) {
        return;
    }
    Warren__PadSite site = WARREN__PAD_SITE__INIT;
    site.tag = state->name->tag;
    site.version = state->version;
    site.room = where;
    Warren__Letter letter = WARREN__LETTER__INIT;
    letter.body_case = WARREN__LETTER__BODY_PAD_SITE;
    letter.pad_site = &site;
    step_post(step, step_keep(step, address_of_room(state->name->home)), &letter);
}

void pad_sites_report_placed(room_t *room, entity_t *pad, step_t *step)
{
    report(room, pad, room->id, step);
}

void pad_sites_report_lifted(room_t *room, entity_t *pad, step_t *step)
{
    report(room, pad, NULL, step);
}

static size_t index_of(const Warren__RoomState *state, const char *tag)
{
    size_t index = 0;
    while (index < state->n_pad_sites && strcmp(state->pad_sites[index]->tag, tag) != 0) {
        index++;
    }
    return index;
}

void pad_sites_note(room_t *room, const Warren__PadSite *site)
{
    size_t index = index_of(room->state, site->tag);
    if (index < room->state->n_pad_sites) {
        if (room->state->pad_sites[index]->version >= site->version) {
            return;
        }
        Warren__RoomState *state = room_edit(room);
        RECORD_REMOVE(state, pad_sites, index);
    }
    if (site->room != NULL && room->state->n_pad_sites < PAD_SITES_MAX) {
        Warren__RoomState *state = room_edit(room);
        RECORD_APPEND(state, pad_sites, site);
    }
}

const char *pad_sites_find(const room_t *room, const char *tag)
{
    size_t index = index_of(room->state, tag);
    return index < room->state->n_pad_sites ? room->state->pad_sites[index]->room : NULL;
}
