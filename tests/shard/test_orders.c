/* The operator's commands that change rooms, players and the world. */
#include "actors/orders.h"
#include "messages/admin/requests.h"
#include "messages/record.h"
#include "tests/shard/farm.h"
#include "tests/support/puppet.h"
#include "tests/support/suite.h"

TestSuite(orders, .timeout = TEST_TIMEOUT_S);

static json_int_t count_alive(stage_t *stage, const char *group)
{
    g_autoptr(json_t) barn = farm_ask(stage, "room", "state room barn");
    return json_count(farm_row(barn, "spawns", "id", group), "alive_count");
}

static size_t count_carried(stage_t *stage)
{
    g_autoptr(json_t) ada = farm_ask(stage, "entity", "state entity ada");
    return json_array_size(json_object_get(ada, "contents"));
}

static void assert_field(stage_t *stage, const char *body, const char *command, const char *key,
                         const char *expected)
{
    g_autoptr(json_t) report = farm_ask(stage, body, command);
    g_autofree char *found = json_dumps(json_object_get(report, key), JSON_ENCODE_ANY);
    cr_assert_str_eq(g_strdelimit(found, "\"", '\''), expected, "%s is %s", key, found);
}

Test(orders, spawn_now_makes_one_at_a_time_up_to_the_cap)
{
    g_autoptr(stage_t) stage = stage_new(FARM);
    for (int alive = 1; alive <= 3; alive++) {
        g_autoptr(json_t) spawned = farm_ask(stage, "spawned", "spawn now rats");
        stage_crash(stage, NULL);
        g_autoptr(json_t) barn = farm_ask(stage, "room", "state room barn");
        const json_t *rat = farm_row(barn, "entities", "id", farm_text(spawned, "id"));
        cr_assert_str_eq(farm_text(rat, "template"), "rat");
        cr_assert_eq(count_alive(stage, "rats"), alive);
    }
    farm_expect(stage, "spawn now rats", "full", "at its cap: 3 alive");
    g_autoptr(audit_report_t) audit = stage_audit(stage);
    cr_assert_eq(audit->creatures, 4);
}

Test(orders, spawn_now_overrides_a_condition_and_players_see_it)
{
    g_autoptr(stage_t) stage = stage_new(FARM);
    puppet_t *ada = puppet_create(stage, "Ada");
    assert_lacks(puppet_do(ada, "north"), "fox");
    farm_expect(stage, "spawn now foxes", "ok", NULL);
    assert_contains(puppet_read(ada), "A fox arrives.");
}

Test(orders, reset_room_renews_the_seed_and_the_loot_and_keeps_to_the_caps)
{
    g_autoptr(stage_t) stage = stage_new(FARM);
    puppet_t *ada = puppet_create(stage, "Ada");
    puppet_do(ada, "east");
    puppet_do(ada, "get egg");
    g_autoptr(json_t) before = farm_ask(stage, "room", "state room wood");
    farm_expect(stage, "reset room wood", "ok", NULL);
    farm_expect(stage, "reset room wood", "ok", NULL);
    g_autoptr(audit_report_t) audit = stage_audit(stage);
    g_autoptr(json_t) after = farm_ask(stage, "room", "state room wood");
    cr_assert_neq(json_count(after, "seed"), json_count(before, "seed"));
    cr_assert_eq(json_count(after, "resets"), 3);
    cr_assert_eq(audit->items, 2);
    cr_assert_eq(audit->creatures, 2);
}

Test(orders, give_tells_the_player_and_the_ledger)
{
    g_autoptr(stage_t) stage = stage_new(FARM);
    puppet_t *ada = puppet_create(stage, "Ada");
    farm_expect(stage, "give rake to Ada", "ok", NULL);
    cr_assert_str_eq(puppet_read(ada), "An operator gives you a rake.\n");
    farm_expect(stage, "give ada penny 5", "ok", NULL);
    farm_expect(stage, "give 7 penny to @ada", "ok", NULL);
    assert_contains(puppet_read(ada), "An operator gives you a penny (x7).\n");
    assert_contains(puppet_do(ada, "inventory"), "(x12)");
    g_autoptr(json_t) history = farm_ask(stage, "history", "history yard#1");
    cr_assert_str_eq(farm_text(farm_row(history, "entries", "cause", "grant"), "holder"), "@ada");
}

