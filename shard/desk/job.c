#include "shard/desk/job.h"

#include "messages/codec.h"
#include "messages/field.h"
#include "messages/mapping.h"
#include "messages/record.h"

enum {
    PATIENCE_MS = 8000,
    RESEND_AFTER_MS = 1000,
    SILENT_NAMED_MAX = 8,
};

job_t *job_new(desk_t *desk, const char *client, const Warren__AdminRequest *request)
{
    job_t *job = g_new(job_t, 1);
    *job = (job_t){
        .desk = desk,
        .client = g_strdup(client),
        .request = record_copy(&request->base),
        .order = order_for(request),
        .alarm.owner = job,
        .awaited = g_ptr_array_new_with_free_func(record_free),
    };
    job_new_round(job);
    job_keep_alive(job);
    alarm_set(desk->alarms, &job->alarm, job->give_up_at_ms);
    return job;
}

void job_free(void *data)
{
    job_t *job = data;
    alarm_cancel(&job->alarm);
    g_free(job->client);
    record_free(job->request);
    g_ptr_array_unref(job->awaited);
    g_clear_pointer(&job->gathered, g_byte_array_unref);
    g_free(job->search.entity);
    record_free(job->search.errand);
    g_free(job->token);
    if (job->work != NULL) {
        job->free_work(job->work);
    }
    g_free(job);
}

static const Warren__Envelope *awaited_at(const job_t *job, guint index)
{
    return job->awaited->pdata[index];
}

void job_new_round(job_t *job)
{
    desk_t *desk = job->desk;
    g_hash_table_steal(desk->jobs, &job->ticket);
    job->ticket = ++desk->tickets;
    g_hash_table_insert(desk->jobs, &job->ticket, job);
    g_ptr_array_set_size(job->awaited, 0);
    g_clear_pointer(&job->gathered, g_byte_array_unref);
    job->resume = NULL;
}

void job_keep_alive(job_t *job)
{
    job->give_up_at_ms = job->desk->now_ms + PATIENCE_MS;
}

void job_pause(job_t *job, int64_t ms, void (*resume)(job_t *job), const char *excuse)
{
    job_new_round(job);
    job->resume = resume;
    job->resume_at_ms = job->desk->now_ms + ms;
    job->excuse = excuse;
    alarm_set(job->desk->alarms, &job->alarm, job->resume_at_ms);
}

void job_send(job_t *job, const char *to, Warren__Envelope *envelope)
{
    desk_t *desk = job->desk;
    envelope->to = (char *)to;
    envelope->from = desk->address;
    g_ptr_array_add(job->awaited, record_copy(&envelope->base));
    desk_post(desk, envelope);
    job->resend_at_ms = desk->now_ms + RESEND_AFTER_MS;
    alarm_set(desk->alarms, &job->alarm, job->resend_at_ms);
}

void job_ask_also(job_t *job, const char *to, const Warren__AdminRequest *request)
{
    Warren__AdminRequest ticketed = *request;
    ticketed.id = job->ticket;
    Warren__Envelope envelope = WARREN__ENVELOPE__INIT;
    envelope.body_case = WARREN__ENVELOPE__BODY_ADMIN_REQUEST;
    envelope.admin_request = &ticketed;
    job_send(job, to, &envelope);
}

void job_ask(job_t *job, const char *to, const Warren__AdminRequest *request)
{
    job_new_round(job);
    job_ask_also(job, to, request);
}

void job_gather_from(job_t *job, const GPtrArray *mailboxes, const Warren__AdminRequest *request)
{
    job_new_round(job);
    job->gathered = g_byte_array_new();
    job->gathers = job->order->gathers;
    for (guint i = 0; i < mailboxes->len; i++) {
        job_ask_also(job, mailboxes->pdata[i], request != NULL ? request : job->request);
    }
    if (mailboxes->len == 0) {
        alarm_set(job->desk->alarms, &job->alarm, job->desk->now_ms);
    }
}

void job_gather(job_t *job, unsigned kinds, const Warren__AdminRequest *request)
{
    g_autoptr(GPtrArray) mailboxes = directory_mailboxes(job->desk->directory, kinds);
    job_gather_from(job, mailboxes, request);
}

bool job_tick_off(job_t *job, const char *from)
{
    for (guint i = 0; i < job->awaited->len; i++) {
        if (g_str_equal(awaited_at(job, i)->to, from)) {
            g_ptr_array_remove_index(job->awaited, i);
            return true;
        }
    }
    return false;
}

