#include "tests/support/theatre.h"

TestSuite(script_hooks, .timeout = TEST_TIMEOUT_S);

Test(script_hooks, the_room_hears_first_then_the_floor_creatures_and_what_is_carried)
{
    g_autoptr(stage_t) stage = theatre_open((playbill_t){
        .hall = "function on_enter(p) p.give('lamp') room.spawn('imp') room.give('lamp') end\n"
                "function on_say(p, text) room.emit(self.kind .. ' ' .. text) end",
        .thing = "function on_say(p) room.emit(self.kind .. "
                 "(self.kind == 'item' and self.holder == p and ' held' or '')) end"});
    puppet_t *ada = puppet_create(stage, "ada");
    assert_contains(puppet_do(ada, "say hi"), "\"hi\"\nroom hi\nitem\ncreature\nitem held\n");
}

Test(script_hooks, entry_tells_the_way_and_the_room_before)
{
    g_autoptr(stage_t) stage = theatre_open((playbill_t){
        .hall = "function on_enter(p, way) room.emit(p.name .. ' by ' .. tostring(way)) end",
        .yard = "function on_enter(p, way, from) room.emit(way .. ' ' .. from) end"});
    puppet_t *ada = puppet_create(stage, "ada");
    assert_contains(ada->read, "ada by nil");
    assert_contains(puppet_do(ada, "east"), "west hall");
}

Test(script_hooks, a_veto_takes_back_the_line_and_all_that_hooks_did)
{
    g_autoptr(stage_t) stage = theatre_open((playbill_t){
        .hall = "function on_enter(p) room.give('lamp') end\n"
                "function on_say(p) p.give('gem') room.emit('Heard.') end",
        .thing = "function on_say(p, text) if text == 'rude' then return false, 'Hush.' end end"});
    puppet_t *ada = puppet_create(stage, "ada");
    puppet_t *bo = puppet_create(stage, "bo");
    puppet_read(ada);
    cr_assert_str_eq(puppet_do(ada, "say rude"), "Hush.\n");
    cr_assert_eq(ada->code, WARREN__CODE__NOT_ALLOWED);
    cr_assert_str_empty(puppet_read(bo));
    assert_lacks(puppet_do(ada, "inventory"), "gem");
    puppet_do(ada, "say kind");
    assert_contains(puppet_read(bo), "Heard.");
    theatre_audit(stage);
}

Test(script_hooks, a_toll_is_paid_once_and_only_by_one_who_goes)
{
    g_autoptr(stage_t) stage = theatre_open((playbill_t){
        .hall = "function on_leave(p, way)\n"
                "  if way and not p.take_money(4) then return false, 'Pay: ' .. p.money end\n"
                "end"});
    puppet_t *ada = puppet_create(stage, "ada");
    stage_doom(stage, WARREN__ENVELOPE__BODY_KNOCK, FATE_DROP);
    puppet_do(ada, "east");
    cr_assert_eq(ada->code, WARREN__CODE__UNAVAILABLE);
    stage_release(stage);
    for (int trip = 0; trip < 2; trip++) {
        assert_contains(puppet_do(ada, "east"), "The Yard");
        puppet_do(ada, "west");
    }
    theatre_audit(stage);
    cr_assert_str_eq(puppet_do(puppet_connect(stage, "ada"), "east"), "Pay: 2\n");
}

Test(script_hooks, logging_out_cannot_be_vetoed)
{
    g_autoptr(stage_t) stage = theatre_open(
        (playbill_t){.hall = "function on_leave(p) room.emit('Bye, ' .. p.name) return false end"});
    puppet_t *ada = puppet_create(stage, "ada");
    puppet_t *bo = puppet_create(stage, "bo");
    puppet_drop(bo);
    stage_settle(stage);
    assert_contains(puppet_read(ada), "Bye, bo");
}

