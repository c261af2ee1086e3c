#include "shard/desk/watch.h"

#include "messages/stats.h"

enum {
    PATIENCE_MS = 1000, /* Whoever is slower than this is read the next time. */
    ASK_STORES_EVERY_MS = 1000,
    /* Cursors of sources that did not answer are handed back up to this many in all. */
    CURSORS_MAX = 512,
};

static void ask_gateways(job_t *job)
{
    job->give_up_at_ms = job->desk->now_ms + PATIENCE_MS;
    job_gather(job, MAILBOXES_GATEWAYS, NULL);
}

static void ask_stores(job_t *job)
{
    job->give_up_at_ms = job->desk->now_ms + PATIENCE_MS;
    job_gather(job, MAILBOXES_STORES, &STATS_REQUEST);
    job->gathers = WARREN__ADMIN_REPLY__BODY_STATS;
}

/* The stores are not asked until the journal is open, so one that is already failing is shown. */
void watch_start(job_t *job)
{
    const lookout_t *lookout = &job->desk->lookout;
    if (lookout->sight != NULL && job->desk->now_ms >= lookout->ask_stores_at_ms) {
        ask_stores(job);
    } else {
        ask_gateways(job);
    }
}

static void add_happenings(GPtrArray *all, GPtrArray *cursors, const Warren__Happenings *some)
{
    for (size_t i = 0; i < some->n_happenings; i++) {
        g_ptr_array_add(all, some->happenings[i]);
    }
    for (size_t i = 0; i < some->n_cursors; i++) {
        g_ptr_array_add(cursors, some->cursors[i]);
    }
}

static void keep_unanswered(GPtrArray *cursors, const Warren__Watch *watch)
{
    size_t answered = cursors->len;
    for (size_t i = 0; i < watch->n_cursors && cursors->len < CURSORS_MAX; i++) {
        Warren__Cursor *cursor = watch->cursors[i];
        if (cursor_for(cursor->source, (Warren__Cursor **)cursors->pdata, answered) == NULL) {
            g_ptr_array_add(cursors, cursor);
        }
    }
}

static int compare_times(const void *left, const void *right)
{
    int64_t left_ms = (*(Warren__Happening *const *)left)->at_ms;
    int64_t right_ms = (*(Warren__Happening *const *)right)->at_ms;
    return (left_ms > right_ms) - (left_ms < right_ms);
}

static void finish(job_t *job, const Warren__Happenings *of_gateways)
{
    desk_t *desk = job->desk;
    const Warren__Watch *watch = job->request->watch;
    lookout_look(&desk->lookout, desk->directory, desk->now_ms);
    g_autoptr(GPtrArray) all = g_ptr_array_new();
    g_autoptr(GPtrArray) cursors = g_ptr_array_new();
    add_happenings(all, cursors, of_gateways);
    add_happenings(
        all, cursors,
        journal_read(&desk->lookout.journal, desk->address, watch, desk->now_ms, desk->scratch));
    keep_unanswered(cursors, watch);
    g_ptr_array_sort(all, compare_times); /* It is stable, so each source keeps its order. */

    Warren__Happenings merged = WARREN__HAPPENINGS__INIT;
    merged.happenings = (Warren__Happening **)all->pdata;
    merged.n_happenings = all->len;
    merged.cursors = (Warren__Cursor **)cursors->pdata;
    merged.n_cursors = cursors->len;
    Warren__AdminReply reply = WARREN__ADMIN_REPLY__INIT;
    reply.body_case = WARREN__ADMIN_REPLY__BODY_HAPPENINGS;
    reply.happenings = &merged;
    job_finish(job, &reply);
}

void watch_on_reply(job_t *job, Warren__AdminReply *reply)
{
    if (reply->body_case == WARREN__ADMIN_REPLY__BODY_HAPPENINGS) {
        finish(job, reply->happenings);
        return;
    }
    desk_t *desk = job->desk;
    desk->lookout.ask_stores_at_ms = desk->now_ms + ASK_STORES_EVERY_MS;
    lookout_take_stats(&desk->lookout, reply->stats, desk->now_ms);
    ask_gateways(job);
}
