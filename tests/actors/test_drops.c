#include "tests/support/inspect.h"
#include "tests/support/puppet.h"
#include "tests/support/suite.h"

enum {
    SECOND_MS = 1000,
    CLAIM_MS = 30 * SECOND_MS,
};

static const char DEN[] =
    "world: {start: den, seed: 1}\n"
    "rules: {players: {accuracy: 100}}\n"
    "items:\n"
    "- {id: ruby, name: a ruby}\n"
    "- {id: opal, name: an opal}\n"
    "- {id: dirk, name: a dirk, weapon: {damage: 2}, durability: 10}\n"
    "- {id: tail, name: a tail, stackable: true}\n"
    "modifiers: [{id: keen, durability: 200}]\n"
    "creatures:\n"
    "- {id: vole, name: a vole, hp: 1, dodge: 0, accuracy: 0, flee_at: 0, loot_table: remains,\n"
    "   carries: [{item: dirk, equipped: true}]}\n"
    "rooms:\n"
    "- {id: den, spawns: [{id: voles, creature: vole}], loot: [%s]}\n"
    "loot_tables:\n"
    "- {id: remains, mode: roll_each, entries: [%s]}\n"
    "- {id: gems, entries: [{item: ruby, weight: 3}, {item: opal}]}\n"
    "- {id: loop, mode: roll_each, entries: [{item: tail}, {table: loop}]}\n"
    "- {id: odds, mode: roll_each, entries: [{item: tail, chance: 25}, {currency: coin}]}\n";

TestSuite(drops, .timeout = TEST_TIMEOUT_S);

/* `loot` is the room's loot groups, and `remains` the entries of the vole's table. */
static stage_t *den_with(const char *loot, const char *remains)
{
    g_auto(GStrv) parts = g_strsplit(DEN, "%s", 3);
    g_autofree char *world = g_strconcat(parts[0], loot, parts[1], remains, parts[2], NULL);
    return stage_new(world);
}

static void kill_vole(puppet_t *killer)
{
    puppet_do(killer, "attack vole");
    while (inspect_count(killer->stage, "den", "vole") > 0) {
        stage_advance(killer->stage, SECOND_MS / 10);
    }
}

Test(drops, a_death_leaves_belongings_and_loot_and_frees_the_place)
{
    g_autoptr(stage_t) stage = den_with("", "{item: tail, min: 2}, {currency: coin, min: 7}");
    puppet_t *ada = puppet_create(stage, "Ada");
    kill_vole(ada);
    assert_contains(
        puppet_read(ada),
        "A vole drops a dirk.\nA vole drops a tail (x2).\nA vole drops a gold coin (x7).");
    audit_report_free(stage_audit(stage));
    cr_assert_eq(inspect_count(stage, "den", "vole"), 0);
    cr_assert_eq(inspect_count(stage, "den", "dirk"), 1);
    cr_assert_eq(inspect_count(stage, "den", "coin"), 7);
}

Test(drops, a_death_that_is_not_committed_is_not_told_and_leaves_nothing)
{
    g_autoptr(stage_t) stage = den_with("", "{item: ruby}");
    puppet_t *ada = puppet_create(stage, "Ada");
    stage_doom(stage, WARREN__ENVELOPE__BODY_WRITE, FATE_HOLD);
    puppet_type(ada, "attack vole");
    stage_advance(stage, 15 * SECOND_MS);
    assert_lacks(puppet_read(ada), "drops");
    stage_filter(stage, NULL, NULL);
    audit_report_free(stage_audit(stage));
    cr_assert_eq(inspect_count(stage, "den", "vole"), 1);
    cr_assert_eq(inspect_count(stage, "den", "ruby"), 0);
}

Test(drops, all_in_the_room_see_the_same_death_and_loot_at_once)
{
    g_autoptr(stage_t) stage = den_with("", "{item: ruby}");
    puppet_t *bob = puppet_create_at(stage, 0, "Bob");
    puppet_t *cyd = puppet_create_at(stage, 1, "Cyd");
    puppet_t *ada = puppet_create(stage, "Ada");
    puppet_read(bob);
    puppet_read(cyd);
    kill_vole(ada);
    assert_contains(puppet_read(bob), "A vole drops a ruby.");
    cr_assert_str_eq(puppet_read(cyd), bob->read);
    assert_lacks(puppet_do(cyd, "look"), "vole");
}

