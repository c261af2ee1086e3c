#include "actors/combat/statuses.h"

#include "actors/combat/fight.h"
#include "actors/combat/fighter.h"
#include "actors/combat/wounds.h"
#include "actors/room/story.h"

#include <string.h>

static int64_t next_turn_ms(const room_t *room, const step_t *step)
{
    return step_time_after(step->now_ms, MAX(room_rules(room)->combat->turn_millis, 1));
}

static Warren__StatusState *find_status(const Warren__FighterState *fighter, const char *id)
{
    for (size_t i = 0; i < fighter->n_statuses; i++) {
        if (strcmp(fighter->statuses[i]->id, id) == 0) {
            return fighter->statuses[i];
        }
    }
    return NULL;
}

void fight_afflict(room_t *room, entity_t *being, const Warren__StatusDef *status, entity_t *source,
                   step_t *step)
{
    if (status == NULL || !fighter_is_standing(being)) {
        return;
    }
    Warren__FighterState *fighter = fighter_edit(room, being);
    Warren__StatusState *held = find_status(fighter, status->id);
    char *source_id = source != NULL ? source->record->id : NULL;
    if (held != NULL) {
        if (status->reapply == WARREN__STATUS_DEF__REAPPLY__REFRESH) {
            held->turns_left = status->turns;
            record_set_text(&held->source, source_id);
        }
        return;
    }
    Warren__StatusState fresh = WARREN__STATUS_STATE__INIT;
    fresh.id = status->id;
    fresh.turns_left = status->turns;
    fresh.next_turn_at_ms = next_turn_ms(room, step);
    fresh.source = source_id;
    RECORD_APPEND(fighter, statuses, &fresh);
    story_t story = {
        .kind = "status", .pattern = "$T [are|is] $W!", .target = being, .words = status->name};
    story_tell(room, &story, step);
}

static void change_health(room_t *room, entity_t *being, const Warren__StatusDef *def,
                          const char *source_id, step_t *step)
{
    bool is_harm = def->hp_per_turn < 0;
    uint32_t amount = (uint32_t)ABS(def->hp_per_turn);
    amount = is_harm ? wounds_take(room, being, amount, step) : wounds_mend(room, being, amount);
    if (amount == 0) {
        return;
    }
    story_t story = {
        .kind = is_harm ? "harm" : "heal",
        .pattern = is_harm ? "$T [lose|loses] $N ($W)." : "$T [regain|regains] $N ($W).",
        .target = being,
        .amount = amount,
        .words = arena_printf(step->scratch, "%s, %s", def->name, fighter_health_text(being, step)),
    };
    story_tell(room, &story, step);
    entity_t *source = room_entity(room, source_id);
    wounds_settle(room, being, entity_is_present(source) ? source : NULL, step);
}

/* Returns whether the status goes on. One that has left the world ends without a word. */
static bool take_turn(room_t *room, entity_t *being, size_t index, step_t *step)
{
    Warren__FighterState *fighter = fighter_edit(room, being);
    Warren__StatusState *status = fighter->statuses[index];
    const Warren__StatusDef *def = world_status(room->world, status->id);
    status->next_turn_at_ms = next_turn_ms(room, step);
    if (def != NULL) {
        change_health(room, being, def, status->source, step);
    }
    if (!fighter_is_standing(being)) {
        return true;
    }
    if (def != NULL && status->turns_left > 1) {
        status->turns_left--;
        return true;
    }
    RECORD_REMOVE(fighter, statuses, index);
    if (def != NULL) {
        story_t story = {.kind = "status_end",
                         .pattern = "$T [are|is] no longer $W.",
                         .target = being,
                         .words = def->name};
        story_tell(room, &story, step);
    }
    return false;
}

void statuses_take_turns(room_t *room, entity_t *being, step_t *step)
{
    const Warren__FighterState *fighter = fighter_state(being);
    size_t index = 0;
    while (fighter_is_standing(being) && index < fighter->n_statuses) {
        bool is_due = step->now_ms >= fighter->statuses[index]->next_turn_at_ms;
        if (!is_due || take_turn(room, being, index, step)) {
            index++;
        }
    }
}

int64_t statuses_due_at_ms(const entity_t *being)
{
    const Warren__FighterState *fighter = fighter_state(being);
    int64_t due_ms = STEP_NEVER;
    for (size_t i = 0; i < fighter->n_statuses; i++) {
        due_ms = MIN(due_ms, fighter->statuses[i]->next_turn_at_ms);
    }
    return due_ms;
}

void statuses_resume(room_t *room, entity_t *being, const step_t *step)
{
    for (size_t i = 0; i < fighter_state(being)->n_statuses; i++) {
        fighter_edit(room, being)->statuses[i]->next_turn_at_ms = next_turn_ms(room, step);
    }
}

void statuses_clear(room_t *room, entity_t *being)
{
    Warren__FighterState *fighter = fighter_edit(room, being);
    while (fighter->n_statuses > 0) {
        RECORD_REMOVE(fighter, statuses, fighter->n_statuses - 1);
    }
}
