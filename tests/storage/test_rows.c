#include "messages/codec.h"
#include "tests/storage/draft.h"
#include "tests/support/scratch.h"
#include "tests/support/suite.h"

static scratch_t *scratch;
static const char *path;
static store_t *store;
static arena_t *arena;
static GByteArray *rows;

static const thing_t TRAVELLER[] = {{.id = "@bo"}, {0}};

static void set_up(void)
{
    scratch = scratch_new();
    path = scratch_path(scratch, "shard-0.db");
    store = open_test_store(scratch_path(scratch, ""), 0);
    arena = arena_new();
    rows = g_byte_array_new();
}

static void tear_down(void)
{
    g_byte_array_unref(rows);
    arena_free(arena);
    store_close(store);
    scratch_free(scratch);
}

TestSuite(store_rows, .init = set_up, .fini = tear_down, .timeout = TEST_TIMEOUT_S);

static void draft_one_of_everything(void)
{
    draft_tally(rows, "coin", 3, 0);
    draft_thing(rows, (thing_t){.id = "@ada"});
    draft_thing(rows, (thing_t){"quay#1", "coin", "@ada", 3});
    draft_account(rows, "ada");
    draft_channel(rows, "room:pier", 2, 1, 5);
    draft_mail(rows, "room:pier", 2, TRAVELLER);
}

Test(store_rows, come_back_byte_for_byte_after_a_restart)
{
    draft_one_of_everything();
    g_autoptr(GBytes) written = g_bytes_new(rows->data, rows->len);
    draft_commit(rows, store, "room:quay");
    store_close(store);
    store = open_test_store(scratch_path(scratch, ""), 0);

    codec_pack(rows, &store_load(store, "room:quay", arena, NULL)->base);
    g_autoptr(GBytes) loaded = g_bytes_new(rows->data, rows->len);
    cr_assert(g_bytes_equal(written, loaded));
}

Test(store_rows, of_an_actor_that_never_wrote_are_empty)
{
    draft_one_of_everything();
    draft_commit(rows, store, "room:quay");
    cr_assert_eq(warren__rows__get_packed_size(store_load(store, "room:qua", arena, NULL)), 0);
}

Test(store_rows, are_removed_before_they_are_put_and_the_last_put_wins)
{
    draft_thing(rows, (thing_t){"quay#1", "coin", "@ada", 1});
    draft_thing(rows, (thing_t){"quay#2", "rope", NULL, 1});
    draft_commit(rows, store, "room:quay");

    draft_thing(rows, (thing_t){"quay#1", "coin", "@bo", 2});
    draft_thing(rows, (thing_t){"quay#1", "coin", NULL, 3});
    draft_removal(rows, "quay#1");
    draft_removal(rows, "quay#2");
    draft_commit(rows, store, "room:quay");
    assert_query(path, "SELECT id, holder IS NULL, quantity FROM entities", "quay#1|1|3\n");
}

Test(store_rows, without_a_state_keep_the_old_one_and_still_list_the_actor)
{
    draft_tally(rows, "coin", 1, 0);
    draft_commit(rows, store, "room:quay");
    draft_commit(rows, store, "room:quay");
    draft_commit(rows, store, "accounts:3");

    cr_assert(store_load(store, "room:quay", arena, NULL)->has_state);
    cr_assert_not(store_load(store, "accounts:3", arena, NULL)->has_state);
    const Warren__Placements *holdings = store_holdings(store, arena, NULL);
    cr_assert_eq(holdings->n_placements, 2);
    cr_assert_str_eq(holdings->placements[0]->address, "accounts:3");
}

Test(store_rows, move_to_another_shard_whole_and_replace_what_it_had)
{
    g_autoptr(store_t) other = open_test_store(scratch_path(scratch, ""), 1);
    draft_thing(rows, (thing_t){.id = "@stale"});
    draft_account(rows, "stale");
    draft_mail(rows, "room:inn", 1, TRAVELLER);
    draft_channel(rows, "room:inn", 1, 0, 0);
    draft_residence(rows, 1, 0, false);
    draft_commit(rows, other, "room:quay");

    draft_one_of_everything();
    g_autoptr(GByteArray) expected = g_byte_array_new();
    g_byte_array_append(expected, rows->data, rows->len);
    draft_residence(expected, 2, STAYS, false);
    draft_residence(rows, 2, 1, false);
    draft_commit(rows, store, "room:quay");
    draft_moving_in(rows, store, "room:quay");
    draft_commit(rows, other, "room:quay");

    codec_pack(rows, &store_load(other, "room:quay", arena, NULL)->base);
    cr_assert_eq(rows->len, expected->len);
    cr_assert_arr_eq(rows->data, expected->data, rows->len);
}

