#include "storage/ledger_writer.h"
#include "storage/write_queue.h"
#include "tests/storage/draft.h"
#include "tests/support/isle.h"
#include "tests/support/puppet.h"
#include "tests/support/scratch.h"
#include "tests/support/suite.h"

#define RUBY "hall#1"
#define COINS "hall#2"
#define POUCH "hall#3"

#define stage_with(...) stage_new_with(ISLE, (const char *const[]){__VA_ARGS__, NULL})

enum {
    HOUR_MS = 3600 * 1000
};

static const char RUBY_TALE[] = "1 reset hall 1\n"
                                "2 get hall 1 player=@ada holder=@ada\n"
                                "3 drop cave 1 player=@ada\n"
                                "4 get cave 1 player=@ada holder=@ada\n"
                                "5 give hall 1 player=@ada holder=@bo\n";

TestSuite(ledger, .timeout = TEST_TIMEOUT_S);

static const char *text_at(const json_t *object, const char *key)
{
    return json_string_value(json_object_get(object, key));
}

/* Takes `reply`. Gives a line for each entry, then any note, then any refusal. */
static char *retell(json_t *reply)
{
    GString *tale = g_string_new(NULL);
    const json_t *history = json_object_get(reply, "history");
    const json_t *entries = json_object_get(history, "entries");
    for (size_t i = 0; i < json_array_size(entries); i++) {
        const json_t *entry = json_array_get(entries, i);
        g_string_append_printf(tale, "%lld %s %s %lld", json_count(entry, "number"),
                               text_at(entry, "cause"), text_at(entry, "room"),
                               json_count(entry, "quantity"));
        const char *const keys[] = {"player", "holder", "carrier", "other"};
        for (size_t j = 0; j < G_N_ELEMENTS(keys); j++) {
            if (text_at(entry, keys[j]) != NULL) {
                g_string_append_printf(tale, " %s=%s", keys[j], text_at(entry, keys[j]));
            }
        }
        g_string_append(tale, json_is_true(json_object_get(entry, "ended")) ? " ended\n" : "\n");
    }
    const char *note = text_at(history, "note");
    cr_assert_eq(json_is_true(json_object_get(history, "complete")), history != NULL && !note);
    g_string_append(tale, note != NULL ? note : "");
    if (text_at(reply, "message") != NULL) {
        g_string_append_printf(tale, "[%s] %s", text_at(reply, "code"), text_at(reply, "message"));
    }
    json_decref(reply);
    return g_string_free(tale, false);
}

static void assert_history(stage_t *stage, const char *item, const char *expected)
{
    g_autofree char *tale = retell(stage_admin(stage, "history %s", item));
    cr_assert_str_eq(tale, expected, "%s has:\n%s", item, tale);
}

static void assert_history_has(stage_t *stage, const char *item, const char *part)
{
    g_autofree char *tale = retell(stage_admin(stage, "history %s", item));
    assert_contains(tale, part);
}

static void play(puppet_t *puppet, const char *commands)
{
    g_auto(GStrv) lines = g_strsplit(commands, ", ", -1);
    for (size_t i = 0; lines[i] != NULL; i++) {
        puppet_do(puppet, "%s", lines[i]);
        cr_assert_eq(puppet->code, WARREN__CODE__OK, "%s: %s", lines[i], puppet->read);
    }
}

static void juggle_ruby(puppet_t *puppet, int times)
{
    for (int i = 0; i < times; i++) {
        play(puppet, "get ruby, drop ruby");
    }
}

/* Makes RUBY_TALE, and returns Bo. */
static puppet_t *pass_the_ruby(stage_t *stage)
{
    puppet_t *bo = puppet_create(stage, "Bo");
    play(puppet_create(stage, "Ada"), "get ruby, down, drop ruby, get ruby, up, give ruby to Bo");
    return bo;
}

static long query_shard(stage_t *stage, uint32_t shard, const char *sql)
{
    g_autofree char *path = store_path(stage_data_folder(stage), shard);
    g_autofree char *result = operator_query(path, sql);
    return strtol(result, NULL, 10);
}

static long entries_in(stage_t *stage, uint32_t shard)
{
    return query_shard(stage, shard, "SELECT count(*) FROM ledger");
}

