#include "messages/address.h"
#include "storage/audit.h"
#include "tests/storage/draft.h"
#include "tests/support/program.h"
#include "tests/support/scratch.h"
#include "tests/support/suite.h"

#include <fcntl.h>
#include <glib/gstdio.h>

static const thing_t ADA_AND_BELONGINGS[] = {
    {.id = "@ada"}, {"quay#1", "bag", "@ada", 1}, {"quay#2", "coin", "quay#1", 3}, {0}};

static scratch_t *scratch;
static const char *folder;
static const char *paths[2];
static store_t *stores[2];
static GByteArray *rows;
static audit_report_t *report;

static void commit_account(const char *key)
{
    g_autofree char *bucket = address_of_account(key);
    draft_account(rows, key);
    draft_commit(rows, stores[1], bucket);
}

static void draft_ada(void)
{
    for (const thing_t *thing = ADA_AND_BELONGINGS; thing->id != NULL; thing++) {
        draft_thing(rows, *thing);
    }
}

/* Shard 0: Ada on the quay, with a bag of 3 coins; and the inn. Shard 1: Bo and a coin on the
 * pier; and the accounts. */
static void set_up(void)
{
    scratch = scratch_new();
    scratch_write(scratch, "data/notes.txt", "");
    folder = scratch_path(scratch, "data");
    paths[0] = scratch_path(scratch, "data/shard-0.db");
    paths[1] = scratch_path(scratch, "data/shard-1.db");
    stores[0] = open_test_store(folder, 0);
    stores[1] = open_test_store(folder, 1);
    rows = g_byte_array_new();

    draft_ada();
    draft_tally(rows, "coin", 6, 2);
    draft_commit(rows, stores[0], "room:quay");
    draft_tally(rows, "bag", 1, 0);
    draft_commit(rows, stores[0], "room:inn");
    draft_thing(rows, (thing_t){.id = "@bo"});
    draft_thing(rows, (thing_t){"quay#3", "coin", NULL, 1});
    draft_commit(rows, stores[1], "room:pier");
    commit_account("ada");
    commit_account("bo");
}

static void stop_world(void)
{
    g_clear_pointer(&stores[0], store_close);
    g_clear_pointer(&stores[1], store_close);
}

static void tear_down(void)
{
    stop_world();
    audit_report_free(report);
    g_byte_array_unref(rows);
    scratch_free(scratch);
}

TestSuite(audit, .init = set_up, .fini = tear_down, .timeout = TEST_TIMEOUT_S);

/* Expects a problem that contains `problem`, or none if that is NULL. */
static void assert_audit(uint64_t duplicated, uint64_t lost, const char *problem)
{
    stop_world();
    audit_report_free(report);
    g_autoptr(GError) error = NULL;
    report = audit_folders((const char *[]){folder, NULL}, &error);
    cr_assert_not_null(report, "%s", error != NULL ? error->message : "");
    g_autoptr(GString) problems = g_string_new(NULL);
    for (guint i = 0; i < report->problems->len; i++) {
        g_string_append_printf(problems, "%s\n", (char *)report->problems->pdata[i]);
    }
    if (problem == NULL) {
        cr_assert_eq(report->problem_count, 0, "%s", problems->str);
    } else {
        assert_contains(problems->str, problem);
    }
    cr_assert_eq(report->duplicated, duplicated, "%s", problems->str);
    cr_assert_eq(report->lost, lost, "%s", problems->str);
}

static void assert_refused(const char *const *folders, const char *cause)
{
    g_autoptr(GError) error = NULL;
    cr_assert_null(audit_folders(folders, &error));
    assert_contains(error->message, cause);
}

static void ada_departs(void)
{
    for (const thing_t *thing = ADA_AND_BELONGINGS; thing->id != NULL; thing++) {
        draft_removal(rows, thing->id);
    }
    draft_channel(rows, "room:pier", 1, 0, 0);
    draft_mail(rows, "room:pier", 1, ADA_AND_BELONGINGS);
    draft_commit(rows, stores[0], "room:quay");
}

static void ada_arrives(void)
{
    draft_ada();
    draft_channel(rows, "room:quay", 0, 0, 1);
    draft_commit(rows, stores[1], "room:pier");
}

static void quay_hears_acknowledgement(void)
{
    draft_channel(rows, "room:pier", 1, 1, 0);
    draft_commit(rows, stores[0], "room:quay");
}