Test(orders, give_reaches_a_sleeper_and_outlives_a_crash)
{
    g_autoptr(stage_t) stage = stage_new(FARM);
    puppet_t *ada = puppet_create(stage, "Ada");
    puppet_do(ada, "east");
    puppet_do(ada, "quit");
    farm_expect(stage, "give ada rake", "ok", NULL);
    audit_report_free(stage_audit(stage));
    assert_contains(puppet_do(puppet_connect(stage, "Ada"), "inventory"), "a rake");
}

Test(orders, give_is_refused_whole_past_the_carrying_limit)
{
    g_autoptr(stage_t) stage = stage_new(FARM);
    puppet_create(stage, "Ada");
    farm_expect(stage, "give ada egg 498", "ok", NULL);
    farm_expect(stage, "give ada egg 3", "full", "space for 2 more");
    farm_expect(stage, "give ada penny 4294967295", "full", "space for 2 more");
    farm_expect(stage, "give ada egg 0", "bad_request", "at least 1");
    cr_assert_eq(count_carried(stage), 498);
    farm_expect(stage, "give ada egg 2", "ok", NULL);
}

Test(orders, an_unknown_name_is_refused_with_the_nearest)
{
    g_autoptr(stage_t) stage = stage_new(FARM);
    farm_expect(stage, "spawn now foxs", "not_found", "no spawn group foxs. Did you mean foxes?");
    farm_expect(stage, "spawn now dragons", "not_found", "`state room ID` lists");
    farm_expect(stage, "reset room barnn", "not_found", "Did you mean barn?");
    farm_expect(stage, "state room barnn", "not_found", "Did you mean barn?");
    farm_expect(stage, "flag room moon safe on", "not_found", "no room moon");
    farm_expect(stage, "set variable room moon a 1", "not_found", "no room moon");
    farm_expect(stage, "give ada peny", "not_found", "Did you mean penny?");
    farm_expect(stage, "give zed egg", "not_found", "Nobody has the name zed");
    farm_expect(stage, "set variable player zed a 1", "not_found", "Nobody has the name zed");
    farm_expect(stage, "set time noon", "bad_request", "08:00");
}

Test(orders, operands_that_do_not_fit_are_answered_with_the_usage)
{
    static const char *const lines[] = {"give ada",
                                        "give a b c d",
                                        "flag room yard safe",
                                        "flag room yard safe maybe",
                                        "set variable world",
                                        "set variable room yard",
                                        "set variable zone farm a"};
    g_autoptr(arena_t) arena = arena_new();
    for (size_t i = 0; i < G_N_ELEMENTS(lines); i++) {
        g_auto(GStrv) words = g_strsplit(lines[i], " ", -1);
        g_autoptr(GError) error = NULL;
        cr_assert_null(request_from_words(words, arena, &error), "%s", lines[i]);
        assert_contains(error->message, "the command is: ");
    }
}

Test(orders, a_flag_is_stored_and_takes_effect)
{
    g_autoptr(stage_t) stage = stage_new(FARM);
    farm_expect(stage, "flag room yard Storage on", "ok", NULL);
    farm_expect(stage, "flag room yard on-fire on", "ok", NULL);
    stage_crash(stage, NULL);
    assert_field(stage, "room", "state room yard", "flags", "['no_wander', 'storage', 'on_fire']");

    puppet_t *ada = puppet_create(stage, "Ada");
    farm_expect(stage, "give ada rake", "ok", NULL);
    farm_expect(stage, "give ada egg", "ok", NULL);
    puppet_do(ada, "drop rake");
    farm_expect(stage, "flag room yard storage off", "ok", NULL);
    puppet_do(ada, "drop egg");
    g_autoptr(json_t) yard = farm_ask(stage, "room", "state room yard");
    cr_assert_null(
        json_object_get(farm_row(yard, "entities", "template", "rake"), "expires_at_ms"));
    cr_assert_gt(json_count(farm_row(yard, "entities", "template", "egg"), "expires_at_ms"),
                 stage_now_ms(stage));
}