Test(drops, are_the_killers_for_a_while_even_over_a_restart)
{
    g_autoptr(stage_t) stage = den_with("", "{item: ruby}");
    puppet_create(stage, "Bob");
    kill_vole(puppet_create(stage, "Ada"));
    stage_crash(stage, NULL);
    puppet_t *bob = puppet_connect(stage, "Bob");
    assert_contains(puppet_do(bob, "get ruby"), "has the claim");
    assert_contains(puppet_do(puppet_connect(stage, "Ada"), "get dirk"), "You get a dirk.");
    stage_advance(stage, CLAIM_MS);
    assert_contains(puppet_do(bob, "get ruby"), "You get a ruby.");
}

Test(drops, a_claim_covers_what_is_in_a_dropped_container)
{
    g_autoptr(stage_t) stage =
        stage_new("world: {start: den}\n"
                  "rules: {players: {accuracy: 100, money: 5}}\n"
                  "items: [{id: ruby, name: a ruby}, {id: bag, name: a bag, capacity: 5}]\n"
                  "creatures:\n"
                  "- {id: vole, name: a vole, hp: 1, dodge: 0, accuracy: 0, flee_at: 0,\n"
                  "   carries: [{item: bag, contents: [{item: ruby, quantity: 2}]}]}\n"
                  "rooms: [{id: den, spawns: [{creature: vole}]}]\n");
    puppet_t *bob = puppet_create(stage, "Bob");
    puppet_t *ada = puppet_create(stage, "Ada");
    kill_vole(ada);
    assert_contains(puppet_do(bob, "get ruby from bag"), "has the claim");
    assert_contains(puppet_do(bob, "put coins in bag"), "has the claim");
    assert_contains(puppet_do(ada, "get ruby from bag"), "You get a ruby");
    stage_advance(stage, CLAIM_MS);
    assert_contains(puppet_do(bob, "get ruby from bag"), "You get a ruby");
}

Test(drops, a_table_does_not_pile_up_in_another_groups_stack)
{
    g_autoptr(stage_t) stage =
        den_with("{item: coin, quantity: 5}, {table: remains, quantity: 2, cooldown: 1s}",
                 "{currency: coin, min: 7}");
    puppet_t *ada = puppet_create(stage, "Ada");
    for (int i = 0; i < 3; i++) {
        stage_advance(stage, SECOND_MS);
        puppet_do(ada, "look");
    }
    cr_assert_eq(inspect_count(stage, "den", "coin"), 19);
}

Test(drops, a_pickup_ends_the_claim_and_the_expiry)
{
    g_autoptr(stage_t) stage = den_with("", "{item: ruby}");
    puppet_t *ada = puppet_create(stage, "Ada");
    kill_vole(ada);
    g_auto(GStrv) rubies = inspect_ids(stage, "den", "ruby");
    g_autoptr(json_t) lying = inspect_entity(stage, rubies[0]);
    cr_assert_str_eq(json_string_value(json_object_get(lying, "claimant")), "@ada");
    cr_assert_not_null(json_object_get(lying, "expires_at_ms"));

    puppet_do(ada, "get ruby");
    g_autoptr(json_t) carried = inspect_entity(stage, rubies[0]);
    cr_assert_str_eq(json_string_value(json_object_get(carried, "holder")), "@ada");
    cr_assert_null(json_object_get(carried, "claimant"));
    cr_assert_null(json_object_get(carried, "expires_at_ms"));
}

Test(drops, of_two_who_reach_for_one_thing_exactly_one_gets_it)
{
    g_autoptr(stage_t) stage = den_with("", "{item: ruby}");
    puppet_t *ada = puppet_create_at(stage, 0, "Ada");
    puppet_t *bob = puppet_create_at(stage, 1, "Bob");
    kill_vole(ada);
    stage_advance(stage, CLAIM_MS);
    puppet_type(ada, "get ruby");
    puppet_type(bob, "get ruby");
    stage_settle(stage);
    cr_assert_eq((ada->code == WARREN__CODE__OK) + (bob->code == WARREN__CODE__OK), 1);
    audit_report_free(stage_audit(stage));
}

