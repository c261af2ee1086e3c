#include "messages/duration.h"
#include "messages/mapping.h"
#include "tests/content/loading.h"
#include "tests/support/suite.h"

#include <string.h>

TestSuite(world_defaults, .timeout = TEST_TIMEOUT_S);

#define ONE_ROOM "rooms: [{id: a}]\n"

Test(world_defaults, a_world_changes_only_the_rules_that_it_names)
{
    g_autoptr(world_t) world =
        loading_accept(ONE_ROOM "rules: {rooms: {reset_every: 5m}, roles: {brute: {hp: 99}},"
                                " combat: {unarmed_damage: ''}}");
    const Warren__Rules *rules = world_rules(world);
    cr_assert_eq(world_room(world, "a")->reset_every_millis, 300000);
    cr_assert_str_eq(rules->roles->brute->hp, "99");
    cr_assert_str_eq(rules->roles->brute->damage, "2d4+1");
    cr_assert_str_eq(rules->roles->boss->hp, "60-120");
    cr_assert_str_eq(rules->combat->unarmed_damage, "1-2");
    cr_assert_eq(rules->encounters->chances->entry, 35);
    cr_assert_str_eq(rules->shops->hours[0], "08:00-18:00");
}

Test(world_defaults, a_creature_takes_from_its_role_what_it_does_not_say)
{
    g_autoptr(world_t) world =
        loading_accept(ONE_ROOM "creatures: [{id: rat}, {id: archer, role: artillery, dodge: 0},"
                                " {id: nurse, role: healer}]");
    const Warren__CreatureDef *rat = world_creature(world, "rat");
    cr_assert_str_eq(rat->name, "rat");
    cr_assert_str_eq(rat->hp, "4-10");
    cr_assert_null(rat->heals);
    cr_assert_eq(rat->band, WARREN__BAND__ENGAGED);
    cr_assert_eq(rat->attack_interval_millis, 2000);
    cr_assert_eq(rat->experience, 10);
    cr_assert_eq(world_creature(world, "archer")->band, WARREN__BAND__FAR);
    cr_assert_eq(world_creature(world, "archer")->accuracy, 65);
    cr_assert_eq(world_creature(world, "archer")->dodge, 0);
    cr_assert_str_eq(world_creature(world, "nurse")->heals, "1d4");
}

Test(world_defaults, tier_scales_the_dice_of_the_role_but_not_a_creatures_own)
{
    g_autoptr(world_t) world = loading_accept(
        ONE_ROOM
        "rules: {roles: {boss: {hp: 1000000000}}, combat: {experience_per_tier: 1000000}}\n"
        "creatures: [{id: ogre, role: brute, tier: 3}, {id: own, tier: 2, hp: 8},"
        " {id: god, role: boss, tier: 100}]");
    cr_assert_str_eq(world_creature(world, "ogre")->hp, "36-80");
    cr_assert_str_eq(world_creature(world, "ogre")->damage, "6-18");
    cr_assert_eq(world_creature(world, "ogre")->experience, 9000000);
    cr_assert_str_eq(world_creature(world, "own")->hp, "8");
    cr_assert_str_eq(world_creature(world, "own")->damage, "1-4");
    cr_assert_str_eq(world_creature(world, "god")->hp, "1000000000-1000000000");
    cr_assert_eq(world_creature(world, "god")->experience, 1000000000);
}

Test(world_defaults, a_pursuit_is_completed_from_its_mode)
{
    static const struct {
        const char *creature;
        Warren__PursuitDef__Mode mode;
        uint32_t radius;
        int64_t time_ms;
    } cases[] = {
        {"role: brute", WARREN__PURSUIT_DEF__MODE__SHORT, 1, 20000},
        {"role: boss", WARREN__PURSUIT_DEF__MODE__LONG, 3, 30000},
        {"role: artillery", WARREN__PURSUIT_DEF__MODE__NONE, 0, 0},
        {"role: boss, npc: true", WARREN__PURSUIT_DEF__MODE__NONE, 0, 0},
        {"pursuit: {leash_radius: 5}", WARREN__PURSUIT_DEF__MODE__LONG, 5, 30000},
        {"pursuit: {leash_time: never}", WARREN__PURSUIT_DEF__MODE__LONG, 3, DURATION_NEVER_MS},
        {"pursuit: {mode: short, leash_time: 5s}", WARREN__PURSUIT_DEF__MODE__SHORT, 1, 5000},
        {"pursuit: {mode: none, leash_radius: 2}", WARREN__PURSUIT_DEF__MODE__NONE, 0, 0},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *text =
            g_strdup_printf(ONE_ROOM "creatures: [{id: c, %s}]", cases[i].creature);
        g_autoptr(world_t) world = loading_accept(text);
        const Warren__PursuitDef *pursuit = world_creature(world, "c")->pursuit;
        cr_assert_eq(pursuit->mode, cases[i].mode, "%s", text);
        cr_assert_eq(pursuit->leash_radius, cases[i].radius, "%s", text);
        cr_assert_eq(pursuit->leash_time_millis, cases[i].time_ms, "%s", text);
    }
}

