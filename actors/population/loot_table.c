#include "actors/population/loot_table.h"

#include "actors/variables/condition.h"

#include <string.h>

enum {
    /* Nested tables multiply, so one roll stops after it has looked at this many entries. */
    ENTRIES_SEEN_MAX = 100000
};

typedef struct {
    const room_t *room;
    const entity_t *player;
    chance_t *chance;
    step_t *step;
    GArray *goods;
    const Warren__LootTableDef *open[LOOT_DEPTH_MAX];
    size_t depth;
    size_t entries_seen;
} roll_t;

static void roll_table(roll_t *roll, const Warren__LootTableDef *table);

static bool is_spent(const roll_t *roll)
{
    return roll->entries_seen >= ENTRIES_SEEN_MAX || roll->goods->len >= ROOM_ITEMS_MAX;
}

static void add_goods(roll_t *roll, goods_t goods)
{
    for (guint i = 0; goods.def->stackable && i < roll->goods->len; i++) {
        goods_t *earlier = &g_array_index(roll->goods, goods_t, i);
        if (earlier->def == goods.def &&
            (uint64_t)earlier->quantity + goods.quantity <= STACK_QUANTITY_MAX) {
            earlier->quantity += goods.quantity;
            return;
        }
    }
    g_array_append_val(roll->goods, goods);
}

static void yield(roll_t *roll, const Warren__LootEntryDef *entry)
{
    const world_t *world = roll->room->world;
    uint32_t quantity = chance_between(roll->chance, entry->min, entry->max);
    const Warren__ItemDef *def = world_item(world, entry->item ? entry->item : entry->currency);
    if (def != NULL && quantity > 0) {
        const Warren__ModifierDef *modifier = world_modifier(world, entry->modifier);
        add_goods(roll, (goods_t){.def = def, .quantity = quantity, .modifier = modifier});
    }
    for (uint32_t i = 0; entry->table != NULL && i < quantity && !is_spent(roll); i++) {
        roll_table(roll, world_loot_table(world, entry->table));
    }
}

static bool is_eligible(const roll_t *roll, const Warren__LootEntryDef *entry)
{
    return condition_holds(entry->when, roll->room, roll->player, roll->step);
}

static void pick_one(roll_t *roll, const Warren__LootTableDef *table)
{
    g_autofree uint32_t *weights = g_new(uint32_t, table->n_entries);
    for (size_t i = 0; i < table->n_entries; i++) {
        weights[i] = is_eligible(roll, table->entries[i]) ? table->entries[i]->weight : 0;
    }
    size_t picked = chance_pick(roll->chance, weights, table->n_entries);
    if (picked < table->n_entries) {
        yield(roll, table->entries[picked]);
    }
}

static void roll_each(roll_t *roll, const Warren__LootTableDef *table)
{
    for (size_t i = 0; i < table->n_entries; i++) {
        const Warren__LootEntryDef *entry = table->entries[i];
        if (chance_hits(roll->chance, entry->chance) && is_eligible(roll, entry)) {
            yield(roll, entry);
        }
    }
}

static bool is_open(const roll_t *roll, const Warren__LootTableDef *table)
{
    for (size_t i = 0; i < roll->depth; i++) {
        if (roll->open[i] == table) {
            return true;
        }
    }
    return false;
}

static void roll_table(roll_t *roll, const Warren__LootTableDef *table)
{
    roll->entries_seen += table->n_entries + 1;
    if (roll->depth == LOOT_DEPTH_MAX || is_open(roll, table)) {
        return;
    }
    roll->open[roll->depth++] = table;
    if (table->mode == WARREN__TABLE_MODE__PICK_ONE) {
        pick_one(roll, table);
    } else {
        roll_each(roll, table);
    }
    roll->depth--;
}

haul_t loot_table_roll(const char *id, const room_t *room, const entity_t *player, chance_t *chance,
                       step_t *step)
{
    g_autoptr(GArray) goods = g_array_sized_new(false, false, sizeof(goods_t), 1);
    roll_t roll = {.room = room, .player = player, .chance = chance, .step = step, .goods = goods};
    roll_table(&roll, world_loot_table(room->world, id));

    size_t size = goods->len * sizeof(goods_t);
    return (haul_t){memcpy(arena_alloc_raw(step->scratch, size), goods->data, size), goods->len};
}