Test(script_hooks, a_script_makes_an_item_usable_and_can_veto_a_use)
{
    g_autoptr(stage_t) stage = theatre_open((playbill_t){
        .hall =
            "function on_enter(p) p.give('lamp') end\n"
            "function on_use(p, thing)\n"
            "  if thing.template == 'lever' and not p.get('lit') then return false, 'Dark.' end\n"
            "end\n"
            "function on_signal(key, p, source) room.emit(key .. p.name .. source.template) end",
        .thing = "function on_use(p) p.set('lit', true) self.destroy() end"});
    puppet_t *ada = puppet_create(stage, "ada");
    cr_assert_str_eq(puppet_do(ada, "pull lever"), "Dark.\n");
    assert_contains(puppet_do(ada, "use lamp"), "You use a lamp.");
    assert_contains(puppet_do(ada, "pull lever"), "pulledadalever");
    assert_lacks(puppet_do(ada, "inventory"), "lamp");
    theatre_audit(stage);
}

Test(script_hooks, a_creature_hears_of_its_own_birth_and_death)
{
    g_autoptr(stage_t) stage = theatre_open((playbill_t){
        .hall = VERB("call", "room.spawn('imp')") VERB("smite", "room.find('imp').harm(9, player)"),
        .thing = "function on_spawn(c) if c == self then self.set('n', 7) end end\n"
                 "function on_death(victim, killer)\n"
                 "  killer.emit(self.get('n') .. tostring(self.gone))\n"
                 "  killer.emit(select(2, pcall(self.heal, 1)))\n"
                 "end"});
    puppet_t *ada = puppet_create(stage, "ada");
    puppet_do(ada, "call");
    assert_contains(puppet_do(ada, "smite"), "7true");
    assert_contains(ada->read, "the creature is gone");
    theatre_audit(stage);
}

Test(script_hooks, a_player_who_dies_can_be_marked_before_leaving)
{
    g_autoptr(stage_t) stage = theatre_open(
        (playbill_t){.hall = "function on_enter(p) p.emit('Fell: ' .. p.get('fell', 'no')) end",
                     .yard = "function on_enter(p) p.harm(999) end\n"
                             "function on_death(p) p.set('fell', room.id) end"});
    puppet_t *ada = puppet_create(stage, "ada");
    puppet_type(ada, "east");
    stage_advance(stage, 100);
    assert_contains(puppet_read(ada), "Fell: yard");
    theatre_audit(stage);
}

Test(script_hooks, a_verb_is_only_where_its_script_is)
{
    g_autoptr(stage_t) stage = theatre_open((playbill_t){
        .hall = VERB("roll", "player.give('lamp')"), .thing = VERB("rub", "player.emit(text)")});
    puppet_t *ada = puppet_create(stage, "ada");
    assert_lacks(puppet_do(ada, "help"), "Tries rub.");
    assert_contains(puppet_do(ada, "help roll"), "Tries roll.");
    puppet_do(ada, "rub");
    cr_assert_eq(ada->code, WARREN__CODE__UNKNOWN_VERB);
    puppet_do(ada, "roll");
    puppet_do(ada, "east");
    assert_contains(puppet_do(ada, "help"), "Tries rub.");
    assert_lacks(ada->read, "Tries roll.");
    cr_assert_str_eq(puppet_do(ada, "RUB it $A {well|%%s}"), "it $A {well|%s}\n");
}

Test(script_hooks, a_failure_is_undone_and_logged_once_and_traps_nobody)
{
    g_autoptr(stage_t) stage = theatre_open((playbill_t){
        .hall = "function on_say(p) p.give('gem') room.emit('Half.')\n error('boom') end\n"
                "function on_leave() while true do end end"});
    puppet_t *ada = puppet_create(stage, "ada");
    puppet_do(ada, "say one");
    assert_contains(puppet_do(ada, "say two"), "\"two\"\nSomething here is not working");
    cr_assert_str_eq(theatre_log(), "script failed in room hall: hall.lua:2: boom\n");
    assert_lacks(puppet_do(ada, "inventory"), "gem");
    assert_contains(puppet_do(ada, "east"), "The Yard");
    assert_contains(theatre_log(), "hall.lua:3: ");
    theatre_audit(stage);
}

