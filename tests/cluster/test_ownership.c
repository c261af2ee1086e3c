/* The verdict on a shard's file, with no etcd. */
#include "cluster/ownership.h"
#include "tests/support/suite.h"

static arena_t *arena;

/* Shard 1, which has run before and holds the cave. Each test changes something. */
static Warren__Node node = WARREN__NODE__INIT;
static Warren__Listing self = WARREN__LISTING__INIT;
static Warren__Node other_node = WARREN__NODE__INIT;
static Warren__Listing other = WARREN__LISTING__INIT;
static Warren__Listing *listings[2];
static Warren__ClusterRecord cluster = WARREN__CLUSTER_RECORD__INIT;
static Warren__ShardRecord shard = WARREN__SHARD_RECORD__INIT;
static Warren__Member member = WARREN__MEMBER__INIT;
static Warren__Member *members[] = {&member};
static Warren__Roster roster = {.n_members = 1, .members = members};
static Warren__Placement recorded_cave = {.address = "room:cave", .shard = 1, .generation = 2};
static Warren__Placement held_cave = {.address = "room:cave", .shard = 1, .generation = 2};
static Warren__Placements placements = {.n_placements = 1,
                                        .placements = (Warren__Placement *[]){&recorded_cave}};
static Warren__Placements holdings = {.n_placements = 1,
                                      .placements = (Warren__Placement *[]){&held_cave}};
static on_record_t record = {&cluster, &roster, &shard, listings, &placements};
static on_file_t file = {.path = "shard-1.db",
                         .file = "true",
                         .epoch = 5,
                         .batch = 70,
                         .holdings = &holdings,
                         .cluster = "second",
                         .lineage = "first",
                         .roster = &roster};

static void set_up(void)
{
    arena = arena_new();
    node = (Warren__Node){.name = "shard:1", .has_shard = true, .shard = 1};
    self =
        (Warren__Listing){.node = &node, .protocol = 3, .world_hash = "aa", .world_name = "Isle"};
    other_node = (Warren__Node){.name = "shard:0", .has_shard = true};
    other = self;
    other.node = &other_node;
    cluster = (Warren__ClusterRecord){.id = "second", .lineage = "first"};
    shard = (Warren__ShardRecord){.file = "true", .epoch = 5, .batch = 70};
    member = (Warren__Member){.shard = 1, .version = 1};
}

static void tear_down(void)
{
    arena_free(arena);
}

TestSuite(ownership, .timeout = TEST_TIMEOUT_S, .init = set_up, .fini = tear_down);

static void assert_verdict(verdict_kind_t kind, const char *reason)
{
    verdict_t verdict = ownership_judge(&record, &file, &self, arena);
    cr_assert_eq(verdict.kind, kind, "%s", verdict.reason != NULL ? verdict.reason : "no reason");
    if (reason != NULL) {
        assert_contains(verdict.reason, reason);
    }
}

static void assert_serves_at(uint64_t epoch)
{
    assert_verdict(VERDICT_SERVE, NULL);
    cr_assert_eq(ownership_judge(&record, &file, &self, arena).epoch, epoch);
}

Test(ownership, the_true_file_takes_the_next_epoch_although_its_old_lease_lives)
{
    listings[0] = &self;
    assert_serves_at(6);
    file.epoch = 9;
    file.batch = 900;
    assert_serves_at(10);
}

Test(ownership, another_file_or_a_lower_epoch_or_batch_is_a_stale_copy)
{
    file.file = "copy";
    assert_verdict(VERDICT_REFUSE, "stale copy");
    file.file = "true";
    file.epoch = 4;
    assert_verdict(VERDICT_REFUSE, "stale copy");
    file.epoch = 6;
    file.batch = 69;
    assert_verdict(VERDICT_REFUSE, "stale copy");
}

Test(ownership, an_empty_folder_is_refused_for_a_shard_that_etcd_or_a_sibling_knows)
{
    file = (on_file_t){.path = "shard-1.db"};
    assert_verdict(VERDICT_REFUSE, "shard-1.db is missing");
    record = (on_record_t){.listings = listings};
    assert_verdict(VERDICT_FOUND, NULL);
    file.roster = &roster;
    assert_verdict(VERDICT_REFUSE, "shard-1.db is missing");
}

Test(ownership, a_drained_shard_may_start_from_nothing_once_it_holds_nothing_and_has_stopped)
{
    file = (on_file_t){.path = "shard-1.db"};
    member.drained = true;
    assert_verdict(VERDICT_REFUSE, "is missing");
    recorded_cave.shard = 0;
    listings[0] = &self;
    assert_verdict(VERDICT_WAIT, "running on another folder");
    listings[0] = NULL;
    assert_serves_at(6);
    file.file = "new";
    assert_serves_at(6);
}

Test(ownership, an_actor_that_is_on_record_elsewhere_is_refused_unless_the_file_is_newer)
{
    recorded_cave.shard = 0;
    assert_verdict(VERDICT_REFUSE, "holds room:cave, but etcd has that on shard 0");
    held_cave.generation = 3;
    assert_serves_at(6);
}

Test(ownership, only_an_unstarted_backup_of_the_same_lineage_replaces_a_stopped_cluster)
{
    file.cluster = "third";
    assert_verdict(VERDICT_REFUSE, "another cluster");
    file.is_unstarted_backup = true;
    assert_verdict(VERDICT_RESTORE, NULL);
    listings[0] = &other;
    assert_verdict(VERDICT_WAIT, "shard:0 is still running");
    other_node.has_shard = false;
    assert_verdict(VERDICT_RESTORE, NULL);
    file.lineage = "strange";
    assert_verdict(VERDICT_REFUSE, "another cluster");
}

Test(ownership, another_world_or_protocol_is_named_beside_this_one)
{
    listings[0] = &other;
    assert_serves_at(6);
    other.world_hash = "bb";
    assert_verdict(VERDICT_WAIT,
                   "\"Isle\" (aa), but shard:0 serves a different world, \"Isle\" (bb)");
    other.world_hash = NULL;
    assert_serves_at(6);
    other.protocol = 4;
    assert_verdict(VERDICT_WAIT, "version 3, but shard:0 has version 4");
}

Test(ownership, a_shard_stops_for_a_successor_or_another_cluster_but_not_for_an_empty_etcd)
{
    Warren__ShardRecord own = shard;
    cr_assert_null(ownership_loss(&record, "second", &own, arena));
    cr_assert_null(ownership_loss(&(on_record_t){0}, "second", &own, arena));
    assert_contains(ownership_loss(&record, "first", &own, arena), "another cluster");
    shard.file = "copy";
    assert_contains(ownership_loss(&record, "second", &own, arena), "taken this shard over");
    shard.epoch = 4;
    cr_assert_null(ownership_loss(&record, "second", &own, arena));
    shard = own;
    shard.epoch = 6;
    assert_contains(ownership_loss(&record, "second", &own, arena), "epoch 6");
}
