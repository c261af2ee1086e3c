#include "tests/storage/port.h"
#include "tests/support/suite.h"

TestSuite(audit_moves, .init = port_open, .fini = port_close, .timeout = TEST_TIMEOUT_S);

static void begin_move(const char *actor, uint32_t from, uint64_t generation)
{
    draft_residence(port.rows, generation, (int)(1 - from), false);
    draft_commit(port.rows, port.stores[from], actor);
}

static void move_in(const char *actor, uint32_t from)
{
    draft_moving_in(port.rows, port.stores[from], actor);
    draft_commit(port.rows, port.stores[1 - from], actor);
}

static void confirm_move(const char *actor, uint32_t from, uint64_t generation)
{
    draft_purge(port.rows);
    draft_residence(port.rows, generation, (int)(1 - from), true);
    draft_commit(port.rows, port.stores[from], actor);
}

static void assert_sound_and_carry_on(void)
{
    port_assert_audit(0, 0, NULL);
    cr_assert_eq(port.report->rooms, 3);
    cr_assert_eq(port.report->players, 2);
    cr_assert_eq(port.report->items, 5);
    port.stores[0] = open_test_store(port.folder, 0);
    port.stores[1] = open_test_store(port.folder, 1);
}

Test(audit_moves, counts_a_room_and_its_mail_once_at_each_stage_of_a_move)
{
    draft_thing(port.rows, (thing_t){"quay#3", "coin", NULL, 1});
    draft_commit(port.rows, port.stores[0], "room:quay");
    draft_removal(port.rows, "quay#3");
    draft_commit(port.rows, port.stores[1], "room:pier");
    port_ada_departs();

    begin_move("room:quay", 0, 1);
    assert_sound_and_carry_on();
    move_in("room:quay", 0);
    assert_sound_and_carry_on();
    cr_assert_eq(port.report->in_flight, 1);
    confirm_move("room:quay", 0, 1);
    assert_sound_and_carry_on();
}

Test(audit_moves, counts_the_newest_of_two_unconfirmed_departures)
{
    begin_move("room:quay", 0, 1);
    move_in("room:quay", 0);
    draft_thing(port.rows, (thing_t){"quay#2", "coin", NULL, 4});
    draft_tally(port.rows, "coin", 7, 2);
    draft_commit(port.rows, port.stores[1], "room:quay");
    begin_move("room:quay", 1, 2);
    port_assert_audit(0, 0, NULL);
    cr_assert_eq(port.report->items, 6);
}

Test(audit_moves, finds_a_confirmed_departure_that_no_shard_has)
{
    begin_move("room:pier", 1, 1);
    confirm_move("room:pier", 1, 1);
    port_assert_audit(0, 2, "lost: room:pier moved from shard 1 to shard 0 (generation 1)");
}

Test(audit_moves, finds_an_old_resident_beside_the_new_one)
{
    begin_move("room:pier", 1, 1);
    move_in("room:pier", 1);
    operator_execute(port.paths[1], "UPDATE actors SET generation = 0, moved_to = NULL");
    port_assert_audit(2, 0, "duplicated: room:pier is in shard 0 and in shard 1");
}

Test(audit_moves, finds_rows_that_a_confirmed_departure_left_behind)
{
    begin_move("room:pier", 1, 1);
    move_in("room:pier", 1);
    operator_execute(port.paths[1], "UPDATE actors SET confirmed = 1 WHERE moved_to = 0");
    port_assert_audit(0, 0, "room:pier has left shard 1 for good, but has rows there");
}

Test(audit_moves, needs_the_shards_that_the_newest_roster_has_as_active)
{
    cr_assert(store_commit_with_roster(port.stores[0], NULL, 0, draft_roster("aa--a", 2), NULL));
    cr_assert(store_commit_with_roster(port.stores[1], NULL, 0, draft_roster("aa--d", 3), NULL));
    port_assert_audit(0, 0, NULL);
    operator_execute(port.paths[0], "UPDATE roster SET version = 4");
    port_assert_refused((const char *[]){port.folder, NULL}, "shard 4 is missing");
}
