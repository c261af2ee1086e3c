#include "actors/encounters/encounter_play.h"

#include "actors/combat/fight.h"
#include "actors/population/creature.h"
#include "actors/population/loot_table.h"
#include "actors/room/story.h"

#include <inttypes.h>

typedef struct {
    room_t *room;
    entity_t *player;
    const char *id;
    chance_t *chance;
    step_t *step;
} scene_t;

static void bring_creatures(const scene_t *scene, const Warren__EncounterCreatureDef *group,
                            bool is_hostile)
{
    room_t *room = scene->room;
    step_t *step = scene->step;
    const Warren__CreatureDef *def = world_creature(room->world, group->creature);
    int64_t lasts_ms = room_rules(room)->encounters->creatures_last_millis;
    uint32_t count = chance_between(scene->chance, group->min, group->max);
    for (uint32_t i = 0; i < count; i++) {
        origin_t origin = {.encounter = scene->id};
        entity_t *creature = creature_make(room, def, origin, scene->chance, step);
        if (!entity_is_present(creature)) {
            return;
        }
        room_set_expiry(room, creature, step_time_after(step->now_ms, lasts_ms));
        if (is_hostile) {
            fight_start(room, creature, scene->player, step);
        }
    }
}

static void bring_loot(const scene_t *scene, const char *table)
{
    room_t *room = scene->room;
    step_t *step = scene->step;
    cause_t cause = {WARREN__LEDGER_ENTRY__CAUSE__LOOT, scene->player};
    haul_t haul = loot_table_roll(table, room, scene->player, scene->chance, step);
    for (size_t i = 0; i < haul.count; i++) {
        haul.goods[i].claimant = scene->player;
        haul.goods[i].at = scene->player != NULL ? entity_spot(scene->player) : NULL;
        entity_list_t made = goods_grant(room, &haul.goods[i], NULL, cause, scene->chance, step);
        for (size_t j = 0; j < made.count; j++) {
            record_set_text(&entity_edit(room, made.entities[j])->encounter, scene->id);
            story_t story = {.kind = "find",
                             .pattern = "$A {spot|spots} $I on the ground.",
                             .actor = scene->player,
                             .thing = made.entities[j]};
            story_tell(room, &story, step);
        }
    }
}

static void befall(const scene_t *scene, const Warren__EncounterEntryDef *entry)
{
    room_t *room = scene->room;
    uint32_t damage = chance_throw(scene->chance, entry->damage);
    if (damage > 0) {
        fight_harm(room, scene->player, damage, NULL, scene->step);
    }
    const Warren__StatusDef *status = world_status(room->world, entry->status);
    if (status != NULL) {
        fight_afflict(room, scene->player, status, NULL, scene->step);
    }
}

static void play_entry(const scene_t *scene, const Warren__EncounterEntryDef *entry)
{
    story_t story = {.kind = "encounter",
                     .pattern = entry->text != NULL ? "$W" : NULL,
                     .actor = scene->player,
                     .words = entry->text};
    story_tell(scene->room, &story, scene->step);
    bool is_hostile = entry->kind == WARREN__ENCOUNTER_ENTRY_DEF__KIND__COMBAT;
    for (size_t i = 0; i < entry->n_creatures; i++) {
        bring_creatures(scene, entry->creatures[i], is_hostile);
    }
    if (entry->loot_table != NULL) {
        bring_loot(scene, entry->loot_table);
    }
    befall(scene, entry);
}

void encounter_play(room_t *room, entity_t *player, encounter_t encounter, chance_t *chance,
                    step_t *step)
{
    uint64_t number = ++room_edit(room)->ids_issued;
    const char *id = arena_printf(step->scratch, "%s#e%" PRIu64, room->id, number);
    scene_t scene = {.room = room, .player = player, .id = id, .chance = chance, .step = step};
    for (size_t i = 0; i < encounter.count; i++) {
        play_entry(&scene, encounter.entries[i]);
    }
}
