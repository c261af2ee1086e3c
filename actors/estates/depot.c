#include "actors/estates/depot.h"

#include "actors/estates/estate_verbs.h"
#include "actors/estates/petition.h"
#include "actors/room/arrival.h"
#include "actors/room/goods.h"
#include "actors/room/story.h"
#include "messages/address.h"

#include <string.h>

static const char FOR_ANYBODY[] = "";

static const char *start_of(const room_t *room, step_t *step)
{
    return step_keep(step, address_of_room(world_content(room->world)->world->start));
}

static const char *depot_of(const char *player, step_t *step)
{
    return step_keep(step, address_of_room(step_keep(step, estate_id_of(player, 0))));
}

static void post_parcel(room_t *room, entity_t *item, const char *owner, const char *to,
                        step_t *step)
{
    room_set_spot(room, item, NULL);
    entity_list_t contents = entity_tree(item, step);
    Warren__Arrival parcel = WARREN__ARRIVAL__INIT;
    parcel.way = WARREN__PASSAGE__WAY__TELEPORT;
    parcel.parcel_for = (char *)owner;
    parcel.entities = step_list(step, contents.count);
    for (size_t i = 0; i < contents.count; i++) {
        parcel.entities[parcel.n_entities++] = contents.entities[i]->record;
    }
    arrival_post(to, &parcel, step);
    room_release(room, item, step);
}

void depot_send(room_t *room, entity_t *item, const char *owner, step_t *step)
{
    room_set_expiry(room, item, STEP_NEVER);
    post_parcel(room, item, owner, depot_of(owner, step), step);
}

void depot_send_to_start(room_t *room, entity_t *item, step_t *step)
{
    post_parcel(room, item, FOR_ANYBODY, start_of(room, step), step);
}

static bool is_sound(const room_t *room, const Warren__Arrival *parcel)
{
    for (size_t i = 0; i < parcel->n_entities; i++) {
        const Warren__Entity *record = parcel->entities[i];
        if (record->kind != WARREN__KIND__ITEM || !entity_record_is_sound(record) ||
            room_entity(room, record->id) != NULL) {
            return false;
        }
    }
    return parcel->parcel_for != NULL && parcel->n_entities > 0 &&
           parcel->entities[0]->holder == NULL;
}

static entity_t *adopt(room_t *room, const Warren__Arrival *parcel, step_t *step)
{
    for (size_t i = 0; i < parcel->n_entities; i++) {
        room_adopt(room, parcel->entities[i], step);
    }
    return room_entity(room, parcel->entities[0]->id);
}

/* A container that holds more than anybody can carry is emptied, or it would stay for ever. */
static void shelve(room_t *room, entity_t *item, step_t *step)
{
    cause_t cause = {.kind = WARREN__LEDGER_ENTRY__CAUSE__DROP};
    /* So that the ledger says where each thing now is. */
    entity_list_t come = entity_tree(item, step);
    for (size_t i = 0; i < come.count; i++) {
        item_move(room, come.entities[i], come.entities[i]->holder, cause, step);
        room_set_expiry(room, come.entities[i], STEP_NEVER);
    }
    entity_list_t inside = entity_forest(&item->contents, step);
    for (size_t i = 0; i < inside.count; i++) {
        if (entity_outermost(inside.entities[i])->nested >= CARRIED_MAX) {
            item_move(room, inside.entities[i], NULL, cause, step);
            room_set_expiry(room, inside.entities[i], STEP_NEVER);
        }
    }
}

static void hand_over(room_t *room, entity_t *item, entity_t *owner, step_t *step)
{
    item_move(room, item, owner, (cause_t){WARREN__LEDGER_ENTRY__CAUSE__PICKUP, owner}, step);
    story_t story = {.kind = "reclaimed",
                     .pattern = "$A {reclaim|reclaims} $I.",
                     .actor = owner,
                     .thing = item,
                     .others = entity_forest(&item->contents, step)};
    story_tell(room, &story, step);
}

/* The start itself may have left the world since the parcel was posted. What its floor has no space
 * for goes back, and is sent again when the room that it came from is next loaded. */
static void lay_out(room_t *room, const char *from, const Warren__Arrival *parcel, step_t *step)
{
    Warren__Arrival onward = *parcel;
    if (!parcel->turned_back && room->def == NULL) {
        arrival_post(start_of(room, step), &onward, step);
        return;
    }
    if (!parcel->turned_back && goods_space(room, NULL) < parcel->n_entities) {
        RECORD_SET(&onward, turned_back, true);
        arrival_post(from, &onward, step);
        return;
    }
    story_t story = {.kind = "salvaged",
                     .pattern = "$I turns up, from a place that is gone.",
                     .thing = adopt(room, parcel, step)};
    story_tell(room, &story, step);
}

bool depot_open_parcel(room_t *room, const char *from, const Warren__Arrival *parcel, step_t *step)
{
    if (!is_sound(room, parcel)) {
        return false;
    }
    if (strcmp(parcel->parcel_for, FOR_ANYBODY) == 0) {
        lay_out(room, from, parcel, step);
        return true;
    }
    const char *depot = depot_of(parcel->parcel_for, step);
    entity_t *owner = room_player(room, parcel->parcel_for);
    if (strcmp(address_room_id(depot), room->id) == 0) {
        shelve(room, adopt(room, parcel, step), step);
    } else if (entity_is_present(owner) && goods_space(room, owner) >= parcel->n_entities) {
        hand_over(room, adopt(room, parcel, step), owner, step);
    } else {
        Warren__Arrival returned = *parcel;
        arrival_post(depot, &returned, step);
    }
    return true;
}

/* Sends as much as fits in `space`. */
static void ship(room_t *room, const char *to, const char *owner, uint32_t space, step_t *step)
{
    entity_list_t waiting = entity_list(&room->floor, step);
    for (size_t i = 0; i < waiting.count; i++) {
        uint32_t bulk = waiting.entities[i]->nested + 1;
        if (bulk <= space) {
            space -= bulk;
            post_parcel(room, waiting.entities[i], owner, to, step);
        }
    }
}

void depot_on_petition(room_t *room, const char *from, const Warren__Petition *petition,
                       step_t *step)
{
    if (petition->kind != WARREN__PETITION__KIND__RECLAIM || address_room_id(from) == NULL ||
        strcmp(address_room_id(depot_of(petition->player, step)), room->id) != 0) {
        return;
    }
    if (room->floor.length == 0) {
        petition_answer(petition, WARREN__CODE__NOT_FOUND, "Nothing of yours is waiting.", step);
        return;
    }
    if (step->is_congested) {
        petition_answer(petition, WARREN__CODE__UNAVAILABLE, "That cannot be done just now.", step);
        return;
    }
    ship(room, from, step_keep(step, player_id_of(petition->player)), petition->space, step);
    if (room->floor.length == 0) {
        petition_answer(petition, WARREN__CODE__OK, "Your things are on their way.", step);
    } else {
        petition_answer(petition, WARREN__CODE__FULL,
                        "More is waiting than you can carry. Make space, and reclaim again.", step);
    }
}

void verb_reclaim(deed_t *deed)
{
    Warren__Petition petition = petition_of(deed, WARREN__PETITION__KIND__RECLAIM);
    RECORD_SET(&petition, space, goods_space(deed->room, deed->player));
    petition_send(deed, depot_of(deed->player->record->id, deed->step), &petition);
}
