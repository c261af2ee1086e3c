#include "tests/fuzz/island.h"

#include "tests/support/isle.h"
#include "tests/support/suite.h"

static const char TEMPLATES[] =
    "- {id: sword, value: 4, slot: wielded, weapon: {damage: 2d4}, durability: 9,\n"
    "   modifiers: [{modifier: keen, chance: 50}]}\n"
    "- {id: vest, value: 2, slot: body, armour: [{absorbs: 1}], durability: 2}\n"
    "objects:\n"
    "- {id: bench, surface: sit, size: [2, 1]}\n"
    "- {id: chest, starts_locked: true, key: key, effects: [{grant_loot: spoils}]}\n"
    "- {id: lever, max_uses: -1, effects: [{unlock: far-chest}, {set_door: {direction: down}},\n"
    "   {set_int: {key: pulls, value: 1}}, {dialogue: hello}, {lock: near-chest}]}\n"
    "- {id: lamp, behavior: toggle}\n"
    "- {id: gate, behavior: gate}\n"
    "- {id: turnstile, behavior: one_way_gate}\n"
    "- {id: die, behavior: dice}\n"
    "- {id: plate, behavior: pressure_plate, effects: [{signal: click}]}\n"
    "- {id: lift, behavior: multi_height, heights: [0.5, 1]}\n"
    "- {id: roller, behavior: roller}\n"
    "- {id: booth, behavior: teleport}\n"
    "- {id: tile, behavior: teleport_tile}\n"
    "- {id: locker, behavior: rentable, capacity: 2, rent: {price: 1, term: 2s, buyout: 2}}\n"
    "- {id: padlock, behavior: love_lock}\n"
    "- {id: box, behavior: mystery_box, prizes: spoils}\n"
    "- {id: trophy, behavior: trophy}\n"
    "- {id: rocket, behavior: firework}\n"
    "- {id: helper, behavior: stack_helper}\n"
    "- {id: note, behavior: post_it, on_wall: true}\n"
    "- {id: pole, behavior: sticky_pole}\n"
    "- {id: mannequin, behavior: mannequin}\n"
    "- {id: toner, behavior: background_toner}\n"
    "- {id: arch, behavior: game_gate, team: red}\n"
    "- {id: timer, behavior: game_timer, on_wall: true}\n"
    "- {id: board, behavior: scoreboard, team: red, on_wall: true}\n"
    "- {id: glass, behavior: banzai_tile}\n"
    "- {id: puck, behavior: banzai_puck}\n"
    "- {id: spring, behavior: banzai_pad}\n"
    "- {id: snow, behavior: freeze_tile}\n"
    "- {id: ice, behavior: freeze_block}\n"
    "- {id: mat, behavior: freeze_exit}\n"
    "- {id: ball, behavior: football}\n"
    "- {id: goal, behavior: football_goal, team: red}\n"
    "room_templates: [{id: den, floor: '000', objects: [{template: lamp, at: [2, 0]}]}]\n"
    "dialogues: [{id: hello, text: Yes, choices: [{text: Again, next: hello}, {text: Bye}]}]\n"
    "modifiers: [{id: keen, bonus: {damage: 1}}]\n"
    "rules:\n"
    "  rooms: {recheck_every: 2s, spawn_cooldown: 2s, cleanup_after: 2s}\n"
    "  loot: {drops_last: 20s, claim_lasts: 2s}\n"
    "  players: {hp: 20, carries: [{item: key}]}\n"
    "  combat: {swing: 200ms, link_grace: 1s}\n"
    "  pursuit: {delay: 50ms, long_time: 2s}\n"
    "  encounters: {chances: {entry: 100}}\n"
    "  clock: {speed: 28800}\n"
    "  grid: {tick: 100ms}\n"
    "  furniture: {teleport_phase: 100ms, box: 200ms, dice: 200ms, banned_words: [rum]}\n"
    "  shops: {hours: always}\n"
    "loot_tables: [{id: spoils, entries: [{currency: coin, max: 3}, {item: vest}]}]\n"
    "encounter_tables: [{id: bats, entries: [{creatures: [{creature: rat}]}]}]\n"
    "creatures:\n"
    "- {id: rat, name: a rat, hp: 3, loot_table: spoils, carries: [{item: ruby}]}\n"
    "- {id: witch, name: a witch, role: controller, assists: true}\n"
    "- {id: wolf, name: a wolf, aggressive: true, pursuit: {mode: long}, hp: 6}\n"
    "- {id: monk, name: a monk, npc: true, dialogue: hello}\n"
    "- {id: smith, name: the smith, shop: {sells: [sword, vest], buys: anything}}\n"
    "rooms:\n";

