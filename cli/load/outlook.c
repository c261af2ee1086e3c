#include "cli/load/outlook.h"

#include "cli/load/trip.h"

#include <string.h>

typedef struct {
    sight_t sight;
    guint index;
} entry_t;

/* Both hold the same entries, so that finding, picking and removing cost the same in any crowd. */
typedef struct {
    GPtrArray *list;
    GHashTable *by_id;
} entries_t;

struct outlook {
    char *player;
    char *room;
    char *target;
    Warren__Vitals__Stance stance;
    bool has_fallen;
    bool has_died;
    bool is_in_a_team;
    plot_t *plot;
    trip_t trip;
    entries_t shelves[SHELF_COUNT];
};

static void entry_free(void *data)
{
    entry_t *entry = data;
    g_free(entry->sight.id);
    g_free(entry->sight.link);
    g_free(entry);
}

outlook_t *outlook_new(const char *player)
{
    outlook_t *outlook = g_new0(outlook_t, 1);
    outlook->player = g_strdup(player);
    outlook->plot = plot_new(outlook->player);
    for (shelf_t shelf = 0; shelf < SHELF_COUNT; shelf++) {
        outlook->shelves[shelf].list = g_ptr_array_new_with_free_func(entry_free);
        outlook->shelves[shelf].by_id = g_hash_table_new(g_str_hash, g_str_equal);
    }
    return outlook;
}

void outlook_free(outlook_t *outlook)
{
    for (shelf_t shelf = 0; shelf < SHELF_COUNT; shelf++) {
        g_hash_table_unref(outlook->shelves[shelf].by_id);
        g_ptr_array_unref(outlook->shelves[shelf].list);
    }
    plot_free(outlook->plot);
    trip_clear(&outlook->trip);
    g_free(outlook->player);
    g_free(outlook->room);
    g_free(outlook->target);
    g_free(outlook);
}

static void remove_entry(outlook_t *outlook, shelf_t shelf, const char *id)
{
    entries_t *entries = &outlook->shelves[shelf];
    entry_t *entry = g_hash_table_lookup(entries->by_id, id);
    if (entry != NULL) {
        entry_t *last = g_ptr_array_index(entries->list, entries->list->len - 1);
        last->index = entry->index;
        g_hash_table_remove(entries->by_id, id);
        g_ptr_array_remove_index_fast(entries->list, entry->index);
    }
}

static sight_t *add_entry(outlook_t *outlook, shelf_t shelf, const char *id, const char *link)
{
    remove_entry(outlook, shelf, id);
    entries_t *entries = &outlook->shelves[shelf];
    entry_t *entry = g_new(entry_t, 1);
    *entry = (entry_t){{.id = g_strdup(id), .link = g_strdup(link)}, entries->list->len};
    g_ptr_array_add(entries->list, entry);
    g_hash_table_insert(entries->by_id, entry->sight.id, entry);
    return &entry->sight;
}

static bool is_viewer(const outlook_t *outlook, const char *id)
{
    return g_strcmp0(id, outlook->player) == 0;
}

static void note_player(outlook_t *outlook, const char *id)
{
    if (!is_viewer(outlook, id)) {
        add_entry(outlook, SHELF_PLAYERS, id, NULL);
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
        add_entry(outlook, SHELF_ATTACKERS, being->id, NULL);
    }
    if (being->kind == WARREN__KIND__PLAYER && !being->link_lost) {
        note_player(outlook, being->id);
    } else if (being->kind != WARREN__KIND__PLAYER && !vitals->protected_) {
        sight_t *foe = add_entry(outlook, SHELF_FOES, being->id, vitals->target);
        foe->hp = vitals->hp;
        foe->may_chase = being->kind == WARREN__KIND__CREATURE &&
                         vitals->role != WARREN__ROLE__ARTILLERY &&
                         vitals->role != WARREN__ROLE__HEALER;
    }
}

static void note_carried(outlook_t *outlook, const Warren__Thing *item)
{
    if (item->equipped) {
        add_entry(outlook, SHELF_WORN, item->id, NULL)->slot = item->slot;
        return;
    }
    add_entry(outlook, item->has_capacity ? SHELF_BAGS : SHELF_HELD, item->id, NULL);
    if (item->has_slot && !item->has_capacity) {
        add_entry(outlook, SHELF_GEAR, item->id, NULL)->slot = item->slot;
    }
}

static void note_lying(outlook_t *outlook, const Warren__Thing *item)
{
    bool is_spoil = is_viewer(outlook, item->claimant);
    if (is_spoil) {
        add_entry(outlook, SHELF_SPOILS, item->id, NULL);
    }
    if (is_spoil || item->claimant == NULL) {
        add_entry(outlook, SHELF_FLOOR, item->id, NULL);
    }
}

static void note_pad(outlook_t *outlook, const Warren__Thing *item)
{
    sight_t *pad = add_entry(outlook, SHELF_PADS, item->id, NULL);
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
        add_entry(outlook, SHELF_SEATS, item->id, NULL);
    }
    if (!object->has_behavior || object->has_status) {
        return;
    }
    switch (object->behavior) {
    case WARREN__OBJECT__BEHAVIOR__ROLLER:
        add_entry(outlook, SHELF_ROLLERS, item->id, NULL);
        break;
    case WARREN__OBJECT__BEHAVIOR__TOGGLE:
        add_entry(outlook, SHELF_TOYS, item->id, NULL)->reach = REACH_BESIDE;
        break;
    case WARREN__OBJECT__BEHAVIOR__DICE: {
        sight_t *die = add_entry(outlook, SHELF_TOYS, item->id, NULL);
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
        add_entry(outlook, SHELF_PACKED, thing->id, thing->holder);
    }
}

