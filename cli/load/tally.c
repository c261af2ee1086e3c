#include "cli/load/tally.h"

#include <string.h>

enum {
    SLOTS_MIN = 20, /* A short run has shorter slots, so that it has this many. */
    SLOT_US_MIN = G_USEC_PER_SEC / 8,
};

static int compare_names(const void *a, const void *b, G_GNUC_UNUSED void *context)
{
    return strcmp(a, b);
}

static void error_kind_clear(void *data)
{
    error_kind_t *kind = data;
    g_free(kind->name);
    g_free(kind->first);
}

tally_t *tally_new(void)
{
    tally_t *tally = g_new0(tally_t, 1);
    tally->error_kinds = g_array_new(FALSE, FALSE, sizeof(error_kind_t));
    g_array_set_clear_func(tally->error_kinds, error_kind_clear);
    tally->by_action = g_tree_new_full(compare_names, NULL, g_free, g_free);
    return tally;
}

void tally_free(tally_t *tally)
{
    g_array_unref(tally->error_kinds);
    g_tree_unref(tally->by_action);
    g_clear_pointer(&tally->timeline, timeline_free);
    g_free(tally);
}

void tally_start(tally_t *tally, int64_t from_us, int64_t duration_us)
{
    int64_t slot_us = G_USEC_PER_SEC;
    while (slot_us > SLOT_US_MIN && duration_us / slot_us < SLOTS_MIN) {
        slot_us /= 2;
    }
    tally->measured_from_us = from_us;
    tally->timeline = timeline_new(from_us, slot_us, tally->online);
    timeline_at(tally->timeline, from_us)->errors = tally->errors;
}

bool tally_measures(const tally_t *tally, int64_t intended_us)
{
    return tally->timeline != NULL && intended_us >= tally->measured_from_us;
}

static void score_add(score_t *score, verdict_t verdict, int64_t latency_us)
{
    score->verdicts[verdict]++;
    histogram_record(&score->latency, latency_us);
}

void tally_action(tally_t *tally, const char *name, verdict_t verdict, int64_t intended_us)
{
    if (!tally_measures(tally, intended_us)) {
        return;
    }
    score_t *score = g_tree_lookup(tally->by_action, name);
    if (score == NULL) {
        score = g_new0(score_t, 1);
        g_tree_insert(tally->by_action, g_strdup(name), score);
    }
    int64_t now_us = g_get_monotonic_time();
    int64_t latency_us = now_us - intended_us;
    score_add(score, verdict, latency_us);
    score_add(&tally->total, verdict, latency_us);
    histogram_record(&timeline_at(tally->timeline, intended_us)->latency, latency_us);
    timeline_at(tally->timeline, now_us)->actions += verdict != VERDICT_FAILED;
}

void tally_set_online(tally_t *tally, uint32_t online)
{
    tally->online = online;
    if (tally->timeline != NULL) {
        timeline_set_players(tally->timeline, g_get_monotonic_time(), online);
    }
}

static uint32_t count_bots_in_room(const outlook_t *outlook)
{
    uint32_t bots = 0;
    for (uint32_t i = 0; i < outlook_count(outlook, SHELF_PLAYERS); i++) {
        bots += g_str_has_prefix(outlook_at(outlook, SHELF_PLAYERS, i)->id, BOT_ID_PREFIX) ? 1 : 0;
    }
    return bots;
}

void tally_speech(tally_t *tally, const outlook_t *outlook, news_t news)
{
    tally->lines_heard += news == NEWS_HEARD_BOT;
    if (news == NEWS_SPOKE) {
        tally->lines_due += count_bots_in_room(outlook);
    }
}

uint64_t tally_undelivered(const tally_t *tally)
{
    bool is_short = tally->disconnects == 0 && tally->lines_heard < tally->lines_due;
    return is_short ? tally->lines_due - tally->lines_heard : 0;
}

void tally_errors(tally_t *tally, const char *kind, uint64_t count, const char *format, ...)
{
    tally->errors += count;
    if (tally->timeline != NULL) {
        timeline_at(tally->timeline, g_get_monotonic_time())->errors += count;
    }
    for (guint i = 0; i < tally->error_kinds->len; i++) {
        error_kind_t *known = &g_array_index(tally->error_kinds, error_kind_t, i);
        if (strcmp(known->name, kind) == 0) {
            known->count += count;
            return;
        }
    }
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *first = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    error_kind_t added = {g_strdup(kind), count, g_strescape(first, "\"")};
    g_array_append_val(tally->error_kinds, added);
}

uint64_t score_actions(const score_t *score)
{
    return score->verdicts[VERDICT_OK] + score->verdicts[VERDICT_REFUSED];
}
