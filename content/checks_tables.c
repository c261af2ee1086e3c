/* Loot tables and encounter tables. */
#include "content/checks.h"

#include "content/world.h"

/* The most that one roll of a table yields, for each number of tables around it. A roll that
 * yields nothing counts as one thing, as it takes as long. */
typedef struct {
    uint32_t things[LOOT_DEPTH_MAX]; /* 0 until it is known. */
    bool is_being_counted;
} yield_t;

static uint32_t count_table(const checker_t *checker, const Warren__LootTableDef *table,
                            size_t depth);

static uint64_t count_entry(const checker_t *checker, const Warren__LootEntryDef *entry,
                            size_t depth)
{
    const uint32_t *most = entry->has_max ? &entry->max : &entry->min;
    if (!problems_is_sound(checker->problems, most)) {
        return 0;
    }
    const Warren__LootTableDef *table = catalog_find(checker->catalogs->loot_tables, entry->table);
    if (table != NULL) {
        return (uint64_t)*most * count_table(checker, table, depth + 1);
    }
    const Warren__ItemDef *item = catalog_find(checker->catalogs->items, entry->item);
    return item != NULL && !item->stackable ? *most : 1;
}

/* A table that yields too much counts as one thing, so that those around it are not blamed. */
static uint32_t count_entries(const checker_t *checker, const Warren__LootTableDef *table,
                              size_t depth)
{
    uint64_t things = 0;
    for (size_t i = 0; i < table->n_entries && things <= ROOM_ITEMS_MAX; i++) {
        uint64_t of_entry = count_entry(checker, table->entries[i], depth);
        things = table->mode == WARREN__TABLE_MODE__ROLL_EACH ? things + of_entry
                                                              : MAX(things, of_entry);
    }
    if (things > ROOM_ITEMS_MAX) {
        problems_add_at(checker->problems, &table->entries,
                        "entries: one roll can yield more than the %d things that a room holds",
                        ROOM_ITEMS_MAX);
        return 1;
    }
    return MAX((uint32_t)things, 1);
}

static uint32_t count_table(const checker_t *checker, const Warren__LootTableDef *table,
                            size_t depth)
{
    yield_t *yield = g_hash_table_lookup(checker->yields, table);
    if (yield == NULL) {
        yield = g_new0(yield_t, 1);
        g_hash_table_insert(checker->yields, (void *)table, yield);
    }
    if (depth == LOOT_DEPTH_MAX || yield->is_being_counted) {
        return 1;
    }
    if (yield->things[depth] == 0) {
        yield->is_being_counted = true;
        yield->things[depth] = count_entries(checker, table, depth);
        yield->is_being_counted = false;
    }
    return yield->things[depth];
}

uint32_t checks_count_yield(const checker_t *checker, const Warren__LootTableDef *table)
{
    return count_table(checker, table, 0);
}

static void check_min_and_max(const checker_t *checker, const uint32_t *min, bool has_max,
                              const uint32_t *max)
{
    if (has_max && *min > *max && problems_is_sound(checker->problems, min)) {
        problems_add_at(checker->problems, max, "max: is less than min, which is %u", *min);
    }
}

/* `weight` and `chance` are the addresses of an entry's, or NULL if it gives none. */
static void check_odds(const checker_t *checker, const Warren__TableMode *mode, const void *weight,
                       const void *chance)
{
    if (!problems_is_sound(checker->problems, mode)) {
        return;
    }
    if (*mode == WARREN__TABLE_MODE__PICK_ONE && chance != NULL) {
        problems_add_at(checker->problems, chance,
                        "chance: the table picks one entry by 'weight'; for chances, give it "
                        "'mode: roll_each'");
    } else if (*mode == WARREN__TABLE_MODE__ROLL_EACH && weight != NULL) {
        problems_add_at(checker->problems, weight,
                        "weight: the table rolls each entry by 'chance'; for weights, give it "
                        "'mode: pick_one'");
    }
}

/* `entries` is the address of the table's list. */
static void check_weights(const checker_t *checker, Warren__TableMode mode, const void *entries,
                          size_t count, uint64_t total_weight)
{
    if (mode == WARREN__TABLE_MODE__PICK_ONE && count > 0 && total_weight == 0) {
        problems_add_at(checker->problems, entries,
                        "entries: every weight is 0, so there is nothing to pick");
    }
}

