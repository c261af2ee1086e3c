#include "actors/population/cleanup.h"

#include "actors/population/creature.h"
#include "actors/population/loot_groups.h"
#include "actors/population/spawns.h"
#include "actors/room/tally.h"
#include "actors/room/window.h"

static int64_t idle_at_ms(const room_t *room)
{
    int64_t active_at_ms = room->state->last_active_at_ms;
    if (room_is_occupied(room)) {
        active_at_ms = MAX(room->recheck_at_ms, room->probe_at_ms);
    }
    for (GList *link = room->creatures.head; link != NULL; link = link->next) {
        const entity_t *creature = link->data;
        active_at_ms = MAX(active_at_ms, creature->record->state->moved_at_ms);
    }
    return step_time_after(active_at_ms, room_rules(room)->rooms->cleanup_after_millis);
}

static bool is_stray(const room_t *room, const entity_t *creature)
{
    const spawn_site_t *site = creature_spawn_site(room, creature);
    return site == NULL || (site->home != room->def && site->def->n_schedule == 0);
}

static bool has_strays(const room_t *room)
{
    for (GList *link = room->creatures.head; link != NULL; link = link->next) {
        if (is_stray(room, link->data)) {
            return true;
        }
    }
    return false;
}

/* When all that is the room's own can go, idle or not. */
static int64_t spent_at_ms(const room_t *room)
{
    const Warren__RoomState *state = room->state;
    if (!state->has_seed && state->n_tallies == 0 && room->creatures.length == 0) {
        return STEP_NEVER;
    }
    return room->def != NULL ? window_ends_at_ms(room) : 0;
}

int64_t cleanup_alarm_ms(const room_t *room)
{
    int64_t spent_ms = has_strays(room) ? 0 : spent_at_ms(room);
    int64_t first_ms = MIN(spent_ms, room->first_expiry_at_ms);
    int64_t idle_ms = idle_at_ms(room);
    return MAX(first_ms, idle_ms);
}

/* Innermost first, so that a container goes too unless a player has left something in it. */
static void clear_loot(room_t *room, step_t *step)
{
    cause_t cause = {.kind = WARREN__LEDGER_ENTRY__CAUSE__CLEANUP};
    entity_list_t lying = entity_forest(&room->floor, step);
    for (size_t i = lying.count; i-- > 0;) {
        entity_t *item = lying.entities[i];
        if (item_state(item)->loot_group != NULL && item->nested == 0) {
            item_destroy(room, item, cause, step);
        }
    }
}

void cleanup_if_due(room_t *room, step_t *step)
{
    if (room_is_occupied(room) || step->now_ms < idle_at_ms(room)) {
        return;
    }
    bool is_spent = step->now_ms >= spent_at_ms(room);
    entity_list_t creatures = entity_list(&room->creatures, step);
    for (size_t i = 0; i < creatures.count; i++) {
        if (is_spent || is_stray(room, creatures.entities[i])) {
            creature_clear_away(room, creatures.entities[i], step);
        }
    }
    if (is_spent) {
        clear_loot(room, step);
        spawns_rewind(room);
        loot_groups_rewind(room);
        window_close(room);
        tally_hand_in(room, step);
    }
}