Test(script_hooks, hooks_that_set_off_hooks_come_to_an_end)
{
    g_autoptr(stage_t) stage = theatre_open((playbill_t){
        .hall = VERB("deep", "room.signal('1')")
            VERB("wide", "room.signal('99')") "function on_signal(n) for i = 1, tonumber(n) do "
                                              "room.signal(n) end end"});
    puppet_t *ada = puppet_create(stage, "ada");
    puppet_do(ada, "deep");
    assert_contains(theatre_log(), "more than 8 deep");
    stage_advance(stage, 60000);
    puppet_do(ada, "wide");
    assert_contains(theatre_log(), "more than 8192 hooks");
}

Test(script_hooks, rooms_cannot_pass_a_player_round_for_ever)
{
    g_autoptr(stage_t) stage =
        theatre_open((playbill_t){.hall = "function on_enter(p, _, from)\n"
                                          "  if from then p.teleport('yard') end end",
                                  .yard = "function on_enter(p) p.teleport('hall') end"});
    puppet_type(puppet_create(stage, "ada"), "east");
    stage_advance(stage, 1000);
    assert_contains(theatre_log(), "8 rooms in a row");
    theatre_audit(stage);
}

Test(script_hooks, a_player_killed_while_leaving_still_comes_back_to_life)
{
    g_autoptr(stage_t) stage =
        theatre_open((playbill_t){.hall = "function on_leave(p) p.harm(999) end\n" VERB(
                                      "show", "room.emit(player.hp > 0 and 'alive' or 'dead')")});
    puppet_t *ada = puppet_create(stage, "ada");
    puppet_do(ada, "east");
    stage_advance(stage, 1000);
    assert_contains(puppet_do(ada, "show"), "alive");
    puppet_drop(ada);
    stage_advance(stage, 1000);
    ada = puppet_connect(stage, "ada");
    stage_advance(stage, 1000);
    assert_contains(puppet_do(ada, "show"), "alive");
    theatre_audit(stage);
}

Test(script_hooks, a_verb_that_is_delivered_twice_runs_once_though_its_item_is_gone)
{
    g_autoptr(stage_t) stage =
        theatre_open((playbill_t){.hall = "function on_enter(p) p.give('lamp') end",
                                  .thing = VERB("rub", "player.give('gem') self.destroy()")});
    puppet_t *ada = puppet_create(stage, "ada");
    stage_doom(stage, WARREN__ENVELOPE__BODY_COMMAND, FATE_DOUBLE);
    assert_lacks(puppet_do(ada, "rub"), "not a verb");
    cr_assert_eq(ada->code, WARREN__CODE__OK);
    assert_contains(puppet_do(ada, "drop all gem"), "a gem");
    cr_assert_eq(inspect_count(stage, "hall", "gem"), 1);
}

Test(script_hooks, thousands_of_runaways_are_cut_short_together)
{
    g_autoptr(stage_t) stage = theatre_open((playbill_t){
        .hall = "function on_signal(key)\n"
                "  if key == 'last' then room.emit('Reached.') return end\n"
                "  while true do end\n"
                "end\n" VERB("flood", "for i = 1, tonumber(text) do room.signal('x') end "
                                      "room.signal('last')")});
    puppet_t *ada = puppet_create(stage, "ada");
    assert_lacks(puppet_do(ada, "flood 2000"), "Reached.");
    assert_contains(theatre_log(), "have together run too long, so on_signal");
    assert_contains(puppet_do(ada, "flood 2"), "Reached.");
}

Test(script_hooks, counting_in_a_global_is_told_what_to_use)
{
    g_autoptr(stage_t) stage =
        theatre_open((playbill_t){.hall = "function on_say() heard = (heard or 0) + 1 end"});
    puppet_do(puppet_create(stage, "ada"), "say hi");
    assert_contains(theatre_log(), "room.set");
}
