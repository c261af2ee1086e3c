#include "cli/load/outlook_state.h"

#include <string.h>

static bool is_viewer(const outlook_t *outlook, const char *id)
{
    return g_strcmp0(id, outlook->player) == 0;
}

static void note_player(outlook_t *outlook, const char *id)
{
    if (!is_viewer(outlook, id)) {
        outlook_shelve(outlook, SHELF_PLAYERS, id, NULL);
    }
}

static void note_being(outlook_t *outlook, const Warren__Thing *being)
{
    static const Warren__Vitals at_ease = WARREN__VITALS__INIT;
    const Warren__Vitals *vitals = being->vitals != NULL ? being->vitals : &at_ease;
    if (is_viewer(outlook, being->id)) {
        g_free(outlook->target);
        outlook->target = g_strdup(vitals->target);
        outlook->stance = vitals->stance;
        outlook->is_in_a_team = being->has_team;
        outlook->has_fallen = being->vitals != NULL && vitals->hp == 0;
        return;
    }
    if (is_viewer(outlook, vitals->target)) {
        outlook_shelve(outlook, SHELF_ATTACKERS, being->id, NULL);
    }
    if (being->kind == WARREN__KIND__PLAYER && !being->link_lost) {
        note_player(outlook, being->id);
    } else if (being->kind != WARREN__KIND__PLAYER && !vitals->protected_) {
        sight_t *foe = outlook_shelve(outlook, SHELF_FOES, being->id, vitals->target);
        foe->hp = vitals->hp;
        foe->may_chase = being->kind == WARREN__KIND__CREATURE &&
                         vitals->role != WARREN__ROLE__ARTILLERY &&
                         vitals->role != WARREN__ROLE__HEALER;
    }
}

static void note_carried(outlook_t *outlook, const Warren__Thing *item)
{
    if (item->equipped) {
        outlook_shelve(outlook, SHELF_WORN, item->id, NULL)->slot = item->slot;
        return;
    }
    outlook_shelve(outlook, item->has_capacity ? SHELF_BAGS : SHELF_HELD, item->id, NULL);
    if (item->has_slot && !item->has_capacity) {
        outlook_shelve(outlook, SHELF_GEAR, item->id, NULL)->slot = item->slot;
    }
}

static void note_lying(outlook_t *outlook, const Warren__Thing *item)
{
    bool is_spoil = is_viewer(outlook, item->claimant);
    if (is_spoil) {
        outlook_shelve(outlook, SHELF_SPOILS, item->id, NULL);
    }
    if (is_spoil || item->claimant == NULL) {
        outlook_shelve(outlook, SHELF_FLOOR, item->id, NULL);
    }
}

static void note_pad(outlook_t *outlook, const Warren__Thing *item)
{
    sight_t *pad = outlook_shelve(outlook, SHELF_PADS, item->id, NULL);
    pad->is_busy = item->object->mode != 0;
    pad->is_underfoot = item->object->behavior == WARREN__OBJECT__BEHAVIOR__TELEPORT_TILE;
    pad->heading = item->at != NULL ? item->at->heading : 0;
    if (!pad->is_busy) {
        trip_see_free_pad(&outlook->trip, item->id);
    }
}

/* What has a status has effects too, which could be anything. */
static void note_furniture(outlook_t *outlook, const Warren__Thing *item)
{
    const Warren__Object *object = item->object;
    if (object->surface == WARREN__OBJECT__SURFACE__SIT) {
        outlook_shelve(outlook, SHELF_SEATS, item->id, NULL);
    }
    if (!object->has_behavior || object->has_status) {
        return;
    }
    switch (object->behavior) {
    case WARREN__OBJECT__BEHAVIOR__ROLLER:
        outlook_shelve(outlook, SHELF_ROLLERS, item->id, NULL);
        break;
    case WARREN__OBJECT__BEHAVIOR__TOGGLE:
        outlook_shelve(outlook, SHELF_TOYS, item->id, NULL)->reach = REACH_BESIDE;
        break;
    case WARREN__OBJECT__BEHAVIOR__DICE: {
        sight_t *die = outlook_shelve(outlook, SHELF_TOYS, item->id, NULL);
        die->reach = REACH_AROUND;
        die->is_busy = object->mode < 0;
        break;
    }
    case WARREN__OBJECT__BEHAVIOR__TELEPORT:
    case WARREN__OBJECT__BEHAVIOR__TELEPORT_TILE:
        if (g_strcmp0(object->state, "not paired") != 0) {
            note_pad(outlook, item);
        }
        break;
    default:
        break;
    }
}

static void note_thing(outlook_t *outlook, const Warren__Thing *thing)
{
    plot_note(outlook->plot, thing);
    if (thing->kind != WARREN__KIND__ITEM) {
        note_being(outlook, thing);
    } else if (thing->object != NULL && thing->object->placed) {
        note_furniture(outlook, thing);
    } else if (is_viewer(outlook, thing->holder)) {
        note_carried(outlook, thing);
    } else if (thing->holder == NULL && !thing->fixed) {
        note_lying(outlook, thing);
    } else if (thing->holder != NULL && outlook_find(outlook, SHELF_BAGS, thing->holder) != NULL) {
        outlook_shelve(outlook, SHELF_PACKED, thing->id, thing->holder);
    }
}

static void note_exit(outlook_t *outlook, const Warren__ExitView *exit)
{
    if (exit->has_door && exit->door == WARREN__DOOR_STATUS__LOCKED) {
        outlook_unshelve(outlook, SHELF_EXITS, exit->direction);
    } else {
        outlook_shelve(outlook, SHELF_EXITS, exit->direction, exit->to)->is_closed =
            exit->has_door && exit->door == WARREN__DOOR_STATUS__CLOSED;
    }
}