Test(world_defaults, a_shopkeeper_is_a_protected_character_unless_it_says_not)
{
    g_autoptr(world_t) world = loading_accept(
        ONE_ROOM "rules: {shops: {buy_rate: 30}, loot: {currency: shell}}\n"
                 "creatures: [{id: baker, shop: {}},"
                 " {id: fence, protected: false, shop: {hours: always, buy_rate: 0}}]");
    const Warren__CreatureDef *baker = world_creature(world, "baker");
    cr_assert(baker->npc && baker->protected_);
    cr_assert_eq(baker->pursuit->mode, WARREN__PURSUIT_DEF__MODE__NONE);
    cr_assert_eq(baker->shop->sell_rate, 100);
    cr_assert_eq(baker->shop->buy_rate, 30);
    cr_assert_str_eq(baker->shop->currency, "shell");
    cr_assert_str_eq(baker->shop->hours[0], "08:00-18:00");
    const Warren__CreatureDef *fence = world_creature(world, "fence");
    cr_assert(fence->npc && !fence->protected_);
    cr_assert_eq(fence->shop->buy_rate, 0);
    cr_assert_str_eq(fence->shop->hours[0], "always");
}

Test(world_defaults, a_controller_staggers_and_pins_unless_it_has_effects_of_its_own)
{
    g_autoptr(world_t) world =
        loading_accept(ONE_ROOM "statuses: [{id: pinned, name: webbed, pins: true}, {id: slow}]\n"
                                "creatures: [{id: plain, role: controller},"
                                " {id: own, role: controller, on_hit: [{status: slow}]}]");
    const Warren__CreatureDef *plain = world_creature(world, "plain");
    cr_assert_eq(plain->n_on_hit, 2);
    cr_assert(world_status(world, plain->on_hit[0]->status)->staggers);
    cr_assert_str_eq(world_status(world, plain->on_hit[1]->status)->name, "webbed");
    cr_assert_eq(world_creature(world, "own")->n_on_hit, 1);
    cr_assert_str_eq(world_status(world, "slow")->name, "slow");
    cr_assert_eq(world_content(world)->n_statuses, 2);
}

Test(world_defaults, money_is_supplied_unlisted_or_is_the_worlds_own_item)
{
    g_autoptr(world_t) bare = loading_accept("rooms: [{id: a, loot: [{item: coin}]}]");
    cr_assert_str_eq(world_currency(bare)->name, "a gold coin");
    cr_assert(world_currency(bare)->currency && world_currency(bare)->stackable);
    cr_assert_eq(world_content(bare)->n_items, 0);

    g_autoptr(world_t) own = loading_accept(ONE_ROOM "items: [{id: coin, name: a groat}]");
    cr_assert_str_eq(world_currency(own)->name, "a groat");
    cr_assert(world_currency(own)->currency && world_currency(own)->stackable);
}

