#include "tests/support/play.h"
#include "tests/support/theatre.h"

enum {
    SECOND_MS = 1000,
    MINUTE_MS = 60000,
    PILE_POSTS = 128, /* Of 32 letters each. */
};

TestSuite(script_timers, .timeout = TEST_TIMEOUT_S);

static void assert_only_entry(const json_t *owner, const char *list, const char *field,
                              const char *value)
{
    const json_t *entries = json_object_get(owner, list);
    cr_assert_eq(json_array_size(entries), 1, "of %s", list);
    cr_assert_str_eq(json_string_value(json_object_get(json_array_get(entries, 0), field)), value);
}

#define COUNTS_TICKS                                                                        \
    "function on_timer(name, missed) self.set('n', self.get('n', 0) + 1) "                  \
    "self.set('missed', missed) end\n" VERB("show", "room.emit(self.get('n', 0) .. '/' .. " \
                                                    "self.get('missed', 0))")

Test(script_timers, one_fires_once_a_period_across_crashes_and_moves_with_nobody_there)
{
    g_autoptr(stage_t) stage =
        theatre_open((playbill_t){.hall = COUNTS_TICKS VERB("wind", "room.every('tick', '10m')")});
    puppet_do(puppet_create(stage, "ada"), "wind");
    stage_crash(stage, NULL);
    stage_advance(stage, 15 * MINUTE_MS);
    cr_assert_eq(stage_stat(stage, "workers", "rooms_loaded"), 0);
    json_decref(stage_admin(stage, "move room hall 1"));
    stage_advance(stage, 10 * MINUTE_MS);
    stage_crash(stage, NULL);
    stage_advance(stage, 10 * MINUTE_MS);
    cr_assert_str_eq(puppet_do(puppet_connect(stage, "ada"), "show"), "3/0\n");
    g_autoptr(json_t) room = inspect_room(stage, "hall");
    cr_assert_eq(json_array_size(json_object_get(room, "timers")), 1);
}

Test(script_timers, a_fast_one_waits_in_an_empty_room_and_counts_what_it_missed)
{
    g_autoptr(stage_t) stage =
        theatre_open((playbill_t){.hall = COUNTS_TICKS VERB("wind", "room.every('tick', 1)")});
    puppet_t *ada = puppet_create(stage, "ada");
    puppet_do(ada, "wind");
    stage_advance(stage, 2 * SECOND_MS + SECOND_MS / 2);
    puppet_do(ada, "east");
    stage_advance(stage, 10 * MINUTE_MS);
    puppet_do(ada, "west");
    cr_assert_str_eq(puppet_do(ada, "show"), "3/599\n");
}

Test(script_timers, one_that_sets_itself_again_slows_down_in_an_empty_room)
{
    g_autoptr(stage_t) stage = theatre_open((playbill_t){
        .hall = "function on_leave() room.after('t', 0.1) end\n"
                "function on_timer() room.set('n', room.get('n', 0) + 1) room.after('t', 0.1) end\n"
                "function on_enter() room.emit('n=' .. room.get('n', 0) .. '.') end"});
    puppet_t *ada = puppet_create(stage, "ada");
    puppet_do(ada, "east");
    stage_advance(stage, 2 * MINUTE_MS + 30 * SECOND_MS);
    assert_contains(puppet_do(ada, "west"), "n=103.");
}

Test(script_timers, one_keeps_its_beat_through_a_reload_and_calls_the_new_script)
{
    g_autoptr(stage_t) stage = theatre_open((playbill_t){
        .hall = "function on_timer() room.emit('old') end\n" VERB("wind", "room.every('t', 10)")});
    puppet_t *ada = puppet_create(stage, "ada");
    puppet_do(ada, "wind");
    stage_advance(stage, 15 * SECOND_MS);
    cr_assert_str_eq(puppet_read(ada), "old\n");
    stage_write(stage, "hall.lua", "function on_timer() room.emit('new') end");
    json_decref(stage_admin(stage, "reload"));
    stage_advance(stage, SECOND_MS);
    assert_lacks(puppet_read(ada), "new\n");
    stage_advance(stage, 15 * SECOND_MS);
    cr_assert_str_eq(puppet_read(ada), "new\nnew\n");
}

Test(script_timers, setting_replaces_and_cancelling_stops)
{
    g_autoptr(stage_t) stage = theatre_open(
        (playbill_t){.hall = COUNTS_TICKS VERB("wind", "room.after('a', 1) room.after('a', 2) "
                                                       "room.after('b', 1) room.cancel('b') "
                                                       "room.emit(room.time_left('a'))")});
    puppet_t *ada = puppet_create(stage, "ada");
    cr_assert_str_eq(puppet_do(ada, "wind"), "2.0\n");
    stage_advance(stage, 5 * SECOND_MS);
    cr_assert_str_eq(puppet_do(ada, "show"), "1/0\n");
}

