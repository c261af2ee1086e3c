#include "tests/support/play.h"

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

const char *play_wait(puppet_t *player, int64_t ms)
{
    stage_advance(player->stage, ms);
    return puppet_read(player);
}
