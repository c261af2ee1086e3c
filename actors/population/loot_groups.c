/* Loot that nobody takes never piles up. A group of one item first counts what already lies in its
 * place, and makes only what is missing. A table is rolled only once its last haul has gone. */
#include "actors/population/loot_groups.h"

#include "actors/grid/motion.h"
#include "actors/population/loot_table.h"
#include "actors/room/audience.h"
#include "actors/room/view.h"

#include <string.h>

typedef struct {
    room_t *room;
    step_t *step;
    GHashTable *counted;    /* Units that earlier groups have counted, by entity. */
    GHashTable *containers; /* The thing that stands for a group, by the group's id. */
} stocking_t;

/* States are made in the order of their groups, so a search from the group's index is short. */
static Warren__LootState *find_state(const room_t *room, const char *id, size_t from)
{
    size_t count = room->state->n_loot;
    for (size_t i = 0; i < count; i++) {
        Warren__LootState *state = room->state->loot[(from + i) % count];
        if (strcmp(state->id, id) == 0) {
            return state;
        }
    }
    return NULL;
}

const Warren__LootState *loot_groups_state(const room_t *room, const char *id)
{
    return find_state(room, id, 0);
}

static bool is_due(const room_t *room, size_t index, const step_t *step)
{
    const Warren__LootState *state = find_state(room, room->def->loot[index]->id, index);
    return state == NULL || (state->has_next_roll_at_ms && step->now_ms >= state->next_roll_at_ms);
}

/* Starts the cooldown. The stream depends on nothing but the seed and the group's own rolls. */
static chance_t begin_roll(room_t *room, const Warren__LootDef *group, step_t *step)
{
    Warren__RoomState *room_state = room_edit(room);
    Warren__LootState *state = find_state(room, group->id, 0);
    if (state == NULL) {
        Warren__LootState fresh = WARREN__LOOT_STATE__INIT;
        fresh.id = group->id;
        state = RECORD_APPEND(room_state, loot, &fresh);
    }
    RECORD_SET(state, last_roll_at_ms, step->now_ms);
    RECORD_SET(state, rolls, state->rolls + 1);
    state->has_next_roll_at_ms = group->has_cooldown_millis;
    state->next_roll_at_ms = step_time_after(step->now_ms, group->cooldown_millis);
    step->is_durable = true;
    const char *purpose = arena_printf(step->scratch, "loot %s", group->id);
    return chance_for(room_state->seed, purpose, state->rolls);
}

/* What a player has put back becomes the room's again, or the room would lack it once it expired.
 * One with a modifier stays the player's, and so does what is inside: both keep their time. */
static void take_back(stocking_t *stocking, const Warren__LootDef *group, entity_t *item)
{
    const Warren__EntityState *state = item->record->state;
    if (!state->has_expires_at_ms || item_state(item)->modifier != NULL) {
        return;
    }
    for (GList *link = item->contents.head; link != NULL; link = link->next) {
        entity_t *inside = link->data;
        if (!inside->record->state->has_expires_at_ms && item_state(inside)->loot_group == NULL) {
            room_set_expiry(stocking->room, inside, state->expires_at_ms);
        }
    }
    record_set_text(&item_edit(stocking->room, item)->loot_group, group->id);
    room_set_expiry(stocking->room, item, STEP_NEVER);
}

/* Counts up to `wanted` units of the item for the group, and returns how many. */
static uint32_t count_for(stocking_t *stocking, const Warren__LootDef *group, entity_t *item,
                          uint32_t wanted)
{
    uint32_t counted = GPOINTER_TO_UINT(g_hash_table_lookup(stocking->counted, item));
    uint32_t units = MIN(wanted, item->record->quantity - counted);
    if (units > 0) {
        g_hash_table_insert(stocking->counted, item, GUINT_TO_POINTER(counted + units));
        g_hash_table_insert(stocking->containers, group->id, item);
    }
    if (units == item->record->quantity) {
        take_back(stocking, group, item);
    }
    return units;
}

static void announce(stocking_t *stocking, const goods_t *goods, const entity_t *item)
{
    if (item->holder != NULL || stocking->room->awake.length == 0) {
        return;
    }
    Warren__Thing *updated = view_thing(item, stocking->step);
    Warren__Thing appeared = *updated;
    appeared.quantity = MIN(appeared.quantity, goods->quantity);
    Warren__Event *event = view_item_change(WARREN__ITEM_CHANGE__CAUSE__APPEAR, stocking->step);
    event->item->thing = &appeared;
    event->item->updated = &updated;
    event->item->n_updated = 1;
    audience_broadcast(stocking->room, event, stocking->step);
}

