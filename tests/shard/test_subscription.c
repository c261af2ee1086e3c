#include "messages/address.h"
#include "shard/subscription.h"
#include "tests/support/suite.h"

TestSuite(subscription, .timeout = TEST_TIMEOUT_S);

Test(subscription, the_world_is_awaited_only_while_its_shard_is_up)
{
    g_autoptr(directory_t) directory = directory_new();
    subscription_t subscription;
    subscription_init(&subscription);
    int64_t now_ms = INT64_C(1800000000000);
    Warren__Node node = WARREN__NODE__INIT;
    node.name = "shard:0";
    node.has_shard = node.has_workers = node.has_epoch = true;
    node.workers = 1;
    node.epoch = 1;
    directory_list_node(directory, &node);
    subscription_follow(&subscription, directory, now_ms);
    cr_assert_not(subscription_take_turn(&subscription, false, now_ms), "it has no place yet");

    directory_learn(directory, ADDRESS_WORLD, (placement_t){0});
    for (int life = 0; life < 2; life++) {
        directory_set_reachable(directory, node.name, node.epoch, true);
        subscription_follow(&subscription, directory, now_ms);
        cr_assert(subscription_take_turn(&subscription, true, now_ms));
        cr_assert(subscription_is_awaited(&subscription));
        directory_set_reachable(directory, node.name, node.epoch, false);
        subscription_follow(&subscription, directory, now_ms);
        cr_assert_not(subscription_take_turn(&subscription, false, now_ms));
        cr_assert_not(subscription_is_awaited(&subscription));
    }
    subscription_destroy(&subscription);
}

Test(subscription, a_late_bulletin_does_not_replace_a_newer_one)
{
    subscription_t subscription;
    subscription_init(&subscription);
    Warren__Commons bulletin = WARREN__COMMONS__INIT;
    bulletin.has_version = true;
    bulletin.version = 3;
    subscription_on_bulletin(&subscription, &bulletin);
    bulletin.version = 2;
    subscription_on_bulletin(&subscription, &bulletin);
    cr_assert_eq(subscription.commons->version, 3);
    subscription_destroy(&subscription);
}