static void copy_to(const char *copy_folder, const char *name)
{
    g_autofree char *source = g_build_filename(folder, name, NULL);
    g_autofree char *target = g_build_filename(copy_folder, name, NULL);
    g_autofree char *bytes = NULL;
    gsize size = 0;
    cr_assert_eq(g_mkdir_with_parents(copy_folder, 0700), 0);
    cr_assert(g_file_get_contents(source, &bytes, &size, NULL));
    cr_assert(g_file_set_contents(target, bytes, (gssize)size, NULL));
}

static void assert_clean_and_untouched(void)
{
    stop_world();
    g_autofree char *before = folder_fingerprint(folder);
    assert_audit(0, 0, NULL);
    cr_assert_eq(report->players, 2);
    g_autofree char *after = folder_fingerprint(folder);
    cr_assert_str_eq(after, before);
}

Test(audit, passes_a_sound_world_and_changes_nothing)
{
    assert_clean_and_untouched();
}

Test(audit, reads_the_logs_of_a_killed_world_and_leaves_them)
{
    static const char *const names[] = {"shard-0.db", "shard-0.db-wal", "shard-0.db-shm",
                                        "shard-1.db", "shard-1.db-wal", "shard-1.db-shm"};
    const char *killed = scratch_path(scratch, "killed");
    for (size_t i = 0; i < G_N_ELEMENTS(names); i++) {
        copy_to(killed, names[i]);
    }
    folder = killed;
    assert_clean_and_untouched();
}

Test(audit, reads_a_backup_which_then_serves)
{
    scratch_write(scratch, "backup/notes.txt", "");
    folder = scratch_path(scratch, "backup");
    for (uint32_t i = 0; i < 2; i++) {
        g_autofree char *sql = g_strdup_printf("VACUUM INTO '%s/shard-%u.db'", folder, i);
        operator_execute(paths[i], sql);
    }
    assert_clean_and_untouched();
    stores[0] = open_test_store(folder, 0);
    draft_commit(rows, stores[0], "room:quay");
}

Test(audit, counts_mail_that_has_not_been_received_as_a_place)
{
    ada_departs();
    assert_audit(0, 0, NULL);
    cr_assert_eq(report->in_flight, 1);
    cr_assert_eq(report->players, 2);
    cr_assert_eq(report->items, 5);
}

Test(audit, ignores_mail_that_has_been_received_but_not_acknowledged)
{
    ada_departs();
    ada_arrives();
    assert_audit(0, 0, NULL);
    cr_assert_eq(report->in_flight, 0);
    cr_assert_eq(report->items, 5);
}

Test(audit, passes_a_finished_handoff)
{
    ada_departs();
    ada_arrives();
    quay_hears_acknowledgement();
    assert_audit(0, 0, NULL);
}

Test(audit, finds_a_duplicate_in_the_same_shard)
{
    draft_thing(rows, (thing_t){"quay#2", "coin", NULL, 3});
    draft_commit(rows, stores[0], "room:inn");
    assert_audit(3, 0, "duplicated: quay#2 is in room:inn and in room:quay");
    cr_assert_eq(report->problem_count, 1);
}

Test(audit, finds_a_duplicate_in_another_shard)
{
    draft_thing(rows, (thing_t){.id = "@bo"});
    draft_commit(rows, stores[0], "room:inn");
    assert_audit(1, 0, "duplicated: @bo is in room:inn and in room:pier");
}

Test(audit, finds_a_duplicate_in_mail)
{
    ada_departs();
    draft_ada();
    draft_commit(rows, stores[1], "room:pier");
    assert_audit(5, 0, "@ada is in room:pier and in letter 1 from room:quay to room:pier");
}

Test(audit, finds_a_traveller_in_two_letters)
{
    ada_departs();
    draft_channel(rows, "room:pier", 2, 0, 0);
    draft_mail(rows, "room:pier", 2, ADA_AND_BELONGINGS);
    draft_commit(rows, stores[0], "room:quay");
    assert_audit(5, 0, "@ada is in letter 1 from room:quay to room:pier and in letter 2");
}

Test(audit, finds_a_duplicate_under_a_new_id)
{
    draft_thing(rows, (thing_t){"quay#9", "coin", NULL, 2});
    draft_commit(rows, stores[0], "room:inn");
    assert_audit(2, 0, "surplus: 2 of the item coin (6 created, 2 destroyed, 6 present)");
}