static void lay_out(stocking_t *stocking, const Warren__LootDef *group, goods_t goods,
                    entity_t *holder, chance_t *chance)
{
    goods.loot_group = group->id;
    Warren__Spot spot;
    if (stocking->room->ground != NULL) {
        spot = motion_stated_spot(stocking->room, group->at, group->n_at);
        goods.at = &spot;
    }
    cause_t cause = {.kind = WARREN__LEDGER_ENTRY__CAUSE__RESET};
    entity_list_t made = goods_grant(stocking->room, &goods, holder, cause, chance, stocking->step);
    uint32_t uncounted = goods.quantity;
    for (size_t i = 0; i < made.count; i++) {
        announce(stocking, &goods, made.entities[i]);
        uncounted -= count_for(stocking, group, made.entities[i], uncounted);
    }
}

/* Or a group whose loot was taken would count another's, which would then be made in its stead. */
static bool is_anothers(const room_t *room, const Warren__LootDef *group, const entity_t *item)
{
    const char *owner = item_state(item)->loot_group;
    if (entity_spot(item) == NULL || owner == NULL || strcmp(owner, group->id) == 0) {
        return false;
    }
    Warren__Spot own = motion_stated_spot(room, group->at, group->n_at);
    return !tile_equals(tile_of(&own), tile_of(entity_spot(item)));
}

/* With a NULL `chance`, it only counts. */
static void top_up(stocking_t *stocking, const Warren__LootDef *group, entity_t *holder,
                   chance_t *chance)
{
    goods_t goods = {.def = world_item(stocking->room->world, group->item),
                     .quantity = group->quantity};
    const GQueue *place = holder != NULL ? &holder->contents : &stocking->room->floor;
    for (GList *link = place->head; link != NULL && goods.quantity > 0; link = link->next) {
        entity_t *item = link->data;
        if (item->def == goods.def && item_state(item)->claimant == NULL &&
            !is_anothers(stocking->room, group, item)) {
            goods.quantity -= count_for(stocking, group, item, goods.quantity);
        }
    }
    if (chance != NULL) {
        lay_out(stocking, group, goods, holder, chance);
    }
}

static void roll_table(stocking_t *stocking, const Warren__LootDef *group, entity_t *holder,
                       chance_t *chance)
{
    const GQueue *place = holder != NULL ? &holder->contents : &stocking->room->floor;
    for (GList *link = place->head; link != NULL; link = link->next) {
        if (g_strcmp0(item_state(link->data)->loot_group, group->id) == 0) {
            return;
        }
    }
    for (uint32_t i = 0; i < group->quantity; i++) {
        haul_t haul = loot_table_roll(group->table, stocking->room, NULL, chance, stocking->step);
        for (size_t j = 0; j < haul.count; j++) {
            haul.goods[j].keeps_to_group = true; /* Or the next roll would not find it. */
            lay_out(stocking, group, haul.goods[j], holder, chance);
        }
    }
}

static void refresh_group(stocking_t *stocking, size_t index)
{
    const Warren__LootDef *group = stocking->room->def->loot[index];
    chance_t chance = {0};
    bool yields = false;
    if (is_due(stocking->room, index, stocking->step)) {
        chance = begin_roll(stocking->room, group, stocking->step);
        yields = chance_hits(&chance, group->chance);
    }
    entity_t *holder = NULL;
    if (group->inside != NULL) {
        holder = g_hash_table_lookup(stocking->containers, group->inside);
        if (holder == NULL) {
            return;
        }
    }
    if (group->item != NULL) {
        top_up(stocking, group, holder, yields ? &chance : NULL);
    } else if (yields) {
        roll_table(stocking, group, holder, &chance);
    }
}

void loot_groups_refresh(room_t *room, step_t *step)
{
    bool is_any_due = false;
    for (size_t i = 0; i < room->def->n_loot && !is_any_due; i++) {
        is_any_due = is_due(room, i, step);
    }
    if (!is_any_due) {
        return;
    }
    g_autoptr(GHashTable) counted = g_hash_table_new(NULL, NULL);
    g_autoptr(GHashTable) containers = g_hash_table_new(g_str_hash, g_str_equal);
    stocking_t stocking = {
        .room = room, .step = step, .counted = counted, .containers = containers};
    for (size_t i = 0; i < room->def->n_loot; i++) {
        refresh_group(&stocking, i);
    }
}

void loot_groups_rewind(room_t *room)
{
    Warren__RoomState *state = room_edit(room);
    while (state->n_loot > 0) {
        RECORD_REMOVE(state, loot, state->n_loot - 1);
    }
}