Test(drops, a_pick_one_table_yields_one_entry_by_weight)
{
    g_autoptr(stage_t) stage = den_with("{table: gems, quantity: 400}", "{item: ruby}");
    puppet_create(stage, "Ada");
    json_int_t rubies = inspect_count(stage, "den", "ruby");
    cr_assert_eq(rubies + inspect_count(stage, "den", "opal"), 400);
    cr_assert(rubies > 260 && rubies < 340, "%lld rubies", rubies);
}

Test(drops, a_roll_each_table_gives_each_entry_its_own_chance)
{
    g_autoptr(stage_t) stage = den_with("{table: odds, quantity: 400}", "{item: ruby}");
    puppet_create(stage, "Ada");
    json_int_t tails = inspect_count(stage, "den", "tail");
    cr_assert_eq(inspect_count(stage, "den", "coin"), 400);
    cr_assert(tails > 60 && tails < 140, "%lld tails", tails);
}

Test(drops, tables_nest_and_a_cycle_stops_silently)
{
    g_autoptr(stage_t) stage = den_with("", "{table: gems, min: 3}, {table: loop}");
    kill_vole(puppet_create(stage, "Ada"));
    cr_assert_eq(inspect_count(stage, "den", "ruby") + inspect_count(stage, "den", "opal"), 3);
    cr_assert_eq(inspect_count(stage, "den", "tail"), 1);
}

Test(drops, an_entry_can_give_a_modifier_that_names_and_strengthens_the_item)
{
    g_autoptr(stage_t) stage = den_with("", "{item: dirk, modifier: keen}");
    puppet_t *ada = puppet_create(stage, "Ada");
    kill_vole(ada);
    g_auto(GStrv) dirks = inspect_ids(stage, "den", "dirk");
    assert_contains(puppet_do(ada, "get keen dirk"), "You get a keen dirk.");
    g_autoptr(json_t) keen = inspect_entity(stage, dirks[1]);
    cr_assert_eq(json_count(keen, "durability"), 20);
}

Test(drops, conditions_decide_which_entries_count)
{
    static const struct {
        const char *condition;
        bool holds;
    } cases[] = {
        {"{variable: won, equals: true}", true},
        {"{variable: won, equals: false}", false},
        {"{variable: count, at_least: 3, below: 4}", true},
        {"{variable: count, above: 3}", false},
        {"{variable: won, at_least: 0}", false},
        {"{variable: unset, not_equals: 1}", true},
        {"{variable: count, scope: room}", false},
        {"{quest: vole, status: begun}", true},
        {"{quest: vole, status: done}", false},
        {"{level_at_least: 1}", true},
        {"{level_at_least: 9}", false},
        {"{carries: ruby}", false},
        {"{any: [{carries: ruby}, {variable: won}]}", true},
        {"{all: [{carries: ruby}, {variable: won}]}", false},
        {"{none: [{carries: ruby}]}", true},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *entry = g_strdup_printf("{item: opal, when: %s}", cases[i].condition);
        g_autoptr(stage_t) stage = den_with("", entry);
        puppet_t *ada = puppet_create(stage, "Ada");
        json_decref(stage_admin(stage, "set variable world won true"));
        json_decref(stage_admin(stage, "set variable world count 3"));
        json_decref(stage_admin(stage, "set variable player Ada quest.vole begun"));
        kill_vole(ada);
        cr_assert_eq(inspect_count(stage, "den", "opal"), cases[i].holds, "%s", cases[i].condition);
    }
}

Test(drops, each_container_of_a_kit_has_the_contents)
{
    g_autoptr(stage_t) stage = stage_new(
        "rules: {players: {carries: [{item: bag, quantity: 2, contents: [{item: ruby}]}]}}\n"
        "items: [{id: ruby, name: a ruby}, {id: bag, name: a bag, capacity: 5}]\n"
        "rooms: [{id: den}]\n");
    puppet_t *ada = puppet_create(stage, "Ada");
    assert_contains(puppet_do(ada, "get ruby from 1.bag"), "You get a ruby");
    assert_contains(puppet_do(ada, "get ruby from 2.bag"), "You get a ruby");
}
