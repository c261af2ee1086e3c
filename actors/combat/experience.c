#include "actors/combat/experience.h"

#include "actors/combat/fighter.h"
#include "actors/combat/figures.h"
#include "actors/room/story.h"

uint64_t experience_to_pass(const room_t *room, uint32_t level)
{
    return (uint64_t)level * (level + 1) / 2 * room_rules(room)->players->level_experience;
}

static void raise_level(room_t *room, entity_t *player, step_t *step)
{
    Warren__PlayerState *state = player_edit(room, player);
    uint32_t level = state->level;
    while (level < room_rules(room)->players->level_max &&
           state->experience >= experience_to_pass(room, level)) {
        level++;
    }
    if (level == state->level) {
        return;
    }
    RECORD_SET(state, level, level);
    Warren__FighterState *fighter = fighter_edit(room, player);
    uint32_t full = figures_full_health(room, player);
    if (fighter->hp > 0 && full > fighter->hp_max) {
        fighter->hp += full - fighter->hp_max;
    }
    fighter->hp = MIN(fighter->hp, full);
    fighter->hp_max = full;
    story_t story = {.kind = "level",
                     .pattern = "$A {reach|reaches} level $N!",
                     .actor = player,
                     .amount = level};
    story_tell(room, &story, step);
}

static void grant(room_t *room, entity_t *player, uint64_t amount, step_t *step)
{
    if (amount == 0) {
        return;
    }
    Warren__PlayerState *state = player_edit(room, player);
    RECORD_SET(state, experience, state->experience + amount);
    story_t story = {.kind = "experience",
                     .pattern = "You gain $N experience.",
                     .actor = player,
                     .amount = (int64_t)amount};
    story_tell_only(player, &story, step);
    raise_level(room, player, step);
}

void experience_award(room_t *room, const entity_t *victim, entity_t *killer, step_t *step)
{
    if (killer != NULL && entity_is_player(killer)) {
        Warren__PlayerState *state = player_edit(room, killer);
        RECORD_SET(state, kills, state->kills + 1);
    }
    entity_list_t beings = entity_beings(room, step);
    entity_list_t victors = {.entities = beings.entities};
    for (size_t i = 0; i < beings.count; i++) {
        entity_t *being = beings.entities[i];
        if (entity_is_player(being) && (being == killer || fighter_is_after(being, victim))) {
            victors.entities[victors.count++] = being;
        }
    }
    uint64_t worth = fighter_template(victim)->experience;
    for (size_t i = 0; i < victors.count; i++) {
        uint64_t odd = victors.entities[i] == killer ? worth % victors.count : 0;
        grant(room, victors.entities[i], worth / victors.count + odd, step);
    }
}
