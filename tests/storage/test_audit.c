#include "tests/storage/port.h"
#include "tests/support/suite.h"

TestSuite(audit, .init = port_open, .fini = port_close, .timeout = TEST_TIMEOUT_S);

static void ada_arrives(void)
{
    port_draft_ada();
    draft_channel(port.rows, "room:quay", 0, 0, 1);
    draft_commit(port.rows, port.stores[1], "room:pier");
}

static void quay_hears_acknowledgement(void)
{
    draft_channel(port.rows, "room:pier", 1, 1, 0);
    draft_commit(port.rows, port.stores[0], "room:quay");
}

Test(audit, counts_mail_that_has_not_been_received_as_a_place)
{
    port_ada_departs();
    port_assert_audit(0, 0, NULL);
    cr_assert_eq(port.report->in_flight, 1);
    cr_assert_eq(port.report->players, 2);
    cr_assert_eq(port.report->items, 5);
}

Test(audit, ignores_mail_that_has_been_received_but_not_acknowledged)
{
    port_ada_departs();
    ada_arrives();
    port_assert_audit(0, 0, NULL);
    cr_assert_eq(port.report->in_flight, 0);
    cr_assert_eq(port.report->items, 5);
}

Test(audit, passes_a_finished_handoff)
{
    port_ada_departs();
    ada_arrives();
    quay_hears_acknowledgement();
    port_assert_audit(0, 0, NULL);
}

Test(audit, finds_a_duplicate_in_the_same_shard)
{
    draft_thing(port.rows, (thing_t){"quay#2", "coin", NULL, 3});
    draft_commit(port.rows, port.stores[0], "room:inn");
    port_assert_audit(3, 0, "duplicated: quay#2 is in room:inn and in room:quay");
    cr_assert_eq(port.report->problem_count, 1);
}

Test(audit, finds_a_duplicate_in_another_shard)
{
    draft_thing(port.rows, (thing_t){.id = "@bo"});
    draft_commit(port.rows, port.stores[0], "room:inn");
    port_assert_audit(1, 0, "duplicated: @bo is in room:inn and in room:pier");
}

Test(audit, finds_a_duplicate_in_mail)
{
    port_ada_departs();
    port_draft_ada();
    draft_commit(port.rows, port.stores[1], "room:pier");
    port_assert_audit(5, 0, "@ada is in room:pier and in letter 1 from room:quay to room:pier");
}

Test(audit, finds_a_traveller_in_two_letters)
{
    port_ada_departs();
    draft_channel(port.rows, "room:pier", 2, 0, 0);
    draft_mail(port.rows, "room:pier", 2, ADA_AND_BELONGINGS);
    draft_commit(port.rows, port.stores[0], "room:quay");
    port_assert_audit(5, 0, "@ada is in letter 1 from room:quay to room:pier and in letter 2");
}

Test(audit, finds_a_duplicate_under_a_new_id)
{
    draft_thing(port.rows, (thing_t){"quay#9", "coin", NULL, 2});
    draft_commit(port.rows, port.stores[0], "room:inn");
    port_assert_audit(2, 0, "surplus: 2 of the item coin (6 created, 2 destroyed, 6 present)");
}

Test(audit, finds_a_lost_item)
{
    operator_execute(port.paths[0], "DELETE FROM entities WHERE id = 'quay#2'");
    port_assert_audit(0, 3, "lost: 3 of the item coin");
}

Test(audit, finds_a_lost_player)
{
    operator_execute(port.paths[1], "DELETE FROM entities WHERE id = '@bo'");
    port_assert_audit(0, 1, "lost: @bo");
}

Test(audit, finds_a_sleeper_whom_a_dormitory_cannot_send_back)
{
    operator_execute(port.paths[1], "DELETE FROM entities WHERE id = '@bo'");
    draft_thing(port.rows, (thing_t){.id = "@bo"});
    draft_commit(port.rows, port.stores[0], "room:dormitory.7~0");
    port_assert_audit(0, 0, "@bo is in room:dormitory.7~0, and has no room to go back to");
}

Test(audit, finds_lost_mail)
{
    port_ada_departs();
    operator_execute(port.paths[0], "DELETE FROM mail");
    port_assert_audit(0, 5, "mail from room:quay to room:pier: missing 1 of the letters 1 to 1");
}

Test(audit, finds_a_loss_that_a_duplicate_makes_up_for)
{
    operator_execute(port.paths[0], "UPDATE entities SET quantity = 2 WHERE id = 'quay#2'");
    draft_thing(port.rows, (thing_t){"quay#3", "coin", NULL, 1});
    draft_commit(port.rows, port.stores[0], "room:inn");
    port_assert_audit(1, 1, "lost: 1 of the item coin");
}

