#include "actors/combat/death.h"

#include "actors/combat/experience.h"
#include "actors/combat/fight.h"
#include "actors/combat/statuses.h"
#include "actors/combat/targets.h"
#include "actors/population/creature.h"
#include "actors/room/family.h"
#include "actors/room/goods.h"
#include "actors/room/story.h"
#include "actors/room/travel.h"

#include <string.h>

static void drop_toll(room_t *room, entity_t *player, step_t *step)
{
    uint64_t rate = room_rules(room)->players->death_toll;
    cause_t cause = {WARREN__LEDGER_ENTRY__CAUSE__DEATH, player};
    entity_list_t carried = entity_forest(&player->contents, step);
    for (size_t i = 0; i < carried.count && goods_space(room, NULL) > 0; i++) {
        entity_t *stack = carried.entities[i];
        uint32_t toll = (uint32_t)(stack->record->quantity * rate / PERCENT);
        if (stack->def == NULL || !stack->def->currency || stack->nested > 0 || toll == 0) {
            continue;
        }
        bool is_part = toll < stack->record->quantity;
        entity_t *fallen = is_part ? item_split(room, stack, toll, player, step) : stack;
        item_move(room, fallen, NULL, cause, step);
        story_t story = {.kind = "drop",
                         .pattern = "$A {drop|drops} $I.",
                         .actor = player,
                         .thing = fallen,
                         .others = {&stack, is_part ? 1 : 0}};
        story_tell(room, &story, step);
    }
}

/* The player is out of the fight before leaving, so that nothing gives chase. */
static void bring_back(room_t *room, entity_t *player, step_t *step)
{
    const Warren__PlayerRules *rules = room_rules(room)->players;
    Warren__FighterState *fighter = fighter_edit(room, player);
    uint32_t health = (uint32_t)((uint64_t)fighter->hp_max * rules->return_health / PERCENT);
    fighter->hp = MAX(health, 1);
    RECORD_SET(fighter, healed_at_ms, step->now_ms);
    statuses_clear(room, player);
    fight_stop(room, player, step);
    targets_forget_room(room, player);

    const char *home =
        rules->return_to != NULL ? rules->return_to : world_content(room->world)->world->start;
    story_t story = {.kind = "return",
                     .pattern = "Death does not keep you. You come to in $W, with $N hp.",
                     .actor = player,
                     .amount = fighter->hp,
                     .words = world_room(room->world, home)->name};
    story_tell_only(player, &story, step);
    if (strcmp(home, room->id) != 0) {
        travel_send(room, player, home, step);
    } else {
        story_tell(room, &(story_t){.kind = "vitals", .actor = player}, step);
    }
}

void death_take(room_t *room, entity_t *victim, entity_t *killer, step_t *step)
{
    killer = killer != victim && entity_is_present(killer) ? killer : NULL;
    step->is_durable = true;
    story_t story = {.kind = "death",
                     .pattern = killer != NULL ? "$A {kill|kills} $T!" : "$T [die|dies].",
                     .actor = killer,
                     .target = victim};
    story_tell(room, &story, step);
    experience_award(room, victim, killer, step);
    families_on_death(room, victim, killer, step);
    if (entity_is_player(victim)) {
        Warren__PlayerState *state = player_edit(room, victim);
        RECORD_SET(state, deaths, state->deaths + 1);
        drop_toll(room, victim, step);
        bring_back(room, victim, step);
    } else if (!victim->is_gone) {
        creature_die(room, victim, killer, step);
    }
}
