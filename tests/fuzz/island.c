#include "tests/fuzz/island.h"

#include "tests/support/isle.h"
#include "tests/support/suite.h"

static const char TEMPLATES[] =
    "- {id: sword, value: 4, slot: wielded, weapon: {damage: 2d4}, durability: 9,\n"
    "   modifiers: [{modifier: keen, chance: 50}]}\n"
    "- {id: vest, value: 2, slot: body, armour: [{absorbs: 1}], durability: 2}\n"
    "modifiers: [{id: keen, bonus: {damage: 1}}]\n"
    "rules:\n"
    "  rooms: {recheck_every: 2s, spawn_cooldown: 2s, cleanup_after: 2s}\n"
    "  loot: {drops_last: 20s, claim_lasts: 2s}\n"
    "  players: {hp: 20, carries: [{item: key}]}\n"
    "  combat: {swing: 200ms, link_grace: 1s}\n"
    "  pursuit: {delay: 50ms, long_time: 2s}\n"
    "  encounters: {chances: {entry: 100}}\n"
    "  clock: {speed: 28800}\n"
    "  shops: {hours: always}\n"
    "loot_tables: [{id: spoils, entries: [{currency: coin, max: 3}, {item: vest}]}]\n"
    "encounter_tables: [{id: bats, entries: [{creatures: [{creature: rat}]}]}]\n"
    "creatures:\n"
    "- {id: rat, name: a rat, hp: 3, loot_table: spoils, carries: [{item: ruby}]}\n"
    "- {id: witch, name: a witch, role: controller, assists: true}\n"
    "- {id: wolf, name: a wolf, aggressive: true, pursuit: {mode: long}, hp: 6}\n"
    "- {id: monk, name: a monk, npc: true}\n"
    "- {id: smith, name: the smith, shop: {sells: [sword, vest], buys: anything}}\n"
    "rooms:\n";

static const struct {
    const char *old;
    const char *replacement;
} changes[] = {
    {"rooms:\n", TEMPLATES},
    {"to: cave, description", "to: cave, door: {starts: open, key: key}, description"},
    {"to: attic}", "to: attic, door: {starts: open}}"},
    {"  name: The Hall\n",
     "  name: The Hall\n"
     "  spawns: [{creature: smith}, {creature: rat, max_alive: 2}, {creature: witch}]\n"},
    {"  name: The Cave\n",
     "  name: The Cave\n"
     "  spawns:\n"
     "  - creature: monk\n"
     "    schedule: [{from: '00:00', room: cave}, {from: '12:00', room: yard}]\n"},
    {"  name: The Yard\n", "  name: The Yard\n  encounters: {table: bats}\n"},
    {"name: The Pit,", "name: The Pit, spawns: [{creature: wolf}],"},
};

char *island_text(void)
{
    GString *world = g_string_new(ISLE);
    for (size_t i = 0; i < G_N_ELEMENTS(changes); i++) {
        cr_assert_eq(g_string_replace(world, changes[i].old, changes[i].replacement, 1), 1);
    }
    return g_string_free(world, false);
}
