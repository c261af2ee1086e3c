#include "messages/codec.h"
#include "tests/support/inspect.h"
#include "tests/support/puppet.h"
#include "tests/support/suite.h"

enum {
    SECOND_MS = 1000,
    MINUTE_MS = 60 * SECOND_MS,
    HOUR_MS = 60 * MINUTE_MS,
};

static const char BURROW[] =
    "world: {start: gate, seed: 7}\n"
    "zones: [{id: top, shard: 0}, {id: deep, shard: 1}]\n"
    "items: [{id: ruby}, {id: opal}, {id: jet}, {id: club, weapon: {damage: 1}}]\n"
    "loot_tables:\n"
    "- {id: gems, entries: [{item: ruby}, {item: opal}, {item: jet},\n"
    "                       {currency: coin, min: 1, max: 1000}]}\n"
    "creatures:\n"
    "- {id: vole, name: a vole, hp: 1, dodge: 0, accuracy: 0, flee_at: 0}\n"
    "- {id: mole, name: a mole, hp: 1-100000, role: brute, tier: 2,\n"
    "   carries: [{item: club, equipped: true}]}\n"
    "- {id: elder, name: the elder, npc: true}\n"
    "rooms:\n"
    "- id: gate\n"
    "  zone: top\n"
    "  exits: [{direction: down, to: nest}, {direction: east, to: hoard},\n"
    "          {direction: west, to: shrine}]\n"
    "- id: nest\n"
    "  zone: deep\n"
    "  exits: [{direction: up, to: gate}]\n"
    "  spawns: [{id: voles, creature: vole, max_alive: 2, cooldown: 2m}]\n"
    "- id: hoard\n"
    "  zone: deep\n"
    "  reset_every: 1m\n"
    "  exits: [{direction: west, to: gate}]\n"
    "  spawns: [{id: moles, creature: mole, max_alive: 3, at_once: 3}, {creature: elder}]\n"
    "  loot: [{id: heap, table: gems, quantity: 6}]\n"
    "- id: shrine\n"
    "  zone: top\n"
    "  exits: [{direction: east, to: gate}]\n"
    "  spawns:\n"
    "  - {creature: vole, when: {variable: open}}\n"
    "  - {creature: mole, chance: 0}\n"
    "  loot: [{id: offering, item: ruby, cooldown: 5m}]\n";

TestSuite(spawns, .timeout = TEST_TIMEOUT_S);

static puppet_t *ada_goes(stage_t *stage, const char *direction)
{
    puppet_t *ada = puppet_create(stage, "Ada");
    puppet_do(ada, "%s", direction);
    return ada;
}

static json_int_t room_number(stage_t *stage, const char *room, const char *key)
{
    g_autoptr(json_t) state = inspect_room(stage, room);
    return json_count(state, key);
}

static json_int_t group_number(stage_t *stage, const char *room, const char *list, const char *key)
{
    g_autoptr(json_t) state = inspect_room(stage, room);
    return json_count(json_array_get(json_object_get(state, list), 0), key);
}

static void kill_vole(puppet_t *ada)
{
    json_int_t alive = inspect_count(ada->stage, "nest", "vole");
    puppet_do(ada, "attack vole");
    while (inspect_count(ada->stage, "nest", "vole") == alive) {
        stage_advance(ada->stage, SECOND_MS);
    }
}

/* The templates, quantities and health of all that the hoard holds. */
static char *describe_hoard(stage_t *stage)
{
    g_autoptr(json_t) state = inspect_room(stage, "hoard");
    json_t *entities = json_object_get(state, "entities");
    json_array_remove(entities, 0);
    for (size_t i = 0; i < json_array_size(entities); i++) {
        json_object_del(json_array_get(entities, i), "id");
    }
    return json_dumps(entities, 0);
}

Test(spawns, a_room_has_no_state_until_a_player_enters)
{
    g_autoptr(stage_t) stage = stage_new(BURROW);
    puppet_t *ada = puppet_create(stage, "Ada");
    stage_advance(stage, 5 * MINUTE_MS);
    g_autoptr(json_t) before = inspect_room(stage, "nest");
    cr_assert_null(json_object_get(before, "created_at_ms"));
    cr_assert_eq(json_count(before, "version"), 0);
    cr_assert_eq(json_array_size(json_object_get(before, "entities")), 0);

    puppet_do(ada, "down");
    cr_assert_eq(room_number(stage, "nest", "created_at_ms"), stage_now_ms(stage));
    cr_assert_eq(room_number(stage, "nest", "seed"), json_count(before, "seed"));
}