Test(audit, finds_a_lost_item)
{
    operator_execute(paths[0], "DELETE FROM entities WHERE id = 'quay#2'");
    assert_audit(0, 3, "lost: 3 of the item coin");
}

Test(audit, finds_a_lost_player)
{
    operator_execute(paths[1], "DELETE FROM entities WHERE id = '@bo'");
    assert_audit(0, 1, "lost: @bo");
}

Test(audit, finds_lost_mail)
{
    ada_departs();
    operator_execute(paths[0], "DELETE FROM mail");
    assert_audit(0, 5, "mail from room:quay to room:pier: missing 1 of the letters 1 to 1");
}

Test(audit, finds_a_loss_that_a_duplicate_makes_up_for)
{
    operator_execute(paths[0], "UPDATE entities SET quantity = 2 WHERE id = 'quay#2'");
    draft_thing(rows, (thing_t){"quay#3", "coin", NULL, 1});
    draft_commit(rows, stores[0], "room:inn");
    assert_audit(1, 1, "lost: 1 of the item coin");
}

Test(audit, finds_mail_acknowledged_but_never_received)
{
    ada_departs();
    quay_hears_acknowledgement();
    assert_audit(0, 5, "disagree (1 sent, 0 received, 1 acknowledged)");
}

Test(audit, finds_mail_received_but_never_sent)
{
    ada_arrives();
    assert_audit(5, 0, "disagree (0 sent, 1 received, 0 acknowledged)");
}

Test(audit, finds_mail_that_no_channel_knows)
{
    ada_departs();
    operator_execute(paths[0], "DELETE FROM channels");
    assert_audit(0, 0, "letter 1 is stray");
}

Test(audit, finds_a_holder_that_is_elsewhere_or_in_a_cycle)
{
    operator_execute(paths[0], "UPDATE entities SET holder = '@bo' WHERE id = 'quay#1'");
    assert_audit(0, 0, "quay#1 in room:quay is held by @bo, which is not there");
    operator_execute(paths[0], "UPDATE entities SET holder = 'quay#2' WHERE id = 'quay#1'");
    assert_audit(0, 0, "quay#1 in room:quay is inside itself");
    cr_assert_eq(report->problem_count, 1);
}

Test(audit, finds_a_letter_whose_holder_stayed_behind)
{
    draft_removal(rows, "quay#2");
    draft_channel(rows, "room:pier", 1, 0, 0);
    draft_mail(rows, "room:pier", 1, &ADA_AND_BELONGINGS[2]);
    draft_commit(rows, stores[0], "room:quay");
    assert_audit(0, 0, "quay#2 in letter 1 from room:quay to room:pier is held by quay#1");
}

Test(audit, finds_an_account_that_is_doubled_misplaced_or_gone)
{
    draft_account(rows, "bo");
    draft_commit(rows, stores[0], "accounts:256");
    assert_audit(0, 0, "account bo exists more than once");
    operator_execute(paths[1], "DELETE FROM accounts WHERE key = 'bo'");
    assert_audit(0, 0, "account bo is in accounts:256, but belongs in accounts:");
    operator_execute(paths[0], "DELETE FROM accounts");
    assert_audit(0, 0, "the character @bo has no account");
}

Test(audit, finds_an_actor_in_two_shards_or_in_none)
{
    draft_commit(rows, stores[0], "room:pier");
    assert_audit(0, 0, "room:pier is in shard 0 and in shard 1");
    operator_execute(paths[1], "DELETE FROM actors WHERE address = 'room:pier'");
    assert_audit(0, 0, "room:pier has rows in shard 1, but is not among its actors");
}

static void begin_move(const char *actor, uint32_t from, uint64_t generation)
{
    draft_residence(rows, generation, (int)(1 - from), false);
    draft_commit(rows, stores[from], actor);
}

static void move_in(const char *actor, uint32_t from)
{
    draft_moving_in(rows, stores[from], actor);
    draft_commit(rows, stores[1 - from], actor);
}

static void confirm_move(const char *actor, uint32_t from, uint64_t generation)
{
    draft_purge(rows);
    draft_residence(rows, generation, (int)(1 - from), true);
    draft_commit(rows, stores[from], actor);
}

static void assert_sound_and_carry_on(void)
{
    assert_audit(0, 0, NULL);
    cr_assert_eq(report->rooms, 3);
    cr_assert_eq(report->players, 2);
    cr_assert_eq(report->items, 5);
    stores[0] = open_test_store(folder, 0);
    stores[1] = open_test_store(folder, 1);
}