Test(orders, flags_are_short_words_of_a_bounded_number)
{
    g_autoptr(stage_t) stage = stage_new(FARM);
    farm_expect(stage, "flag room yard no_wander off", "bad_request", "world's files");
    farm_expect(stage, "flag room yard a;b on", "bad_request", "is a word");
    farm_expect(stage, "flag room yard abcdefghijklmnopqrstuvwxyz0123456 on", "bad_request", "32");
    for (int i = 0; i < 64; i++) {
        g_autofree char *command = g_strdup_printf("flag room yard f%d on", i);
        farm_expect(stage, command, "ok", NULL);
    }
    farm_expect(stage, "flag room yard f0 on", "ok", NULL);
    farm_expect(stage, "flag room yard safe on", "bad_request", "at most 64");
}

Test(orders, variables_keep_their_types_in_each_scope_until_unset)
{
    g_autoptr(stage_t) stage = stage_new(FARM);
    puppet_do(puppet_create(stage, "Ada"), "quit");
    farm_expect(stage, "set variable room wood lit true", "ok", NULL);
    farm_expect(stage, "set variable room wood depth 1.5", "ok", NULL);
    farm_expect(stage, "set variable player Ada debt -3", "ok", NULL);
    farm_expect(stage, "set variable player Ada pin \"12\"", "ok", NULL);
    farm_expect(stage, "set variable world motto dig for victory", "ok", NULL);
    stage_crash(stage, NULL);
    assert_field(stage, "room", "state room wood", "variables",
                 "[{'key': 'lit', 'flag': true}, {'key': 'depth', 'real': 1.5}]");
    assert_field(stage, "entity", "state entity ada", "variables",
                 "[{'key': 'debt', 'integer': -3}, {'key': 'pin', 'text': '12'}]");
    assert_field(stage, "world", "state world", "variables",
                 "[{'key': 'motto', 'text': 'dig for victory'}]");
    farm_expect(stage, "set variable room wood lit", "ok", NULL);
    assert_field(stage, "room", "state room wood", "variables", "[{'key': 'depth', 'real': 1.5}]");

    g_autofree char *long_one = g_strdup_printf("set variable room wood a x%01024d", 0);
    farm_expect(stage, long_one, "bad_request", "at most 1024 bytes");
}

Test(orders, the_next_command_meets_a_world_variable_and_the_new_time)
{
    g_autoptr(stage_t) stage = stage_new(FARM);
    farm_expect(stage, "set variable world foxes loose", "ok", NULL);
    farm_expect(stage, "reset room barn", "ok", NULL);
    cr_assert_eq(count_alive(stage, "foxes"), 1);
    farm_expect(stage, "set time 21:30", "ok", NULL);
    g_autoptr(json_t) world = farm_ask(stage, "world", "state world");
    cr_assert_eq(json_count(json_object_get(world, "time"), "hour"), 21);
}

/* --- Repeats. --- */

static void give_one_of_each_order(stage_t *stage)
{
    farm_expect(stage, "reset room barn", "ok", NULL);
    farm_expect(stage, "spawn now rats", "ok", NULL);
    farm_expect(stage, "give ada egg", "ok", NULL);
    farm_expect(stage, "flag room barn safe on", "ok", NULL);
    farm_expect(stage, "set variable room barn a 1", "ok", NULL);
    farm_expect(stage, "set variable player ada a 1", "ok", NULL);
    farm_expect(stage, "set variable world a 1", "ok", NULL);
}

