#include "actors/population/creature.h"

#include "actors/population/loot_table.h"
#include "actors/population/spawns.h"
#include "actors/room/family.h"
#include "actors/room/story.h"
#include "actors/room/tally.h"
#include "actors/room/travel.h"
#include "messages/address.h"

#include <string.h>

static const passage_t FROM_NOWHERE = {.way = WARREN__PASSAGE__WAY__SLEEP};

static entity_t *add_creature(room_t *room, const Warren__CreatureDef *def, origin_t origin,
                              chance_t *chance, step_t *step)
{
    Warren__FighterState fighter = WARREN__FIGHTER_STATE__INIT;
    uint32_t hp = chance_throw(chance, def->hp);
    fighter.hp = MAX(hp, 1);
    fighter.hp_max = fighter.hp;

    Warren__CreatureState creature = WARREN__CREATURE_STATE__INIT;
    creature.home = room->id;
    creature.spawn = origin.spawn != NULL ? origin.spawn->id : NULL;
    creature.seed = chance_next(chance);
    creature.tier = def->tier;
    creature.role = def->role;
    creature.accuracy = def->accuracy;
    creature.attack_interval_ms = def->attack_interval_millis;

    Warren__EntityState state = WARREN__ENTITY_STATE__INIT;
    state.fighter = &fighter;
    state.creature = &creature;
    state.encounter = (char *)origin.encounter;

    Warren__Entity model = WARREN__ENTITY__INIT;
    model.kind = def->npc ? WARREN__KIND__NPC : WARREN__KIND__CREATURE;
    model.name = def->name;
    model.template_ = def->id;
    model.quantity = 1;
    model.state = &state;
    return room_add(room, &model, NULL, step);
}

entity_t *creature_make(room_t *room, const Warren__CreatureDef *def, origin_t origin,
                        chance_t *chance, step_t *step)
{
    if (room->creatures.length >= ROOM_CREATURES_MAX) {
        return NULL;
    }
    entity_t *creature = add_creature(room, def, origin, chance, step);
    tally_count_created(room, creature);
    goods_grant_kit(room, def->carries, def->n_carries, creature, chance, step);
    if (origin.spawn != NULL) {
        const Warren__SpawnDef *spawn = origin.spawn;
        goods_grant_kit(room, spawn->carries, spawn->n_carries, creature, chance, step);
        spawns_enrol(room, spawn, creature);
    }
    families_on_arriving(room, creature, &FROM_NOWHERE, step);
    story_t story = {.kind = "spawn", .pattern = "$A arrives.", .actor = creature};
    story_tell(room, &story, step);
    families_on_entered(room, creature, &FROM_NOWHERE, step);
    return creature;
}

static void free_its_place(room_t *room, const entity_t *creature, bool was_cleared, step_t *step)
{
    const Warren__CreatureState *state = creature_state(creature);
    if (state->spawn == NULL) {
        return;
    }
    Warren__Vacancy vacancy = WARREN__VACANCY__INIT;
    vacancy.spawn = state->spawn;
    vacancy.creature = creature->record->id;
    RECORD_SET(&vacancy, was_cleared, was_cleared);
    if (strcmp(state->home, room->id) == 0) {
        spawns_vacate(room, &vacancy);
        return;
    }
    Warren__Letter letter = WARREN__LETTER__INIT;
    letter.body_case = WARREN__LETTER__BODY_VACANCY;
    letter.vacancy = &vacancy;
    step_post(step, step_keep(step, address_of_room(state->home)), &letter);
}

static void end_creature(room_t *room, entity_t *creature, Warren__LedgerEntry__Cause kind,
                         step_t *step)
{
    families_on_leaving(room, creature, &FROM_NOWHERE, step);
    travel_cancel(room, creature);
    while (creature->contents.head != NULL) {
        item_destroy(room, creature->contents.head->data, (cause_t){.kind = kind}, step);
    }
    free_its_place(room, creature, kind != WARREN__LEDGER_ENTRY__CAUSE__DEATH, step);
    tally_count_destroyed(room, creature);
    room_release(room, creature, step);
}

static void tell_of_drop(room_t *room, const entity_t *creature, const entity_t *item, step_t *step)
{
    story_t story = {.kind = "drop", .pattern = "$A drops $I.", .actor = creature, .thing = item};
    story_tell(room, &story, step);
}

static void drop_belongings(room_t *room, entity_t *creature, const entity_t *claimant,
                            step_t *step)
{
    cause_t cause = {WARREN__LEDGER_ENTRY__CAUSE__DEATH, claimant};
    entity_list_t carried = entity_list(&creature->contents, step);
    for (size_t i = 0; i < carried.count; i++) {
        entity_t *item = carried.entities[i];
        if (item->nested < goods_space(room, NULL)) {
            item_move(room, item, NULL, cause, step);
            item_claim(room, item, claimant, step);
            tell_of_drop(room, creature, item, step);
        }
    }
}

static void drop_loot(room_t *room, const entity_t *creature, const entity_t *claimant,
                      step_t *step)
{
    if (creature->creature == NULL || creature->creature->loot_table == NULL) {
        return;
    }
    cause_t cause = {WARREN__LEDGER_ENTRY__CAUSE__LOOT, claimant};
    chance_t chance = chance_for(creature_state(creature)->seed, "loot", 0);
    haul_t haul = loot_table_roll(creature->creature->loot_table, room, claimant, &chance, step);
    for (size_t i = 0; i < haul.count; i++) {
        haul.goods[i].claimant = claimant;
        haul.goods[i].at = entity_spot(creature);
        entity_list_t made = goods_grant(room, &haul.goods[i], NULL, cause, &chance, step);
        for (size_t j = 0; j < made.count; j++) {
            tell_of_drop(room, creature, made.entities[j], step);
        }
    }
}

void creature_die(room_t *room, entity_t *creature, const entity_t *killer, step_t *step)
{
    const entity_t *claimant = killer != NULL && entity_is_player(killer) ? killer : NULL;
    drop_belongings(room, creature, claimant, step);
    drop_loot(room, creature, claimant, step);
    end_creature(room, creature, WARREN__LEDGER_ENTRY__CAUSE__DEATH, step);
    story_tell(room, &(story_t){.kind = "gone", .actor = creature}, step);
}

void creature_clear_away(room_t *room, entity_t *creature, step_t *step)
{
    end_creature(room, creature, WARREN__LEDGER_ENTRY__CAUSE__CLEANUP, step);
    story_t story = {.kind = "gone", .pattern = "$A slips away.", .actor = creature};
    story_tell(room, &story, step);
}

const spawn_site_t *creature_spawn_site(const room_t *room, const entity_t *creature)
{
    const Warren__CreatureState *state = creature_state(creature);
    const spawn_site_t *site = state->spawn != NULL ? world_spawn(room->world, state->spawn) : NULL;
    return site != NULL && strcmp(site->home->id, state->home) == 0 ? site : NULL;
}
