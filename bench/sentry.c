#include "bench/sentry.h"

#include "messages/stats.h"

#include <stdatomic.h>

enum {
    ASK_EVERY_MS = 250
};

struct sentry {
    const process_t *process;
    admin_client_t *admin;
    int64_t early_until_us;
    GThread *thread;
    atomic_bool is_relieved;
    sentry_log_t log;
    GError *failure;
};

static bool is_partial(const Warren__Status *status)
{
    bool has_trouble = false;
    for (size_t i = 0; i < status->n_shards; i++) {
        has_trouble |= status->shards[i]->trouble != NULL;
    }
    for (size_t i = 0; i < status->n_gateways; i++) {
        has_trouble |= status->gateways[i]->trouble != NULL;
    }
    return has_trouble;
}

static bool ask(sentry_t *sentry, Warren__AdminRequest__BodyCase question)
{
    g_autoptr(arena_t) arena = arena_new();
    Warren__AdminRequest request = STATS_REQUEST; /* Neither question has any fields. */
    request.body_case = question;
    int64_t began_us = g_get_monotonic_time();
    const Warren__AdminReply *reply =
        admin_client_call(sentry->admin, &request, arena, &sentry->failure);
    double took_ms = (double)(g_get_monotonic_time() - began_us) / G_TIME_SPAN_MILLISECOND;
    sentry->log.slowest_answer_ms = MAX(sentry->log.slowest_answer_ms, took_ms);
    if (reply != NULL && reply->body_case == WARREN__ADMIN_REPLY__BODY_STATUS) {
        sentry->log.partial_answers += is_partial(reply->status);
    }
    return reply != NULL;
}

static void *keep_watch(void *context)
{
    sentry_t *sentry = context;
    while (!sentry->is_relieved && ask(sentry, WARREN__ADMIN_REQUEST__BODY_STATS) &&
           ask(sentry, WARREN__ADMIN_REQUEST__BODY_STATUS)) {
        int64_t bytes = process_resident_bytes(sentry->process);
        sentry->log.peak_bytes = MAX(sentry->log.peak_bytes, bytes);
        if (g_get_monotonic_time() < sentry->early_until_us) {
            sentry->log.early_peak_bytes = sentry->log.peak_bytes;
        }
        g_usleep(ASK_EVERY_MS * G_TIME_SPAN_MILLISECOND);
    }
    return NULL;
}

sentry_t *sentry_post(const venue_t *venue, int64_t early_until_us, GError **error)
{
    admin_client_t *admin = peer_warren_connect(venue, error);
    if (admin == NULL) {
        return NULL;
    }
    sentry_t *sentry = g_new0(sentry_t, 1);
    sentry->process = venue->process;
    sentry->admin = admin;
    sentry->early_until_us = early_until_us;
    sentry->thread = g_thread_new("sentry", keep_watch, sentry);
    return sentry;
}

bool sentry_relieve(sentry_t *sentry, sentry_log_t *log, GError **error)
{
    sentry->is_relieved = true;
    g_thread_join(sentry->thread);
    admin_client_free(sentry->admin);
    *log = sentry->log;
    bool is_well = sentry->failure == NULL;
    if (!is_well) {
        g_propagate_prefixed_error(error, sentry->failure, "an admin command failed: ");
    }
    g_free(sentry);
    return is_well;
}