Test(audit, counts_a_room_and_its_mail_once_at_each_stage_of_a_move)
{
    draft_thing(rows, (thing_t){"quay#3", "coin", NULL, 1});
    draft_commit(rows, stores[0], "room:quay");
    draft_removal(rows, "quay#3");
    draft_commit(rows, stores[1], "room:pier");
    ada_departs();

    begin_move("room:quay", 0, 1);
    assert_sound_and_carry_on();
    move_in("room:quay", 0);
    assert_sound_and_carry_on();
    cr_assert_eq(report->in_flight, 1);
    confirm_move("room:quay", 0, 1);
    assert_sound_and_carry_on();
}

Test(audit, counts_the_newest_of_two_unconfirmed_departures)
{
    begin_move("room:quay", 0, 1);
    move_in("room:quay", 0);
    draft_thing(rows, (thing_t){"quay#2", "coin", NULL, 4});
    draft_tally(rows, "coin", 7, 2);
    draft_commit(rows, stores[1], "room:quay");
    begin_move("room:quay", 1, 2);
    assert_audit(0, 0, NULL);
    cr_assert_eq(report->items, 6);
}

Test(audit, finds_a_confirmed_departure_that_no_shard_has)
{
    begin_move("room:pier", 1, 1);
    confirm_move("room:pier", 1, 1);
    assert_audit(0, 2, "lost: room:pier moved from shard 1 to shard 0 (generation 1)");
}

Test(audit, finds_an_old_resident_beside_the_new_one)
{
    begin_move("room:pier", 1, 1);
    move_in("room:pier", 1);
    operator_execute(paths[1], "UPDATE actors SET generation = 0, moved_to = NULL");
    assert_audit(2, 0, "duplicated: room:pier is in shard 0 and in shard 1");
}

Test(audit, finds_rows_that_a_confirmed_departure_left_behind)
{
    begin_move("room:pier", 1, 1);
    move_in("room:pier", 1);
    operator_execute(paths[1], "UPDATE actors SET confirmed = 1 WHERE moved_to = 0");
    assert_audit(0, 0, "room:pier has left shard 1 for good, but has rows there");
}

Test(audit, needs_the_shards_that_the_newest_roster_has_as_active)
{
    cr_assert(store_commit_with_roster(stores[0], NULL, 0, draft_roster("aa--a", 2), NULL));
    cr_assert(store_commit_with_roster(stores[1], NULL, 0, draft_roster("aa--d", 3), NULL));
    assert_audit(0, 0, NULL);
    operator_execute(paths[0], "UPDATE roster SET version = 4");
    assert_refused((const char *[]){folder, NULL}, "shard 4 is missing");
}

Test(audit, finds_an_entity_outside_any_room)
{
    operator_execute(paths[1], "UPDATE entities SET actor = 'accounts:1' WHERE id = '@bo'");
    assert_audit(0, 0, "@bo is in accounts:1, which is not a room");
}

Test(audit, reports_a_row_that_it_cannot_read_as_damage_and_not_as_loss)
{
    operator_execute(paths[1], "UPDATE entities SET state = x'ff' WHERE id = '@bo'");
    assert_audit(0, 0, "in room:pier, entity @bo has a damaged state");
    operator_execute(paths[1], "UPDATE entities SET actor = CAST(actor AS BLOB)");
    assert_audit(0, 0, "the address room:pier is not text");
}

Test(audit, finds_a_damaged_page)
{
    stop_world();
    g_autofree char *offset =
        operator_query(paths[0], "SELECT (rootpage - 1) * page_size FROM sqlite_schema,"
                                 " pragma_page_size WHERE name = 'entities_by_id'");
    int file = open(paths[0], O_WRONLY);
    cr_assert_eq(pwrite(file, "scribble", 8, g_ascii_strtoll(offset, NULL, 10)), 8);
    close(file);
    assert_audit(0, 0, "shard-0.db is damaged");
}

Test(audit, refuses_a_running_world)
{
    assert_refused((const char *[]){folder, NULL}, "in use by a running server");
}

