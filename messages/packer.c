#include "messages/packer.h"

#include "messages/blueprint.h"
#include "messages/bus.pb-c.h"
#include "messages/envelope_parts.h"
#include "messages/varint.h"

#include <glib.h>
#include <string.h>

enum {
    HEAD_BYTES_MAX = 2 * VARINT_BYTES_MAX /* A tag, and a number or a length. */
};

#define ALWAYS_INLINE __attribute__((always_inline)) static inline

void packer_clear(packer_t *packer)
{
    if (packer->is_on_heap) {
        g_free(packer->bytes);
    }
    *packer = (packer_t){0};
}

static inline size_t size_at(const packer_t *packer, const uint8_t *out)
{
    return (size_t)(out - packer->bytes);
}

G_GNUC_NO_INLINE static uint8_t *grow(packer_t *packer, size_t size, size_t more)
{
    packer->capacity = MAX(2 * packer->capacity, size + more + HEAD_BYTES_MAX);
    uint8_t *lent = packer->is_on_heap ? NULL : g_steal_pointer(&packer->bytes);
    packer->bytes = g_realloc(packer->bytes, packer->capacity);
    packer->is_on_heap = true;
    if (lent != NULL) {
        memcpy(packer->bytes, lent, size);
    }
    return packer->bytes + size;
}

/* While it works, the end of the output is `out`, which each function takes and returns. That keeps
 * it in a register. */
static inline uint8_t *end_of(packer_t *packer)
{
    return packer->bytes != NULL ? packer->bytes + packer->size : grow(packer, 0, 0);
}

static inline uint8_t *make_room(packer_t *packer, uint8_t *out, size_t more)
{
    size_t size = size_at(packer, out);
    return G_UNLIKELY(packer->capacity - size < more) ? grow(packer, size, more) : out;
}

static inline uint64_t zigzag(int64_t value)
{
    return value < 0 ? ~((uint64_t)value << 1) : (uint64_t)value << 1;
}

ALWAYS_INLINE uint8_t *write_number(uint8_t *out, wire_encoding_t encoding, const void *value)
{
    uint32_t narrow = 0;
    uint64_t wide = 0;
    switch (encoding) {
    case ENCODING_UINT32:
        return varint_write(out, *(const uint32_t *)value);
    case ENCODING_INT32:
        return varint_write(out, (uint64_t)(int64_t)(*(const int32_t *)value));
    case ENCODING_SINT32:
        return varint_write(out, zigzag(*(const int32_t *)value));
    case ENCODING_INT64:
        return varint_write(out, *(const uint64_t *)value);
    case ENCODING_SINT64:
        return varint_write(out, zigzag(*(const int64_t *)value));
    case ENCODING_BOOL:
        return varint_write(out, *(const protobuf_c_boolean *)value != 0);
    case ENCODING_FIXED32:
        memcpy(&narrow, value, sizeof(narrow));
        narrow = GUINT32_TO_LE(narrow);
        return mempcpy(out, &narrow, sizeof(narrow));
    default:
        memcpy(&wide, value, sizeof(wide));
        wide = GUINT64_TO_LE(wide);
        return mempcpy(out, &wide, sizeof(wide));
    }
}

/* Most strings are short names, which two overlapping moves copy faster than a call. */
ALWAYS_INLINE uint8_t *write_bytes(uint8_t *out, const uint8_t *bytes, size_t size)
{
    if (size >= sizeof(uint64_t) && size <= 2 * sizeof(uint64_t)) {
        memcpy(out, bytes, sizeof(uint64_t));
        memcpy(out + size - sizeof(uint64_t), bytes + size - sizeof(uint64_t), sizeof(uint64_t));
    } else if (size >= sizeof(uint32_t) && size <= 2 * sizeof(uint32_t)) {
        memcpy(out, bytes, sizeof(uint32_t));
        memcpy(out + size - sizeof(uint32_t), bytes + size - sizeof(uint32_t), sizeof(uint32_t));
    } else if (size > 0) {
        memcpy(out, bytes, size);
    }
    return out + size;
}

ALWAYS_INLINE uint8_t *add_bytes(packer_t *packer, uint8_t *out, uint32_t tag, const void *bytes,
                                 size_t size)
{
    out = varint_write(make_room(packer, out, HEAD_BYTES_MAX + size), tag);
    return write_bytes(varint_write(out, size), bytes, size);
}

