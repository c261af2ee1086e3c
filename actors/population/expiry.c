#include "actors/population/expiry.h"

#include "actors/population/creature.h"
#include "actors/room/story.h"

enum {
    REPRIEVE_MS = 10000 /* For a creature whose time runs out while it is busy. */
};

/* Notes when the entity expires, if that is still to come. */
static bool has_expired(room_t *room, const entity_t *entity, const step_t *step)
{
    const Warren__EntityState *state = entity->record->state;
    if (entity->is_gone || !state->has_expires_at_ms) {
        return false;
    }
    if (step->now_ms < state->expires_at_ms) {
        room->first_expiry_at_ms = MIN(room->first_expiry_at_ms, state->expires_at_ms);
    }
    return step->now_ms >= state->expires_at_ms;
}

static void sweep_floor(room_t *room, step_t *step)
{
    entity_list_t lying = entity_forest(&room->floor, step);
    for (size_t i = 0; i < lying.count; i++) {
        entity_t *item = lying.entities[i];
        if (!has_expired(room, item, step)) {
            continue;
        }
        if (room_has_flag(room, WARREN__ROOM_DEF__FLAG__STORAGE)) {
            room_set_expiry(room, item, STEP_NEVER);
            continue;
        }
        story_t story = {.kind = "expire", .thing = item};
        story.pattern = item->holder == NULL ? "$I crumbles away." : NULL;
        item_destroy(room, item, (cause_t){.kind = WARREN__LEDGER_ENTRY__CAUSE__EXPIRED}, step);
        story_tell(room, &story, step);
    }
}

static void sweep_creatures(room_t *room, step_t *step)
{
    entity_list_t creatures = entity_list(&room->creatures, step);
    for (size_t i = 0; i < creatures.count; i++) {
        entity_t *creature = creatures.entities[i];
        if (!has_expired(room, creature, step)) {
            continue;
        }
        const Warren__Chase *chase = creature_state(creature)->chase;
        bool is_hunting =
            chase != NULL && chase->quarry != NULL && step->now_ms < chase->ends_at_ms;
        if (is_hunting || entity_is_in_a_fight(room, creature)) {
            room_set_expiry(room, creature, step->now_ms + REPRIEVE_MS);
        } else {
            creature_clear_away(room, creature, step);
        }
    }
}

void expiry_sweep(room_t *room, step_t *step)
{
    if (step->now_ms < room->first_expiry_at_ms) {
        return;
    }
    room->first_expiry_at_ms = STEP_NEVER;
    room->plan.is_stale = true;
    sweep_floor(room, step);
    sweep_creatures(room, step);
}