static void assert_each_obeyed_once(stage_t *stage)
{
    assert_field(stage, "room", "state room barn", "resets", "1");
    cr_assert_eq(count_alive(stage, "rats"), 2);
    cr_assert_eq(count_carried(stage), 1);
}

static bool is_order(const Warren__Envelope *envelope)
{
    return envelope->body_case == WARREN__ENVELOPE__BODY_ADMIN_REQUEST &&
           envelope->admin_request->has_order;
}

static fate_t double_orders(const Warren__Envelope *envelope, G_GNUC_UNUSED void *context)
{
    return is_order(envelope) ? FATE_DOUBLE : FATE_DELIVER;
}

static fate_t copy_orders(const Warren__Envelope *envelope, void *copies)
{
    if (is_order(envelope)) {
        g_ptr_array_add(copies, record_copy(&envelope->base));
    }
    return FATE_DELIVER;
}

Test(orders, an_order_that_comes_twice_is_obeyed_once)
{
    g_autoptr(stage_t) stage = stage_new(FARM);
    puppet_create(stage, "Ada");
    stage_filter(stage, double_orders, NULL);
    give_one_of_each_order(stage);
    assert_each_obeyed_once(stage);
}

Test(orders, a_late_repeat_changes_nothing_after_a_crash_and_many_other_orders)
{
    g_autoptr(stage_t) stage = stage_new(FARM);
    g_autoptr(GPtrArray) copies = g_ptr_array_new_with_free_func(record_free);
    puppet_create(stage, "Ada");
    stage_filter(stage, copy_orders, copies);
    give_one_of_each_order(stage);
    stage_filter(stage, NULL, NULL);
    for (int i = 0; i < 20; i++) {
        farm_expect(stage, "flag room barn safe off", "ok", NULL);
        farm_expect(stage, "set variable room barn a", "ok", NULL);
        farm_expect(stage, "set variable player ada a", "ok", NULL);
        farm_expect(stage, "set variable world a", "ok", NULL);
    }
    stage_crash(stage, NULL);
    cr_assert_eq(copies->len, 7);
    for (guint i = 0; i < copies->len; i++) {
        stage_inject_envelope(stage, copies->pdata[i]);
    }
    stage_advance(stage, 1000);
    assert_each_obeyed_once(stage);
    assert_field(stage, "room", "state room barn", "flags", "[]");
    assert_field(stage, "room", "state room barn", "variables", "[]");
    assert_field(stage, "entity", "state entity ada", "variables", "[]");
    assert_field(stage, "world", "state world", "variables", "[]");
}

static fate_t lose_first_spawn_reply(const Warren__Envelope *envelope, void *context)
{
    char **id = context;
    if (*id != NULL || envelope->body_case != WARREN__ENVELOPE__BODY_ADMIN_REPLY) {
        return FATE_DELIVER;
    }
    *id = g_strdup(envelope->admin_reply->spawned->id);
    return FATE_DROP;
}

Test(orders, a_repeated_spawn_names_the_same_creature_even_at_the_cap)
{
    g_autoptr(stage_t) stage = stage_new(FARM);
    g_autofree char *id = NULL;
    stage_filter(stage, lose_first_spawn_reply, &id);
    g_autoptr(json_t) spawned = farm_ask(stage, "spawned", "spawn now owner");
    cr_assert_str_eq(farm_text(spawned, "id"), id);
}

Test(orders, a_record_forgets_orders_that_can_no_longer_be_repeated)
{
    g_autofree uint64_t *orders = NULL;
    size_t count = 0;
    for (uint64_t order = 1; order <= 5000; order++) {
        orders_add(&orders, &count, order);
    }
    cr_assert_eq(count, 4096);
    orders_add(&orders, &count, UINT64_C(60000) << ORDERS_CLOCK_SHIFT);
    cr_assert_eq(count, 16);
    cr_assert(orders_has(orders, count, 5000));
}