static char *describe_silence(const job_t *job)
{
    g_autoptr(GString) names = g_string_new(NULL);
    for (guint i = 0; i < MIN(job->awaited->len, SILENT_NAMED_MAX); i++) {
        g_string_append_printf(names, "%s%s", i > 0 ? ", " : "", awaited_at(job, i)->to);
    }
    if (job->awaited->len > SILENT_NAMED_MAX) {
        g_string_append_printf(names, " and %u more", job->awaited->len - SILENT_NAMED_MAX);
    }
    uint32_t shard = 0;
    if (directory_find_down_shard(job->desk->directory, &shard)) {
        g_string_append_printf(names, ", and shard %u is down", shard);
    }
    return arena_printf(job->desk->scratch, "No answer came from %s.", names->str);
}

/* The field of AdminReply that the order gathers, or NULL if its answers have no body. */
static const ProtobufCFieldDescriptor *gathered_field(const job_t *job)
{
    return protobuf_c_message_descriptor_get_field(&warren__admin_reply__descriptor, job->gathers);
}

/* Protobuf merges messages that are joined end to end, which adds up their lists. */
static void end_gathering(job_t *job)
{
    Warren__AdminReply merged = WARREN__ADMIN_REPLY__INIT;
    const ProtobufCFieldDescriptor *field = gathered_field(job);
    if (field != NULL) {
        arena_t *arena = job->desk->scratch;
        bool was_nobody_asked = job->gathered->len == 0 && job->awaited->len == 0;
        void *body = was_nobody_asked ? mapping_new_message(arena, field->descriptor)
                                      : codec_unpack(arena, field->descriptor, job->gathered->data,
                                                     job->gathered->len);
        if (body == NULL) {
            job_fail(job, WARREN__CODE__UNAVAILABLE, "%s", describe_silence(job));
            return;
        }
        *(void **)field_member(&merged.base, field) = body;
        merged.body_case = job->gathers;
    }
    if (job->awaited->len > 0) {
        merged.code = WARREN__CODE__UNAVAILABLE;
        merged.message = describe_silence(job);
    }
    job->order->on_reply(job, &merged);
}

void job_take_reply(job_t *job, const char *from, Warren__AdminReply *reply)
{
    if (job->gathered != NULL) {
        const ProtobufCFieldDescriptor *field = gathered_field(job);
        if (job_tick_off(job, from) && field != NULL && reply->body_case == job->gathers) {
            codec_pack(job->gathered, *(ProtobufCMessage **)field_member(&reply->base, field));
        }
        if (job->awaited->len == 0) {
            end_gathering(job);
        }
    } else if (job->search.entity != NULL && reply->code == WARREN__CODE__NOT_FOUND) {
        search_on_miss(job);
    } else if (job->order->on_reply != NULL) {
        job->order->on_reply(job, reply);
    }
}

static void give_up(job_t *job)
{
    if (job->resume != NULL) {
        job_fail(job, WARREN__CODE__UNAVAILABLE, "%s", job->excuse);
        return;
    }
    bool was_ordered = job->awaited->len > 0 &&
                       awaited_at(job, 0)->body_case == WARREN__ENVELOPE__BODY_ADMIN_REQUEST;
    job_fail(job, WARREN__CODE__UNAVAILABLE, "%s%s", describe_silence(job),
             was_ordered ? " It may yet be done." : "");
}

void job_resume(job_t *job)
{
    void (*resume)(job_t *) = job->resume;
    job->resume = NULL;
    resume(job);
}

void job_wake(job_t *job, int64_t now_ms)
{
    bool is_late = now_ms >= job->give_up_at_ms;
    if (job->gathered != NULL && (is_late || job->awaited->len == 0)) {
        end_gathering(job);
        return;
    }
    if (is_late) {
        give_up(job);
        return;
    }
    if (now_ms >= job->resend_at_ms) {
        job->resend_at_ms = now_ms + RESEND_AFTER_MS;
        for (guint i = 0; i < job->awaited->len; i++) {
            desk_post(job->desk, awaited_at(job, i));
        }
    }
    alarm_set(job->desk->alarms, &job->alarm, MIN(job->give_up_at_ms, job->resend_at_ms));
    if (job->resume != NULL && now_ms >= job->resume_at_ms) {
        job_resume(job);
    } else if (job->resume != NULL) {
        alarm_set(job->desk->alarms, &job->alarm, job->resume_at_ms);
    }
}
