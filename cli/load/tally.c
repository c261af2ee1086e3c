#include "cli/load/tally.h"

#include <string.h>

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
    return tally;
}

void tally_free(tally_t *tally)
{
    g_array_unref(tally->error_kinds);
    g_free(tally);
}

static void score_add(score_t *score, verdict_t verdict, int64_t latency_us)
{
    score->verdicts[verdict]++;
    histogram_record(&score->latency, latency_us);
}

void tally_action(tally_t *tally, action_kind_t kind, verdict_t verdict, int64_t latency_us)
{
    score_add(&tally->total, verdict, latency_us);
    score_add(&tally->by_action[kind], verdict, latency_us);
}

void tally_errors(tally_t *tally, const char *kind, uint64_t count, const char *format, ...)
{
    tally->errors += count;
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