/* Begins a field whose length is not yet known, in the hope that one byte will hold it. */
static inline uint8_t *open_span(packer_t *packer, uint8_t *out, uint32_t tag)
{
    return varint_write(make_room(packer, out, HEAD_BYTES_MAX), tag) + 1;
}

static uint8_t *close_long_span(packer_t *packer, uint8_t *out, size_t start)
{
    size_t size = size_at(packer, out) - start;
    uint8_t length[VARINT_BYTES_MAX];
    size_t shift = (size_t)(varint_write(length, size) - length) - 1;
    out = make_room(packer, out, shift);
    memmove(packer->bytes + start + shift, packer->bytes + start, size);
    memcpy(packer->bytes + start - 1, length, shift + 1);
    return out + shift;
}

/* `start` is the size of the output just after open_span. */
static inline uint8_t *close_span(packer_t *packer, uint8_t *out, size_t start)
{
    size_t size = size_at(packer, out) - start;
    if (size >= VARINT_MORE) {
        return close_long_span(packer, out, start);
    }
    packer->bytes[start - 1] = (uint8_t)size;
    return out;
}

static uint8_t *add_fields(packer_t *packer, uint8_t *out, const blueprint_t *blueprint,
                           const ProtobufCMessage *message);

ALWAYS_INLINE uint8_t *add_message(packer_t *packer, uint8_t *out, uint32_t tag,
                                   const blueprint_t *blueprint, const ProtobufCMessage *message)
{
    out = open_span(packer, out, tag);
    size_t start = size_at(packer, out);
    if (message != NULL) {
        out = add_fields(packer, out, blueprint, message);
    }
    return close_span(packer, out, start);
}

/* A string or a message that is NULL counts as empty. */
ALWAYS_INLINE uint8_t *add_value(packer_t *packer, uint8_t *out, const blueprint_field_t *field,
                                 const void *value)
{
    wire_encoding_t encoding = field->encoding;
    if (encoding < ENCODING_STRING) {
        out = varint_write(make_room(packer, out, HEAD_BYTES_MAX), field->tag);
        return write_number(out, encoding, value);
    }
    if (encoding == ENCODING_STRING) {
        const char *text = *(const char *const *)value;
        return add_bytes(packer, out, field->tag, text, text != NULL ? strlen(text) : 0);
    }
    if (encoding == ENCODING_BYTES) {
        const ProtobufCBinaryData *data = value;
        return add_bytes(packer, out, field->tag, data->data, data->len);
    }
    return add_message(packer, out, field->tag, field->inner,
                       *(const ProtobufCMessage *const *)value);
}

G_GNUC_NO_INLINE static uint8_t *add_list(packer_t *packer, uint8_t *out,
                                          const blueprint_field_t *field, const char *list,
                                          size_t count)
{
    if (field->occurs == OCCURS_IN_LIST) {
        for (size_t i = 0; i < count; i++) {
            out = add_value(packer, out, field, list + i * field->width);
        }
        return out;
    }
    out = open_span(packer, out, field->tag);
    size_t start = size_at(packer, out);
    out = make_room(packer, out, count * VARINT_BYTES_MAX);
    for (size_t i = 0; i < count; i++) {
        out = write_number(out, field->encoding, list + i * field->width);
    }
    return close_span(packer, out, start);
}

static inline bool is_pointing(const blueprint_field_t *field, const char *message)
{
    const void *pointer = *(const void *const *)(message + field->offset);
    return pointer != NULL && pointer != field->default_value;
}

/* The member of a oneof that is set, if it is in the run that starts at `first`. */
static inline const blueprint_field_t *
chosen_of(const blueprint_t *blueprint, const blueprint_field_t *first, const char *message)
{
    const blueprint_field_t *chosen =
        blueprint_field(blueprint, *(const uint32_t *)(message + first->quantifier_offset));
    if (chosen == NULL || chosen < first || chosen >= first + first->run) {
        return NULL;
    }
    bool is_pointer = chosen->encoding == ENCODING_STRING || chosen->encoding == ENCODING_MESSAGE;
    return !is_pointer || is_pointing(chosen, message) ? chosen : NULL;
}

