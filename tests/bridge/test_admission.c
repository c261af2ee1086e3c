#include "cluster/bridge.h"
#include "cluster/bridge/admission.h"
#include "tests/support/suite.h"

TestSuite(admission, .timeout = TEST_TIMEOUT_S);

static const node_identity_t HERE = {"blue", "shard:0", 3};
static const node_identity_t THERE = {"blue", "shard:1", 7};

static Warren__BridgeHeader sent_by(const node_identity_t *sender)
{
    return admission_header(sender, WARREN__BRIDGE_HEADER__KIND__PING, HERE.node, HERE.epoch);
}

static void assert_refused(const Warren__BridgeHeader *header, admission_t verdict, const char *why)
{
    cr_assert_eq(admission_judge(&HERE, header, THERE.epoch), verdict);
    g_autofree char *reason = admission_explain(verdict, &HERE, header);
    assert_contains(reason, why);
}

Test(admission, takes_the_listed_epoch_a_newer_one_and_a_node_that_is_not_listed)
{
    Warren__BridgeHeader header = sent_by(&THERE);
    cr_assert_eq(admission_judge(&HERE, &header, THERE.epoch), ADMISSION_GRANTED);
    cr_assert_eq(admission_judge(&HERE, &header, THERE.epoch - 1), ADMISSION_GRANTED);
    cr_assert_eq(admission_judge(&HERE, &header, 0), ADMISSION_GRANTED);
}

Test(admission, a_gateway_that_knows_no_cluster_can_talk_both_ways)
{
    const node_identity_t gateway = {NULL, "gateway:a", 0};
    Warren__BridgeHeader header = sent_by(&gateway);
    cr_assert_eq(admission_judge(&HERE, &header, 0), ADMISSION_GRANTED);
    header = admission_header(&HERE, WARREN__BRIDGE_HEADER__KIND__PONG, gateway.node, 0);
    cr_assert_eq(admission_judge(&gateway, &header, HERE.epoch), ADMISSION_GRANTED);
}

Test(admission, names_the_reason_for_each_refusal)
{
    Warren__BridgeHeader header = sent_by(&THERE);
    header.version = 99;
    assert_refused(&header, ADMISSION_OTHER_VERSION, "protocol version 99");
    header = sent_by(&(node_identity_t){"red\n", THERE.node, THERE.epoch});
    assert_refused(&header, ADMISSION_OTHER_CLUSTER, "cluster red\\n, and this process to blue");
    header = sent_by(&(node_identity_t){"blue", THERE.node, THERE.epoch - 1});
    assert_refused(&header, ADMISSION_FENCED, "epoch, 6, has been superseded");
    header = sent_by(&THERE);
    header.to_epoch = HERE.epoch - 1;
    assert_refused(&header, ADMISSION_MISADDRESSED, "shard:0 of epoch 2");
    header = sent_by(&THERE);
    header.to_node = "gateway:dead";
    assert_refused(&header, ADMISSION_MISADDRESSED, "gateway:dead");
}

Test(admission, a_process_that_is_no_node_takes_nothing)
{
    Warren__BridgeHeader header =
        admission_header(&THERE, WARREN__BRIDGE_HEADER__KIND__PING, NULL, 0);
    cr_assert_eq(admission_judge(&(node_identity_t){0}, &header, 0), ADMISSION_MISADDRESSED);
}