Test(world_defaults, gear_has_a_slot_and_every_range_an_end)
{
    g_autoptr(world_t) world = loading_accept(
        ONE_ROOM "items: [{id: axe, weapon: {damage: 3}}, {id: mail, armour: [{absorbs: 1}]},"
                 " {id: cap, slot: head, armour: [{absorbs: 1}]}, {id: gem, currency: true}]\n"
                 "creatures: [{id: rat, wander: {}}]\n"
                 "loot_tables: [{id: t, entries: [{item: gem, min: 4}]}]\n"
                 "encounter_tables: [{id: t, entries: [{creatures: [{creature: rat, min: 2}]}]}]");
    cr_assert_eq(world_item(world, "axe")->slot, WARREN__SLOT__WIELDED);
    cr_assert_eq(world_item(world, "mail")->slot, WARREN__SLOT__BODY);
    cr_assert_eq(world_item(world, "cap")->slot, WARREN__SLOT__HEAD);
    cr_assert(world_item(world, "gem")->stackable && !world_item(world, "gem")->has_slot);
    cr_assert_eq(world_creature(world, "rat")->wander->every_millis, 60000);
    cr_assert_eq(world_loot_table(world, "t")->entries[0]->max, 4);
    cr_assert_eq(world_encounter_table(world, "t")->entries[0]->creatures[0]->max, 2);
}

Test(world_defaults, a_group_is_named_for_what_it_makes_wherever_it_is_listed)
{
    g_autoptr(world_t) world = loading_accept(
        "items: [{id: bag, capacity: 5}, {id: gem}]\n"
        "creatures: [{id: rat}, {id: bat}]\n"
        "loot_tables: [{id: junk}]\n"
        "rooms:\n"
        "- id: a\n"
        "  loot: [{table: junk}, {item: gem}, {id: gem.2, item: bag}, {item: gem},\n"
        "         {item: gem, inside: gem.2}]\n"
        "  spawns: [{creature: bat}, {creature: rat}, {creature: rat, cooldown: 5s}]\n"
        "- {id: b, spawns: [{id: a.bat, creature: rat}]}");
    static const char *const loot_ids[] = {"junk", "gem", "gem.2", "gem.3", "gem.2.gem"};
    const Warren__RoomDef *room = world_room(world, "a");
    for (size_t i = 0; i < G_N_ELEMENTS(loot_ids); i++) {
        cr_assert_str_eq(room->loot[i]->id, loot_ids[i]);
    }
    cr_assert_str_eq(room->spawns[0]->id, "a.bat.2");
    cr_assert_str_eq(world_spawn(world, "a.bat")->home->id, "b");
    cr_assert_eq(world_spawn(world, "a.rat")->home, room);
    cr_assert_eq(world_spawn(world, "a.rat")->def->cooldown_millis, 120000);
    cr_assert_eq(world_spawn(world, "a.rat.2")->def->cooldown_millis, 5000);
    cr_assert_null(world_spawn(world, "a.rat.3"));
}

Test(world_defaults, groups_in_a_room_with_a_long_id_get_valid_ids_that_differ)
{
    const char *id = "ééééééééééééééééééééééééééééééé";
    g_autofree char *text =
        g_strdup_printf("creatures: [{id: rat}, {id: bat}]\n"
                        "rooms: [{id: %s, spawns: [{creature: rat}, {creature: bat}]}]",
                        id);
    g_autoptr(world_t) world = loading_accept(text);
    Warren__SpawnDef *const *spawns = world_room(world, id)->spawns;
    cr_assert(g_utf8_validate(spawns[0]->id, -1, NULL));
    cr_assert_leq(strlen(spawns[0]->id), CONTENT_ID_BYTES_MAX);
    cr_assert_not(g_str_has_prefix(spawns[1]->id, spawns[0]->id), "%s", spawns[1]->id);
}

Test(world_defaults, a_schedule_is_sorted_and_each_of_its_rooms_knows_it_once)
{
    g_autoptr(world_t) world =
        loading_accept("creatures: [{id: cook}]\n"
                       "rooms:\n"
                       "- {id: a, spawns: [{creature: cook, schedule: [{from: 20:00, room: b},\n"
                       "    {from: 12:00, room: c}, {from: 9:30, room: b}]}]}\n"
                       "- {id: b}\n"
                       "- {id: c}");
    size_t count = 0;
    const spawn_site_t *const *sites = world_scheduled_in(world, "b", &count);
    cr_assert_eq(count, 1);
    cr_assert_eq(sites[0], world_spawn(world, "a.cook"));
    cr_assert_str_eq(sites[0]->def->schedule[0]->from, "9:30");
    cr_assert_str_eq(sites[0]->def->schedule[2]->from, "20:00");
    world_scheduled_in(world, "a", &count);
    cr_assert_eq(count, 0);
}

