/* What a desk says to its clients. */
#include "messages/address.h"
#include "messages/record.h"
#include "shard/desk/job.h"

void desk_reply(desk_t *desk, const char *client, Warren__AdminReply *reply)
{
    Warren__Envelope envelope = WARREN__ENVELOPE__INIT;
    envelope.to = (char *)client;
    envelope.from = desk->address;
    envelope.body_case = WARREN__ENVELOPE__BODY_ADMIN_REPLY;
    envelope.admin_reply = reply;
    if (g_str_has_prefix(client, ADDRESS_GATEWAY)) {
        desk_post(desk, &envelope);
    } else {
        postbag_add(desk->outgoing, client, &envelope);
    }
}

void job_report(job_t *job, Warren__AdminReply *reply)
{
    if (job->request->wants_progress) {
        reply->id = job->request->id;
        RECORD_SET(reply, more, true);
        desk_reply(job->desk, job->client, reply);
    }
}

void job_finish(job_t *job, Warren__AdminReply *reply)
{
    reply->id = job->request->id;
    RECORD_CLEAR(reply, more);
    if (job->clearance.is_logged) {
        scribe_note_end(job, reply);
    } else {
        desk_reply(job->desk, job->client, reply);
    }
    g_hash_table_remove(job->desk->jobs, &job->ticket);
}

void job_fail(job_t *job, Warren__Code code, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *message = g_strdup_vprintf(format, arguments);
    va_end(arguments);

    Warren__AdminReply reply = WARREN__ADMIN_REPLY__INIT;
    reply.code = code;
    reply.message = message;
    job_finish(job, &reply);
}

static bool is_under_way(const desk_t *desk, const char *client, uint64_t id)
{
    GHashTableIter jobs;
    g_hash_table_iter_init(&jobs, desk->jobs);
    for (job_t *job; g_hash_table_iter_next(&jobs, NULL, (void **)&job);) {
        if (job->request->id == id && g_str_equal(job->client, client)) {
            return true;
        }
    }
    return scribe_holds_reply(&desk->scribe, client, id);
}

bool desk_answer_repeat(desk_t *desk, const char *client, uint64_t id)
{
    if (!g_str_has_prefix(client, ADDRESS_GATEWAY) || !is_under_way(desk, client, id)) {
        return false;
    }
    Warren__AdminReply working = WARREN__ADMIN_REPLY__INIT;
    working.id = id;
    RECORD_SET(&working, more, true);
    desk_reply(desk, client, &working);
    return true;
}
