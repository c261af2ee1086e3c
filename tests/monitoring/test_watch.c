#include "messages/journal.h"
#include "messages/mapping.h"
#include "tests/support/faulty_disk.h"
#include "tests/support/isle.h"
#include "tests/support/puppet.h"
#include "tests/support/suite.h"

TestSuite(watch, .timeout = TEST_TIMEOUT_S);

typedef struct {
    stage_t *stage;
    json_t *cursors;
    GString *seen;
} watcher_t;

static void watcher_clear(watcher_t *watcher)
{
    json_decref(watcher->cursors);
    g_string_free(watcher->seen, true);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(watcher_t, watcher_clear)

/* A line for each happening: its values, less those that vary from run to run. */
static const char *look(watcher_t *watcher)
{
    g_autoptr(arena_t) arena = arena_new();
    g_autoptr(json_t) request =
        json_pack("{s:i,s:{s:o}}", "id", 1, "watch", "cursors", watcher->cursors);
    stage_begin_request(watcher->stage, mapping_from_json(arena, &warren__admin_request__descriptor,
                                                          request, NULL));
    g_autoptr(json_t) reply = stage_await_admin(watcher->stage);
    const json_t *answer = json_object_get(reply, "happenings");
    watcher->cursors = json_incref(json_object_get(answer, "cursors"));
    const json_t *happenings = json_object_get(answer, "happenings");
    g_string_truncate(watcher->seen, 0);
    for (size_t i = 0; i < json_array_size(happenings); i++) {
        json_t *happening = json_array_get(happenings, i);
        json_object_del(happening, "at_ms");
        json_object_del(happening, "node");
        for (void *at = json_object_iter(happening); at != NULL;
             at = json_object_iter_next(happening, at)) {
            g_autofree char *value = json_dumps(json_object_iter_value(at), JSON_ENCODE_ANY);
            g_string_append_printf(watcher->seen, "%s ", value);
        }
        watcher->seen->str[watcher->seen->len - 1] = '\n';
    }
    g_string_replace(watcher->seen, "\"", "", 0);
    return watcher->seen->str;
}

static watcher_t start_watching(stage_t *stage)
{
    watcher_t watcher = {stage, json_array(), g_string_new(NULL)};
    cr_assert_str_empty(look(&watcher));
    return watcher;
}

Test(watch, shows_each_deed_once_whoever_else_saw_it_and_no_chat)
{
    g_autoptr(stage_t) stage = stage_new(ISLE);
    puppet_create_at(stage, 1, "Bo");
    g_auto(watcher_t) watcher = start_watching(stage);
    puppet_t *ada = puppet_create_at(stage, 0, "Ada");
    puppet_do(ada, "say a secret");
    puppet_do(ada, "get ruby");
    puppet_do(ada, "give ruby to bo");
    puppet_do(ada, "down");
    puppet_do(ada, "quit");
    cr_assert_str_eq(look(&watcher), "login Ada hall 0\n"
                                     "item Ada get hall#1 ruby 1 hall 0\n"
                                     "item Ada give hall#1 ruby 1 @bo hall 0\n"
                                     "move Ada hall 0 cave 1\n"
                                     "logout Ada cave 1\n");
    cr_assert_str_empty(look(&watcher));
}

Test(watch, a_room_that_changes_shard_is_one_event_and_not_a_move_of_its_players)
{
    g_autoptr(stage_t) stage = stage_new(ISLE);
    puppet_create(stage, "Ada");
    g_auto(watcher_t) watcher = start_watching(stage);
    json_decref(stage_admin(stage, "move room hall 1"));
    cr_assert_str_eq(look(&watcher), "relocation room:hall 0 1\n");
}

Test(watch, shows_a_store_failing_and_recovering)
{
    faulty_disk_install();
    g_autoptr(stage_t) stage = stage_new(ISLE);
    puppet_t *ada = puppet_create(stage, "Ada");
    g_auto(watcher_t) watcher = start_watching(stage);
    faulty_disk_set(stage_data_folder(stage), DISK_FULL);
    puppet_type(ada, "get ruby");
    stage_advance(stage, 1000);
    assert_contains(look(&watcher), "store_failing 0 ");
    assert_lacks(watcher.seen->str, "ruby");
    faulty_disk_forget();
    stage_advance(stage, 5000);
    assert_contains(look(&watcher), "store_recovered 0\n");
    assert_contains(watcher.seen->str, "ruby");
}

Test(watch, a_watcher_whose_lease_ran_out_is_told_how_much_it_missed)
{
    g_autoptr(stage_t) stage = stage_new(ISLE);
    puppet_t *ada = puppet_create(stage, "Ada");
    g_auto(watcher_t) watcher = start_watching(stage);
    puppet_do(ada, "get ruby");
    stage_advance(stage, JOURNAL_LEASE_MS + 1000);
    puppet_do(ada, "down");
    cr_assert_str_eq(look(&watcher), "missed 2\n");
    puppet_do(ada, "up");
    cr_assert_str_eq(look(&watcher), "move Ada cave 1 hall 0\n");
}

static fate_t lose_gateways_replies(const Warren__Envelope *envelope, G_GNUC_UNUSED void *context)
{
    bool is_reply = envelope->body_case == WARREN__ENVELOPE__BODY_ADMIN_REPLY;
    return is_reply && g_str_has_prefix(envelope->from, "gateway:") ? FATE_DROP : FATE_DELIVER;
}

Test(watch, loses_nothing_while_a_gateway_cannot_be_asked)
{
    g_autoptr(stage_t) stage = stage_new(ISLE);
    puppet_t *ada = puppet_create(stage, "Ada");
    g_auto(watcher_t) watcher = start_watching(stage);
    puppet_do(ada, "east");
    stage_filter(stage, lose_gateways_replies, NULL);
    cr_assert_str_empty(look(&watcher));
    stage_release(stage);
    cr_assert_str_eq(look(&watcher), "move Ada hall 0 yard 0\n");
}

Test(watch, a_journal_keeps_the_latest_and_counts_the_rest)
{
    g_autoptr(arena_t) arena = arena_new();
    journal_t journal = {0};
    Warren__Watch watch = WARREN__WATCH__INIT;
    watch.cursors = journal_read(&journal, "desk:0", &watch, 0, arena)->cursors;
    watch.n_cursors = 1;
    Warren__Happening happening = WARREN__HAPPENING__INIT;
    for (; happening.at_ms < JOURNAL_KEPT_MAX + 7; happening.at_ms++) {
        journal_add(&journal, &happening);
    }
    const Warren__Happenings *read = journal_read(&journal, "desk:0", &watch, 0, arena);
    cr_assert_eq(read->n_happenings, JOURNAL_READ_MAX);
    cr_assert_eq(read->happenings[0]->count, 7);
    cr_assert_eq(read->happenings[1]->at_ms, 7);
    cr_assert_eq(read->cursors[0]->next, 7 + JOURNAL_READ_MAX - 1);
    journal_clear(&journal);
}