/* True if it was a carried container. */
static bool forget(outlook_t *outlook, const char *id)
{
    bool was_bag = outlook_find(outlook, SHELF_BAGS, id) != NULL;
    plot_forget(outlook->plot, id);
    for (shelf_t shelf = SHELF_PLAYERS; shelf < SHELF_COUNT; shelf++) {
        outlook_unshelve(outlook, shelf, id);
    }
    return was_bag;
}

static void forget_contents(outlook_t *outlook, const char *bag)
{
    for (uint32_t i = outlook_count(outlook, SHELF_PACKED); i > 0; i--) {
        const sight_t *packed = outlook_at(outlook, SHELF_PACKED, i - 1);
        if (strcmp(packed->link, bag) == 0) {
            outlook_unshelve(outlook, SHELF_PACKED, packed->id);
        }
    }
}

static void update(outlook_t *outlook, Warren__Thing *const *things, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        const char *id = things[i]->id;
        bool was_bag = forget(outlook, id);
        note_thing(outlook, things[i]);
        if (was_bag && outlook_find(outlook, SHELF_BAGS, id) == NULL) {
            forget_contents(outlook, id);
        }
    }
}

static void remove_all(outlook_t *outlook, char *const *ids, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        if (forget(outlook, ids[i])) {
            forget_contents(outlook, ids[i]);
        }
    }
}

/* A snapshot does not say who holds a pad. */
static const char *guess_own_pad(const outlook_t *outlook)
{
    const trip_t *trip = &outlook->trip;
    const sight_t *pad = trip->pad != NULL ? outlook_find(outlook, SHELF_PADS, trip->pad) : NULL;
    if (pad != NULL && pad->is_busy) {
        return pad->id;
    }
    pad = outlook_busy_pad(outlook);
    bool is_inside = pad != NULL && plot_area_of(outlook->plot, pad->id) != NULL &&
                     plot_is_within_reach(outlook->plot, pad->id, REACH_ON);
    return is_inside || (pad != NULL && trip->is_forwarded) ? pad->id : NULL;
}

static void apply_snapshot(outlook_t *outlook, const Warren__Snapshot *snapshot)
{
    outlook_clear_shelves(outlook);
    const Warren__RoomView *room = snapshot->room;
    g_free(outlook->room);
    outlook->room = g_strdup(room->id);
    outlook->has_died = false;
    plot_reset(outlook->plot, room->floor);
    for (size_t i = 0; i < room->n_exits; i++) {
        note_exit(outlook, room->exits[i]);
    }
    for (size_t i = 0; i < room->n_things; i++) {
        note_thing(outlook, room->things[i]);
    }
    for (size_t i = 0; i < snapshot->inventory->n_things; i++) {
        note_thing(outlook, snapshot->inventory->things[i]);
    }
    trip_see_room(&outlook->trip, guess_own_pad(outlook));
}

static news_t apply_occurrence(outlook_t *outlook, const Warren__Occurrence *occurrence)
{
    update(outlook, occurrence->updated, occurrence->n_updated);
    remove_all(outlook, occurrence->removed, occurrence->n_removed);
    for (size_t i = 0; i < occurrence->n_exits; i++) {
        note_exit(outlook, occurrence->exits[i]);
    }
    outlook->has_died |= occurrence_is_death_of(occurrence, outlook->player);
    if (!is_viewer(outlook, occurrence->actor)) {
        return NEWS_NONE;
    }
    plot_hear(outlook->plot, occurrence);
    return trip_hear(&outlook->trip, occurrence, outlook->room);
}

static news_t hear_speech(const outlook_t *outlook, const Warren__Speech *speech)
{
    if (is_viewer(outlook, speech->player)) {
        return NEWS_SPOKE;
    }
    return g_str_has_prefix(speech->player, BOT_ID_PREFIX) ? NEWS_HEARD_BOT : NEWS_NONE;
}

news_t outlook_apply(outlook_t *outlook, const Warren__Event *event)
{
    switch (event->body_case) {
    case WARREN__EVENT__BODY_SNAPSHOT:
        apply_snapshot(outlook, event->snapshot);
        break;
    case WARREN__EVENT__BODY_ARRIVED:
        note_player(outlook, event->arrived->player);
        if (event->arrived->thing != NULL) {
            plot_note(outlook->plot, event->arrived->thing);
        }
        break;
    case WARREN__EVENT__BODY_LEFT:
        forget(outlook, event->left->player);
        break;
    case WARREN__EVENT__BODY_ITEM:
        update(outlook, event->item->updated, event->item->n_updated);
        remove_all(outlook, event->item->removed, event->item->n_removed);
        break;
    case WARREN__EVENT__BODY_OCCURRENCE:
        return apply_occurrence(outlook, event->occurrence);
    case WARREN__EVENT__BODY_SAID:
        return hear_speech(outlook, event->said);
    case WARREN__EVENT__BODY_MOTION:
        return plot_move(outlook->plot, event->motion);
    default:
        break;
    }
    return NEWS_NONE;
}

bool occurrence_is_death_of(const Warren__Occurrence *occurrence, const char *player)
{
    return strcmp(occurrence->kind, "death") == 0 && g_strcmp0(occurrence->target, player) == 0;
}

bool occurrence_is_kill_by(const Warren__Occurrence *occurrence, const char *player)
{
    return strcmp(occurrence->kind, "death") == 0 && g_strcmp0(occurrence->actor, player) == 0;
}