Test(ledger, follows_an_item_across_shards_and_crashes_to_its_end)
{
    g_autoptr(stage_t) stage = stage_new(ISLE);
    pass_the_ruby(stage);
    assert_history(stage, RUBY, RUBY_TALE);
    audit_report_free(stage_audit(stage));

    play(puppet_connect(stage, "Bo"), "east, junk ruby");
    g_autofree char *tale =
        g_strconcat(RUBY_TALE, "6 junk yard 1 player=@bo holder=@bo ended\n", NULL);
    assert_history(stage, RUBY, tale);
    g_autoptr(json_t) reply = stage_admin(stage, "history " RUBY);
    const json_t *history = json_object_get(reply, "history");
    cr_assert(json_is_false(json_object_get(history, "exists")));
    cr_assert_str_eq(text_at(history, "template"), "ruby");
    const json_t *last = json_array_get(json_object_get(history, "entries"), 5);
    cr_assert_eq(json_count(last, "happened_at_ms"), stage_now_ms(stage));
}

Test(ledger, an_entry_is_exactly_as_durable_as_its_change)
{
    g_autoptr(stage_t) stage = stage_new(ISLE);
    puppet_create(stage, "Ada");
    int changes = 0;
    for (int steps = 0; steps < 16; steps++) {
        puppet_t *ada = puppet_connect(stage, "Ada");
        bool had_it = strstr(puppet_do(ada, "i"), "ruby") != NULL;
        puppet_type(ada, "%s ruby", had_it ? "drop" : "get");
        for (int i = 0; i < steps; i++) {
            stage_step(stage);
        }
        audit_report_free(stage_audit(stage));
        changes += had_it != !!strstr(puppet_do(puppet_connect(stage, "Ada"), "i"), "ruby");
        cr_assert_eq(query_shard(stage, 0, "SELECT count(*) FROM ledger WHERE item = '" RUBY "'"),
                     1 + changes);
    }
    cr_assert(changes > 0 && changes < 16);
}

Test(ledger, stacks_name_each_other)
{
    g_autoptr(stage_t) stage = stage_new(ISLE);
    play(puppet_create(stage, "Ada"), "get 3 coins, drop coins");
    assert_history(stage, COINS,
                   "1 reset hall 10\n"
                   "2 split_off hall 7 player=@ada other=hall#6\n"
                   "3 joined_by hall 10 player=@ada other=hall#6\n");
    assert_history(stage, "hall#6",
                   "1 split_from hall 3 player=@ada other=hall#2\n"
                   "2 get hall 3 player=@ada holder=@ada\n"
                   "3 drop hall 3 player=@ada\n"
                   "4 joined_into hall 3 player=@ada other=hall#2 ended\n");
}

Test(ledger, nested_things_are_recorded_only_when_their_carrier_changes)
{
    g_autoptr(stage_t) stage = stage_new(ISLE);
    puppet_t *bo = puppet_create(stage, "Bo");
    play(puppet_create(stage, "Ada"),
         "get ruby, get pouch, get sack, put ruby in pouch, put pouch in sack, give sack to Bo");
    play(bo, "down, drop sack");
    assert_history(stage, RUBY,
                   "1 reset hall 1\n"
                   "2 get hall 1 player=@ada holder=@ada\n"
                   "3 put hall 1 player=@ada holder=" POUCH " carrier=@ada\n"
                   "4 give hall 1 player=@ada holder=" POUCH " carrier=@bo other=hall#4\n"
                   "5 drop cave 1 player=@bo holder=" POUCH " other=hall#4\n");
    audit_report_free(stage_audit(stage));
}

Test(ledger, history_survives_a_drain)
{
    g_autoptr(stage_t) stage = stage_new(ISLE);
    pass_the_ruby(stage);
    long total = entries_in(stage, 0) + entries_in(stage, 1);
    json_decref(stage_admin(stage, "drain 0"));
    stage_settle(stage);
    cr_assert_eq(entries_in(stage, 0), 0);
    cr_assert_eq(entries_in(stage, 1), total);
    assert_history(stage, RUBY, RUBY_TALE);
    audit_report_free(stage_audit(stage));
}

Test(ledger, history_is_whole_at_each_stage_of_a_move)
{
    const Warren__Envelope__BodyCase holdups[] = {WARREN__ENVELOPE__BODY_RELOCATION,
                                                  WARREN__ENVELOPE__BODY_RELOCATED};
    for (size_t i = 0; i < G_N_ELEMENTS(holdups); i++) {
        g_autoptr(stage_t) stage = stage_new(ISLE);
        pass_the_ruby(stage);
        stage_doom(stage, holdups[i], FATE_HOLD);
        json_decref(stage_admin(stage, "move room cave 0"));
        cr_assert_eq(entries_in(stage, 1), 2);
        assert_history(stage, RUBY, RUBY_TALE);
        stage_release(stage);
        audit_report_free(stage_audit(stage));
        assert_history(stage, RUBY, RUBY_TALE);
        cr_assert_eq(entries_in(stage, 1), 0);
    }
}