Test(audit, refuses_what_is_not_one_whole_world)
{
    stop_world();
    const char *other = scratch_path(scratch, "other");
    const char *const both[] = {folder, other, NULL};
    assert_refused(both, "No such file or directory");
    scratch_write(scratch, "other/notes.txt", "");
    assert_refused(both, "has no shard files");
    copy_to(other, "shard-0.db");
    assert_refused(both, "shard 0 is there twice");
    assert_refused(&both[1], "shard 1 is missing");

    cr_assert_eq(g_unlink(paths[0]), 0);
    assert_refused((const char *[]){folder, NULL}, "shard 0 is missing");
    operator_execute(paths[1], "UPDATE meta SET cluster = 'decaf'");
    assert_refused(both, "different clusters");
    cr_assert_eq(g_rename(paths[1], paths[0]), 0);
    assert_refused(both, "shard-0.db: it holds shard 1");
    scratch_write(scratch, "data/shard-0.db", "Dear diary");
    assert_refused(both, "not a Warren shard");
    cr_assert_eq(truncate(paths[0], 0), 0);
    assert_refused(both, "the file is empty");
}

Test(audit, command_takes_a_world_spread_over_folders)
{
    stop_world();
    const char *other = scratch_path(scratch, "other");
    copy_to(other, "shard-1.db");
    cr_assert_eq(g_unlink(paths[1]), 0);

    g_autoptr(outcome_t) text = program_run("audit", "--data", folder, "--data", other);
    cr_assert_eq(text->status, 0, "%s", text->err);
    assert_contains(text->out, "ok: every player, creature and item is in exactly one place");

    g_autoptr(outcome_t) json = program_run("audit", "--data", folder, other, "--json");
    cr_assert_eq(json->status, 0, "%s", json->err);
    cr_assert_str_eq(
        json->out,
        "{\"ok\": true, \"shards\": 2, \"rooms\": 3, \"accounts\": 2, \"players\": 2, "
        "\"creatures\": 0, \"items\": 5, \"in_flight\": 0, \"created\": 7, \"destroyed\": 2, "
        "\"duplicated\": 0, \"lost\": 0, \"problem_count\": 0, \"problems\": []}\n");
}

Test(audit, command_says_why_it_cannot_run)
{
    g_autoptr(outcome_t) outcome = program_run("audit", "--data", folder, "--json");
    cr_assert_eq(outcome->status, 1);
    assert_contains(outcome->err, "stop the server first");
    g_autoptr(json_t) json = outcome_json(outcome);
    cr_assert(json_is_false(json_object_get(json, "ok")));
}

Test(audit, command_lists_a_bounded_number_of_problems_as_harmless_text)
{
    for (int i = 0; i < AUDIT_PROBLEMS_LISTED_MAX + 7; i++) {
        g_autofree char *id = g_strdup_printf("@\x1b[2J\xff\n%%s\u202e\u00e9%d", i);
        draft_thing(rows, (thing_t){.id = id});
    }
    draft_commit(rows, stores[0], "room:inn");
    stop_world();

    g_autoptr(outcome_t) text = program_run("audit", "--data", folder);
    cr_assert_eq(text->status, 1);
    assert_contains(text->out, "@\\x1b[2J\\xff\\x0a%s\\xe2\\x80\\xae\u00e9"
                               "0 has no account");
    assert_contains(text->out, "and 7 more\n\nFAILED: 107 problems");

    g_autoptr(outcome_t) outcome = program_run("audit", "--data", folder, "--json");
    g_autoptr(json_t) json = outcome_json(outcome);
    cr_assert_eq(outcome->status, 1);
    cr_assert_eq(json_count(json, "problem_count"), 107);
    cr_assert_eq(json_array_size(json_object_get(json, "problems")), AUDIT_PROBLEMS_LISTED_MAX);
}

/* An Estate with the id a~1, packed. */
#define PACKED_ESTATE "0a03617e311201611a016822016e"

Test(audit, holds_players_rooms_to_their_listings)
{
    stop_world();
    operator_execute(paths[0],
                     "INSERT OR IGNORE INTO actors (address) VALUES ('world:');"
                     "INSERT INTO listings VALUES ('world:', 'a~1', x'" PACKED_ESTATE "')");
    assert_audit(0, 0, "room a~1 is listed, and no shard has it");
    operator_execute(paths[1], "INSERT INTO actors (address, state)"
                               " VALUES ('room:a~1', x'1000280092030e" PACKED_ESTATE "')");
    assert_audit(0, 0, NULL);
    operator_execute(paths[0], "DELETE FROM listings");
    assert_audit(0, 0, "room a~1 has been built, but is not listed");
}