Test(audit, finds_mail_acknowledged_but_never_received)
{
    port_ada_departs();
    quay_hears_acknowledgement();
    port_assert_audit(0, 5, "disagree (1 sent, 0 received, 1 acknowledged)");
}

Test(audit, finds_mail_received_but_never_sent)
{
    ada_arrives();
    port_assert_audit(5, 0, "disagree (0 sent, 1 received, 0 acknowledged)");
}

Test(audit, finds_mail_that_no_channel_knows)
{
    port_ada_departs();
    operator_execute(port.paths[0], "DELETE FROM channels");
    port_assert_audit(0, 0, "letter 1 is stray");
}

Test(audit, finds_a_holder_that_is_elsewhere_or_in_a_cycle)
{
    operator_execute(port.paths[0], "UPDATE entities SET holder = '@bo' WHERE id = 'quay#1'");
    port_assert_audit(0, 0, "quay#1 in room:quay is held by @bo, which is not there");
    operator_execute(port.paths[0], "UPDATE entities SET holder = 'quay#2' WHERE id = 'quay#1'");
    port_assert_audit(0, 0, "quay#1 in room:quay is inside itself");
    cr_assert_eq(port.report->problem_count, 1);
}

Test(audit, finds_a_letter_whose_holder_stayed_behind)
{
    draft_removal(port.rows, "quay#2");
    draft_channel(port.rows, "room:pier", 1, 0, 0);
    draft_mail(port.rows, "room:pier", 1, &ADA_AND_BELONGINGS[2]);
    draft_commit(port.rows, port.stores[0], "room:quay");
    port_assert_audit(0, 0, "quay#2 in letter 1 from room:quay to room:pier is held by quay#1");
}

Test(audit, finds_an_account_that_is_doubled_misplaced_or_gone)
{
    draft_account(port.rows, "bo");
    draft_commit(port.rows, port.stores[0], "accounts:256");
    port_assert_audit(0, 0, "account bo exists more than once");
    operator_execute(port.paths[1], "DELETE FROM accounts WHERE key = 'bo'");
    port_assert_audit(0, 0, "account bo is in accounts:256, but belongs in accounts:");
    operator_execute(port.paths[0], "DELETE FROM accounts");
    port_assert_audit(0, 0, "the character @bo has no account");
}

Test(audit, finds_an_actor_in_two_shards_or_in_none)
{
    draft_commit(port.rows, port.stores[0], "room:pier");
    port_assert_audit(0, 0, "room:pier is in shard 0 and in shard 1");
    operator_execute(port.paths[1], "DELETE FROM actors WHERE address = 'room:pier'");
    port_assert_audit(0, 0, "room:pier has rows in shard 1, but is not among its actors");
}

Test(audit, finds_an_entity_outside_any_room)
{
    operator_execute(port.paths[1], "UPDATE entities SET actor = 'accounts:1' WHERE id = '@bo'");
    port_assert_audit(0, 0, "@bo is in accounts:1, which is not a room");
}

Test(audit, reports_a_row_that_it_cannot_read_as_damage_and_not_as_loss)
{
    operator_execute(port.paths[1], "UPDATE entities SET state = x'ff' WHERE id = '@bo'");
    port_assert_audit(0, 0, "in room:pier, entity @bo has a damaged state");
    operator_execute(port.paths[1], "UPDATE entities SET actor = CAST(actor AS BLOB)");
    port_assert_audit(0, 0, "the address room:pier is not text");
}

/* An Estate with the id a~1, packed. */
#define PACKED_ESTATE "0a03617e311201611a016822016e"

Test(audit, holds_players_rooms_to_their_listings)
{
    port_stop();
    operator_execute(port.paths[0],
                     "INSERT OR IGNORE INTO actors (address) VALUES ('world:');"
                     "INSERT INTO listings VALUES ('world:', 'a~1', x'" PACKED_ESTATE "')");
    port_assert_audit(0, 0, "room a~1 is listed, and no shard has it");
    operator_execute(port.paths[1], "INSERT INTO actors (address, state)"
                                    " VALUES ('room:a~1', x'1000280092030e" PACKED_ESTATE "')");
    port_assert_audit(0, 0, NULL);
    operator_execute(port.paths[0], "DELETE FROM listings");
    port_assert_audit(0, 0, "room a~1 has been built, but is not listed");
}
