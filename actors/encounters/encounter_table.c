#include "actors/encounters/encounter_table.h"

#include "actors/variables/condition.h"
#include "actors/world/commons.h"

static void add_entry(encounter_t *encounter, const Warren__EncounterEntryDef *entry)
{
    if (entry->text != NULL || entry->n_creatures > 0 || entry->loot_table != NULL ||
        entry->damage != NULL || entry->status != NULL) {
        encounter->entries[encounter->count++] = entry;
    }
}

static encounter_t roll_once(const room_t *room, const entity_t *player, chance_t *chance,
                             step_t *step)
{
    const Warren__EncounterTableDef *table =
        world_encounter_table(room->world, room->def->encounters->table);
    encounter_t encounter = {.entries = step_list(step, table->n_entries)};
    if (table->mode == WARREN__TABLE_MODE__ROLL_EACH) {
        for (size_t i = 0; i < table->n_entries; i++) {
            const Warren__EncounterEntryDef *entry = table->entries[i];
            if (chance_hits(chance, entry->chance) &&
                condition_holds(entry->when, room, player, step)) {
                add_entry(&encounter, entry);
            }
        }
        return encounter;
    }
    g_autofree uint32_t *weights = g_new(uint32_t, table->n_entries);
    for (size_t i = 0; i < table->n_entries; i++) {
        const Warren__EncounterEntryDef *entry = table->entries[i];
        weights[i] = condition_holds(entry->when, room, player, step) ? entry->weight : 0;
    }
    size_t picked = chance_pick(chance, weights, table->n_entries);
    if (picked < table->n_entries) {
        add_entry(&encounter, table->entries[picked]);
    }
    return encounter;
}

static bool is_benign(encounter_t encounter)
{
    for (size_t i = 0; i < encounter.count; i++) {
        const Warren__EncounterEntryDef *entry = encounter.entries[i];
        bool is_combat = entry->kind == WARREN__ENCOUNTER_ENTRY_DEF__KIND__COMBAT;
        if ((is_combat && entry->n_creatures > 0) || entry->damage != NULL) {
            return false;
        }
    }
    return true;
}

encounter_t encounter_table_roll(const room_t *room, const entity_t *player, chance_t *chance,
                                 step_t *step)
{
    encounter_t encounter = roll_once(room, player, chance, step);
    uint32_t high = room_rules(room)->encounters->threat_high;
    if (is_benign(encounter) && commons_threat(step, room->def->zone) >= high) {
        return roll_once(room, player, chance, step);
    }
    return encounter;
}
