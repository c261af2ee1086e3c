#include "tests/actors/counter.h"

#include "tests/support/play.h"
#include "tests/support/suite.h"

void counter_works(puppet_t *player, const char *command, const char *words)
{
    assert_contains(play_ok(player, command), words);
}

void counter_refuses(puppet_t *player, const char *command, const char *words)
{
    const char *read = puppet_do(player, "%s", command);
    cr_assert_neq(player->code, WARREN__CODE__OK, "%s: %s", command, read);
    assert_contains(read, words);
}

void counter_repeat(puppet_t *player, const char *command)
{
    stage_doom(player->stage, WARREN__ENVELOPE__BODY_COMMAND, FATE_DOUBLE);
    counter_works(player, command, "");
    stage_release(player->stage);
}

void counter_crash(puppet_t *player, const char *command, int64_t wait_ms, bool commits)
{
    stage_t *stage = player->stage;
    stage_doom(stage, commits ? WARREN__ENVELOPE__BODY_COMMITTED : WARREN__ENVELOPE__BODY_WRITE,
               FATE_HOLD);
    puppet_read(player);
    if (command != NULL) {
        puppet_type(player, "%s", command);
    }
    stage_settle(stage);
    stage_advance(stage, wait_ms);
    cr_assert_str_empty(puppet_read(player), "it was told before the commit: %s", player->read);
    stage_filter(stage, NULL, NULL);
    audit_report_free(stage_audit(stage));
}

stage_t *counter_stage(const char *world, const char *old, const char *replacement)
{
    g_autoptr(GString) text = g_string_new(world);
    cr_assert_eq(g_string_replace(text, old, replacement, 1), 1);
    return stage_new(text->str);
}
