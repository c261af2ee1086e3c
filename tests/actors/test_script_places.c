/* Scripts in the rooms that players build, and on the ways out that are not exits. */
#include "tests/support/play.h"
#include "tests/support/theatre.h"

enum {
    TRIP_MS = 10000
};

static const char WORLD[] =
    "world: {start: hall}\n"
    "rules: {estates: {visit_from: anywhere}}\n"
    "zones: [{id: near, shard: 0}, {id: far, shard: 1}]\n"
    "objects: [{id: booth, name: a booth, behavior: teleport}]\n"
    "room_templates: [{id: den, script: thing.lua, exits: [{direction: out, to: hall}]}]\n"
    "rooms:\n"
    "- {id: hall, zone: near, script: hall.lua, objects: [{id: a, template: booth, pair: b}]}\n"
    "- {id: yard, name: The Yard, zone: far, objects: [{id: b, template: booth}]}\n";

/* Counts in `tries` each leaving that stands. */
#define GUARD                                                            \
    "function on_leave(player)\n"                                        \
    "  player.set('tries', player.get('tries', 0) + 1)\n"                \
    "  if not player.get('bowed') then return false, 'Bow first.' end\n" \
    "end\n" VERB("bow", "player.set('bowed', true) room.emit(player.get('tries', 0))")

TestSuite(script_places, .timeout = TEST_TIMEOUT_S);

static stage_t *open_with(playbill_t scripts)
{
    stage_t *stage = theatre_open(scripts);
    stage_crash(stage, WORLD);
    return stage;
}

Test(script_places, each_room_built_from_a_template_runs_its_script_with_its_own_variables)
{
    g_autoptr(stage_t) stage = open_with(
        (playbill_t){.thing = "function on_enter() room.set('n', room.get('n', 0) + 1) end\n" VERB(
                         "show", "room.emit(room.id .. ' ' .. room.get('n'))")});
    puppet_t *ada = puppet_create(stage, "ada");
    puppet_t *bo = puppet_create(stage, "bo");
    play_ok(ada, "build den");
    play_ok(bo, "build den");
    play_ok(ada, "home");
    play_ok(bo, "visit ada");
    assert_contains(play_ok(bo, "show"), "ada~1 2\n");
    play_ok(bo, "home");
    cr_assert_str_eq(play_ok(bo, "show"), "bo~1 1\n");
    stage_crash(stage, NULL);
    cr_assert_str_eq(play_ok(puppet_connect(stage, "bo"), "show"), "bo~1 2\n");
}

Test(script_places, a_visit_can_be_vetoed)
{
    g_autoptr(stage_t) stage = open_with((playbill_t){.hall = GUARD});
    puppet_t *ada = puppet_create(stage, "ada");
    play_ok(puppet_create(stage, "bo"), "build den");
    play_refused(ada, "visit bo", "Bow first.");
    cr_assert_str_eq(play_ok(ada, "bow"), "0\n");
    play_ok(ada, "visit bo");
    play_ok(ada, "out");
    theatre_audit(stage);
}

Test(script_places, a_pad_can_be_vetoed_and_is_then_free)
{
    g_autoptr(stage_t) stage = open_with((playbill_t){.hall = GUARD});
    puppet_t *ada = puppet_create(stage, "ada");
    g_autoptr(GString) read = g_string_new(play_ok(ada, "use booth"));
    stage_advance(stage, TRIP_MS);
    g_string_append(read, puppet_read(ada));
    assert_contains(read->str, "Bow first.");
    assert_lacks(read->str, "The Yard");
    cr_assert_str_eq(play_ok(ada, "bow"), "0\n");
    play_ok(ada, "use booth");
    stage_advance(stage, TRIP_MS);
    assert_contains(play_ok(ada, "look"), "The Yard");
    theatre_audit(stage);
}