static void check_modifier(const checker_t *checker, const Warren__LootEntryDef *entry)
{
    const Warren__ItemDef *item = catalog_find(checker->catalogs->items, entry->item);
    if (entry->item == NULL && problems_is_sound(checker->problems, &entry->item)) {
        problems_add_at(checker->problems, &entry->modifier, "modifier: needs an 'item' beside it");
    } else if (item != NULL && item->stackable) {
        problems_add_at(checker->problems, &entry->modifier,
                        "modifier: item '%s' is stackable, so its copies cannot differ", item->id);
    }
}

static void check_loot_entry(const checker_t *checker, const Warren__LootEntryDef *entry)
{
    if ((entry->item != NULL) + (entry->currency != NULL) + (entry->table != NULL) > 1) {
        problems_add_at(checker->problems, entry,
                        "an entry takes only one of 'item', 'currency' and 'table'");
    }
    checks_require_money(checker, entry->currency, &entry->currency, "currency");
    check_min_and_max(checker, &entry->min, entry->has_max, &entry->max);
    if (entry->modifier != NULL) {
        check_modifier(checker, entry);
    }
    checks_run_on_condition(checker, entry->when);
}

static void check_loot_table(const checker_t *checker, const Warren__LootTableDef *table)
{
    uint64_t weight = 0;
    for (size_t i = 0; i < table->n_entries; i++) {
        const Warren__LootEntryDef *entry = table->entries[i];
        check_loot_entry(checker, entry);
        check_odds(checker, &table->mode, entry->has_weight ? &entry->weight : NULL,
                   entry->has_chance ? &entry->chance : NULL);
        weight += entry->weight;
    }
    check_weights(checker, table->mode, &table->entries, table->n_entries, weight);
}

/* Returns the most creatures that it brings. */
static uint64_t check_encounter_entry(const checker_t *checker,
                                      const Warren__EncounterEntryDef *entry)
{
    uint64_t creatures = 0;
    for (size_t i = 0; i < entry->n_creatures; i++) {
        const Warren__EncounterCreatureDef *group = entry->creatures[i];
        const uint32_t *most = group->has_max ? &group->max : &group->min;
        check_min_and_max(checker, &group->min, group->has_max, &group->max);
        creatures += problems_is_sound(checker->problems, most) ? *most : 0;
    }
    if (entry->has_kind && entry->kind == WARREN__ENCOUNTER_ENTRY_DEF__KIND__COMBAT &&
        entry->n_creatures == 0 && problems_is_sound(checker->problems, &entry->creatures)) {
        problems_add_at(checker->problems, &entry->kind, "kind: combat needs 'creatures'");
    }
    checks_run_on_condition(checker, entry->when);
    return creatures;
}

static void check_encounter_table(const checker_t *checker, const Warren__EncounterTableDef *table)
{
    uint64_t weight = 0;
    uint64_t creatures = 0;
    for (size_t i = 0; i < table->n_entries; i++) {
        const Warren__EncounterEntryDef *entry = table->entries[i];
        check_odds(checker, &table->mode, entry->has_weight ? &entry->weight : NULL,
                   entry->has_chance ? &entry->chance : NULL);
        uint64_t of_entry = check_encounter_entry(checker, entry);
        creatures = table->mode == WARREN__TABLE_MODE__ROLL_EACH ? creatures + of_entry
                                                                 : MAX(creatures, of_entry);
        weight += entry->weight;
    }
    check_weights(checker, table->mode, &table->entries, table->n_entries, weight);
    if (creatures > ROOM_CREATURES_MAX) {
        problems_add_at(checker->problems, &table->entries,
                        "entries: one roll can bring more than the %d creatures that a room holds",
                        ROOM_CREATURES_MAX);
    }
}

void checks_run_on_tables(const checker_t *checker)
{
    const Warren__WorldFile *content = checker->content;
    for (size_t i = 0; i < content->n_loot_tables; i++) {
        check_loot_table(checker, content->loot_tables[i]);
    }
    for (size_t i = 0; i < content->n_loot_tables; i++) {
        checks_count_yield(checker, content->loot_tables[i]);
    }
    for (size_t i = 0; i < content->n_encounter_tables; i++) {
        check_encounter_table(checker, content->encounter_tables[i]);
    }
}
