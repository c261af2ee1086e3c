#include "actors/estates/estate.h"

#include "actors/estates/depot.h"
#include "actors/estates/petition.h"
#include "actors/estates/visiting.h"

#include <string.h>

/* The definition has three strings of its own, and shares the rest with the template. */
void estate_free_def(Warren__RoomDef *def)
{
    if (def != NULL) {
        g_free(def->name);
        g_free(def->description);
        g_free(def->owner);
        g_free(def);
    }
}

void estate_define(room_t *room)
{
    const Warren__Estate *estate = room->state->estate;
    const Warren__RoomDef *template =
        estate != NULL ? world_room_template(room->world, estate->template_) : NULL;
    if (template == NULL) {
        return;
    }
    Warren__RoomDef *def = g_memdup2(template, sizeof(*template));
    def->id = room->id;
    def->name = g_strdup(estate->name);
    def->description =
        g_strdup(estate->description != NULL ? estate->description : template->description);
    def->owner = g_strdup(estate->owner);
    estate_free_def(room->own_def);
    room->own_def = def;
    room->def = def;
    room->ground = world_floor(room->world, def);
}

static void take_charter(room_t *room, const Warren__Charter *charter, step_t *step)
{
    if (room->state->estate == NULL) {
        room_edit(room)->estate = record_copy(&charter->estate->base);
        step->is_durable = true;
        estate_define(room);
    }
    petition_announce(charter->petition, charter->estate, step);
}

static bool open_letter(room_t *room, const char *from, const Warren__Letter *letter, step_t *step)
{
    if (letter->body_case == WARREN__LETTER__BODY_ARRIVAL) {
        return depot_open_parcel(room, from, letter->arrival, step);
    }
    if (letter->body_case != WARREN__LETTER__BODY_CHARTER ||
        strcmp(letter->charter->estate->id, room->id) != 0) {
        return false;
    }
    take_charter(room, letter->charter, step);
    return true;
}

static bool receive(room_t *room, const Warren__Envelope *envelope, step_t *step)
{
    switch (envelope->body_case) {
    case WARREN__ENVELOPE__BODY_REFERRAL:
        visiting_on_referral(room, envelope->referral, step);
        return true;
    case WARREN__ENVELOPE__BODY_PETITION:
        depot_on_petition(room, envelope->from, envelope->petition, step);
        return true;
    default:
        return false;
    }
}

const family_t estates_family = {
    .outlives_template = true,
    .receive = receive,
    .open_letter = open_letter,
};