Test(ledger, rooms_with_many_entries_do_not_move_at_once)
{
    g_autoptr(stage_t) stage = stage_new(ISLE);
    puppet_t *ada = puppet_create(stage, "Ada");
    juggle_ruby(ada, 260);
    play(ada, "get ruby, east, drop ruby");
    juggle_ruby(ada, 260);
    stage_doom(stage, WARREN__ENVELOPE__BODY_RELOCATION, FATE_HOLD);
    stage_begin_admin(stage, "move zone house 1");
    stage_settle(stage);
    const char *leaving = "SELECT count(*) FROM actors WHERE moved_to IS NOT NULL"
                          " AND address IN ('room:hall', 'room:yard')";
    cr_assert_eq(query_shard(stage, 0, leaving), 1);
    stage_release(stage);
    json_decref(stage_await_admin(stage));
    cr_assert_eq(entries_in(stage, 0), 0);
}

static fate_t hold_move_and_question(const Warren__Envelope *envelope, void *store)
{
    bool is_question = envelope->body_case == WARREN__ENVELOPE__BODY_ADMIN_REQUEST &&
                       envelope->admin_request->body_case == WARREN__ADMIN_REQUEST__BODY_HISTORY &&
                       strcmp(envelope->to, store) == 0;
    if (is_question) {
        return FATE_DROP;
    }
    return envelope->body_case == WARREN__ENVELOPE__BODY_RELOCATION ? FATE_HOLD : FATE_DELIVER;
}

Test(ledger, a_room_that_moves_between_two_stores_answers_is_not_missed)
{
    g_autoptr(stage_t) stage = stage_new(ISLE);
    pass_the_ruby(stage);
    stage_filter(stage, hold_move_and_question, "store:1");
    json_decref(stage_admin(stage, "move room cave 0"));
    stage_begin_admin(stage, "history " RUBY);
    stage_settle(stage);
    stage_release(stage);
    cr_assert_eq(entries_in(stage, 1), 0);
    g_autofree char *tale = retell(stage_await_admin(stage));
    cr_assert_str_eq(tale, RUBY_TALE);
}

Test(ledger, a_silent_shard_is_named_and_retention_is_not_blamed)
{
    g_autoptr(stage_t) stage = stage_new(ISLE);
    pass_the_ruby(stage);
    stage_filter(stage, hold_move_and_question, "store:1");
    assert_history_has(stage, RUBY,
                       "holder=@bo\nMissing entries: 3 to 4. No answer came from store:1."
                       "[unavailable]");
}

Test(ledger, old_entries_go_on_an_idle_server_which_then_stops_committing)
{
    g_autofree char *world =
        isle_with("items:", "rules: {rooms: {reset_every: 99h}, loot: {drops_last: 99h}}\nitems:");
    g_autoptr(stage_t) stage =
        stage_new_with(world, (const char *const[]){"ledger.keep_for=1h", NULL});
    puppet_t *ada = puppet_create(stage, "Ada");
    juggle_ruby(ada, LEDGER_SLICE_ENTRIES);
    stage_advance(stage, HOUR_MS / 2);
    play(ada, "get ruby, quit");
    stage_advance(stage, HOUR_MS / 2 - 1000);
    cr_assert_gt(entries_in(stage, 0), 2L * LEDGER_SLICE_ENTRIES);

    json_int_t commits = stage_stat(stage, "stores", "commits");
    stage_advance(stage, HOUR_MS / 4);
    cr_assert_eq(stage_stat(stage, "stores", "commits"), commits + 3);
    assert_history(stage, RUBY,
                   "514 get hall 1 player=@ada holder=@ada\n"
                   "Missing entries: 1 to 513. Retention has removed them, or the ledger was off.");
    stage_advance(stage, 10L * HOUR_MS);
    cr_assert_eq(entries_in(stage, 0), 0);
    cr_assert_eq(stage_stat(stage, "stores", "commits"), commits + 4);
    audit_report_free(stage_audit(stage));
}

Test(ledger, a_shard_keeps_its_newest_entries_and_its_file_stops_growing)
{
    g_autoptr(stage_t) stage = stage_with("ledger.entries_max=100");
    puppet_t *ada = puppet_create(stage, "Ada");
    juggle_ruby(ada, 150);
    long pages = query_shard(stage, 0, "PRAGMA page_count");
    juggle_ruby(ada, 350);
    cr_assert_leq(query_shard(stage, 0, "PRAGMA page_count"), pages + 2);
    cr_assert_eq(entries_in(stage, 0), 100);
    assert_history_has(stage, RUBY, "1001 drop hall 1 player=@ada\nMissing entries: 1 to 901.");
    audit_report_free(stage_audit(stage));
}