Test(script_timers, a_carried_one_travels_and_waits_for_a_sleeper)
{
    g_autoptr(stage_t) stage = theatre_open(
        (playbill_t){.hall = VERB("wind", "player.give('lamp').after('out', 5)"),
                     .thing = "function on_timer(name) self.holder.emit(name .. room.id) end"});
    puppet_t *ada = puppet_create(stage, "ada");
    puppet_do(ada, "wind");
    puppet_do(ada, "east");
    stage_crash(stage, NULL);
    stage_advance(stage, MINUTE_MS);
    puppet_create(stage, "bo");
    assert_contains(puppet_connect(stage, "ada")->read, "outyard");
}

Test(script_timers, one_whose_hook_fails_is_spent)
{
    g_autoptr(stage_t) stage = theatre_open((playbill_t){
        .hall = "function on_timer() error('boom') end\n" VERB("wind", "room.after('t', 1)")
            VERB("show", "room.emit(tostring(room.time_left('t')))")});
    puppet_t *ada = puppet_create(stage, "ada");
    puppet_do(ada, "wind");
    stage_advance(stage, 2 * SECOND_MS);
    assert_contains(theatre_log(), "hall.lua:1: boom");
    cr_assert_str_eq(puppet_do(ada, "show"), "nil\n");
}

Test(script_timers, the_operator_sees_the_timers_and_variables_of_a_thing_and_a_player)
{
    g_autoptr(stage_t) stage = theatre_open((playbill_t){
        .hall = VERB("wind", "local lamp = room.give('lamp') lamp.every('flicker', 5) "
                             "lamp.set('oil', 'whale') player.set('trade', 'lighter')"),
        .thing = "function on_timer() end"});
    puppet_do(puppet_create(stage, "ada"), "wind");
    g_auto(GStrv) lamps = inspect_ids(stage, "hall", "lamp");
    g_autoptr(json_t) lamp = inspect_entity(stage, lamps[0]);
    assert_only_entry(lamp, "timers", "name", "flicker");
    assert_only_entry(lamp, "variables", "key", "oil");
    assert_only_entry(lamp, "variables", "text", "whale");
    g_autoptr(json_t) ada = inspect_entity(stage, "@ada");
    assert_only_entry(ada, "variables", "text", "lighter");
}

TestSuite(script_mail, .timeout = TEST_TIMEOUT_S);

Test(script_mail, comes_once_and_in_order_past_a_crash_and_a_failing_hook)
{
    g_autoptr(stage_t) stage = theatre_open((playbill_t){
        .hall = VERB("post", "for i = 1, 4 do room.mail('yard', 'n', {list = {i, 1.0}}) end"),
        .yard =
            "function on_mail(topic, data, from)\n"
            "  room.set('got', room.get('got', from) .. topic .. data.list[1] .. data.list[2])\n"
            "  assert(data.list[1] ~= 2)\n"
            "end\n"
            "function on_enter() room.emit(room.get('got')) end"});
    puppet_t *ada = puppet_create(stage, "ada");
    stage_doom(stage, WARREN__ENVELOPE__BODY_MAIL, FATE_DROP);
    puppet_do(ada, "post");
    stage_filter(stage, NULL, NULL);
    stage_crash(stage, NULL);
    stage_doom(stage, WARREN__ENVELOPE__BODY_MAIL, FATE_DOUBLE);
    stage_advance(stage, MINUTE_MS);
    assert_contains(puppet_do(puppet_connect(stage, "ada"), "east"), "halln11.0n31.0n41.0\n");
    theatre_audit(stage);
}

Test(script_mail, a_storm_blows_itself_out)
{
#define ANSWERS_TWICE "function on_mail(_, _, from) room.mail(from, 'a') room.mail(from, 'b') end\n"
    g_autoptr(stage_t) stage = theatre_open((playbill_t){
        .hall = ANSWERS_TWICE VERB("post", "room.mail('yard', 'a')"), .yard = ANSWERS_TWICE});
    puppet_do(puppet_create(stage, "ada"), "post");
    stage_advance(stage, MINUTE_MS);
    assert_contains(theatre_log(), "answer each other for ever");
    theatre_audit(stage);
}

Test(script_mail, is_refused_while_it_piles_up_and_none_is_lost)
{
    g_autoptr(stage_t) stage = theatre_open((playbill_t){
        .hall = VERB("post", "player.set('sent', player.get('sent', 0) + 32) "
                             "for i = 1, 32 do room.mail('yard', 'n') end"),
        .yard = "function on_mail() room.set('got', room.get('got', 0) + 1) end\n"
                "function on_enter(p) room.emit(room.get('got') .. ' of ' .. p.get('sent')) end"});
    puppet_t *ada = puppet_create(stage, "ada");
    stage_doom(stage, WARREN__ENVELOPE__BODY_MAIL, FATE_DROP);
    for (int i = 0; i < PILE_POSTS; i++) {
        play_ok(ada, "post");
    }
    play_refused(ada, "post", "Try again in a moment.");
    stage_release(stage);
    stage_advance(stage, MINUTE_MS);
    play_ok(ada, "post");
    assert_contains(play_ok(ada, "east"), "4128 of 4128\n");
}
