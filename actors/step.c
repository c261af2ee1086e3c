#include "actors/step.h"

#include "messages/codec.h"
#include "messages/duration.h"

void step_init(step_t *step, const setting_t *setting)
{
    *step = (step_t){
        .setting = setting,
        .scratch = arena_new(),
        .envelopes = g_array_new(false, false, sizeof(packed_t)),
        .letters = g_array_new(false, false, sizeof(packed_t)),
        .rows = g_byte_array_new(),
    };
}

void step_destroy(step_t *step)
{
    arena_free(step->scratch);
    g_array_unref(step->envelopes);
    g_array_unref(step->letters);
    g_byte_array_unref(step->rows);
}

void step_clear(step_t *step)
{
    arena_reset(step->scratch);
    g_array_set_size(step->envelopes, 0);
    if (step->letters->len > 0 || step->rows->len > 0) {
        g_array_set_size(step->letters, 0);
        g_byte_array_set_size(step->rows, 0);
    }
    step->output_bytes = 0;
    step->is_durable = false;
}

bool step_can_reach(const step_t *step, const char *address)
{
    return step->setting->can_reach(step->setting->routes, address);
}

static packed_t pack(step_t *step, const char *to, const ProtobufCMessage *message)
{
    ProtobufCBinaryData packed = codec_pack_in(step->scratch, message);
    return (packed_t){arena_strdup(step->scratch, to), packed.data, packed.len};
}

void step_send(step_t *step, const char *to, Warren__Envelope *envelope)
{
    envelope->to = (char *)to;
    envelope->from = (char *)step->self;
    packed_t packed = pack(step, to, &envelope->base);
    g_array_append_val(step->envelopes, packed);
    step->output_bytes += packed.size;
}

void step_post(step_t *step, const char *to, const Warren__Letter *letter)
{
    packed_t packed = pack(step, to, &letter->base);
    g_array_append_val(step->letters, packed);
    step->is_durable = true;
}

void step_write(step_t *step, const Warren__Rows *rows)
{
    codec_pack(step->rows, &rows->base);
}

void step_report(step_t *step, const char *desk, uint64_t ticket, Warren__AdminReply *reply)
{
    reply->id = ticket;
    Warren__Envelope envelope = WARREN__ENVELOPE__INIT;
    envelope.body_case = WARREN__ENVELOPE__BODY_ADMIN_REPLY;
    envelope.admin_reply = reply;
    step_send(step, desk, &envelope);
}

void step_report_text(step_t *step, const char *desk, uint64_t ticket, Warren__Code code,
                      const char *message)
{
    Warren__AdminReply reply = WARREN__ADMIN_REPLY__INIT;
    reply.code = code;
    reply.message = (char *)message;
    step_report(step, desk, ticket, &reply);
}

void step_report_logged(step_t *step, const char *desk, Warren__AdminLogEntry *entry)
{
    Warren__Envelope envelope = WARREN__ENVELOPE__INIT;
    envelope.body_case = WARREN__ENVELOPE__BODY_LOGGED;
    envelope.logged = entry;
    step_send(step, desk, &envelope);
}

void step_reply(step_t *step, const char *gateway, uint64_t session, Warren__Reply *reply)
{
    Warren__Answer answer = WARREN__ANSWER__INIT;
    answer.session = session;
    answer.reply = reply;
    Warren__Envelope envelope = WARREN__ENVELOPE__INIT;
    envelope.body_case = WARREN__ENVELOPE__BODY_ANSWER;
    envelope.answer = &answer;
    step_send(step, gateway, &envelope);
}

void step_answer(step_t *step, const Warren__Link *link, uint64_t request, Warren__Code code,
                 const char *message)
{
    Warren__Reply reply = WARREN__REPLY__INIT;
    reply.id = request;
    reply.code = code;
    reply.message = (char *)message;
    step_reply(step, link->gateway, link->session, &reply);
}

void step_evict(step_t *step, const Warren__Link *link, Warren__Goodbye__Reason reason)
{
    Warren__Evict evict = WARREN__EVICT__INIT;
    evict.session = link->session;
    evict.reason = reason;
    Warren__Envelope envelope = WARREN__ENVELOPE__INIT;
    envelope.body_case = WARREN__ENVELOPE__BODY_EVICT;
    envelope.evict = &evict;
    step_send(step, link->gateway, &envelope);
}

void *step_new(step_t *step, const ProtobufCMessageDescriptor *descriptor)
{
    void *message = arena_alloc_raw(step->scratch, descriptor->sizeof_message);
    protobuf_c_message_init(descriptor, message);
    return message;
}

void *step_list(step_t *step, size_t count)
{
    return arena_alloc_raw(step->scratch, count * sizeof(void *));
}

char *step_keep(step_t *step, char *text)
{
    char *kept = arena_strdup(step->scratch, text);
    g_free(text);
    return kept;
}

int64_t step_time_after(int64_t from_ms, int64_t duration_ms)
{
    int64_t sum_ms = 0;
    bool overflows = __builtin_add_overflow(from_ms, duration_ms, &sum_ms);
    return overflows || duration_ms >= DURATION_NEVER_MS ? STEP_NEVER : sum_ms;
}