Test(world_defaults, encounters_come_from_the_room_then_the_zone_then_the_rules)
{
    g_autoptr(world_t) world = loading_accept(
        "rules: {encounters: {chances: {noise: 1}, room_cooldown: 9s}}\n"
        "encounter_tables: [{id: t}]\n"
        "zones: [{id: wild, encounters: {table: t, chances: {entry: 2, time: 3}}},\n"
        "        {id: tame, encounters: {cooldown: 1s}}]\n"
        "rooms: [{id: plain, zone: wild}, {id: haven, zone: wild, flags: safe},\n"
        "        {id: quiet, zone: wild, flags: no_encounters}, {id: lawn, zone: tame},\n"
        "        {id: den, zone: wild, encounters: {chances: {entry: 0}}},\n"
        "        {id: shed, zone: tame, encounters: {table: t}}]");
    cr_assert_eq(world_room(world, "plain")->encounters, world_zone(world, "wild")->encounters);
    cr_assert_null(world_room(world, "haven")->encounters);
    cr_assert_null(world_room(world, "quiet")->encounters);
    cr_assert_null(world_room(world, "lawn")->encounters);
    const Warren__EncountersDef *den = world_room(world, "den")->encounters;
    cr_assert_str_eq(den->table, "t");
    cr_assert_eq(den->chances->entry, 0);
    cr_assert_eq(den->chances->time, 3);
    cr_assert_eq(den->chances->noise, 1);
    cr_assert_eq(den->chances->movement, 5);
    cr_assert_eq(den->cooldown_millis, 9000);
    cr_assert_eq(world_room(world, "shed")->encounters->cooldown_millis, 1000);
}

Test(world_defaults, a_door_is_mirrored_to_the_one_exit_that_is_its_other_side)
{
    g_autoptr(world_t) world =
        loading_accept("rooms:\n"
                       "- {id: a, exits: [{direction: in, to: b, door: {name: a flap}},\n"
                       "    {direction: up, to: b, door: {name: a hatch}},\n"
                       "    {direction: north, to: b, door: {name: a gate}}]}\n"
                       "- {id: b, exits: [{direction: east, to: a}, {direction: south, to: a}]}");
    const Warren__RoomDef *a = world_room(world, "a");
    const Warren__RoomDef *b = world_room(world, "b");
    cr_assert_str_eq(b->exits[0]->door->name, "a hatch");
    cr_assert_str_eq(b->exits[1]->door->name, "a gate");
    cr_assert_null(world_other_side(world, a, a->exits[0]));
    for (size_t i = 0; i < b->n_exits; i++) {
        cr_assert_eq(world_other_side(world, a, a->exits[i + 1]), b->exits[i]);
        cr_assert_eq(world_other_side(world, b, b->exits[i]), a->exits[i + 1]);
    }
}

Test(world_defaults, two_declared_sides_start_alike_unless_one_stands_alone)
{
    g_autoptr(world_t) world = loading_accept(
        "items: [{id: key}]\n"
        "rooms:\n"
        "- {id: a, exits: [{direction: north, to: b, door: {}},\n"
        "    {direction: up, to: b, door: {one_sided: true}},\n"
        "    {direction: in, to: b, door: {one_sided: true, starts: open}}]}\n"
        "- {id: b, exits: [{direction: south, to: a, door: {starts: locked, key: key}},\n"
        "    {direction: down, to: a}, {direction: out, to: a, door: {starts: locked}}]}");
    const Warren__RoomDef *a = world_room(world, "a");
    const Warren__RoomDef *b = world_room(world, "b");
    cr_assert_eq(a->exits[0]->door->starts, WARREN__DOOR_STATUS__LOCKED);
    cr_assert_null(a->exits[0]->door->key);
    cr_assert_null(b->exits[1]->door);
    cr_assert_null(world_other_side(world, a, a->exits[2]));
    cr_assert_null(world_other_side(world, b, b->exits[2]));
}

Test(world_defaults, a_completed_world_reads_back_the_same)
{
    g_autofree char *text = NULL;
    cr_assert(g_file_get_contents("tests/content/mill.yaml", &text, NULL, NULL));
    g_autoptr(world_t) world = loading_accept(text);
    g_autofree char *written = mapping_to_yaml(&world_content(world)->base);
    g_autoptr(world_t) again = loading_accept(written);
    g_autofree char *written_again = mapping_to_yaml(&world_content(again)->base);
    cr_assert_str_eq(written_again, written);
}
