#include "cli/load/referee.h"

static void count_failed_reply(tally_t *tally, const bot_t *bot, const bot_result_t *result)
{
    const Warren__Reply *reply = result->reply;
    const ProtobufCEnumValue *code =
        protobuf_c_enum_descriptor_get_value(&warren__code__descriptor, (int)reply->code);
    g_autofree char *kind = g_ascii_strdown(code != NULL ? code->name : "protocol", -1);
    tally_errors(tally, kind, 1, "%s, %s in room %s: %s", bot_name(bot),
                 action_table[result->intent.kind].name, outlook_room(bot_outlook(bot)),
                 reply->message != NULL ? reply->message : "no message");
}

static verdict_t judge(tally_t *tally, const bot_t *bot, const bot_result_t *result,
                       bool had_absentees)
{
    if (result->reply == NULL) {
        tally_errors(tally, "unanswered", 1, "%s, %s", bot_name(bot),
                     action_table[result->intent.kind].name);
        return VERDICT_FAILED;
    }
    Warren__Code code = result->reply->code;
    if (code == WARREN__CODE__OK ||
        (result->is_recalled && code == WARREN__CODE__ALREADY_HANDLED)) {
        return VERDICT_OK;
    }
    const outlook_t *outlook = result->is_recalled ? NULL : bot_outlook(bot);
    bool missed_absentee =
        had_absentees && result->intent.kind == ACTION_TELL && code == WARREN__CODE__NOT_FOUND;
    if (missed_absentee || action_was_fairly_refused(&result->intent, outlook, code)) {
        return VERDICT_REFUSED;
    }
    count_failed_reply(tally, bot, result);
    return VERDICT_FAILED;
}

void referee_count(tally_t *tally, const atlas_t *atlas, const bot_t *bot,
                   const bot_result_t *result, bool had_absentees)
{
    action_kind_t kind = result->intent.kind;
    verdict_t verdict = judge(tally, bot, result, had_absentees);
    tally_action(tally, kind, verdict, g_get_monotonic_time() - result->intended_us);
    if (verdict == VERDICT_OK && kind == ACTION_GO && result->came_from != NULL) {
        tally->handoffs +=
            atlas_shards_differ(atlas, result->came_from, outlook_room(bot_outlook(bot)));
    }
}

void referee_count_news(tally_t *tally, const atlas_t *atlas, const bot_t *bot, news_t news)
{
    const outlook_t *outlook = bot_outlook(bot);
    travels_t *travels = &tally->travels;
    travels->steps += news == NEWS_STEP;
    travels->rides += news == NEWS_RIDE;
    if (news == NEWS_TELEPORT) {
        bool is_across =
            atlas_shards_differ(atlas, outlook_teleported_from(outlook), outlook_room(outlook));
        travels->teleports++;
        travels->teleports_across += is_across;
        tally->handoffs += is_across;
    }
    fights_t *fights = &tally->fights;
    fights->kills += news == NEWS_KILL;
    fights->deaths += news == NEWS_DEATH;
    if (news == NEWS_PURSUER) {
        fights->pursuits++;
        fights->pursuits_across +=
            atlas_shards_differ(atlas, feud_last_room(bot_feud(bot)), outlook_room(outlook));
    }
}
