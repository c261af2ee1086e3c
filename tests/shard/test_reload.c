/* The order `reload`: what it reports, and how it fails. */
#include "tests/support/isle.h"
#include "tests/support/puppet.h"
#include "tests/support/suite.h"

static stage_t *stage;
static puppet_t *ada;

static void set_up(void)
{
    stage = stage_new(ISLE);
    ada = puppet_create(stage, "Ada");
}

static void tear_down(void)
{
    stage_free(stage);
}

TestSuite(reload, .init = set_up, .fini = tear_down, .timeout = TEST_TIMEOUT_S);

/* The reply as JSON text, which is interned. */
static const char *reload_to(const char *world)
{
    g_autoptr(json_t) reply = stage_reload(stage, world);
    g_autofree char *text = json_dumps(reply, JSON_COMPACT);
    return g_intern_string(g_strdelimit(text, "\"", '\''));
}

static const char *reload_with(const char *old, const char *replacement)
{
    g_autofree char *world = isle_with(old, replacement);
    return reload_to(world);
}

Test(reload, a_comment_changes_nothing)
{
    const world_t *before = stage_world(stage);
    assert_contains(reload_with("items:", "# Things.\nitems:"), "'changed':false");
    cr_assert_eq(stage_world(stage), before);
}

Test(reload, it_counts_each_kind_and_names_the_first_ids)
{
    g_autoptr(GString) world = g_string_new(ISLE);
    g_string_replace(world, "a red ruby", "a pale ruby", 1);
    g_string_replace(world, "- {id: anvil,", "- {id: forge,", 1);
    g_string_replace(world, "item: anvil", "item: forge", 1);
    for (int i = 0; i < 12; i++) {
        g_string_append_printf(world, "- {id: r%d, zone: below}\n", i);
    }
    g_string_append(world, "rules: {players: {money: 3}}\n");
    const char *reply = reload_to(world->str);
    assert_contains(reply, "{'kind':'items','added':1,'changed':1,'removed':1,"
                           "'added_ids':['forge'],'changed_ids':['ruby'],'removed_ids':['anvil']}");
    assert_contains(reply, "'kind':'rooms','added':12,'changed':1,");
    assert_contains(reply, "'r8','r9'],'changed_ids':['hall']");
    assert_contains(reply, "'kind':'rules','added':0,'changed':1,'removed':0,");
    cr_assert_null(strstr(reply, "zones"));
}

Test(reload, a_script_counts_as_part_of_the_world)
{
    g_autofree char *world = isle_with("name: The Hall\n", "name: The Hall\n  script: hall.lua\n");
    stage_write(stage, "hall.lua", "function on_say() end\n");
    assert_contains(reload_to(world), "'kind':'scripts','added':1,");
    stage_write(stage, "hall.lua", "function on_enter() end\n");
    assert_contains(reload_to(world), "'changes':[{'kind':'scripts','added':0,'changed':1,");
    stage_write(stage, "hall.lua", "\nfunction on_enter(\n");
    assert_contains(reload_to(world), "hall.lua','line':");
    assert_contains(reload_to(ISLE), "'removed_ids':['hall.lua']");
}

Test(reload, a_bad_edit_gives_every_problem_and_changes_nothing)
{
    g_autoptr(GString) world = g_string_new(ISLE);
    g_string_replace(world, "The Hall", "The Ruin", 1);
    g_string_replace(world, "to: attic", "to: loft", 1);
    g_string_replace(world, "item: anvil", "item: forge", 1);
    const char *reply = reload_to(world->str);
    assert_contains(reply, "have 2 problems. Nothing has changed.");
    assert_contains(reply, "world.yaml','line':18,");
    assert_contains(reply, "world.yaml','line':25,");
    assert_contains(puppet_do(ada, "look"), "The Hall");
    assert_contains(reload_with("The Hall", "The Ruin"), "'changed':true");
}

Test(reload, gateways_get_the_new_name_and_greeting)
{
    reload_with("name: Isle", "name: Atoll, greeting: Mind the reef.");
    const char *greeting = puppet_open(stage, 1)->read;
    assert_contains(greeting, "Atoll");
    assert_contains(greeting, "Mind the reef.");
}

/* Loses the first copy of each step and of each answer to one, and doubles the second. */
static fate_t garble_steps(const Warren__Envelope *envelope, void *seen)
{
    if (g_str_has_prefix(envelope->to, "client:") || g_str_has_prefix(envelope->from, "client:") ||
        !g_str_has_prefix(envelope->from, "desk:")) {
        return FATE_DELIVER;
    }
    bool is_request = envelope->body_case == WARREN__ENVELOPE__BODY_ADMIN_REQUEST;
    uint64_t id = is_request ? envelope->admin_request->id : envelope->admin_reply->id;
    char *key = g_strdup_printf("%s %d %" G_GUINT64_FORMAT, envelope->to, is_request, id);
    return g_hash_table_add(seen, key) ? FATE_DROP : FATE_DOUBLE;
}

Test(reload, lost_and_repeated_steps_only_delay_it)
{
    g_autoptr(GHashTable) seen = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    stage_filter(stage, garble_steps, seen);
    assert_contains(reload_with("The Hall", "The Ruin"), "'changed_ids':['hall']");
    stage_release(stage);
    assert_contains(puppet_read(ada), "The Ruin");
}

Test(reload, another_desks_reload_keeps_it_out_until_that_desk_falls_silent)
{
    Warren__ReloadStep step = WARREN__RELOAD_STEP__INIT;
    step.kind = WARREN__RELOAD_STEP__KIND__READ;
    Warren__AdminRequest request = WARREN__ADMIN_REQUEST__INIT;
    request.body_case = WARREN__ADMIN_REQUEST__BODY_RELOAD_STEP;
    request.reload_step = &step;
    stage_begin_request(stage, &request);
    json_decref(stage_await_admin(stage));

    assert_contains(reload_with("The Hall", "The Ruin"), "Another reload is under way.");
    stage_advance(stage, 10000);
    assert_contains(reload_with("The Hall", "The Ruin"), "'changed':true");
}
