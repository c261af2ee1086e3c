#include "cli/load/referee.h"

#include "cli/load/bots/cue.h"

static const char *label_of(const intent_t *intent)
{
    return intent->cue != NULL ? intent->cue->label : action_table[intent->kind].name;
}

/* What an error's first case calls it. */
static const char *words_of(const intent_t *intent)
{
    return intent->line != NULL ? intent->line : action_table[intent->kind].name;
}

static void count_failed_reply(tally_t *tally, const bot_t *bot, const bot_result_t *result)
{
    const Warren__Reply *reply = result->reply;
    const ProtobufCEnumValue *code =
        protobuf_c_enum_descriptor_get_value(&warren__code__descriptor, (int)reply->code);
    g_autofree char *kind = g_ascii_strdown(code != NULL ? code->name : "protocol", -1);
    tally_errors(tally, reply->code == WARREN__CODE__OK ? "unexpected_ok" : kind, 1,
                 "%s, %s in room %s: %s", bot_name(bot), words_of(&result->intent),
                 outlook_room(bot_outlook(bot)),
                 reply->message != NULL ? reply->message : "no message");
}

static verdict_t judge_cue(tally_t *tally, const bot_t *bot, const bot_result_t *result)
{
    const cue_t *cue = result->intent.cue;
    Warren__Code code = result->reply->code;
    bool was_overtaken = code == WARREN__CODE__BUSY && outlook_has_died(bot_outlook(bot));
    if (cue_tolerates(cue, code) || was_overtaken) {
        return VERDICT_REFUSED;
    }
    if (!cue_expects(cue, code)) {
        count_failed_reply(tally, bot, result);
        return VERDICT_FAILED;
    }
    if (cue->folded_text != NULL && !result->has_seen_text && !result->is_recalled) {
        tally_errors(tally, "text_missing", 1, "%s, %s in room %s: expected \"%s\"", bot_name(bot),
                     result->intent.line, outlook_room(bot_outlook(bot)), cue->step->expect_text);
        return VERDICT_FAILED;
    }
    return code == WARREN__CODE__OK ? VERDICT_OK : VERDICT_REFUSED;
}

static verdict_t judge(tally_t *tally, const bot_t *bot, const bot_result_t *result,
                       bool had_absentees)
{
    if (result->reply == NULL) {
        tally_errors(tally, "unanswered", 1, "%s, %s", bot_name(bot), words_of(&result->intent));
        return VERDICT_FAILED;
    }
    Warren__Code code = result->reply->code;
    if (result->is_recalled && code == WARREN__CODE__ALREADY_HANDLED) {
        return VERDICT_OK;
    }
    if (result->intent.cue != NULL) {
        return judge_cue(tally, bot, result);
    }
    if (code == WARREN__CODE__OK) {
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
    tally_action(tally, label_of(&result->intent), verdict, result->intended_us);
    bool may_walk = kind == ACTION_GO || kind == ACTION_LINE;
    if (verdict == VERDICT_OK && may_walk && result->came_from != NULL) {
        tally->handoffs +=
            atlas_shards_differ(atlas, result->came_from, outlook_room(bot_outlook(bot)));
    }
}

void referee_count_news(tally_t *tally, const atlas_t *atlas, const bot_t *bot, news_t news)
{
    const outlook_t *outlook = bot_outlook(bot);
    tally_speech(tally, outlook, news);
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
