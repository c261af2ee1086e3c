/* The etcd client and the agent, against a real etcd. */
#include "cluster/agent.h"
#include "cluster/records.h"
#include "messages/clock.h"
#include "tests/support/cluster.h"
#include "tests/support/stream.h"
#include "tests/support/suite.h"

static cluster_t *cluster;
static etcd_options_t options;
static arena_t *arena;

static void start_etcd(int members)
{
    cluster = cluster_new("", members);
    options.urls = g_strsplit(cluster->etcd, ",", -1);
    cr_assert(etcd_options_check(&options, NULL));
    arena = arena_new();
}

static void tear_down(void)
{
    arena_free(arena);
    etcd_options_clear(&options);
    cluster_free(cluster);
}

TestSuite(etcd, .timeout = TEST_TIMEOUT_S, .fini = tear_down);

/* Whether the transaction applied. Failures are tried again. */
static bool put_cluster(etcd_t *etcd, const char *id)
{
    Warren__ClusterRecord record = WARREN__CLUSTER_RECORD__INIT;
    record.id = (char *)id;
    record.lineage = "";
    g_autoptr(etcd_txn_t) txn = etcd_txn_new(etcd);
    etcd_txn_put(txn, KEY_CLUSTER, &record.base);
    bool is_applied = false;
    while (!etcd_txn_commit(txn, &is_applied, NULL)) {
        etcd_link_sleep(etcd_link(etcd), 10);
    }
    return is_applied;
}

static const char *cluster_id(const etcd_t *etcd)
{
    const Warren__ClusterRecord *record = records_read(etcd, KEY_CLUSTER, arena);
    return record != NULL ? record->id : "";
}

static void await_cluster_id(etcd_t *etcd, const char *id)
{
    int64_t deadline_ms = clock_now_ms() + STREAM_WAIT_S * 1000;
    while (!etcd_keep_lease(etcd, NULL) || !etcd_follow(etcd, NULL) ||
           strcmp(cluster_id(etcd), id) != 0) {
        cr_assert_lt(clock_now_ms(), deadline_ms, "still \"%s\"", cluster_id(etcd));
        etcd_link_wait(etcd_link(etcd), -1, 10);
    }
}

Test(etcd, the_loser_of_a_race_learns_what_won)
{
    start_etcd(1);
    g_setenv("http_proxy", "http://127.0.0.1:0", true);
    g_unsetenv("no_proxy");
    g_unsetenv("NO_PROXY");
    g_autoptr(etcd_t) first = etcd_new(&options);
    g_autoptr(etcd_t) second = etcd_new(&options);
    cr_assert(etcd_load(first, "", NULL));
    cr_assert(put_cluster(first, "a"));
    cr_assert_not(put_cluster(second, "b"));
    cr_assert_str_eq(cluster_id(second), "a");
    cr_assert(put_cluster(second, "b"));
}

Test(etcd, a_prefix_never_sees_the_keys_of_a_longer_one)
{
    start_etcd(1);
    const char *longer[] = {"warren2", "warren/2", "warren/nodes"};
    for (size_t i = 0; i < G_N_ELEMENTS(longer); i++) {
        etcd_options_t other = {.urls = options.urls, .prefix = (char *)longer[i]};
        g_autoptr(etcd_t) writer = etcd_new(&other);
        cr_assert(put_cluster(writer, "a"));
    }
    g_autoptr(etcd_t) etcd = etcd_new(&options);
    cr_assert(etcd_load(etcd, "", NULL));
    g_autoptr(GPtrArray) keys = etcd_keys(etcd, "");
    cr_assert_eq(keys->len, 0);
}

Test(etcd, a_watch_outlives_compaction_and_an_etcd_that_comes_back_empty)
{
    start_etcd(1);
    g_autoptr(etcd_t) writer = etcd_new(&options);
    g_autoptr(etcd_t) reader = etcd_new(&options);
    /* The watch's request leaves only when the reader next runs, by when it is too late. */
    cr_assert(etcd_follow(reader, NULL));
    cr_assert(put_cluster(writer, "a") && put_cluster(writer, "b") && put_cluster(writer, "c"));
    g_autoptr(json_t) compacted =
        etcd_link_call(etcd_link(writer), "kv/compaction", json_pack("{s:i}", "revision", 4), NULL);
    cr_assert_not_null(compacted);
    await_cluster_id(reader, "c");
    cr_assert_eq(etcd_load_count(reader), 2);

    cluster_wipe_etcd(cluster);
    cluster_start_etcd(cluster);
    await_cluster_id(reader, "");
    cr_assert(etcd_load(writer, "", NULL) && put_cluster(writer, "d"));
    await_cluster_id(reader, "d");
}

Test(etcd, a_watch_leaves_a_frozen_member)
{
    start_etcd(3);
    g_autoptr(etcd_t) reader = etcd_new(&options);
    await_cluster_id(reader, "");
    process_pause(cluster->etcd_members[0]);
    etcd_options_t rest = {.urls = options.urls + 1, .prefix = options.prefix};
    g_autoptr(etcd_t) writer = etcd_new(&rest);
    put_cluster(writer, "a");
    await_cluster_id(reader, "a");
}

enum {
    MANY_ROOMS = 100000,
};

static uint64_t no_batch(G_GNUC_UNUSED void *context)
{
    return 0;
}

Test(etcd, the_placements_of_a_large_world_fit_and_a_move_rewrites_one_chunk)
{
    start_etcd(1);
    g_autoptr(directory_t) directory = directory_new();
    directory_set_record_state(directory, RECORD_CUT_OFF, 0);
    for (int i = 0; i < MANY_ROOMS; i++) {
        directory_learn(directory, arena_printf(arena, "room:somewhere-%d", i), (placement_t){0});
    }
    Warren__Node node = WARREN__NODE__INIT;
    node.name = "shard:0";
    node.has_shard = true;
    Warren__Listing listing = WARREN__LISTING__INIT;
    listing.node = &node;
    Warren__ClusterRecord record = WARREN__CLUSTER_RECORD__INIT;
    record.id = record.lineage = "a";
    Warren__ShardRecord claim = WARREN__SHARD_RECORD__INIT;
    claim.file = "file";
    shard_duties_t duties = {.cluster = &record, .claim = &claim, .batch = no_batch};
    g_autoptr(etcd_t) etcd = etcd_new(&options);
    agent_options_t setting = {
        .etcd = etcd, .directory = directory, .self = &listing, .duties = &duties};
    agent_t *agent = agent_start(&setting, NULL);
    cr_assert(directory_is_published(directory));

    g_autoptr(etcd_t) reader = etcd_new(&options);
    await_cluster_id(reader, "a");
    cr_assert_eq(records_placements(reader, arena)->n_placements, MANY_ROOMS);
    GBytes *before[PLACEMENT_CHUNKS];
    for (uint32_t i = 0; i < PLACEMENT_CHUNKS; i++) {
        before[i] = g_bytes_ref(etcd_get(reader, records_chunk_key(i, arena)));
    }
    directory_learn(directory, "room:somewhere-7", (placement_t){.shard = 1, .generation = 1});
    while (!directory_is_published(directory)) {
        g_usleep(1000);
    }
    agent_stop(agent);
    cr_assert(etcd_load(reader, "", NULL));
    int rewritten = 0;
    for (uint32_t i = 0; i < PLACEMENT_CHUNKS; i++) {
        rewritten += !g_bytes_equal(before[i], etcd_get(reader, records_chunk_key(i, arena)));
        g_bytes_unref(before[i]);
    }
    cr_assert_eq(rewritten, 1);
}