/* One of each behavior. Those that need reach are around the entry, where the loot lies. */
static const char HALL[] =
    "  name: The Hall\n"
    "  spawns: [{creature: smith}, {creature: rat, max_alive: 2}, {creature: witch}]\n"
    "  flags: [sandbox]\n"
    "  floor: \"0000000\\n0000000\\n0000000\\n0000000\\n0000000\\n0000000\\nx000012\"\n"
    "  entry: [3, 3]\n"
    "  objects:\n"
    "  - {id: near-chest, template: chest, at: [3, 2]}\n"
    "  - {template: lever, at: [2, 3]}\n"
    "  - {template: locker, at: [4, 3]}\n"
    "  - {template: padlock, at: [3, 4]}\n"
    "  - {template: die, at: [2, 2]}\n"
    "  - {template: bench, at: [0, 0]}\n"
    "  - {template: lamp, at: [2, 0]}\n"
    "  - {template: gate, at: [3, 0]}\n"
    "  - {template: turnstile, at: [5, 1], facing: west}\n"
    "  - {template: plate, at: [4, 2]}\n"
    "  - {template: lift, at: [4, 0]}\n"
    "  - {template: roller, at: [0, 1], facing: east}\n"
    "  - {template: roller, at: [1, 1], facing: south}\n"
    "  - {id: hall-booth, template: booth, at: [6, 2], facing: west, pair: cave-booth}\n"
    "  - {id: hall-tile, template: tile, at: [6, 0], facing: west, pair: other-tile}\n"
    "  - {id: other-tile, template: tile, at: [0, 2], facing: east}\n"
    "  - {template: box, at: [2, 4]}\n"
    "  - {template: trophy, at: [4, 4]}\n"
    "  - {template: rocket, at: [2, 1]}\n"
    "  - {template: helper, at: [3, 1]}\n"
    "  - {template: note}\n"
    "  - {template: pole, at: [6, 6]}\n"
    "  - {template: mannequin, at: [5, 3]}\n"
    "  - {template: toner, at: [1, 3]}\n"
    "  - {template: arch, at: [1, 4]}\n"
    "  - {template: timer}\n"
    "  - {template: board}\n"
    "  - {template: glass, at: [1, 5]}\n"
    "  - {template: puck, at: [2, 5]}\n"
    "  - {template: spring, at: [0, 5]}\n"
    "  - {template: snow, at: [3, 5]}\n"
    "  - {template: ice, at: [3, 6]}\n"
    "  - {template: mat, at: [4, 6]}\n"
    "  - {template: ball, at: [5, 4]}\n"
    "  - {template: goal, at: [6, 4]}\n";

static const struct {
    const char *old;
    const char *replacement;
} changes[] = {
    {"rooms:\n", TEMPLATES},
    {"to: cave, description", "to: cave, door: {starts: open, key: key}, description"},
    {"to: attic}", "to: attic, door: {starts: open}}"},
    {"  name: The Hall\n", HALL},
    {"  name: The Cave\n",
     "  name: The Cave\n"
     "  objects: [{id: cave-booth, template: booth}, {id: far-chest, template: chest}]\n"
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

const char island_script[] =
    "verb{name = 'wish', help = 'Wishes.', run = function(player, text)\n"
    "  player.set('wish', text)\n"
    "  player.give('coin', room.roll('1d3'))\n"
    "  room.emit(player.name .. ' wishes for ' .. text)\n"
    "  room.event('wish', {text})\n"
    "  room.after('echo', 0.2)\n"
    "  if text == 'nothing' then return false, 'Wish for more than ' .. text end\n"
    "end}\n"
    "verb{name = 'conjure', help = 'Conjures.', run = function(player, text)\n"
    "  player.take('coin', 1)\n"
    "  player.give(text)\n"
    "end}\n"
    "function on_timer(name) room.emit(name) end\n"
    "function on_enter(player) player.set('visits', player.get('visits', 0) + 1) end\n"
    "function on_leave(player, direction) player.set('way', direction) end\n"
    "function on_say(player, text) if text:find('^hush') then return false, text end end\n"
    "function on_use(player, thing) room.set('used', thing.id) end\n"
    "function on_signal(key) room.emit(key) end\n"
    "function on_death(victim) room.give('coin', 1) end\n";

char *island_scripted_text(void)
{
    g_autofree char *plain = island_text();
    GString *world = g_string_new(plain);
    const char *scripted = "  name: The Hall\n  script: " ISLAND_SCRIPT_NAME "\n";
    cr_assert_eq(g_string_replace(world, "  name: The Hall\n", scripted, 1), 1);
    return g_string_free(world, false);
}