Test(store_rows, keep_their_residence_through_a_purge_and_a_new_state)
{
    draft_one_of_everything();
    draft_residence(rows, 3, STAYS, false);
    draft_commit(rows, store, "room:quay");
    draft_tally(rows, "coin", 4, 0);
    draft_commit(rows, store, "room:quay");
    draft_purge(rows);
    draft_commit(rows, store, "room:quay");

    draft_residence(rows, 3, STAYS, false);
    cr_assert_eq(warren__rows__get_packed_size(store_load(store, "room:quay", arena, NULL)),
                 rows->len);
    assert_query(path, "SELECT generation, moved_to, confirmed FROM actors", "3||0\n");
}

static guint count_senders(void)
{
    g_autoptr(GPtrArray) senders = store_list_senders(store, NULL);
    return senders->len;
}

Test(store_rows, of_an_actor_that_has_left_are_to_be_sent_but_not_found)
{
    draft_thing(rows, (thing_t){.id = "@ada"});
    draft_residence(rows, 1, 5, false);
    draft_commit(rows, store, "room:quay");
    char *actor = NULL;
    cr_assert(store_find(store, "@ada", arena, &actor, NULL));
    cr_assert_null(actor);
    assert_query(path, "SELECT count(*) FROM whereabouts", "0\n");
    cr_assert_eq(count_senders(), 1);

    draft_purge(rows);
    draft_residence(rows, 1, 5, true);
    draft_commit(rows, store, "room:quay");
    cr_assert_eq(count_senders(), 0);
    const Warren__Placement *holding = store_holdings(store, arena, NULL)->placements[0];
    cr_assert_eq(holding->shard, 5);
    cr_assert_eq(holding->generation, 1);
}

Test(store_rows, of_mail_load_in_order_and_go_once_acknowledged)
{
    draft_mail(rows, "room:pier", 10, TRAVELLER);
    draft_mail(rows, "room:pier", 9, TRAVELLER);
    draft_channel(rows, "room:pier", 10, 8, 0);
    draft_mail(rows, "room:pier", 8, TRAVELLER);
    draft_mail(rows, "room:inn", 1, TRAVELLER);
    draft_commit(rows, store, "room:quay");
    draft_mail(rows, "room:pier", 1, TRAVELLER);
    draft_commit(rows, store, "room:inn");

    const Warren__Rows *loaded = store_load(store, "room:quay", arena, NULL);
    cr_assert_eq(loaded->n_mail, 3);
    cr_assert_str_eq(loaded->mail[0]->peer, "room:inn");
    cr_assert_eq(loaded->mail[1]->number, 9);
    cr_assert_eq(loaded->mail[2]->number, 10);

    draft_channel(rows, "room:pier", 10, 10, 0);
    draft_channel(rows, "room:inn", 1, 1, 0);
    draft_commit(rows, store, "room:quay");
    g_autoptr(GPtrArray) senders = store_list_senders(store, NULL);
    cr_assert_eq(senders->len, 1);
    cr_assert_str_eq(senders->pdata[0], "room:inn");
}

Test(store_rows, show_an_operator_who_and_what_is_where)
{
    draft_one_of_everything();
    draft_commit(rows, store, "room:quay");
    assert_query(path, "SELECT * FROM whereabouts",
                 "quay|@ada|player|ada|||1\nquay|quay#1|item|coin|coin|@ada|3\n");
}

Test(store_rows, take_their_fields_from_the_columns)
{
    draft_one_of_everything();
    draft_commit(rows, store, "room:quay");
    operator_execute(path, "UPDATE entities SET kind = 'ITEM', name = 'a penny', holder = NULL"
                           " WHERE id = 'quay#1'");
    const Warren__Entity *coin = store_load(store, "room:quay", arena, NULL)->entities[1];
    cr_assert_eq(coin->kind, WARREN__KIND__ITEM);
    cr_assert_str_eq(coin->name, "a penny");
    cr_assert_null(coin->holder);
}