Test(ledger, pruning_keeps_up_with_commits_larger_than_a_slice)
{
    g_autofree char *world = isle_with("{item: key, quantity: 2}", "{item: key, quantity: 400}");
    g_autoptr(stage_t) stage =
        stage_new_with(world, (const char *const[]){"ledger.entries_max=50", NULL});
    play(puppet_create(stage, "Ada"), "east, get all.key");
    cr_assert_eq(entries_in(stage, 0), 50);
}

Test(ledger, a_busy_room_sheds_only_its_own_entries)
{
    g_autoptr(stage_t) stage = stage_with("ledger.room_entries_max=4");
    puppet_t *ada = puppet_create(stage, "Ada");
    play(ada, "get ruby, up, drop ruby");
    juggle_ruby(ada, 5);
    assert_history_has(stage, RUBY, "2 get hall 1 player=@ada holder=@ada\n10 get attic");
    assert_history_has(stage, RUBY, "Missing entries: 1, 3 to 9. Retention");
    audit_report_free(stage_audit(stage));
}

Test(ledger, a_long_history_shows_its_origin_and_its_newest_entries)
{
    g_autoptr(stage_t) stage = stage_with("ledger.room_entries_max=2000");
    juggle_ruby(puppet_create(stage, "Ada"), HISTORY_NEWEST_MAX / 2 + 2);
    assert_history_has(stage, RUBY, "1 reset hall 1\n6 get");
    assert_history_has(stage, RUBY, "@ada\nOf 1005 entries, only the first and the last 1000 fit.");
}

Test(ledger, can_be_turned_off)
{
    g_autoptr(stage_t) stage = stage_with("ledger.entries_max=0");
    puppet_t *bo = pass_the_ruby(stage);
    cr_assert_eq(entries_in(stage, 0) + entries_in(stage, 1), 0);
    assert_history(stage, RUBY,
                   "Missing entries: 1 to 5. Retention has removed them, or the ledger was off.");
    play(bo, "junk ruby");
    assert_history_has(stage, RUBY, "[not_found] No room has hall#1");
    assert_history_has(stage, "Ada", "[bad_request] Ada is not an item's id");
    audit_report_free(stage_audit(stage));
}

Test(ledger, the_audit_finds_planted_faults)
{
    const char *const faults[][2] = {
        {"UPDATE ledger_filed SET holder = '@ada' WHERE number = 5", "disagrees with its entry 5"},
        {"UPDATE ledger_filed SET quantity = 2 WHERE number = 5", "disagrees with its entry 5"},
        {"UPDATE ledger_filed SET number = 6 WHERE number = 5", "disagrees with its entry 6"},
        {"UPDATE ledger_filed SET number = 3 WHERE number = 2", "has entry 3 more than once"},
        {"UPDATE ledger_filed SET ended = 1 WHERE number = 2", "ended in entry 2, but has later"},
        {"DELETE FROM ledger_filed WHERE number = 2", "room:hall has lost 1 entries"},
        {"UPDATE meta SET ledger_entries = 1", "shard 0 counts 1 entries, and has 7"},
    };
    g_autoptr(stage_t) stage = stage_new(ISLE);
    pass_the_ruby(stage);
    for (size_t i = 0; i < G_N_ELEMENTS(faults); i++) {
        g_autoptr(scratch_t) copy = scratch_new();
        for (uint32_t shard = 0; shard < 2; shard++) {
            g_autofree char *from = store_path(stage_data_folder(stage), shard);
            g_autofree char *to = store_path(scratch_path(copy, ""), shard);
            g_autofree char *vacuum = g_strdup_printf("VACUUM INTO '%s'", to);
            operator_execute(from, vacuum);
        }
        operator_execute(scratch_path(copy, "shard-0.db"),
                         "INSERT INTO ledger_filed SELECT * FROM ledger_recent;"
                         "DELETE FROM ledger_recent");
        operator_execute(scratch_path(copy, "shard-0.db"), faults[i][0]);
        g_autoptr(audit_report_t) report =
            audit_folders((const char *const[]){scratch_path(copy, ""), NULL}, NULL);
        cr_assert(report != NULL && report->problem_count > 0, "%s", faults[i][0]);
        assert_contains(report->problems->pdata[0], faults[i][1]);
    }
}