Test(spawns, a_room_keeps_its_seed_times_and_version_over_a_restart)
{
    g_autoptr(stage_t) stage = stage_new(BURROW);
    puppet_t *ada = ada_goes(stage, "down");
    int64_t entered_ms = stage_now_ms(stage);
    json_int_t seed = room_number(stage, "nest", "seed");
    json_int_t version = room_number(stage, "nest", "version");
    stage_advance(stage, 10 * SECOND_MS);
    puppet_do(ada, "up");
    int64_t left_ms = stage_now_ms(stage);
    stage_crash(stage, NULL);

    g_autoptr(json_t) state = inspect_room(stage, "nest");
    cr_assert_eq(json_count(state, "seed"), seed);
    cr_assert_eq(json_count(state, "last_reset_at_ms"), entered_ms);
    cr_assert_eq(json_count(state, "next_reset_at_ms"), entered_ms + HOUR_MS);
    cr_assert_eq(json_count(state, "last_active_at_ms"), left_ms);
    cr_assert_gt(json_count(state, "version"), version);
}

Test(spawns, are_in_the_first_view_of_the_player_who_enters)
{
    g_autoptr(stage_t) stage = stage_new(BURROW);
    const char *view = puppet_do(puppet_create(stage, "Ada"), "down");
    assert_contains(view, "vole");
    assert_lacks(view, "arrives");
}

Test(spawns, each_is_an_instance_with_its_own_id_figures_and_position)
{
    g_autoptr(stage_t) stage = stage_new(BURROW);
    ada_goes(stage, "east");
    g_auto(GStrv) moles = inspect_ids(stage, "hoard", "mole");
    cr_assert_eq(g_strv_length(moles), 3);
    g_autoptr(json_t) first = inspect_entity(stage, moles[0]);
    g_autoptr(json_t) second = inspect_entity(stage, moles[1]);
    cr_assert_neq(json_count(first, "hp_max"), json_count(second, "hp_max"));
    cr_assert_eq(json_count(first, "tier"), 2);
    cr_assert_eq(json_count(first, "created_at_ms"), stage_now_ms(stage));
    cr_assert_str_eq(json_string_value(json_object_get(first, "kind")), "creature");
    cr_assert_str_eq(json_string_value(json_object_get(first, "role")), "brute");
    cr_assert_str_eq(json_string_value(json_object_get(first, "room")), "hoard");
    cr_assert_str_eq(json_string_value(json_object_get(first, "spawn_id")), "moles");
    cr_assert_eq(json_array_size(json_object_get(first, "contents")), 1);

    g_auto(GStrv) elders = inspect_ids(stage, "hoard", "elder");
    g_autoptr(json_t) elder = inspect_entity(stage, elders[0]);
    cr_assert_str_eq(json_string_value(json_object_get(elder, "kind")), "npc");
}

Test(spawns, one_comes_per_cooldown_up_to_the_cap)
{
    g_autoptr(stage_t) stage = stage_new(BURROW);
    puppet_t *ada = ada_goes(stage, "down");
    cr_assert_eq(group_number(stage, "nest", "spawns", "next_spawn_at_ms"),
                 group_number(stage, "nest", "spawns", "last_spawn_at_ms") + 2L * MINUTE_MS);
    stage_advance(stage, 2 * MINUTE_MS - 1);
    puppet_do(ada, "look");
    cr_assert_eq(inspect_count(stage, "nest", "vole"), 1);
    stage_advance(stage, MINUTE_MS);
    assert_contains(puppet_read(ada), "A vole arrives.");
    stage_advance(stage, 10 * MINUTE_MS);
    cr_assert_eq(inspect_count(stage, "nest", "vole"), 2);
    cr_assert_eq(group_number(stage, "nest", "spawns", "alive_count"), 2);
}

Test(spawns, a_death_lowers_the_count_and_leaves_the_cooldown_running)
{
    g_autoptr(stage_t) stage = stage_new(BURROW);
    puppet_t *ada = ada_goes(stage, "down");
    json_int_t next_ms = group_number(stage, "nest", "spawns", "next_spawn_at_ms");
    kill_vole(ada);
    stage_crash(stage, NULL);
    puppet_connect(stage, "Ada");
    cr_assert_eq(group_number(stage, "nest", "spawns", "alive_count"), 0);
    cr_assert_eq(group_number(stage, "nest", "spawns", "next_spawn_at_ms"), next_ms);
    cr_assert_eq(inspect_count(stage, "nest", "vole"), 0);
}

Test(spawns, nothing_spawns_where_no_player_is)
{
    g_autoptr(stage_t) stage = stage_new(BURROW);
    puppet_t *ada = ada_goes(stage, "down");
    puppet_do(ada, "up");
    stage_advance(stage, 9 * MINUTE_MS);
    cr_assert_eq(inspect_count(stage, "nest", "vole"), 1);
    puppet_do(ada, "down");
    cr_assert_eq(inspect_count(stage, "nest", "vole"), 2);
}

Test(spawns, players_who_enter_together_cause_one_spawn_and_all_see_it)
{
    enum {
        CROWD = 50
    };
    g_autoptr(stage_t) stage = stage_new(BURROW);
    puppet_t *crowd[CROWD];
    for (size_t i = 0; i < CROWD; i++) {
        g_autofree char *name = g_strdup_printf("p%zu", i);
        crowd[i] = puppet_create_at(stage, i % STAGE_GATEWAYS, name);
    }
    for (size_t i = 0; i < CROWD; i++) {
        puppet_type(crowd[i], "down");
    }
    stage_settle(stage);
    cr_assert_eq(inspect_count(stage, "nest", "vole"), 1);
    for (size_t i = 0; i < CROWD; i++) {
        assert_contains(puppet_read(crowd[i]), "vole");
    }
}