G_GNUC_NO_INLINE static uint8_t *add_unknown_fields(packer_t *packer, uint8_t *out,
                                                    const ProtobufCMessage *message)
{
    for (unsigned i = 0; i < message->n_unknown_fields; i++) {
        const ProtobufCMessageUnknownField *field = &message->unknown_fields[i];
        out = varint_write(make_room(packer, out, HEAD_BYTES_MAX + field->len),
                           (uint64_t)field->tag << TAG_TYPE_BITS | field->wire_type);
        out = mempcpy(out, field->data, field->len);
    }
    return out;
}

G_GNUC_NO_INLINE static uint8_t *add_rest(packer_t *packer, uint8_t *out,
                                          const blueprint_t *blueprint, const char *base)
{
    const blueprint_field_t *next = blueprint->head_end;
    while (next < blueprint->fields_end) {
        const blueprint_field_t *field = next++;
        const void *quantifier = base + field->quantifier_offset;
        bool has_value = false;
        if (field->occurs == OCCURS_ALWAYS) {
            has_value = true;
        } else if (field->occurs == OCCURS_IF_FLAGGED) {
            has_value = *(const protobuf_c_boolean *)quantifier;
        } else if (field->occurs == OCCURS_IF_POINTING) {
            has_value = is_pointing(field, base);
        } else if (field->occurs == OCCURS_IF_CHOSEN) {
            next = field + field->run;
            field = chosen_of(blueprint, field, base);
            has_value = field != NULL;
        } else if (*(const size_t *)quantifier > 0) {
            out = add_list(packer, out, field, *(const char *const *)(base + field->offset),
                           *(const size_t *)quantifier);
        }
        if (has_value) {
            out = add_value(packer, out, field, base + field->offset);
        }
    }
    return out;
}

static uint8_t *add_fields(packer_t *packer, uint8_t *out, const blueprint_t *blueprint,
                           const ProtobufCMessage *message)
{
    const char *base = (const char *)message;
    const blueprint_field_t *head_end = blueprint->head_end;
    for (const blueprint_field_t *field = blueprint->fields; field < head_end; field++) {
        out = add_value(packer, out, field, base + field->offset);
    }
    if (head_end < blueprint->fields_end) {
        out = add_rest(packer, out, blueprint, base);
    }
    return message->n_unknown_fields > 0 ? add_unknown_fields(packer, out, message) : out;
}

/* The field of its body, if the envelope has the usual parts and that body is a message. */
static inline const blueprint_field_t *usual_body(const blueprint_t *blueprint,
                                                  const Warren__Envelope *envelope)
{
    const blueprint_field_t *body = blueprint_field(blueprint, envelope->body_case);
    bool is_usual = body != NULL && body->inner != NULL &&
                    is_pointing(body, (const char *)envelope) && envelope->to != NULL &&
                    envelope->from != NULL && !envelope->has_forwards &&
                    envelope->base.n_unknown_fields == 0;
    return is_usual ? body : NULL;
}

void packer_add(packer_t *packer, const ProtobufCMessage *message)
{
    const blueprint_t *blueprint = blueprint_of(message->descriptor);
    const Warren__Envelope *envelope = (const Warren__Envelope *)message;
    const blueprint_field_t *body = message->descriptor == &warren__envelope__descriptor
                                        ? usual_body(blueprint, envelope)
                                        : NULL;
    uint8_t *out = end_of(packer);
    if (body != NULL) {
        const ProtobufCMessage *inner =
            *(ProtobufCMessage *const *)((const char *)message + body->offset);
        out = add_bytes(packer, out, ENVELOPE_TO_TAG, envelope->to, strlen(envelope->to));
        out = add_bytes(packer, out, ENVELOPE_FROM_TAG, envelope->from, strlen(envelope->from));
        out = add_message(packer, out, body->tag, body->inner, inner);
    } else {
        out = add_fields(packer, out, blueprint, message);
    }
    packer->size = size_at(packer, out);
}

void packer_add_message_field(packer_t *packer, uint32_t tag, const ProtobufCMessage *message)
{
    packer->size = size_at(packer, open_span(packer, end_of(packer), tag));
    size_t start = packer->size;
    packer_add(packer, message);
    packer->size = size_at(packer, close_span(packer, end_of(packer), start));
}

void packer_add_bytes_field(packer_t *packer, uint32_t tag, const void *bytes, size_t size)
{
    uint8_t *out = add_bytes(packer, end_of(packer), tag, bytes, size);
    packer->size = size_at(packer, out);
}