Test(store_rows, do_not_load_at_all_if_one_is_damaged)
{
    static const char *const cases[][2] = {
        {"UPDATE actors SET state = x'ff'", "actor room:quay has a damaged state"},
        {"UPDATE entities SET state = x'ff'", "entity @ada has a damaged state"},
        {"UPDATE entities SET kind = 'ghost'", "damaged kind"},
        {"UPDATE entities SET quantity = -1", "damaged quantity"},
        {"UPDATE entities SET quantity = 4294967296", "damaged quantity"},
        {"UPDATE entities SET quantity = 'many'", "damaged quantity"},
        {"UPDATE entities SET name = 'a' || char(0) || 'b'", "damaged name"},
        {"UPDATE accounts SET state = x''", "account ada has a damaged state"},
        {"UPDATE channels SET sent = 2.5", "channel to room:pier has a damaged sent"},
        {"UPDATE mail SET letter = x'0a05'", "mail to room:pier has a damaged letter"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        draft_one_of_everything();
        draft_commit(rows, store, "room:quay");
        cr_assert_not_null(store_load(store, "room:quay", arena, NULL));

        operator_execute(path, cases[i][0]);
        g_autoptr(GError) error = NULL;
        cr_assert_null(store_load(store, "room:quay", arena, &error), "%s", cases[i][0]);
        assert_contains(error->message, cases[i][1]);
    }
}

Test(store_rows, that_are_malformed_fail_their_whole_batch)
{
    draft_one_of_everything();
    g_autoptr(GByteArray) garbage = g_byte_array_append(g_byte_array_new(), (guint8 *)"\xff", 1);
    const Warren__ActorWrite writes[] = {draft_write("room:quay", rows),
                                         draft_write("room:pier", garbage)};
    g_autoptr(GError) error = NULL;
    cr_assert_not(store_commit(store, writes, G_N_ELEMENTS(writes), &error));
    assert_contains(error->message, "saving room:pier");
    assert_query(path, "SELECT count(*) FROM actors", "0\n");
}

Test(store_rows, keep_every_kind_of_entity_and_every_cause)
{
    Warren__EntityState state = WARREN__ENTITY_STATE__INIT;
    Warren__Entity entity = WARREN__ENTITY__INIT;
    entity.id = entity.name = "quay#1";
    entity.state = &state;
    Warren__Rows change = WARREN__ROWS__INIT;
    change.entities = (Warren__Entity *[]){&entity};
    change.n_entities = 1;
    for (unsigned i = 0; i < warren__kind__descriptor.n_values; i++) {
        entity.kind = (Warren__Kind)warren__kind__descriptor.values[i].value;
        codec_pack(rows, &change.base);
        draft_commit(rows, store, "room:quay");
        cr_assert_eq(store_load(store, "room:quay", arena, NULL)->entities[0]->kind, entity.kind);
    }

    Warren__LedgerEntry entry = WARREN__LEDGER_ENTRY__INIT;
    entry.number = 1;
    change.entries = (Warren__LedgerEntry *[]){&entry};
    change.n_entries = 1;
    const ProtobufCEnumDescriptor *causes = &warren__ledger_entry__cause__descriptor;
    for (unsigned i = 0; i < causes->n_values; i++) {
        entry.item = (char *)causes->values[i].name;
        entry.cause = (Warren__LedgerEntry__Cause)causes->values[i].value;
        codec_pack(rows, &change.base);
        draft_commit(rows, store, "room:quay");
        cr_assert_eq(store_history(store, entry.item, 1, arena, NULL)->entries[0]->cause,
                     entry.cause);
    }
}

static int64_t pages_after_a_day(int day)
{
    for (int hour = 0; hour < 24; hour++) {
        uint64_t letter = (uint64_t)day * 24 + (uint64_t)hour + 1;
        for (uint64_t i = 0; i < 100; i++) {
            draft_thing(rows, (thing_t){.id = arena_printf(arena, "quay#%" G_GUINT64_FORMAT,
                                                           letter * 100 + i)});
            draft_removal(rows,
                          arena_printf(arena, "quay#%" G_GUINT64_FORMAT, (letter - 1) * 100 + i));
        }
        draft_mail(rows, "world:", letter, TRAVELLER);
        draft_channel(rows, "world:", letter, letter - 1, 0);
        draft_commit(rows, store, "room:quay");
    }
    g_autofree char *pages = operator_query(path, "PRAGMA page_count");
    return g_ascii_strtoll(pages, NULL, 10);
}

Test(store_rows, that_come_and_go_leave_the_file_no_larger)
{
    enum {
        SLACK_PAGES = 4 /* Ids get longer, and pages split in other places. */
    };
    int64_t first = pages_after_a_day(0);
    for (int day = 1; day < 7; day++) {
        cr_assert_leq(pages_after_a_day(day), first + SLACK_PAGES);
    }
    assert_query(path, "SELECT count(*) FROM mail", "1\n");
}