Test(spawns, a_reset_renews_the_seed_and_duplicates_nothing_alive)
{
    g_autoptr(stage_t) stage = stage_new(BURROW);
    ada_goes(stage, "east");
    g_auto(GStrv) moles = inspect_ids(stage, "hoard", "mole");
    g_autofree char *first = describe_hoard(stage);
    json_int_t seed = room_number(stage, "hoard", "seed");
    stage_advance(stage, 20 * MINUTE_MS);

    cr_assert_eq(room_number(stage, "hoard", "resets"), 21);
    cr_assert_neq(room_number(stage, "hoard", "seed"), seed);
    g_auto(GStrv) later = inspect_ids(stage, "hoard", "mole");
    cr_assert(g_strv_equal((const char *const *)moles, (const char *const *)later));
    g_autofree char *last = describe_hoard(stage);
    cr_assert_str_eq(last, first);
}

Test(spawns, the_same_seed_gives_the_same_creatures_and_loot_whatever_came_before)
{
    g_autoptr(stage_t) direct = stage_new(BURROW);
    ada_goes(direct, "east");
    g_autofree char *expected = describe_hoard(direct);

    g_autoptr(stage_t) roundabout = stage_new(BURROW);
    puppet_t *ada = ada_goes(roundabout, "down");
    kill_vole(ada);
    puppet_do(ada, "up");
    puppet_do(ada, "east");
    g_autofree char *again = describe_hoard(roundabout);
    cr_assert_str_eq(again, expected);

    g_autoptr(GString) reseeded = g_string_new(BURROW);
    g_string_replace(reseeded, "seed: 7", "seed: 8", 1);
    g_autoptr(stage_t) other = stage_new(reseeded->str);
    ada_goes(other, "east");
    g_autofree char *different = describe_hoard(other);
    cr_assert_str_neq(different, expected);
}

Test(spawns, a_group_waits_for_its_condition_and_obeys_its_chance)
{
    g_autoptr(stage_t) stage = stage_new(BURROW);
    puppet_t *ada = ada_goes(stage, "west");
    cr_assert_eq(inspect_count(stage, "shrine", "vole"), 0);
    json_decref(stage_admin(stage, "set variable world open true"));
    stage_advance(stage, MINUTE_MS);
    assert_contains(puppet_read(ada), "A vole arrives.");
    cr_assert_eq(inspect_count(stage, "shrine", "mole"), 0);
}

Test(spawns, a_loot_group_with_a_cooldown_rolls_again_within_the_window)
{
    g_autoptr(stage_t) stage = stage_new(BURROW);
    puppet_t *ada = ada_goes(stage, "west");
    cr_assert_eq(group_number(stage, "shrine", "loot", "next_roll_at_ms"),
                 group_number(stage, "shrine", "loot", "last_roll_at_ms") + 5L * MINUTE_MS);
    puppet_do(ada, "get ruby");
    stage_advance(stage, 4 * MINUTE_MS);
    cr_assert_eq(inspect_count(stage, "shrine", "ruby"), 0);
    stage_advance(stage, 20 * MINUTE_MS);
    cr_assert_eq(inspect_count(stage, "shrine", "ruby"), 1);
}

Test(spawns, creatures_whose_template_has_gone_do_no_harm_and_are_cleaned_away)
{
    g_autoptr(stage_t) stage = stage_new(BURROW);
    ada_goes(stage, "down");
    g_autoptr(GString) renamed = g_string_new(BURROW);
    g_string_replace(renamed, "vole", "shrew", 0);
    stage_crash(stage, renamed->str);
    puppet_t *ada = puppet_connect(stage, "Ada");
    assert_contains(puppet_do(ada, "look vole"), "vole");
    puppet_do(ada, "up");
    stage_advance(stage, 11 * MINUTE_MS);
    cr_assert_eq(inspect_count(stage, "nest", "vole"), 0);
    cr_assert_eq(inspect_count(stage, "nest", "shrew"), 1);
    audit_report_free(stage_audit(stage));
}

Test(spawns, play_leaves_the_templates_as_they_were)
{
    g_autoptr(stage_t) stage = stage_new(BURROW);
    const Warren__WorldFile *content = world_content(stage_world(stage));
    g_autoptr(GByteArray) before = g_byte_array_new();
    codec_pack(before, &content->base);
    puppet_t *ada = ada_goes(stage, "down");
    kill_vole(ada);
    puppet_do(ada, "up");
    puppet_do(ada, "east");
    puppet_do(ada, "get all");
    stage_advance(stage, 5 * MINUTE_MS);

    g_autoptr(GByteArray) after = g_byte_array_new();
    codec_pack(after, &content->base);
    cr_assert_eq(after->len, before->len);
    cr_assert_arr_eq(after->data, before->data, before->len);
}
