#include "tests/support/play.h"

#include "messages/mapping.h"
#include "tests/support/suite.h"

const char *play_ok(puppet_t *player, const char *line)
{
    const char *text = puppet_do(player, "%s", line);
    cr_assert_eq(player->code, WARREN__CODE__OK, "%s: %s", line, text);
    return text;
}

void play_refused(puppet_t *player, const char *line, const char *reason)
{
    assert_contains(puppet_do(player, "%s", line), reason);
    cr_assert_neq(player->code, WARREN__CODE__OK, "%s", line);
}

static fate_t keep_reply(const Warren__Envelope *envelope, void *context)
{
    json_t **reply = context;
    if (envelope->body_case == WARREN__ENVELOPE__BODY_DELIVERY &&
        envelope->delivery->reply != NULL) {
        json_decref(*reply);
        *reply = mapping_to_json(&envelope->delivery->reply->base);
    }
    return FATE_DELIVER;
}

json_t *play_for_reply(puppet_t *player, const char *line)
{
    json_t *reply = NULL;
    stage_filter(player->stage, keep_reply, &reply);
    play_ok(player, line);
    stage_filter(player->stage, NULL, NULL);
    cr_assert_not_null(reply);
    return reply;
}

const char *play_wait(puppet_t *player, int64_t ms)
{
    stage_advance(player->stage, ms);
    return puppet_read(player);
}
