/* How a gateway, which has no world, comes by the world's images. */
#include "gateway/switchboard/images.h"
#include "messages/image_path.h"
#include "tests/support/cluster.h"
#include "tests/support/stage.h"
#include "tests/support/suite.h"
#include "tests/support/telnet_client.h"
#include "tests/support/web_client.h"

#define SIGN "GIF89a, a sign"
#define PLAIN_WORLD "rooms: [{id: inn}]"
#define SIGNED_WORLD "rooms: [{id: inn, art: {image: sign.gif}}]"

TestSuite(images, .timeout = TEST_TIMEOUT_S);

typedef struct {
    stage_t *stage;
    switchboard_t *board;
    unsigned answers;
    image_outcome_t outcome;
} asker_t;

static asker_t new_asker(void)
{
    stage_t *stage = stage_new_stopped(NULL);
    stage_write(stage, "sign.gif", SIGN);
    stage_crash(stage, SIGNED_WORLD);
    return (asker_t){.stage = stage,
                     .board = stage_take_gateway(stage, 1, (switchboard_hooks_t){0})};
}

static void note_answer(void *context, image_outcome_t outcome, G_GNUC_UNUSED GBytes *content)
{
    asker_t *asker = context;
    asker->answers++;
    asker->outcome = outcome;
}

static image_wish_t *ask(asker_t *asker)
{
    g_autofree char *path = image_path_of(SIGN, strlen(SIGN));
    image_wish_t *wish = switchboard_want_image(asker->board, path, note_answer, asker);
    stage_poke_gateways(asker->stage);
    stage_settle(asker->stage);
    return wish;
}

Test(images, a_lost_answer_is_asked_for_again_but_not_for_ever)
{
    asker_t asker = new_asker();
    g_autoptr(stage_t) stage = asker.stage;
    stage_doom(stage, WARREN__ENVELOPE__BODY_IMAGE, FATE_DROP);
    ask(&asker);
    stage_advance(stage, 10000);
    cr_assert(asker.answers == 1 && asker.outcome == IMAGE_UNAVAILABLE);

    ask(&asker);
    image_wish_cancel(ask(&asker));
    ask(&asker);
    stage_doom(stage, WARREN__ENVELOPE__BODY_IMAGE, FATE_DOUBLE);
    stage_advance(stage, 3000);
    cr_assert(asker.answers == 3 && asker.outcome == IMAGE_FOUND);
}

Test(images, one_that_a_reload_removes_is_kept_only_for_a_minute)
{
    asker_t asker = new_asker();
    g_autoptr(stage_t) stage = asker.stage;
    ask(&asker);
    json_decref(stage_reload(stage, PLAIN_WORLD));
    cr_assert_null(ask(&asker));
    cr_assert(asker.answers == 2 && asker.outcome == IMAGE_FOUND);
    stage_advance(stage, 61000);
    ask(&asker);
    cr_assert(asker.answers == 3 && asker.outcome == IMAGE_UNKNOWN);
}

Test(images, a_gateway_of_a_cluster_fetches_the_largest_from_a_shard_that_is_up)
{
    g_autoptr(cluster_t) cluster = cluster_new(SIGNED_WORLD, 1);
    g_autofree char *padding = g_strnfill((IMAGE_KIB_MAX << 10) - strlen(SIGN), 'x');
    g_autofree char *image = g_strconcat(SIGN, padding, NULL);
    scratch_write(cluster->scratch, "sign.gif", image);
    process_t *first = cluster_start_shard(cluster, 0, NULL);
    cluster_start_shard(cluster, 1, NULL);
    process_t *gateway = cluster_start_gateway(cluster, NULL);
    g_autoptr(telnet_client_t) ada = telnet_client_create(gateway->telnet_port, "Ada");
    process_kill(first);

    g_autofree char *path = image_path_of(image, strlen(image));
    g_autofree char *request = g_strdup_printf("GET %s HTTP/1.1\r\n\r\n", path);
    g_autofree char *response = web_fetch(gateway->web_port, request);
    cr_assert(g_str_has_suffix(response, image), "%.300s", response);
}
