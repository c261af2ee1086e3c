/* A reset tops up: each entry first claims what already lies in its place, and makes only what
 * is missing. So loot that nobody takes never piles up. */
#include "actors/room/loot.h"

#include "actors/actor.h"
#include "actors/room/audience.h"
#include "actors/room/view.h"

typedef struct {
    room_t *room;
    step_t *step;
    GHashTable *claimed;    /* Units that earlier entries have counted, by entity. */
    GHashTable *containers; /* The thing that stands for an entry, by the entry's id. */
} reset_t;

int64_t loot_reset_at_ms(const room_t *room)
{
    if (room->def == NULL) {
        return ACTOR_NO_DEADLINE;
    }
    if (room->state->resets == 0) {
        return 0;
    }
    return room->state->last_reset_at_ms + room->def->reset_every_millis;
}

static void claim(reset_t *reset, const Warren__LootDef *entry, entity_t *item, uint32_t *wanted)
{
    uint32_t claimed = GPOINTER_TO_UINT(g_hash_table_lookup(reset->claimed, item));
    uint32_t units = MIN(*wanted, item->record->quantity - claimed);
    if (units == 0) {
        return;
    }
    *wanted -= units;
    g_hash_table_insert(reset->claimed, item, GUINT_TO_POINTER(claimed + units));
    if (entry->id != NULL) {
        g_hash_table_insert(reset->containers, entry->id, item);
    }
}

static bool has_space(const room_t *room, const entity_t *holder)
{
    bool holder_is_full = holder != NULL && holder->contents.length >= holder->def->capacity;
    return !holder_is_full && room->floor_items < ROOM_ITEMS_MAX;
}

static void announce(reset_t *reset, Warren__Thing *appeared, const entity_t *item)
{
    if (item->holder != NULL || reset->room->awake.length == 0) {
        return;
    }
    Warren__Thing *updated = view_thing(item, reset->step);
    Warren__Event *event = view_item_change(WARREN__ITEM_CHANGE__CAUSE__APPEAR, reset->step);
    event->item->thing = appeared;
    event->item->updated = &updated;
    event->item->n_updated = 1;
    audience_broadcast(reset->room, event, reset->step);
}

static void top_up(reset_t *reset, const Warren__LootDef *entry, entity_t *holder)
{
    room_t *room = reset->room;
    const Warren__ItemDef *def = world_item(room->world, entry->item);
    const GQueue *place = holder != NULL ? &holder->contents : &room->floor;
    uint32_t wanted = entry->quantity;
    for (GList *link = place->head; link != NULL && wanted > 0; link = link->next) {
        if (((entity_t *)link->data)->def == def) {
            claim(reset, entry, link->data, &wanted);
        }
    }
    while (wanted > 0) {
        entity_t *stack = entity_stack_for(place, def, wanted, NULL);
        if (stack == NULL && !has_space(room, holder)) {
            return;
        }
        cause_t cause = {.kind = WARREN__LEDGER_ENTRY__CAUSE__RESET};
        uint32_t quantity = def->stackable ? wanted : 1;
        entity_t *item = room_create(room, def, quantity, holder, cause, reset->step);
        Warren__Thing *appeared = view_thing(item, reset->step);
        if (stack != NULL) {
            room_join(room, stack, item, NULL, reset->step);
            item = stack;
            appeared->id = stack->record->id;
        }
        announce(reset, appeared, item);
        claim(reset, entry, item, &wanted);
    }
}

void loot_reset_if_due(room_t *room, step_t *step)
{
    if (step->now_ms < loot_reset_at_ms(room)) {
        return;
    }
    room_renew(room, step);

    g_autoptr(GHashTable) claimed = g_hash_table_new(NULL, NULL);
    g_autoptr(GHashTable) containers = g_hash_table_new(g_str_hash, g_str_equal);
    reset_t reset = {.room = room, .step = step, .claimed = claimed, .containers = containers};
    for (size_t i = 0; i < room->def->n_loot; i++) {
        const Warren__LootDef *entry = room->def->loot[i];
        entity_t *holder =
            entry->inside == NULL ? NULL : g_hash_table_lookup(containers, entry->inside);
        if (entry->inside == NULL || holder != NULL) {
            top_up(&reset, entry, holder);
        }
    }
}
