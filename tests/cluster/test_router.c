#include "cluster/router.h"
#include "tests/support/suite.h"

TestSuite(router, .timeout = TEST_TIMEOUT_S);

static void list_shard(directory_t *directory, uint32_t shard, uint64_t epoch, uint32_t workers)
{
    g_autofree char *name = g_strdup_printf("shard:%u", shard);
    Warren__Node node = WARREN__NODE__INIT;
    node.name = name;
    node.has_epoch = true;
    node.epoch = epoch;
    node.has_shard = true;
    node.shard = shard;
    node.workers = workers;
    directory_list_node(directory, &node);
}

/* It asks twice, so that each route is remembered before the next change. */
static void assert_agrees(router_t *router, const directory_t *directory)
{
    static const char *const addresses[] = {
        "room:hall", "room:yard", "room:cave",  "accounts:7",
        "world:",    "desk:1",    "worker:1.3", "own",
    };
    for (size_t i = 0; i < 2 * G_N_ELEMENTS(addresses); i++) {
        const char *address = addresses[i / 2];
        cr_assert_eq(router_route(router, address), directory_route(directory, address), "%s",
                     address);
    }
}

Test(router, follows_actors_that_are_placed_moved_and_forgotten)
{
    g_autoptr(directory_t) directory = directory_new();
    g_autoptr(router_t) router = router_new(directory);
    list_shard(directory, 0, 1, 1);
    list_shard(directory, 1, 1, 1);
    cr_assert_str_eq(router_route(router, "room:hall"), "worker:0.0");

    directory_learn(directory, "room:hall", (placement_t){.shard = 1});
    cr_assert_str_eq(router_route(router, "room:hall"), "worker:1.0");

    Warren__Placement moved = WARREN__PLACEMENT__INIT;
    moved.address = "room:hall";
    moved.generation = 1;
    Warren__Placements recorded = WARREN__PLACEMENTS__INIT;
    recorded.n_placements = 1;
    recorded.placements = (Warren__Placement *[]){&moved};
    directory_import(directory, &recorded);
    cr_assert_str_eq(router_route(router, "room:hall"), "worker:0.0");

    moved.shard = 1;
    directory_replace_placements(directory, &recorded);
    cr_assert_str_eq(router_route(router, "room:hall"), "worker:1.0");
}

Test(router, follows_nodes_that_come_go_and_restart_with_other_workers)
{
    g_autoptr(directory_t) directory = directory_new();
    g_autoptr(router_t) router = router_new(directory);
    assert_agrees(router, directory);
    list_shard(directory, 1, 1, 4);
    assert_agrees(router, directory);
    directory_set_reachable(directory, "shard:1", 1, false);
    cr_assert_null(router_route(router, "room:hall"));
    directory_set_reachable(directory, "shard:1", 1, true);
    assert_agrees(router, directory);
    list_shard(directory, 1, 2, 1);
    cr_assert_null(router_route(router, "worker:1.3"));
    assert_agrees(router, directory);
    directory_add_local_mailbox(directory, "own");
    assert_agrees(router, directory);
    directory_unlist_node(directory, "shard:1");
    directory_set_reachable(directory, "shard:1", 2, false);
    assert_agrees(router, directory);
}