static void note_exit(outlook_t *outlook, const Warren__ExitView *exit)
{
    if (exit->has_door && exit->door == WARREN__DOOR_STATUS__LOCKED) {
        remove_entry(outlook, SHELF_EXITS, exit->direction);
    } else {
        add_entry(outlook, SHELF_EXITS, exit->direction, exit->to)->is_closed =
            exit->has_door && exit->door == WARREN__DOOR_STATUS__CLOSED;
    }
}

/* True if it was a carried container. */
static bool forget(outlook_t *outlook, const char *id)
{
    bool was_bag = outlook_find(outlook, SHELF_BAGS, id) != NULL;
    plot_forget(outlook->plot, id);
    for (shelf_t shelf = SHELF_PLAYERS; shelf < SHELF_COUNT; shelf++) {
        remove_entry(outlook, shelf, id);
    }
    return was_bag;
}

static void forget_contents(outlook_t *outlook, const char *bag)
{
    for (uint32_t i = outlook_count(outlook, SHELF_PACKED); i > 0; i--) {
        const sight_t *packed = outlook_at(outlook, SHELF_PACKED, i - 1);
        if (strcmp(packed->link, bag) == 0) {
            remove_entry(outlook, SHELF_PACKED, packed->id);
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
    for (shelf_t shelf = 0; shelf < SHELF_COUNT; shelf++) {
        g_hash_table_remove_all(outlook->shelves[shelf].by_id);
        g_ptr_array_set_size(outlook->shelves[shelf].list, 0);
    }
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
    case WARREN__EVENT__BODY_MOTION:
        return plot_move(outlook->plot, event->motion);
    default:
        break;
    }
    return NEWS_NONE;
}

const char *outlook_room(const outlook_t *outlook)
{
    return outlook->room;
}

uint32_t outlook_count(const outlook_t *outlook, shelf_t shelf)
{
    return outlook->shelves[shelf].list->len;
}

const sight_t *outlook_at(const outlook_t *outlook, shelf_t shelf, uint32_t index)
{
    return g_ptr_array_index(outlook->shelves[shelf].list, index);
}

const sight_t *outlook_pick(const outlook_t *outlook, shelf_t shelf, GRand *dice)
{
    int32_t count = (int32_t)outlook_count(outlook, shelf);
    return count > 0 ? outlook_at(outlook, shelf, (uint32_t)g_rand_int_range(dice, 0, count))
                     : NULL;
}

const sight_t *outlook_find(const outlook_t *outlook, shelf_t shelf, const char *id)
{
    return g_hash_table_lookup(outlook->shelves[shelf].by_id, id);
}

bool outlook_is_engaged(const outlook_t *outlook)
{
    const char *target = outlook->target;
    return target != NULL && (outlook_find(outlook, SHELF_FOES, target) != NULL ||
                              outlook_find(outlook, SHELF_PLAYERS, target) != NULL ||
                              outlook_find(outlook, SHELF_ATTACKERS, target) != NULL);
}

Warren__Vitals__Stance outlook_stance(const outlook_t *outlook)
{
    return outlook->stance;
}

bool outlook_has_fallen(const outlook_t *outlook)
{
    return outlook->has_fallen;
}

bool outlook_has_died(const outlook_t *outlook)
{
    return outlook->has_died;
}

bool outlook_is_hampered(const outlook_t *outlook)
{
    return outlook->has_fallen || outlook->stance == WARREN__VITALS__STANCE__PINNED ||
           outlook->stance == WARREN__VITALS__STANCE__STAGGERED;
}

bool outlook_is_in_a_team(const outlook_t *outlook)
{
    return outlook->is_in_a_team;
}

const plot_t *outlook_plot(const outlook_t *outlook)
{
    return outlook->plot;
}

bool outlook_is_teleporting(const outlook_t *outlook)
{
    return outlook->trip.pad != NULL;
}

const char *outlook_teleported_from(const outlook_t *outlook)
{
    return outlook->trip.origin;
}

const sight_t *outlook_busy_pad(const outlook_t *outlook)
{
    const sight_t *nearest = NULL;
    for (uint32_t i = 0; i < outlook_count(outlook, SHELF_PADS); i++) {
        const sight_t *pad = outlook_at(outlook, SHELF_PADS, i);
        if (pad->is_busy && (nearest == NULL || plot_steps_to(outlook->plot, pad->id) <
                                                    plot_steps_to(outlook->plot, nearest->id))) {
            nearest = pad;
        }
    }
    return nearest;
}

const sight_t *outlook_attacker(const outlook_t *outlook)
{
    for (uint32_t i = 0; i < outlook_count(outlook, SHELF_ATTACKERS); i++) {
        const char *id = outlook_at(outlook, SHELF_ATTACKERS, i)->id;
        const sight_t *foe = outlook_find(outlook, SHELF_FOES, id);
        if (foe != NULL) {
            return foe;
        }
    }
    return NULL;
}

bool occurrence_is_death_of(const Warren__Occurrence *occurrence, const char *player)
{
    return strcmp(occurrence->kind, "death") == 0 && g_strcmp0(occurrence->target, player) == 0;
}

bool occurrence_is_kill_by(const Warren__Occurrence *occurrence, const char *player)
{
    return strcmp(occurrence->kind, "death") == 0 && g_strcmp0(occurrence->actor, player) == 0;
}
